/* The guest's end of connecting. It tries each address of the invite's host in turn, a handshake at a time, until
 * one is over or the time is up. What the attempts learn on the way decides what the error says. */
#ifndef NET_UDP_CALLER_H
#define NET_UDP_CALLER_H

#include "net/udp/driver.h"

/* Looks the place up, for a driver that has its key. The connection will be this link of the session. */
iron_result caller_start(iron_udp *udp, const endpoint *place, uint32_t link, iron_error *error);

/* Starts the handshake, again if need be, and sets udp->failure when it is time to give up. */
void caller_advance(iron_udp *udp, iron_session *session);

/* The handshake is over. */
void caller_open(iron_udp *udp, connection *opened);

#endif
