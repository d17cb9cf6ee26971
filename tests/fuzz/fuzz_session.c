/* Steers a small match, and gives its sessions datagrams, records and parcels of the fuzzer's making. Datagrams are
 * sealed with the right keys, as a peer that holds the invite could seal them. */
#include "net/session.h"
#include "tests/support/star.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MOST_TURNS = 400, PLAYER_NODE = 1, JOINER_NODE = 2 };

/* What is done to each datagram of one type, as it arrives. */
typedef struct alteration {
    uint8_t type;
    writer edits;
} alteration;

static const channel *channel_at(const iron_session *session, uint32_t link)
{
    return session->sequencer ? &session->sequencer->members[link].channel : &session->peer->channel;
}

static uint64_t key_for(const iron_session *session, uint32_t link, const writer *datagram)
{
    const channel *receiver = channel_at(session, link);
    reader head = {datagram->data, datagram->size, 1, false};
    uint64_t ack = wire_read_u16(&head, receiver->acked);
    uint64_t offset = wire_read_u16(&head, receiver->in.end);
    switch (datagram->data[0]) {
    case WIRE_HELLO:
        return 0;
    case WIRE_DATA:
    case WIRE_DATA_AND_STATUS:
        return receiver->receive_key + ack + (offset << 32);
    case WIRE_PIECE:
    case WIRE_RECEIPT:
        return receiver->receive_key;
    default:
        return session->sequencer ? session->sequencer->members[link].nonce : session->core.hello.nonce;
    }
}

static void seal_and_receive(iron_session *session, uint32_t link, writer *datagram)
{
    size_t size = wire_seal(datagram, key_for(session, link, datagram));
    iron_session_receive(session, link, datagram->data, size, session->caller_us);
}

static void deliver(iron_session *session, uint32_t link, uint8_t type, const writer *body)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    writer out = wire_begin(datagram, (wire_type)type);
    if (type == WIRE_DATA || type == WIRE_DATA_AND_STATUS) {
        wire_write_u16(&out, channel_at(session, link)->sent);
        wire_write_u16(&out, channel_at(session, link)->in.end);
    }
    write_bytes(&out, body->data, body->size);
    seal_and_receive(session, link, &out);
}

/* `edits` are pairs of a place and the bits to flip there. */
static void alter(const byte_buffer *bytes, const writer *edits)
{
    reader in = {edits->data, edits->size, 0, false};
    while (bytes->size > 0 && in.at < in.size && !in.failed) {
        size_t at = (size_t)(read_varint(&in) % bytes->size);
        ((uint8_t *)bytes->data)[at] ^= read_u8(&in);
    }
}

static bool alter_on_arrival(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    const alteration *change = match->user;
    uint8_t copy[IRON_MAX_DATAGRAM];
    if (datagram[0] != change->type) {
        return true;
    }
    writer out = wire_begin(copy, (wire_type)datagram[0]);
    write_bytes(&out, datagram + 1, size - 1 - WIRE_CHECK_SIZE);
    alter(&(byte_buffer){.data = copy + 1, .size = out.size - 1}, &change->edits);
    seal_and_receive(node->session, link, &out);
    return false;
}

static void act(star *match, uint8_t action, const writer *body)
{
    iron_session *host = match->nodes[0].session;
    uint32_t node = action & 1 ? JOINER_NODE : PLAYER_NODE;
    iron_session *other = match->nodes[node].session;
    uint8_t detail = action >> 4;
    switch (action >> 1 & 7) {
    case 0:
        deliver(host, node - 1, detail, body);
        break;
    case 1:
        deliver(other, 0, detail, body);
        break;
    case 2:
        outbox_add_record(detail & 2 ? &host->sequencer->stream : &other->peer->out, detail & 1, body);
        break;
    case 3:
        alter(detail & 2   ? &other->peer->evidence.parcel
              : detail & 1 ? &other->peer->snapshot.packed
                           : &host->sequencer->handover.snapshot,
              body);
        break;
    case 4:
        *(alteration *)match->user = (alteration){detail, *body};
        if (detail <= WIRE_WELCOME) {
            star_start(match, node);
        }
        break;
    case 5:
        if (detail < 4) {
            iron_session_leave(detail ? other : host);
        } else if (detail < 8) {
            iron_session_kick(host, detail & 3, NULL);
        } else if (detail < 12) {
            iron_session_pause(host, detail & 1, NULL);
        } else {
            iron_session_disconnect(host, node - 1);
        }
        break;
    default:
        for (uint32_t turn = 0; turn <= detail && match->turns < MOST_TURNS; turn++) {
            star_turn(match, action & 2 ? 500000 : STAR_TURN_US);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    reader in = {data, size, 0, false};
    uint8_t setup = read_u8(&in);
    star *match = star_create(1, (iron_role)((setup & 3) % 3), 2, 1);
    iron_session_options *host = &match->nodes[0].options;
    alteration change = {0};
    match->records = false;
    match->tap = alter_on_arrival;
    match->user = &change;
    /* Small buffers are quick to make, and easy to fill. */
    for (uint32_t node = 0; node < match->node_count; node++) {
        match->nodes[node].options.max_events = 48;
        match->nodes[node].options.rewind_bytes = match->nodes[node].options.snapshot_bytes = 1 << 16;
    }
    host->seats = 3;
    host->remedy = (iron_remedy)(setup >> 2 & 3);
    host->deadline_ms = setup & 16 ? 30 : 0;
    host->history_ticks = 32;
    match->nodes[PLAYER_NODE].options.corrupt_tick = setup & 32 ? 12 : -1;
    match->nodes[JOINER_NODE].options.window = 0;
    star_start_players(match);
    star_run(match, setup & 64 ? 20 : 0);
    if (!match->nodes[JOINER_NODE].session) {
        star_start(match, JOINER_NODE);
    }
    for (int actions = 0; actions < 64 && in.at < in.size; actions++) {
        uint8_t action = read_u8(&in);
        size_t length = read_u8(&in);
        const uint8_t *bytes = read_bytes(&in, length);
        if (bytes) {
            act(match, action, &(writer){(uint8_t *)bytes, length, length});
        }
    }
    star_run(match, 10);
    for (uint32_t node = 0; node <= JOINER_NODE; node++) {
        char text[256];
        iron_session_desync_text(match->nodes[node].session, text, sizeof text);
    }
    star_destroy(match);
    return 0;
}
