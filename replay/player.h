/* The player, as the verifier and the diff drive it. It steps a world of its own with the recorded frames, and compares
 * each tick with the recorded hash. To seek, it rewinds or loads a keyframe, and steps from there. */
#ifndef REPLAY_PLAYER_H
#define REPLAY_PLAYER_H

#include "replay/replay.h"

struct iron_player {
    iron_replay *replay;
    iron_world *world;
    const iron_world_info *state;
    iron_player_info info;
    replay_chunk chunk;
    byte_buffer start; /* a snapshot of the world before the first tick */
    uint64_t work;
    iron_error stopped; /* by a ceiling, perhaps in the middle of a tick */

    iron_tick clock_tick, clock_seen; /* the clock, and where the player was when it was last read */
    int64_t clock_fraction;           /* in millionths of millionths of a tick */

    bool patched; /* it has rules other than the replay's */
    controls controls;
    control_map map;
    iron_frame mapped_frame;
};

/* A player that is not `seekable` only steps, and its world keeps no history. */
iron_result replay_player_create(iron_replay *replay, const iron_rules *rules, bool seekable, iron_player **player,
                                 iron_error *error);

/* Runs the next tick, which the replay must have. */
iron_result replay_player_advance(iron_player *self, iron_error *error);

#endif
