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

/* `subject` is the unit that an action is done to, or 0. */
iron_fix extension_call(iron_world *w, const context *c, const callback_def *called, const iron_fix *arguments,
                        int32_t subject);

/* Links a new or restored record to the others of its kind. */
void custom_attach(iron_world *w, custom *row);

#endif
