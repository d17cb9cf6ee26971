#ifndef NET_SESSION_H
#define NET_SESSION_H

#include "net/peer/peer.h"
#include "net/sequencer/sequencer.h"

struct iron_session {
    net_context context;
    sequencer *hub; /* NULL on a peer that joins */
    peer *own;      /* NULL on a relay that does not simulate */
    bool has_time;
    uint64_t caller_us, updated_us;
};

#endif
