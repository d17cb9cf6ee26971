/* A session is a sequencer, a peer, or both. The sequencer (net/sequencer/) puts everyone's input in order and
 * simulates nothing. The peer (net/peer/) simulates, and orders nothing. A host has both, and session.c carries the
 * datagrams between them as if they were on two machines.
 *
 * Nothing here has a socket or a clock: the caller brings the datagrams and the time. docs/wire.md gives their
 * bytes. */
#ifndef NET_SESSION_H
#define NET_SESSION_H

#include "net/peer/peer.h"
#include "net/sequencer/sequencer.h"

struct iron_session {
    session_core core;
    sequencer *sequencer; /* NULL on a peer that joins */
    peer *peer;           /* NULL on a relay that does not simulate */
    bool has_time;
    uint64_t caller_us, updated_us;
    int64_t flowing_ticks; /* how many the sequencer had confirmed when it last waited for nobody, and when that was */
    uint64_t flowing_us;
};

#endif
