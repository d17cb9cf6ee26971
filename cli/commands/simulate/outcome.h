/* What one match of a study came to, and its line of JSON and of CSV. */
#ifndef CLI_COMMANDS_SIMULATE_OUTCOME_H
#define CLI_COMMANDS_SIMULATE_OUTCOME_H

#include "cli/commands/simulate/study.h"

/* The value of a formula: a name, or if that is NULL a number. */
typedef struct reading {
    iron_fix number;
    char *name;
} reading;

typedef struct ability_total {
    int64_t uses;
    iron_fix damage;
} ability_total;

typedef struct outcome {
    size_t variant;
    uint64_t seed;
    iron_tick ticks;  /* that were stepped, as by record */
    iron_tick length; /* through the one in which it ended */
    bool ended;
    char *result;    /* NULL unless it ended */
    iron_fix winner; /* negative for none */
    uint64_t hash;
    int64_t faults, events_dropped;
    size_t seats;
    reading *lineup;          /* the type of each seat's unit */
    reading *reports;         /* one for each of the study's */
    ability_total *abilities; /* likewise */
} outcome;

outcome *outcome_create(const study *plan, size_t index);
void outcome_destroy(const study *plan, outcome *match);

void outcome_write(const study *plan, const outcome *match, text_buffer *lines);

/* Never NULL, but of no use if the reader has failed. */
outcome *outcome_read(const study *plan, map_reader *reader, const json_value *line);

void outcome_add_csv_header(const study *plan, text_buffer *csv);
void outcome_add_csv_row(const study *plan, const outcome *match, text_buffer *csv);

void reading_write(json_writer *json, const char *key, reading value);

/* Adds the readings with `between` between them. */
void readings_add(text_buffer *text, const reading *values, size_t count, const char *between);

#endif
