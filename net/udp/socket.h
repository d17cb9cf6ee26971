/* A non-blocking UDP socket, the same on POSIX and on Windows. Loss is normal, so a send never fails, and only a
 * broken socket is an error. */
#ifndef NET_UDP_SOCKET_H
#define NET_UDP_SOCKET_H

#include "net/udp/address.h"

#include <ironstep/session.h>

enum { MAX_SOCKETS = IRON_MAX_OUTGOING_LINKS + 2 }; /* of one driver */

typedef struct udp_socket {
    intptr_t handle;
    bool open;
    bool connected;
    bool refused; /* the system has said that nothing listens at the other end */
} udp_socket;

/* Binds to `where`, and writes the port back into it. */
iron_result socket_listen(udp_socket *self, address *where, iron_error *error);

/* Takes datagrams from `where` alone. */
iron_result socket_connect(udp_socket *self, const address *where, iron_error *error);

/* Its own end, or all zero if that is not known. */
address socket_address(const udp_socket *self);
void socket_close(udp_socket *self);

/* A datagram that cannot be sent is lost, as it might have been on the way. */
void socket_send(udp_socket *self, const address *to, const void *data, size_t size);

typedef enum socket_status { SOCKET_RECEIVED, SOCKET_DRAINED, SOCKET_BROKEN } socket_status;

/* A datagram that is too long is cut to `capacity`. A report about an earlier send comes as an empty datagram. */
socket_status socket_receive(udp_socket *self, address *from, void *data, size_t capacity, size_t *size,
                             iron_error *error);

/* Returns when a datagram is waiting at one of them, a signal comes or the time is up. */
void socket_wait(const udp_socket *const *sockets, size_t count, uint64_t timeout_us);

#endif
