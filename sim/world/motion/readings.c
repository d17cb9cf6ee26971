#include "sim/world/motion/readings.h"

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

iron_fix reading_distance(iron_world *w, const context *c, const formula *f, unit *u)
{
    const unit *other = other_unit(w, c, f);
    return other ? spot_distance(unit_spot(u), unit_spot(other)) : 0;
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
    ray sight = ray_between((vec2){u->x, u->y}, (vec2){other->x, other->y}, 0);
    return fix_truth(obstacles_cast(&w->rules->map, &sight, NULL).with == NULL);
}
