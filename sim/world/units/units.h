/* Units, and their slots, components and features. */
#ifndef SIM_WORLD_UNITS_UNITS_H
#define SIM_WORLD_UNITS_UNITS_H

#include "sim/world/abilities/abilities.h"
#include "sim/world/motion/space.h"

/* ---- units.c */

typedef struct spawn_request {
    const unit_def *type;
    int32_t team, seat, owner; /* -1, -1 and 0 for none */
    iron_fix level;
    spot at;
    iron_tick lifetime; /* 0 for no end */
    const named_formulas *attributes;
} spawn_request;

/* A unit with its attributes and nothing else, or NULL. unit_furnish must follow. */
unit *unit_create(iron_world *w, const context *c, const spawn_request *request);
void unit_furnish(iron_world *w, const context *c, unit *u);

/* Finds a unit, and creates it if it is the holder of the world, a team or a player. */
unit *unit_find_or_hold(iron_world *w, int32_t id);

/* The type that a holder's id calls for, or NULL. */
const unit_def *holder_type(const iron_rules *rules, int64_t id);

/* With the unit as self, source and target, and at its level. */
static inline context unit_own_context(const iron_world *w, const unit *u, symbol rule)
{
    context c = context_plain(unit_id(u), u->owner ? unit_root(w, unit_id(u)) : unit_id(u), rule);
    c.level = u->level;
    return c;
}

void unit_attach(iron_world *w, unit *u);
void unit_leave_player(iron_world *w, unit *u);
iron_tick unit_due(const iron_world *w, const unit *u);
void unit_schedule(iron_world *w, unit *u);
void unit_set_level(iron_world *w, const context *c, unit *u, iron_fix level);
void unit_set_team(iron_world *w, const context *c, unit *u, int32_t team);
void unit_set_player(iron_world *w, const context *c, unit *u, int32_t seat);

/* Regeneration and lifetimes. */
void units_fire_due(iron_world *w);

/* A slot, a component or an addon. */
part *part_find(const iron_world *w, const unit *u, table_number in_table, symbol name);
void part_attach(iron_world *w, part *row, unit *u);
part *part_add(iron_world *w, const context *c, unit *u, table_number in_table, symbol name);
void part_remove(iron_world *w, unit *u, part *removed);

/* ---- destroy.c */

void unit_destroy(iron_world *w, const context *c, unit *u);

/* ---- slots.c */

const unit_slot *slot_described(const unit_def *type, symbol name);

/* A new unit's slots exist before any of its hooks runs. slots_begin fills those that no hook has filled by then. */
void slots_create(iron_world *w, const context *c, unit *u);
void slots_begin(iron_world *w, const context *c, unit *u);

/* Makes the slots of a unit with an inventory follow its player's loadout. */
void slots_refresh(iron_world *w, const context *c, unit *u);
void slots_follow_level(iron_world *w, unit *u);

/* With no `into`, it chooses a slot. With no `equipped`, it empties one. */
void slot_equip(iron_world *w, const context *c, unit *u, const item_def *equipped, const def *into);

/* Takes out of their slots the items that a run has used up. */
void slots_after_run(iron_world *w, const context *c, const run *r);

/* ---- inventory.c */

int64_t inventory_count(const iron_world *w, int64_t seat, const item_def *counted);

/* Changes a count, within its limits. inventory_refresh must follow before an item that is gone leaves its slot. */
void inventory_add(iron_world *w, const context *c, int64_t seat, const item_def *added, int64_t count);
void inventory_load(iron_world *w, const context *c, int64_t seat);
void inventory_equip(iron_world *w, const context *c, int64_t seat, const item_def *equipped, const def *into);
void inventory_refresh(iron_world *w, const context *c, int64_t seat);

/* ---- components.c */

/* Each is counted, since a unit's type and its features may all give it. */
void component_give(iron_world *w, const context *c, unit *u, const component_def *given);
void component_take(iron_world *w, const context *c, unit *u, const component_def *taken);
void component_attach(iron_world *w, part *row, unit *u);
iron_tick component_due(const iron_world *w, const part *row);
bool component_reached(const iron_world *w, const unit *u, const component_def *asked, const def *init_state);
void components_advance(iron_world *w, unit *u);
void components_advance_waiting(iron_world *w);
void components_explain(iron_world *w, const unit *u, void (*visit)(void *user, const iron_wait_info *info),
                        void *user);

/* ---- features.c */

static inline part *feature_row(const iron_world *w, const feature_def *feature)
{
    return row_at(&w->s, w->features[feature->id.index]);
}

void feature_enable(iron_world *w, const context *c, const feature_def *feature);
void feature_disable(iron_world *w, const context *c, const feature_def *feature);

/* Gives a new unit what the features that are on have for it. */
void features_extend(iron_world *w, const context *c, unit *u);

/* ---- commands.c */

/* Joins, leaves and commands. */
void frame_run(iron_world *w, const iron_frame *frame);

/* Adds a command of a bot or a scenario to a frame, if its condition holds. */
void command_send(iron_world *w, const context *c, const bot_command *sent, uint32_t sender, iron_frame *frame);

/* ---- restore.c */

/* Makes every index from the fields. Gives a record that the rules could not have made, or NULL. */
const record *indexes_rebuild(iron_world *w);

/* ---- fields.c */

void planted_fault_strike(iron_world *w);

#endif
