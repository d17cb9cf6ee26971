/* A course is what a seeker remembers of its path: the next few bends, and what they were planned for. These are fields
 * of its row, so a rewind, a snapshot and a late join bring them along. They are all 0 unless it is seeking among
 * obstacles, and only a type that can walk has them, in rules that have obstacles. */
#ifndef SIM_WORLD_MOTION_COURSE_H
#define SIM_WORLD_MOTION_COURSE_H

#include "sim/space/paths/paths.h"
#include "sim/world/kernel/record_kind.h"

typedef enum course_kind {
    COURSE_NONE,     /* it is waiting for a search, and meanwhile walks straight */
    COURSE_STRAIGHT, /* it needs no bends */
    COURSE_WHOLE,    /* after its bends comes the goal, wherever that now is */
    COURSE_SHORT,    /* the last bend is as near as it can get */
    COURSE_PART      /* there was no room for the rest */
} course_kind;

/* Why it should be searched for again, though neither the obstacles nor the goal have changed. */
typedef enum course_flaw { FLAW_NONE, FLAW_BORROWED, FLAW_BLOCKED } course_flaw;

enum { COURSE_BENDS = 8 };

typedef struct course {
    int64_t kind, flaw;
    int64_t planned;        /* the tick */
    int64_t walls;          /* path_walls_digest() at that time */
    int64_t goal_x, goal_y; /* where the goal then was */
    int64_t first, count;   /* the bends before `first` are behind it */
    bend bends[COURSE_BENDS];
} course;

/* Their places count from the type's `course_column`. */
extern const field_def COURSE_FIELDS[];

/* NULL if its type has none. */
static inline course *course_of(const iron_world *w, const unit *u)
{
    uint32_t place = unit_type(w, u)->course_column;
    return place ? (course *)row_cell(u, place) : NULL;
}

void course_write(iron_world *w, const unit *u, const course *written);
void course_forget(iron_world *w, const unit *u);

#endif
