#include "replay/flat_state.h"

#include "base/hash.h"
#include "base/memory.h"
#include "sim/history.h"

#include <string.h>

enum { FIRST_CAPACITY = 256 };

/* The table's address salts the hash, so that a hostile file cannot pile its fields into one bucket. No result depends
 * on the order of buckets. */
static size_t home_bucket(const field_table *table, uint64_t name, int64_t id)
{
    const uint64_t key[2] = {name, (uint64_t)id};
    return (size_t)XXH3_64bits_withSeed(key, sizeof key, (uintptr_t)table->buckets) & (table->capacity - 1);
}

/* The bucket that holds the field, or the free one where it belongs. */
static field_entry *table_bucket(const field_table *table, uint64_t name, int64_t id)
{
    for (size_t i = home_bucket(table, name, id);; i = (i + 1) & (table->capacity - 1)) {
        field_entry *entry = &table->buckets[i];
        if (entry->value == 0 || (entry->name.hash == name && entry->id == id)) {
            return entry;
        }
    }
}

static bool table_make_room(field_table *table, const iron_allocator *allocator)
{
    if (table->count < table->capacity / 2) {
        return true;
    }
    field_table grown = {NULL, table->capacity ? table->capacity * 2 : FIRST_CAPACITY, table->count};
    if (grown.capacity <= SIZE_MAX / sizeof *grown.buckets) {
        grown.buckets = memory_take_zeroed(allocator, grown.capacity * sizeof *grown.buckets);
    }
    if (!grown.buckets) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->buckets[i].value != 0) {
            *table_bucket(&grown, table->buckets[i].name.hash, table->buckets[i].id) = table->buckets[i];
        }
    }
    memory_release(allocator, table->buckets);
    *table = grown;
    return true;
}

/* Closes the gap instead of marking it, so that a long match's dead records leave nothing behind. */
static void table_remove(field_table *table, field_entry *entry)
{
    size_t mask = table->capacity - 1;
    size_t gap = (size_t)(entry - table->buckets);
    for (size_t i = (gap + 1) & mask; table->buckets[i].value != 0; i = (i + 1) & mask) {
        size_t home = home_bucket(table, table->buckets[i].name.hash, table->buckets[i].id);
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            table->buckets[gap] = table->buckets[i];
            gap = i;
        }
    }
    table->buckets[gap].value = 0;
    table->count--;
}

void flat_state_clear(flat_state *self)
{
    memory_release(self->allocator, self->fields.buckets);
    memory_release(self->allocator, self->names.buckets);
    buffer_release(&self->texts, self->allocator);
    *self = flat_state_make(self->allocator, self->ignore);
}

field_name flat_state_intern(flat_state *self, const char *text, iron_field_type type)
{
    field_name name = {iron_name_of(text), (uint32_t)self->texts.size, (uint8_t)type};
    self->failed = self->failed || self->texts.size > INT32_MAX || !table_make_room(&self->names, self->allocator);
    if (self->failed) {
        return name;
    }
    field_entry *entry = table_bucket(&self->names, name.hash, 0);
    if (entry->value == 0) {
        self->failed = !buffer_append(&self->texts, self->allocator, text, strlen(text) + 1);
        *entry = (field_entry){.name = name, .value = 1};
        self->names.count++;
    }
    return entry->name;
}

iron_field flat_state_field(const flat_state *self, const field_entry *entry)
{
    const char *name = (const char *)self->texts.data + entry->name.text;
    return (iron_field){name, (iron_field_type)entry->name.type, entry->id, entry->value};
}

void flat_state_add(flat_state *self, field_name name, int64_t id, uint64_t amount)
{
    self->failed = self->failed || !table_make_room(&self->fields, self->allocator);
    if (self->failed || amount == 0) {
        return;
    }
    field_entry *entry = table_bucket(&self->fields, name.hash, id);
    bool is_new = entry->value == 0;
    if (is_new) {
        *entry = (field_entry){.name = name, .id = id};
        self->fields.count++;
    }
    iron_field field = flat_state_field(self, entry);
    uint64_t before = history_field_hash(&field);
    field.value = entry->value = (int64_t)((uint64_t)entry->value + amount);
    uint64_t change = history_field_hash(&field) - before;
    entry->ignored = is_new ? ignore_list_matches(&self->ignore, &field) : entry->ignored;
    self->hash += change;
    self->kept_hash += entry->ignored ? 0 : change;
    if (entry->value == 0) {
        table_remove(&self->fields, entry);
    }
}

const field_entry *flat_state_find(const flat_state *self, const field_entry *like)
{
    const field_entry *entry = self->fields.buckets ? table_bucket(&self->fields, like->name.hash, like->id) : NULL;
    return entry && entry->value != 0 ? entry : NULL;
}

static void add_change(void *user, uint32_t number, const iron_field *field, int64_t before)
{
    (void)number;
    field_name name = flat_state_intern(user, field->name, field->type);
    flat_state_add(user, name, field->id, (uint64_t)field->value - (uint64_t)before);
}

static bool add_field(void *user, const iron_field *field)
{
    add_change(user, 0, field, 0);
    return !((const flat_state *)user)->failed;
}

static bool add_second_field(void *user, const iron_field *first, const iron_field *second)
{
    (void)first;
    return add_field(user, second);
}

iron_result flat_state_take_world(flat_state *self, const iron_world *world, iron_error *error)
{
    flat_state_clear(self);
    iron_world_fields(world, add_field, self);
    return self->failed ? replay_out_of_memory(error) : IRON_OK;
}

iron_result flat_state_take_snapshot(flat_state *self, const void *snapshot, size_t size, iron_error *error)
{
    flat_state_clear(self);
    iron_result result = iron_snapshot_diff(NULL, 0, snapshot, size, add_second_field, self, error);
    return self->failed ? replay_out_of_memory(error) : result;
}

iron_result flat_state_follow(flat_state *self, const iron_world *world, iron_error *error)
{
    history_changes(world, add_change, self);
    return self->failed ? replay_out_of_memory(error) : IRON_OK;
}
