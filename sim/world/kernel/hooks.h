/* The one way by which a feature runs the rules' actions. They are carried out by sim/world/script/actions.c, which
 * knows every verb.
 *
 * A hook may do anything, and remove anything. A removed record keeps its row until the tick ends, so pointers stay
 * safe, but after any of these calls ask is_live again. None may be made between a note and its settling: see
 * settle.h. */
#ifndef SIM_WORLD_KERNEL_HOOKS_H
#define SIM_WORLD_KERNEL_HOOKS_H

#include "sim/world/kernel/context.h"

/* Runs a list with locals of its own, the first of which are `arguments`. It is no level of hooks. */
void actions_run(iron_world *w, const context *c, const hook *listed, const iron_fix *arguments,
                 uint32_t argument_count);

/* Runs a list among the locals of `c`. */
void actions_continue(iron_world *w, const context *c, const action_list *listed);

static inline bool actions_may_go_on(const context *c)
{
    return !c->stops_with_run || is_live(c->instance);
}

void hook_run_now(iron_world *w, const context *c, const hook *listed);

static inline void hook_run(iron_world *w, const context *c, const hook *listed)
{
    if (listed->actions.count) {
        hook_run_now(w, c, listed);
    }
}

/* Runs each handler that a tag matches. */
void handlers_run(iron_world *w, const context *c, const event_handlers *handlers, const tag_def *tag);

void binding_set(iron_world *w, const context *c, binding place, iron_fix value);

/* The id of the unit that an action is done to. */
static inline int32_t action_subject(const context *c, const action *a)
{
    if (c->has_subject) {
        return c->subject;
    }
    return a->on_self || !c->target ? c->self : c->target;
}

/* One verb, done to a unit. `u` is NULL only for the verbs that need none. */
typedef void verb_function(iron_world *w, const context *c, const action *done, unit *u);

#endif
