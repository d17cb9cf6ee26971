/* A state as a flat set of fields, with no world or rules behind it, so it can hold what another build recorded. It is
 * a hash table keyed by a field's name and id. Every addition also moves a running hash, equal to that of a world in
 * the same state, which is how a replay's changes are checked against its hashes. */
#ifndef REPLAY_FLAT_STATE_H
#define REPLAY_FLAT_STATE_H

#include "base/buffer.h"
#include "replay/budget.h"
#include "replay/ignore.h"

typedef struct field_name {
    uint64_t hash;
    uint32_t text; /* an offset into `texts` */
    uint8_t type;
} field_name;

/* A value of 0 marks a free bucket. */
typedef struct field_entry {
    field_name name;
    int64_t id, value;
    bool ignored;
} field_entry;

typedef struct field_table {
    field_entry *buckets;
    size_t capacity, count;
} field_table;

/* Once the allocator refuses, `failed` is set and additions do nothing. */
typedef struct flat_state {
    const iron_allocator *allocator;
    ignore_list ignore;
    field_table fields, names;
    byte_buffer texts;
    uint64_t hash;      /* of every field */
    uint64_t kept_hash; /* of those that are not ignored */
    bool failed;
} flat_state;

static inline flat_state flat_state_make(const iron_allocator *allocator, ignore_list ignore)
{
    return (flat_state){.allocator = allocator, .ignore = ignore};
}

/* Leaves it empty and ready for use. */
void flat_state_clear(flat_state *self);

field_name flat_state_intern(flat_state *self, const char *text, iron_field_type type);

/* Adds mod 2^64. */
void flat_state_add(flat_state *self, field_name name, int64_t id, uint64_t amount);

/* The entry for the same field as `like`, which may be another state's, or NULL. */
const field_entry *flat_state_find(const flat_state *self, const field_entry *like);

/* Its name is valid until the flat state next changes. */
iron_field flat_state_field(const flat_state *self, const field_entry *entry);

/* These two replace what it holds. */
iron_result flat_state_take_world(flat_state *self, const iron_world *world, iron_error *error);
iron_result flat_state_take_snapshot(flat_state *self, const void *snapshot, size_t size, iron_error *error);

/* Adds what the world's last tick changed. */
iron_result flat_state_follow(flat_state *self, const iron_world *world, iron_error *error);

#endif
