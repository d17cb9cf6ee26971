#include "net/wire/channel.h"

#include "base/invariant.h"

enum {
    ROUND_DATAGRAMS = 6, /* the most in one round, for a large frame or a peer that is catching up */
    SILENT_US = 1000000, /* a peer that has been silent this long gets one datagram in each idle period */
    MOST_REPEAT_US = 50000,
    RESEND_MARGIN_US = 50000,
    CONGESTED_US = 60000, /* a queue from which the stream backs off */
    CONGESTED_DATAGRAMS = 2,
    LEAST_PLAIN_BYTES = 128, /* small ticks are cheap beside a datagram's headers, so they are repeated for longer */
    MOST_REPEATED_BYTES = 2048,
    LEAST_PARITY = 32,
    MOST_PEER_PARITY = 64, /* which leaves room for a peer's longest status */
    REPAIR_PASSES = 2,
    EXTRA_COPY_US = 20000000 /* with no repair for this long, there is one fewer */
};

static uint64_t lower(uint64_t first, uint64_t second)
{
    return first < second ? first : second;
}

static uint64_t higher(uint64_t first, uint64_t second)
{
    return first > second ? first : second;
}

void channel_restart(channel *self, bool at_sequencer, uint64_t key, uint64_t offset)
{
    uint64_t written = at_sequencer ? offset : 0;
    uint64_t read = at_sequencer ? 0 : offset;
    *self = (channel){
        .send_key = at_sequencer ? key : ~key,
        .receive_key = at_sequencer ? ~key : key,
        .direct = self->direct,
        .tick_us = self->tick_us,
        .heard_us = self->heard_us,
        .out = self->out,
        .acked = written,
        .sent = written,
        .most_parity = at_sequencer ? PARITY_MAX_SIZE : MOST_PEER_PARITY,
        .in = {.data = self->in.data, .capacity = self->in.capacity, .end = read},
        .arriving = {.end = read},
    };
}

/* The datagram has only their low bits. With the whole numbers in its check, one from an earlier lap is refused. */
static uint64_t data_key(uint64_t key, uint64_t ack, uint64_t offset)
{
    return key + ack + (offset << 32);
}

static bool is_congested(const channel *self)
{
    return self->traffic.queue_us >= CONGESTED_US;
}

static bool is_silent(const channel *self, uint64_t now_us)
{
    return !self->direct && now_us - self->heard_us > SILENT_US;
}

/* By then, an answer to what is sent now is overdue. */
static uint64_t patience_us(const channel *self, uint32_t rtt_us)
{
    uint64_t trip_us = higher(self->traffic.trip_us, rtt_us);
    return trip_us + trip_us / 4 + RESEND_MARGIN_US;
}

/* ---- Sending the stream ---- */

static uint64_t sendable_end(const channel *self)
{
    return self->direct ? self->out->end : lower(self->out->end, self->acked + REASSEMBLY_WINDOW);
}

static uint64_t gap_before_round(const channel *self, bool urgent)
{
    uint64_t repeat_us = lower(self->tick_us * 3 / 2, MOST_REPEAT_US);
    bool fresh = self->sent < sendable_end(self);
    if (self->direct) {
        return fresh || urgent ? 0 : CHANNEL_IDLE_US;
    }
    if (!fresh && !urgent && !self->owes_ack && self->acked == self->sent) {
        return CHANNEL_IDLE_US;
    }
    if (is_congested(self)) {
        return lower(higher(repeat_us, self->traffic.queue_us / 3), CHANNEL_IDLE_US);
    }
    return fresh ? repeat_us / 3 : repeat_us;
}

static uint64_t extra_copies_now(const channel *self, uint64_t now_us)
{
    return self->extra_copies - lower(self->extra_copies, (now_us - self->repair.sent_us) / EXTRA_COPY_US);
}

/* Chooses where the round starts, and the parity for what comes before that. */
static void plan_round(channel *self)
{
    uint64_t copies = CHANNEL_LEAST_COPIES + extra_copies_now(self, self->sent_us);
    uint64_t end = sendable_end(self);
    uint64_t first = self->sent;
    uint64_t before = self->rounds[0]; /* where the round before the one at `first` began */
    uint64_t usual_size = (end - higher(self->rounds[copies - 1], self->acked)) / (copies + 1);
    if (!is_congested(self)) {
        first = lower(self->rounds[copies - 2], end - lower(end, LEAST_PLAIN_BYTES));
        first = higher(first, self->sent - lower(self->sent, MOST_REPEATED_BYTES));
        before = self->rounds[copies - 1];
    }
    uint64_t size = lower(higher(higher(first - lower(first, before), usual_size), LEAST_PARITY), self->most_parity);
    bool all_fits = first <= self->acked + size;
    self->cursor = all_fits ? self->acked : first;
    self->round_parity = (parity){.first = self->acked, .end = self->cursor, .size = all_fits ? 0 : (size_t)size};
    memmove(self->rounds + 1, self->rounds, (CHANNEL_MOST_COPIES - 1) * sizeof *self->rounds);
    self->rounds[0] = self->sent;
}

/* A round goes on to a repair once it has sent the rest. */
static bool is_repairing(const channel *self)
{
    return !self->round_begins && self->cursor >= sendable_end(self) && self->repair.passes_left > 0;
}

bool channel_data_due(channel *self, uint64_t now_us, bool urgent)
{
    if (self->round_left > 0 &&
        (is_repairing(self) || (self->cursor >= self->acked && self->cursor < sendable_end(self)))) {
        return true;
    }
    bool silent = is_silent(self, now_us);
    self->round_left = 0;
    if (now_us - self->sent_us < (silent ? CHANNEL_IDLE_US : gap_before_round(self, urgent))) {
        return false;
    }
    self->sent_us = now_us;
    self->round_begins = true;
    self->round_left = silent || self->direct ? 1 : is_congested(self) ? CONGESTED_DATAGRAMS : ROUND_DATAGRAMS;
    if (self->direct) {
        self->cursor = self->sent;
    } else {
        plan_round(self);
    }
    return true;
}

bool channel_round_begins(const channel *self)
{
    return self->round_begins;
}

writer channel_begin_data(const channel *self, uint8_t datagram[IRON_MAX_DATAGRAM], bool has_status)
{
    const parity *sum = &self->round_parity;
    bool has_parity = self->round_begins && sum->size > 0;
    writer out = wire_begin(datagram, has_status ? WIRE_DATA_AND_STATUS : WIRE_DATA);
    wire_write_u16(&out, self->in.end);
    wire_write_u16(&out, is_repairing(self) ? self->repair.cursor : self->cursor);
    write_varint(&out, (self->direct ? 0 : reassembly_missing(&self->arriving, &self->in)) << 1 | has_parity);
    if (has_parity) {
        write_varint(&out, sum->end - sum->first);
        write_varint(&out, sum->size);
        parity_write(&out, self->out, sum);
    }
    return out;
}

/* Fills the datagram from `*cursor`, which it moves on, up to `end`. */
static size_t fill_and_seal(const channel *self, writer *out, uint64_t *cursor, uint64_t end)
{
    INVARIANT(writer_fits(out) && *cursor <= end);
    uint64_t key = data_key(self->send_key, self->in.end, *cursor);
    size_t size = (size_t)lower(end - *cursor, out->capacity - out->size);
    outbox_copy(self->out, *cursor, out->data + out->size, size);
    out->size += size;
    *cursor += size;
    return wire_seal(out, key);
}

/* Each pass is in a round of its own, so that one run of losses does not take both. */
static size_t finish_repair(channel *self, writer *out)
{
    channel_repair *repair = &self->repair;
    size_t size = fill_and_seal(self, out, &repair->cursor, repair->end);
    repair->sent_us = self->sent_us;
    if (repair->cursor == repair->end) {
        repair->cursor = self->acked;
        repair->passes_left--;
        self->round_left = 0;
    }
    return size;
}

size_t channel_finish_data(channel *self, writer *out)
{
    self->round_left -= self->round_left > 0;
    self->owes_ack = false;
    if (is_repairing(self)) {
        return finish_repair(self, out);
    }
    size_t size = fill_and_seal(self, out, &self->cursor, sendable_end(self));
    if (self->cursor > self->sent) {
        congestion_note_sent(&self->traffic, self->sent, self->sent_us);
        self->sent = self->cursor;
    }
    self->round_begins = false;
    return size;
}

/* ---- Receiving it ---- */

bool channel_open_data(const channel *self, const uint8_t *datagram, size_t size, channel_data *data)
{
    reader head = {datagram, size, 1, false};
    uint64_t ack = wire_read_u16(&head, self->acked);
    uint64_t offset = wire_read_u16(&head, self->in.end);
    reader in = wire_open(datagram, size, data_key(self->receive_key, ack, offset));
    read_bytes(&in, head.at - 1);
    uint64_t form = wire_read_up_to(&in, REASSEMBLY_WINDOW << 1 | 1);
    parity sum = {.first = offset, .end = offset};
    if (form & 1) {
        sum.first -= wire_read_up_to(&in, lower(offset, REASSEMBLY_WINDOW));
        sum.size = (size_t)wire_read_up_to(&in, PARITY_MAX_SIZE);
        sum.bytes = read_bytes(&in, sum.size);
    }
    *data = (channel_data){datagram[0] == WIRE_DATA_AND_STATUS, ack, form >> 1, sum, in};
    return !head.failed && !in.failed && ack + data->missing <= self->sent &&
           (self->direct || offset <= self->in.end + REASSEMBLY_WINDOW);
}

/* The receiver goes on asking until the repair reaches it, which is no reason to send it again. */
static void plan_repair(channel *self, const channel_data *data, uint64_t now_us)
{
    channel_repair *repair = &self->repair;
    bool done = self->acked >= repair->end;
    bool overdue = repair->passes_left == 0 && now_us - repair->sent_us >= patience_us(self, 0);
    repair->cursor = higher(repair->cursor, self->acked);
    repair->passes_left = done ? 0 : repair->passes_left;
    if (data->missing > 0 && data->ack == self->acked && (done || overdue)) {
        uint64_t extra = lower(extra_copies_now(self, now_us) + 1, CHANNEL_MOST_COPIES - CHANNEL_LEAST_COPIES);
        self->extra_copies = is_congested(self) ? 0 : (uint32_t)extra;
        *repair =
            (channel_repair){data->ack, data->ack + data->missing, is_congested(self) ? 1 : REPAIR_PASSES, now_us};
    }
}

void channel_take_data(channel *self, const channel_data *data, uint64_t now_us)
{
    const uint8_t *bytes = data->rest.data + data->rest.at;
    size_t size = data->rest.size - data->rest.at;
    self->heard_us = now_us;
    self->acked = higher(self->acked, data->ack);
    self->owes_ack = self->owes_ack || size > 0 || data->sum.end > self->in.end;
    if (self->direct) {
        inbox_add(&self->in, data->sum.end, bytes, size);
        return;
    }
    congestion_note_ack(&self->traffic, data->ack, now_us);
    plan_repair(self, data, now_us);
    size = (size_t)lower(size, self->in.end + REASSEMBLY_WINDOW - data->sum.end);
    reassembly_add(&self->arriving, &self->in, &data->sum, bytes, size);
}

/* ---- Lanes ---- */

size_t channel_send_lanes(channel *self, uint64_t now_us, uint32_t rtt_us, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    uint64_t resend_us = self->direct ? 0 : patience_us(self, rtt_us);
    bool silent = is_silent(self, now_us);
    for (unsigned lane = 0; lane < WIRE_LANES; lane++) {
        if (!self->receivers[lane].owes_receipt && (silent || lane_idle(&self->senders[lane]))) {
            continue;
        }
        writer out = wire_begin(datagram, self->receivers[lane].owes_receipt ? WIRE_RECEIPT : WIRE_PIECE);
        write_u8(&out, (uint8_t)lane);
        if (lane_write_receipt(&self->receivers[lane], &out) ||
            lane_write_piece(&self->senders[lane], now_us, resend_us, &self->traffic, &out)) {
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

bool channel_take_receipt(channel *self, const uint8_t *datagram, size_t size, uint64_t now_us)
{
    reader in = wire_open(datagram, size, self->receive_key);
    uint64_t lane = wire_read_up_to(&in, WIRE_LANES - 1);
    return lane_read_receipt(&self->senders[lane], &in, &self->traffic, now_us);
}
