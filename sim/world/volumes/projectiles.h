/* One tick of a projectile. Its whole path in the tick is tested, so no speed lets it pass through anything. */
#ifndef SIM_WORLD_VOLUMES_PROJECTILES_H
#define SIM_WORLD_VOLUMES_PROJECTILES_H

#include "sim/world/volumes/volumes.h"

void projectile_fly(iron_world *w, volume *v);

/* For one that has an `offset`: moves it by however much that has changed. True if an obstacle stops it on the way. */
bool projectile_follow_offset(iron_world *w, const context *c, volume *v);

iron_fix projectile_radius(iron_world *w, const context *c, const volume *v);

/* Hits the units that it has touched, in their order, until it can pierce no more. The key of each is how far along
 * `path` that happened, and the projectile is put there for the hit. */
void projectile_hit(iron_world *w, const context *c, volume *v, span touched, const ray *path,
                    iron_fix travelled_before);

#endif
