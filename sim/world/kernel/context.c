#include "sim/world/kernel/context.h"

#include "sim/world/kernel/records.h"

const int64_t NO_CAUSE[MAX_CAUSE_WIDTH] = {0};

void cause_store(iron_world *w, const context *c, const void *row, int64_t *cells)
{
    const int64_t *from = c->cause;
    set(w, row, &cells[CAUSE_INSTIGATOR], c->instigator == c->source ? 0 : c->instigator);
    for (size_t i = CAUSE_INSTIGATOR + 1, width = w->rules->cause_width; i < width; i++) {
        set(w, row, &cells[i], from[i]);
    }
}
