/* One tick of an area: who has left, who has come in, and who is hit. An entry says that a unit is inside. */
#ifndef SIM_WORLD_VOLUMES_AREAS_H
#define SIM_WORLD_VOLUMES_AREAS_H

#include "sim/world/volumes/volumes.h"

void area_cover(iron_world *w, volume *v);

/* Everyone inside leaves. */
void area_empty(iron_world *w, volume *v);

#endif
