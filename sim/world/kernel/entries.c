#include "sim/world/kernel/entries.h"

#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"

static row_link *bucket_of(const iron_world *w, int64_t owner, int64_t name, int64_t key)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = (((uint64_t)owner * odd + (uint64_t)name) * odd + (uint64_t)key) * odd;
    return &w->entry_buckets[(uint32_t)(mixed >> 32) & w->entry_mask];
}

static inline entry *find(const iron_world *w, const record *owner, symbol name, int64_t key, int64_t position)
{
    int64_t of = record_reference(&w->s, owner);
    entry *row = owner->owned ? row_at(&w->s, *bucket_of(w, of, name, key + position)) : NULL;
    while (row &&
           (row->base.owner != of || row->base.head.def != name || row->key != key || row->position != position)) {
        row = row_at(&w->s, row->in_bucket.next);
    }
    return row;
}

entry *entry_find(const iron_world *w, const record *owner, symbol name, int64_t key)
{
    return find(w, owner, name, key, 0);
}

entry *entry_at(const iron_world *w, const record *owner, symbol name, int64_t position)
{
    return find(w, owner, name, 0, position);
}

void owned_attach(iron_world *w, owned *row, record *owner)
{
    ring_insert(&w->s, &owner->owned, row, &row->of_owner);
}

static void entry_attach(iron_world *w, entry *row, record *owner, unit *key)
{
    owned_attach(w, &row->base, owner);
    ring_insert(&w->s, bucket_of(w, row->base.owner, row->base.head.def, row->key + row->position), row,
                &row->in_bucket);
    if (key) {
        ring_insert(&w->s, &entries_on(key)->keyed, row, &row->of_key);
    }
}

entry *entry_put(iron_world *w, const context *c, record *owner, symbol name, unit *key, iron_fix value)
{
    entry *row = entry_find(w, owner, name, unit_id(key));
    if (!row && (row = world_add(w, c, TABLE_ENTRY, 0, name)) != NULL) {
        SET(w, row, base.owner, record_reference(&w->s, owner));
        SET(w, row, key, unit_id(key));
        entry_attach(w, row, owner, key);
    }
    if (row) {
        SET(w, row, value, value);
    }
    return row;
}

entry *entry_add_at(iron_world *w, const context *c, record *owner, symbol name, int64_t position)
{
    entry *row = world_add(w, c, TABLE_ENTRY, 0, name);
    if (row) {
        SET(w, row, base.owner, record_reference(&w->s, owner));
        SET(w, row, position, position);
        entry_attach(w, row, owner, NULL);
    }
    return row;
}

void owned_remove(iron_world *w, owned *row)
{
    ring_remove(&w->s, row, &row->of_owner);
    if (is_in(w, row, TABLE_ENTRY)) {
        entry *removed = (entry *)row;
        ring_remove(&w->s, removed, &removed->in_bucket);
        if (removed->key) {
            ring_remove(&w->s, removed, &removed->of_key);
        }
    }
    record_remove(&w->s, &row->head);
}

span entries_of(iron_world *w, const context *c, const record *owner, symbol name)
{
    span found = span_begin(w);
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        if (row->head.def == name && is_in(w, row, TABLE_ENTRY)) {
            span_push(w, c, &found, (sortable){((entry *)row)->key, ((entry *)row)->value, row_link_of(&w->s, row), 0});
        }
    }
    return span_finish_unordered(w, found);
}

uint32_t entries_count(const iron_world *w, const record *owner, symbol name)
{
    uint32_t count = 0;
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        count += row->head.def == name && is_in(w, row, TABLE_ENTRY);
    }
    return count;
}

span owned_by(iron_world *w, const context *c, const record *owner, table_number from_table)
{
    span found = span_begin(w);
    for (owned *row = row_at(&w->s, owner->owned); row; row = row_at(&w->s, row->of_owner.next)) {
        if (is_in(w, row, from_table)) {
            span_push(w, c, &found, (sortable){.key = row->head.id, .at = row_link_of(&w->s, row)});
        }
    }
    return span_finish_unordered(w, found);
}

/* A formula can name the key only as its own unit, its source or anyone, and those are all noted with the unit. */
static void entries_drop_keyed(iron_world *w, unit *key)
{
    if (entries_on(key)->keyed) {
        note_world(w);
    }
    while (entries_on(key)->keyed) {
        owned_remove(w, row_at(&w->s, entries_on(key)->keyed));
    }
}

void owned_sweep(iron_world *w)
{
    for (row_link swept = 0; w->s.removed != swept;) {
        row_link newest = w->s.removed;
        for (row_link at = newest; at != swept;) {
            record *row = (record *)(w->s.cells + at);
            while (row->owned) {
                owned_remove(w, row_at(&w->s, row->owned));
            }
            at = row->next_by_id;
        }
        swept = newest;
    }
}

static const field_def ENTRY_FIELDS[] = {
    DEFINITION_FIELD("table", KIND_ANY),
    FIELD(owned, owner, HOLDS_RECORD),
    FIELD(entry, key, HOLDS_UNIT),
    FIELD(entry, value, HOLDS_NUMBER),
    FIELD(entry, position, HOLDS_WITHIN(0, MAX_LIST_SIZE)),
    FIELD(entry, name, HOLDS_NAME_VALUE),
    END_OF_FIELDS,
};

static bool restore_entry(iron_world *w, record *row)
{
    entry *value = (entry *)row;
    record *owner = record_follow(&w->s, value->base.owner);
    unit *key = unit_find(w, value->key);
    if (!owner || is_in(w, owner, TABLE_ENTRY) || is_in(w, owner, TABLE_TIE) || (value->key && !key) ||
        find(w, owner, (symbol)row->def, value->key, value->position)) {
        return false;
    }
    entry_attach(w, value, owner, key);
    return true;
}

static uint64_t digest_keyed(const iron_world *w, const unit *u)
{
    return digest_of_ring(w, entries_on(u)->keyed, offsetof(entry, of_key));
}

const record_kind ENTRY_KIND = {
    .table = TABLE_ENTRY,
    .name = "entry",
    .width = WIDTH_OF(entry),
    .fields = ENTRY_FIELDS,
    .limit = LIMIT_ENTRIES,
    .blames_maker = true,
    .restore = restore_entry,
    .digest_on_unit = digest_keyed,
    .end_with_unit = entries_drop_keyed,
};
