#include "sim/world/volumes/areas.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/motion/grid.h"
#include "sim/world/volumes/auras.h"

static bool tracks_units(const volume_def *d)
{
    return d->aura || d->on_enter.actions.count || d->on_exit.actions.count;
}

static void leave(iron_world *w, volume *v, entry *inside)
{
    context c = volume_context(w, v);
    c.target = (int32_t)inside->key;
    owned_remove(w, &inside->base);
    aura_release(w, &c, v, inside);
    hook_run(w, &c, &volume_def_of(w, v)->on_exit);
}

static void let_leave(iron_world *w, volume *v, span staying)
{
    context c = volume_context(w, v);
    span inside = entries_of(w, &c, &v->head, w->rules->builtins[BUILTIN_INSIDE]);
    for (uint32_t i = 0; i < inside.count; i++) {
        entry *row = row_at(&w->s, inside.at[i].at);
        if (is_live(row) && !sorted_find(staying.at, staying.count, row->key)) {
            leave(w, v, row);
        }
    }
    span_drop(w, inside);
}

void area_empty(iron_world *w, volume *v)
{
    let_leave(w, v, span_begin(w));
}

static void enter_or_stay(iron_world *w, volume *v, unit *u)
{
    symbol name = w->rules->builtins[BUILTIN_INSIDE];
    entry *inside = entry_find(w, &v->head, name, u->head.id);
    bool is_entering = !inside;
    if (inside && is_revision_1(w->rules)) {
        return;
    }
    context c = volume_context(w, v);
    inside = is_entering ? entry_put(w, &c, &v->head, name, u, FIX_ONE) : inside;
    c.target = unit_id(u);
    if (inside) {
        aura_apply(w, &c, v, u, inside, is_entering);
    }
    if (is_entering && is_live(inside)) {
        hook_run(w, &c, &volume_def_of(w, v)->on_enter);
    }
}

static bool hits_now(const iron_world *w, const volume *v, const volume_def *d)
{
    if (v->period) {
        return !v->begun || (w->now - v->born) % v->period == 0;
    }
    return d->on_hit.actions.count || !tracks_units(d);
}

void area_cover(iron_world *w, volume *v)
{
    const volume_def *d = volume_def_of(w, v);
    bool hits = hits_now(w, v, d);
    if (!hits && !tracks_units(d)) {
        return;
    }
    context c = volume_context(w, v);
    region covered = region_of(volume_shape(w, v));
    span found = grid_in_region(w, &c, &covered);
    span accepted = {found.at, 0};
    for (uint32_t i = 0; i < found.count; i++) {
        if (volume_accepts(w, v, row_at(&w->s, found.at[i].at))) {
            accepted.at[accepted.count++] = found.at[i];
        }
    }
    if (tracks_units(d)) {
        let_leave(w, v, accepted);
    }
    for (uint32_t i = 0; i < accepted.count; i++) {
        unit *u = row_at(&w->s, accepted.at[i].at);
        if (tracks_units(d) && is_live(v) && is_live(u)) {
            enter_or_stay(w, v, u);
        }
        if (hits && is_live(v) && is_live(u) && (v->period || (!volume_has_hit(w, v, u) && volume_remember(w, v, u)))) {
            volume_hit(w, v, u, spot_angle(volume_spot(v), unit_spot(u), v->facing), NULL);
        }
    }
    span_drop(w, found);
}
