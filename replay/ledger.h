/* A state as a table of fields, with no world or rules behind it. It can hold what an old build recorded. */
#ifndef REPLAY_LEDGER_H
#define REPLAY_LEDGER_H

#include "base/buffer.h"
#include "replay/budget.h"
#include "replay/ignore.h"

typedef struct ledger_name {
    uint64_t hash;
    uint32_t text; /* an offset into `texts` */
    uint8_t type;
} ledger_name;

/* A value of 0 marks a free slot. */
typedef struct ledger_entry {
    ledger_name name;
    int64_t id, value;
    bool ignored;
} ledger_entry;

typedef struct ledger_table {
    ledger_entry *slots;
    size_t capacity, count;
} ledger_table;

/* Once the allocator refuses, `failed` is set and additions do nothing. */
typedef struct ledger {
    const iron_allocator *allocator;
    ignore_list ignore;
    ledger_table fields, names;
    byte_buffer texts;
    uint64_t hash;      /* of every field */
    uint64_t kept_hash; /* of those that are not ignored */
    bool failed;
} ledger;

static inline ledger ledger_make(const iron_allocator *allocator, ignore_list ignore)
{
    return (ledger){.allocator = allocator, .ignore = ignore};
}

/* Leaves it empty and ready for use. */
void ledger_clear(ledger *self);

ledger_name ledger_intern(ledger *self, const char *text, iron_field_type type);

/* Adds mod 2^64. */
void ledger_add(ledger *self, ledger_name name, int64_t id, uint64_t amount);

/* The entry for the same field as `like`, which may be another ledger's, or NULL. */
const ledger_entry *ledger_find(const ledger *self, const ledger_entry *like);

/* Its name is valid until the ledger next changes. */
iron_field ledger_field(const ledger *self, const ledger_entry *entry);

/* These two replace what it holds. */
iron_result ledger_take_world(ledger *self, const iron_world *world, iron_error *error);
iron_result ledger_take_snapshot(ledger *self, const void *snapshot, size_t size, iron_error *error);

/* Adds what the world's last tick changed. */
iron_result ledger_follow(ledger *self, const iron_world *world, iron_error *error);

#endif
