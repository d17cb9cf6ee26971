/* One tick of a projectile. Its whole path in the tick is tested, so no speed lets it pass through anything. */
#ifndef SIM_WORLD_VOLUMES_PROJECTILES_H
#define SIM_WORLD_VOLUMES_PROJECTILES_H

#include "sim/world/volumes/volumes.h"

void projectile_fly(iron_world *w, volume *v);

#endif
