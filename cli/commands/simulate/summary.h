/* The sums of a study's outcomes. They are in fixed point and are added in the study's order, so they are the same on
 * every platform, however the matches were shared out. */
#ifndef CLI_COMMANDS_SIMULATE_SUMMARY_H
#define CLI_COMMANDS_SIMULATE_SUMMARY_H

#include "cli/commands/simulate/outcome.h"

typedef struct win_count {
    iron_fix winner;
    size_t count;
} win_count;

/* By rising winner. */
typedef struct win_list {
    win_count *at;
    size_t count, capacity;
} win_list;

/* Of the matches that have the same readings as `key`. */
typedef struct tally {
    reading *key;
    size_t key_count;
    size_t matches, draws, unfinished;
    win_list wins;
    iron_tick *lengths; /* one for each match; sorted by summary_finish */
    size_t length_capacity;
} tally;

/* In the order of their keys. */
typedef struct tally_list {
    tally **at;
    size_t count, capacity;
} tally_list;

typedef struct report_total {
    size_t numbers; /* the matches in which it was a number */
    iron_fix sum, least, most;
    tally_list names; /* the others */
} report_total;

typedef struct variant_summary {
    tally_list all; /* one tally with no key, or none if no match was played */
    tally_list groups, matchups;
    report_total *reports;
    ability_total *abilities;
} variant_summary;

typedef struct summary {
    const study *plan;
    size_t matches;
    win_list winners; /* of all variants */
    variant_summary *variants;
} summary;

summary summary_start(const study *plan);
void summary_add(summary *self, const outcome *match);
void summary_finish(summary *self);
void summary_release(summary *self);

/* The last line of --json. */
void summary_print_json(const summary *self);

/* A share of all the matches, from 0 to 1, with its 95% Wilson interval. */
typedef struct win_rate {
    size_t wins;
    iron_fix rate, low, high;
} win_rate;

win_rate tally_win_rate(const tally *counted, iron_fix winner);

/* The shortest length that `percent` in a hundred of the matches do not exceed. */
iron_tick tally_length_at(const tally *counted, uint32_t percent);
iron_fix tally_mean_length(const tally *counted);

iron_fix mean_of(iron_fix sum, size_t count);

#endif
