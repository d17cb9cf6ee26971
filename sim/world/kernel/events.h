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

/* What the events of one cause on one unit have in common. */
typedef struct event_pattern {
    int32_t to_unit, source, instigator, keeper;
    uint32_t cast, shot;
    iron_name ability, item, effect;
    const iron_param *params;
} event_pattern;

static ALWAYS_INLINE event_pattern event_pattern_of(const iron_world *w, int32_t to_unit, int32_t source,
                                                    int32_t instigator, iron_name of_effect, const int64_t *cause)
{
    return (event_pattern){.to_unit = to_unit,
                           .source = source,
                           .instigator = instigator,
                           .keeper = (int32_t)cause[CAUSE_RECORD],
                           .cast = (uint32_t)cause[CAUSE_CAST],
                           .shot = (uint32_t)cause[CAUSE_SHOT],
                           .ability = symbol_hash(w->rules, cause[CAUSE_ABILITY]),
                           .item = symbol_hash(w->rules, cause[CAUSE_ITEM]),
                           .effect = of_effect,
                           .params = w->log.params};
}

static ALWAYS_INLINE event_pattern event_pattern_in(const iron_world *w, const context *c, int64_t to_unit)
{
    return event_pattern_of(w, (int32_t)to_unit, c->source, c->instigator, symbol_hash(w->rules, c->effect), c->cause);
}

static ALWAYS_INLINE void event_take_cause(iron_event *described, const event_pattern *like)
{
    described->source.id = like->source;
    described->ability = like->ability;
    described->item = like->item;
    described->effect = like->effect;
    described->instigator.id = like->instigator;
    described->record.id = like->keeper;
    described->cast = like->cast;
    described->shot = like->shot;
}

static ALWAYS_INLINE void event_write(iron_event *added, const event_pattern *like, iron_event_kind kind,
                                      iron_name name, iron_fix value, iron_fix total)
{
    added->kind = kind;
    added->flags = added->handle = added->param_count = 0;
    added->unit.id = like->to_unit;
    added->name = name;
    added->value = value;
    added->total = total;
    added->params = like->params;
    event_take_cause(added, like);
}

void event_add_carried(iron_world *w, const int64_t *cause, iron_event *added);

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
    const event_pattern like = event_pattern_in(w, c, to_unit);
    event_write(added, &like, kind, name, value, 0);
    if (w->rules->carried.count) {
        event_add_carried(w, c->cause, added);
    }
    return added;
}

typedef struct param_list {
    iron_param *at;
    uint32_t count;
} param_list;

static inline const iron_param *param_find(param_list among, iron_name name)
{
    for (uint32_t i = 0; i < among.count; i++) {
        if (among.at[i].name == name) {
            return &among.at[i];
        }
    }
    return NULL;
}

/* Gives the newest event params of its own. */
void event_add_params(iron_world *w, iron_event *newest, param_list own);
void event_add_position(iron_world *w, iron_event *newest, iron_fix x, iron_fix y);

/* Fills in the members that come from a context, and returns how many of the cause's params it wrote. */
uint32_t event_describe(const iron_world *w, const context *c, iron_event *described, iron_param params[MAX_CARRIED]);

void events_clear(iron_world *w);

#endif
