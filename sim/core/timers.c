#include "sim/core/timers.h"

#include "sim/core/lists.h"

/* Near buckets hold one tick each. Far ones hold a turn of the near wheel, and go off at its start. */
enum { BUCKET_EVERY_TICK = 1, FIRST_NEAR = 2, FIRST_FAR = FIRST_NEAR + WHEEL_SIZE };

static uint16_t near_bucket(iron_tick tick)
{
    return (uint16_t)(FIRST_NEAR + (uint64_t)tick % WHEEL_SIZE);
}

static uint16_t far_bucket(iron_tick tick)
{
    return (uint16_t)(FIRST_FAR + (uint64_t)tick / WHEEL_SIZE % WHEEL_SIZE);
}

static uint16_t bucket_for(iron_tick now, iron_tick due)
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
        ring_remove(s, row, &row->timer);
        STORE(s, row->timer_bucket, 0);
    }
}

void timer_set(state *s, record *row, iron_tick now, iron_tick due)
{
    uint16_t bucket = bucket_for(now, due);
    if (bucket == row->timer_bucket) {
        return;
    }
    timer_cancel(s, row);
    if (bucket) {
        ring_insert(s, &s->tables[record_table(s, row)].index->timers[bucket], row, &row->timer);
        STORE(s, row->timer_bucket, bucket);
    }
}

uint32_t timers_due(const state *s, uint32_t in_table, iron_tick now, item *out, item *spare)
{
    const row_link *timers = s->tables[in_table].index->timers;
    row_link heads[] = {timers[BUCKET_EVERY_TICK], timers[near_bucket(now)],
                        now % WHEEL_SIZE == 0 ? timers[far_bucket(now)] : 0};
    uint32_t count = 0;
    bool falling = true;
    int64_t last = INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        for (row_link at = heads[i]; at;) {
            const record *row = (const record *)(s->cells + at);
            out[count].key = row->id;
            out[count++].at = at;
            falling = falling && row->id < last;
            last = row->id;
            at = row->timer.next;
        }
    }
    /* Timers are mostly set oldest first, and a ring gives the newest first. */
    items_reverse(out, count);
    if (!falling) {
        items_sort(out, count, spare);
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
