/* Brings in those who join late or start afresh. The sequencer has no world of its own to give, so it orders a
 * snapshot from a member, the donor, and passes it on once the players have agreed on its tick. The newcomer reads
 * the confirmed stream from there on. Nobody loads for ever: one whose snapshot stops coming, or takes longer than the
 * stream is kept, is put out and told why. */
#ifndef NET_SEQUENCER_HANDOVER_H
#define NET_SEQUENCER_HANDOVER_H

#include "net/sequencer/state.h"

/* Starts a new sequencer at `first_tick`, with these seats and a copy of the packed snapshot of the tick before, which
 * is kept until the match starts. False if there is no memory. */
bool handover_resume(sequencer *self, iron_tick first_tick, uint64_t seats, const byte_buffer *snapshot);

/* Welcomes a member to the stream from `offset` on, where `first_tick` begins. */
void handover_place(sequencer *self, member *who, iron_tick first_tick, uint64_t offset);

/* Makes an open member start afresh, from a snapshot if the match has begun. */
void handover_restart(sequencer *self, member *who);

/* The same for one that has gone wrong or fallen behind, which the option max_resyncs limits. */
bool handover_may_resync(const sequencer *self, const member *who);
void handover_resync(sequencer *self, member *who);

/* Gives up a snapshot that is on its way if it is from before `tick`, so that nobody starts from it and runs that tick.
 */
void handover_skip_past(sequencer *self, iron_tick tick);

void handover_update(sequencer *self);
void handover_take_piece(sequencer *self, member *who, const lane_piece *piece);

#endif
