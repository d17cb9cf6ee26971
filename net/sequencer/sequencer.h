/* The half of a session that turns everyone's input into one confirmed stream. This module takes and sends the
 * datagrams, and starts and ends the match. The others share its state (state.h):
 *
 *     admission.h   who gets in and to which seat, and who goes
 *     frames.h      a frame a tick, on time
 *     handover.h    snapshots for those who join late or start afresh
 *     agreement.h   comparing hashes
 *     dispute.h     who is right, when they differ
 *     switchboard.h the lobby: who is there, and their messages
 *     inquiry.h     from a difference to a report and a remedy */
#ifndef NET_SEQUENCER_SEQUENCER_H
#define NET_SEQUENCER_SEQUENCER_H

#include "net/sequencer/state.h"

iron_result sequencer_create(session_core *core, sequencer **created, iron_error *error);
void sequencer_destroy(sequencer *self);

/* The member for the session's own peer. */
member *sequencer_own_member(const sequencer *self);

uint32_t sequencer_link_count(const sequencer *self);

/* Sets the clock back from the next tick, which gives the input of a peer with this round trip the time to arrive. */
void sequencer_count_down(sequencer *self, uint32_t slowest_us);

/* The open member with this connection, or NULL. */
member *sequencer_find(const sequencer *self, uint64_t connection);

bool sequencer_receive(sequencer *self, member *who, const uint8_t *datagram, size_t size);
size_t sequencer_send(sequencer *self, member *who, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* An update is these two. A host's own peer gives its input in between. */
void sequencer_advance(sequencer *self, uint64_t elapsed_us);
void sequencer_settle(sequencer *self);

/* Adds an order to the confirmed stream. */
void sequencer_order(sequencer *self, const stream_order *order);

/* Confirms no more ticks, and ends once those so far are checked. A desync outranks an earlier reason. */
void sequencer_end(sequencer *self, iron_end_reason reason);

/* Stops every parcel in this lane, before its bytes are reused. */
void sequencer_clear_lane(sequencer *self, lane_number lane);

#endif
