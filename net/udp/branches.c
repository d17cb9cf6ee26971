#include "net/udp/branches.h"

#include "base/error.h"
#include "net/udp/caller.h"
#include "net/udp/listener.h"

#include <string.h>

enum {
    RETRY_US = 250000,  /* between calls over one link */
    SILENT_US = 5000000 /* the other end may have closed the connection, and the news been lost */
};

static iron_result create_branch(iron_udp *root, bool is_server, iron_udp **branch, iron_error *error)
{
    iron_udp_options options;
    iron_udp_options taken;
    iron_udp_options_init(&options, sizeof options);
    options.allocator = root->allocator;
    iron_result result = driver_create(&options, is_server, &taken, branch, error);
    if (result == IRON_OK) {
        (*branch)->totals = &root->info;
        (*branch)->caller.timeout_us = (uint64_t)taken.connect_timeout_ms * 1000;
        memcpy((*branch)->dtls.key, root->dtls.key, KEY_SIZE);
    }
    return result;
}

/* By default a peer listens at the address from which it reaches the host, so a match on one machine stays there. */
static iron_result start_listening(iron_udp *udp, iron_error *error)
{
    branches *self = &udp->branches;
    endpoint place;
    address local = socket_address(&udp->dtls.socket);
    address_describe(&local, &place);
    place.port = 0;
    iron_result result = create_branch(udp, true, &self->listener, error);
    return result == IRON_OK ? listener_start(self->listener, &place, self->address[0] ? self->address : NULL,
                                              self->public_address[0] ? self->public_address : NULL, error)
                             : result;
}

static void announce_address(iron_udp *udp, iron_session *session)
{
    branches *self = &udp->branches;
    char text[ADDRESS_TEXT_SIZE];
    self->has_address = true;
    if (udp->dtls.is_server || start_listening(udp, &udp->failure) == IRON_OK) {
        endpoint_format(udp->dtls.is_server ? &udp->place : &self->listener->place, text);
        (void)iron_session_set_address(session, text, &udp->failure);
    }
}

static void end_call(iron_udp *udp, iron_session *session, uint32_t index)
{
    iron_udp *call = udp->branches.calls[index];
    connection_close(call, session, &call->connections[0]);
    iron_udp_destroy(call);
    udp->branches.calls[index] = NULL;
}

static bool is_dead(const iron_udp *call)
{
    const connection *only = &call->connections[0];
    return call->failure.result != IRON_OK ||
           (call->caller.connected && (only->link == NO_LINK || call->dtls.now_us - only->heard_us > SILENT_US));
}

void branches_receive(iron_udp *udp, iron_session *session)
{
    branches *self = &udp->branches;
    if (!self->has_address) {
        announce_address(udp, session);
    }
    if (self->listener && udp->failure.result == IRON_OK) {
        driver_receive(self->listener, session, udp->dtls.now_us);
        udp->failure = self->listener->failure;
    }
    for (uint32_t i = 0; i < IRON_MAX_OUTGOING_LINKS; i++) {
        if (self->calls[i]) {
            driver_receive(self->calls[i], session, udp->dtls.now_us);
        }
        if (self->calls[i] && is_dead(self->calls[i])) {
            end_call(udp, session, i);
        }
    }
}

/* A call that cannot be made is like one that is not answered: the session asks again, or gives up. */
static void start_call(iron_udp *udp, iron_session *session, uint32_t link, const char *text)
{
    uint32_t index = link - iron_session_describe(session)->link_count;
    iron_udp *call = NULL;
    endpoint place = {0};
    udp->branches.retry_us[index] = udp->dtls.now_us + RETRY_US;
    if (endpoint_parse(&place, text, strlen(text)) || create_branch(udp, false, &call, NULL) != IRON_OK) {
        return;
    }
    if (caller_start(call, &place, link, NULL) != IRON_OK) {
        iron_udp_destroy(call);
        return;
    }
    udp->branches.calls[index] = call;
    driver_receive(call, session, udp->dtls.now_us);
}

void branches_send(iron_udp *udp, iron_session *session, uint32_t link, const uint8_t *datagram, size_t size)
{
    branches *self = &udp->branches;
    uint32_t first_call = iron_session_describe(session)->link_count;
    const char *text = iron_session_link(session, link)->address;
    if (link >= first_call && text && !self->calls[link - first_call] &&
        udp->dtls.now_us >= self->retry_us[link - first_call]) {
        start_call(udp, session, link, text);
    }
    const iron_udp *branch = link < first_call ? self->listener : self->calls[link - first_call];
    if (branch && branch->by_link[link]) {
        tunnel_send(&branch->by_link[link]->tunnel, datagram, size);
    }
}

/* The invite names whoever sequences now. A follower that is not electing has one call at most, and to that peer. */
static void follow_sequencer(iron_udp *udp, const iron_session_info *info, const iron_udp *open_call)
{
    bool leads = info->role != IRON_ROLE_PLAYER && info->role != IRON_ROLE_SPECTATOR;
    const iron_udp *source = !leads ? open_call : udp->dtls.is_server ? udp : udp->branches.listener;
    if (source && info->state != IRON_SESSION_ELECTING && udp->branches.invite_epoch != info->epoch) {
        udp->branches.invite_epoch = info->epoch;
        driver_write_invite(udp, &source->place);
        endpoint_format(&source->place, udp->address_text);
    }
}

void branches_tidy(iron_udp *udp, iron_session *session)
{
    branches *self = &udp->branches;
    const iron_session_info *info = iron_session_describe(session);
    const iron_udp *open_call = NULL;
    if (self->listener) {
        driver_close_finished_links(self->listener, session);
    }
    for (uint32_t i = 0; i < IRON_MAX_OUTGOING_LINKS; i++) {
        if (self->calls[i] && iron_session_link(session, info->link_count + i)->state == IRON_LINK_FREE) {
            end_call(udp, session, i);
        }
        open_call = self->calls[i] && self->calls[i]->caller.connected ? self->calls[i] : open_call;
    }
    follow_sequencer(udp, info, open_call);
}

size_t branches_sockets(const iron_udp *udp, const udp_socket **sockets)
{
    size_t count = 0;
    for (uint32_t i = 0; i <= IRON_MAX_OUTGOING_LINKS; i++) {
        const iron_udp *branch = i < IRON_MAX_OUTGOING_LINKS ? udp->branches.calls[i] : udp->branches.listener;
        if (branch) {
            sockets[count++] = &branch->dtls.socket;
        }
    }
    return count;
}

void branches_destroy(iron_udp *udp)
{
    iron_udp_destroy(udp->branches.listener);
    for (uint32_t i = 0; i < IRON_MAX_OUTGOING_LINKS; i++) {
        iron_udp_destroy(udp->branches.calls[i]);
    }
}
