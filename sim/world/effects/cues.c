#include "sim/world/effects/cues.h"

#include "sim/world/effects/section.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"

#include <ironstep/query.h>

static context cue_context(const cue *row)
{
    context c = {.self = (int32_t)row->unit, .rule = (symbol)row->head.def};
    context_take_cause(&c, row->source, row->cause);
    return c;
}

static param_list stored_params(iron_world *w, const context *c, const cue *row, iron_param out[MAX_PARAMS])
{
    span stored = owned_by(w, c, &row->head, TABLE_ENTRY);
    uint32_t count = stored.count < MAX_PARAMS ? stored.count : MAX_PARAMS;
    for (uint32_t i = 0; i < count; i++) {
        const entry *param = row_at(&w->s, stored.at[i].at);
        out[i] = (iron_param){name_of(w, param), param->value};
    }
    span_drop(w, stored);
    return (param_list){out, count};
}

static void cue_emit(iron_world *w, const cue *row, iron_event_kind kind)
{
    iron_param room[MAX_PARAMS];
    context c = cue_context(row);
    param_list params = stored_params(w, &c, row, room);
    iron_event *told = event_emit(w, &c, kind, row->unit, name_of(w, row), 0);
    told->handle = (uint32_t)row->head.id;
    event_add_params(w, told, params);
}

static iron_tick cue_due(const cue *row)
{
    return row->due ? row->due : TIMER_NEVER;
}

static void cue_attach(iron_world *w, cue *row, unit *u)
{
    list_insert(&w->s, &effects_on(u)->cues, row, &row->of_unit);
    world_schedule(w, &row->head, cue_due(row));
}

cue *cue_start(iron_world *w, const context *c, int32_t id, const cue_request *request)
{
    if (!request->looping && request->time == 0) {
        event_add_params(w, event_emit(w, c, IRON_EVENT_CUE, id, request->tag->id.hash, 0), request->params);
        return NULL;
    }
    unit *u = unit_find(w, id);
    cue *row = u ? world_add(w, c, TABLE_CUE, 0, request->tag->id.name) : NULL;
    if (!row) {
        return NULL;
    }
    SET(w, row, unit, u->head.id);
    SET(w, row, source, c->source);
    SET(w, row, looping, request->looping);
    SET(w, row, due, request->time && request->time < MAX_DURATION ? w->now + request->time : 0);
    cause_store(w, c, row, row->cause);
    cue_attach(w, row, u);
    for (uint32_t i = 0; i < request->params.count; i++) {
        const iron_param *param = &request->params.at[i];
        entry_put(w, c, &row->head, names_find(&w->rules->symbols, param->name), NULL, param->value);
    }
    if (request->looping) {
        cue_emit(w, row, IRON_EVENT_CUE_STARTED);
    }
    return row;
}

void cue_stop(iron_world *w, cue *row)
{
    unit *u = unit_find(w, row->unit);
    if (row->looping) {
        cue_emit(w, row, IRON_EVENT_CUE_STOPPED);
    }
    if (u) {
        list_remove(&w->s, &effects_on(u)->cues, row, &row->of_unit);
    }
    record_remove(&w->s, &row->head);
}

/* Their ties have the cue's tag as their kind, which tells them from those of `tied` actions. */
void cues_start_own(iron_world *w, const context *c, unit *u, const tag_list *tags)
{
    for (uint32_t i = 0; i < tags->count; i++) {
        cue *row = cue_start(w, c, unit_id(u), &(cue_request){.tag = tags->at[i], .looping = true});
        if (row && !tie_add(w, c, c->instance, &row->head, 0, tags->at[i]->id.name)) {
            cue_stop(w, row);
        }
    }
}

void cues_stop_own(iron_world *w, record *owner)
{
    context c = {.rule = (symbol)owner->def, .cause = NO_CAUSE};
    span ties = owned_by(w, &c, owner, TABLE_TIE);
    for (uint32_t i = 0; i < ties.count; i++) {
        tie *tied = row_at(&w->s, ties.at[i].at);
        record *thing = record_follow(&w->s, tied->thing);
        if (is_in(w, thing, TABLE_CUE) && thing->def == tied->base.head.def) {
            cue_stop(w, (cue *)thing);
            owned_remove(w, &tied->base);
        }
    }
    span_drop(w, ties);
}

void cues_fire_due(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_CUE);
    for (uint32_t i = 0; i < count; i++) {
        cue *row = row_at(&w->s, w->due[i].at);
        if (cue_due(row) > w->now) {
            world_schedule(w, &row->head, cue_due(row));
            continue;
        }
        if (!row->looping) {
            cue_emit(w, row, IRON_EVENT_CUE);
        }
        cue_stop(w, row);
    }
}

void iron_world_cues(const iron_world *world, void (*visit)(void *user, const iron_event *start), void *user)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    context nobody = context_of_unit(w, 0, 0);
    span all = span_of_table(w, &nobody, TABLE_CUE);
    for (uint32_t i = 0; i < all.count; i++) {
        iron_param params[MAX_PARAMS + MAX_CARRIED];
        const cue *row = row_at(&w->s, all.at[i].at);
        context c = cue_context(row);
        iron_event start = {.kind = IRON_EVENT_CUE_STARTED,
                            .unit = {c.self},
                            .name = name_of(w, row),
                            .handle = (uint32_t)row->head.id,
                            .params = params};
        start.param_count = stored_params(w, &c, row, params).count;
        start.param_count += event_describe(w, &c, &start, params + start.param_count);
        if (row->looping) {
            visit(user, &start);
        }
    }
    span_drop(w, all);
    read_only_end(w, &before);
}

static const field_def CUE_FIELDS[] = {
    DEFINITION_FIELD("tag", IRON_KIND_TAG), FIELD(cue, unit, HOLDS_UNIT), FIELD(cue, source, HOLDS_UNIT),
    FIELD(cue, looping, HOLDS_FLAG),        FIELD(cue, due, HOLDS_TICK),  END_OF_FIELDS,
};

static bool restore_cue(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((cue *)row)->unit);
    if (u) {
        cue_attach(w, (cue *)row, u);
    }
    return u && ((cue *)row)->due >= 0;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    (void)w;
    return cue_due((const cue *)row);
}

static uint64_t digest_cues(const iron_world *w, const unit *u)
{
    return digest_of_list(w, effects_on(u)->cues, offsetof(cue, of_unit));
}

static void end_cues(iron_world *w, unit *u)
{
    EACH(&w->s, cue, row, effects_on(u)->cues, of_unit) {
        cue_stop(w, row);
    }
}

static void untie_cue(iron_world *w, const context *c, record *row, int64_t amount, iron_ending how)
{
    (void)c;
    (void)amount;
    (void)how;
    cue_stop(w, (cue *)row);
}

const record_kind CUE_KIND = {
    .table = TABLE_CUE,
    .name = "cue",
    .width = WIDTH_OF(cue),
    .fields = CUE_FIELDS,
    .limit = LIMIT_CUES,
    .has_cause = true,
    .restore = restore_cue,
    .due = due_of,
    .digest_on_unit = digest_cues,
    .end_with_unit = end_cues,
    .untie = untie_cue,
};
