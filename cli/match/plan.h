/* Who plays a match on this machine, and for how long: what record, simulate and synctest have in common. */
#ifndef CLI_MATCH_PLAN_H
#define CLI_MATCH_PLAN_H

#include "cli/arguments/command.h"
#include "cli/csv/input_csv.h"
#include "cli/match/input_source.h"

typedef struct match_plan {
    input_source *inputs; /* the caller closes it, whatever the status */
    uint64_t seed;
    uint32_t players;
    iron_tick ticks; /* 0 if neither --ticks nor the input says */
} match_plan;

/* Reads --inputs, --bots, --players, --ticks and --seed. Returns an exit status, having said what is wrong. */
int match_plan_read(const cli_arguments *arguments, const iron_rules *rules, match_plan *plan);

/* Whether the match is that of the rules' own `inputs`, whose length may then depend on a constant. */
bool match_plays_scenario(const cli_arguments *arguments, const iron_rules *rules);

/* The world at the start of the match. It keeps no history. */
iron_result match_world_create(const match_plan *plan, const iron_rules *rules, iron_world **world, iron_error *error);

/* How many ticks the match has at most, given its world before the first step. With no length it may have an hour. */
iron_tick match_most_ticks(const match_plan *plan, const iron_world *world);

/* Runs the next tick and gives its frame, or gives NULL once the match is over. `most_ticks` is from above. */
const iron_frame *match_step(const match_plan *plan, iron_tick most_ticks, iron_world *world);

/* clang-format off */
#define UNSEEDED_MATCH_OPTIONS(ticks_help) \
    {.name = "inputs", .type = OPTION_FILE, .value = "CSV", .help = "the players' input; - is stdin (default: a scenario's own, or bots)"}, \
    {.name = "bots", .type = OPTION_FLAG, .help = "bots play the seats that the CSV has no rows for"}, \
    {.name = "players", .type = OPTION_INTEGER, .value = "N", .min = 1, .max = IRON_MAX_PLAYERS, \
     .help = "how many start the match (default: as in the CSV, or 2)"}, \
    {.name = "ticks", .type = OPTION_INTEGER, .value = "N", .min = 1, .max = MOST_TICKS, .help = (ticks_help)}
#define MATCH_OPTIONS(ticks_help) \
    UNSEEDED_MATCH_OPTIONS(ticks_help), \
    {.name = "seed", .type = OPTION_SEED, .value = "S", .help = "the seed of the world and the bots (default 0)"}
/* clang-format on */

#endif
