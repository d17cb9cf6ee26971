/* A wheel of due ticks for each table, so that a tick visits only the records that have something to do.
 *
 * A record has one timer. It may go off early, so whoever handles it checks the record's own fields, and then sets it
 * again or cancels it. */
#ifndef SIM_CORE_TIMERS_H
#define SIM_CORE_TIMERS_H

#include "sim/core/lists.h"

#define TIMER_NEVER INT64_MAX
#define TIMER_EVERY_TICK INT64_C(-1)

/* Near buckets hold one tick each. Far ones hold a turn of the near wheel, and go off at its start. */
enum { BUCKET_EVERY_TICK = 1, FIRST_NEAR = 2, FIRST_FAR = FIRST_NEAR + WHEEL_SIZE };

static inline uint16_t near_bucket(iron_tick tick)
{
    return (uint16_t)(FIRST_NEAR + (uint64_t)tick % WHEEL_SIZE);
}

/* If not, timers_due would give none. */
static inline bool timers_may_be_due(const table *rows, iron_tick now)
{
    const row_link *timers = rows->index->timers;
    return timers[BUCKET_EVERY_TICK] || timers[near_bucket(now)] || near_bucket(now) == FIRST_NEAR;
}

/* Takes a record out of its bucket, as part of a group of changes. The caller sets `timer_bucket`. */
static ALWAYS_INLINE change *timer_leave(const state *s, change *next, table *rows, record *row)
{
    if (row->timer_bucket == BUCKET_EVERY_TICK) {
        rows->every_tick.has_leavers = true;
    }
    return row->timer_bucket ? ring_leave(s, next, row, &row->timer) : next;
}

/* A tick that is not after `now` means the next one. */
void timer_set(state *s, uint32_t in_table, record *row, iron_tick now, iron_tick due);
void timer_cancel(state *s, record *row);

/* Writes the records whose timers go off in this tick, sorted by id, and returns how many. */
uint32_t timers_due(state *s, uint32_t in_table, iron_tick now, sortable *out, sortable *spare);

/* Whether a timer would go off no later than `due`. */
bool timer_covers(const record *row, iron_tick now, iron_tick due);

#endif
