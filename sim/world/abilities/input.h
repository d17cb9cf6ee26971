/* From players' buttons to abilities. A frame's input is first stored in the players' rows. In its phase, each unit
 * of each player is then given the presses, holds and releases of its grants' buttons. */
#ifndef SIM_WORLD_ABILITIES_INPUT_H
#define SIM_WORLD_ABILITIES_INPUT_H

#include "sim/world/attributes/tags.h"
#include "sim/world/kernel/record_kind.h"

void input_take(iron_world *w, const iron_frame *frame);
void input_dispatch(iron_world *w);

/* Sets the buttons that must be pressed anew. */
void input_suppress(iron_world *w, unit *u, uint32_t buttons);

/* Makes a mask of buttons from their flags. */
void input_restore(iron_world *w, int64_t *mask, const int64_t *flags);

/* The buttons that count as down for a unit. */
uint32_t input_held(const iron_world *w, const unit *u);

static inline bool input_blocked(const iron_world *w, const unit *u)
{
    return u->unready || tag_count(u, w->rules->input_blocked);
}

extern const record_kind PLAYER_KIND;

#endif
