/* Calling an extension, and what its callbacks can do. An extension's records are rows of tables of its own, which
 * follow the built-in ones. */
#ifndef SIM_WORLD_SCRIPT_CALLS_H
#define SIM_WORLD_SCRIPT_CALLS_H

#include "sim/rules/model/script.h"
#include "sim/world/kernel/context.h"

/* An extension's record. */
typedef struct custom {
    record head;
    chain of_kind;
    int64_t fields[];
} custom;

struct iron_call {
    iron_call_info info;
    iron_world *w; /* NULL in a formula function */
    const context *c;
    const iron_extension *extension;
    const struct effect_def *applied; /* the last that it named, since a system often applies one to many units */
    bool has_taken_state;             /* through iron_call_state, so formulas that read it are out of date */
};

/* The world to change, or NULL: in a formula function, and in the visitor of a query, whose walk a change would
 * disturb. */
static inline iron_world *call_world(const iron_call *call)
{
    return call->w && !call->w->read_only.depth ? call->w : NULL;
}

iron_call call_of(iron_world *w, const context *c, const callback_def *called, int32_t subject);

/* Brings up to date whatever may read what the callback changed outside the rows. */
void call_settle(const iron_call *call);

/* `subject` is the unit that an action is done to, or 0. */
iron_fix extension_call(iron_world *w, const context *c, const callback_def *called, const iron_fix *arguments,
                        int32_t subject);

/* Links a new or restored record to the others of its kind. */
void custom_attach(iron_world *w, custom *row);

#endif
