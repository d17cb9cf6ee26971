/* Who plays a match on this machine, and for how long: what record and synctest have in common. */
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

/* Reads --inputs, --players, --ticks and --seed. Returns an exit status, having said what is wrong. */
int match_plan_read(const cli_arguments *arguments, const iron_rules *rules, match_plan *plan);

/* clang-format off */
#define MATCH_OPTIONS(ticks_help) \
    {.name = "inputs", .type = OPTION_FILE, .value = "CSV", .help = "the players' input; - is stdin (default: a scenario's own, or bots)"}, \
    {.name = "players", .type = OPTION_INTEGER, .value = "N", .min = 1, .max = IRON_MAX_PLAYERS, \
     .help = "how many start the match (default: as in the CSV, or 2)"}, \
    {.name = "ticks", .type = OPTION_INTEGER, .value = "N", .min = 1, .max = MOST_TICKS, .help = (ticks_help)}, \
    {.name = "seed", .type = OPTION_SEED, .value = "S", .help = "the seed of the world and the bots (default 0)"}
/* clang-format on */

#endif
