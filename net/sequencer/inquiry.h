/* Takes a desync from its discovery to its remedy. It orders evidence from one member on each side, sends everyone
 * the case (net/desync/report.h), and then stops the match, or drops or resyncs those who differ. If the evidence
 * lacks a replay, it first orders excerpts of the two states (net/desync/groups.h). */
#ifndef NET_SEQUENCER_INQUIRY_H
#define NET_SEQUENCER_INQUIRY_H

#include "net/sequencer/state.h"

/* Every member that differs is marked as a suspect already. */
void inquiry_open(sequencer *self, iron_tick tick, iron_verdict verdict, const member *first, member *second);
void inquiry_update(sequencer *self);
void inquiry_take_piece(sequencer *self, member *who, const lane_piece *piece);

/* Frees the evidence. */
void inquiry_release(sequencer *self);

static inline bool inquiry_holds_match(const sequencer *self)
{
    return self->inquiry.state != INQUIRY_NONE && self->inquiry.holds_match;
}

#endif
