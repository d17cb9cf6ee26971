/* Grants: the abilities that a unit has. Each origin that gives it one (its type, an effect, a slot or a feature)
 * holds a grant of its own, and takes back only that. */
#ifndef SIM_WORLD_ABILITIES_GRANTS_H
#define SIM_WORLD_ABILITIES_GRANTS_H

#include "sim/world/kernel/record_kind.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/span.h"

/* Without `own_level`, the level follows the unit's. */
typedef struct grant {
    record head;
    int64_t unit, origin, level, own_level, item, button, stage, recast_until, buffered_until, carry, carry_tick;
    chain of_unit;
    row_link owner;
    uint32_t button_mask;
    int64_t progress; /* through its sequence: see sequences.h. Revision 1 does not have it */
} grant;

SAME_CELL(grant, owner, button_mask);

static inline const ability_def *ability_of(const iron_world *w, const void *grant_or_run)
{
    return def_of(w, IRON_KIND_ABILITY, grant_or_run);
}

static inline unit *grant_owner(const iron_world *w, const grant *g)
{
    return (unit *)(w->s.cells + g->owner);
}

typedef struct grant_request {
    const ability_def *ability;
    const record *origin; /* NULL for a direct grant */
    const item_def *from_item;
    const def *button;
    bool own_level;
    iron_fix level;
} grant_request;

/* If that origin grants it already, only the level changes. */
void grant_give(iron_world *w, const context *c, unit *u, const grant_request *request);
void grant_revoke(iron_world *w, const context *c, grant *g);
void grants_revoke_from(iron_world *w, const context *c, unit *u, const record *origin);

/* Tells a grant that its unit has a player. */
void grant_set_avatar(iron_world *w, const context *c, grant *g);

grant *grant_oldest(const iron_world *w, const unit *u, const ability_def *ability);

/* For a walk over a unit's grants that takes each ability once a button, whatever its hooks revoke on the way. True for
 * the first such grant, which is added to `taken`. */
bool grant_take_once(iron_world *w, span *taken, const grant *g, uint32_t button);

/* With a NULL `ability`, the oldest of any. */
grant *grant_from(const iron_world *w, const unit *u, const record *origin, const ability_def *ability);

static inline iron_fix grant_level(const iron_world *w, const grant *g)
{
    return g->own_level ? g->level : grant_owner(w, g)->level;
}

/* What it runs as: its own ability, unless an effect replaces that. */
const ability_def *grant_runs_as(const iron_world *w, const grant *g);

/* The stage that would start, from 0. `g` may be NULL. */
static inline uint32_t grant_stage(const iron_world *w, const grant *g, const ability_def *ability)
{
    return g && w->now < g->recast_until && g->stage < ability->stages.count ? (uint32_t)g->stage : 0;
}

/* The context of an ability outside a run. It keeps the tags and params of the cause of `from`, in `cause`. */
context grant_context(const iron_world *w, const context *from, const grant *g, const ability_def *ability,
                      int64_t cause[MAX_CAUSE_WIDTH]);

/* Turns such a context, and its `cause`, to another grant of the same unit. */
static inline void grant_context_turn(const iron_world *w, context *c, const grant *g, const ability_def *ability,
                                      int64_t cause[MAX_CAUSE_WIDTH])
{
    cause[CAUSE_ABILITY] = c->rule = ability->id.name;
    cause[CAUSE_ITEM] = g->item;
    c->cause = cause;
    c->level = grant_level(w, g);
}

extern const record_kind GRANT_KIND;

#endif
