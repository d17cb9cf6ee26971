/* A peer's world: confirmed ticks, predicted ones beyond them, and going back when a prediction was wrong. */
#ifndef NET_PEER_PREDICTOR_H
#define NET_PEER_PREDICTOR_H

#include "net/peer/event_reporter.h"

enum { EVIDENCE_LEAD_TICKS = 60 }; /* how much of what led to a desync its evidence shows */

/* What a tick was run with, and what came of it. */
typedef struct tick_slot {
    uint64_t hash;
    uint32_t check; /* the start of the chain's link, which is what peers compare */
    bool ended;
    iron_frame frame;
} tick_slot;

typedef struct timeline {
    net_context *context;
    iron_world *world;
    bulletin events;
    uint32_t seats;
    tick_slot *slots; /* a ring, by tick */
    uint32_t slot_count;
    iron_tick first_tick; /* the first that ran since the start or the last snapshot */
    iron_tick confirmed, tip;
    iron_tick shown; /* the tip before a rewind, to which prediction returns */

    iron_recorder *recorder;
    uint32_t recordings;
    char *path, *numbered_path; /* NULL unless recording to a file */
} timeline;

/* Keeps a copy of the path to record to. False if there is no memory. */
bool timeline_init(timeline *line, net_context *context);
iron_result timeline_create_world(timeline *line, const wire_welcome *welcome, iron_error *error);
void timeline_destroy(timeline *line);

/* Starts a recording from the present state, which must be confirmed. */
void timeline_start(timeline *line);

/* Gives up the predicted ticks and finishes the recording. */
void timeline_stop(timeline *line);

/* Replaces the state of a stopped timeline with a snapshot of the tick before `first_tick`. */
iron_result timeline_load(timeline *line, const byte_buffer *snapshot, iron_tick first_tick, iron_error *error);

/* Writes a snapshot of the confirmed tick. False if it does not fit. */
bool timeline_save(timeline *line, byte_buffer *snapshot);

tick_slot *timeline_slot(const timeline *line, iron_tick tick);

/* These two fail only if the journal has lost the confirmed tick. */
bool timeline_rewind(timeline *line);
bool timeline_confirm(timeline *line, const iron_frame *frame);

/* The frame of the next predicted tick, with `inputs` and nothing else in it, to add to before predicting it. */
iron_frame *timeline_guess(timeline *line, const iron_input inputs[IRON_MAX_PLAYERS]);
void timeline_predict(timeline *line);

#endif
