#include "net/wire/channel.h"

enum {
    ROUND_DATAGRAMS = 6, /* the most in one round, for a large frame or a peer that is catching up */
    SILENT_US = 1000000, /* a peer that has been silent this long gets one datagram in each idle period */
    MOST_REPEAT_US = 50000,
    RESEND_MARGIN_US = 50000
};

void channel_restart(channel *self, bool at_sequencer, uint64_t key, uint64_t offset)
{
    uint64_t written = at_sequencer ? offset : 0;
    *self = (channel){
        .send_key = at_sequencer ? key : ~key,
        .receive_key = at_sequencer ? ~key : key,
        .direct = self->direct,
        .tick_us = self->tick_us,
        .heard_us = self->heard_us,
        .out = self->out,
        .acked = written,
        .sent = written,
        .in = {.data = self->in.data, .capacity = self->in.capacity, .end = at_sequencer ? 0 : offset},
    };
}

/* The datagram has only their low bits. With the whole numbers in its check, one from an earlier lap is refused. */
static uint64_t data_key(uint64_t key, uint64_t ack, uint64_t offset)
{
    return key + ack + (offset << 32);
}

static uint64_t gap_before_round(const channel *self, bool urgent)
{
    uint64_t repeat_us = self->tick_us * 3 / 2 < MOST_REPEAT_US ? self->tick_us * 3 / 2 : MOST_REPEAT_US;
    bool fresh = self->sent < self->out->end;
    if (self->direct) {
        return fresh || urgent ? 0 : CHANNEL_IDLE_US;
    }
    if (fresh) {
        return repeat_us / 3;
    }
    return urgent || self->owes_ack || self->acked < self->sent ? repeat_us : CHANNEL_IDLE_US;
}

bool channel_data_due(channel *self, uint64_t now_us, bool urgent)
{
    if (self->round_left > 0 && self->cursor < self->out->end && self->cursor > self->acked) {
        return true;
    }
    bool silent = !self->direct && now_us - self->heard_us > SILENT_US;
    self->round_left = 0;
    if (now_us - self->sent_us < (silent ? CHANNEL_IDLE_US : gap_before_round(self, urgent))) {
        return false;
    }
    self->sent_us = now_us;
    self->cursor = self->direct ? self->sent : self->acked;
    self->round_left = silent || self->direct ? 1 : ROUND_DATAGRAMS;
    return true;
}

bool channel_round_begins(const channel *self)
{
    return self->direct || self->cursor == self->acked;
}

writer channel_begin_data(const channel *self, uint8_t datagram[IRON_MAX_DATAGRAM], bool has_status)
{
    writer out = wire_begin(datagram, has_status ? WIRE_DATA_AND_STATUS : WIRE_DATA);
    wire_write_u16(&out, self->in.end);
    wire_write_u16(&out, self->cursor);
    return out;
}

size_t channel_finish_data(channel *self, writer *out)
{
    uint64_t key = data_key(self->send_key, self->in.end, self->cursor);
    uint64_t waiting = self->out->end - self->cursor;
    size_t size = waiting < out->capacity - out->size ? (size_t)waiting : out->capacity - out->size;
    outbox_copy(self->out, self->cursor, out->data + out->size, size);
    out->size += size;
    self->cursor += size;
    self->sent = self->cursor > self->sent ? self->cursor : self->sent;
    self->round_left = size < waiting ? self->round_left - 1 : 0;
    self->owes_ack = false;
    return wire_seal(out, key);
}

bool channel_open_data(const channel *self, const uint8_t *datagram, size_t size, channel_data *data)
{
    reader head = {datagram, size, 1, false};
    data->has_status = datagram[0] == WIRE_DATA_AND_STATUS;
    data->ack = wire_read_u16(&head, self->acked);
    data->offset = wire_read_u16(&head, self->in.end);
    data->rest = wire_open(datagram, size, data_key(self->receive_key, data->ack, data->offset));
    read_bytes(&data->rest, head.at - 1);
    return !head.failed && !data->rest.failed && data->ack <= self->sent;
}

void channel_take_data(channel *self, const channel_data *data, uint64_t now_us)
{
    size_t size = data->rest.size - data->rest.at;
    self->heard_us = now_us;
    self->acked = data->ack > self->acked ? data->ack : self->acked;
    self->owes_ack = self->owes_ack || size > 0;
    inbox_add(&self->in, data->offset, data->rest.data + data->rest.at, size);
}

size_t channel_send_lanes(channel *self, uint64_t now_us, uint32_t rtt_us, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    uint64_t resend_us = self->direct ? 0 : (uint64_t)rtt_us + rtt_us / 4 + RESEND_MARGIN_US;
    bool silent = !self->direct && now_us - self->heard_us > SILENT_US;
    for (unsigned lane = 0; lane < WIRE_LANES; lane++) {
        if (!self->receivers[lane].owes_receipt && (silent || lane_idle(&self->senders[lane]))) {
            continue;
        }
        writer out = wire_begin(datagram, self->receivers[lane].owes_receipt ? WIRE_RECEIPT : WIRE_PIECE);
        write_u8(&out, (uint8_t)lane);
        if (lane_write_receipt(&self->receivers[lane], &out) ||
            lane_write_piece(&self->senders[lane], now_us, resend_us, &out)) {
            return wire_seal(&out, self->send_key);
        }
    }
    return 0;
}

bool channel_open_piece(const channel *self, const uint8_t *datagram, size_t size, lane_number *lane, lane_piece *piece)
{
    reader in = wire_open(datagram, size, self->receive_key);
    *lane = (lane_number)wire_read_up_to(&in, WIRE_LANES - 1);
    return lane_read_piece(&in, piece);
}

bool channel_take_receipt(channel *self, const uint8_t *datagram, size_t size)
{
    reader in = wire_open(datagram, size, self->receive_key);
    uint64_t lane = wire_read_up_to(&in, WIRE_LANES - 1);
    return lane_read_receipt(&self->senders[lane], &in);
}
