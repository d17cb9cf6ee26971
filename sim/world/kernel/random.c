#include "sim/world/kernel/random.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "sim/core/random.h"
#include "sim/world/kernel/records.h"

static uint64_t first_random_state(const iron_world *w, int32_t id)
{
    uint8_t data[16];
    le64_store(data, (uint64_t)w->row->seed);
    le64_store(data + 8, (uint64_t)(int64_t)id);
    return pcg32_seed(XXH3_64bits(data, sizeof data), (uint64_t)(int64_t)id);
}

iron_fix random_draw(iron_world *w, unit *u, iron_fix low, iron_fix high)
{
    /* A generator is seeded by its first draw, so that a unit that never draws has no such field. */
    int64_t *stored = u ? &u->random : &w->row->random;
    int32_t id = unit_id(u);
    uint64_t generator = *stored ? (uint64_t)*stored : first_random_state(w, id);
    if (w->read_only.depth) {
        if (!w->read_only.own_generator && (!w->read_only.copied || w->read_only.unit != id)) {
            w->read_only = (read_only_mode){w->read_only.depth, true, false, id, generator};
        }
        return random_fix(&w->read_only.random, (uint64_t)(int64_t)id, low, high);
    }
    iron_fix drawn = random_fix(&generator, (uint64_t)(int64_t)id, low, high);
    set(w, u ? &u->head : &w->row->head, stored, (int64_t)generator);
    return drawn;
}

iron_fix random_in_context(iron_world *w, const context *c, iron_fix low, iron_fix high)
{
    unit *source = unit_find(w, c->source);
    return random_draw(w, source ? source : unit_find(w, c->self), low, high);
}
