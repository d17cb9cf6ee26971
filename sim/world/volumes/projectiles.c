#include "sim/world/volumes/projectiles.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/motion/grid.h"
#include "sim/world/motion/movement.h"
#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/targeting.h"

static void home_in(iron_world *w, const context *c, volume *v, const formula *homing)
{
    const unit *goal = unit_find(w, v->target);
    if (goal && goal->placed) {
        iron_fix most = per_tick(w, evaluate(w, c, homing));
        iron_fix turn = angle_wrap(spot_angle(volume_spot(v), unit_spot(goal), v->facing) - v->facing);
        SET(w, v, facing, angle_wrap(v->facing + fix_max(-most, fix_min(turn, most))));
    }
}

static void move_along(iron_world *w, volume *v, const ray *path, iron_fix distance, iron_fix travelled_before)
{
    vec2 at = ray_point(path, distance);
    SET(w, v, x, at.x);
    SET(w, v, y, at.y);
    SET(w, v, travelled, fix_add(travelled_before, distance));
}

bool projectile_follow_offset(iron_world *w, const context *c, volume *v)
{
    const volume_def *d = volume_def_of(w, v);
    vec2 offset = offset_resolve(w, c, &d->shape, v->facing);
    vec2 to = {coordinate_clamp(v->x + offset.x - v->offset_x), coordinate_clamp(v->y + offset.y - v->offset_y)};
    ray shift = ray_between((vec2){v->x, v->y}, to, projectile_radius(w, c, v));
    bool stopped =
        v->begun && shift.length > 0 && !d->through_obstacles && shot_is_stopped(w, &shift, (int32_t)v->source);
    to = stopped ? ray_point(&shift, shift.length) : to;
    SET(w, v, x, to.x);
    SET(w, v, y, to.y);
    SET(w, v, offset_x, offset.x);
    SET(w, v, offset_y, offset.y);
    return stopped;
}

iron_fix projectile_radius(iron_world *w, const context *c, const volume *v)
{
    return length_clamp(evaluate_or(w, c, volume_def_of(w, v)->shape.length, 0));
}

void projectile_hit(iron_world *w, const context *c, volume *v, span touched, const ray *path,
                    iron_fix travelled_before)
{
    for (uint32_t i = 0; i < touched.count && is_live(v); i++) {
        unit *u = row_at(&w->s, touched.at[i].at);
        if (volume_has_hit(w, v, u) || !volume_accepts(w, v, u)) {
            continue;
        }
        move_along(w, v, path, touched.at[i].key, travelled_before);
        bool goes_on = v->hits < evaluate_count(w, c, volume_def_of(w, v)->pierce, 0) && volume_remember(w, v, u);
        volume_hit(w, v, u, v->facing, NULL);
        if (!goes_on && is_live(v)) {
            volume_end(w, v, IRON_ENDED_NATURALLY);
        }
    }
}

/* From the totals, so that the rounding of one tick's stride does not add up over the flight. */
static iron_fix stride_of(const iron_world *w, const volume *v, iron_fix speed)
{
    iron_fix rate = (iron_fix)w->rules->info.tick_rate;
    iron_fix into_second = (w->now - v->born) % rate + rate;
    return fix_muldiv(speed, into_second + 1, rate) - fix_muldiv(speed, into_second, rate);
}

void projectile_fly(iron_world *w, volume *v)
{
    const volume_def *d = volume_def_of(w, v);
    context c = volume_context(w, v);
    if (d->homing) {
        home_in(w, &c, v, d->homing);
    }
    bool stopped = d->shape.offset[0] && projectile_follow_offset(w, &c, v);
    iron_fix travelled = v->travelled;
    iron_fix stride = stride_of(w, v, length_clamp(evaluate(w, &c, d->speed)));
    iron_fix range_left = fix_max(0, fix_sub(evaluate_or(w, &c, d->range, FIX_MAX), travelled));
    ray path = {{v->x, v->y}, heading(v->facing), stopped ? 0 : fix_min(stride, range_left), 0};
    path.radius = projectile_radius(w, &c, v);
    stopped = stopped || (!d->through_obstacles && shot_is_stopped(w, &path, (int32_t)v->source));
    if (w->moved.flown_from) {
        w->moved.flown_from[row_number(w, TABLE_VOLUME, v)] = path.from;
    }
    span touched = grid_on_ray(w, &c, &path);
    projectile_hit(w, &c, v, touched, &path, travelled);
    span_drop(w, touched);
    if (!is_live(v)) {
        return;
    }
    move_along(w, v, &path, path.length, travelled);
    if (stopped) {
        hook_run(w, &c, &d->on_obstacle);
    }
    if ((stopped || stride >= range_left) && is_live(v)) {
        volume_end(w, v, IRON_ENDED_NATURALLY);
    }
}
