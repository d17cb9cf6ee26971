/* Saving and loading. A snapshot is written through the journal, so one that fails a check is simply undone. */
#include "base/error.h"
#include "sim/core/journal.h"
#include "sim/core/snapshot.h"
#include "sim/rules/model/script.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/records.h"
#include "sim/world/restore.h"
#include "sim/world/units/units.h"

#include <inttypes.h>

iron_result iron_world_save(const iron_world *world, void *buffer, size_t capacity, size_t *size, iron_error *error)
{
    read_only_mode before;
    writer out = {.data = buffer, .capacity = buffer ? capacity : 0};
    iron_world *w = read_only_begin(world, &before);
    snapshot_write(&w->s, w->rules->info.identity, &out, w->stack + w->stack_used, w->spare);
    read_only_end(w, &before);
    if (size) {
        *size = out.size;
    }
    if (!writer_fits(&out)) {
        return error_set(error, IRON_ERROR_LIMIT, "the snapshot takes %zu bytes, and the buffer has %zu", out.size,
                         capacity);
    }
    return IRON_OK;
}

size_t history_snapshot_bound(const iron_world *world)
{
    return snapshot_bound(&world->s);
}

static const field *field_named(const schema *shape, const iron_field *stored)
{
    uint32_t number = names_find_text(&shape->field_names, stored->name, strlen(stored->name));
    return number && shape->fields.at[number].type == stored->type ? &shape->fields.at[number] : NULL;
}

static bool names_the_definition(const field *known)
{
    return known->uses.at[0].column == COLUMN_OF(record, def);
}

/* What a cell holds for a stored value, or 0 if it cannot hold that. */
static int64_t cell_value(const iron_rules *rules, const field *known, int64_t value)
{
    if (known->type != IRON_FIELD_NAME || known->holds_hash) {
        return value >= known->low && value <= known->high ? value : 0;
    }
    symbol name = names_find(&rules->symbols, (iron_name)value);
    return known->kind == KIND_ANY || rules_def(rules, known->kind, name) ? name : 0;
}

static bool create_record(iron_world *w, const field *known, int64_t id, symbol name)
{
    const def *meaning = known->kind == KIND_ANY ? NULL : rules_def(w->rules, known->kind, name);
    uint32_t with_layout = w->rules->shape.tables.at[known->table].layout;
    if (known->table == TABLE_UNIT) {
        meaning = id > 0 ? rules_def(w->rules, IRON_KIND_UNIT, name) : (const def *)holder_type(w->rules, id);
        if (!meaning || meaning->name != name) {
            return false;
        }
    } else if (id <= 0 ||
               (known->table >= TABLE_TOTAL && (!meaning || ((const record_def *)meaning)->table != known->table))) {
        return false;
    }
    if (meaning && meaning->layout && w->rules->shape.layouts.at[meaning->layout].table == known->table) {
        with_layout = meaning->layout;
    }
    return record_create_as(&w->s, with_layout, name, id) != NULL;
}

static bool set_field(iron_world *w, const field *known, int64_t id, int64_t value)
{
    const record *row = record_find(&w->s, known->table, id);
    uint32_t place = row ? schema_column(known, row->layout) : 0;
    if (place) {
        set(w, row, row_cell(row, place), value);
    }
    return place != 0;
}

/* The fields come by name, so the records are made in a first pass and filled in a second. */
static iron_result read_fields(iron_world *w, snapshot_reader from, bool definitions, iron_error *error)
{
    const field *known = NULL;
    while (snapshot_next(&from)) {
        char path[IRON_FIELD_TEXT_SIZE];
        const iron_field *stored = &from.current;
        known = known && strcmp(known->name, stored->name) == 0 ? known : field_named(&w->rules->shape, stored);
        if (known && names_the_definition(known) != definitions) {
            continue;
        }
        int64_t value = known ? cell_value(w->rules, known, stored->value) : 0;
        if (!value || !(definitions ? create_record(w, known, stored->id, (symbol)value)
                                    : set_field(w, known, stored->id, value))) {
            return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's %s is not something that these rules can have",
                             iron_field_path(stored, path));
        }
    }
    return IRON_OK;
}

static iron_result read_state(iron_world *w, const snapshot_reader *from, iron_error *error)
{
    state_clear(&w->s);
    iron_result result = read_fields(w, *from, true, error);
    if (result != IRON_OK || (result = read_fields(w, *from, false, error)) != IRON_OK) {
        return result;
    }
    if (w->row->tick != from->header.tick || state_fresh_hash(&w->s) != from->header.hash) {
        return error_set(error, IRON_ERROR_DAMAGED,
                         "the snapshot's fields do not give the tick and the hash that it claims");
    }
    w->now = w->row->tick;
    const record *unsound = indexes_rebuild(w);
    if (unsound) {
        return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's %s[%" PRId64 "] does not agree with the rest of it",
                         w->rules->shape.tables.at[record_table(&w->s, unsound)].name, unsound->id);
    }
    return IRON_OK;
}

iron_result iron_world_load(iron_world *world, const void *snapshot, size_t size, iron_error *error)
{
    snapshot_reader from;
    if (!snapshot) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no snapshot to load");
    }
    iron_result result = snapshot_open(&from, snapshot, size, error);
    if (result != IRON_OK) {
        return result;
    }
    if (from.header.identity != world->rules->info.identity) {
        return error_set(error, IRON_ERROR_RULES,
                         "the snapshot was saved under other rules: %016" PRIx64 ", and these are %016" PRIx64,
                         from.header.identity, world->rules->info.identity);
    }
    journal_begin(&world->s);
    result = read_state(world, &from, error);
    if (result == IRON_OK) {
        journal_restart(&world->s, from.header.tick, from.header.link);
        events_clear(world);
    } else {
        journal_abandon(&world->s);
    }
    world_describe(world);
    return result;
}
