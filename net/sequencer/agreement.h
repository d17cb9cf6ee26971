/* Finds desyncs by comparing hashes. Each member reports a hash for every confirmed tick. A tick is agreed when all
 * the voters have the same; other members, such as spectators, are checked against that afterwards. */
#ifndef NET_SEQUENCER_AGREEMENT_H
#define NET_SEQUENCER_AGREEMENT_H

#include "net/sequencer/state.h"

void agreement_take_hashes(member *who, const peer_status *status);
void agreement_update(sequencer *self);

/* Whether the match has run as far past the last agreed tick as it may. Under a deadline, those who are to blame lose
 * their vote. */
bool agreement_holds_back(sequencer *self);

/* Whether `who` is the better one to give a snapshot or evidence. The session's own peer needs no network. After it
 * comes one that has been heard from lately, and then the lowest seat. `other` may be NULL. */
bool agreement_prefers(const sequencer *self, const member *who, const member *other);

/* The best such voter, other than `except`, or NULL. */
member *agreement_witness(const sequencer *self, const member *except);

#endif
