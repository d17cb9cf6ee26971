/* Units as records of the state. */
#include "sim/world/abilities/input.h"
#include "sim/world/abilities/listeners.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/regen.h"
#include "sim/world/kernel/freeze.h"
#include "sim/world/kernel/work.h"
#include "sim/world/motion/bodies.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/velocity.h"
#include "sim/world/sight/seen.h"
#include "sim/world/units/destroy.h"
#include "sim/world/units/section.h"
#include "sim/world/units/units.h"

static const field_def UNIT_FIELDS[] = {
    DEFINITION_FIELD("type", KIND_ANY),
    FIELD(unit, level, HOLDS_NUMBER),
    FIELD(unit, team, HOLDS_WITHIN(-1, MAX_TEAMS - 1)),
    FIELD(unit, player, HOLDS_WITHIN(-1, IRON_MAX_PLAYERS - 1)),
    FIELD(unit, owner, HOLDS_UNIT),
    FIELD(unit, placed, HOLDS_FLAG),
    FIELD(unit, x, HOLDS_COORDINATE),
    FIELD(unit, y, HOLDS_COORDINATE),
    FIELD(unit, z, HOLDS_COORDINATE),
    FIELD(unit, facing, HOLDS_ANGLE),
    FIELD(unit, teleported, HOLDS_TICK),
    FIELD(unit, random, HOLDS_BITS),
    FIELD(unit, expires, HOLDS_TICK),
    FIELD(unit, thaw, HOLDS_WITHIN(0, 2 * MAX_TICK * MOMENTS_PER_TICK)),
    END_OF_FIELDS,
};

static bool restore_unit(iron_world *w, record *row)
{
    unit *u = (unit *)row;
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (stored_current(attribute_cells(w, u, attributes->at[i].def)) == INT64_MIN) {
            return false;
        }
    }
    unit_attach(w, u);
    if (unit_type(w, u)->obstacle) {
        obstacles_mark_changed(w);
    }
    input_restore(w, &abilities_on(u)->suppressed, row_cell(u, w->rules->suppressed_column));
    tags_restore_added(w, u);
    unit_schedule(w, u);
    return seen_restore(w, u) && (row->id > 0 || (!u->placed && !u->expires));
}

static iron_tick due_of(const iron_world *w, const record *row)
{
    return unit_due(w, (const unit *)row);
}

static uint64_t digest_unit(const iron_world *w, const unit *u)
{
    const uint64_t indexes[] = {
        !u->placed || grid_would_find(w, u), u->reacting, u->record_count, u->first_note, u->touched, u->dying};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        digest = digest_add(digest, indexes[i]);
    }
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_TAG].count; i++) {
        digest = digest_add(digest, tag_count(u, rules_def_at(w->rules, IRON_KIND_TAG, i)));
    }
    return digest;
}

static uint64_t digest_types(const iron_world *w)
{
    size_t offset = LIFECYCLE_SECTION * sizeof(int64_t) + offsetof(unit_lifecycle, of_type);
    uint64_t digest = digest_add(w->drifts ? digest_drifting(w) : 0, w->index->laden_units);
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_UNIT].count; i++) {
        digest = digest_add(digest, digest_of_ring(w, w->units_by_type[i], offset));
    }
    return digest;
}

/* Undoes unit_attach. */
static void detach(iron_world *w, unit *u)
{
    regen_count_watches(w, u, UINT32_MAX);
    unit_leave_player(w, u);
    if (u->record_count >= RECORDS_PER_WORK) {
        STORE(&w->s, w->index->laden_units, w->index->laden_units - 1);
    }
    ring_remove(&w->s, u, &lifecycle_on(u)->of_type);
    if (u->placed) {
        grid_remove(w, u);
        body_stir(w, u);
        obstacle_follow(w, u);
    }
    if (w->drifts) {
        velocity_detach(w, u);
    }
}

static void untie_unit(iron_world *w, const context *c, record *row, int64_t amount, iron_ending how)
{
    (void)amount;
    (void)how;
    unit_destroy(w, c, (unit *)row);
}

const record_kind UNIT_KIND = {
    .table = TABLE_UNIT,
    .name = "unit",
    .width = UNIT_SECTIONS_END,
    .fields = UNIT_FIELDS,
    .limit = LIMIT_UNITS,
    .restore = restore_unit,
    .due = due_of,
    .digest_on_unit = digest_unit,
    .digest_in_world = digest_types,
    .end_with_unit = detach,
    .untie = untie_unit,
};
