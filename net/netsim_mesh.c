#include "net/netsim_mesh.h"

#include "base/memory.h"
#include "net/wire/wire.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESH_LINKS = WIRE_MAX_LINKS + IRON_MAX_OUTGOING_LINKS, UNUSED_US = 5000000 };

/* One end of a connection. There is no handshake, and the other end is not told of a close. */
typedef struct mesh_end {
    netsim_route route; /* its serial is 0 if there is no connection */
    uint32_t caller;
    bool was_in_use;
    uint64_t opened_us;
} mesh_end;

typedef struct mesh_node {
    const iron_session *session;
    bool has_joined, has_address;
    uint32_t end_count;
    uint16_t open[MESH_LINKS]; /* the links of its `end_count` connections */
    mesh_end ends[MESH_LINKS]; /* by the session's link */
} mesh_node;

typedef struct mesh {
    iron_netsim *netsim;
    uint32_t count;
    uint64_t last_serial;
    mesh_node nodes[];
} mesh;

mesh *mesh_create(iron_netsim *netsim, const iron_netsim_options *options)
{
    mesh *self = memory_take_zeroed(&options->allocator, sizeof(mesh) + options->links * sizeof(mesh_node));
    if (self) {
        self->netsim = netsim;
        self->count = options->links;
    }
    return self;
}

static void open_end(mesh *self, uint32_t number, uint32_t link, uint32_t caller, netsim_route route)
{
    mesh_node *node = &self->nodes[number];
    node->ends[link] = (mesh_end){route, caller, false, iron_netsim_clock(self->netsim, number)};
    node->open[node->end_count++] = (uint16_t)link;
}

static void close_finished_ends(mesh *self, uint32_t number, iron_session *session)
{
    mesh_node *node = &self->nodes[number];
    for (uint32_t i = node->end_count; i-- > 0;) {
        uint32_t link = node->open[i];
        mesh_end *end = &node->ends[link];
        if (iron_session_link(session, link)->state != IRON_LINK_FREE) {
            end->was_in_use = true;
        } else if (end->was_in_use || iron_netsim_clock(self->netsim, number) - end->opened_us > UNUSED_US) {
            *end = (mesh_end){0};
            node->open[i] = node->open[--node->end_count];
            iron_session_disconnect(session, link);
        }
    }
}

/* The callee's number for the connection, which is given one if it is new. Past link_count if there is no room. */
static uint32_t accept_call(mesh *self, uint32_t caller, netsim_route route)
{
    const mesh_node *node = &self->nodes[route.callee];
    uint32_t link_count = iron_session_describe(node->session)->link_count;
    for (uint32_t i = 0; i < node->end_count; i++) {
        if (node->ends[node->open[i]].route.serial == route.serial) {
            return node->open[i];
        }
    }
    for (uint32_t link = 0; link < link_count; link++) {
        if (node->ends[link].route.serial == 0 && iron_session_link(node->session, link)->state == IRON_LINK_FREE) {
            open_end(self, route.callee, link, caller, route);
            return link;
        }
    }
    return MESH_LINKS;
}

static void deliver(mesh *self, iron_session *const *sessions)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t caller = 0;
    bool to_callee = false;
    netsim_route route;
    size_t size = 0;
    while ((size = netsim_receive(self->netsim, &caller, &to_callee, &route, datagram)) > 0) {
        uint32_t number = to_callee ? route.callee : caller;
        if (!sessions[number] || route.serial == 0) {
            continue;
        }
        uint32_t link = to_callee ? accept_call(self, caller, route) : route.caller_link;
        if (link < MESH_LINKS && self->nodes[number].ends[link].route.serial == route.serial) {
            iron_session_receive(sessions[number], link, datagram, size, iron_netsim_clock(self->netsim, number));
        }
    }
}

/* Makes the connection of a link that has none, if the link is a call or the one by which the session joins. */
static void dial(mesh *self, uint32_t number, uint32_t link, uint32_t host)
{
    mesh_node *node = &self->nodes[number];
    const char *address = iron_session_link(node->session, link)->address;
    iron_role role = iron_session_describe(node->session)->role;
    bool joins = !node->has_joined && (role == IRON_ROLE_PLAYER || role == IRON_ROLE_SPECTATOR);
    uint64_t callee = address ? strtoull(address, NULL, 10) : joins ? host : number;
    if (callee != number && callee < self->count) {
        open_end(self, number, link, number, (netsim_route){++self->last_serial, (uint32_t)callee, link});
    }
}

static void run_session(mesh *self, uint32_t number, iron_session *session, uint32_t host)
{
    mesh_node *node = &self->nodes[number];
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    size_t size = 0;
    iron_session_update(session, iron_netsim_clock(self->netsim, number));
    while ((size = iron_session_send(session, &link, datagram)) > 0) {
        const mesh_end *end = &node->ends[link];
        if (end->route.serial == 0) {
            dial(self, number, link, host);
        }
        node->has_joined = true;
        if (end->route.serial != 0 && !netsim_is_parted(self->netsim, end->caller, end->route.callee)) {
            netsim_send(self->netsim, end->caller, end->caller == number, end->route, datagram, size);
        }
    }
    close_finished_ends(self, number, session);
}

static void meet(mesh_node *node, uint32_t number, iron_session *session)
{
    if (node->session != session) {
        *node = (mesh_node){.session = session};
    }
    if (session && !node->has_address && iron_session_describe(session)->takeover) {
        char address[16];
        (void)snprintf(address, sizeof address, "%" PRIu32, number);
        node->has_address = iron_session_set_address(session, address, NULL) == IRON_OK;
    }
}

void mesh_turn(mesh *self, iron_session *const *sessions, uint32_t host)
{
    for (uint32_t number = 0; number < self->count; number++) {
        meet(&self->nodes[number], number, sessions[number]);
    }
    deliver(self, sessions);
    for (uint32_t number = 0; number < self->count; number++) {
        if (sessions[number]) {
            run_session(self, number, sessions[number], host);
        }
    }
}
