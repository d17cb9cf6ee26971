/* The timing of the host's animations. A unit plays one at a time, and its notifies are events sent to the unit. */
#ifndef SIM_WORLD_ABILITIES_ANIMATIONS_H
#define SIM_WORLD_ABILITIES_ANIMATIONS_H

#include "sim/world/kernel/record_kind.h"

typedef struct animation {
    record head;
    int64_t unit, run, drives, rate, since, done;
} animation;

/* It belongs to the run that holds `c`, if one does. One that `drives` ends that run with itself. */
void animation_play(iron_world *w, const context *c, unit *u, const animation_def *played, iron_fix rate, bool drives);
void animation_end(iron_world *w, animation *row, iron_ending how);

/* Its run has ended. It stops, unless the run ended naturally and was not driven by it. */
void animation_release(iron_world *w, animation *row, iron_ending how);
void animations_advance_due(iron_world *w);

extern const record_kind ANIMATION_KIND;

#endif
