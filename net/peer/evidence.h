/* One side's evidence of a desync: what a re-run showed, and a full replay of the ticks that led to the first bad one.
 * That replay is read out of the journal, so it holds what really happened.
 *
 * A large world's replay would take too long to send, and a journal may have lost the tick. So a side also keeps two
 * states, of the bad tick and of the latest, and sends a summary of each (net/desync/groups.h). */
#ifndef NET_PEER_EVIDENCE_H
#define NET_PEER_EVIDENCE_H

#include "net/desync/report.h"
#include "net/peer/predictor.h"

typedef struct evidence {
    byte_buffer parcel;                /* for the sequencer; empty if memory is short */
    byte_buffer states[DESYNC_STATES]; /* snapshots; empty if they are not known */
} evidence;

/* `side` is 0 or 1. It rewinds the predicted ticks, and leaves the confirmed state as it was. The replay goes to the
 * session's core, to be saved with the report. `is_slow` says that some peer has a long round trip. */
void evidence_gather(evidence *self, predictor *prediction, uint64_t inquiry, uint32_t side, iron_tick tick,
                     bool is_slow);

/* Makes the parcel an excerpt of one of the states. */
void evidence_excerpt(evidence *self, const session_core *core, desync_state state, const group_set *groups);

void evidence_release(evidence *self, const session_core *core);

#endif
