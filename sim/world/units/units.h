/* Spawning units, and their level, team and player. The world, each team and each player can also have a unit,
 * called its holder, which has a negative id and is made when it is first needed. */
#ifndef SIM_WORLD_UNITS_UNITS_H
#define SIM_WORLD_UNITS_UNITS_H

#include "sim/world/kernel/record_kind.h"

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

void unit_attach(iron_world *w, unit *u);
void unit_set_level(iron_world *w, const context *c, unit *u, iron_fix level);
void unit_set_team(iron_world *w, const context *c, unit *u, int32_t team);
void unit_set_player(iron_world *w, const context *c, unit *u, int32_t seat);

/* Regeneration and lifetimes. */
void units_fire_due(iron_world *w);

extern const record_kind UNIT_KIND;

#endif
