#include "sim/world/volumes/sweeps.h"

#include "sim/world/motion/grid.h"

enum { DEGREES_PER_TRACE = 10 };

/* A turning blade strikes across its length; one that is held still strikes away from its unit. */
static void trace(iron_world *w, const context *c, volume *v, iron_fix swing)
{
    region blade = region_of(volume_shape(w, v));
    span touched = grid_in_region(w, c, &blade);
    for (uint32_t i = 0; i < touched.count && is_live(v); i++) {
        unit *u = row_at(&w->s, touched.at[i].at);
        if (!volume_has_hit(w, v, u) && volume_accepts(w, v, u) && volume_remember(w, v, u)) {
            iron_fix outward = spot_angle(volume_spot(v), unit_spot(u), v->facing);
            iron_fix across = swing > 0 ? 90 * FIX_ONE : -90 * FIX_ONE;
            volume_hit(w, v, u, swing ? angle_wrap(outward + across) : outward);
        }
    }
    span_drop(w, touched);
}

void sweep_trace(iron_world *w, volume *v, const unit *anchor)
{
    const volume_def *d = volume_def_of(w, v);
    context c = volume_context(w, v);
    iron_fix facing = angle_wrap(fix_add(anchor->facing, evaluate_or(w, &c, d->turn, 0)));
    iron_fix swing = d->turn && v->begun ? angle_wrap(facing - v->facing) : 0;
    int64_t steps = fix_max(1, (fix_abs(swing) + DEGREES_PER_TRACE * FIX_ONE - 1) / (DEGREES_PER_TRACE * FIX_ONE));
    SET(w, v, x, anchor->x);
    SET(w, v, y, anchor->y);
    SET(w, v, z, anchor->z);
    for (int64_t left = steps - 1; left >= 0 && is_live(v); left--) {
        SET(w, v, facing, angle_wrap(facing - swing * left / steps));
        if (!d->notify || w->now <= v->traced_until) {
            trace(w, &c, v, swing);
        }
    }
}
