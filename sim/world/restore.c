#include "sim/world/restore.h"

#include "base/error.h"
#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/records.h"
#include "sim/world/script/calls.h"
#include "sim/world/units/units.h"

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

static bool is_full(const iron_world *w, uint32_t in_table)
{
    return w->s.tables[in_table].index->live >= w->s.tables[in_table].capacity;
}

/* The fields come by name, so the records are made in a first pass and filled in a second. */
static iron_result read_pass(iron_world *w, snapshot_reader from, bool definitions, bool is_lenient, iron_error *error)
{
    const field *known = NULL;
    while (snapshot_next(&from) && !(w->games && from.name[0] == OWNED_MARK)) {
        char path[IRON_FIELD_TEXT_SIZE];
        const iron_field *stored = &from.current;
        known = known && strcmp(known->name, stored->name) == 0 ? known : field_named(&w->rules->shape, stored);
        if (known && names_the_definition(known) != definitions) {
            continue;
        }
        int64_t value = known ? cell_value(w->rules, known, stored->value) : 0;
        if (value && definitions && is_lenient && is_full(w, known->table)) {
            return error_set(error, IRON_ERROR_LIMIT, "these rules have no room for the snapshot's %s: raise limits.%s",
                             iron_field_path(stored, path),
                             symbol_text(w->rules, w->rules->shape.tables.at[known->table].limit));
        }
        if (is_lenient && value && known->holds_hash && !names_find(&w->rules->symbols, (iron_name)value)) {
            continue;
        }
        bool is_read = value && (definitions ? create_record(w, known, stored->id, (symbol)value)
                                             : set_field(w, known, stored->id, value));
        if (!is_read && !is_lenient) {
            return error_set(error, IRON_ERROR_DAMAGED, "the snapshot's %s is not something that these rules can have",
                             iron_field_path(stored, path));
        }
    }
    return IRON_OK;
}

iron_result fields_read(iron_world *w, const snapshot_reader *from, bool is_lenient, iron_error *error)
{
    state_clear(&w->s);
    iron_result result = read_pass(w, *from, true, is_lenient, error);
    return result == IRON_OK ? read_pass(w, *from, false, is_lenient, error) : result;
}

bool record_restore(iron_world *w, record *row)
{
    uint32_t t = record_table(&w->s, row);
    const record_kind *kind = record_kind_of(t);
    if (t != TABLE_PLAYER && !(kind && kind->has_own_ids) && row->id > *w->s.tables[t].last_id) {
        return false;
    }
    if (!kind) {
        custom_attach(w, (custom *)row);
    }
    return !kind || !kind->restore || kind->restore(w, row);
}

const record *indexes_rebuild(iron_world *w)
{
    for (uint32_t t = TABLE_PLAYER; t < w->rules->shape.tables.count; t++) {
        uint32_t count = table_collect(&w->s, t, w->due, w->spare);
        for (uint32_t i = 0; i < count; i++) {
            record *row = row_at(&w->s, w->due[i].at);
            if (!record_restore(w, row)) {
                return row;
            }
        }
    }
    return NULL;
}
