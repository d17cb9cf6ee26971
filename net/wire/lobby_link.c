#include "net/wire/lobby_link.h"

#include "base/invariant.h"

enum {
    PIECE_SIZE = 400, /* small, so that a message to everyone is no burst */
    WINDOW_SIZE = 4 * PIECE_SIZE,
    RESEND_MARGIN_US = 100000,
    MOST_DOUBLINGS = 2
};

void lobby_link_restart(lobby_link *self, uint64_t key)
{
    memset(self, 0, offsetof(lobby_link, out_bytes));
    self->send_key = key;
    self->receive_key = ~key;
    self->out = (outbox){.data = self->out_bytes, .capacity = LOBBY_OUTBOX_SIZE};
    self->in = (inbox){.data = self->in_bytes, .capacity = LOBBY_INBOX_SIZE};
}

size_t lobby_link_room(const lobby_link *self)
{
    return LOBBY_OUTBOX_SIZE - (size_t)(self->out.end - self->acked);
}

bool lobby_link_delivered(const lobby_link *self)
{
    return self->acked >= self->messages_end;
}

/* ---- Records ---- */

static void add_record(lobby_link *self, bool is_order, const writer *body)
{
    INVARIANT(writer_fits(body) && body->size + STREAM_HEAD_SIZE <= lobby_link_room(self));
    outbox_add_record(&self->out, is_order, body);
}

void lobby_link_add_message(lobby_link *self, const lobby_message *message)
{
    uint8_t bytes[LOBBY_RECORD_SIZE - STREAM_HEAD_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    write_varint(&body, message->from);
    write_varint(&body, message->to);
    write_bytes(&body, message->data, message->size);
    add_record(self, false, &body);
    self->messages_end = self->out.end;
}

bool lobby_read_message(reader *in, lobby_message *message)
{
    message->from = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    message->to = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    message->size = in->size - in->at;
    message->data = read_bytes(in, message->size);
    return !in->failed && message->size <= IRON_MAX_MESSAGE;
}

void lobby_link_add_entry(lobby_link *self, const lobby_entry *entry)
{
    uint8_t bytes[LOBBY_RECORD_SIZE - STREAM_HEAD_SIZE];
    writer body = {bytes, sizeof bytes, 0};
    write_varint(&body, entry->slot);
    write_varint(&body, entry->id);
    write_varint(&body, (uint64_t)entry->role);
    write_varint(&body, entry->seats);
    write_bytes(&body, entry->name, strlen(entry->name));
    add_record(self, true, &body);
}

bool lobby_read_entry(reader *in, lobby_entry *entry)
{
    entry->slot = (uint32_t)wire_read_up_to(in, LOBBY_SLOTS - 1);
    entry->id = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    entry->role = (iron_role)wire_read_up_to(in, IRON_ROLE_SPECTATOR);
    entry->seats = read_varint(in);
    size_t size = in->size - in->at;
    const uint8_t *name = read_bytes(in, size);
    wire_copy_text(entry->name, sizeof entry->name, (const char *)name, name ? size : 0);
    return !in->failed && size < sizeof entry->name;
}

/* ---- Datagrams ---- */

static size_t piece_size(const lobby_link *self, uint64_t offset)
{
    return self->out.end - offset < PIECE_SIZE ? (size_t)(self->out.end - offset) : PIECE_SIZE;
}

static void go_back_if_overdue(lobby_link *self, uint64_t now_us, uint32_t rtt_us)
{
    uint32_t doublings = self->timeouts < MOST_DOUBLINGS ? self->timeouts : MOST_DOUBLINGS;
    uint64_t patience_us = ((uint64_t)rtt_us + rtt_us / 4 + RESEND_MARGIN_US) << doublings;
    if (self->cursor > self->acked && now_us - self->waiting_us >= patience_us) {
        self->cursor = self->acked;
        self->timeouts++;
    }
}

size_t lobby_link_send(lobby_link *self, uint64_t now_us, uint32_t rtt_us, uint32_t rate,
                       uint8_t datagram[IRON_MAX_DATAGRAM])
{
    go_back_if_overdue(self, now_us, rtt_us);
    bool may_send = now_us >= self->next_us && self->cursor - self->acked < WINDOW_SIZE;
    size_t size = may_send ? piece_size(self, self->cursor) : 0;
    if (size == 0 && !self->owes_ack) {
        return 0;
    }
    writer out = wire_begin(datagram, WIRE_LOBBY);
    write_varint(&out, self->in.end);
    write_varint(&out, self->cursor);
    outbox_copy(&self->out, self->cursor, out.data + out.size, size);
    out.size += size;
    self->owes_ack = false;
    if (size > 0) {
        self->next_us = now_us + (uint64_t)(out.size + WIRE_CHECK_SIZE + IRON_DATAGRAM_OVERHEAD) * 1000000 / rate;
        self->waiting_us = self->cursor == self->acked ? now_us : self->waiting_us;
        self->cursor += size;
        self->sent = self->cursor > self->sent ? self->cursor : self->sent;
    }
    return wire_seal(&out, self->send_key);
}

bool lobby_link_receive(lobby_link *self, uint64_t now_us, const uint8_t *datagram, size_t size)
{
    reader in = wire_open(datagram, size, self->receive_key);
    uint64_t ack = wire_read_up_to(&in, self->sent);
    uint64_t offset = wire_read_up_to(&in, INT64_MAX);
    if (in.failed) {
        return false;
    }
    if (ack > self->acked) {
        self->acked = ack;
        self->cursor = ack > self->cursor ? ack : self->cursor;
        self->waiting_us = now_us;
        self->timeouts = 0;
    }
    self->owes_ack = self->owes_ack || in.at < in.size;
    inbox_add(&self->in, offset, in.data + in.at, in.size - in.at);
    return true;
}

void lobby_link_carry(lobby_link *from, lobby_link *to)
{
    uint8_t bytes[PIECE_SIZE];
    for (uint64_t before = UINT64_MAX; from->acked != before && from->acked < from->out.end;) {
        size_t size = piece_size(from, from->acked);
        before = from->acked;
        outbox_copy(&from->out, from->acked, bytes, size);
        inbox_add(&to->in, from->acked, bytes, size);
        from->acked = from->cursor = from->sent = to->in.end;
    }
}
