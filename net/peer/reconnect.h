/* A peer whose match outlives its sequencer. Detached, it keeps its world, its recording and its predicted ticks, and
 * confirms nothing. Attached again, it greets the sequencer of the day and says how much of the stream it holds. If
 * that stream begins the same way, the peer goes on from there. If not, it is given a snapshot like any late joiner. */
#ifndef NET_PEER_RECONNECT_H
#define NET_PEER_RECONNECT_H

#include "net/peer/peer.h"

/* Whether losing the link detaches the peer, and does not end it. */
bool peer_outlives_link(const peer *self);

void peer_detach(peer *self);

/* `direct` if the sequencer is in this session. */
void peer_attach(peer *self, bool direct);

/* Whether its world is that at the end of its log, so that it could go on from there, or lead. */
bool peer_is_at_log_end(const peer *self);

/* False if the welcome asks it to go on from anywhere but where it is. */
bool peer_can_follow(const peer *self, const wire_welcome *welcome);

/* Acts on the welcome that has just been taken. True if the peer goes on, and so needs nothing more. */
bool peer_carry_on(peer *self);

/* Marks the replay, and those that follow it, if the match is a fork from `tick` on; -1 if it is none. */
void peer_note_fork(peer *self, iron_tick tick);

/* Marks the replay if it has ticks that no majority is known to hold. For a peer that ends without one. */
void peer_mark_cut_off(peer *self);

#endif
