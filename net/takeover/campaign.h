/* When to stand, and when to fork. The election is safe whatever this decides. Its aim is that one peer stands, that it
 * is the one who has confirmed the most, so that nobody's replay forks needlessly, and that nobody waits long for the
 * dead. */
#ifndef NET_TAKEOVER_CAMPAIGN_H
#define NET_TAKEOVER_CAMPAIGN_H

#include "net/takeover/state.h"

/* For a peer that follows nobody. */
void campaign_update(iron_session *session);

/* The peer has just voted for another, and gives it time to win. */
void campaign_note_vote(iron_session *session);

/* Whether the caller has asked to go on, no majority has been in reach for a while, and no peer that would go on too
 * is better placed. */
bool campaign_should_fork(iron_session *session);

/* One that no peer who has been heard has entered. */
uint64_t campaign_next_epoch(const session_core *core);

#endif
