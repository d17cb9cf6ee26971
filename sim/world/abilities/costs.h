/* What an ability takes: attributes, items, the consumable that grants it, and costs of the rules' own. They are
 * priced when it is checked, and that price is paid when it commits. */
#ifndef SIM_WORLD_ABILITIES_COSTS_H
#define SIM_WORLD_ABILITIES_COSTS_H

#include "sim/world/abilities/runs.h"

typedef struct price {
    iron_fix attributes[MAX_COSTS];
    int64_t items[MAX_COSTS];
} price;

/* Prices a stage, and says whether the unit can pay. */
bool costs_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, uint32_t at_stage,
                 price *priced);
void costs_pay(iron_world *w, const context *c, run *r, const price *priced);

typedef struct cost_list {
    iron_param costs[2 * MAX_COSTS + 1];
    iron_fix held[2 * MAX_COSTS + 1]; /* what the unit has to pay each with */
    uint32_t count;
} cost_list;

/* A price by name, for a host: attributes, then items, then the consumable. */
void costs_list(const iron_world *world, const grant *g, const ability_def *ability, uint32_t at_stage,
                const price *priced, cost_list *listed);

#endif
