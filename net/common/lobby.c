#include "net/common/lobby.h"

#include "base/invariant.h"

void lobby_connect(lobby *self, uint64_t key, uint32_t own_id)
{
    if (self->own_id != 0 && self->link.receive_key != key) {
        lobby_link_restart(&self->link, ~key);
        self->peer_count = 0;
        self->peer_changes++;
    }
    self->link.send_key = ~key;
    self->link.receive_key = key;
    self->own_id = own_id;
}

const lobby_peer *lobby_find(const lobby *self, uint32_t id)
{
    for (const lobby_peer *known = self->peers; known < self->peers + self->peer_count; known++) {
        if (known->entry.id == id) {
            return known;
        }
    }
    return NULL;
}

static void set_peer(lobby_peer *place, const lobby_entry *entry)
{
    place->entry = *entry;
    place->info = (iron_peer_info){entry->id, entry->role, entry->seats, place->entry.name};
}

static void empty_slot(lobby *self, uint32_t slot)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->peer_count; i++) {
        lobby_entry entry = self->peers[i].entry;
        if (entry.slot != slot) {
            set_peer(&self->peers[kept++], &entry);
        }
    }
    self->peer_count = kept;
}

static bool take_entry(lobby *self, reader *in)
{
    lobby_entry entry;
    if (!lobby_read_entry(in, &entry)) {
        return false;
    }
    empty_slot(self, entry.slot);
    if (entry.id != 0) {
        INVARIANT(self->peer_count < LOBBY_SLOTS);
        lobby_peer *place = &self->peers[self->peer_count++];
        for (; place > self->peers && place[-1].entry.id > entry.id; place--) {
            set_peer(place, &place[-1].entry);
        }
        set_peer(place, &entry);
    }
    self->peer_changes++;
    return true;
}

static bool take_message(lobby *self, reader *in, writer *bodies)
{
    lobby_message message;
    const lobby_peer *sender = lobby_read_message(in, &message) ? lobby_find(self, message.from) : NULL;
    if (!sender) {
        return false;
    }
    received_message *received = &self->messages[self->message_count++];
    set_peer(&received->sender, &sender->entry);
    received->info = (iron_message_info){&received->sender.info, message.to, message.size, self->bodies + bodies->size};
    write_bytes(bodies, message.data, message.size);
    write_u8(bodies, 0);
    INVARIANT(writer_fits(bodies));
    return true;
}

bool lobby_update(lobby *self)
{
    stream_record record;
    writer bodies = {(uint8_t *)self->bodies, sizeof self->bodies, 0};
    self->message_count = 0;
    while (self->message_count < LOBBY_UPDATE_MESSAGES && inbox_peek(&self->link.in, &record)) {
        if (!(record.is_order ? take_entry(self, &record.body) : take_message(self, &record.body, &bodies))) {
            return false;
        }
        inbox_drop(&self->link.in, &record);
    }
    return true;
}
