/* A session is a sequencer, a peer, or both. The sequencer (net/sequencer/) puts everyone's input in order and
 * simulates nothing. The peer (net/peer/) simulates, and orders nothing. A host has both, and session.c carries the
 * datagrams between them as if they were on two machines.
 *
 * Nothing here has a socket or a clock: the caller brings the datagrams and the time. docs/internals/wire.md gives
 * their bytes. */
#ifndef NET_SESSION_H
#define NET_SESSION_H

#include "net/peer/peer.h"
#include "net/sequencer/sequencer.h"

struct iron_session {
    session_core core;
    sequencer *sequencer;      /* NULL on a peer that joins */
    peer *peer;                /* NULL on a relay that does not simulate */
    struct takeover *takeover; /* NULL without the option */
    bool has_time;
    uint64_t caller_us, updated_us;
    int64_t flowing_ticks; /* how many the sequencer had confirmed when it last waited for nobody, and when that was */
    uint64_t flowing_us;
};

/* Carries datagrams between the sequencer and the session's own peer, until neither has more to say. */
void session_exchange(iron_session *session);

/* For a new sequencer, once the session's own peer has its world. */
iron_result session_make_room_for_snapshot(iron_session *session, iron_error *error);

/* For the option `resume`: the first brings the other options into line with it, and the second gives it to a new
 * sequencer. */
iron_result session_check_resume(const iron_rules *rules, iron_session_options *options, iron_error *error);
iron_result session_resume(iron_session *session, iron_error *error);

#endif
