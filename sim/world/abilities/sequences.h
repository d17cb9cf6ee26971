/* Sequences of directions and buttons, such as a quarter circle and a punch.
 *
 * Each grant that listens for one keeps its `progress`, a byte for each step: how many ticks ago, plus one, the
 * latest attempt that has come as far as that step began, or 0 if none has. A later start is always the better one,
 * so this is all the history that is needed, and whatever the player does between two steps is forgiven. */
#ifndef SIM_WORLD_ABILITIES_SEQUENCES_H
#define SIM_WORLD_ABILITIES_SEQUENCES_H

#include "sim/world/abilities/grants.h"

/* NULL if it has none, or its slot has given it a button instead. */
static inline const sequence_def *grant_sequence(const iron_world *w, const grant *g)
{
    return g->button ? NULL : ability_of(w, g)->sequence;
}

/* Takes in this tick's input. Gives the grants whose sequences it completes, with `value` 1, and those that have one
 * buffered; the longest first. */
span sequences_advance(iron_world *w, const unit *u, uint32_t held, uint32_t pressed);

void sequences_forget(iron_world *w, const unit *u);

/* For a bot: sets the input to the step that comes next. */
void sequence_perform(const iron_world *w, const unit *u, const sequence_def *performed, iron_input *input);

#endif
