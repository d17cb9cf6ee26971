#include "cli/match/plan.h"

#include "cli/text/console.h"

#include <ironstep/scenario.h>

enum { USUAL_PLAYERS = 2, LONGEST_OPEN_MATCH_SECONDS = 3600 };

bool match_plays_scenario(const cli_arguments *arguments, const iron_rules *rules)
{
    return !argument_given(arguments, "inputs") && !argument_given(arguments, "bots") && iron_scenario_ticks(rules) > 0;
}

int match_plan_read(const cli_arguments *arguments, const iron_rules *rules, match_plan *plan)
{
    const char *csv = argument_text(arguments, "inputs", NULL);
    *plan = (match_plan){.seed = argument_seed(arguments, "seed", 0)};
    bool bots = argument_given(arguments, "bots");
    bool scripted = match_plays_scenario(arguments, rules);
    int status = STATUS_OK;
    if (scripted) {
        plan->inputs = input_source_of_scenario(rules);
    } else {
        warn_if_scenario_is_not_played(rules, csv ? "--inputs is given" : "--bots is given");
        status = input_source_open(csv, rules, plan->seed, &plan->inputs);
    }
    if (status != STATUS_OK) {
        return status;
    }
    uint32_t in_csv = input_source_players(plan->inputs);
    bool has_bots = bots || (!csv && !scripted);
    if (has_bots) {
        input_source_add_bots(plan->inputs, plan->seed);
    }
    uint32_t players = has_bots && in_csv < USUAL_PLAYERS ? USUAL_PLAYERS : in_csv;
    plan->players = (uint32_t)argument_integer(arguments, "players", players);
    plan->ticks = argument_integer(arguments, "ticks", has_bots ? 0 : input_source_ticks(plan->inputs));
    if (plan->players < in_csv) {
        return fail(STATUS_USAGE, "%s has input for player %u, but --players %u seats only up to player %u", csv,
                    (unsigned)in_csv - 1, (unsigned)plan->players, (unsigned)plan->players - 1);
    }
    if (csv && input_source_ticks(plan->inputs) == 0 && plan->players == 0) {
        return fail(STATUS_USAGE, "%s has a header but no rows; give --players for a match with no input", csv);
    }
    return STATUS_OK;
}

iron_result match_world_create(const match_plan *plan, const iron_rules *rules, iron_world **world, iron_error *error)
{
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = plan->seed;
    options.players = plan->players;
    options.rewind_ticks = 0;
    return iron_world_create(rules, &options, world, error);
}

iron_tick match_most_ticks(const match_plan *plan, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_tick hour = (iron_tick)LONGEST_OPEN_MATCH_SECONDS * iron_rules_describe(info->rules)->tick_rate;
    return plan->ticks > 0 ? plan->ticks : info->tick + 1 + hour;
}

const iron_frame *match_step(const match_plan *plan, iron_tick most_ticks, iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    if (info->tick + 1 >= most_ticks || (info->ended && plan->ticks == 0)) {
        return NULL;
    }
    const iron_frame *frame = input_source_frame(plan->inputs, world);
    iron_world_step(world, frame);
    return frame;
}
