/* Taking over: makes a session what the election says that it is. A follower's peer is attached to the leader, a peer
 * with no leader is detached, the winner gets a sequencer, and a leader that is deposed loses its own.
 *
 *     net/election/election.h   who may lead
 *     net/common/succession.h   what every peer keeps for that day
 *     net/sequencer/tenure.h    the leader's side
 *     net/peer/reconnect.h      a follower's
 *     calls.h                   how the peers reach each other
 *     campaign.h                when to stand
 *
 * Only a session with the option has a `takeover`, and the last three functions are only for those. */
#ifndef NET_TAKEOVER_TAKEOVER_H
#define NET_TAKEOVER_TAKEOVER_H

#include "net/takeover/calls.h"

/* False if there is no memory. Destroy it either way. */
bool takeover_create(iron_session *session);
void takeover_destroy(iron_session *session);

/* Takes a notice. */
bool takeover_receive(iron_session *session, uint32_t link, const uint8_t *datagram, size_t size);

/* Before and after the rest of an update. The first may give the session a sequencer, or take it away. */
void takeover_begin_update(iron_session *session);
void takeover_end_update(iron_session *session);

#endif
