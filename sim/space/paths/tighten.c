/* The band as the path of a point. A corner that lies exactly on a leg is kept as a peg, so that no later triangle has
 * one on its edge, where its side would be in doubt. */
#include "sim/space/paths/band.h"

#include "base/invariant.h"

#include <string.h>

void band_lay_out(band *b, bump_allocator *memory, uint32_t room)
{
    *b = (band){.room = room};
    b->pegs = bump_take(memory, room, sizeof *b->pegs);
    b->nearby = bump_take(memory, room, sizeof *b->nearby);
    b->bends = bump_take(memory, room, sizeof *b->bends);
}

void band_begin(band *b, const scene *around, aabb area)
{
    uint64_t extent = (uint64_t)fix_max(area.high.x - area.low.x, area.high.y - area.low.y);
    b->around = around;
    b->origin = area.low;
    b->dropped_bits = extent >> 30 ? 34 - leading_zeros(extent) : 0;
    b->behind = 0;
    b->first_ahead = b->room;
}

void band_prepend(band *b, vec2 at)
{
    INVARIANT(b->first_ahead > 0);
    b->pegs[--b->first_ahead] = (peg){.at = at};
}

bool peg_precedes(const peg *a, const peg *b)
{
    const peg *both[] = {a, b};
    int64_t keys[2][7];
    for (unsigned i = 0; i < 2; i++) {
        const peg *p = both[i];
        vec2 centre = p->circle ? p->circle->corners[0] : p->at;
        const int64_t key[] = {
            p->circle ? -p->circle->radius : 0, p->at.x, p->at.y, centre.x, centre.y, p->along, p->side};
        memcpy(keys[i], key, sizeof key);
    }
    unsigned first = 0;
    while (first + 1 < COUNT_OF(keys[0]) && keys[0][first] == keys[1][first]) {
        first++;
    }
    return keys[0][first] < keys[1][first];
}

/* The triangle that the band sweeps when it is let go at `loose`, and the corner that it first catches on. */
typedef struct sweep {
    const band *of;
    vec2 from, loose, to; /* local */
    int32_t side;         /* 1 if the band turned left at `loose` */
    bool has_caught;
    peg caught;
    vec2 caught_at; /* local */
} sweep;

static int64_t steps_between(vec2 a, vec2 b)
{
    return fix_abs(a.x - b.x) + fix_abs(a.y - b.y);
}

static void try_corner(void *context, const corner *found)
{
    sweep *swept = context;
    vec2 at = band_local(swept->of, found->at);
    if (band_leftness(swept->from, swept->to, at) * swept->side > 0 ||
        band_leftness(swept->from, swept->loose, at) * swept->side <= 0 ||
        band_leftness(swept->loose, swept->to, at) * swept->side <= 0) {
        return;
    }
    peg tried = {.at = found->at, .circle = found->circle, .side = swept->side};
    if (swept->has_caught) {
        int64_t later = band_leftness(swept->from, swept->caught_at, at) * swept->side;
        later = later ? later : steps_between(swept->from, at) - steps_between(swept->from, swept->caught_at);
        if (later > 0 || (later == 0 && !peg_precedes(&tried, &swept->caught))) {
            return;
        }
    }
    swept->has_caught = true;
    swept->caught = tried;
    swept->caught_at = at;
}

/* Covers a triangle, whose area is half of `doubled_area` in local units. */
static probe probe_triangle(const band *b, vec2 from, vec2 loose, vec2 to, int64_t doubled_area)
{
    aabb box = aabb_union(aabb_between(from, to), aabb_between(loose, loose));
    iron_fix small = 16 * b->around->tile_corners->size;
    if (box.high.x - box.low.x < small || box.high.y - box.low.y < small) {
        return probe_in(box);
    }
    int64_t base = fix_max(fix_abs(to.x - from.x), fix_abs(to.y - from.y)) >> b->dropped_bits;
    int64_t height = fix_min(fix_abs(doubled_area) / fix_max(base - 1, 1), INT32_MAX);
    probe along = probe_along(from, to, (height + 4) << b->dropped_bits);
    along.box = box;
    return along;
}

/* Puts the corners that the band catches on ahead of it, in order. */
static void let_go(band *b, vec2 from, vec2 loose, vec2 to)
{
    sweep swept = {.of = b, .from = band_local(b, from), .loose = band_local(b, loose), .to = band_local(b, to)};
    uint32_t count = 0;
    for (; b->behind + count + 1 < b->first_ahead; count++) {
        int64_t doubled_area = band_leftness(swept.from, swept.loose, swept.to);
        swept.side = doubled_area > 0 ? 1 : -1;
        swept.has_caught = false;
        if (doubled_area != 0) {
            probe searched = probe_triangle(b, from, loose, to, doubled_area);
            corners_visit(b->around, &searched, false, try_corner, &swept);
        }
        if (!swept.has_caught) {
            break;
        }
        b->pegs[b->behind + count] = swept.caught;
        from = swept.caught.at;
        swept.from = swept.caught_at;
    }
    b->first_ahead -= count;
    memmove(&b->pegs[b->first_ahead], &b->pegs[b->behind], count * sizeof *b->pegs);
}

static bool is_loose(const band *b, const peg *before, const peg *middle, const peg *after)
{
    return middle->side == 0 ||
           band_leftness(band_local(b, before->at), band_local(b, middle->at), band_local(b, after->at)) *
                   middle->side <
               0;
}

void band_tighten(band *b)
{
    while (b->first_ahead < b->room) {
        const peg *next = &b->pegs[b->first_ahead];
        const peg *end = &b->pegs[b->behind];
        if (b->behind >= 2 && is_loose(b, end - 2, end - 1, next)) {
            b->behind--;
            let_go(b, end[-2].at, end[-1].at, next->at);
        } else {
            b->pegs[b->behind++] = *next;
            b->first_ahead++;
        }
    }
}
