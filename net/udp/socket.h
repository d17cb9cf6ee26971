/* Addresses, non-blocking UDP sockets and the clock: all that the driver asks of the operating system. */
#ifndef NET_UDP_SOCKET_H
#define NET_UDP_SOCKET_H

#include <ironstep/base.h>

enum {
    HOST_TEXT_SIZE = 256,                   /* the longest DNS name has 253 characters */
    ADDRESS_TEXT_SIZE = HOST_TEXT_SIZE + 8, /* with brackets and a port */
    MAX_ADDRESSES = 4                       /* of one name */
};

/* It has no padding and its unused bytes are zero, so two are equal if their bytes are. */
typedef struct address {
    uint8_t ip[16];
    uint8_t own_ip[16]; /* of a sender: which of this machine's addresses it sent to, if the system says */
    uint32_t scope;
    uint16_t port;
    uint16_t version; /* 4 or 6 */
} address;

/* A place as a user writes it. */
typedef struct endpoint {
    char host[HOST_TEXT_SIZE];
    uint16_t port;
} endpoint;

/* Reads "host", "host:port", "[v6]:port", a bare IPv6 address, ":port" or "port". What is left out keeps its value.
 * Returns what is wrong, or NULL. */
const char *endpoint_parse(endpoint *place, const char *text, size_t size);
void endpoint_format(const endpoint *place, char text[ADDRESS_TEXT_SIZE]);

/* Gives at least one address. A name, unlike a number, blocks while it is looked up. */
iron_result endpoint_resolve(const endpoint *place, address found[MAX_ADDRESSES], uint32_t *count, iron_error *error);

void address_describe(const address *where, endpoint *place);
bool address_equal(const address *a, const address *b);
bool address_is_wildcard(const address *where);

/* Replaces a wildcard with an address by which other machines may reach this one, or else with loopback. */
void address_choose_own(address *where);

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
void socket_close(udp_socket *self);

/* A datagram that cannot be sent is lost, as it might have been on the way. */
void socket_send(udp_socket *self, const address *to, const void *data, size_t size);

typedef enum socket_status { SOCKET_RECEIVED, SOCKET_DRAINED, SOCKET_BROKEN } socket_status;

/* A datagram that is too long is cut to `capacity`. A report about an earlier send comes as an empty datagram. */
socket_status socket_receive(udp_socket *self, address *from, void *data, size_t capacity, size_t *size,
                             iron_error *error);

/* Returns when a datagram is waiting, a signal comes or the time is up. */
void socket_wait(const udp_socket *self, uint64_t timeout_us);

#endif
