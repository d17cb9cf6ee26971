#include "net/udp/listener.h"

#include "base/error.h"

#include <string.h>

/* Each costs a key exchange. A client whose hello is dropped repeats it. */
enum { MAX_ADMITTED_A_TURN = 32 };

/* Each trial costs a decryption, and a peer that has just been heard has not moved. */
enum { MAX_TRIALS_A_TURN = 256, QUIET_US = 40000 };

static iron_result place_read(endpoint *place, const char *text, const char *role, iron_error *error)
{
    const char *problem = text ? endpoint_parse(place, text, strlen(text)) : NULL;
    return problem ? error_set(error, IRON_ERROR_ARGUMENT, "the %s is not of the form HOST:PORT: %s", role, problem)
                   : IRON_OK;
}

static iron_result bind_first(iron_udp *self, endpoint place, const char *text, address *bound, iron_error *error)
{
    address found[MAX_ADDRESSES];
    uint32_t count = 0;
    iron_result result = place_read(&place, text, "address to listen on", error);
    if (result == IRON_OK) {
        result = endpoint_resolve(&place, found, &count, error);
    }
    iron_error failure;
    for (uint32_t i = 0; i < count; i++) {
        *bound = found[i];
        if (socket_listen(&self->dtls.socket, bound, &failure) == IRON_OK) {
            return IRON_OK;
        }
    }
    return count > 0 ? error_set(error, failure.result, "%s", failure.message) : result;
}

iron_result listener_start(iron_udp *udp, const endpoint *usual, const char *text, const char *public_text,
                           iron_error *error)
{
    address bound = {0};
    iron_result result = bind_first(udp, *usual, text, &bound, error);
    if (result != IRON_OK) {
        return result;
    }
    address_describe(&bound, &udp->place);
    endpoint_format(&udp->place, udp->address_text);
    if (address_is_wildcard(&bound)) {
        address_choose_own(&bound);
        address_describe(&bound, &udp->place);
    }
    result = place_read(&udp->place, public_text, "public address", error);
    udp->place.port = udp->place.port ? udp->place.port : bound.port;
    driver_write_invite(udp, &udp->place);
    return result;
}

iron_result iron_udp_listen(const iron_udp_options *options, iron_udp **udp, iron_error *error)
{
    iron_udp_options taken;
    iron_udp *self = NULL;
    if (!udp) {
        return error_set(error, IRON_ERROR_ARGUMENT, "iron_udp_listen needs a place for the driver");
    }
    *udp = NULL;
    iron_result result = driver_create(options, true, &taken, &self, error);
    if (result == IRON_OK) {
        result = random_fill(self->dtls.key, KEY_SIZE, error);
    }
    if (result == IRON_OK) {
        result = listener_start(self, &(endpoint){"127.0.0.1", 0}, taken.address, taken.public_address, error);
    }
    return driver_finish(self, result, udp);
}

/* The oldest gives way, so that handshakes which will never finish cannot lock others out. */
static void limit_handshakes(iron_udp *udp, iron_session *session)
{
    connection *oldest = NULL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        connection *other = &udp->connections[i];
        if (other->tunnel.state != TUNNEL_UNUSED && other->link == NO_LINK && other != udp->listener.challenger) {
            count++;
            oldest = oldest && oldest->tunnel.started_us <= other->tunnel.started_us ? oldest : other;
        }
    }
    if (count >= MAX_HANDSHAKES) {
        connection_close(udp, session, oldest);
    }
}

bool listener_take_hello(iron_udp *udp, iron_session *session, const address *from, const record *hello)
{
    listener *self = &udp->listener;
    connection *earlier = connection_find(udp, from, TUNNEL_HANDSHAKING);
    const connection *open = connection_find(udp, from, TUNNEL_OPEN);
    const uint8_t *attempt = record_hello_random(hello);
    if ((earlier && tunnel_began_with(&earlier->tunnel, attempt)) ||
        (open && tunnel_began_with(&open->tunnel, attempt)) || self->admitted == MAX_ADMITTED_A_TURN) {
        return false;
    }
    if (!self->challenger) {
        self->challenger = connection_start(udp, from);
    }
    if (!self->challenger) {
        return false;
    }
    hello_outcome outcome = tunnel_admit(&self->challenger->tunnel, from, hello);
    if (outcome == HELLO_ADMITTED) {
        if (earlier) {
            connection_close(udp, session, earlier);
        }
        limit_handshakes(udp, session);
        self->challenger = NULL;
        self->admitted++;
    } else if (self->challenger->tunnel.state == TUNNEL_ENDED) {
        connection_close(udp, session, self->challenger);
        self->challenger = NULL;
    }
    return outcome != HELLO_REFUSED;
}

bool listener_follow(iron_udp *udp, iron_session *session, const address *from, const record *incoming)
{
    listener *self = &udp->listener;
    for (uint32_t i = 0; incoming->encrypted && i < udp->connection_count && self->trials < MAX_TRIALS_A_TURN; i++) {
        connection *quiet = &udp->connections[i];
        if (quiet->tunnel.state != TUNNEL_OPEN || udp->dtls.now_us - quiet->heard_us < QUIET_US) {
            continue;
        }
        self->trials++;
        if (connection_deliver(udp, session, quiet, incoming)) {
            quiet->tunnel.peer = *from;
            return true;
        }
    }
    return false;
}

/* A link that no connection has, or else that of the peer who has been slowest to greet the session. */
static int32_t choose_link(iron_udp *udp, iron_session *session)
{
    connection *idlest = NULL;
    for (uint32_t link = 0; link < MAX_LINKS && link < iron_session_describe(session)->link_count; link++) {
        connection *occupant = udp->by_link[link];
        if (iron_session_link(session, link)->state != IRON_LINK_FREE) {
            continue;
        }
        if (!occupant) {
            return (int32_t)link;
        }
        idlest = idlest && idlest->tunnel.started_us <= occupant->tunnel.started_us ? idlest : occupant;
    }
    if (!idlest) {
        return NO_LINK;
    }
    int32_t link = idlest->link;
    connection_close(udp, session, idlest);
    return link;
}

void listener_open(iron_udp *udp, iron_session *session, connection *opened)
{
    for (uint32_t i = 0; i < udp->connection_count; i++) {
        connection *other = &udp->connections[i];
        if (other->link != NO_LINK && address_equal(&other->tunnel.peer, &opened->tunnel.peer)) {
            connection_close(udp, session, other);
        }
    }
    int32_t link = choose_link(udp, session);
    if (link == NO_LINK) {
        connection_close(udp, session, opened);
    } else {
        connection_link(udp, opened, (uint32_t)link);
    }
}
