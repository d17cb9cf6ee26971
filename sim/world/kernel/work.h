/* What bounds a tick, whatever the rules say. Each action, hook and execution spends some of the tick's work, and
 * hooks and lists of actions nest only so deep. Past any of these limits the step is skipped, with a fault. */
#ifndef SIM_WORLD_KERNEL_WORK_H
#define SIM_WORLD_KERNEL_WORK_H

#include "sim/world/kernel/events.h"

bool work_spend_slowly(iron_world *w, const context *c);

static inline bool work_spend(iron_world *w, const context *c)
{
    if (USUALLY(w->work_left > w->work_pause)) {
        w->work_left--;
        return true;
    }
    return work_spend_slowly(w, c);
}

static inline void work_plan_pause(iron_world *w)
{
    enum { WORK_BETWEEN_PAUSES = 1024 };
    w->work_pause = w->work_allows ? fix_max(0, w->work_left - WORK_BETWEEN_PAUSES) : 0;
}

/* Going through many records counts too, or a runaway rule could make each of its actions slower than the last. */
enum { RECORDS_PER_WORK = 128, WORK_OF_SWITCH = 8, UNITS_PER_WORK = 16 };

static inline void work_charge(iron_world *w, uint32_t amount)
{
    if (amount && !w->read_only.depth && w->work_left > 0) {
        w->work_left = fix_max(0, w->work_left - amount);
    }
}

/* `step` is 1 or UINT32_MAX. */
static inline void unit_count_record(iron_world *w, unit *u, uint32_t step)
{
    uint32_t before = u->record_count;
    STORE(&w->s, u->record_count, before + step);
    if (!USUALLY((before < RECORDS_PER_WORK) == (before + step < RECORDS_PER_WORK)) && is_live(u)) {
        STORE(&w->s, w->index->laden_units, step == 1 ? w->index->laden_units + 1 : w->index->laden_units - 1);
    }
}

/* Guards the C stack. If it succeeds, the caller takes one from w->nesting afterwards. */
static inline bool nesting_enter(iron_world *w, const context *c)
{
    if (w->nesting >= MAX_NESTING) {
        fault(w, c, IRON_FAULT_TOO_DEEP);
        return false;
    }
    w->nesting++;
    return true;
}

/* One level of hooks. If it succeeds, the caller takes one from w->hook_depth afterwards. */
bool hook_enter(iron_world *w, const context *c, bool is_work);

#endif
