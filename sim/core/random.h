/* PCG32 (O'Neill's XSH RR 64/32). The caller keeps the state; a stream's top bit is ignored. */
#ifndef SIM_CORE_RANDOM_H
#define SIM_CORE_RANDOM_H

#include "base/private_names.h"

#include <ironstep/base.h>

/* Returns the first state. */
uint64_t pcg32_seed(uint64_t seed, uint64_t stream);
uint32_t pcg32_next(uint64_t *state, uint64_t stream);

/* Each millionth in [low, high) is as likely as any other. If high <= low it gives `low`, and draws nothing. */
iron_fix random_fix(uint64_t *state, uint64_t stream, iron_fix low, iron_fix high);

#endif
