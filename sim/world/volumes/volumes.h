/* What projectiles, sweeps and areas share: how they begin, hit and end. Each is a record that acts once in every
 * tick, oldest first, and remembers whom it has hit in entries. */
#ifndef SIM_WORLD_VOLUMES_VOLUMES_H
#define SIM_WORLD_VOLUMES_VOLUMES_H

#include "sim/rules/model/volumes.h"
#include "sim/world/abilities/runs.h"

typedef struct volume {
    record head;
    int64_t source, team, level, target, anchor, run, x, y, z, facing;
    int64_t born, begun, expires, period, traced_until, travelled, hits;
    /* From revision 2. An attached area lies `offset` from its unit for as long as that faces `offset_facing`. `turned`
     * is its direction from its unit's, or the last value of a sweep's `turn`. A projectile's x and y include its
     * `offset`, which it keeps here. */
    int64_t offset_x, offset_y, offset_z, offset_facing, turned;
    chain of_anchor;
    int64_t cause[];
} volume;

static inline spot volume_spot(const volume *v)
{
    return (spot){v->x, v->y, v->z, v->facing, true};
}

static inline const volume_def *volume_def_of(const iron_world *w, const volume *v)
{
    return def_of(w, IRON_KIND_VOLUME, v);
}

typedef struct volume_request {
    const volume_def *made;
    spot at;
    int32_t target;
    iron_fix level;
    param_list params;
    bool tied;
} volume_request;

/* `maker` is its source. It is NULL if that is gone, or if the script has none. */
void volume_create(iron_world *w, const context *c, unit *maker, const volume_request *request);

/* The tick, but for a sweep its unit's time, which stands still in a freeze. */
iron_tick volume_now(const iron_world *w, const volume *v);
context volume_context(const iron_world *w, volume *v);
iron_shape volume_shape(iron_world *w, volume *v);

/* An attached area moves only when it acts. This is where it would be if it did so now. */
spot area_place_now(const iron_world *w, const volume *v);

/* By its heights and its filters. */
bool volume_accepts(iron_world *w, volume *v, const unit *u);

bool volume_has_hit(const iron_world *w, const volume *v, const unit *u);

/* False if there is no room to. */
bool volume_remember(iron_world *w, volume *v, unit *u);

/* The run that made it, or NULL if there was none or it has ended. */
run *volume_run(const iron_world *w, const volume *v);

/* Runs its `on_hit`, and then that of its run. `owed` is NULL, or its run, which gets the hit even if it has ended. */
void volume_hit(iron_world *w, volume *v, unit *u, iron_fix blow, run *owed);
void volume_end(iron_world *w, volume *v, iron_ending how);

/* The phase of hits. */
void volumes_resolve(iron_world *w);

/* What `here` reads: a unit_member. */
iron_fix volume_member_value(const volume *v, int64_t member);

extern const record_kind VOLUME_KIND;

#endif
