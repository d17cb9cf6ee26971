/* Checks what the hash cannot see: that indexes and held values are what the fields imply. It changes nothing. */
#include "base/error.h"
#include "sim/core/journal.h"
#include "sim/world/units/units.h"

#include <inttypes.h>

static uint64_t mix(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * UINT64_C(0x100000001b3) + 1;
}

static uint64_t list_digest(const iron_world *w, list listed, size_t offset)
{
    uint64_t digest = 0;
    for (row_link at = listed.first; at; at = ((const chain *)member_at(&w->s, at, offset))->next) {
        digest = mix(digest, at);
    }
    return digest;
}

/* A sum, for the lists whose order means nothing. */
static uint64_t ring_digest(const iron_world *w, row_link first, size_t next_offset)
{
    uint64_t digest = 0;
    for (row_link at = first; at; at = *(const row_link *)member_at(&w->s, at, next_offset)) {
        digest += mix(0, at) * at;
    }
    return digest;
}

static uint64_t unit_digest(const iron_world *w, const unit *u)
{
    const uint64_t parts[] = {list_digest(w, u->effects, offsetof(effect, of_unit)),
                              list_digest(w, u->watchers, offsetof(effect, watching)),
                              list_digest(w, u->grants, offsetof(grant, of_unit)),
                              list_digest(w, u->runs, offsetof(run, of_unit)),
                              list_digest(w, u->cues, offsetof(cue, of_unit)),
                              list_digest(w, u->anchored, offsetof(volume, of_anchor)),
                              ring_digest(w, u->parts.first, offsetof(part, of_unit.next)),
                              ring_digest(w, u->keyed, offsetof(entry, of_key.next)),
                              (uint32_t)u->cell_x,
                              (uint32_t)u->cell_y,
                              u->animation,
                              u->dash,
                              u->seek,
                              u->reacting,
                              u->guarding,
                              u->holding,
                              u->record_count,
                              u->unready,
                              u->first_note,
                              u->touched,
                              u->dying,
                              u->advancing};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        digest = mix(digest, parts[i]);
    }
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_TAG].count; i++) {
        digest = mix(digest, tag_counts(u)[i]);
    }
    return digest;
}

static uint64_t table_digest(iron_world *w, uint32_t t)
{
    uint64_t digest = mix(w->index->joined, w->index->seated);
    digest = mix(digest, list_digest(w, w->index->watch_anyone, offsetof(effect, watching)));
    digest = mix(digest, list_digest(w, w->index->watch_time, offsetof(effect, watching)));
    for (uint32_t i = 0; t == TABLE_UNIT && i < w->rules->defs[IRON_KIND_UNIT].count; i++) {
        digest = mix(digest, ring_digest(w, w->units_by_type[i], offsetof(unit, of_type.next)));
    }
    for (uint32_t i = 0; t == TABLE_EFFECT && i < WATCH_FIRST_ATTRIBUTE + w->rules->defs[IRON_KIND_ATTRIBUTE].count;
         i++) {
        digest = mix(digest, w->watch_counts[i]);
    }
    uint32_t count = table_collect(&w->s, t, w->due, w->spare);
    for (uint32_t i = 0; i < count; i++) {
        const record *row = row_at(&w->s, w->due[i].at);
        digest = mix(digest, ring_digest(w, row->owned, offsetof(owned, of_owner.next)));
        if (t == TABLE_UNIT) {
            digest = mix(digest, unit_digest(w, (const unit *)row));
        } else if (t == TABLE_PLAYER) {
            digest = mix(digest, list_digest(w, ((const player *)row)->units, offsetof(unit, of_player)));
        }
    }
    return digest;
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    switch (record_table(&w->s, row)) {
    case TABLE_UNIT:
        return unit_due(w, (const unit *)row);
    case TABLE_EFFECT:
        return effect_due(w, (const effect *)row);
    case TABLE_RUN:
        return run_due(w, (const run *)row);
    case TABLE_CUE:
        return cue_due((const cue *)row);
    case TABLE_ANIMATION:
        return animation_due(w, (const animation *)row);
    case TABLE_COMPONENT:
        return component_due(w, (const part *)row);
    case TABLE_VOLUME:
    case TABLE_MOTION:
    case TABLE_MAIL:
        return TIMER_EVERY_TICK;
    default:
        return TIMER_NEVER;
    }
}

static iron_result failed(const iron_world *w, iron_error *error, const record *row, const char *what)
{
    return error_set(error, IRON_ERROR_DIVERGED, "at tick %" PRId64 ", %s[%" PRId64 "] %s", w->now,
                     w->rules->shape.tables.at[record_table(&w->s, row)].name, row->id, what);
}

static iron_result audit_timers(iron_world *w, iron_error *error)
{
    for (uint32_t t = TABLE_UNIT; t < TABLE_TOTAL; t++) {
        uint32_t count = table_collect(&w->s, t, w->due, w->spare);
        for (uint32_t i = 0; i < count; i++) {
            const record *row = row_at(&w->s, w->due[i].at);
            if (!timer_covers(row, w->now, due_of(w, row))) {
                return failed(w, error, row, "has a timer that would go off late");
            }
        }
    }
    return IRON_OK;
}

static iron_result audit_indexes(iron_world *w, iron_error *error)
{
    uint64_t kept[TABLE_TOTAL];
    for (uint32_t t = 0; t < TABLE_TOTAL; t++) {
        kept[t] = table_digest(w, t);
    }
    state_clear_indexes(&w->s);
    const record *unsound = indexes_rebuild(w);
    if (unsound) {
        return failed(w, error, unsound, "does not agree with the rest of the state");
    }
    for (uint32_t t = 0; t < TABLE_TOTAL; t++) {
        if (kept[t] != table_digest(w, t)) {
            return error_set(error, IRON_ERROR_DIVERGED,
                             "at tick %" PRId64 ", an index of the table '%s' differs from one made afresh", w->now,
                             TABLE_NAMES[t]);
        }
    }
    return IRON_OK;
}

static iron_result audit_unit_values(iron_world *w, unit *u, iron_error *error)
{
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    /* It has not settled, and a fault event has said so. */
    EACH(&w->s, effect, e, u->effects, of_unit) {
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
    EACH(&w->s, effect, e, u->effects, of_unit) {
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
    if (result == IRON_OK) {
        journal_begin(&w->s);
        result = audit_indexes(w, error);
        journal_abandon(&w->s);
        world_describe(w);
    }
    read_only_end(w, &before);
    return result;
}
