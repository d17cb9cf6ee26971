/* Formulas and actions, run in a context. */
#ifndef SIM_WORLD_SCRIPT_EVALUATE_H
#define SIM_WORLD_SCRIPT_EVALUATE_H

#include "sim/world/kernel/world.h"

/* ---- evaluate.c */

typedef iron_fix evaluator(iron_world *w, const context *c, const formula *f);
extern evaluator *const EVALUATORS[METHOD_TOTAL];

static inline iron_fix evaluate(iron_world *w, const context *c, const formula *f)
{
    return f->method == METHOD_CONSTANT ? f->value : EVALUATORS[f->method](w, c, f);
}

static inline iron_fix evaluate_or(iron_world *w, const context *c, const formula *f, iron_fix absent)
{
    return f ? evaluate(w, c, f) : absent;
}

/* A condition that is absent holds. */
static inline bool holds(iron_world *w, const context *c, const formula *f)
{
    return !f || evaluate(w, c, f) != 0;
}

/* MAX_DURATION means infinite. */
static inline iron_tick evaluate_ticks(iron_world *w, const context *c, const formula *f)
{
    return f ? time_to_ticks(evaluate(w, c, f)) : 0;
}

/* A whole number from 0 to MAX_COUNT. */
static inline int64_t evaluate_count(iron_world *w, const context *c, const formula *f, int64_t absent)
{
    return f ? fix_max(0, fix_min(fix_to_int(evaluate(w, c, f)), MAX_COUNT)) : absent;
}

/* An id, of a unit that may be gone. */
int32_t evaluate_unit(iron_world *w, const context *c, const formula *f);

/* The record that keeps a table, or NULL. */
record *evaluate_table(iron_world *w, const context *c, const formula *f);

param_list evaluate_params(iron_world *w, const context *c, const named_formulas *given, iron_param out[MAX_PARAMS]);

/* Fills c->values, which is not in the state: params, then snapshots, then variables. A volume that is `carrier` gives
 * the snapshots that it took of its source. */
void instance_values_fill(iron_world *w, const context *c, const instance_values *described, param_list given,
                          const record *carrier);

/* The same for a new record, whose own context is `c`: its slots are filled, and then stored. */
void instance_values_store(iron_world *w, context c, const instance_values *described, param_list given,
                           const record *carrier);

/* Applies add, multiply, divide or override. */
iron_fix edit_apply(operation op, iron_fix old, iron_fix amount);

/* Ticks left, after an edit: from 0 to MAX_DURATION. */
iron_tick edit_ticks(operation op, iron_tick left, iron_fix amount);

/* From the generator of a unit, or the world's if it is NULL. */
iron_fix random_draw(iron_world *w, unit *u, iron_fix low, iron_fix high);

/* From that of the context's source, or else of self. */
iron_fix random_in_context(iron_world *w, const context *c, iron_fix low, iron_fix high);

/* ---- readings.c */

/* An operator from OP_FIRST_OF_UNIT on. */
iron_fix unit_reading(iron_world *w, const context *c, const formula *f, unit *u);

/* ---- actions.c */

/* Runs a list with locals of its own, the first of which are `arguments`. It is no level of hooks. */
void actions_run(iron_world *w, const context *c, const hook *listed, const iron_fix *arguments,
                 uint32_t argument_count);

/* Runs a list among the locals of `c`. */
void actions_continue(iron_world *w, const context *c, const action_list *listed);

static inline bool actions_may_go_on(const context *c)
{
    return !c->stops_with_run || is_live(c->instance);
}

/* The id of the unit that an action is done to. */
int32_t action_subject(const context *c, const action *a);

void hook_run_now(iron_world *w, const context *c, const hook *listed);

static inline void hook_run(iron_world *w, const context *c, const hook *listed)
{
    if (listed->actions.count) {
        hook_run_now(w, c, listed);
    }
}

/* Runs each handler that a tag matches. */
void handlers_run(iron_world *w, const context *c, const event_handlers *handlers, const tag_def *tag);

/* What a reference names here. */
const void *reference_def(const iron_world *w, const context *c, reference named, int kind);

void binding_set(iron_world *w, const context *c, binding place, iron_fix value);

/* One verb, done to a unit. `u` is NULL only for the verbs that need none. */
typedef void verb_function(iron_world *w, const context *c, const action *a, unit *u);

/* verbs_flow.c */
verb_function verb_let, verb_set, verb_clear, verb_each, verb_find, verb_count, verb_repeat, verb_call, verb_refuse,
    verb_do, verb_end;

/* verbs_effects.c */
verb_function verb_apply, verb_remove, verb_change, verb_change_duration, verb_add_tag, verb_remove_tag, verb_cue,
    verb_stop_cue, verb_event;

/* verbs_abilities.c */
verb_function verb_grant, verb_revoke, verb_activate, verb_cancel, verb_change_cooldown, verb_commit, verb_wait,
    verb_hold, verb_phase, verb_set_group, verb_play;

/* verbs_units.c */
verb_function verb_equip, verb_unequip, verb_give, verb_take, verb_load_inventory, verb_spawn, verb_destroy,
    verb_set_level, verb_set_team, verb_set_player, verb_set_relationships, verb_enable, verb_disable, verb_end_match;

/* verbs_space.c */
verb_function verb_teleport, verb_face, verb_dash, verb_push, verb_seek, verb_halt, verb_launch, verb_sweep, verb_area;

/* ---- signals.c */

/* Sends the event of an `event` action or an animation. `target` may be nobody. */
void signal_send(iron_world *w, const context *c, unit *u, const tag_def *tag, iron_fix value, int32_t target);

/* ---- calls.c */

iron_fix extension_call(iron_world *w, const context *c, const callback_def *called, const iron_fix *arguments,
                        int32_t subject);
void custom_attach(iron_world *w, custom *row);

#endif
