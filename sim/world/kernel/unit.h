/* The rows of units and players, with only what every feature needs: who a unit is, where it stands, and what a
 * change to it must tell.
 *
 * A feature keeps its own members in a section of the unit's row, which it declares in its own section.h. Each
 * section begins where that of the feature before it ends, so its place is a constant. After the last come the
 * columns that depend on the rules: tag counts, added tags, cooldowns, variables, suppressed buttons, a velocity and
 * attributes.
 *
 * In every row the int64_t members are fields, which are hashed and saved, unless a comment says otherwise. The rest
 * are indexes, which can be made again from the fields. Narrow members come in groups of eight bytes. */
#ifndef SIM_WORLD_KERNEL_UNIT_H
#define SIM_WORLD_KERNEL_UNIT_H

#include "sim/rules/model/units.h"
#include "sim/world/kernel/tables.h"
#include "sim/world/kernel/world.h"

/* Then the axes, the buttons, the inventory and the loadout. `buttons` is an index of the buttons' flags. */
typedef struct player {
    record head;
    int64_t joined, buttons, inventory_loaded;
    list units;
    row_link listeners; /* this and `resting` are explained in sim/world/abilities/listeners.h */
    uint32_t unit_count;
    uint32_t resting, unused;
    int64_t axes[];
} player;

typedef struct unit {
    record head;

    /* What every search, step or hit reads comes first, to share its cache lines. */
    ring in_cell; /* among the units of its square of the grid */
    int32_t cell_x, cell_y;
    uint32_t reacting;     /* how many things on it must be looked at when it changes */
    uint32_t unready;      /* how many components it is waiting for */
    uint32_t holding;      /* how many effects hold modifiers on it */
    uint32_t record_count; /* its effects, grants and runs: going through many counts as work */

    /* These share a cell that is 0 between steps, and so bypasses the journal. */
    uint32_t first_note;
    uint16_t touched;
    uint8_t dying, advancing; /* guards against re-entry into its destruction, and into its components' states */

    int64_t level, team, player, owner, placed, x, y, z, facing;
    int64_t teleported; /* the tick of its last jump */
    int64_t random, expires;
    int64_t thaw; /* see freeze.h */

    list watchers; /* effects on other units whose live formulas read this one */
    chain of_player;
} unit;

SAME_CELL(unit, cell_x, cell_y);
SAME_CELL(unit, holding, record_count);
_Static_assert(COLUMN_OF(unit, facing) - COLUMN_OF(unit, level) == MEMBER_FACING, "unit_member follows the row");

static inline int64_t unit_member_value(const unit *u, int64_t member)
{
    return *row_cell(u, COLUMN_OF(unit, level) + (uint32_t)member);
}

static inline unit *unit_find(const iron_world *w, int64_t id)
{
    return record_find(&w->s, TABLE_UNIT, id);
}

static inline int32_t unit_id(const unit *u)
{
    return u ? (int32_t)u->head.id : 0;
}

static inline const unit_def *unit_type(const iron_world *w, const unit *u)
{
    return w->s.layouts[u->head.layout].owner;
}

static inline player *player_at(const iron_world *w, int64_t seat)
{
    const table *rows = &w->s.tables[TABLE_PLAYER];
    return (player *)(w->s.cells + rows->first_row + seat * rows->width);
}

/* The oldest owner that is still there, or else the unit itself. */
int32_t unit_root(const iron_world *w, int32_t id);

static inline spot unit_spot(const unit *u)
{
    return u ? (spot){u->x, u->y, u->z, u->facing, u->placed != 0} : (spot){0, 0, 0, 0, false};
}

/* Takes the next seat from a mask of them: rising in even ticks, and falling in odd ones. */
static inline uint32_t seat_take_next(const iron_world *w, uint64_t *seats)
{
    uint32_t seat = 63 - leading_zeros(w->now % 2 == 0 ? *seats & (0 - *seats) : *seats);
    *seats &= ~(UINT64_C(1) << seat);
    return seat;
}

/* The row of a unit that was destroyed in this tick, or NULL. */
const unit *unit_find_destroyed(const iron_world *w, int64_t id);

#endif
