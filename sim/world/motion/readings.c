#include "sim/world/motion/readings.h"

#include "sim/world/motion/obstacles.h"
#include "sim/world/motion/targeting.h"

static const unit *other_unit(iron_world *w, const context *c, const formula *f)
{
    return unit_find(w, evaluate_unit(w, c, f->operands[1]));
}

iron_fix reading_enemies(iron_world *w, const context *c, const formula *f, unit *u)
{
    const unit *other = other_unit(w, c, f);
    return fix_truth(other && side_opposes(w, side_of(w, u), other));
}

/* A list of conditions often asks for one distance again and again, and a root is slow. */
static iron_fix between_centres(iron_world *w, const unit *u, const unit *other)
{
    vec2 way = {other->x - u->x, other->y - u->y};
    if (way.x != w->measured.way.x || way.y != w->measured.way.y) {
        w->measured = (measured_way){way, fix_hypot(way.x, way.y)};
    }
    return w->measured.length;
}

iron_fix distance_as_read(iron_world *w, const unit *u, const unit *other)
{
    if (is_revision_1(w->rules)) {
        return other ? between_centres(w, u, other) : 0;
    }
    if (!other || !other->placed || !u->placed) {
        return FIX_MAX;
    }
    bool has_wall = unit_type(w, u)->obstacle || unit_type(w, other)->obstacle;
    return has_wall ? units_distance(w, u, other) : between_centres(w, u, other);
}

iron_fix reading_distance(iron_world *w, const context *c, const formula *f, unit *u)
{
    return distance_as_read(w, u, other_unit(w, c, f));
}

iron_fix reading_angle_to(iron_world *w, const context *c, const formula *f, unit *u)
{
    const unit *other = other_unit(w, c, f);
    return other ? spot_angle(unit_spot(u), unit_spot(other), u->facing) : 0;
}

iron_fix reading_visible(iron_world *w, const context *c, const formula *f, unit *u)
{
    const unit *other = other_unit(w, c, f);
    if (!other) {
        return 0;
    }
    if (is_revision_1(w->rules)) {
        ray sight = ray_between((vec2){u->x, u->y}, (vec2){other->x, other->y}, 0);
        return fix_truth(obstacles_cast(&w->rules->map, &sight, NULL).with == NULL);
    }
    if (!u->placed || !other->placed) {
        return 0;
    }
    obstacles_charge(w, fix_abs(other->x - u->x) + fix_abs(other->y - u->y), 0);
    return fix_truth(units_in_view(w, u, other));
}

/* Of two operands, from the one of this number. */
static vec2 point_operand(iron_world *w, const context *c, const formula *f, uint32_t first)
{
    iron_fix x = evaluate(w, c, f->operands[first]);
    return (vec2){coordinate_clamp(x), coordinate_clamp(evaluate(w, c, f->operands[first + 1]))};
}

iron_fix place_is_free(iron_world *w, const context *c, const formula *f)
{
    vec2 at = point_operand(w, c, f, 0);
    iron_fix radius = length_clamp(evaluate(w, c, f->operands[2]));
    obstacles_charge(w, 0, radius);
    return fix_truth(walls_free(&w->walls, at, radius, stops_walker(0)));
}

iron_fix points_are_visible(iron_world *w, const context *c, const formula *f)
{
    vec2 from = point_operand(w, c, f, 0);
    vec2 to = point_operand(w, c, f, 2);
    obstacles_charge(w, fix_abs(to.x - from.x) + fix_abs(to.y - from.y), 0);
    return fix_truth(walls_visible(&w->walls, from, to, (wall_filter){BLOCKS_SIGHT, {0, 0}}));
}
