/* Casting and sliding. Every straight piece of a move is one that walls_passable() allows. */
#include "sim/space/walls/edge.h"

enum {
    MOST_SLIDES = 8,
    /* In millionths. A ledge this low is what rounding leaves at a joint, and a slide steps over it. */
    HIGHEST_LEDGE = 500,
    ROUNDING = 4 /* the most that it moves a circle that is going nowhere */
};

typedef struct mover {
    const walls *all;
    iron_fix radius;
    wall_filter counted;
    aabb room;               /* where its centre may stop */
    const wall_patch *patch; /* or NULL */
} mover;

typedef struct passage {
    vec2 from, to;
    iron_fix radius;
    bool blocked;
    impact first;
} passage;

static bool stops_passage(void *context, const edge *side)
{
    const passage *tried = context;
    return edge_stops(side, tried->from, tried->to, tried->radius);
}

static bool search_patch(const mover *m, const aabb *swept, edge_visitor *visit, passage *tried)
{
    for (const edge *side = m->patch->edges; side < m->patch->edges + m->patch->count; side++) {
        aabb box = aabb_grown(aabb_between(side->a, side->b), side->thickness);
        if (aabb_overlaps(swept, &box) && !filter_ignores(m->counted, side->unit) && visit(tried, side)) {
            return true;
        }
    }
    return false;
}

static bool search_passage(const mover *m, passage *tried, vec2 from, vec2 to, edge_visitor *visit)
{
    tried->from = from;
    tried->to = to;
    tried->radius = m->radius;
    tried->blocked = false;
    aabb swept = aabb_grown(aabb_between(from, to), m->radius - 1); /* what only touches stops nothing */
    if (m->patch && aabb_holds(&m->patch->box, swept.low) && aabb_holds(&m->patch->box, swept.high)) {
        return search_patch(m, &swept, visit, tried);
    }
    probe along = probe_along(from, to, m->radius);
    along.box = swept;
    return walls_search_edges(m->all, &along, m->counted, visit, tried);
}

static bool can_pass(const mover *m, vec2 from, vec2 to)
{
    passage tried;
    return !search_passage(m, &tried, from, to, stops_passage);
}

bool walls_passable(const walls *all, vec2 from, vec2 to, iron_fix radius, wall_filter counted)
{
    mover m = {all, skin_or(radius), counted, aabb_everywhere(), NULL};
    return can_pass(&m, from, to);
}

/* ---- Casting */

/* Ties are broken by what the edges are, never by the order in which they were found. */
static bool comes_before(const impact *a, const impact *b)
{
    const int64_t differences[] = {a->fraction - b->fraction,
                                   (int)a->on_corner - (int)b->on_corner,
                                   a->with.a.x - b->with.a.x,
                                   a->with.a.y - b->with.a.y,
                                   a->with.b.x - b->with.b.x,
                                   a->with.b.y - b->with.b.y,
                                   a->with.thickness - b->with.thickness};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i] < 0;
        }
    }
    return a->with.unit < b->with.unit;
}

static bool keep_first(void *context, const edge *side)
{
    passage *tried = context;
    if (edge_stops(side, tried->from, tried->to, tried->radius)) {
        impact met = edge_impact(side, tried->from, tried->to, tried->radius);
        if (!tried->blocked || comes_before(&met, &tried->first)) {
            tried->first = met;
        }
        tried->blocked = true;
    }
    return false;
}

/* The next point of the lattice in that direction. */
static vec2 nudged(vec2 at, vec2 way)
{
    return (vec2){at.x + (way.x > 0) - (way.x < 0), at.y + (way.y > 0) - (way.y < 0)};
}

static bool can_stop_at(const mover *m, const passage *tried, vec2 at)
{
    return vec2_equal(at, tried->from) || (!edge_stops(&tried->first.with, tried->from, at, m->radius) &&
                                           aabb_holds(&m->room, at) && can_pass(m, tried->from, at));
}

/* The point of impact, rounded, may be just inside that wall, or one beside the path. So this tries its neighbours too,
 * and then points ever further back. */
static vec2 stopping_place(const mover *m, const passage *tried)
{
    const impact *met = &tried->first;
    vec2 step = vec2_minus(tried->to, tried->from);
    int64_t back = WHOLE_WAY / fix_max(fix_abs(step.x), fix_abs(step.y));
    for (int64_t fraction = met->fraction; fraction > 0; fraction -= back, back *= 2) {
        vec2 at = point_between(tried->from, tried->to, fraction);
        vec2 away = impact_normal(met, met->on_corner ? at : tried->from);
        const vec2 nudges[] = {{0, 0}, {away.x, away.y}, {-step.y, step.x}, {step.y, -step.x}};
        for (size_t i = 0; i < COUNT_OF(nudges); i++) {
            if (can_stop_at(m, tried, nudged(at, nudges[i]))) {
                return nudged(at, nudges[i]);
            }
        }
    }
    return tried->from;
}

wall_hit walls_cast(const walls *all, vec2 from, vec2 to, iron_fix radius, wall_filter counted)
{
    mover m = {all, skin_or(radius), counted, aabb_everywhere(), NULL};
    passage tried;
    search_passage(&m, &tried, from, to, keep_first);
    if (!tried.blocked) {
        return (wall_hit){false, to, {0, 0}, 0};
    }
    vec2 at = stopping_place(&m, &tried);
    return (wall_hit){true, at, bearing_times(bearing_of(impact_normal(&tried.first, at)), FIX_ONE),
                      tried.first.with.unit};
}

/* ---- Sliding */

/* What a slide has run into, and the part of its step that was left then. */
typedef struct brush {
    impact met;
    bearing normal;
    vec2 wanted;
} brush;

/* The part of a step that runs along a wall, rounded away from it. */
static vec2 along_wall(vec2 step, bearing normal)
{
    bearing tangent = bearing_left(normal);
    vec2 slid = bearing_times(tangent, bearing_part(tangent, step));
    return exact_sign(exact_dot(slid, normal.way)) < 0 ? nudged(slid, normal.way) : slid;
}

/* If `ledge` hardly stands out from the face of `face`, lifts the circle above it and lets it go on along the face. */
static bool step_over(const mover *m, const brush *face, const brush *ledge, vec2 *at)
{
    const edge *side = &ledge->met.with;
    iron_fix height = side->thickness + fix_max(bearing_part(face->normal, vec2_minus(side->a, face->met.with.a)),
                                                bearing_part(face->normal, vec2_minus(side->b, face->met.with.a)));
    if (face->met.on_corner || height < 0 || height > HIGHEST_LEDGE) {
        return false;
    }
    vec2 lifted = vec2_plus(*at, bearing_times(face->normal, height + 4));
    lifted = vec2_plus(lifted, bearing_times(ledge->normal, 2)); /* so that rounding cannot lean it into the ledge */
    if (!aabb_holds(&m->room, lifted) || !can_pass(m, *at, lifted)) {
        return false;
    }
    *at = lifted;
    return true;
}

static bool opposes(vec2 a, vec2 b)
{
    return exact_sign(exact_dot(a, b)) < 0;
}

/* Goes on from a passage that is blocked, and returns where it ends. */
static vec2 slide_on(const mover *m, passage *tried, vec2 step, bool *stepped)
{
    brush last = {0};
    for (int slides = 0; tried->blocked; slides++) {
        vec2 at = stopping_place(m, tried);
        if (slides == MOST_SLIDES) {
            return at;
        }
        brush now = {tried->first, bearing_of(impact_normal(&tried->first, at)), vec2_minus(tried->to, at)};
        vec2 rest = along_wall(now.wanted, now.normal);
        if (slides > 0 && step_over(m, &last, &now, &at)) {
            rest = along_wall(now.wanted, last.normal);
            *stepped = true;
        } else if (slides > 0 && step_over(m, &now, &last, &at)) {
            rest = along_wall(last.wanted, now.normal);
            *stepped = true;
            last = now;
        } else if (slides > 0 && vec2_in_square(vec2_minus(at, tried->from), ROUNDING) &&
                   opposes(rest, last.normal.way)) {
            return at; /* wedged between the two */
        } else {
            last = now;
        }
        if (opposes(rest, step) || vec2_in_square(rest, 0)) {
            return at;
        }
        search_passage(m, tried, at, aabb_clamp(&m->room, vec2_plus(at, rest)), keep_first);
    }
    return tried->to;
}

NEVER_INLINE vec2 wall_patch_slide(const wall_patch *patch, const walls *all, vec2 from, vec2 step, iron_fix radius,
                                   wall_filter counted)
{
    mover m = {all, skin_or(radius), counted, wall_map_room(all->map, radius), patch};
    passage tried;
    search_passage(&m, &tried, from, aabb_clamp(&m.room, vec2_plus(from, step)), keep_first);
    if (!tried.blocked) {
        return tried.to;
    }
    /* A slide must gain ground, or else rounding would keep a circle shivering in a corner. */
    bool stepped = false;
    vec2 to = slide_on(&m, &tried, step, &stepped);
    return stepped || opposes(vec2_minus(from, to), step) ? to : from;
}

vec2 walls_slide(const walls *all, vec2 from, vec2 step, iron_fix radius, wall_filter counted)
{
    aabb room = wall_map_room(all->map, radius);
    vec2 to = aabb_clamp(&room, vec2_plus(from, step));
    aabb swept = aabb_grown(aabb_between(from, to), skin_or(radius) - 1);
    return walls_may_meet(all, &swept, counted.blocks) ? wall_patch_slide(NULL, all, from, step, radius, counted) : to;
}
