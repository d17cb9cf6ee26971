/* Places on the network. An endpoint is a place as a user writes it, perhaps by name. An address is one that a
 * socket can use. Neither shows the types of the operating system. */
#ifndef NET_UDP_ADDRESS_H
#define NET_UDP_ADDRESS_H

#include "base/private_names.h"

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

#endif
