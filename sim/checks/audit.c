/* Checks what the hash cannot see: that indexes and held values are what the fields imply. It changes nothing. */
#include "base/error.h"
#include "sim/core/journal.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/effects.h"
#include "sim/world/effects/section.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/restore.h"

#include <inttypes.h>

static iron_result failed(const iron_world *w, iron_error *error, const record *row, const char *what)
{
    return error_set(error, IRON_ERROR_DIVERGED, "at tick %" PRId64 ", %s[%" PRId64 "] %s", w->now,
                     w->rules->shape.tables.at[record_table(&w->s, row)].name, row->id, what);
}

static uint64_t kind_digest(iron_world *w, const record_kind *kind)
{
    uint64_t digest = kind->digest_in_world ? kind->digest_in_world(w) : 0;
    uint32_t count = table_collect(&w->s, kind->table, w->due, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        const record *row = row_at(&w->s, w->due[i].at);
        digest = digest_add(digest, digest_of_ring(w, row->owned, offsetof(owned, of_owner)));
    }
    count = kind->digest_on_unit ? table_collect(&w->s, TABLE_UNIT, w->due, w->spare) : 0;
    for (uint32_t i = 0; i < count; i++) {
        digest = digest_add(digest, kind->digest_on_unit(w, row_at(&w->s, w->due[i].at)));
    }
    return digest;
}

static iron_result audit_indexes(iron_world *w, iron_error *error)
{
    uint64_t kept[TABLE_TOTAL];
    for (size_t i = 0; i < TABLE_TOTAL; i++) {
        kept[i] = kind_digest(w, RECORD_KINDS[i]);
    }
    state_clear_indexes(&w->s);
    const record *unsound = indexes_rebuild(w);
    if (unsound) {
        return failed(w, error, unsound, "does not agree with the rest of the state");
    }
    for (size_t i = 0; i < TABLE_TOTAL; i++) {
        if (kept[i] != kind_digest(w, RECORD_KINDS[i])) {
            return error_set(error, IRON_ERROR_DIVERGED,
                             "at tick %" PRId64 ", an index of the table '%s' differs from one made afresh", w->now,
                             RECORD_KINDS[i]->name);
        }
    }
    return IRON_OK;
}

static iron_result audit_timers(iron_world *w, iron_error *error)
{
    for (size_t k = 0; k < TABLE_TOTAL; k++) {
        const record_kind *kind = RECORD_KINDS[k];
        uint32_t count = kind->due ? table_collect(&w->s, kind->table, w->due, w->spare) : 0;
        for (uint32_t i = 0; i < count; i++) {
            const record *row = row_at(&w->s, w->due[i].at);
            if (!timer_covers(row, w->now, kind->due(w, row))) {
                return failed(w, error, row, "has a timer that would go off late");
            }
        }
    }
    return IRON_OK;
}

static iron_result audit_unit_values(iron_world *w, unit *u, iron_error *error)
{
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    /* It has not settled, and a fault event has said so. */
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (e->recheck) {
            return IRON_OK;
        }
    }
    for (uint32_t i = 0; i < attributes->count; i++) {
        const attribute_def *attribute = attributes->at[i].def;
        const int64_t *cells = attribute_cells(w, u, attribute);
        iron_fix fresh =
            range_clamp(attribute_range(w, u, attribute), held_value(w, u, attribute, cells[ATTRIBUTE_BASE]));
        if (!attribute->meta && fresh != stored_current(cells)) {
            return error_set(error, IRON_ERROR_DIVERGED,
                             "at tick %" PRId64 ", the current value of unit[%" PRId64
                             "].%s differs from one made afresh",
                             w->now, u->head.id, attribute->id.text);
        }
    }
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        if (effect_condition(w, e, effect_def_of(w, e)->ongoing) == (e->inhibited != 0)) {
            return failed(w, error, &e->head, "does not follow its `ongoing`");
        }
    }
    return IRON_OK;
}

static iron_result audit_values(iron_world *w, iron_error *error)
{
    iron_result result = IRON_OK;
    uint32_t count = table_collect(&w->s, TABLE_UNIT, w->due, w->spare);
    for (uint32_t i = 0; i < count && result == IRON_OK; i++) {
        result = audit_unit_values(w, row_at(&w->s, w->due[i].at), error);
    }
    return result;
}

iron_result history_audit(iron_world *world, iron_error *error)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    iron_result result = IRON_OK;
    /* Once a match has ended, time goes on without it. */
    if (!w->row->ended && (result = audit_timers(w, error)) == IRON_OK) {
        result = audit_values(w, error);
    }
    if (result == IRON_OK && !obstacles_agree(w)) {
        result =
            error_set(error, IRON_ERROR_DIVERGED, "at tick %" PRId64 ", the obstacles differ from their units", w->now);
    }
    if (result == IRON_OK) {
        journal_begin(&w->s);
        result = audit_indexes(w, error);
        journal_abandon(&w->s);
        world_describe(w);
    }
    read_only_end(w, &before);
    return result;
}
