/* A world: one match. Use it from one thread at a time; two worlds share nothing that changes. */
#ifndef IRONSTEP_WORLD_H
#define IRONSTEP_WORLD_H

#include "event.h"
#include "frame.h"
#include "rules.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iron_world iron_world;

typedef struct iron_world_options {
    size_t size;
    iron_allocator allocator;
    uint64_t seed;
    uint32_t players;      /* seats 0 to players - 1 join in tick 0; others may join by a frame. Default 0 */
    uint32_t max_events;   /* in one step; the rest are counted and dropped. Default 16,384 */
    uint32_t rewind_ticks; /* how many ticks to keep for rewinding. Default 128 */
    size_t rewind_bytes;   /* and in how much memory, at 16 bytes a write. Default 8 MiB */
    bool stable_keys;      /* keys survive a rewind: see tracker.h. Default false */
} iron_world_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_world_options_init(iron_world_options *options, size_t size);

/* How many bytes iron_world_create would take. Most of it is never touched by a small match. */
IRON_API uint64_t iron_world_memory(const iron_rules *rules, const iron_world_options *options);

/* Takes all the memory that the world will ever use. The rules must outlive it. `options` may be NULL. */
IRON_API iron_result iron_world_create(const iron_rules *rules, const iron_world_options *options, iron_world **world,
                                       iron_error *error);
IRON_API void iron_world_destroy(iron_world *world);

/* Runs the next tick. It cannot fail. A NULL frame is a neutral one. Once the match has ended, only the tick and the
 * players' input still change. */
IRON_API void iron_world_step(iron_world *world, const iron_frame *frame);

typedef struct iron_world_info {
    const iron_rules *rules;
    uint64_t seed;
    uint32_t players;      /* as in the options */
    uint64_t joined;       /* a bit for each player in the match now */
    iron_tick tick;        /* the last that ran */
    iron_tick oldest_tick; /* the furthest that iron_world_rewind can go */
    uint64_t hash;         /* of the state */
    uint8_t link[16];      /* the chain of every hash so far */
    bool ended;
    iron_name result;        /* once it has ended */
    iron_fix winner;         /* likewise: a team's or a player's number, as the rules choose; -1 for none */
    uint32_t event_count;    /* of the last step */
    uint32_t events_dropped; /* likewise */
    uint32_t work;           /* likewise, as `limits.work_per_tick` counts it */
} iron_world_info;

/* Valid as long as the world, and always up to date. */
IRON_API const iron_world_info *iron_world_describe(const iron_world *world);

/* One event of the last step, oldest first, or NULL past the end. It and its params are valid until the world next
 * steps, rewinds or loads. */
IRON_API const iron_event *iron_world_event(const iron_world *world, uint32_t index);

/* Goes back to just after `tick` ran. Past the history that was kept it is IRON_ERROR_LIMIT, and changes nothing. */
IRON_API iron_result iron_world_rewind(iron_world *world, iron_tick tick, iron_error *error);

/* Writes a snapshot and its size. If it does not fit, it is IRON_ERROR_LIMIT and `size` is the room needed. The same
 * state gives the same bytes on every platform. It does not allocate. */
IRON_API iron_result iron_world_save(const iron_world *world, void *buffer, size_t capacity, size_t *size,
                                     iron_error *error);

/* Replaces the state with a snapshot taken under the same rules, and forgets the history. A snapshot that fails its
 * checks changes nothing. It does not allocate. */
IRON_API iron_result iron_world_load(iron_world *world, const void *snapshot, size_t size, iron_error *error);

/* Input for a player from the `bot` of its unit, or seeded random input where there is none. A player with no unit gets
 * no input if any type has a `bot`. It is a function of the state, the player and the seed. It sets that player's input
 * in `frame`, and may add commands to it. */
IRON_API void iron_world_bot(const iron_world *world, uint32_t player, uint64_t seed, iron_frame *frame);

#ifdef __cplusplus
}
#endif

#endif
