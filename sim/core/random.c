#include "sim/core/random.h"

static uint64_t pcg32_advance(uint64_t state, uint64_t stream)
{
    return state * UINT64_C(6364136223846793005) + (stream << 1 | 1);
}

uint64_t pcg32_seed(uint64_t seed, uint64_t stream)
{
    return pcg32_advance(pcg32_advance(0, stream) + seed, stream);
}

uint32_t pcg32_next(uint64_t *state, uint64_t stream)
{
    uint32_t mixed = (uint32_t)((*state ^ (*state >> 18)) >> 27);
    unsigned rotation = (unsigned)(*state >> 59);
    *state = pcg32_advance(*state, stream);
    return mixed >> rotation | mixed << ((32 - rotation) % 32);
}

/* Draws again when a draw falls in the last, partial, multiple of `bound`, which would favour the low results. */
static uint64_t random_below(uint64_t *state, uint64_t stream, uint64_t bound)
{
    uint64_t largest = bound > UINT32_MAX ? UINT64_MAX : UINT32_MAX;
    for (;;) {
        uint64_t draw = pcg32_next(state, stream);
        if (bound > UINT32_MAX) {
            draw = draw << 32 | pcg32_next(state, stream);
        }
        uint64_t result = draw % bound;
        if (draw - result <= largest - (bound - 1)) {
            return result;
        }
    }
}

iron_fix random_fix(uint64_t *state, uint64_t stream, iron_fix low, iron_fix high)
{
    if (high <= low) {
        return low;
    }
    uint64_t offset = random_below(state, stream, (uint64_t)high - (uint64_t)low);
    /* In two halves, since the offset may not fit a signed number. */
    return low + (iron_fix)(offset / 2) + (iron_fix)(offset - offset / 2);
}
