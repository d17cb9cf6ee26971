#include "cli/commands/network/totals.h"
#include "cli/describe/describe.h"
#include "cli/describe/desync.h"
#include "cli/files/output.h"
#include "cli/loading/load.h"
#include "cli/match/input_source.h"
#include "cli/match/plan.h"
#include "cli/text/console.h"

#include <ironstep/fix.h>
#include <ironstep/netsim.h>

#include <stdlib.h>

enum { DEFAULT_TICKS = 3600, TURNS_A_TICK = 4, LONGEST_TURN_US = 5000, MESSAGE_SIZE = 100 };
enum { UPLINK_QUEUE_MS = 300, MOST_BURST_KB = 10000 };

/* What one peer's callbacks are given. */
typedef struct simulated_peer {
    struct simulation *match;
    output_file *replay; /* NULL without -o */
    uint32_t recordings;
    int64_t crash_tick;       /* or -1 */
    bool crashed;             /* it takes no more turns, and has no line and no replay */
    uint64_t posts, messages; /* of the lobby: due so far, and received */
    iron_error recording;
} simulated_peer;

/* Peer 0 hosts, and peer n joins over link n - 1, or with --takeover over link n. Each is known by its first seat. */
typedef struct simulation {
    const cli_arguments *arguments;
    const iron_rules *rules;
    const char *folder;
    uint32_t seats, local_players, peer_count, decision_ticks;
    uint32_t host; /* the peer that sequences, or last did; after its crash, until there is another, any survivor */
    uint64_t seed;
    int64_t ticks, corrupt_player, corrupt_tick;
    int64_t burst_kb, burst_tick; /* what is still to be sent, and when */
    bool takeover, ends_with_game, stopped, starved;
    iron_netsim *links;
    iron_session *sessions[IRON_MAX_PLAYERS + 1];
    simulated_peer peers[IRON_MAX_PLAYERS];
    iron_frame frame;
} simulation;

static uint32_t first_seat(const simulation *match, uint32_t peer)
{
    return peer * match->local_players;
}

/* A person changes what they hold a few times a second, and what a match sends depends on that. */
static void play_bot(void *user, iron_session *session, iron_tick tick)
{
    simulation *match = ((simulated_peer *)user)->match;
    int32_t seat = -1;
    for (uint32_t local = 0; (seat = iron_session_local_seat(session, local)) >= 0; local++) {
        if ((tick + seat) % match->decision_ticks != 0) {
            continue;
        }
        match->frame.command_count = 0;
        iron_world_bot(iron_session_describe(session)->world, (uint32_t)seat, match->seed, &match->frame);
        (void)iron_session_set_local_input(session, local, &match->frame.inputs[seat], NULL);
        for (uint32_t i = 0; i < match->frame.command_count; i++) {
            /* One that is refused is lost, as a person's would be. */
            (void)iron_session_command(session, &match->frame.commands[i], NULL);
        }
    }
}

/* A session that lacks the memory for a desync's evidence goes on without it, and need not say so. */
static void *allocate_noting_failure(void *user, size_t size)
{
    simulation *match = user;
    void *memory = malloc(size);
    match->starved = match->starved || !memory;
    return memory;
}

static void release(void *user, void *memory)
{
    (void)user;
    free(memory);
}

static iron_result create_links(simulation *match, iron_error *error)
{
    const cli_arguments *arguments = match->arguments;
    iron_netsim_options options;
    iron_netsim_options_init(&options, sizeof options);
    options.seed = match->seed;
    options.links = match->peer_count;
    options.capacity = 2048;
    options.mesh = match->takeover;
    iron_netsim_conditions conditions;
    iron_netsim_conditions_init(&conditions, sizeof conditions);
    conditions.delay_us = (uint32_t)(argument_number(arguments, "rtt", IRON_FIX(100)) / 2000);
    conditions.jitter_us = (uint32_t)(argument_number(arguments, "jitter", 0) / 1000);
    conditions.loss = argument_number(arguments, "loss", 0) / 100;
    iron_result result = iron_netsim_create(&options, &match->links, error);
    for (uint32_t link = 0; result == IRON_OK && link < options.links; link++) {
        result = iron_netsim_configure(match->links, link, &conditions, error);
    }
    if (result == IRON_OK) {
        iron_netsim_limit_uplink(match->links, (uint32_t)argument_integer(arguments, "uplink", 0), UPLINK_QUEUE_MS);
    }
    return result;
}

static iron_result open_replay(simulation *match, uint32_t player, iron_error *error)
{
    unsigned seat = first_seat(match, player);
    unsigned number = match->peers[player].recordings + 1;
    char *path = number == 1 ? string_format("%s/player%u.replay", match->folder, seat)
                             : string_format("%s/player%u-%u.replay", match->folder, seat, number);
    iron_result result = output_open(path, OUTPUT_RECORDING, &match->peers[player].replay, error);
    free(path);
    return result;
}

/* A peer that is resynced starts another. */
static iron_recorder *start_recording(void *user, const iron_world *world)
{
    simulated_peer *peer = user;
    iron_recorder *recorder = NULL;
    if (peer->recordings > 0 && peer->recording.result == IRON_OK) {
        iron_result result = output_commit(peer->replay, &peer->recording);
        peer->replay = NULL;
        if (result == IRON_OK) {
            (void)open_replay(peer->match, (uint32_t)(peer - peer->match->peers), &peer->recording);
        }
    }
    peer->recordings++;
    if (peer->recording.result == IRON_OK) {
        (void)iron_recorder_create(world, output_write, peer->replay, NULL, &recorder, &peer->recording);
    }
    return recorder;
}

/* A peer that never got into the match has nothing to put in place of an older file. */
static int commit_replay(simulation *match, uint32_t player)
{
    simulated_peer *peer = &match->peers[player];
    const iron_session_info *info = iron_session_describe(match->sessions[player]);
    if (info->recording.result != IRON_OK) {
        return fail_with(&info->recording);
    }
    if (peer->recordings > 0 && !peer->crashed && peer->recording.result == IRON_OK) {
        (void)output_commit(peer->replay, &peer->recording);
        peer->replay = NULL;
    }
    return peer->recording.result == IRON_OK ? STATUS_OK : fail_with(&peer->recording);
}

static iron_result create_session(simulation *match, uint32_t player, iron_error *error)
{
    const cli_arguments *arguments = match->arguments;
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    uint32_t seats_left = match->seats - first_seat(match, player);
    options.allocator = (iron_allocator){allocate_noting_failure, release, match};
    options.role = player == 0 ? IRON_ROLE_HOST : IRON_ROLE_PLAYER;
    /* Nobody else is on these links, so the nonce and the token need only differ. */
    options.nonce = player + 1;
    options.token[0] = (uint8_t)(player + 1);
    options.seat = (int32_t)first_seat(match, player);
    options.local_players = seats_left < match->local_players ? seats_left : match->local_players;
    options.seed = match->seed;
    options.players = match->seats;
    options.spectators = 0;
    options.takeover = match->takeover;
    options.ticks = match->ticks;
    options.window = (uint32_t)argument_integer(arguments, "window", options.window);
    options.input_delay = (int32_t)argument_integer(arguments, "delay", options.input_delay);
    options.deadline_ms = (uint32_t)argument_integer(arguments, "deadline", 0);
    options.corrupt_tick =
        match->corrupt_player >= 0 && player == match->corrupt_player / match->local_players ? match->corrupt_tick : -1;
    options.record = match->folder ? start_recording : NULL;
    options.sample = play_bot;
    options.user = &match->peers[player];
    match->peers[player].match = match;
    return iron_session_create(match->rules, &options, &match->sessions[player], error);
}

/* False once everyone has ended. When one player is out, and not by --crash, the host ends the match for the rest. */
static bool goes_on(const simulation *match)
{
    bool any = false;
    for (uint32_t player = 0; player < match->peer_count; player++) {
        const iron_session_info *info = iron_session_describe(match->sessions[player]);
        if (match->peers[player].crashed) {
            continue;
        }
        any = any || info->state != IRON_SESSION_ENDED;
        if (info->state == IRON_SESSION_ENDED || info->recording.result != IRON_OK ||
            match->peers[player].recording.result != IRON_OK) {
            (void)iron_session_end(match->sessions[match->host], NULL);
        }
    }
    return any;
}

/* Holds the match once the game is over, and ends it when every peer has caught up. */
static void stop_after_game(simulation *match)
{
    const iron_session_info *host = iron_session_describe(match->sessions[match->host]);
    bool over = host->world && host->tick == host->confirmed_tick && iron_world_describe(host->world)->ended;
    if (over && host->state == IRON_SESSION_RUNNING) {
        (void)iron_session_pause(match->sessions[match->host], true, NULL);
    } else if (host->state == IRON_SESSION_PAUSED && host->agreed_tick == host->confirmed_tick) {
        (void)iron_session_end(match->sessions[match->host], NULL);
        match->stopped = true;
    }
}

/* One that is refused, because too many are waiting, is not tried again. */
static void exchange_messages(simulation *match)
{
    static const char text[MESSAGE_SIZE];
    uint64_t rate = (uint64_t)argument_integer(match->arguments, "messages", 0);
    uint64_t due = rate * iron_netsim_advance(match->links, 0) / 1000000;
    for (uint32_t player = 0; rate > 0 && player < match->peer_count; player++) {
        simulated_peer *peer = &match->peers[player];
        peer->messages += iron_session_describe(match->sessions[player])->message_count;
        for (; peer->posts < due; peer->posts++) {
            (void)iron_session_post(match->sessions[player], IRON_EVERYONE, text, sizeof text, NULL);
        }
    }
}

/* Other traffic on the host's uplink. It goes down the last link, which has nobody at its end. */
static void send_burst(simulation *match)
{
    static const uint8_t kilobyte[1000 - IRON_DATAGRAM_OVERHEAD];
    for (; match->burst_kb > 0; match->burst_kb--) {
        iron_netsim_send(match->links, match->peer_count - 1, false, kilobyte, sizeof kilobyte);
    }
}

/* Survivors with no majority go on as a fork, so that a crash can be rehearsed with two players too. */
static void turn(simulation *match, uint32_t elapsed_us)
{
    iron_session *running[IRON_MAX_PLAYERS + 1] = {0};
    for (uint32_t player = 0; player < match->peer_count; player++) {
        simulated_peer *peer = &match->peers[player];
        const iron_session_info *info = iron_session_describe(match->sessions[player]);
        peer->crashed = peer->crashed || (peer->crash_tick >= 0 && info->confirmed_tick >= peer->crash_tick);
        running[player] = peer->crashed ? NULL : match->sessions[player];
        if (!peer->crashed && (info->role == IRON_ROLE_HOST || match->peers[match->host].crashed)) {
            match->host = player;
        }
        if (info->state == IRON_SESSION_ELECTING) {
            (void)iron_session_fork(match->sessions[player], NULL);
        }
    }
    if (match->takeover) {
        iron_netsim_turn_mesh(match->links, elapsed_us, running, 0);
    } else {
        iron_netsim_turn(match->links, elapsed_us, running[0], running + 1);
    }
}

static void play(simulation *match)
{
    uint32_t turn_us = 1000000 / TURNS_A_TICK / iron_rules_describe(match->rules)->tick_rate;
    while (goes_on(match)) {
        turn(match, turn_us < LONGEST_TURN_US ? turn_us : LONGEST_TURN_US);
        const iron_session_info *host = iron_session_describe(match->sessions[match->host]);
        exchange_messages(match);
        if (host->confirmed_tick >= match->burst_tick) {
            send_burst(match);
        }
        if (match->ends_with_game) {
            stop_after_game(match);
        }
        progress_show("ticks", (uint64_t)(host->confirmed_tick + 1), (uint64_t)match->ticks);
    }
    status_line_clear();
}

static void print_peer(const simulation *match, uint32_t player)
{
    const iron_session_info *info = iron_session_describe(match->sessions[player]);
    int64_t ticks = info->confirmed_tick + 1;
    char number[IRON_FIX_TEXT_SIZE];
    const char *standing = info->role != IRON_ROLE_HOST ? "" : player > 0 ? " (took over)" : " (host)";
    if (match->peers[player].crashed) {
        if (!argument_given(match->arguments, "json")) {
            print_line("player %u: crashed after tick %lld", (unsigned)first_seat(match, player), (long long)ticks - 1);
        }
        return;
    }
    if (!argument_given(match->arguments, "json")) {
        print_line("player %u%s: %lld tick%s, hash %016llx, delay %u, %llu rollback%s, %llu stall%s, %s bytes a tick",
                   (unsigned)first_seat(match, player), standing, (long long)ticks, plural(ticks),
                   (unsigned long long)info->confirmed_hash, (unsigned)info->input_delay,
                   (unsigned long long)info->rollbacks, plural((int64_t)info->rollbacks),
                   (unsigned long long)info->stalls, plural((int64_t)info->stalls),
                   iron_fix_format(totals_bytes_a_tick(info, 0), number));
        return;
    }
    json_writer line = json_line();
    json_integer(&line, "player", first_seat(match, player));
    json_totals_members(&line, info, 0);
    if (argument_given(match->arguments, "messages")) {
        json_unsigned(&line, "messages", match->peers[player].messages);
    }
    json_print(&line);
}

static void print_outcome(const simulation *match)
{
    const iron_world *world = iron_session_describe(match->sessions[match->host])->world;
    const iron_world_info *state = world ? iron_world_describe(world) : NULL;
    if (iron_session_describe(match->sessions[match->host])->forked && !argument_given(match->arguments, "json")) {
        print_line("the survivors had no majority, and went on as a fork");
    }
    if (state && state->ended && !argument_given(match->arguments, "json")) {
        text_buffer line = {0};
        describe_outcome(&line, match->rules, state->result, state->winner);
        print_line("the match ended: %s", text_string(&line));
        text_release(&line);
    }
}

/* The session of the peer that is one side of the host's desync, or the host's if that peer lacks the report. */
static const iron_session *session_of_side(const simulation *match, const iron_desync_side *side)
{
    const iron_session *host = match->sessions[match->host];
    for (uint32_t player = 0; player < match->peer_count; player++) {
        const iron_session *session = match->sessions[player];
        const iron_desync *own = session ? iron_session_desync(session) : NULL;
        if (own && own->tick == iron_session_desync(host)->tick && (int32_t)first_seat(match, player) == side->seat) {
            return session;
        }
    }
    return host;
}

static iron_result save_evidence(const simulation *match, const char *prefix, iron_error *error)
{
    const iron_desync *desync = iron_session_desync(match->sessions[match->host]);
    return output_desync_of_sides(session_of_side(match, desync->first), session_of_side(match, desync->second), prefix,
                                  error);
}

static int report_desync(const simulation *match)
{
    const iron_session *host = match->sessions[match->host];
    char *prefix = match->folder
                       ? string_format("%s/desync/tick%lld", match->folder, (long long)iron_session_desync(host)->tick)
                       : NULL;
    char *folder = match->folder ? string_format("%s/desync", match->folder) : NULL;
    iron_error error;
    bool saved = prefix && folder_create(folder, &error) == IRON_OK && save_evidence(match, prefix, &error) == IRON_OK;
    if (argument_given(match->arguments, "json")) {
        json_writer line = json_line();
        json_desync(&line, host);
        json_string(&line, "evidence", saved ? prefix : NULL);
        json_print(&line);
    } else {
        print_desync(host);
        if (saved && iron_session_desync(host)->report && desync_has_replays(prefix)) {
            print_line("see: ironstep diff %s-first.replay %s-second.replay", prefix, prefix);
        }
    }
    int status = prefix && !saved ? fail_with(&error) : STATUS_DIVERGED;
    free(prefix);
    free(folder);
    return status;
}

/* The host's own reason is only that it gave up on someone, so the others come first. */
static int report_early_end(const simulation *match)
{
    for (uint32_t player = match->peer_count; player-- > 0;) {
        const iron_session_info *info = iron_session_describe(match->sessions[player]);
        bool by_host = player == match->host && info->role == IRON_ROLE_HOST ? match->stopped
                                                                             : info->end_reason == IRON_END_HOST_LEFT;
        if (info->end_reason != IRON_END_FINISHED && !by_host && !match->peers[player].crashed) {
            return fail(STATUS_IO, "player %u: %s", (unsigned)first_seat(match, player), info->end_message);
        }
    }
    return STATUS_OK;
}

/* libyaml, which reads the evidence's rules, has an allocator of its own. Any peer's report may be the one saved. */
static bool ran_out_of_memory(const simulation *match)
{
    for (uint32_t player = 0; player < match->peer_count; player++) {
        const iron_desync *desync = match->sessions[player] ? iron_session_desync(match->sessions[player]) : NULL;
        if (desync && desync->report_error.result == IRON_ERROR_MEMORY) {
            return true;
        }
    }
    return match->starved;
}

static int report(simulation *match)
{
    int status = STATUS_OK;
    for (uint32_t player = 0; player < match->peer_count; player++) {
        print_peer(match, player);
    }
    print_outcome(match);
    for (uint32_t player = 0; player < match->peer_count; player++) {
        status = status_worse(status, commit_replay(match, player));
    }
    const iron_desync *desync = iron_session_desync(match->sessions[match->host]);
    if (desync) {
        status = status_worse(status, report_desync(match));
    } else if (status == STATUS_OK) {
        status = report_early_end(match);
    }
    return ran_out_of_memory(match)
               ? fail(STATUS_IO, "memory ran out during the match, so the report may be incomplete")
               : status;
}

static int read_corruption(simulation *match)
{
    const char *value = argument_text(match->arguments, "corrupt", NULL);
    match->corrupt_player = -1;
    if (value && !parse_pair(value, '@', &match->corrupt_player, &match->corrupt_tick)) {
        return fail(STATUS_USAGE, "--corrupt takes PLAYER@TICK, such as 1@600, and not '%s'", value);
    }
    if (value && match->peer_count < 2) {
        return fail(STATUS_USAGE, "--corrupt needs at least two players, so that there is someone to differ from");
    }
    if (value && (match->corrupt_player >= match->seats || match->corrupt_tick >= match->ticks)) {
        return fail(STATUS_USAGE, "--corrupt %s is outside the match, which has players 0 to %u and ticks 0 to %lld",
                    value, (unsigned)match->seats - 1, (long long)match->ticks - 1);
    }
    return STATUS_OK;
}

static int read_crashes(simulation *match)
{
    const char *value = NULL;
    uint32_t survivors = match->peer_count;
    for (uint32_t player = 0; player < match->peer_count; player++) {
        match->peers[player].crash_tick = -1;
    }
    for (size_t i = 0; (value = argument_repeated(match->arguments, "crash", i)) != NULL; i++) {
        int64_t seat = 0;
        int64_t tick = 0;
        if (!parse_pair(value, '@', &seat, &tick)) {
            return fail(STATUS_USAGE, "--crash takes PLAYER@TICK, such as 0@600, and not '%s'", value);
        }
        if (seat >= match->seats || tick >= match->ticks) {
            return fail(STATUS_USAGE, "--crash %s is outside the match, which has players 0 to %u and ticks 0 to %lld",
                        value, (unsigned)match->seats - 1, (long long)match->ticks - 1);
        }
        simulated_peer *peer = &match->peers[seat / match->local_players];
        if (peer->crash_tick >= 0) {
            return fail(STATUS_USAGE, "--crash %s names a peer that crashes already", value);
        }
        peer->crash_tick = tick;
        survivors--;
    }
    return survivors > 0 ? STATUS_OK : fail(STATUS_USAGE, "--crash leaves nobody to play on");
}

static int read_burst(simulation *match)
{
    const char *value = argument_text(match->arguments, "burst", NULL);
    if (!value) {
        return STATUS_OK;
    }
    if (!parse_pair(value, '@', &match->burst_kb, &match->burst_tick) || match->burst_kb > MOST_BURST_KB ||
        match->burst_tick >= match->ticks) {
        return fail(STATUS_USAGE, "--burst takes KB@TICK, with up to %d KB and a tick from 0 to %lld, and not '%s'",
                    MOST_BURST_KB, (long long)match->ticks - 1, value);
    }
    return argument_given(match->arguments, "uplink") ? STATUS_OK
                                                      : fail(STATUS_USAGE, "--burst needs an --uplink to fill");
}

static int simulate(simulation *match)
{
    iron_error error;
    iron_result result = match->folder ? folder_create(match->folder, &error) : IRON_OK;
    for (uint32_t player = 0; result == IRON_OK && match->folder && player < match->peer_count; player++) {
        result = open_replay(match, player, &error);
    }
    result = result == IRON_OK ? create_links(match, &error) : result;
    for (uint32_t player = 0; result == IRON_OK && player < match->peer_count; player++) {
        result = create_session(match, player, &error);
    }
    if (result == IRON_OK) {
        play(match);
    }
    int status = result == IRON_OK ? report(match) : fail_with(&error);
    if (status > STATUS_DIVERGED && match->folder && match->sessions[0]) {
        return fail(status, "the files in %s may be incomplete, or left from an earlier run", match->folder);
    }
    return status;
}

static int simulate_rules(const cli_arguments *arguments, const iron_rules *rules)
{
    simulation *match = allocate(1, sizeof *match);
    uint32_t rate = iron_rules_describe(rules)->tick_rate;
    uint32_t decisions = (uint32_t)argument_integer(arguments, "decisions", 6);
    match->arguments = arguments;
    match->rules = rules;
    match->folder = argument_text(arguments, "output", NULL);
    match->seats = (uint32_t)argument_integer(arguments, "players", 2);
    match->local_players = (uint32_t)argument_integer(arguments, "local-players", 1);
    match->peer_count = (match->seats + match->local_players - 1) / match->local_players;
    match->ticks = argument_integer(arguments, "ticks", DEFAULT_TICKS);
    match->ends_with_game = !argument_given(arguments, "ticks") && !argument_given(arguments, "corrupt") &&
                            !argument_given(arguments, "crash");
    match->takeover = argument_given(arguments, "takeover");
    match->seed = argument_seed(arguments, "seed", 0);
    match->decision_ticks = rate > decisions ? rate / decisions : 1;
    warn_if_scenario_is_not_played(rules, "bots play a simulated match");
    int status = read_corruption(match);
    status = status == STATUS_OK ? read_crashes(match) : status;
    status = status == STATUS_OK ? read_burst(match) : status;
    status = status == STATUS_OK ? simulate(match) : status;
    for (uint32_t player = 0; player < match->peer_count; player++) {
        iron_session_destroy(match->sessions[player]);
        output_discard(match->peers[player].replay);
    }
    iron_netsim_destroy(match->links);
    free(match);
    return status;
}

static int run(const cli_arguments *arguments)
{
    return with_rules(arguments, simulate_rules);
}

static const cli_option options[] = {
    {"players", OPTION_INTEGER, "N", "how many play; player 0 hosts (default 2)", .min = 1, .max = IRON_MAX_PLAYERS},
    {"local-players", OPTION_INTEGER, "N", "how many of them share each peer (default 1)", .min = 1,
     .max = IRON_MAX_PLAYERS},
    {"ticks", OPTION_INTEGER, "N", "the match's length (default: until the game ends, at most 3600)", .min = 1,
     .max = MOST_TICKS},
    {"rtt", OPTION_NUMBER, "MS", "each link's round trip (default 100)", .max = 5000},
    {"jitter", OPTION_NUMBER, "MS", "how much a datagram's delay varies, either way (default 0)", .max = 2000},
    {"loss", OPTION_NUMBER, "PERCENT", "datagrams lost in each direction (default 0)", .max = 100},
    {"uplink", OPTION_INTEGER, "KBITS", "limit all that the host sends to this many kbit/s, with a queue of 300 ms",
     .min = 1, .max = 100000000},
    {"burst", OPTION_TEXT, "KB@TICK", .help = "put other traffic on that uplink, all at once"},
    {"window", OPTION_INTEGER, "N", "ticks of prediction; 0 is lockstep (default 8)", .max = 120},
    {"delay", OPTION_INTEGER, "N", "ticks of input delay (default: automatic)", .max = 120},
    {"deadline", OPTION_INTEGER, "MS", "replace input that is this late (default: wait for it)", .max = 10000},
    {"decisions", OPTION_INTEGER, "N", "how often a second a bot may change its input (default 6)", .min = 1,
     .max = 1000},
    {"messages", OPTION_INTEGER, "N", "messages of 100 bytes that each peer posts to all in a second (default 0)",
     .max = 1000},
    {"seed", OPTION_SEED, "S", .help = "the seed of the world, the bots and the links (default 0)"},
    {"corrupt", OPTION_TEXT, "PLAYER@TICK", .help = "alter an attribute on one peer, to rehearse a desync"},
    {"takeover", OPTION_FLAG, .help = "let the match outlive its host; survivors with no majority go on as a fork"},
    {"crash", OPTION_TEXT, "PLAYER@TICK", .help = "stop a peer dead once it has confirmed that tick", .repeats = true},
    {"output", OPTION_FOLDER, "DIR", "write a replay for each peer, and the evidence of a desync", .letter = 'o',
     .writes = true},
    {0},
};

const cli_command netsim_command = {
    .name = "netsim",
    .operands = "RULES",
    .summary = "Play a match of bots over simulated links",
    .details = "The match runs in virtual time, and the same options always give the same result. It lasts for "
               "--ticks, even if the game ends sooner. Bytes a tick count "
               "57 a datagram for IPv4, UDP and DTLS. A desync stops the match, with exit status 1.",
    .example = "ironstep netsim arena.yaml --players 4 --rtt 100 --loss 5\n"
               "ironstep netsim arena.yaml --players 3 --corrupt 1@600 -o rehearsal\n"
               "ironstep netsim arena.yaml --players 3 --takeover --crash 0@600",
    .options = options,
    .run = run,
};
