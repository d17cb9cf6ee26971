/* A path is straight but where it bends round a circle: a corner of a wall grown by the walker's radius, or a round
 * wall grown likewise. So a path is a list of bends, and its straight legs are the tangents between them. A walker that
 * has been jostled needs no new path, since it can take the tangent from wherever it is. */
#ifndef SIM_SPACE_PATHS_BEND_H
#define SIM_SPACE_PATHS_BEND_H

#include "sim/space/geometry.h"

/* A point bends round corners at this distance, in millionths, so that rounding does not bring it against them. */
enum { BEND_LEAST_RADIUS = 64 };

typedef struct bend {
    vec2 centre;
    iron_fix radius; /* positive if the path turns left, negative if it turns right, and 0 at its ends */
} bend;

/* Directions have this length. */
#define DIRECTION_ONE (INT64_C(1) << 30)

typedef struct path_leg {
    vec2 direction;
    iron_fix length;
} path_leg;

static inline bend bend_at_end(vec2 at)
{
    return (bend){at, 0};
}

/* The tangent from one bend to the next. If they are too near each other to have one, its length is 0. */
path_leg leg_between(const bend *from, const bend *to);

/* `length` along a direction. */
vec2 direction_scaled(vec2 direction, iron_fix length);

/* Where the path is on a bend when it is going in that direction. */
vec2 bend_point(const bend *around, vec2 direction);

/* Whether a path that comes to `around` from the point `before`, and goes on toward `after`, is pulled clear of it. */
bool bend_is_slack(vec2 before, vec2 arriving, const bend *around, vec2 leaving, vec2 after);

/* How many degrees the path turns on a bend, between two directions. */
iron_fix bend_degrees(const bend *around, vec2 arriving, vec2 leaving);

/* The length of a path whose first and last bends are its ends. */
iron_fix bends_length(const bend *bends, uint32_t count);

/* The same path as points to draw lines between. They stay outside its bends. */
typedef void point_visitor(void *context, vec2 at);
void bends_trace(const bend *bends, uint32_t count, point_visitor *visit, void *context);

/* The next straight stretch for a walker at `at`, whose next bends are these. The last of them is where it stops. */
typedef struct stretch {
    uint32_t passed; /* how many of the bends are now behind it */
    path_leg ahead;  /* to where it meets the first bend that is not */
    iron_fix most;   /* how far it can go in that direction before it must turn */
    vec2 turn_at;    /* where that is, if it is within the stride that was asked about */
} stretch;

stretch bends_follow(vec2 at, const bend *bends, uint32_t count, iron_fix stride);

#endif
