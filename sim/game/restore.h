/* Taking games back in time: rewinding them, and their part of a snapshot. For a world whose rules have games. */
#ifndef SIM_GAME_RESTORE_H
#define SIM_GAME_RESTORE_H

#include "sim/game/games.h"

/* Makes the instances follow their images, after the journal has gone back. If it fails, they are as they were. */
iron_result games_rewind(iron_world *w, iron_error *error);

/* Their fields, as the last groups of a snapshot; the end of the groups; and what they have saved. */
void games_write(const iron_world *w, writer *out);
uint64_t games_snapshot_bound(const iron_world *w);

/* Tells a migration which members the games did not have when the snapshot was saved. */
typedef struct games_patch {
    bool (*is_new)(const void *user, const member_def *leaf);
    const void *user;
} games_patch;

/* Reads a snapshot into the cleared images, and into the spare instances. With a `patch`, which may be NULL, it skips
 * fields that the games do not have, and a flat game's new members get what its `start` gives them. Follow it with
 * games_finish_reading, whatever happens. */
iron_result games_read(iron_world *w, const snapshot_reader *from, const games_patch *patch, iron_error *error);
void games_finish_reading(iron_world *w, bool is_accepted);

/* Makes the spare instance of a flat game what a load would: a new one, with the fields of the image laid over it. */
iron_result game_rebuild_flat(const iron_world *w, game *g, iron_error *error);

#endif
