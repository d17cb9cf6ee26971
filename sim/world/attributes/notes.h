/* Notes of the attributes and tags that a change may affect. A noted attribute is stale until it is refreshed, which
 * happens when something reads it or else when the change settles. So values that depend on each other need no
 * order. */
#ifndef SIM_WORLD_ATTRIBUTES_NOTES_H
#define SIM_WORLD_ATTRIBUTES_NOTES_H

#include "sim/world/kernel/unit.h"

enum {
    NOTE_TAG = 1,
    NOTE_AT_MIN = 2,
    NOTE_AT_MAX = 4,
    NOTE_BASE_STALE = 8,
    NOTE_CURRENT_STALE = 16,
    NOTE_VISITING = 32,
    NOTE_REBASED = 64,
    NOTE_STALE = NOTE_BASE_STALE | NOTE_CURRENT_STALE
};

/* `step` is 1 or UINT32_MAX. Looking at effects again is work, so whether a change causes it must depend on what is in
 * the world, and not on what the rules could put there. */
void watches_count(iron_world *w, const watch_set *watched, uint32_t step);

bool attribute_is_watched_now(const iron_world *w, const attribute_def *attribute);

void note_attribute(iron_world *w, unit *u, const attribute_def *attribute);
void note_tag(iron_world *w, unit *u, const tag_def *tag);

/* Brings a noted attribute's base, or its current value too, up to date. False if that is under way already. */
bool note_refresh(iron_world *w, unit *u, const attribute_def *attribute, uint16_t stale);

/* The same for all of them. */
void notes_refresh(iron_world *w);

/* NOTE_AT_MIN and NOTE_AT_MAX, for the stored values. */
uint16_t attribute_position(const iron_world *w, const unit *u, const attribute_def *attribute);

#endif
