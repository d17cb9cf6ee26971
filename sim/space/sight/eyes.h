/* Who sees a thing: an index of eyes, and the exact test of one eye against one target.
 *
 * The index is made afresh whenever it is needed, by one counting sort. Each team has a grid of its own, so a search
 * never looks at the target's friends, and it ends at the first eye that sees. A grid wraps round, so its size depends
 * on how many eyes it has and not on where they are. Eyes that see much further than most get a second, coarser grid.
 * No answer depends on the grids, nor on the order in which eyes are given. */
#ifndef SIM_SPACE_SIGHT_EYES_H
#define SIM_SPACE_SIGHT_EYES_H

#include "sim/space/sight/lines.h"

/* Teams are numbered from 0. The eyes that have none come after the last. */
enum { NO_TEAM = 64, EYE_GRIDS = 2 * (NO_TEAM + 1), MAX_COVERS = 8 };

typedef struct eye {
    vec2 at;
    iron_fix range;   /* more than 0 */
    iron_fix detects; /* from 0, which detects nothing, up to `range` */
    int32_t unit;     /* whose own wall does not hide anything from it */
    uint32_t team;
} eye;

/* Something to be seen. An eye that does not detect it sees it only if it is not `hidden`, and then, if it has covers,
 * only from inside one of them. */
typedef struct sight_target {
    vec2 at;
    const wall *shape; /* if it is an obstacle, it is seen by this and not by `at` */
    line_hint *hint;   /* any target's will do, but its own saves most */
    uint32_t *seer;    /* NULL, or keeps the number of the last eye that saw it, to try first. Any number will do */
    int32_t unit;
    bool hidden;
    uint8_t cover_count;
    uint32_t covers[MAX_COVERS]; /* numbers of the regions that conceal it */
} sight_target;

typedef struct eye_grid {
    iron_fix range, detects; /* the greatest of its eyes */
    uint32_t count, team;
    uint32_t first_cell;
    uint32_t side_bits, cell_bits; /* it has 2^side_bits cells a side, each 2^cell_bits millionths wide */
} eye_grid;

/* The eyes of one cell, so that a search in a crowd can pass them all by at once. */
typedef struct eye_cluster {
    aabb box;
    iron_fix range; /* the greatest */
    uint32_t end;   /* in `sorted` */
} eye_cluster;

/* Whether an eye is inside one of the covers, by its number. */
typedef bool cover_test(void *context, uint32_t cover, const eye *looking);

typedef struct eye_index {
    /* The caller sets these three before it asks anything. */
    const walls *obstacles;
    cover_test *is_inside;
    void *context;

    const eye *given; /* which must stay as they are while it is asked */
    uint32_t given_count;
    uint32_t *numbers;     /* in `given`, of each of `sorted` */
    eye *sorted;           /* by cell */
    uint32_t *starts;      /* of each cell in `sorted`, and then the end */
    eye_cluster *clusters; /* if `is_crowded`: at the place in `sorted` of each cell's first eye */
    uint32_t *cell_of;     /* each eye, while they are sorted */
    uint32_t grid_count;
    bool is_crowded;
    eye_grid grids[EYE_GRIDS]; /* by team */
} eye_index;

void eyes_lay_out(eye_index *index, bump_allocator *memory, uint32_t capacity);
void eyes_sort(eye_index *index, const eye *eyes, uint32_t count);

/* A bit for each team that sees the target, of those that have a bit in `asked`. */
uint64_t eyes_teams_seeing(const eye_index *index, const sight_target *target, uint64_t asked);

static inline bool eyes_have_teamless(const eye_index *index)
{
    return index->grid_count > 0 && index->grids[index->grid_count - 1].team == NO_TEAM;
}

/* Visits each eye without a team that sees the target, in no fixed order. */
typedef void eye_visitor(void *context, const eye *seeing);
void eyes_visit_teamless(const eye_index *index, const sight_target *target, eye_visitor *visit, void *context);

#endif
