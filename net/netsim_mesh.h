/* The link simulator as a transport for taking over, in which any session may call any other. Each has a link of the
 * simulator, and a connection travels over its caller's. */
#ifndef NET_NETSIM_MESH_H
#define NET_NETSIM_MESH_H

#include "base/private_names.h"

#include <ironstep/netsim.h>

/* Which connection a datagram belongs to. All zero in a star. */
typedef struct netsim_route {
    uint64_t serial;
    uint32_t callee;      /* the simulator's link of the session that was called */
    uint32_t caller_link; /* the calling session's own number for the connection */
} netsim_route;

/* iron_netsim_send and iron_netsim_receive, with a route. */
void netsim_send(iron_netsim *netsim, uint32_t link, bool to_sequencer, netsim_route route, const void *datagram,
                 size_t size);
size_t netsim_receive(iron_netsim *netsim, uint32_t *link, bool *to_sequencer, netsim_route *route,
                      uint8_t datagram[IRON_MAX_DATAGRAM]);

/* Whether a partition parts the two links. */
bool netsim_is_parted(const iron_netsim *netsim, uint32_t first, uint32_t second);

/* NULL if there is no memory. It is one allocation. */
struct mesh *mesh_create(iron_netsim *netsim, const iron_netsim_options *options);
void mesh_turn(struct mesh *self, iron_session *const *sessions, uint32_t host);

#endif
