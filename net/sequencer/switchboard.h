/* The sequencer's side of the lobby: it tells everyone who is there, and passes their messages on. Each member has a
 * port, and the session's own lobby has the last.
 *
 * Memory is bounded and nothing is dropped, so a message stays in its sender's inbox until all who should get it have
 * room. Senders take turns. All the ports together send at a fixed rate, which leaves the link to the match. */
#ifndef NET_SEQUENCER_SWITCHBOARD_H
#define NET_SEQUENCER_SWITCHBOARD_H

#include "net/sequencer/state.h"

/* Also puts the session itself in the lobby. False if there is no memory. */
bool switchboard_create(sequencer *self);
void switchboard_destroy(sequencer *self);

/* Gives a member that has just been admitted a new id and an empty link. */
void switchboard_admit(sequencer *self, const member *who, const wire_hello *hello);

/* Fills in a welcome's part about the lobby. */
void switchboard_welcome(const sequencer *self, const member *who, wire_welcome *welcome);

void switchboard_update(sequencer *self);

bool switchboard_receive(sequencer *self, const member *who, const uint8_t *datagram, size_t size);
size_t switchboard_send(sequencer *self, const member *who, uint8_t datagram[IRON_MAX_DATAGRAM]);

/* Whether every message that has reached the sequencer has reached all who still answer. */
bool switchboard_is_idle(const sequencer *self);

#endif
