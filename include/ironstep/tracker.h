/* A tracker tells a renderer what has come, what has gone, and where to draw the rest. It follows any world: the game's
 * own, a replay player's or a session's. It finds rollbacks and seeks by itself. Once a frame:
 *
 *     iron_tracker_update(tracker, world, fraction, elapsed_us, &error);
 *     for (uint32_t i = 0; (track = iron_tracker_track(tracker, i)); i++) {
 *         if (track->state == IRON_TRACK_GONE) { free_sprite(track->key); continue; }
 *         if (track->state == IRON_TRACK_NEW) { make_sprite(track->key, track->name); }
 *         place_sprite(track->key, track->drawn, track->drawn_facing);
 *     }
 *
 * KEYS. A rollback hands out ids and handles afresh, so one of them may come to mean something else. A key means one
 * unit or volume, and is never 0. For a world that rolls back, set `stable_keys` in its options or its session's. A key
 * is then made from the tick, the type and the maker, so a thing that is made again keeps it whatever its id.
 * Otherwise, and for what was loaded from a snapshot, it is made from the id and the type. Keys are no part of the
 * state. */
#ifndef IRONSTEP_TRACKER_H
#define IRONSTEP_TRACKER_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The key of a unit or a volume, or 0 if it is gone. With `stable_keys`, one that went in the last step still has its
 * key. */
IRON_API uint64_t iron_unit_key(const iron_world *world, iron_unit unit);
IRON_API uint64_t iron_volume_key(const iron_world *world, uint32_t handle);

typedef struct iron_tracker iron_tracker;

typedef struct iron_tracker_options {
    size_t size;
    iron_allocator allocator;
    uint32_t smoothing_ms; /* about two thirds of a correction are drawn within this time; 0 for at once. Default 100 */
} iron_tracker_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_tracker_options_init(iron_tracker_options *options, size_t size);

/* `options` may be NULL. */
IRON_API iron_result iron_tracker_create(const iron_tracker_options *options, iron_tracker **tracker,
                                         iron_error *error);
IRON_API void iron_tracker_destroy(iron_tracker *tracker);

/* Looks at the world, between its steps and on its thread. `fraction` is how far to draw from the tick before the
 * world's towards the world's, from 0 to 1, and `elapsed_us` the time since the last update. With a NULL world
 * every track ends. It allocates only when there is more to track than ever before. If that fails, it changes
 * nothing. */
IRON_API iron_result iron_tracker_update(iron_tracker *tracker, const iron_world *world, iron_fix fraction,
                                         uint64_t elapsed_us, iron_error *error);

typedef enum iron_track_state {
    IRON_TRACK_NEW = 0, /* the last update did not have it. One whose end was only predicted can be new again */
    IRON_TRACK_KEPT = 1,
    IRON_TRACK_GONE = 2 /* it has ended, or was only predicted. The other members are as they last were */
} iron_track_state;

/* One unit or volume. */
typedef struct iron_track {
    uint64_t key;
    iron_track_state state;
    iron_unit unit;         /* its id at present, or a volume's source */
    uint32_t volume_handle; /* a volume's handle at present; 0 for a unit */
    bool placed;            /* it has a position */
    bool jumped;            /* since the last update it appeared or teleported, or the world jumped: cut its trail */
    iron_name name;         /* of the unit's type, or of the volume */

    iron_vec drawn; /* where to draw it: between `previous` and `position`, less what remains of its corrections */
    iron_fix drawn_facing;

    /* For a renderer that interpolates by itself. */
    iron_vec position, previous; /* in the world's tick, and in the one before. The same if it jumped in that tick */
    iron_fix facing, previous_facing;
    iron_vec correction; /* how far a rollback has moved it, at the moment that the last update showed */
} iron_track;

/* One track of the last update, or NULL past the end. Those that are gone come first, then units and then volumes,
 * oldest first. Valid until the next update. */
IRON_API const iron_track *iron_tracker_track(const iron_tracker *tracker, uint32_t index);

/* The track with this key, or NULL if there is none or it is gone. */
IRON_API const iron_track *iron_tracker_find(const iron_tracker *tracker, uint64_t key);

#ifdef __cplusplus
}
#endif

#endif
