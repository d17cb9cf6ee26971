#include "sim/world/script/calls.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/apply.h"
#include "sim/world/effects/plain.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/random.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/work.h"
#include "sim/world/units/units.h"

iron_call call_of(iron_world *w, const context *c, const callback_def *called, int32_t subject)
{
    return (iron_call){.info = {w,
                                called->extension->user,
                                w->now,
                                {c->self},
                                {c->source},
                                {c->target},
                                {subject},
                                c->level,
                                c->value_is_hit ? c->hit->value : c->value},
                       .w = called->id.kind == KIND_FUNCTION ? NULL : w,
                       .c = c,
                       .extension = called->extension};
}

void call_settle(const iron_call *call)
{
    note_world(call->w);
    settle(call->w, call->c);
}

iron_fix extension_call(iron_world *w, const context *c, const callback_def *called, const iron_fix *arguments,
                        int32_t subject)
{
    iron_call call = call_of(w, c, called, subject);
    iron_fix result = called->callback(&call, arguments);
    if (call.has_taken_state) {
        call_settle(&call);
    }
    return result;
}

const iron_call_info *iron_call_describe(const iron_call *call)
{
    return &call->info;
}

static inline unit *unit_to_change(const iron_call *call, iron_unit named)
{
    iron_world *w = call_world(call);
    if (!w || !work_spend(w, call->c)) {
        return NULL;
    }
    return named.id >= 0 ? unit_find(w, named.id) : unit_find_or_hold(w, named.id);
}

static NEVER_INLINE bool name_and_apply(iron_call *call, iron_unit target, iron_name name, param_list params)
{
    if (!call->applied || call->applied->id.hash != name) {
        call->applied = rules_def_by_hash(call->info.world->rules, IRON_KIND_EFFECT, name);
    }
    effect_request request = {.applied = call->applied, .level = call->c->level, .stacks = 1, .params = params};
    unit *u = request.applied && params.count <= MAX_PARAMS ? unit_to_change(call, target) : NULL;
    return u && effect_apply(call->w, call->c, u, &request);
}

bool iron_call_apply(iron_call *call, iron_unit target, iron_name name, const iron_param *params, uint32_t param_count)
{
    iron_world *w = call_world(call);
    bool is_ready = USUALLY(w) && USUALLY(w->instant_hit.events[0].name == name) && USUALLY(!params);
    unit *u = is_ready ? unit_find(w, target.id) : NULL;
    /* The call is one work, and the execution another. */
    if (USUALLY(u) && plain_apply_again(w, call->c, u, 2)) {
        return true;
    }
    return name_and_apply(call, target, name, (param_list){(iron_param *)params, params ? param_count : 0});
}

bool iron_call_add(iron_call *call, iron_unit target, iron_name name, iron_fix amount)
{
    const attribute_def *attribute = rules_def_by_hash(call->info.world->rules, IRON_KIND_ATTRIBUTE, name);
    unit *u = attribute ? unit_to_change(call, target) : NULL;
    return u && attribute_hit(call->w, call->c, u, attribute, OPERATION_ADD, fix_max(amount, FIX_MIN));
}

bool iron_call_procedure(iron_call *call, iron_unit target, iron_name name, const iron_fix *arguments,
                         uint32_t argument_count)
{
    iron_fix taken[MAX_OPERANDS];
    const command_def *procedure = rules_def_by_hash(call->info.world->rules, IRON_KIND_PROCEDURE, name);
    if (!call_world(call) || !procedure || argument_count != procedure->argument_count ||
        (argument_count && !arguments)) {
        return false;
    }
    for (uint32_t i = 0; i < argument_count; i++) {
        taken[i] = fix_max(arguments[i], FIX_MIN);
    }
    bool is_id = target.id >= IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS - 1);
    context inside = context_caused(call->c, is_id ? target.id : 0, procedure->id.name);
    inside.level = call->c->level;
    actions_run(call->w, &inside, &procedure->run, taken, argument_count);
    return true;
}

iron_fix iron_call_random(iron_call *call, iron_unit from, iron_fix low, iron_fix high)
{
    iron_world *w = call_world(call);
    return w ? random_draw(w, unit_find(w, from.id), low, high) : 0;
}

static list *list_of(const iron_world *w, const custom *row)
{
    return &w->customs[((const def *)def_of(w, KIND_RECORD, row))->index];
}

void custom_attach(iron_world *w, custom *row)
{
    list_insert(&w->s, list_of(w, row), row, &row->of_kind);
}

static custom *custom_find(const iron_world *w, iron_record named)
{
    const record_def *kind = w ? rules_def_by_hash(w->rules, KIND_RECORD, named.kind) : NULL;
    return kind ? record_find(&w->s, kind->table, named.id) : NULL;
}

iron_record iron_call_record_create(iron_call *call, iron_name name)
{
    iron_world *w = call_world(call);
    const record_def *kind = w ? rules_def_by_hash(w->rules, KIND_RECORD, name) : NULL;
    custom *row = kind ? world_add(w, call->c, kind->table, kind->id.layout, kind->id.name) : NULL;
    if (row) {
        custom_attach(w, row);
        call_settle(call);
    }
    return (iron_record){name, row ? row->head.id : 0};
}

bool iron_call_record_destroy(iron_call *call, iron_record named)
{
    iron_world *w = call_world(call);
    custom *row = custom_find(w, named);
    if (row) {
        list_remove(&w->s, list_of(w, row), row, &row->of_kind);
        record_remove(&w->s, &row->head);
        call_settle(call);
    }
    return row != NULL;
}

bool iron_call_record_set(iron_call *call, iron_record named, uint32_t number, iron_fix value)
{
    iron_world *w = call_world(call);
    custom *row = custom_find(w, named);
    if (!row || number >= ((const record_def *)def_of(w, KIND_RECORD, row))->fields.count) {
        return false;
    }
    SET(w, row, fields[number], value);
    call_settle(call);
    return true;
}

iron_record iron_record_next(const iron_world *world, iron_record named)
{
    const record_def *kind = rules_def_by_hash(world->rules, KIND_RECORD, named.kind);
    const custom *row = custom_find(world, named);
    if (kind) {
        row = row_at(&world->s, row ? row->of_kind.next : world->customs[kind->id.index].first);
    }
    while (row && row->head.id <= named.id) {
        row = row_at(&world->s, row->of_kind.next);
    }
    return (iron_record){named.kind, row ? row->head.id : 0};
}

const iron_fix *iron_record_fields(const iron_world *world, iron_record named)
{
    const custom *row = custom_find(world, named);
    return row ? row->fields : NULL;
}
