#include "sim/world/volumes/crossings.h"

#include "sim/world/motion/grid.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/volumes/projectiles.h"

void crossings_place(iron_world *w, bump_allocator *from)
{
    const table_shape *tables = w->rules->shape.tables.at;
    if (is_revision_1(w->rules) || w->rules->defs[IRON_KIND_VOLUME].count == 0) {
        return;
    }
    w->moved.steps = bump_take(from, tables[TABLE_UNIT].capacity, sizeof(vec2));
    w->moved.stepped = bump_take(from, tables[TABLE_UNIT].capacity, sizeof(uint32_t));
    w->moved.flown_from = bump_take(from, tables[TABLE_VOLUME].capacity, sizeof(vec2));
    if (w->moved.steps) {
        memset(w->moved.steps, 0, tables[TABLE_UNIT].capacity * sizeof(vec2));
    }
}

/* As time_of_meeting, for a unit that is an obstacle. Only its step counts, and not its turning. */
static iron_fix time_of_meeting_wall(const wall *shape, const ray *flight, vec2 flown_to, vec2 step)
{
    ray seen = ray_between((vec2){flight->from.x + step.x, flight->from.y + step.y}, flown_to, flight->radius);
    iron_fix distance = wall_overlaps(shape, flown_to, flight->radius) ? -1 : wall_on_ray(shape, &seen);
    return distance < 0 ? -1 : fix_div(distance, seen.length);
}

/* The part of the tick after which they first touch, or -1. A unit that still touches it at the end is left to the next
 * phase 3, where hits belong. */
static iron_fix time_of_meeting(const iron_world *w, const ray *flight, vec2 flown_to, const unit *u)
{
    vec2 step = w->moved.steps[row_number(w, TABLE_UNIT, u)];
    iron_fix radius = unit_type(w, u)->radius;
    vec2 last = {flown_to.x - u->x, flown_to.y - u->y};
    if ((!step.x && !step.y) || step.x == STEP_BROKEN) {
        return -1;
    }
    if (unit_type(w, u)->obstacle) {
        return time_of_meeting_wall(unit_wall(w, u), flight, flown_to, step);
    }
    if (vec2_in_circle(last, radius + flight->radius)) {
        return -1;
    }
    /* The projectile's path as the unit sees it. */
    ray seen =
        ray_between((vec2){flight->from.x - u->x + step.x, flight->from.y - u->y + step.y}, last, flight->radius);
    iron_fix distance = ray_meets_circle(&seen, (vec2){0, 0}, radius);
    return distance < 0 ? -1 : fix_div(distance, seen.length);
}

/* With how far along its flight the projectile was as the key, soonest first. */
static span units_crossed(iron_world *w, const context *c, const ray *flight, vec2 flown_to)
{
    ray near = *flight;
    near.radius = length_clamp(near.radius + w->moved.longest * 3 / 2);
    span found = grid_on_ray(w, c, &near);
    span crossed = {found.at, 0};
    for (uint32_t i = 0; i < found.count; i++) {
        const unit *u = row_at(&w->s, found.at[i].at);
        iron_fix time = time_of_meeting(w, flight, flown_to, u);
        if (time >= 0) {
            crossed.at[crossed.count++] = (sortable){.key = u->head.id, .value = time, .at = found.at[i].at};
        }
    }
    span_sort(w, crossed);
    for (uint32_t i = 0; i < crossed.count; i++) {
        crossed.at[i].key = crossed.at[i].value;
    }
    span_sort(w, crossed);
    for (uint32_t i = 0; i < crossed.count; i++) {
        crossed.at[i].key = fix_mul(crossed.at[i].key, flight->length);
    }
    return crossed;
}

static void meet_units(iron_world *w, volume *v)
{
    context c = volume_context(w, v);
    vec2 flown_to = {v->x, v->y};
    iron_fix travelled = v->travelled;
    vec2 from = v->begun ? w->moved.flown_from[row_number(w, TABLE_VOLUME, v)] : flown_to;
    ray flight = ray_between(from, flown_to, projectile_radius(w, &c, v));
    span crossed = units_crossed(w, &c, &flight, flown_to);
    projectile_hit(w, &c, v, crossed, &flight, fix_max(0, fix_sub(travelled, flight.length)));
    span_drop(w, crossed);
    if (is_live(v)) {
        SET(w, v, x, flown_to.x);
        SET(w, v, y, flown_to.y);
        SET(w, v, travelled, travelled);
    }
}

void crossings_resolve_now(iron_world *w)
{
    tick_motion *moved = &w->moved;
    uint32_t count = moved->stepped_count ? world_due(w, TABLE_VOLUME) : 0;
    for (uint32_t i = 0; i < count; i++) {
        volume *v = row_at(&w->s, w->due[i].at);
        if (is_live(v) && volume_def_of(w, v)->style == VOLUME_PROJECTILE) {
            meet_units(w, v);
        }
    }
    for (uint32_t i = 0; i < moved->stepped_count; i++) {
        moved->steps[moved->stepped[i]] = (vec2){0, 0};
    }
    moved->stepped_count = 0;
    moved->longest = 0;
    moved->is_watching = false;
}
