/* A frame a tick, on time. Each seat's input is taken into the next frame as it arrives. The frame is confirmed once
 * its tick is due and every seat that is waited for has given its input. Under a deadline, a late seat is left
 * behind. */
#ifndef NET_SEQUENCER_FRAMES_H
#define NET_SEQUENCER_FRAMES_H

#include "net/sequencer/state.h"

/* Confirms each tick that is due and has its input. */
void frames_confirm(sequencer *self);

/* Drops the input and commands that a member's seats have given, and stops waiting for them. */
void frames_forget_input(sequencer *self, const member *who);

#endif
