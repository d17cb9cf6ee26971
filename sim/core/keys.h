/* Keys: names for records that stay the same when a rollback hands out ids in another order.
 *
 * A record's key is a hash of how it came to be, its origin, and of how many in that tick had the same origin. Keys are
 * kept by row among the index cells, so a rewind brings them back. They are never hashed or saved, and nothing in a
 * step may depend on one. A record that was given none, such as one from a snapshot, has one made from its id.
 *
 * Every function takes NULL for a world that keeps no keys. */
#ifndef SIM_CORE_KEYS_H
#define SIM_CORE_KEYS_H

#include "sim/core/state.h"

typedef struct key_note {
    uint64_t step; /* in any other, the note is empty */
    uint64_t about, value;
} key_note;

/* The keys of two tables. */
typedef struct key_store {
    uint32_t tables[2];
    uint64_t *by_row[2];
    key_note *notes; /* a hash table: how often each origin has occurred in this step, and the keys that it removed */
    uint64_t note_mask, step;
} key_store;

/* `cells` is the state's shared index cells. Gives NULL if it is only measuring, or if keys are not `wanted`. */
key_store *keys_place(bump_allocator *from, bump_allocator *cells, const schema *shape, const uint32_t tables[2],
                      bool wanted);

/* Before each step, and whenever the last step's events are forgotten. */
static inline void keys_forget_step(key_store *keys)
{
    if (keys) {
        keys->step++;
    }
}

/* What tells a new record from others, in terms that no id has a part in. */
typedef struct key_origin {
    iron_tick tick;
    symbol rule;
    uint32_t seat;
    int32_t makers[3]; /* ids in the first of the two tables, or 0 */
} key_origin;

void keys_give(key_store *keys, state *s, const record *row, const key_origin *origin);

/* Before the record is removed. */
void keys_note_removal(key_store *keys, const state *s, const record *row);

uint64_t key_of_record(const key_store *keys, const state *s, const record *row);

/* 0 unless it is live or, where keys are kept, was removed in the last step. */
uint64_t key_of_id(const key_store *keys, const state *s, uint32_t in_table, int64_t id);

#endif
