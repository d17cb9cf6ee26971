/* What a driver adds for a match that can be taken over: a listener on a peer that joined, and a caller for each call
 * that the session makes. Each of these branches is a driver of its own, with its own socket and the invite's key, and
 * they all serve the one session. */
#ifndef NET_UDP_BRANCHES_H
#define NET_UDP_BRANCHES_H

#include "net/udp/driver.h"

/* Gives every branch its turn. The first time, it starts to listen and tells the session where, and sets udp->failure
 * if it cannot. */
void branches_receive(iron_udp *udp, iron_session *session);

/* Sends over a link that the driver itself has no connection for. If that is a call, it may start to connect. */
void branches_send(iron_udp *udp, iron_session *session, uint32_t link, const uint8_t *datagram, size_t size);

/* Closes what the session has finished with. */
void branches_tidy(iron_udp *udp, iron_session *session);

/* Adds their sockets to `sockets`, and returns how many. */
size_t branches_sockets(const iron_udp *udp, const udp_socket **sockets);

void branches_destroy(iron_udp *udp);

#endif
