#include "sim/world/motion/heights.h"

#include "sim/world/kernel/evaluate.h"

iron_fix unit_height(iron_world *w, const unit *u)
{
    context c = unit_own_context(w, u, (symbol)u->head.def);
    return length_clamp(evaluate(w, &c, unit_type(w, u)->height));
}

heights shape_heights(iron_world *w, const context *c, const shape_def *described, iron_fix z)
{
    if (!described->z[0]) {
        return EVERY_HEIGHT;
    }
    iron_fix bottom = fix_add(z, evaluate(w, c, described->z[0]));
    return (heights){bottom, fix_add(z, evaluate(w, c, described->z[1]))};
}

bool unit_touches_heights(iron_world *w, const unit *u, heights covered)
{
    return covered.bottom <= covered.top &&
           (!unit_type(w, u)->height || (u->z <= covered.top && u->z + unit_height(w, u) >= covered.bottom));
}
