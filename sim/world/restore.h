/* Making the indexes from the fields, after a snapshot is loaded and when a world is audited. */
#ifndef SIM_WORLD_RESTORE_H
#define SIM_WORLD_RESTORE_H

#include "sim/world/kernel/world.h"

/* Makes every index from the fields. Gives a record that the rules could not have made, or NULL. */
const record *indexes_rebuild(iron_world *w);

#endif
