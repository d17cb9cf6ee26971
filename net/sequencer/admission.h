/* Who gets in and to which seat, and who goes. A hello is first answered with a cookie. One that brings the cookie
 * back is checked against this side's game, and gets the seat of its token, a free seat, or the reason why not. */
#ifndef NET_SEQUENCER_ADMISSION_H
#define NET_SEQUENCER_ADMISSION_H

#include "net/sequencer/state.h"

bool admission_take_hello(sequencer *self, member *who, const uint8_t *datagram, size_t size);
bool admission_take_bye(sequencer *self, member *who, const uint8_t *datagram, size_t size);

/* Frees a link at once. */
void admission_lose(sequencer *self, member *who, const char *how);

/* Frees it once the peer has been told why, in words that follow its name: "was kicked". */
void admission_expel(sequencer *self, member *who, iron_end_reason reason, const char *why);

iron_result admission_kick(sequencer *self, uint32_t number, iron_error *error);

/* "player 3", "players 1, 2", "a spectator" or "the referee". */
const char *member_name(const member *who, char name[MEMBER_NAME_SIZE]);

#endif
