/* Filling an iron_report, for verify, diff and synctest. The fields come from comparing two flat states. The report
 * copies all that it shows, so it outlives the replay and the world. */
#ifndef REPLAY_COMPARE_REPORT_H
#define REPLAY_COMPARE_REPORT_H

#include <ironstep/replay.h>

#include "replay/flat_state.h"

/* NULL if the allocator refuses. */
iron_report *replay_report_create(const iron_allocator *allocator);

/* Gives the report to the caller, or destroys it if `wanted` is NULL. */
void replay_report_hand_over(iron_report *report, iron_report **wanted);

/* `second` may be NULL. */
void replay_report_frames(iron_report *report, const iron_frame *first, const iron_frame *second);

void replay_report_left_out(iron_report *report, const char *text);

/* Copies the events of the world's last step, and the types of its units. */
iron_result replay_report_events(iron_report *report, const iron_world *world, iron_error *error);

/* One state, and rules (or NULL) that can spell the names in it. */
typedef struct report_side {
    const flat_state *state;
    const iron_rules *rules;
} report_side;

/* Lists the fields that differ and are not ignored. Call it once at most. */
iron_result replay_report_fields(iron_report *report, iron_tick tick, report_side first, report_side second,
                                 iron_error *error);

/* IRON_ERROR_DIVERGED, with the message "WHAT at tick T" and the first field under the names of the two sides. */
iron_result replay_report_diverged(const iron_report *report, const char *what, const char *first, const char *second,
                                   iron_error *error);

/* Calls `progress` if there is one, and fails if it says to stop. */
iron_result replay_progress(iron_progress_function *progress, void *user, int64_t done, int64_t ticks,
                            iron_error *error);

#endif
