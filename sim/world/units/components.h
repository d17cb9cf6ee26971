/* Components, which advance along the rules' init states as their guards and each other allow. A unit is ready, and
 * takes input, once all of its components have reached the last state. */
#ifndef SIM_WORLD_UNITS_COMPONENTS_H
#define SIM_WORLD_UNITS_COMPONENTS_H

#include "sim/world/kernel/record_kind.h"

#include <ironstep/query.h>

typedef struct component {
    record head;
    int64_t unit;
    int64_t state; /* how many init states it has reached */
    int64_t count; /* how many times it has been given */
    chain of_unit;
} component;

/* Each is counted, since a unit's type and its features may all give it. */
void component_give(iron_world *w, const context *c, unit *u, const component_def *given);
void component_take(iron_world *w, const context *c, unit *u, const component_def *taken);
bool component_reached(const iron_world *w, const unit *u, const component_def *asked, const def *init_state);
void components_advance(iron_world *w, unit *u);
void components_advance_waiting(iron_world *w);
void components_explain(iron_world *w, const unit *u, void (*visit)(void *user, const iron_wait_info *info),
                        void *user);

extern const record_kind COMPONENT_KIND;

#endif
