#include "sim/world/attributes/tags.h"

#include "sim/world/attributes/notes.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"

static void count_with_parents(iron_world *w, unit *u, const tag_def *tag, int64_t step, bool noted)
{
    for (; tag; tag = tag->parent) {
        uint32_t *count = tag_counter(u, tag);
        uint32_t next = (uint32_t)(*count + step);
        if (noted && (*count == 0 || next == 0)) {
            note_tag(w, u, tag);
        }
        if (tag == w->rules->input_blocked) {
            listener_wake(w, u);
        }
        STORE(&w->s, *count, next);
    }
}

void tags_count(iron_world *w, unit *u, const tag_list *tags, int step)
{
    for (uint32_t i = 0; i < tags->count; i++) {
        count_with_parents(w, u, tags->at[i], step, true);
    }
}

void tag_add(iron_world *w, unit *u, const tag_def *tag, int step)
{
    int64_t *added = tag->id.column ? row_cell(u, tag->id.column) : NULL;
    if (added && *added + step >= 0 && *added + step <= MAX_ADDED_TAGS) {
        set(w, u, added, *added + step);
        count_with_parents(w, u, tag, step, true);
        note_unit(w, u);
    }
}

void tags_restore(iron_world *w, unit *u, const tag_list *tags)
{
    for (uint32_t i = 0; i < tags->count; i++) {
        count_with_parents(w, u, tags->at[i], 1, false);
    }
}

void tags_restore_added(iron_world *w, unit *u)
{
    const def_list *all = &w->rules->defs[IRON_KIND_TAG];
    for (uint32_t i = 0; i < all->count; i++) {
        int64_t added = all->at[i]->column ? *row_cell(u, all->at[i]->column) : 0;
        if (added) {
            count_with_parents(w, u, (const tag_def *)all->at[i], added, false);
        }
    }
}
