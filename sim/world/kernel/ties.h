/* Ties: things that end with the run, effect, volume, slot or feature that made them. A tie is a record, owned by
 * the maker, that refers to the thing. How a thing ends is up to its kind of record. */
#ifndef SIM_WORLD_KERNEL_TIES_H
#define SIM_WORLD_KERNEL_TIES_H

#include "sim/world/kernel/entries.h"

/* Something that ends with its owner. */
typedef struct tie {
    owned base;
    int64_t thing, amount;
} tie;

/* `amount` is a count of stacks. A `kind` of 0 is an ordinary tie. */
bool tie_add(iron_world *w, const context *c, record *owner, record *thing, int64_t amount, symbol kind);

/* Ends the thing of a tie that has been removed. */
void tie_release(iron_world *w, const context *c, const tie *row, iron_ending how);

/* Ends all that is tied to a record, oldest first. */
void ties_release_now(iron_world *w, const context *c, record *owner, iron_ending how);

static inline void ties_release(iron_world *w, const context *c, record *owner, iron_ending how)
{
    if (owner->owned) {
        ties_release_now(w, c, owner, how);
    }
}

extern const record_kind TIE_KIND;

/* A live record of a table that is tied to `owner`, or NULL. For an owner that has at most one. */
record *tied_record(const iron_world *w, const record *owner, table_number in_table);

#endif
