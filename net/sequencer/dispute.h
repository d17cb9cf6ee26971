/* Decides who is right, when players differ over a tick: the referee if there is one, or else the majority. Everyone
 * who ran the tick has a say, even one that was lagging too far to vote, so a tick that a minority agreed among
 * itself can be taken back. */
#ifndef NET_SEQUENCER_DISPUTE_H
#define NET_SEQUENCER_DISPUTE_H

#include "net/sequencer/state.h"

/* Players differ over `tick`, and over none before it. Opens an inquiry, or sets `disputed` and is called again. */
void dispute_judge(sequencer *self, iron_tick tick);

#endif
