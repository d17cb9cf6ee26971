/* The public session: checks its options, and joins a sequencer, a peer or both to the caller's loop. */
#include "net/session.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "net/common/compatibility.h"
#include "net/interruption.h"
#include "net/peer/play.h"
#include "net/sequencer/admission.h"
#include "net/sequencer/inquiry.h"
#include "net/sequencer/switchboard.h"
#include "net/sequencer/tenure.h"
#include "net/takeover/takeover.h"
#include "sim/history.h"

#include <inttypes.h>

enum { MAX_EVENTS = 1 << 20, MAX_SNAPSHOT_BYTES = 1 << 30 };

static const iron_session_options default_options = {
    .seat = IRON_ANY_SEAT,
    .players = 2,
    .spectators = 4,
    .history_ticks = 256,
    .detect_desyncs = true,
    .window = 8,
    .input_delay = IRON_AUTOMATIC_DELAY,
    .timeout_ms = 15000,
    .max_events = 4096,
    .rewind_bytes = USUAL_REWIND_BYTES,
    .snapshot_bytes = (size_t)16 << 20,
    .corrupt_tick = -1,
    .max_resyncs = 3,
};

void iron_session_options_init(iron_session_options *options, size_t size)
{
    options_fill(options, size, &default_options, sizeof default_options);
}

static bool is_outside(const char *name, int64_t value, int64_t least, int64_t most, iron_error *error)
{
    if (value >= least && value <= most) {
        return false;
    }
    error_set(error, IRON_ERROR_ARGUMENT, "%s is %" PRId64 ", and must be from %" PRId64 " to %" PRId64, name, value,
              least, most);
    return true;
}

static iron_result check_local_players(iron_session_options *options, iron_error *error)
{
    bool sequences = options->role == IRON_ROLE_HOST || options->role == IRON_ROLE_REFEREE;
    if (options->local_players == 0) {
        options->local_players = options->role == IRON_ROLE_HOST || options->role == IRON_ROLE_PLAYER;
    } else if (!sequences && options->role != IRON_ROLE_PLAYER) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a %s has no seats, so local_players must be 0",
                         options->role == IRON_ROLE_RELAY ? "relay that does not simulate" : "spectator");
    }
    uint32_t most = sequences ? options->seats : IRON_MAX_PLAYERS;
    return is_outside("local_players", options->local_players, 0, most, error) ? IRON_ERROR_ARGUMENT : IRON_OK;
}

static iron_result check_options(iron_session_options *options, iron_error *error)
{
    static const uint8_t no_token[IRON_TOKEN_SIZE];
    options->seats = options->seats > 0 ? options->seats : options->players;
    if (is_outside("role", options->role, IRON_ROLE_HOST, IRON_ROLE_SPECTATOR, error) ||
        is_outside("seat", options->seat, IRON_ANY_SEAT, IRON_MAX_PLAYERS - 1, error) ||
        is_outside("players", options->players, 1, IRON_MAX_PLAYERS, error) ||
        is_outside("seats", options->seats, options->players, IRON_MAX_PLAYERS, error) ||
        is_outside("spectators", options->spectators, 0, WIRE_MAX_SPECTATORS, error) ||
        is_outside("ticks", options->ticks, 0, WIRE_MAX_TICKS, error) ||
        is_outside("deadline_ms", options->deadline_ms, 0, WIRE_MAX_DEADLINE_MS, error) ||
        is_outside("history_ticks", options->history_ticks, WIRE_MIN_HISTORY, WIRE_MAX_HISTORY, error) ||
        is_outside("remedy", options->remedy, IRON_REMEDY_STOP, IRON_REMEDY_ASK, error) ||
        is_outside("window", options->window, 0, MAX_WINDOW, error) ||
        is_outside("input_delay", options->input_delay, IRON_AUTOMATIC_DELAY, MAX_DELAY, error) ||
        is_outside("timeout_ms", options->timeout_ms, 1, UINT32_MAX, error) ||
        is_outside("max_events", options->max_events, 1, MAX_EVENTS, error) ||
        is_outside("snapshot_bytes", (int64_t)options->snapshot_bytes, 1, MAX_SNAPSHOT_BYTES, error)) {
        return IRON_ERROR_ARGUMENT;
    }
    if (options->nonce == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the session needs a random nonce");
    }
    if (options->role == IRON_ROLE_PLAYER && memcmp(options->token, no_token, sizeof no_token) == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a player that joins needs a random token");
    }
    bool has_own_seats = options->role == IRON_ROLE_HOST || options->local_players > 0;
    if (options->takeover && has_own_seats && memcmp(options->token, no_token, sizeof no_token) == 0) {
        return error_set(error, IRON_ERROR_ARGUMENT, "with takeover, a sequencer that plays needs a random token");
    }
    if (options->role == IRON_ROLE_RELAY && (options->record_path || options->record)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a relay that does not simulate cannot record");
    }
    return check_local_players(options, error);
}

/* A state that an extension owns may have no way back in time. */
static iron_result check_against_rules(const iron_rules *rules, const iron_session_options *options, iron_error *error)
{
    const char *wanted = NULL;
    if (options->window > 0 && options->role != IRON_ROLE_RELAY) {
        wanted = "set the window to 0, for lockstep: rollback";
    } else if (options->remedy == IRON_REMEDY_RESYNC) {
        wanted = "a resync";
    }
    return wanted ? history_can_restore(rules, wanted, error) : IRON_OK;
}

static void fill_context(iron_session *session, const iron_rules *rules, const iron_session_options *options)
{
    session_core *core = &session->core;
    wire_hello *hello = &core->hello;
    core->session = session;
    core->rules = rules;
    core->options = *options;
    core->tick_rate = iron_rules_describe(rules)->tick_rate;
    core->info.role = options->role;
    core->info.seat = -1;
    core->info.link_count = 1;
    core->info.end_message = core->end_message;
    hello->protocol = WIRE_PROTOCOL;
    hello->nonce = options->nonce;
    hello->local_players = options->local_players;
    hello->spectator = options->local_players == 0;
    hello->seat = options->role == IRON_ROLE_PLAYER || options->resume ? options->seat : IRON_ANY_SEAT;
    if (options->name) {
        wire_copy_text(hello->name, sizeof hello->name, options->name, strlen(options->name));
    }
    lobby_link_restart(&core->lobby.link, 0);
    compatibility_describe_software(options->build, &hello->software);
    compatibility_describe_game(rules, &hello->game);
}

static iron_session_state state_of(const iron_session *session)
{
    static const iron_session_state by_phase[] = {IRON_SESSION_WAITING,  IRON_SESSION_RUNNING, IRON_SESSION_PAUSED,
                                                  IRON_SESSION_DESYNCED, IRON_SESSION_ENDING,  IRON_SESSION_ELECTING};
    const sequencer *sequencing = session->sequencer;
    const peer *own_peer = session->peer;
    if ((!sequencing || sequencing->done) && (!own_peer || own_peer->state == PEER_DONE)) {
        return IRON_SESSION_ENDED;
    }
    if (sequencing && sequencing->tenure.state >= TENURE_RESIGNING) {
        return IRON_SESSION_ENDING;
    }
    if (sequencing) {
        return own_peer && own_peer->state == PEER_LOADING && sequencing->phase == MATCH_RUNNING
                   ? IRON_SESSION_LOADING
                   : by_phase[sequencing->phase];
    }
    switch (own_peer->state) {
    case PEER_GREETING:
        return succession_is_active(&session->core) ? IRON_SESSION_ELECTING : IRON_SESSION_CONNECTING;
    case PEER_LOADING:
        return own_peer->welcome.first_tick > 0 ? IRON_SESSION_LOADING : IRON_SESSION_CONNECTING;
    case PEER_LEAVING:
        return IRON_SESSION_ENDING;
    default:
        return by_phase[own_peer->status.phase];
    }
}

static void refresh_info(iron_session *session)
{
    iron_session_info *info = &session->core.info;
    const sequencer *sequencing = session->sequencer;
    const peer *own_peer = session->peer;
    info->state = state_of(session);
    info->peer_id = session->core.lobby.own_id;
    info->peer_count = session->core.lobby.peer_count;
    info->peer_changes = session->core.lobby.peer_changes;
    info->message_count = session->core.lobby.message_count;
    info->present = sequencing ? sequencing->present : own_peer->status.present;
    info->agreed_tick = (sequencing ? sequencing->agreed : own_peer->status.agreed) - 1;
    info->confirmed_tick = own_peer ? own_peer->predictor.confirmed : sequencing->confirmed - 1;
    info->tick = own_peer ? own_peer->predictor.tip : info->confirmed_tick;
    if (own_peer) {
        int64_t beyond =
            info->state == IRON_SESSION_RUNNING ? own_peer->pacing.clock - IRON_FIX(info->tick) : IRON_FIX_ONE;
        info->fraction = beyond < 0 ? IRON_FIX_ONE : smaller_of(beyond, IRON_FIX_ONE);
        info->input_delay = info->seat < 0 ? 0 : own_peer->pacing.delay;
        info->event_count = own_peer->predictor.events.reports.count;
        info->events_dropped = own_peer->predictor.events.dropped;
    }
}

void session_exchange(iron_session *session)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    member *own_peer = sequencer_own_member(session->sequencer);
    if (own_peer->progress.welcome.id == session->peer->welcome.id) {
        /* Nothing is lost on the way, but what did not fit in an inbox last time must go again. */
        session->peer->channel.sent = own_peer->channel.in.end;
        own_peer->channel.sent = session->peer->channel.in.end;
    }
    for (bool carried = true; carried;) {
        size_t size = 0;
        carried = false;
        while ((size = peer_send(session->peer, datagram)) > 0) {
            sequencer_receive(session->sequencer, own_peer, datagram, size);
        }
        while ((size = sequencer_send(session->sequencer, own_peer, datagram)) > 0) {
            peer_receive(session->peer, datagram, size);
            carried = datagram[0] != WIRE_DATA;
        }
    }
}

iron_result session_make_room_for_snapshot(iron_session *session, iron_error *error)
{
    const iron_session_options *options = &session->core.options;
    size_t size = session->peer ? session->peer->snapshot.packed.capacity : options->snapshot_bytes;
    return buffer_reserve(&session->sequencer->handover.snapshot, &options->allocator, size)
               ? IRON_OK
               : error_set(error, IRON_ERROR_MEMORY, "out of memory for a snapshot");
}

static iron_result start_sequencer(iron_session *session, iron_error *error)
{
    session_core *core = &session->core;
    iron_result result = sequencer_create(core, &session->sequencer, error);
    result = result == IRON_OK && core->options.resume ? session_resume(session, error) : result;
    if (result != IRON_OK) {
        return result;
    }
    core->info.link_count = sequencer_link_count(session->sequencer);
    core->info.players = core->options.players;
    core->info.seats = core->options.seats;
    if (session->peer) {
        session_exchange(session);
        peer_prepare(session->peer);
        if (session->peer->failure != IRON_OK) {
            return error_set(error, session->peer->failure, "%s", core->end_message);
        }
        if (session->peer->ending.reason != IRON_END_NONE) {
            return error_set(error, IRON_ERROR_ARGUMENT, "the host cannot sit down: %s", session->peer->ending.text);
        }
    }
    return session_make_room_for_snapshot(session, error);
}

iron_result iron_session_create(const iron_rules *rules, const iron_session_options *options, iron_session **session,
                                iron_error *error)
{
    iron_session_options chosen = default_options;
    if (session) {
        *session = NULL;
    }
    if (!rules || !options || !session) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a session needs rules, options and a place to go");
    }
    iron_result result = options_take(&chosen, sizeof chosen, options, error);
    result = result == IRON_OK && chosen.resume ? session_check_resume(rules, &chosen, error) : result;
    result = result == IRON_OK ? check_options(&chosen, error) : result;
    result = result == IRON_OK ? check_against_rules(rules, &chosen, error) : result;
    if (result != IRON_OK) {
        return result;
    }
    iron_session *created = memory_take_zeroed(&chosen.allocator, sizeof *created);
    if (!created) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a session");
    }
    fill_context(created, rules, &chosen);
    bool sequences = chosen.role != IRON_ROLE_PLAYER && chosen.role != IRON_ROLE_SPECTATOR;
    if (chosen.takeover && !takeover_create(created)) {
        result = error_set(error, IRON_ERROR_MEMORY, "out of memory for a session");
    } else if (chosen.role != IRON_ROLE_RELAY) {
        result = peer_create(&created->core, sequences, &created->peer, error);
    }
    result = result == IRON_OK && sequences ? start_sequencer(created, error) : result;
    if (result != IRON_OK) {
        iron_session_destroy(created);
        return result;
    }
    refresh_info(created);
    *session = created;
    return IRON_OK;
}

void iron_session_destroy(iron_session *session)
{
    if (session) {
        iron_allocator allocator = session->core.options.allocator;
        peer_destroy(session->peer);
        sequencer_destroy(session->sequencer);
        takeover_destroy(session);
        desync_release(&session->core);
        memory_release(&allocator, session);
    }
}

/* Inside, time counts from the first that the caller gave, and stands still if the caller's goes back. */
static void set_time(iron_session *session, uint64_t now_us)
{
    session->core.now_us += session->has_time && now_us > session->caller_us ? now_us - session->caller_us : 0;
    session->caller_us = session->has_time && now_us < session->caller_us ? session->caller_us : now_us;
    session->has_time = true;
}

/* The link over which a peer that joins reaches the sequencer. */
static int32_t uplink_of(const iron_session *session)
{
    return session->takeover ? session->takeover->uplink : 0;
}

static bool deliver(iron_session *session, uint32_t link, const uint8_t *datagram, size_t size)
{
    if (datagram[0] == WIRE_NOTICE) {
        return session->takeover && takeover_receive(session, link, datagram, size);
    }
    if (session->sequencer) {
        return link < session->core.info.link_count &&
               sequencer_receive(session->sequencer, &session->sequencer->members[link], datagram, size);
    }
    return (int32_t)link == uplink_of(session) && peer_receive(session->peer, datagram, size);
}

bool iron_session_receive(iron_session *session, uint32_t link, const void *datagram, size_t size, uint64_t now_us)
{
    iron_session_info *info = &session->core.info;
    bool taken = datagram && size > 0 && size <= IRON_MAX_DATAGRAM && iron_session_link(session, link) &&
                 info->state != IRON_SESSION_ENDED;
    set_time(session, now_us);
    taken = taken && deliver(session, link, datagram, size);
    info->refused_datagrams += !taken;
    info->received_datagrams += taken;
    info->received_bytes += taken ? size : 0;
    refresh_info(session);
    return taken;
}

static void update_joined(peer *own_peer, uint64_t elapsed_us)
{
    peer_prepare(own_peer);
    if (own_peer->pacing.started && own_peer->status.phase == MATCH_RUNNING) {
        pace_advance(&own_peer->pacing, own_peer->core, elapsed_us);
    }
    play_confirm(own_peer);
    play_sample(own_peer);
    play_predict(own_peer, elapsed_us);
}

/* The host's input goes into the frame that it is about to run, so its own peer has no lag at all. */
static void update_hosted(iron_session *session, uint64_t elapsed_us)
{
    sequencer *sequencing = session->sequencer;
    peer *own_peer = session->peer;
    peer_prepare(own_peer);
    if (sequencing->started) {
        pace_follow(&own_peer->pacing, own_peer->core, sequencing->clock);
    }
    play_sample(own_peer);
    session_exchange(session);
    sequencer_settle(sequencing);
    session_exchange(session);
    play_confirm(own_peer);
    play_predict(own_peer, elapsed_us);
    if (own_peer->state == PEER_DONE && !tenure_resign(sequencing)) {
        sequencer_end(sequencing, IRON_END_HOST_LEFT);
    }
}

void iron_session_update(iron_session *session, uint64_t now_us)
{
    set_time(session, now_us);
    uint64_t elapsed_us = session->core.now_us - session->updated_us;
    session->updated_us = session->core.now_us;
    if (session->takeover) {
        takeover_begin_update(session);
    }
    if (!session->sequencer) {
        update_joined(session->peer, elapsed_us);
    } else if (session->peer) {
        sequencer_advance(session->sequencer, elapsed_us);
        update_hosted(session, elapsed_us);
    } else {
        sequencer_advance(session->sequencer, elapsed_us);
        sequencer_settle(session->sequencer);
    }
    if (session->takeover) {
        takeover_end_update(session);
    }
    if (!lobby_update(&session->core.lobby) && !session->sequencer) {
        peer_lose(session->peer, IRON_END_FAILED, "the sequencer broke the protocol: its lobby is malformed");
    }
    interruption_update(session);
    refresh_info(session);
}

/* Goes on from the link that it last sent on, and after the last link starts again. */
static size_t send_to_members(sequencer *sequencing, uint32_t link_count, uint32_t *link,
                              uint8_t datagram[IRON_MAX_DATAGRAM])
{
    for (uint32_t number = sequencing->next_to_send; number < link_count; number++) {
        member *who = &sequencing->members[number];
        if (who->info.state == IRON_LINK_FREE && who->reply_size == 0) {
            continue;
        }
        size_t size = sequencer_send(sequencing, who, datagram);
        size = size > 0 ? size : switchboard_send(sequencing, who, datagram);
        if (size > 0) {
            *link = sequencing->next_to_send = number;
            return size;
        }
    }
    sequencing->next_to_send = 0;
    return 0;
}

size_t iron_session_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    iron_session_info *info = &session->core.info;
    sequencer *sequencing = session->sequencer;
    *link = 0;
    size_t size = session->takeover ? calls_send(session, link, datagram) : 0;
    if (size == 0 && !sequencing && uplink_of(session) != NO_UPLINK && !session->peer->detached) {
        *link = (uint32_t)uplink_of(session);
        size = peer_send(session->peer, datagram);
        size = size > 0 ? size : peer_send_lobby(session->peer, datagram);
    }
    if (size == 0 && sequencing) {
        size = send_to_members(sequencing, info->link_count, link, datagram);
    }
    info->sent_datagrams += size > 0;
    info->sent_bytes += size;
    return size;
}

void iron_session_disconnect(iron_session *session, uint32_t link)
{
    if (session->sequencer && link < session->core.info.link_count) {
        admission_lose(session->sequencer, &session->sequencer->members[link], "was disconnected");
        session->sequencer->members[link].reply_size = 0;
    } else if (!session->sequencer && link == (uint32_t)uplink_of(session) && !session->peer->detached) {
        peer_lose(session->peer, IRON_END_LOST, "the connection to the host was closed");
    }
    refresh_info(session);
}

iron_result iron_session_set_delay(iron_session *session, int32_t input_delay, iron_error *error)
{
    if (is_outside("input_delay", input_delay, IRON_AUTOMATIC_DELAY, MAX_DELAY, error)) {
        return IRON_ERROR_ARGUMENT;
    }
    if (session->peer) {
        session->peer->pacing.wanted_delay = input_delay;
    }
    return IRON_OK;
}

void iron_session_leave(iron_session *session)
{
    if (!session->sequencer) {
        peer_leave(session->peer);
    } else if (!tenure_resign(session->sequencer)) {
        sequencer_end(session->sequencer, IRON_END_HOST_LEFT);
    }
    refresh_info(session);
}

static iron_result not_the_sequencer(const char *verb, iron_error *error)
{
    return error_set(error, IRON_ERROR_ARGUMENT, "only the sequencer can %s", verb);
}

iron_result iron_session_end(iron_session *session, iron_error *error)
{
    if (!session->sequencer || session->sequencer->tenure.state == TENURE_RESIGNED) {
        return not_the_sequencer("end the match", error);
    }
    sequencer_end(session->sequencer, IRON_END_HOST_LEFT);
    refresh_info(session);
    return IRON_OK;
}

iron_result iron_session_kick(iron_session *session, uint32_t seat, iron_error *error)
{
    iron_result result =
        session->sequencer ? admission_kick(session->sequencer, seat, error) : not_the_sequencer("kick", error);
    refresh_info(session);
    return result;
}

iron_result iron_session_pause(iron_session *session, bool paused, iron_error *error)
{
    if (!session->sequencer) {
        return not_the_sequencer("pause the match", error);
    }
    session->sequencer->paused = paused;
    return IRON_OK;
}

iron_result iron_session_resolve(iron_session *session, iron_remedy remedy, iron_error *error)
{
    if (!session->sequencer) {
        return not_the_sequencer("resolve a desync", error);
    }
    if (!inquiry_holds_match(session->sequencer)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no desync to resolve");
    }
    if (is_outside("remedy", remedy, IRON_REMEDY_STOP, IRON_REMEDY_RESYNC, error)) {
        return IRON_ERROR_ARGUMENT;
    }
    if (remedy == IRON_REMEDY_RESYNC && history_can_restore(session->core.rules, "a resync", error) != IRON_OK) {
        return IRON_ERROR_UNSUPPORTED;
    }
    session->sequencer->inquiry.remedy = remedy;
    return IRON_OK;
}

const iron_session_info *iron_session_describe(const iron_session *session)
{
    return &session->core.info;
}

const iron_link_info *iron_session_link(const iron_session *session, uint32_t link)
{
    static const iron_link_info free_link = {.seat = -1};
    if (link >= session->core.info.link_count) {
        const call *made = calls_find(session, link);
        return made ? &made->info : NULL;
    }
    if (session->sequencer) {
        return &session->sequencer->members[link].info;
    }
    return (int32_t)link == uplink_of(session) ? &session->peer->link_info : &free_link;
}

const iron_session_event_info *iron_session_event(const iron_session *session, uint32_t index)
{
    return index < session->core.info.event_count ? &session->peer->predictor.events.reports.events[index].info : NULL;
}

const iron_desync *iron_session_desync(const iron_session *session)
{
    return desync_report(&session->core);
}

iron_result iron_session_save_desync(const iron_session *session, const char *prefix, iron_error *error)
{
    return desync_save(&session->core, prefix, error);
}

size_t iron_session_desync_text(const iron_session *session, char *text, size_t capacity)
{
    return desync_text(&session->core, text, capacity);
}
