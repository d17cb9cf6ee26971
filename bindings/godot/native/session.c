/* IronstepSession: a match with other peers, over the UDP driver or over datagrams that the script carries. */
#include "input.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER(member) OPTION(iron_session_options, member)
#define TEXT(member) TEXT_OPTION(iron_session_options, member)
static const option OPTIONS[] = {
    NUMBER(role),
    NUMBER(nonce),
    NUMBER(seat),
    NUMBER(seed),
    NUMBER(players),
    NUMBER(seats),
    NUMBER(spectators),
    NUMBER(ticks),
    NUMBER(deadline_ms),
    NUMBER(history_ticks),
    NUMBER(detect_desyncs),
    NUMBER(remedy),
    NUMBER(window),
    NUMBER(input_delay),
    NUMBER(timeout_ms),
    NUMBER(max_events),
    NUMBER(rewind_bytes),
    NUMBER(snapshot_bytes),
    NUMBER(corrupt_tick),
    NUMBER(local_players),
    NUMBER(manual_start),
    NUMBER(max_resyncs),
    TEXT(name),
    TEXT(build),
    TEXT(record_path),
};

static void play_bots(void *user, iron_session *session, iron_tick tick)
{
    (void)tick;
    instance *self = user;
    const iron_world *world = iron_session_describe(session)->world;
    int32_t seat;
    for (uint32_t i = 0; world && (seat = iron_session_local_seat(session, i)) >= 0; i++) {
        if (self->bots >> seat & 1) {
            self->frame->command_count = 0;
            iron_world_bot(world, (uint32_t)seat, iron_world_describe(world)->seed, self->frame);
            iron_session_set_local_input(session, i, &self->frame->inputs[seat], NULL);
            for (uint32_t c = 0; c < self->frame->command_count; c++) {
                iron_session_command(session, &self->frame->commands[c], NULL);
            }
        }
    }
}

static void note(void *user, const char *message)
{
    append(&((instance *)user)->notices, of_text(message));
}

static iron_result create(instance *self, iron_session_options options, const variant *token, const instance *resume)
{
    if (resume && !resume->world) {
        drop(refuse(self, "the world to resume from has not started, or has been closed"));
        return IRON_ERROR_ARGUMENT;
    }
    options.resume = resume ? resume->world : NULL;
    size_t size;
    const uint8_t *bytes = bytes_of(token, &size);
    if (size != IRON_TOKEN_SIZE) {
        drop(refuse(self, "a token is %d bytes", IRON_TOKEN_SIZE));
        return IRON_ERROR_ARGUMENT;
    }
    memcpy(options.token, bytes, size);
    char *path = options.record_path ? system_path(options.record_path) : NULL;
    options.record_path = path;
    options.stable_keys = true;
    options.sample = play_bots;
    options.notify = note;
    options.user = self;
    self->notices = empty(TYPE(PACKED_STRING_ARRAY));
    iron_result result = iron_session_create(self->rules, &options, &self->session, &self->error);
    free(path);
    return result;
}

static variant start(instance *self, const argument *arguments)
{
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    if (!take_rules(self, &arguments[0]) ||
        !read_options(self, &arguments[1].value, OPTIONS, COUNT(OPTIONS), &options) ||
        create(self, options, &arguments[2].value, arguments[3].object) != IRON_OK) {
        reset(self);
    }
    free_options(OPTIONS, COUNT(OPTIONS), &options);
    return of_bool(self->session != NULL);
}

/* ---- The loop ---- */

#ifdef IRON_NO_UDP
static variant open_udp(instance *self, const argument *arguments)
{
    (void)arguments;
    return refuse(self, "this build of the addon has no UDP: use a MultiplayerPeer");
}
#else
/* A sequencer listens at the address, and any other peer takes it for an invite. */
static variant open_udp(instance *self, const argument *arguments)
{
    if (self->udp) {
        return refuse(self, "its socket is open already");
    }
    iron_role role = iron_session_describe(self->session)->role;
    if (role == IRON_ROLE_PLAYER || role == IRON_ROLE_SPECTATOR) {
        return outcome(iron_udp_connect(arguments[0].text, NULL, &self->udp, &self->error));
    }
    iron_udp_options options;
    iron_udp_options_init(&options, sizeof options);
    options.address = *arguments[0].text ? arguments[0].text : options.address;
    options.public_address = *arguments[1].text ? arguments[1].text : NULL;
    return outcome(iron_udp_listen(&options, &self->udp, &self->error));
}
#endif

static variant invite(instance *self, const argument *arguments)
{
    (void)arguments;
#ifndef IRON_NO_UDP
    if (self->udp) {
        return of_text(iron_udp_describe(self->udp)->invite);
    }
#endif
    (void)self;
    return NOTHING;
}

/* False if the socket has failed. */
static variant update(instance *self, const argument *arguments)
{
    uint64_t now_us = (uint64_t)arguments[0].integer;
#ifndef IRON_NO_UDP
    if (self->udp && iron_udp_receive(self->udp, self->session, now_us, &self->error) != IRON_OK) {
        return of_bool(false);
    }
#endif
    iron_session_update(self->session, now_us);
#ifndef IRON_NO_UDP
    if (self->udp) {
        iron_udp_send(self->udp, self->session);
    }
#endif
    self->world = iron_session_describe(self->session)->world;
    self->fraction = iron_session_describe(self->session)->fraction;
    return of_bool(true);
}

static variant receive(instance *self, const argument *arguments)
{
    size_t size;
    const uint8_t *datagram = bytes_of(&arguments[1].value, &size);
    return of_bool(iron_session_receive(self->session, (uint32_t)arguments[0].integer, datagram, size,
                                        (uint64_t)arguments[2].integer));
}

static variant take_datagrams(instance *self, const argument *arguments)
{
    (void)arguments;
    variant list = empty(TYPE(ARRAY));
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link;
    size_t size;
    while ((size = iron_session_send(self->session, &link, datagram)) > 0) {
        variant entry = empty(TYPE(DICTIONARY));
        put(&entry, "link", of_int(link));
        put(&entry, "bytes", of_bytes(datagram, size));
        append(&list, entry);
    }
    return list;
}

static variant disconnect_link(instance *self, const argument *arguments)
{
    iron_session_disconnect(self->session, (uint32_t)arguments[0].integer);
    return NOTHING;
}

/* ---- Playing ---- */

static variant set_input(instance *self, const argument *arguments)
{
    uint32_t seat;
    iron_input input;
    if (!read_seat(self, &arguments[0], &seat) || !read_input(self, &arguments[1], &arguments[2], &input)) {
        return of_bool(false);
    }
    for (uint32_t i = 0; iron_session_local_seat(self->session, i) >= 0; i++) {
        if (iron_session_local_seat(self->session, i) == (int32_t)seat) {
            return outcome(iron_session_set_local_input(self->session, i, &input, &self->error));
        }
    }
    return refuse(self, "seat %u is not this peer's", seat);
}

static variant command(instance *self, const argument *arguments)
{
    iron_command order;
    if (!read_command(self, arguments, &order)) {
        return of_bool(false);
    }
    return outcome(iron_session_command(self->session, &order, &self->error));
}

static variant leave(instance *self, const argument *arguments)
{
    (void)arguments;
    iron_session_leave(self->session);
    return NOTHING;
}

static variant kick(instance *self, const argument *arguments)
{
    uint32_t seat;
    return of_bool(read_seat(self, &arguments[0], &seat) &&
                   iron_session_kick(self->session, seat, &self->error) == IRON_OK);
}

static variant set_paused(instance *self, const argument *arguments)
{
    return outcome(iron_session_pause(self->session, arguments[0].integer, &self->error));
}

/* ---- The lobby ---- */

static variant of_seats(uint64_t seats)
{
    variant list = empty(TYPE(PACKED_INT64_ARRAY));
    for (int seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (seats >> seat & 1) {
            append(&list, of_int(seat));
        }
    }
    return list;
}

static variant of_peer(const iron_peer_info *peer)
{
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "id", of_int(peer->id));
    put(&entry, "role", of_int(peer->role));
    put(&entry, "seats", of_seats(peer->seats));
    put(&entry, "name", of_text(peer->name));
    return entry;
}

static variant peers(instance *self, const argument *arguments)
{
    (void)arguments;
    variant list = empty(TYPE(ARRAY));
    const iron_peer_info *peer;
    for (uint32_t i = 0; (peer = iron_session_peer(self->session, i)) != NULL; i++) {
        append(&list, of_peer(peer));
    }
    return list;
}

static variant post(instance *self, const argument *arguments)
{
    size_t size;
    const uint8_t *data = bytes_of(&arguments[1].value, &size);
    return outcome(iron_session_post(self->session, (uint32_t)arguments[0].integer, data, size, &self->error));
}

static variant messages(instance *self, const argument *arguments)
{
    (void)arguments;
    variant list = empty(TYPE(ARRAY));
    const iron_message_info *message;
    for (uint32_t i = 0; (message = iron_session_message(self->session, i)) != NULL; i++) {
        variant entry = empty(TYPE(DICTIONARY));
        put(&entry, "from", of_peer(message->from));
        put(&entry, "bytes", of_bytes(message->data, message->size));
        append(&list, entry);
    }
    return list;
}

static variant start_match(instance *self, const argument *arguments)
{
    (void)arguments;
    return outcome(iron_session_start(self->session, &self->error));
}

/* ---- Looking ---- */

static variant describe(instance *self, const argument *arguments)
{
    (void)arguments;
    const iron_session_info *info = iron_session_describe(self->session);
    variant entry = empty(TYPE(DICTIONARY));
#define PUT_NUMBER(member) put(&entry, #member, of_int((int64_t)info->member))
    PUT_NUMBER(state);
    PUT_NUMBER(end_reason);
    PUT_NUMBER(seat);
    PUT_NUMBER(link_count);
    PUT_NUMBER(players);
    PUT_NUMBER(confirmed_tick);
    PUT_NUMBER(input_delay);
    PUT_NUMBER(loads);
    PUT_NUMBER(desyncs);
    PUT_NUMBER(rollbacks);
    PUT_NUMBER(stalls);
    PUT_NUMBER(peer_id);
    PUT_NUMBER(peer_changes);
    PUT_NUMBER(load_received_bytes);
    PUT_NUMBER(load_total_bytes);
#undef PUT_NUMBER
    put(&entry, "end_message", of_text(info->end_message));
    put(&entry, "confirmed_hash", of_hash(info->confirmed_hash));
    put(&entry, "local_seats", of_seats(info->local_seats));
    put(&entry, "present", of_seats(info->present));
    put(&entry, "interrupted", of_bool(info->interrupted));
    put(&entry, "interrupted_by", of_seats(info->interrupted_by));
    put(&entry, "awaited", of_seats(info->awaited));
    put(&entry, "recording_error", of_text(info->recording.result == IRON_OK ? "" : info->recording.message));
    return entry;
}

static variant link_info(instance *self, const argument *arguments)
{
    const iron_link_info *info = iron_session_link(self->session, (uint32_t)arguments[0].integer);
    if (!info) {
        return NOTHING;
    }
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "is_free", of_bool(info->state == IRON_LINK_FREE));
    put(&entry, "seat", of_int(info->seat));
    put(&entry, "round_trip", of_fix(info->rtt_us));
    put(&entry, "jitter", of_fix(info->jitter_us));
    put(&entry, "loss", of_fix(info->loss));
    return entry;
}

static variant take_notices(instance *self, const argument *arguments)
{
    (void)arguments;
    variant taken = self->notices;
    self->notices = empty(TYPE(PACKED_STRING_ARRAY));
    return taken;
}

static variant desync_text(instance *self, const argument *arguments)
{
    (void)arguments;
    size_t size = iron_session_desync_text(self->session, NULL, 0) + 1;
    char *text = calloc(size, 1);
    if (text) {
        iron_session_desync_text(self->session, text, size);
    }
    variant report = of_text(text);
    free(text);
    return report;
}

static variant save_desync(instance *self, const argument *arguments)
{
    char *prefix = system_path(arguments[0].text);
    variant saved =
        prefix ? outcome(iron_session_save_desync(self->session, prefix, &self->error)) : refuse(self, "out of memory");
    free(prefix);
    return saved;
}

static const method METHODS[] = {
    {"start(rules: IronstepRules, options: Dictionary, token: PackedByteArray, resume: IronstepWorld) -> bool", start,
     NEEDS_NOTHING},
    {"open_udp(address: String, public_address: String) -> bool", open_udp, NEEDS_RULES},
    {"invite() -> String", invite, NEEDS_NOTHING},
    {"update(now_us: int) -> bool", update, NEEDS_RULES},
    {"receive(link: int, datagram: PackedByteArray, now_us: int) -> bool", receive, NEEDS_RULES},
    {"take_datagrams() -> Array", take_datagrams, NEEDS_RULES},
    {"disconnect_link(link: int) -> void", disconnect_link, NEEDS_RULES},
    {"set_input(seat: int, buttons: int, axes: PackedInt64Array) -> bool", set_input, NEEDS_RULES},
    {"command(seat: int, name: String, arguments: Array) -> bool", command, NEEDS_RULES},
    {"set_bot(seat: int, is_bot: bool) -> bool", set_bot, NEEDS_RULES},
    {"leave() -> void", leave, NEEDS_RULES},
    {"kick(seat: int) -> bool", kick, NEEDS_RULES},
    {"set_paused(paused: bool) -> bool", set_paused, NEEDS_RULES},
    {"peers() -> Array", peers, NEEDS_RULES},
    {"post(to: int, bytes: PackedByteArray) -> bool", post, NEEDS_RULES},
    {"messages() -> Array", messages, NEEDS_RULES},
    {"start_match() -> bool", start_match, NEEDS_RULES},
    {"describe() -> Dictionary", describe, NEEDS_RULES},
    {"link(link: int) -> Dictionary", link_info, NEEDS_RULES},
    {"take_notices() -> PackedStringArray", take_notices, NEEDS_RULES},
    {"desync_text() -> String", desync_text, NEEDS_RULES},
    {"save_desync(prefix: String) -> bool", save_desync, NEEDS_RULES},
};

const native_class SESSION_CLASS = {"IronstepSession", "IronstepWorld", false, METHODS, COUNT(METHODS)};
