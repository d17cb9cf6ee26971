/* Running lists of actions: whom each is done to, its condition and its cause. */
#include "base/invariant.h"
#include "sim/world/abilities/verbs.h"
#include "sim/world/attributes/verbs.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/effects/verbs.h"
#include "sim/world/items/verbs.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/motion/verbs.h"
#include "sim/world/script/lists.h"
#include "sim/world/script/verbs.h"
#include "sim/world/units/units.h"
#include "sim/world/units/verbs.h"
#include "sim/world/volumes/verbs.h"

static const struct {
    verb_function *perform;
    bool needs_unit;
} VERBS[VERB_TOTAL] = {
    [VERB_APPLY] = {verb_apply, true},
    [VERB_REMOVE] = {verb_remove, true},
    [VERB_CHANGE] = {verb_change, true},
    [VERB_CHANGE_DURATION] = {verb_change_duration, true},
    [VERB_ADD_TAG] = {verb_add_tag, true},
    [VERB_REMOVE_TAG] = {verb_remove_tag, true},
    [VERB_CUE] = {verb_cue, false},
    [VERB_STOP_CUE] = {verb_stop_cue, true},
    [VERB_EVENT] = {verb_event, true},
    [VERB_GRANT] = {verb_grant, true},
    [VERB_REVOKE] = {verb_revoke, true},
    [VERB_ACTIVATE] = {verb_activate, true},
    [VERB_CANCEL] = {verb_cancel, true},
    [VERB_CHANGE_COOLDOWN] = {verb_change_cooldown, true},
    [VERB_COMMIT] = {verb_commit, false},
    [VERB_END] = {verb_end, false},
    [VERB_WAIT] = {verb_wait, false},
    [VERB_HOLD] = {verb_hold, false},
    [VERB_PHASE_OF_RUN] = {verb_phase, false},
    [VERB_SET_GROUP] = {verb_set_group, false},
    [VERB_PLAY] = {verb_play, true},
    [VERB_EQUIP] = {verb_equip, false},
    [VERB_UNEQUIP] = {verb_unequip, false},
    [VERB_GIVE] = {verb_give, false},
    [VERB_TAKE] = {verb_take, false},
    [VERB_LOAD_INVENTORY] = {verb_load_inventory, false},
    [VERB_SPAWN] = {verb_spawn, false},
    [VERB_DESTROY] = {verb_destroy, false},
    [VERB_FREEZE] = {verb_freeze, true},
    [VERB_SET_LEVEL] = {verb_set_level, true},
    [VERB_SET_TEAM] = {verb_set_team, true},
    [VERB_SET_PLAYER] = {verb_set_player, true},
    [VERB_SET_RELATIONSHIPS] = {verb_set_relationships, true},
    [VERB_ENABLE] = {verb_enable, false},
    [VERB_DISABLE] = {verb_disable, false},
    [VERB_END_MATCH] = {verb_end_match, false},
    [VERB_TELEPORT] = {verb_teleport, true},
    [VERB_FACE] = {verb_face, true},
    [VERB_DASH] = {verb_dash, true},
    [VERB_PUSH] = {verb_push, true},
    [VERB_IMPULSE] = {verb_impulse, true},
    [VERB_SEEK] = {verb_seek, true},
    [VERB_HALT] = {verb_halt, true},
    [VERB_LAUNCH] = {verb_launch, false},
    [VERB_SWEEP] = {verb_sweep, true},
    [VERB_AREA] = {verb_area, false},
    [VERB_LET] = {verb_let, false},
    [VERB_SET] = {verb_set, false},
    [VERB_CLEAR] = {verb_clear, false},
    [VERB_APPEND_TO_LIST] = {verb_append, false},
    [VERB_POP] = {verb_pop, false},
    [VERB_FOR] = {verb_for, false},
    [VERB_EACH_UNIT] = {verb_each, false},
    [VERB_FIND] = {verb_find, false},
    [VERB_COUNT_UNITS] = {verb_count, false},
    [VERB_REPEAT] = {verb_repeat, false},
    [VERB_CALL] = {verb_call, false},
    [VERB_REFUSE] = {verb_refuse, false},
    [VERB_DO] = {verb_do, false},
};

static void perform(iron_world *w, const context *c, const action *a)
{
    int32_t id = action_subject(c, a);
    unit *u = id >= 0 ? unit_find(w, id) : unit_find_or_hold(w, id);
    if (u && u->record_count >= RECORDS_PER_WORK) {
        work_charge(w, u->record_count / RECORDS_PER_WORK);
    }
    if (u || !VERBS[a->what].needs_unit) {
        VERBS[a->what].perform(w, c, a, u);
    }
}

static void perform_with_cause(iron_world *w, const context *c, const action *a)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    const cause_edit *added = a->cause;
    context caused = *c;
    cause_copy(w, c->cause, cause);
    for (uint32_t i = 0; i < added->tags.count; i++) {
        cause[CAUSE_CARRIED + added->tags.at[i]->carried - 1] = FIX_ONE;
    }
    for (uint32_t i = 0; i < added->params.count; i++) {
        cause[CAUSE_CARRIED + ((const def *)added->params.at[i].def)->column - 1] =
            evaluate(w, c, added->params.at[i].value);
    }
    if (added->record) {
        cause[CAUSE_RECORD] = evaluate_unit(w, c, added->record);
    }
    caused.cause = cause;
    perform(w, &caused, a);
}

/* A verb is handed a copy of its action, with the definitions that its formulas name now. */
static NEVER_INLINE void perform_with_names(iron_world *w, const context *c, const action *a)
{
    union {
        action base;
        int64_t room[MAX_ACTION_SIZE / sizeof(int64_t)];
    } copy;
    memcpy(&copy, a, a->size);
    for (uint32_t i = 0; i < a->computed.count; i++) {
        const computed_name *name = &a->computed.at[i];
        reference named = {rules_def_by_hash(w->rules, name->kind, (iron_name)evaluate(w, c, name->value)), true};
        if (!named.def) {
            fault(w, c, IRON_FAULT_DOMAIN);
            return;
        }
        memcpy((char *)&copy + name->offset, &named, sizeof named);
    }
    if (a->cause) {
        perform_with_cause(w, c, &copy.base);
    } else {
        perform(w, c, &copy.base);
    }
}

static void run_bound(iron_world *w, const context *c, const action *a)
{
    if (!holds(w, c, a->condition)) {
        actions_continue(w, c, &a->otherwise);
    } else if (a->tied && c->instance && !is_live(c->instance)) {
        return;
    } else if (a->computed.count) {
        perform_with_names(w, c, a);
    } else if (a->cause) {
        perform_with_cause(w, c, a);
    } else {
        perform(w, c, a);
    }
}

static void run_with_unit(iron_world *w, const context *c, const action *a)
{
    context bound_to = *c;
    bound_to.subject = evaluate_unit(w, c, a->unit);
    bound_to.has_subject = true;
    if (c->in_script) {
        bound_to.self = bound_to.source = bound_to.target = bound_to.subject;
        bound_to.instigator = unit_root(w, bound_to.subject);
    }
    run_bound(w, &bound_to, a);
}

void actions_continue(iron_world *w, const context *c, const action_list *listed)
{
    INVARIANT(!w->pending.open);
    if (listed->count == 0 || !nesting_enter(w, c)) {
        return;
    }
    for (uint32_t i = 0; i < listed->count && actions_may_go_on(c) && work_spend(w, c); i++) {
        const action *a = listed->at[i];
        if (a->unit) {
            run_with_unit(w, c, a);
        } else {
            run_bound(w, c, a);
        }
    }
    w->nesting--;
}

void actions_run(iron_world *w, const context *c, const hook *listed, const iron_fix *arguments,
                 uint32_t argument_count)
{
    iron_fix locals[MAX_LOCALS];
    if (listed->local_count == 0) {
        actions_continue(w, c, &listed->actions);
        return;
    }
    context own = *c;
    own.locals = locals;
    for (uint32_t i = 0; i < listed->local_count; i++) {
        locals[i] = i < argument_count ? arguments[i] : 0;
    }
    actions_continue(w, &own, &listed->actions);
}

void hook_run_now(iron_world *w, const context *c, const hook *listed)
{
    if (actions_may_go_on(c) && hook_enter(w, c, true)) {
        actions_run(w, c, listed, NULL, 0);
        w->hook_depth--;
    }
}

void handlers_run(iron_world *w, const context *c, const event_handlers *handlers, const tag_def *tag)
{
    for (uint32_t i = 0; i < handlers->count && (!c->instance || is_live(c->instance)); i++) {
        if (tag_matches(tag, handlers->at[i].tag)) {
            hook_run(w, c, &handlers->at[i].run);
        }
    }
}

void binding_set(iron_world *w, const context *c, binding place, iron_fix value)
{
    if (place.place == OP_LOCAL) {
        c->locals[place.index] = value;
    } else if (place.place == OP_INSTANCE_VALUE && !c->values_stored) {
        c->values[place.index] = value;
    } else if (place.place == OP_INSTANCE_VALUE) {
        set(w, c->instance, &c->values[place.index], value);
        note_owner(w, c->instance);
    } else if (place.place == OP_NAMED) {
        set(w, w->row, row_cell(w->row, w->rules->defs[KIND_SPAWN_NAME].at[place.index]->column), value / FIX_ONE);
        note_world(w);
    }
    settle(w, c);
}
