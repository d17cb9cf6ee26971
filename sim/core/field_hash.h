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
    if (USUALLY(old) && USUALLY(value)) {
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

/* Writes the first values of a new row's fields, for less than state_set would. Up to CHANGES_PER_GROUP of them may
 * come between filler_begin and filler_end, and no other write. */
typedef struct row_filler {
    state *s;
    const column *columns;
    const int64_t *row;
    int64_t id;
    change *next;
    uint64_t hash;
} row_filler;

static ALWAYS_INLINE row_filler filler_begin(state *s, const record *row)
{
    return (row_filler){s, s->layouts[row->layout].columns.at, (const int64_t *)row, row->id, s->next_change, s->hash};
}

/* The cell holds 0, and `hashed` is column_value of `value`. */
static ALWAYS_INLINE void fill_as(row_filler *f, int64_t *cell, int64_t value, int64_t hashed)
{
    if (value) {
        f->hash += hash_of_nonzero(f->columns[cell - f->row].seed, f->id, hashed);
        *f->next++ = (change){(char *)cell, 0};
        *cell = value;
    }
}

static ALWAYS_INLINE void fill_number(row_filler *f, int64_t *cell, int64_t value)
{
    fill_as(f, cell, value, value);
}

static ALWAYS_INLINE void fill_name(row_filler *f, int64_t *cell, int64_t name)
{
    fill_as(f, cell, name, (int64_t)f->s->shape->symbols->entries.at[name].hash);
}

static ALWAYS_INLINE void filler_end(const row_filler *f)
{
    f->s->hash = f->hash;
    state_end_group(f->s, f->next);
}

#endif
