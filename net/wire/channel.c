#include "net/wire/channel.h"

enum {
    ROUND_DATAGRAMS = 6, /* the most in one round, for a large frame or a peer that is catching up */
    SILENT_US = 1000000, /* a peer that has been silent this long gets one datagram in each idle period */
    MOST_REPEAT_US = 50000,
    RESEND_MARGIN_US = 50000
};

void channel_restart(channel *link, bool at_sequencer, uint64_t key, uint64_t offset)
{
    uint64_t written = at_sequencer ? offset : 0;
    *link = (channel){
        .send_key = at_sequencer ? key : ~key,
        .receive_key = at_sequencer ? ~key : key,
        .direct = link->direct,
        .tick_us = link->tick_us,
        .heard_us = link->heard_us,
        .out = link->out,
        .acked = written,
        .sent = written,
        .in = {.data = link->in.data, .capacity = link->in.capacity, .end = at_sequencer ? 0 : offset},
    };
}

/* The datagram has only their low bits. With the whole numbers in its check, one from an earlier lap is refused. */
static uint64_t data_key(uint64_t key, uint64_t ack, uint64_t offset)
{
    return key + ack + (offset << 32);
}

static uint64_t gap_before_round(const channel *link, bool urgent)
{
    uint64_t repeat_us = link->tick_us * 3 / 2 < MOST_REPEAT_US ? link->tick_us * 3 / 2 : MOST_REPEAT_US;
    bool fresh = link->sent < link->out->end;
    if (link->direct) {
        return fresh || urgent ? 0 : CHANNEL_IDLE_US;
    }
    if (fresh) {
        return repeat_us / 3;
    }
    return urgent || link->owes_ack || link->acked < link->sent ? repeat_us : CHANNEL_IDLE_US;
}

bool channel_data_due(channel *link, uint64_t now_us, bool urgent)
{
    if (link->round_left > 0 && link->cursor < link->out->end && link->cursor > link->acked) {
        return true;
    }
    bool silent = !link->direct && now_us - link->heard_us > SILENT_US;
    link->round_left = 0;
    if (now_us - link->sent_us < (silent ? CHANNEL_IDLE_US : gap_before_round(link, urgent))) {
        return false;
    }
    link->sent_us = now_us;
    link->cursor = link->direct ? link->sent : link->acked;
    link->round_left = silent || link->direct ? 1 : ROUND_DATAGRAMS;
    return true;
}

bool channel_round_begins(const channel *link)
{
    return link->direct || link->cursor == link->acked;
}

writer channel_begin_data(const channel *link, uint8_t datagram[IRON_MAX_DATAGRAM], bool has_status)
{
    writer out = wire_begin(datagram, has_status ? WIRE_DATA_AND_STATUS : WIRE_DATA);
    wire_write_u16(&out, link->in.end);
    wire_write_u16(&out, link->cursor);
    return out;
}

size_t channel_finish_data(channel *link, writer *out)
{
    uint64_t key = data_key(link->send_key, link->in.end, link->cursor);
    uint64_t waiting = link->out->end - link->cursor;
    size_t size = waiting < out->capacity - out->size ? (size_t)waiting : out->capacity - out->size;
    outbox_copy(link->out, link->cursor, out->data + out->size, size);
    out->size += size;
    link->cursor += size;
    link->sent = link->cursor > link->sent ? link->cursor : link->sent;
    link->round_left = size < waiting ? link->round_left - 1 : 0;
    link->owes_ack = false;
    return wire_seal(out, key);
}

bool channel_open_data(const channel *link, const uint8_t *datagram, size_t size, channel_data *data)
{
    reader head = {datagram, size, 1, false};
    data->has_status = datagram[0] == WIRE_DATA_AND_STATUS;
    data->ack = wire_read_u16(&head, link->acked);
    data->offset = wire_read_u16(&head, link->in.end);
    data->rest = wire_open(datagram, size, data_key(link->receive_key, data->ack, data->offset));
    read_bytes(&data->rest, head.at - 1);
    return !head.failed && !data->rest.failed && data->ack <= link->sent;
}

void channel_take_data(channel *link, const channel_data *data, uint64_t now_us)
{
    size_t size = data->rest.size - data->rest.at;
    link->heard_us = now_us;
    link->acked = data->ack > link->acked ? data->ack : link->acked;
    link->owes_ack = link->owes_ack || size > 0;
    inbox_add(&link->in, data->offset, data->rest.data + data->rest.at, size);
}

size_t channel_send_lanes(channel *link, uint64_t now_us, uint32_t rtt_us, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    uint64_t resend_us = link->direct ? 0 : (uint64_t)rtt_us + rtt_us / 4 + RESEND_MARGIN_US;
    bool silent = !link->direct && now_us - link->heard_us > SILENT_US;
    for (unsigned lane = 0; lane < WIRE_LANES; lane++) {
        if (!link->receivers[lane].owes_receipt && (silent || lane_idle(&link->senders[lane]))) {
            continue;
        }
        writer out = wire_begin(datagram, link->receivers[lane].owes_receipt ? WIRE_RECEIPT : WIRE_PIECE);
        write_u8(&out, (uint8_t)lane);
        if (lane_write_receipt(&link->receivers[lane], &out) ||
            lane_write_piece(&link->senders[lane], now_us, resend_us, &out)) {
            return wire_seal(&out, link->send_key);
        }
    }
    return 0;
}

bool channel_open_piece(const channel *link, const uint8_t *datagram, size_t size, lane_number *lane, lane_piece *piece)
{
    reader in = wire_open(datagram, size, link->receive_key);
    *lane = (lane_number)wire_read_up_to(&in, WIRE_LANES - 1);
    return lane_read_piece(&in, piece);
}

bool channel_take_receipt(channel *link, const uint8_t *datagram, size_t size)
{
    reader in = wire_open(datagram, size, link->receive_key);
    uint64_t lane = wire_read_up_to(&in, WIRE_LANES - 1);
    return lane_read_receipt(&link->senders[lane], &in);
}
