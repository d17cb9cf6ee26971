/* Which of a player's units input can concern, so that the rest cost nothing in a tick.
 *
 * A unit is woken, and joins its player's ring of listeners, whenever something happens that may make it one. The input
 * phase takes out those that prove not to be. So the ring may hold too many, but never too few. A player whose input is
 * neutral, and whose listeners have nothing left to finish, is `resting`, and is skipped altogether. */
#ifndef SIM_WORLD_ABILITIES_LISTENERS_H
#define SIM_WORLD_ABILITIES_LISTENERS_H

#include "sim/world/kernel/span.h"

/* Put a unit among the units of its player, if it has one, and take it out. */
void unit_join_player(iron_world *w, unit *u);
void unit_leave_player(iron_world *w, unit *u);

/* Oldest first. */
span listeners_of(iron_world *w, const player *p);

/* The oldest of a player's units that has a `bot`, or NULL. */
const unit *listener_with_bot(const iron_world *w, const player *p);

bool sticks_are_neutral(const iron_world *w, const player *p);

/* Visits, oldest first, each unit that input can concern and that the seat has both now and when its turn comes. Units
 * newer than `newest` are left out. */
typedef void listener_visitor(iron_world *w, unit *u);
void listeners_visit(iron_world *w, uint32_t seat, int64_t newest, listener_visitor *visit);

/* For the audit: how many of a player's units would miss input that concerns them. */
uint32_t listeners_missing(const iron_world *w, const player *p);

#endif
