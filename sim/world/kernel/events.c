#include "sim/world/kernel/events.h"

void events_clear(iron_world *w)
{
    w->info.event_count = w->info.events_dropped = 0;
    w->log.param_count = w->log.fault_count = 0;
    keys_forget_step(w->keys);
    events_reopen(w);
}

static inline uint32_t list_carried(const iron_world *w, const int64_t *cause, iron_param *params)
{
    const def_list *carried = &w->rules->carried;
    uint32_t count = 0;
    for (uint32_t i = 0; i < carried->count; i++) {
        if (cause[CAUSE_CARRIED + i]) {
            params[count++] = (iron_param){carried->at[i]->hash, cause[CAUSE_CARRIED + i]};
        }
    }
    return count;
}

uint32_t event_describe(const iron_world *w, const context *c, iron_event *described, iron_param params[MAX_CARRIED])
{
    const event_pattern like = event_pattern_in(w, c, 0);
    event_take_cause(described, &like);
    return list_carried(w, c->cause, params);
}

void event_add_carried(iron_world *w, const int64_t *cause, iron_event *added)
{
    iron_param *first = w->log.params + w->log.param_count;
    uint32_t count = list_carried(w, cause, first);
    if (count) {
        added->params = first;
        added->param_count = count;
        w->log.param_count += count;
        events_reopen(w);
    }
}

iron_event *event_drop(iron_world *w)
{
    w->info.events_dropped += !w->read_only.depth;
    return &w->log.dropped;
}

iron_event *event_emit(iron_world *w, const context *c, iron_event_kind kind, int64_t to_unit, iron_name name,
                       iron_fix value)
{
    return event_emit_inline(w, c, kind, to_unit, name, value);
}

void event_add_params(iron_world *w, iron_event *newest, param_list own)
{
    if (newest == &w->log.dropped || own.count == 0) {
        return;
    }
    iron_param *first = w->log.params + w->log.param_count - newest->param_count;
    memmove(first + own.count, first, newest->param_count * sizeof *first);
    memcpy(first, own.at, own.count * sizeof *first);
    newest->params = first;
    newest->param_count += own.count;
    w->log.param_count += own.count;
    events_reopen(w);
}

/* A runaway rule fills the buffer before it is stopped, and its faults are the events that matter. The newest other
 * events give way. */
static void make_room_for_fault(iron_world *w)
{
    event_log *log = &w->log;
    uint32_t at = w->info.event_count;
    while (at > 0 && w->info.event_count - at < FAULTS_REMEMBERED &&
           (w->info.event_count == log->room || log->param_count > log->param_room)) {
        iron_event *gone = &log->events[--at];
        if (gone->kind == IRON_EVENT_FAULT) {
            continue;
        }
        uint32_t freed = gone->param_count;
        uint32_t first = (uint32_t)(gone->params - log->params);
        log->param_count -= freed;
        memmove(log->params + first, log->params + first + freed, (log->param_count - first) * sizeof *log->params);
        w->info.event_count--;
        w->info.events_dropped++;
        for (uint32_t i = at; i < w->info.event_count; i++) {
            log->events[i] = log->events[i + 1];
            log->events[i].params -= log->events[i].param_count ? freed : 0;
        }
    }
    events_reopen(w);
}

/* A rule that fails in a loop is reported once a tick. */
static iron_event *fault_event(iron_world *w, const context *c, iron_fault which)
{
    event_log *log = &w->log;
    uint64_t key = (uint64_t)c->rule << 8 | which;
    for (uint32_t i = 0; i < log->fault_count; i++) {
        if (log->faults[i] == key) {
            return &log->dropped;
        }
    }
    if (!w->read_only.depth && log->fault_count < FAULTS_REMEMBERED) {
        log->faults[log->fault_count++] = key;
    }
    if (!w->read_only.depth) {
        make_room_for_fault(w);
    }
    iron_event *added = event_emit(w, c, IRON_EVENT_FAULT, c->self, symbol_hash(w->rules, c->rule), 0);
    added->flags = which;
    return added;
}

void fault(iron_world *w, const context *c, iron_fault which)
{
    fault_event(w, c, which);
}

void fault_at_limit(iron_world *w, const context *c, iron_fault which, symbol which_limit)
{
    iron_param named = {symbol_hash(w->rules, w->rules->builtins[BUILTIN_LIMIT]),
                        (iron_fix)symbol_hash(w->rules, which_limit)};
    event_add_params(w, fault_event(w, c, which), (param_list){&named, 1});
}

void fault_full(iron_world *w, const context *c, symbol which_limit)
{
    fault_at_limit(w, c, IRON_FAULT_FULL, which_limit);
}

const iron_event *iron_world_event(const iron_world *world, uint32_t index)
{
    return index < world->info.event_count ? &world->log.events[index] : NULL;
}

void event_add_position(iron_world *w, iron_event *newest, iron_fix x, iron_fix y)
{
    iron_param at[] = {{symbol_hash(w->rules, w->rules->builtins[BUILTIN_X]), x},
                       {symbol_hash(w->rules, w->rules->builtins[BUILTIN_Y]), y}};
    event_add_params(w, newest, (param_list){at, COUNT_OF(at)});
}
