/* The public session: checks its options, and joins a sequencer, a peer or both to the caller's loop. */
#include "net/session.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/options.h"
#include "net/common/compatibility.h"

#include <inttypes.h>

enum { MAX_SPECTATORS = 64, MAX_EVENTS = 1 << 20, MAX_DEADLINE_MS = 10000, MAX_SNAPSHOT_BYTES = 1 << 30 };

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
    .rewind_bytes = (size_t)8 << 20,
    .snapshot_bytes = (size_t)16 << 20,
    .corrupt_tick = -1,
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

static iron_result check_options(iron_session_options *options, iron_error *error)
{
    static const uint8_t no_token[IRON_TOKEN_SIZE];
    options->seats = options->seats > 0 ? options->seats : options->players;
    if (is_outside("role", options->role, IRON_ROLE_HOST, IRON_ROLE_SPECTATOR, error) ||
        is_outside("seat", options->seat, IRON_ANY_SEAT, IRON_MAX_PLAYERS - 1, error) ||
        is_outside("players", options->players, 1, IRON_MAX_PLAYERS, error) ||
        is_outside("seats", options->seats, options->players, IRON_MAX_PLAYERS, error) ||
        is_outside("spectators", options->spectators, 0, MAX_SPECTATORS, error) ||
        is_outside("ticks", options->ticks, 0, WIRE_MAX_TICKS, error) ||
        is_outside("deadline_ms", options->deadline_ms, 0, MAX_DEADLINE_MS, error) ||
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
    if (options->role == IRON_ROLE_RELAY && (options->record_path || options->record)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a relay that does not simulate cannot record");
    }
    return IRON_OK;
}

static void fill_context(iron_session *session, const iron_rules *rules, const iron_session_options *options)
{
    net_context *context = &session->context;
    wire_hello *hello = &context->hello;
    context->session = session;
    context->rules = rules;
    context->options = *options;
    context->tick_rate = iron_rules_describe(rules)->tick_rate;
    context->info.role = options->role;
    context->info.seat = -1;
    context->info.link_count = 1;
    context->info.end_message = context->end_message;
    hello->protocol = WIRE_PROTOCOL;
    hello->nonce = options->nonce;
    hello->spectator = options->role != IRON_ROLE_HOST && options->role != IRON_ROLE_PLAYER;
    hello->seat = options->role == IRON_ROLE_PLAYER ? options->seat : IRON_ANY_SEAT;
    if (options->role == IRON_ROLE_PLAYER) {
        memcpy(hello->token, options->token, sizeof hello->token);
    }
    game_describe_software(options->build, &hello->software);
    game_describe(rules, &hello->game);
}

static iron_session_state state_of(const iron_session *session)
{
    static const iron_session_state by_phase[] = {IRON_SESSION_WAITING, IRON_SESSION_RUNNING, IRON_SESSION_PAUSED,
                                                  IRON_SESSION_DESYNCED, IRON_SESSION_ENDING};
    const sequencer *hub = session->hub;
    const peer *own = session->own;
    if ((!hub || hub->done) && (!own || own->stage == PEER_DONE)) {
        return IRON_SESSION_ENDED;
    }
    if (hub) {
        return own && own->stage == PEER_LOADING && hub->phase == MATCH_RUNNING ? IRON_SESSION_LOADING
                                                                                : by_phase[hub->phase];
    }
    switch (own->stage) {
    case PEER_GREETING:
        return IRON_SESSION_CONNECTING;
    case PEER_LOADING:
        return own->welcome.first_tick > 0 ? IRON_SESSION_LOADING : IRON_SESSION_CONNECTING;
    case PEER_LEAVING:
        return IRON_SESSION_ENDING;
    default:
        return by_phase[own->status.phase];
    }
}

static void refresh_info(iron_session *session)
{
    iron_session_info *info = &session->context.info;
    const sequencer *hub = session->hub;
    const peer *own = session->own;
    info->state = state_of(session);
    info->present = hub ? hub->present : own->status.present;
    info->agreed_tick = (hub ? hub->agreed : own->status.agreed) - 1;
    info->confirmed_tick = own ? own->line.confirmed : hub->confirmed - 1;
    info->tick = own ? own->line.tip : info->confirmed_tick;
    if (own) {
        int64_t beyond = info->state == IRON_SESSION_RUNNING ? own->pacing.clock - IRON_FIX(info->tick) : IRON_FIX_ONE;
        info->fraction = beyond < 0 ? IRON_FIX_ONE : least_of(beyond, IRON_FIX_ONE);
        info->input_delay = info->seat < 0 ? 0 : own->pacing.delay;
        info->event_count = own->line.events.reports.count;
        info->events_dropped = own->line.events.dropped;
    }
}

/* Carries datagrams between the sequencer and the session's own peer, until neither has more to say. */
static void exchange(iron_session *session)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    member *own = sequencer_own_member(session->hub);
    for (bool carried = true; carried;) {
        size_t size = 0;
        carried = false;
        while ((size = peer_send(session->own, datagram)) > 0) {
            sequencer_receive(session->hub, own, datagram, size);
        }
        while ((size = sequencer_send(session->hub, own, datagram)) > 0) {
            peer_receive(session->own, datagram, size);
            carried = datagram[0] != WIRE_DATA;
        }
    }
}

static iron_result start_sequencer(iron_session *session, iron_error *error)
{
    net_context *context = &session->context;
    size_t snapshot_bytes = context->options.snapshot_bytes;
    iron_result result = sequencer_create(context, &session->hub, error);
    if (result != IRON_OK) {
        return result;
    }
    context->info.link_count = (uint32_t)(sequencer_own_member(session->hub) - session->hub->members);
    context->info.players = context->options.players;
    context->info.seats = context->options.seats;
    if (session->own) {
        exchange(session);
        peer_prepare(session->own);
        if (session->own->failure != IRON_OK) {
            return error_set(error, session->own->failure, "%s", context->end_message);
        }
        snapshot_bytes = session->own->snapshot.capacity;
    }
    return buffer_reserve(&session->hub->transfer.snapshot, &context->options.allocator, snapshot_bytes)
               ? IRON_OK
               : error_set(error, IRON_ERROR_MEMORY, "out of memory for a snapshot");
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
    result = result == IRON_OK ? check_options(&chosen, error) : result;
    if (result != IRON_OK) {
        return result;
    }
    iron_session *created = memory_take_zeroed(&chosen.allocator, sizeof *created);
    if (!created) {
        return error_set(error, IRON_ERROR_MEMORY, "out of memory for a session");
    }
    fill_context(created, rules, &chosen);
    bool sequences = chosen.role != IRON_ROLE_PLAYER && chosen.role != IRON_ROLE_SPECTATOR;
    if (chosen.role != IRON_ROLE_RELAY) {
        result = peer_create(&created->context, sequences, &created->own, error);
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
        iron_allocator allocator = session->context.options.allocator;
        peer_destroy(session->own);
        sequencer_destroy(session->hub);
        desync_release(&session->context);
        memory_release(&allocator, session);
    }
}

/* Inside, time counts from the first that the caller gave, and stands still if the caller's goes back. */
static void set_time(iron_session *session, uint64_t now_us)
{
    session->context.now_us += session->has_time && now_us > session->caller_us ? now_us - session->caller_us : 0;
    session->caller_us = session->has_time && now_us < session->caller_us ? session->caller_us : now_us;
    session->has_time = true;
}

bool iron_session_receive(iron_session *session, uint32_t link, const void *datagram, size_t size, uint64_t now_us)
{
    iron_session_info *info = &session->context.info;
    bool taken = datagram && size > 0 && size <= IRON_MAX_DATAGRAM && link < info->link_count &&
                 info->state != IRON_SESSION_ENDED;
    set_time(session, now_us);
    if (taken) {
        taken = session->hub ? sequencer_receive(session->hub, &session->hub->members[link], datagram, size)
                             : peer_receive(session->own, datagram, size);
    }
    info->refused_datagrams += !taken;
    info->received_datagrams += taken;
    info->received_bytes += taken ? size : 0;
    refresh_info(session);
    return taken;
}

static void update_joined(peer *own, uint64_t elapsed_us)
{
    peer_prepare(own);
    if (own->pacing.started && own->status.phase == MATCH_RUNNING) {
        pace_advance(&own->pacing, own->context, elapsed_us);
    }
    play_confirm(own);
    play_sample(own);
    play_predict(own, elapsed_us);
}

/* The host's input goes into the frame that it is about to run, so its own peer has no lag at all. */
static void update_hosted(iron_session *session, uint64_t elapsed_us)
{
    sequencer *hub = session->hub;
    peer *own = session->own;
    peer_prepare(own);
    if (hub->started) {
        pace_follow(&own->pacing, own->context, hub->clock);
    }
    play_sample(own);
    exchange(session);
    sequencer_settle(hub);
    exchange(session);
    play_confirm(own);
    play_predict(own, elapsed_us);
    if (own->stage == PEER_DONE) {
        sequencer_end(hub, IRON_END_HOST_LEFT);
    }
}

void iron_session_update(iron_session *session, uint64_t now_us)
{
    set_time(session, now_us);
    uint64_t elapsed_us = session->context.now_us - session->updated_us;
    session->updated_us = session->context.now_us;
    if (!session->hub) {
        update_joined(session->own, elapsed_us);
    } else if (session->own) {
        sequencer_advance(session->hub, elapsed_us);
        update_hosted(session, elapsed_us);
    } else {
        sequencer_advance(session->hub, elapsed_us);
        sequencer_settle(session->hub);
    }
    refresh_info(session);
}

size_t iron_session_send(iron_session *session, uint32_t *link, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    iron_session_info *info = &session->context.info;
    sequencer *hub = session->hub;
    size_t size = hub ? 0 : peer_send(session->own, datagram);
    *link = 0;
    while (hub && size == 0 && hub->next_to_send < info->link_count) {
        *link = hub->next_to_send;
        size = sequencer_send(hub, &hub->members[*link], datagram);
        hub->next_to_send += size == 0;
    }
    if (hub && size == 0) {
        hub->next_to_send = 0;
    }
    info->sent_datagrams += size > 0;
    info->sent_bytes += size;
    return size;
}

void iron_session_disconnect(iron_session *session, uint32_t link)
{
    if (link >= session->context.info.link_count) {
        return;
    }
    if (session->hub) {
        admission_lose(session->hub, &session->hub->members[link], "was disconnected");
        session->hub->members[link].reply_size = 0;
    } else {
        peer_lose(session->own, IRON_END_LOST, "the connection to the host was closed");
    }
    refresh_info(session);
}

void iron_session_set_input(iron_session *session, const iron_input *input)
{
    peer *own = session->own;
    if (own && input) {
        own->presses |= own->status.phase == MATCH_RUNNING ? input->buttons & ~own->input.buttons : 0;
        own->input = *input;
    }
}

iron_result iron_session_command(iron_session *session, const iron_command *command, iron_error *error)
{
    const net_context *context = &session->context;
    const iron_command_info *declared = command ? iron_rules_command(context->rules, command->name) : NULL;
    if (!declared) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the rules have no such command");
    }
    bool from_host = command->player == IRON_HOST;
    if (from_host ? !session->hub : declared->host_only) {
        return error_set(error, IRON_ERROR_ARGUMENT, "only the sequencer may send '%s' as the host",
                         iron_rules_text(context->rules, command->name));
    }
    if (!from_host && context->hello.spectator) {
        return error_set(error, IRON_ERROR_ARGUMENT, "this peer has no seat to send a command from");
    }
    command_queue *queue = from_host ? &session->hub->commands : &session->own->commands;
    if (queue->count == COMMAND_QUEUE) {
        return error_set(error, IRON_ERROR_LIMIT, "%d commands are waiting already", COMMAND_QUEUE);
    }
    queue->items[queue->count] = *command;
    queue->items[queue->count++].reserved = 0;
    return IRON_OK;
}

iron_result iron_session_set_delay(iron_session *session, int32_t input_delay, iron_error *error)
{
    if (is_outside("input_delay", input_delay, IRON_AUTOMATIC_DELAY, MAX_DELAY, error)) {
        return IRON_ERROR_ARGUMENT;
    }
    if (session->own) {
        session->own->pacing.wanted_delay = input_delay;
    }
    return IRON_OK;
}

void iron_session_leave(iron_session *session)
{
    if (session->hub) {
        sequencer_end(session->hub, IRON_END_HOST_LEFT);
    } else {
        peer_leave(session->own);
    }
    refresh_info(session);
}

static iron_result not_the_sequencer(const char *verb, iron_error *error)
{
    return error_set(error, IRON_ERROR_ARGUMENT, "only the sequencer can %s", verb);
}

iron_result iron_session_kick(iron_session *session, uint32_t seat, iron_error *error)
{
    iron_result result = session->hub ? admission_kick(session->hub, seat, error) : not_the_sequencer("kick", error);
    refresh_info(session);
    return result;
}

iron_result iron_session_pause(iron_session *session, bool paused, iron_error *error)
{
    if (!session->hub) {
        return not_the_sequencer("pause the match", error);
    }
    session->hub->paused = paused;
    return IRON_OK;
}

iron_result iron_session_resolve(iron_session *session, iron_remedy remedy, iron_error *error)
{
    if (!session->hub) {
        return not_the_sequencer("resolve a desync", error);
    }
    if (!inquiry_holds_match(session->hub)) {
        return error_set(error, IRON_ERROR_ARGUMENT, "there is no desync to resolve");
    }
    if (is_outside("remedy", remedy, IRON_REMEDY_STOP, IRON_REMEDY_RESYNC, error)) {
        return IRON_ERROR_ARGUMENT;
    }
    session->hub->probe.remedy = remedy;
    return IRON_OK;
}

const iron_session_info *iron_session_describe(const iron_session *session)
{
    return &session->context.info;
}

const iron_link_info *iron_session_link(const iron_session *session, uint32_t link)
{
    if (link >= session->context.info.link_count) {
        return NULL;
    }
    return session->hub ? &session->hub->members[link].info : &session->own->link_info;
}

const iron_session_event_info *iron_session_event(const iron_session *session, uint32_t index)
{
    return index < session->context.info.event_count ? &session->own->line.events.reports.items[index].info : NULL;
}

const iron_desync *iron_session_desync(const iron_session *session)
{
    return desync_report(&session->context);
}

iron_result iron_session_save_desync(const iron_session *session, const char *prefix, iron_error *error)
{
    return desync_save(&session->context, prefix, error);
}

size_t iron_session_desync_text(const iron_session *session, char *text, size_t capacity)
{
    return desync_text(&session->context, text, capacity);
}
