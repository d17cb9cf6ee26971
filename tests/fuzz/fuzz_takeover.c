/* Steers a match that can be taken over, and gives its sessions notices, rosters, hellos and welcomes that the fuzzer
 * has altered or made. They are sealed with the right keys, as a peer of the match could seal them. Such a peer can
 * break the election's promises, so this checks only that nothing crashes, leaks or fails an assertion. */
#include "net/common/succession.h"
#include "net/takeover/state.h"
#include "tests/support/party.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { NODES = 4, MOST_ACTIONS = 48, MOST_TURNS = 400, LONG_TURN_US = 200000 };

static void run(party *match, uint32_t turns, uint32_t turn_us)
{
    for (; turns > 0 && match->turns < MOST_TURNS; turns--, match->turns++) {
        iron_session *sessions[PARTY_NODES] = {0};
        for (uint32_t i = 0; i < NODES; i++) {
            sessions[i] = match->nodes[i].session;
            match->host = sessions[i] && sessions[i]->sequencer ? i : match->host;
        }
        iron_netsim_turn_mesh(match->links, turn_us, sessions, match->host);
    }
}

/* `edits` are pairs of a place after the first byte, and the bits to flip there. */
static void alter(const writer *message, reader edits)
{
    while (message->size > 1 && edits.at < edits.size && !edits.failed) {
        size_t at = 1 + (size_t)(read_varint(&edits) % (message->size - 1));
        message->data[at] ^= read_u8(&edits);
    }
}

static void deliver(iron_session *session, uint32_t link, writer *datagram, uint64_t key)
{
    size_t size = wire_seal(datagram, key);
    iron_session_receive(session, link, datagram->data, size, session->caller_us);
}

/* Ids and keys are random, so the fuzzer names them by their node. 0 if that is not running. */
static uint64_t read_id(const party *match, reader *in)
{
    const iron_session *session = match->nodes[read_u8(in) % (NODES + 1)].session;
    return session ? session->core.succession->id : 0;
}

static void send_notice(const party *match, iron_session *session, reader in)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    const succession *kept = session->core.succession;
    uint32_t link = read_u8(&in);
    uint8_t flags = read_u8(&in);
    wire_notice notice = {.asks = flags & 1, .may_lead = flags & 2, .would_fork = flags & 4, .fork = flags & 8};
    notice.vote.from = read_id(match, &in);
    notice.vote.choice = read_id(match, &in);
    notice.vote.role = (election_role)(read_u8(&in) % (ROLE_GONE + 1));
    notice.vote.epoch = read_varint(&in);
    notice.vote.held.epoch = read_varint(&in);
    notice.vote.held.offset = read_varint(&in);
    notice.vote.stamp_us = read_varint(&in);
    notice.settled = (int64_t)(read_varint(&in) >> 1);
    notice.address[0] = (char)read_u8(&in);
    notice.leader_address[0] = (char)read_u8(&in);
    writer out = wire_begin(datagram, WIRE_NOTICE);
    wire_write_notice(&out, &notice);
    alter(&out, in);
    deliver(session, link, &out, flags & 16 ? session->takeover->parent_match : kept->match);
}

static void send_roster(const party *match, iron_session *session, reader in)
{
    uint8_t bytes[2048];
    writer body = {bytes, sizeof bytes, 0};
    roster list = session->core.succession->roster;
    list.leader = read_id(match, &in);
    list.heir = read_id(match, &in);
    roster_write(&body, &list);
    alter(&body, in);
    outbox_add_record(&session->sequencer->stream, true, &body);
}

/* Twice, the second time with the cookie of the challenge. */
static void send_hello(const iron_session *from, iron_session *host, reader in)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = read_u8(&in) % host->core.info.link_count;
    const member *answering = &host->sequencer->members[link];
    wire_hello hello = from->core.hello;
    hello.nonce++;
    hello.returns = true;
    hello.held = from->core.succession->election.own.held;
    hello.ticks = from->core.info.confirmed_tick + 1;
    for (int round = 0; round < 2; round++) {
        writer out = wire_begin(datagram, WIRE_HELLO);
        wire_write_hello(&out, &hello);
        alter(&out, in);
        deliver(host, link, &out, 0);
        hello.cookie = le64_load(answering->reply + 1);
    }
}

static void send_welcome(const iron_session *host, iron_session *session, reader in)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    wire_welcome welcome = session->peer->welcome;
    welcome.id++;
    welcome.lineage = host->core.succession->roster.lineage;
    welcome.carries_on = read_u8(&in) & 1;
    welcome.offset = session->core.succession->log.end;
    welcome.first_tick = welcome.next_tick = session->core.info.confirmed_tick + 1;
    writer out = wire_begin(datagram, WIRE_WELCOME);
    wire_write_welcome(&out, &welcome);
    alter(&out, in);
    deliver(session, (uint32_t)session->takeover->uplink, &out, session->core.hello.nonce);
}

static void stop_or_start(party *match, uint32_t number)
{
    party_node *node = &match->nodes[number];
    if (node->session) {
        iron_session_destroy(node->session);
        node->session = NULL;
        run(match, 1, PARTY_TURN_US);
    } else if (match->turns < MOST_TURNS) {
        node->options.role = IRON_ROLE_PLAYER;
        party_start(match, number);
    }
}

static void act_on_session(party *match, iron_session *session, uint32_t kind, reader body)
{
    iron_session *host = match->nodes[match->host].session;
    bool has_host = host && host->sequencer && succession_is_active(&host->core);
    if (kind == 4) {
        iron_session_leave(session);
    } else if (kind == 5) {
        iron_session_fork(session, NULL);
    } else if (kind == 6) {
        iron_session_disconnect(session, read_u8(&body));
    } else if (kind == 7) {
        send_notice(match, session, body);
    } else if (kind == 8 && has_host) {
        send_roster(match, host, body);
    } else if (kind == 9 && has_host) {
        send_hello(session, host, body);
    } else if (kind == 10 && has_host && session->peer) {
        send_welcome(host, session, body);
    }
}

/* An action's low four bits are its kind, and the rest a node, a set of nodes or a count of turns. */
static void act(party *match, uint8_t action, reader body)
{
    uint32_t kind = action & 15U;
    uint32_t detail = action >> 4U;
    iron_session *session = match->nodes[detail % NODES].session;
    if (kind < 2) {
        run(match, detail + 1, kind == 0 ? PARTY_TURN_US : LONG_TURN_US);
    } else if (kind == 2) {
        party_split(match, detail);
    } else if (kind == 3) {
        stop_or_start(match, detail % NODES);
    } else if (session) {
        act_on_session(match, session, kind, body);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reader in = {data, size, 0, false};
    uint8_t setup = read_u8(&in);
    party *match = party_create(1, (iron_role)((setup & 3) % 3), 2 + (setup >> 2 & 1), 0);
    for (party_node *node = match->nodes; node < match->nodes + NODES; node++) {
        node->options.sample = NULL;
        node->options.seats = NODES;
        node->options.window = 1;
        node->options.remedy = IRON_REMEDY_RESYNC;
        node->options.deadline_ms = setup & 8 ? 100 : 0;
        node->options.rewind_bytes = node->options.snapshot_bytes = 1 << 16;
    }
    match->records = setup & 16;
    match->nodes[1].options.corrupt_tick = setup & 32 ? 12 : -1;
    party_start_players(match);
    run(match, PARTY_SECOND, PARTY_TURN_US);
    for (int actions = 0; actions < MOST_ACTIONS && in.at < in.size; actions++) {
        uint8_t action = read_u8(&in);
        size_t length = read_u8(&in);
        const uint8_t *bytes = read_bytes(&in, length);
        if (bytes) {
            act(match, action, (reader){bytes, length, 0, false});
        }
    }
    run(match, 8, LONG_TURN_US);
    party_destroy(match);
    return 0;
}
