/* Prediction and rollback. The world runs ahead of the last confirmed tick on guessed input, and the frame of each
 * tick is kept. When the real frame arrives and is the same, the tick is confirmed without running again. Otherwise
 * the world is rewound, and runs forward anew. Confirmed ticks go to the recorder.
 *
 * A tick is predicted only if it is sure that the journal can still undo it, and that its events can be kept. So a
 * world that changes a great deal predicts fewer ticks than its window, and nothing else comes of it. */
#ifndef NET_PEER_PREDICTOR_H
#define NET_PEER_PREDICTOR_H

#include "net/peer/event_reporter.h"

enum {
    EVIDENCE_LEAD_TICKS = 60, /* how much of what led to a desync its evidence shows */
    USUAL_REWIND_BYTES = 8 << 20
};

/* What a tick was run with, and what came of it. */
typedef struct tick_record {
    uint64_t hash;
    uint32_t check; /* the start of the chain's link, which is what peers compare */
    uint32_t events_dropped;
    bool ended;
    iron_frame frame;
} tick_record;

typedef struct predictor {
    session_core *core;
    iron_world *world;
    event_reporter events;
    uint32_t seats;
    tick_record *ticks; /* a ring, by tick */
    uint32_t tick_capacity;
    iron_tick first_tick; /* the first that ran since the start or the last snapshot */
    iron_tick confirmed;  /* the last that ran with its real frame */
    iron_tick tip;        /* the last that ran at all */
    iron_tick shown;      /* the tip before a rewind, to which prediction returns */

    /* A game's own `load` refused a rewind, so the world is still at `tip`, and the peer cannot go on. */
    bool has_failed;
    iron_error failure;

    iron_recorder *recorder;
    uint32_t recordings;
    char *path, *numbered_path; /* NULL unless recording to a file */
} predictor;

/* Keeps a copy of the path to record to. False if there is no memory. */
bool predictor_init(predictor *self, session_core *core);
iron_result predictor_create_world(predictor *self, const wire_welcome *welcome, iron_error *error);
void predictor_destroy(predictor *self);

/* Makes the world anew, in a predictor that has not started. */
iron_result predictor_replace_world(predictor *self, uint64_t seed, uint32_t players, iron_error *error);

/* Starts a recording from the present state, which must be confirmed. */
void predictor_start(predictor *self);

/* Gives up the predicted ticks and finishes the recording. */
void predictor_stop(predictor *self);

/* Replaces the state of a stopped predictor with a snapshot of the tick before `first_tick`. */
iron_result predictor_load(predictor *self, const byte_buffer *snapshot, iron_tick first_tick, iron_error *error);

/* Writes a snapshot of the confirmed tick. False if it does not fit. */
bool predictor_save(predictor *self, byte_buffer *snapshot);

tick_record *predictor_tick(const predictor *self, iron_tick tick);

void predictor_rewind(predictor *self);
void predictor_confirm(predictor *self, const iron_frame *frame);

/* Whether another tick may be predicted. One always may, after the confirmed tick. */
bool predictor_has_room(const predictor *self);

/* The frame of the next predicted tick, with `inputs` and nothing else in it, to add to before predicting it. */
iron_frame *predictor_guess(predictor *self, const iron_input inputs[IRON_MAX_PLAYERS]);
void predictor_predict(predictor *self);

#endif
