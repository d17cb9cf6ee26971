/* Starting an ability: the checks, and then the steps of the start in their order. */
#ifndef SIM_WORLD_ABILITIES_ACTIVATION_H
#define SIM_WORLD_ABILITIES_ACTIVATION_H

#include "sim/world/abilities/costs.h"

/* IRON_REFUSED_ bits. `c` is the grant's context. */
uint32_t ability_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, attempt *tried,
                       price *priced);

/* That of its run, or else of the ability that is being checked. */
vec2 aim_in_context(const iron_world *w, const context *c);

/* False if it was refused. */
bool ability_try(iron_world *w, const context *from, grant *g, attempt tried);

/* The same, as one level of hooks. */
void ability_trigger(iron_world *w, const context *from, grant *g, attempt tried);

/* A manual commit. */
void run_commit(iron_world *w, run *r);

/* It is refused, or cancels others, as a start in that group would. */
void run_set_group(iron_world *w, run *r, run_group group);

#endif
