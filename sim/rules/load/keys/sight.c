#include "sim/rules/load/keys/sight.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/units.h"
#include "sim/rules/model/volumes.h"

#include <ironstep/fix.h>

/* ---- Units */

static bool calls(const formula *read, opcode op)
{
    for (uint32_t i = 0; read && i < read->count; i++) {
        if (calls(read->operands[i], op)) {
            return true;
        }
    }
    return read && read->op == op;
}

/* The compiled formula is searched, so it makes no difference how the call got into it. */
static void forbid_calls(loader *l, const node *map, const char *name, const formula *read)
{
    const node *at = node_get(map, name);
    if (calls(read, OP_SEES)) {
        report_error(l, at, "`%s` cannot call sees, since it is part of working out who sees whom", name);
    } else if (calls(read, OP_RANDOM)) {
        report_error(l, at,
                     "`%s` cannot call random, since it is evaluated in every tick; draw it once into a variable or "
                     "an attribute",
                     name);
    }
}

static void check_unit_sight(loader *l, node *map, void *out)
{
    const unit_def *checked = out;
    forbid_calls(l, map, "sight", checked->sight);
    forbid_calls(l, map, "hidden", checked->hidden);
    forbid_calls(l, map, "detects", checked->detects);
    if (checked->detects && !node_get(map, "sight")) {
        report_warning(l, node_get(map, "detects"),
                       "a unit detects no further than it sees, and this one has no `sight`");
    }
}

static const key UNIT_SIGHT_KEYS[] = {
    FLAGGED(KEY_REVISION_2, unit_def, "sight", FORM_FORMULA, sight, "How far it sees for its team"),
    FLAGGED(KEY_REVISION_2, unit_def, "hidden", FORM_CONDITION, hidden,
            "While this holds, it is seen only by a unit that detects it"),
    FLAGGED(KEY_REVISION_2, unit_def, "detects", FORM_FORMULA, detects, "How far it sees hidden and concealed units"),
    END_OF_KEYS,
};
const form FORM_UNIT_SIGHT = {.keys = UNIT_SIGHT_KEYS, .check = check_unit_sight};

/* ---- Fog */

static void check_fog(loader *l, node *map, void *out)
{
    const iron_fog_info *asked = out;
    const node *size = node_get(map, "cell_size");
    if (size && l->result == IRON_OK && (asked->cell_size <= 0 || asked->cell_size > MAX_COORDINATE)) {
        report_error(l, size, "the `cell_size` of fog is more than 0, and at most 1000000");
    }
}

static const key FOG_KEYS[] = {
    FLAGGED(KEY_REQUIRED, iron_fog_info, "cell_size", FORM_CONSTANT, cell_size, "The side of one square of its grid"),
    END_OF_KEYS,
};
const form FORM_FOG = {IN_PLACE(iron_fog_info, FOG_KEYS), .check = check_fog};

/* For messages that must wait until the map is complete. */
static const node *fog_as_written(const loader *l)
{
    const node *found = NULL;
    for (uint32_t i = 0; i < l->files.count && !found; i++) {
        found = node_get(node_get(l->files.at[i], "space"), "fog");
    }
    return found;
}

static bool fog_fits(loader *l)
{
    const wall_map *map = &l->rules->walls;
    if (!map->bounded) {
        report_error(l, fog_as_written(l), "fog covers the whole map, so `space` needs `bounds` or `tiles`");
        return false;
    }
    iron_fix longest = fix_max(map->bounds.high.x - map->bounds.low.x, map->bounds.high.y - map->bounds.low.y);
    iron_fix least = fog_cells_along(longest, MAX_FOG_SIDE);
    if (l->rules->fog_info.cell_size < least) {
        char digits[IRON_FIX_TEXT_SIZE];
        report_error(l, fog_as_written(l),
                     "fog has at most %d cells a side, so on this map its `cell_size` is at least %s", MAX_FOG_SIDE,
                     iron_fix_format(least, digits));
        return false;
    }
    return true;
}

static void make_fog(loader *l)
{
    iron_rules *rules = l->rules;
    fog_grid *grid = &rules->fog;
    if (!fog_fits(l) || !fog_grid_make(grid, l->memory, rules->walls.bounds, rules->fog_info.cell_size)) {
        return;
    }
    rules->fog_info = (iron_fog_info){grid->corner.x, grid->corner.y, grid->cell_size, grid->columns, grid->rows};
    for (uint32_t row = 0; row < grid->rows && !l->memory->failed; row++) {
        fog_mark_walls(grid, &rules->walls, row);
        ceiling_count(l, grid->columns + (size_t)rules->walls.walls.count);
    }
}

void sight_link(loader *l)
{
    iron_rules *rules = l->rules;
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_UNIT].count; i++) {
        rules->has_sight = rules->has_sight || ((const unit_def *)rules_def_at(rules, IRON_KIND_UNIT, i))->sight;
    }
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_VOLUME].count; i++) {
        const volume_def *area = rules_def_at(rules, IRON_KIND_VOLUME, i);
        rules->has_concealment = rules->has_concealment || area->conceals;
    }
    if (rules->fog_info.cell_size > 0 && !l->memory->failed) {
        make_fog(l);
    }
}
