/* Letting a host stop a load that takes too long. Each loop whose length the rules decide counts its effort, in rough
 * units of one byte or one value handled, and now and then the host's `check_ceiling` is asked. A load that is to stop
 * does so as if memory had run out, which every reader already handles. */
#ifndef SIM_RULES_LOAD_CEILING_H
#define SIM_RULES_LOAD_CEILING_H

#include "sim/rules/load/loader.h"

/* About a tenth of a millisecond. */
enum { EFFORT_BETWEEN_CHECKS = 4096 };

void ceiling_check(loader *l);

static inline void ceiling_count(loader *l, size_t effort)
{
    l->effort += effort;
    if (l->effort >= EFFORT_BETWEEN_CHECKS) {
        ceiling_check(l);
    }
}

/* Counts work against the host's `max_work`. */
void ceiling_spend_work(loader *l, uint32_t work);

#endif
