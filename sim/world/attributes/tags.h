/* The counts of a unit's tags. They are an index: the state has only what was added by `add_tag`, and the effects
 * and runs that grant the rest. */
#ifndef SIM_WORLD_ATTRIBUTES_TAGS_H
#define SIM_WORLD_ATTRIBUTES_TAGS_H

#include "sim/world/kernel/settle.h"

static inline uint32_t *tag_counter(const unit *u, const tag_def *tag)
{
    return (uint32_t *)u + tag->count_word;
}

static inline uint32_t tag_count(const unit *u, const tag_def *tag)
{
    return *tag_counter(u, tag);
}

/* These two leave settling to the caller. `step` is 1 or -1. */
void tags_count(iron_world *w, unit *u, const tag_list *tags, int step);
void tag_add(iron_world *w, unit *u, const tag_def *tag, int step);

/* Counts tags that the fields already imply, with no note of a change. */
void tags_restore(iron_world *w, unit *u, const tag_list *tags);
void tags_restore_added(iron_world *w, unit *u);

/* Holds tags, or lets them go, for the caller to settle. */
static inline void tags_hold(iron_world *w, unit *u, const tag_list *tags, int step)
{
    if (tags->count) {
        tags_count(w, u, tags, step);
    }
    note_unit(w, u);
}

#endif
