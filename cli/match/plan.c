#include "cli/match/plan.h"

#include "cli/text/console.h"

#include <ironstep/scenario.h>

int match_plan_read(const cli_arguments *arguments, const iron_rules *rules, match_plan *plan)
{
    const char *csv = argument_text(arguments, "inputs", NULL);
    *plan = (match_plan){.seed = argument_seed(arguments, "seed", 0)};
    bool scripted = !csv && iron_scenario_ticks(rules) > 0;
    int status = STATUS_OK;
    if (scripted) {
        plan->inputs = input_source_of_scenario(rules);
    } else {
        warn_if_scenario_is_not_played(rules, "--inputs is given");
        status = input_source_open(csv, rules, plan->seed, &plan->inputs);
    }
    if (status != STATUS_OK) {
        return status;
    }
    uint32_t in_csv = input_source_players(plan->inputs);
    plan->players = (uint32_t)argument_integer(arguments, "players", csv || scripted ? in_csv : 2);
    plan->ticks = argument_integer(arguments, "ticks", input_source_ticks(plan->inputs));
    if (plan->players < in_csv) {
        return fail(STATUS_USAGE, "%s has input for player %u, but --players %u seats only up to player %u", csv,
                    (unsigned)in_csv - 1, (unsigned)plan->players, (unsigned)plan->players - 1);
    }
    if (csv && input_source_ticks(plan->inputs) == 0 && plan->players == 0) {
        return fail(STATUS_USAGE, "%s has a header but no rows; give --players for a match with no input", csv);
    }
    return STATUS_OK;
}
