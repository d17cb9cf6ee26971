/* Turns a way through open cells into the shortest path that passes each wall on the same side, in two steps.
 *
 * Tightening pulls it like a rubber band, as the path of a point. Each place where the band turns round nothing is let
 * go. The band then sweeps a triangle, and catches on the corners inside it.
 *
 * Widening gives it the walker's radius. The band moves sideways by no more than that, so only the corners near it can
 * matter. One that is too near a leg becomes a bend, and a bend that the path no longer turns round is dropped. */
#ifndef SIM_SPACE_PATHS_BAND_H
#define SIM_SPACE_PATHS_BAND_H

#include "sim/space/paths/corners.h"

/* A place that the band goes through or round. */
typedef struct peg {
    vec2 at;
    const wall *circle; /* that it is on, or is the centre of; or NULL */
    iron_fix along;     /* how far along the tightened band it is */
    int32_t side;       /* 1 if it is on the band's left, -1 on its right, and 0 if it is no part of a wall */
    bool is_kept;       /* it divides a long way round a circle, so that no bend is of more than half a turn */
} peg;

/* Each step goes along the pegs once. Those behind it are at the start of the array, and those ahead at its end, so
 * that pegs can be added and dropped between them. */
typedef struct band {
    peg *pegs;
    uint32_t room, behind, first_ahead;
    peg *nearby; /* the corners near the tightened band */
    uint32_t nearby_count;
    bend *bends; /* the result */
    uint32_t bend_count;

    const scene *around;
    vec2 origin;
    unsigned dropped_bits; /* from coordinates, so that their products fit */
} band;

void band_lay_out(band *b, bump_allocator *memory, uint32_t room);

/* The band will stay inside `area`. */
void band_begin(band *b, const scene *around, aabb area);

/* Adds a place before those that it has. The way between them crosses no wall. */
void band_prepend(band *b, vec2 at);

void band_tighten(band *b);

/* Fills `bends`. */
void band_widen(band *b, iron_fix radius);

/* ---- For the two steps */

/* A point inside the band's area, as numbers from 0 to 2^30. */
static inline vec2 band_local(const band *b, vec2 at)
{
    return (vec2){(at.x - b->origin.x) >> b->dropped_bits, (at.y - b->origin.y) >> b->dropped_bits};
}

/* Positive if `at` is on the left of the line from `from` to `to`. All three are local. */
static inline int64_t band_leftness(vec2 from, vec2 to, vec2 at)
{
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
}

/* Of two pegs that are otherwise as good, whether the first is chosen. No two different pegs tie. */
bool peg_precedes(const peg *a, const peg *b);

#endif
