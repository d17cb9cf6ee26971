#include "sim/core/timers.h"

#include "base/invariant.h"

static uint16_t far_bucket(iron_tick tick)
{
    return (uint16_t)(FIRST_FAR + (uint64_t)tick / WHEEL_SIZE % WHEEL_SIZE);
}

static inline uint16_t bucket_for(iron_tick now, iron_tick due)
{
    iron_tick horizon = now + (iron_tick)WHEEL_SIZE * (WHEEL_SIZE - 1);
    if (due == TIMER_EVERY_TICK) {
        return BUCKET_EVERY_TICK;
    }
    if (due == TIMER_NEVER) {
        return 0;
    }
    if (due - now < WHEEL_SIZE) {
        return near_bucket(due > now ? due : now + 1);
    }
    return far_bucket(due < horizon ? due : horizon);
}

void timer_cancel(state *s, record *row)
{
    if (row->timer_bucket) {
        change *next = timer_leave(s, s->next_change, &s->tables[record_table(s, row)], row);
        PUT(next, row->timer_bucket, 0);
        state_end_group(s, next);
    }
}

static void roster_add(const state *s, table *rows, const record *row)
{
    roster *listed = &rows->every_tick;
    listed->usable = listed->usable && listed->count < rows->capacity &&
                     (listed->count == 0 || listed->at[listed->count - 1].key < row->id);
    if (listed->usable) {
        listed->at[listed->count++] = (sortable){.key = row->id, .at = row_link_of(s, row)};
    }
}

void timer_set(state *s, uint32_t in_table, record *row, iron_tick now, iron_tick due)
{
    uint16_t bucket = bucket_for(now, due);
    INVARIANT(!s->shape->tables.at[in_table].is_timeless);
    if (bucket == row->timer_bucket) {
        return;
    }
    table *rows = &s->tables[in_table];
    change *next = timer_leave(s, s->next_change, rows, row);
    if (bucket) {
        next = ring_enter(s, next, &rows->index->timers[bucket], row, &row->timer);
    }
    PUT(next, row->timer_bucket, bucket);
    if (bucket == BUCKET_EVERY_TICK) {
        roster_add(s, rows, row);
    }
    state_end_group(s, next);
}

/* Timers are mostly set oldest first, and a ring gives the newest first, so this is often sorted already. */
static uint32_t ring_collect(const state *s, row_link first, sortable *out)
{
    uint32_t count = 0;
    for (row_link at = first; at; at = ((const record *)(s->cells + at))->timer.next) {
        out[count].key = s->cells[at];
        out[count++].at = at;
    }
    if (count > 1) {
        sort_reverse(out, count);
    }
    return count;
}

static void roster_update(const state *s, table *rows, sortable *spare)
{
    roster *listed = &rows->every_tick;
    uint32_t kept = 0;
    if (!listed->usable) {
        listed->count = ring_collect(s, rows->index->timers[BUCKET_EVERY_TICK], listed->at);
        sort_by_key(listed->at, listed->count, spare);
    } else if (listed->has_leavers) {
        for (uint32_t i = 0; i < listed->count; i++) {
            const record *row = (const record *)(s->cells + listed->at[i].at);
            listed->at[kept] = listed->at[i];
            kept += (uint32_t)((row->timer_bucket == BUCKET_EVERY_TICK) & (row->id == listed->at[i].key));
        }
        listed->count = kept;
    }
    listed->usable = true;
    listed->has_leavers = false;
}

uint32_t timers_due(state *s, uint32_t in_table, iron_tick now, sortable *out, sortable *spare)
{
    table *rows = &s->tables[in_table];
    const row_link *timers = rows->index->timers;
    uint32_t sorted = 0;
    if (timers[BUCKET_EVERY_TICK]) {
        roster_update(s, rows, spare);
        sorted = rows->every_tick.count;
        memcpy(out, rows->every_tick.at, sorted * sizeof *out);
    }
    uint32_t count = sorted + ring_collect(s, timers[near_bucket(now)], out + sorted);
    if (now % WHEEL_SIZE == 0) {
        count += ring_collect(s, timers[far_bucket(now)], out + count);
    }
    if (count > sorted && count > 1) {
        sort_by_key(out, count, spare);
    }
    return count;
}

bool timer_covers(const record *row, iron_tick now, iron_tick due)
{
    if (due == TIMER_NEVER || row->timer_bucket == BUCKET_EVERY_TICK) {
        return true;
    }
    for (iron_tick tick = now + 1; tick <= due || tick == now + 1; tick++) {
        if (row->timer_bucket == near_bucket(tick) ||
            (tick % WHEEL_SIZE == 0 && row->timer_bucket == far_bucket(tick))) {
            return true;
        }
        if (!row->timer_bucket) {
            break;
        }
    }
    return false;
}
