/* One side's evidence of a desync: a byte for what its re-run showed, then a full replay of the ticks that led to the
 * first bad one. That replay is read out of the journal, so it holds what really happened. */
#ifndef NET_PEER_EVIDENCE_H
#define NET_PEER_EVIDENCE_H

#include "net/peer/predictor.h"

/* Leaves `evidence` empty if the tick is out of reach or memory is short. It rewinds the predicted ticks, and leaves
 * the confirmed state as it was. */
void evidence_gather(predictor *prediction, iron_tick tick, byte_buffer *evidence);

#endif
