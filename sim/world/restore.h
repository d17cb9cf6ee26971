/* Making a state from a snapshot: first its fields, and then the indexes that follow from them. An audit makes the
 * indexes again in the same way. */
#ifndef SIM_WORLD_RESTORE_H
#define SIM_WORLD_RESTORE_H

#include "sim/core/snapshot.h"
#include "sim/world/kernel/world.h"

/* Replaces the fields with a snapshot's. One that the rules cannot have is an error or, if lenient, left out. */
iron_result fields_read(iron_world *w, const snapshot_reader *from, bool is_lenient, iron_error *error);

/* Makes one record's indexes, after those of the tables before its own. False if the rules could not have made it. */
bool record_restore(iron_world *w, record *row);

/* Makes every index from the fields. Gives a record that the rules could not have made, or NULL. */
const record *indexes_rebuild(iron_world *w);

#endif
