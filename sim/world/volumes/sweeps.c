#include "sim/world/volumes/sweeps.h"

#include "sim/world/motion/grid.h"

enum { DEGREES_PER_TRACE = 10 };
#define FULL_TURN (360 * FIX_ONE)

/* A turning blade strikes across its length; one that is held still strikes away from its unit. */
static iron_fix blow_direction(const volume *v, const unit *u, iron_fix swing)
{
    iron_fix outward = spot_angle(volume_spot(v), unit_spot(u), v->facing);
    return swing ? angle_wrap(outward + (swing > 0 ? 90 * FIX_ONE : -90 * FIX_ONE)) : outward;
}

/* A blow has its volume as `key`, its direction as `value`, its target as `at` and its run as `extra`. Without `blows`,
 * it strikes at once. */
static void trace(iron_world *w, const context *c, volume *v, iron_fix swing, span *blows)
{
    region blade = region_of(volume_shape(w, v));
    span touched = grid_in_region(w, c, &blade);
    for (uint32_t i = 0; i < touched.count && is_live(v); i++) {
        unit *u = row_at(&w->s, touched.at[i].at);
        if (volume_has_hit(w, v, u) || !volume_accepts(w, v, u) || !volume_remember(w, v, u)) {
            continue;
        }
        if (blows) {
            /* `touched` began where `blows` ends, so this overwrites only what has been read. */
            blows->at[blows->count++] = (sortable){v->head.id, blow_direction(v, u, swing), row_link_of(&w->s, u),
                                                   row_link_of(&w->s, volume_run(w, v))};
        } else {
            volume_hit(w, v, u, blow_direction(v, u, swing), NULL);
        }
    }
    span_drop(w, blows ? (span){blows->at + blows->count, 0} : touched);
}

/* Moves it to its unit, and turns it by `swing` to end at `facing`. */
static void swing_to(iron_world *w, const context *c, volume *v, const unit *anchor, iron_fix facing, iron_fix swing,
                     span *blows)
{
    int64_t steps = fix_max(1, (fix_abs(swing) + DEGREES_PER_TRACE * FIX_ONE - 1) / (DEGREES_PER_TRACE * FIX_ONE));
    SET(w, v, x, anchor->x);
    SET(w, v, y, anchor->y);
    SET(w, v, z, anchor->z);
    for (int64_t left = steps - 1; left >= 0 && is_live(v); left--) {
        SET(w, v, facing, angle_wrap(facing - swing * left / steps));
        if (!volume_def_of(w, v)->notify || w->now <= v->traced_until) {
            trace(w, c, v, swing, blows);
        }
    }
}

/* It takes the shorter way from its last direction, whichever way its formula went. */
void sweep_trace_in_revision_1(iron_world *w, volume *v, const unit *anchor)
{
    const formula *turn = volume_def_of(w, v)->turn;
    context c = volume_context(w, v);
    iron_fix facing = angle_wrap(fix_add(anchor->facing, evaluate_or(w, &c, turn, 0)));
    swing_to(w, &c, v, anchor, facing, turn && v->begun ? angle_wrap(facing - v->facing) : 0, NULL);
}

static void choose_targets(iron_world *w, volume *v, const unit *anchor, span *blows)
{
    const formula *turn = volume_def_of(w, v)->turn;
    context c = volume_context(w, v);
    iron_fix turned = evaluate_or(w, &c, turn, 0);
    iron_fix swing = 0;
    if (turn && v->begun) {
        iron_fix unit_turned = angle_wrap(anchor->facing - v->facing + angle_wrap(v->turned));
        swing = fix_add(fix_sub(turned, v->turned), unit_turned);
    }
    /* Further rounds would pass nobody new. */
    if (fix_abs(swing) > FULL_TURN) {
        swing = swing % FULL_TURN + (swing > 0 ? FULL_TURN : -FULL_TURN);
    }
    SET(w, v, turned, turned);
    swing_to(w, &c, v, anchor, angle_wrap(anchor->facing + angle_wrap(turned)), swing, blows);
}

span sweeps_choose_targets(iron_world *w, const sortable *volumes, uint32_t count)
{
    span blows = span_begin(w);
    for (uint32_t i = 0; i < count; i++) {
        volume *v = row_at(&w->s, volumes[i].at);
        const unit *anchor = volume_def_of(w, v)->style == VOLUME_SWEEP ? unit_find(w, v->anchor) : NULL;
        if (anchor && !unit_is_frozen(w, anchor)) {
            choose_targets(w, v, anchor, &blows);
            SET(w, v, begun, 1);
        }
    }
    return blows;
}

span sweep_strike(iron_world *w, volume *v, span blows)
{
    bool has_stopped = false;
    for (; blows.count && blows.at->key == v->head.id; blows.at++, blows.count--) {
        unit *u = row_at(&w->s, blows.at->at);
        run *r = row_at(&w->s, blows.at->extra);
        if (has_stopped || !is_live(u)) {
            continue;
        }
        /* Only its own `end`, or its run's, spares the rest: that is how a sweep hits just one. */
        w->told_to_end = NULL;
        volume_hit(w, v, u, blows.at->value, r);
        has_stopped = w->told_to_end == &v->head || (r && w->told_to_end == &r->head);
    }
    return blows;
}
