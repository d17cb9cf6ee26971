/* The events of a step, for the host. They are no part of the state, so whether they fit in their buffer changes
 * nothing. A fault is the event of a rule that could not do what it said. The tick goes on without that step. */
#ifndef SIM_WORLD_KERNEL_EVENTS_H
#define SIM_WORLD_KERNEL_EVENTS_H

#include "sim/world/kernel/context.h"

void fault(iron_world *w, const context *c, iron_fault which);
void fault_at_limit(iron_world *w, const context *c, iron_fault which, symbol which_limit);
void fault_full(iron_world *w, const context *c, symbol which_limit);

/* The caller may set further members of the result. */
iron_event *event_emit(iron_world *w, const context *c, iron_event_kind kind, int64_t to_unit, iron_name name,
                       iron_fix value);

static ALWAYS_INLINE void event_take_cause(const iron_world *w, const context *c, iron_event *described)
{
    const name_entry *known = w->rules->symbols.entries.at;
    const int64_t *cause = c->cause;
    described->source.id = c->source;
    described->ability = known[cause[CAUSE_ABILITY]].hash;
    described->item = known[cause[CAUSE_ITEM]].hash;
    described->effect = known[c->effect].hash;
    described->instigator.id = c->instigator;
    described->record.id = (int32_t)cause[CAUSE_RECORD];
    described->cast = (uint32_t)cause[CAUSE_CAST];
    described->shot = (uint32_t)cause[CAUSE_SHOT];
}

void event_add_carried(iron_world *w, const context *c, iron_event *added);

/* For an event that there is no room for. */
SELDOM iron_event *event_drop(iron_world *w);

static inline void events_reopen(iron_world *w)
{
    w->log.open = w->read_only.depth || w->log.param_count > w->log.param_room ? 0 : w->log.room;
}

/* The same as event_emit, for the events of every hit. */
static ALWAYS_INLINE iron_event *event_emit_inline(iron_world *w, const context *c, iron_event_kind kind,
                                                   int64_t to_unit, iron_name name, iron_fix value)
{
    event_log *log = &w->log;
    if (w->info.event_count >= log->open) {
        return event_drop(w);
    }
    iron_event *added = &log->events[w->info.event_count++];
    added->kind = kind;
    added->flags = added->handle = added->param_count = 0;
    added->unit.id = (int32_t)to_unit;
    added->name = name;
    added->value = value;
    added->total = 0;
    added->params = log->params;
    event_take_cause(w, c, added);
    if (w->rules->carried.count) {
        event_add_carried(w, c, added);
    }
    return added;
}

typedef struct param_list {
    iron_param *at;
    uint32_t count;
} param_list;

/* Gives the newest event params of its own. */
void event_add_params(iron_world *w, iron_event *newest, param_list own);
void event_add_position(iron_world *w, iron_event *newest, iron_fix x, iron_fix y);

/* Fills in the members that come from a context, and returns how many of the cause's params it wrote. */
uint32_t event_describe(const iron_world *w, const context *c, iron_event *described, iron_param params[MAX_CARRIED]);

void events_clear(iron_world *w);

#endif
