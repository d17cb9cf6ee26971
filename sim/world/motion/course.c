#include "sim/world/motion/course.h"

#include "sim/world/kernel/records.h"

/* A wall reaches further than its centre can be. */
#define HOLDS_PLACE IRON_FIELD_FIX, KIND_ANY, -8 * MAX_COORDINATE, 8 * MAX_COORDINATE

/* clang-format off */
#define COURSE_FIELD(member, holds) {COLUMN_OF(course, member), "course." #member, holds}
#define BEND_FIELDS(i)                                                 \
    {COLUMN_OF(course, bends[i].centre.x), "course.x" #i, HOLDS_PLACE},      \
    {COLUMN_OF(course, bends[i].centre.y), "course.y" #i, HOLDS_PLACE},      \
    {COLUMN_OF(course, bends[i].radius), "course.radius" #i, HOLDS_PLACE}
/* clang-format on */

const field_def COURSE_FIELDS[] = {
    COURSE_FIELD(kind, HOLDS_WITHIN(0, COURSE_PART)),
    COURSE_FIELD(flaw, HOLDS_WITHIN(0, FLAW_BLOCKED)),
    COURSE_FIELD(planned, HOLDS_TICK),
    COURSE_FIELD(walls, HOLDS_BITS),
    COURSE_FIELD(goal_x, HOLDS_COORDINATE),
    COURSE_FIELD(goal_y, HOLDS_COORDINATE),
    COURSE_FIELD(first, HOLDS_WITHIN(0, COURSE_BENDS)),
    COURSE_FIELD(count, HOLDS_WITHIN(0, COURSE_BENDS)),
    BEND_FIELDS(0),
    BEND_FIELDS(1),
    BEND_FIELDS(2),
    BEND_FIELDS(3),
    BEND_FIELDS(4),
    BEND_FIELDS(5),
    BEND_FIELDS(6),
    BEND_FIELDS(7),
    END_OF_FIELDS,
};
_Static_assert(COUNT_OF(COURSE_FIELDS) == WIDTH_OF(course) + 1, "every cell of a course is a field");

void course_write(iron_world *w, const unit *u, const course *written)
{
    course *kept = course_of(w, u);
    for (uint32_t i = 0; i < WIDTH_OF(course); i++) {
        set(w, u, row_cell(kept, i), *row_cell(written, i));
    }
}

void course_forget(iron_world *w, const unit *u)
{
    static const course none = {0};
    const course *kept = course_of(w, u);
    if (kept && kept->kind != COURSE_NONE) {
        course_write(w, u, &none);
    }
}
