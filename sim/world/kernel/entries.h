/* Entries: values that a record owns, by name and unit. They are the rules' tables and lists, the units that a volume
 * has hit or holds, and the params of a cue. An entry ends with its owner, and with the unit that is its key. */
#ifndef SIM_WORLD_KERNEL_ENTRIES_H
#define SIM_WORLD_KERNEL_ENTRIES_H

#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/span.h"

/* The first members of both entry and tie, so that one list can own either.. */
typedef struct owned {
    record head;
    int64_t owner;
    ring of_owner;
} owned;

/* One value of a table, by unit. */
typedef struct entry {
    owned base;
    int64_t key, value;
    int64_t position; /* in a list, from 1. Such an entry has no key */
    int64_t name;     /* what a list of names holds, in place of `value` */
    ring of_key, in_bucket;
} entry;

/* What a unit's row has for entries. */
typedef struct unit_entries {
    row_link keyed; /* those that it is the key of */
    uint32_t unused;
} unit_entries;

enum { ENTRIES_SECTION = WIDTH_OF(unit), ENTRIES_SECTION_END = ENTRIES_SECTION + WIDTH_OF(unit_entries) };

static inline unit_entries *entries_on(const unit *u)
{
    return (unit_entries *)row_cell(u, ENTRIES_SECTION);
}

entry *entry_find(const iron_world *w, const record *owner, symbol name, int64_t key);

/* An element of a list, or NULL. */
entry *entry_at(const iron_world *w, const record *owner, symbol name, int64_t position);

/* Adds an element where there is none. NULL if there is no room. */
entry *entry_add_at(iron_world *w, const context *c, record *owner, symbol name, int64_t position);

/* `key` is a live unit, or NULL for a value that has only a name. NULL if there is no room. */
entry *entry_put(iron_world *w, const context *c, record *owner, symbol name, unit *key, iron_fix value);

void owned_attach(iron_world *w, owned *row, record *owner);

/* Removes an entry or a tie. */
void owned_remove(iron_world *w, owned *row);

/* The entries of one table, by key, with their values. */
span entries_of(iron_world *w, const context *c, const record *owner, symbol name);
uint32_t entries_count(const iron_world *w, const record *owner, symbol name);

/* The entries or the ties of a record, oldest first. */
span owned_by(iron_world *w, const context *c, const record *owner, table_number from_table);

/* Removes what the records removed in this tick still own. Until then, their end hooks can read their tables. */
void owned_sweep(iron_world *w);

extern const record_kind ENTRY_KIND;

#endif
