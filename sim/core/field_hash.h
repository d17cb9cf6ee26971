/* What one field adds to the state's hash. */
#ifndef SIM_CORE_FIELD_HASH_H
#define SIM_CORE_FIELD_HASH_H

#include "base/bytes.h"
#include "base/hash.h"
#include "sim/core/state.h"

static ALWAYS_INLINE uint64_t hash_of_nonzero(uint64_t seed, int64_t id, int64_t value)
{
    uint8_t data[16];
    le64_store(data, (uint64_t)id);
    le64_store(data + 8, (uint64_t)value);
    return XXH3_64bits_withSeed(data, sizeof data, seed);
}

static inline uint64_t field_hash(uint64_t seed, int64_t id, int64_t value)
{
    return value ? hash_of_nonzero(seed, id, value) : 0;
}

/* The values differ. In one expression, their two hashes share the work on the seed and the id. */
static ALWAYS_INLINE uint64_t hash_difference(uint64_t seed, int64_t id, int64_t old, int64_t value)
{
    if (old && value) {
        return hash_of_nonzero(seed, id, value) - hash_of_nonzero(seed, id, old);
    }
    return old ? 0 - hash_of_nonzero(seed, id, old) : hash_of_nonzero(seed, id, value);
}

/* What state_change does to a field that is no name, for a caller that knows the seed of its column. */
static ALWAYS_INLINE void state_change_number(state *s, uint64_t seed, int64_t id, int64_t *cell, int64_t value)
{
    int64_t old = *cell;
    change *next = s->next_change;
    PUT(next, *cell, value);
    s->hash += hash_difference(seed, id, old, value);
    state_end_group(s, next);
}

/* The value of the field whose cell holds `stored`. */
static inline int64_t column_value(const state *s, const column *described, int64_t stored)
{
    return described->is_name ? (int64_t)s->shape->symbols->entries.at[stored].hash : stored;
}

#endif
