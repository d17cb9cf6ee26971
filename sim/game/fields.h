/* The fields of games, read from their images. For a world whose rules have games. */
#ifndef SIM_GAME_FIELDS_H
#define SIM_GAME_FIELDS_H

#include "sim/game/games.h"
#include "sim/history.h"

/* As iron_world_fields, history_changes and history_fresh_hash do for the rest of the state. */
void games_fields(const iron_world *w, iron_field_visitor *visit, void *user);
void games_changes(const iron_world *w, history_change_visitor *visit, void *user);
uint64_t games_fresh_hash(const iron_world *w);

#endif
