/* Where a match's input comes from: an input CSV, a scenario's `inputs`, or bots. */
#ifndef CLI_MATCH_INPUT_SOURCE_H
#define CLI_MATCH_INPUT_SOURCE_H

#include <ironstep/world.h>

#include <stdio.h>

typedef struct input_source input_source;

/* With a NULL path, bots that play from `seed`. Returns an exit status, having said what is wrong. */
int input_source_open(const char *csv_path, const iron_rules *rules, uint64_t seed, input_source **source);
void input_source_close(input_source *source);

/* The rules' own `inputs`, which give only whole frames. */
input_source *input_source_of_scenario(const iron_rules *rules);
void warn_if_scenario_is_not_played(const iron_rules *rules, const char *why);

/* From an open CSV, which stays the caller's and must outlive the source. It prints nothing. */
iron_result input_source_read(FILE *file, const char *name, bool seekable, const iron_rules *rules,
                              input_source **source, iron_error *error);

/* From now on, bots that play from `seed` take each seat of the match that the CSV has no row for. */
void input_source_add_bots(input_source *source, uint64_t seed);

/* For many matches from one source, which must not have given a frame. After input_source_hold, which returns an exit
 * status, any thread may take a copy whose bots play from `seed`. Close the copies first. */
int input_source_hold(input_source *source);
input_source *input_source_copy(const input_source *source, uint64_t seed);

/* A CSV is checked whole when it is opened, and read again as the match goes. If that failed, this says so. */
int input_source_status(const input_source *source);

/* How many seats a CSV fills at the start, and how many ticks it lasts. A scenario fills none, and bots give 0 for
 * both. */
uint32_t input_source_players(const input_source *source);
iron_tick input_source_ticks(const input_source *source);

/* The whole frame of the world's next tick. Bots play every seat that is in the match. Valid until the next call. */
const iron_frame *input_source_frame(input_source *source, const iron_world *world);

/* One player's share of `tick`, for a networked match: as iron_world_bot does, it sets that player's input in `frame`
 * and may add that player's commands. Each tick is asked for at most once, in rising order. */
void input_source_player(input_source *source, const iron_world *world, iron_tick tick, uint32_t player,
                         iron_frame *frame);

#endif
