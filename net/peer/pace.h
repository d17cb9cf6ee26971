/* A peer's clock. It runs far enough ahead of the sequencer's that input arrives just in time, and gets there by
 * changing speed a little, so that nobody sees a skip. Clocks count millionths of a tick. */
#ifndef NET_PEER_PACE_H
#define NET_PEER_PACE_H

#include "net/common/session_core.h"

typedef struct pace {
    bool measured, started;
    int64_t rtt_us, jitter_us;
    iron_fix loss;
    int64_t loss_samples;
    int64_t reference; /* the sequencer's clock when what is sent now arrives; for a spectator, when it was sent */
    int64_t clock;     /* tick t is due at t whole ticks */
    int32_t wanted_delay;
    uint32_t delay, ticks_since_change;
} pace;

/* Takes in a status. `missed` statuses were lost since the one before. */
void pace_observe(pace *pacing, const session_core *core, const sequencer_status *status, uint64_t missed);

void pace_advance(pace *pacing, const session_core *core, uint64_t elapsed_us);

/* In place of those two, for the peer in the sequencer's own session. */
void pace_follow(pace *pacing, const session_core *core, int64_t clock);

/* Call it for each input taken. Now and then it moves the input delay a tick towards the one wanted. */
void pace_count_tick(pace *pacing, const session_core *core);

/* The last tick that is due. */
iron_tick pace_due_tick(const pace *pacing);

#endif
