/* A peer's part in the match. An update is peer_prepare and then these three, in order. A host lets its sequencer
 * answer the sample, and confirms again, before it predicts. */
#ifndef NET_PEER_PLAY_H
#define NET_PEER_PLAY_H

#include "net/peer/peer.h"

/* Runs the confirmed ticks that have arrived. */
void play_confirm(peer *self);

/* Takes the player's input for each tick that is due, and queues it for the sequencer. */
void play_sample(peer *self);

/* Runs on past the confirmed ticks, guessing that the other players' input stays as it was. */
void play_predict(peer *self, uint64_t elapsed_us);

/* For a new connection: sends again the input that was taken for the ticks from `first` on. */
void play_repeat_turns(peer *self, iron_tick first);

#endif
