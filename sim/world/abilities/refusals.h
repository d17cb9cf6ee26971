/* Reporting that an ability was refused. The event says why. What the check saw may have changed by the end of the
 * tick, so a host that watches refusals is called at once. */
#ifndef SIM_WORLD_ABILITIES_REFUSALS_H
#define SIM_WORLD_ABILITIES_REFUSALS_H

#include "sim/world/abilities/costs.h"

/* The cooldown and the price that a check found. */
typedef struct checked_payment {
    const grant *g;
    const ability_def *ability;
    uint32_t at_stage;
    const price *priced;
} checked_payment;

/* Completes a new IRON_EVENT_ABILITY_FAILED. `payment` may be NULL unless a reason is the cooldown or the cost. */
void refusal_report(iron_world *w, iron_event *failed, uint32_t reasons, const checked_payment *payment);

#endif
