#include "net/sequencer/switchboard.h"

#include "base/invariant.h"
#include "base/memory.h"
#include "net/sequencer/admission.h"

enum {
    PLAYING_RATE = 16000, /* bytes a second, over all links */
    WAITING_RATE = 64000, /* before the match has started */
    MOST_TIMEOUTS = 24    /* in a row: more than any loss that a match can be played through */
};

typedef struct port {
    lobby_entry entry;
    uint32_t told[LOBBY_SLOTS]; /* the id that it was last told of, for each slot */
    uint64_t told_changes;      /* the switchboard's `changes` when it had been told of them all */
    lobby_link link;
} port;

struct switchboard {
    uint32_t count, last_id;
    uint32_t next_sender;
    uint32_t rate;    /* of each port that has something to send */
    uint64_t changes; /* of who is there */
    port ports[];
};

static port *port_of(const sequencer *self, const member *who)
{
    return &self->switchboard->ports[who - self->members];
}

static port *own_port(const sequencer *self)
{
    return &self->switchboard->ports[self->switchboard->count - 1];
}

/* One that has left keeps its id until its last messages are passed on, but gets no more. */
static bool is_listening(const sequencer *self, const port *at)
{
    return at->entry.id != 0 && (at == own_port(self) || member_is_open(&self->members[at->entry.slot]));
}

static void open_port(sequencer *self, port *at, iron_role role, uint64_t seats, const char *name)
{
    switchboard *board = self->switchboard;
    memset(at, 0, offsetof(port, link));
    at->entry = (lobby_entry){(uint32_t)(at - board->ports), ++board->last_id, role, seats, ""};
    memcpy(at->entry.name, name, strlen(name) + 1);
    lobby_link_restart(&at->link, session_draw(self->core));
    board->changes++;
}

bool switchboard_create(sequencer *self)
{
    session_core *core = self->core;
    uint32_t count = (uint32_t)(self->members_end - self->members);
    INVARIANT(count <= LOBBY_SLOTS);
    self->switchboard = memory_take(&core->options.allocator, sizeof(switchboard) + count * sizeof(port));
    if (!self->switchboard) {
        return false;
    }
    *self->switchboard = (switchboard){.count = count, .rate = PLAYING_RATE};
    for (uint32_t slot = 0; slot < count; slot++) {
        self->switchboard->ports[slot].entry = (lobby_entry){.slot = slot};
    }
    port *own = own_port(self);
    open_port(self, own, core->options.role, 0, core->hello.name);
    lobby_connect(&core->lobby, own->link.send_key, own->entry.id);
    return true;
}

void switchboard_destroy(sequencer *self)
{
    memory_release(&self->core->options.allocator, self->switchboard);
}

void switchboard_admit(sequencer *self, const member *who, const wire_hello *hello)
{
    if (who->channel.direct) {
        own_port(self)->entry.seats = who->info.seats;
    } else {
        open_port(self, port_of(self, who), hello->spectator ? IRON_ROLE_SPECTATOR : IRON_ROLE_PLAYER, who->info.seats,
                  hello->name);
    }
}

void switchboard_welcome(const sequencer *self, const member *who, wire_welcome *welcome)
{
    welcome->lobby_key = port_of(self, who)->link.send_key;
    welcome->peer_id = port_of(self, who)->entry.id;
}

/* ---- Who is there ---- */

/* One that plays on but takes no messages would keep everyone else's waiting for ever. */
static void watch_port(sequencer *self, port *at)
{
    member *who = &self->members[at->entry.slot];
    stream_record record;
    bool is_full = lobby_link_room(&at->link) < (size_t)2 * LOBBY_RECORD_SIZE;
    if (member_is_open(who) && is_full && at->link.timeouts >= MOST_TIMEOUTS && !member_is_silent(self, who)) {
        admission_expel(self, who, IRON_END_LOST, "has stopped taking messages");
    }
    if (who->info.state == IRON_LINK_CLOSING || (!member_is_open(who) && !inbox_peek(&at->link.in, &record))) {
        at->entry = (lobby_entry){.slot = at->entry.slot};
        self->switchboard->changes++;
    }
}

/* From the last slot down, so that the sequencer is known first. */
static void tell_who_is_there(const switchboard *board, port *at)
{
    for (uint32_t slot = board->count; at->told_changes != board->changes && slot-- > 0;) {
        const lobby_entry *entry = &board->ports[slot].entry;
        if (at->told[slot] != entry->id) {
            if (lobby_link_room(&at->link) < LOBBY_RECORD_SIZE) {
                return;
            }
            lobby_link_add_entry(&at->link, entry);
            at->told[slot] = entry->id;
        }
    }
    at->told_changes = board->changes;
}

/* ---- Messages ---- */

static bool is_addressed(const sequencer *self, const port *at, const lobby_message *message)
{
    return is_listening(self, at) && (message->to == IRON_EVERYONE || message->to == at->entry.id);
}

/* The room asked for does not depend on the size, or short messages could keep a long one waiting for ever. Likewise a
 * message to one peer leaves room for a message to all, which needs it everywhere at once. */
static bool can_pass(const sequencer *self, const lobby_message *message)
{
    const switchboard *board = self->switchboard;
    size_t needed = message->to == IRON_EVERYONE ? LOBBY_RECORD_SIZE : 2 * LOBBY_RECORD_SIZE;
    for (const port *at = board->ports; at < board->ports + board->count; at++) {
        if (is_addressed(self, at, message) &&
            (at->told_changes != board->changes || lobby_link_room(&at->link) < needed)) {
            return false;
        }
    }
    return true;
}

/* False if the sender has no message that can go now. */
static bool pass_message(sequencer *self, port *sender)
{
    switchboard *board = self->switchboard;
    stream_record record;
    lobby_message message;
    if (sender->entry.id == 0 || !inbox_peek(&sender->link.in, &record)) {
        return false;
    }
    if (record.is_order || !lobby_read_message(&record.body, &message)) {
        member *who = &self->members[sender->entry.slot];
        lobby_link_restart(&sender->link, 0);
        if (member_is_open(who)) {
            admission_expel(self, who, IRON_END_FAILED, "broke the protocol: its message is malformed");
        }
        return false;
    }
    if (!can_pass(self, &message)) {
        return false;
    }
    message.from = sender->entry.id;
    for (port *at = board->ports; at < board->ports + board->count; at++) {
        if (is_addressed(self, at, &message)) {
            lobby_link_add_message(&at->link, &message);
        }
    }
    inbox_drop(&sender->link.in, &record);
    return true;
}

static void pass_messages(sequencer *self)
{
    switchboard *board = self->switchboard;
    uint32_t slot = board->next_sender;
    for (uint32_t idle = 0; idle < board->count;) {
        port *sender = &board->ports[slot];
        slot = (slot + 1) % board->count;
        idle++;
        if (pass_message(self, sender)) {
            board->next_sender = slot;
            idle = 0;
        }
    }
}

/* No one link gets more than half. */
static void share_rate(sequencer *self)
{
    switchboard *board = self->switchboard;
    uint32_t busy = 0;
    for (const port *at = board->ports; at < own_port(self); at++) {
        busy += is_listening(self, at) && at->link.acked < at->link.out.end;
    }
    board->rate = (self->started ? PLAYING_RATE : WAITING_RATE) / (busy > 2 ? busy : 2);
}

/* In most turns nobody has come or gone, and no message is on its way. */
static bool has_work(const sequencer *self)
{
    const switchboard *board = self->switchboard;
    const port *own = own_port(self);
    for (const port *at = board->ports; at <= own; at++) {
        const lobby_link *link = &at->link;
        if (at->entry.id != 0 && (!is_listening(self, at) || at->told_changes != board->changes ||
                                  link->in.first < link->in.last || link->acked < link->out.end)) {
            return true;
        }
    }
    return self->core->lobby.link.acked < self->core->lobby.link.out.end;
}

void switchboard_update(sequencer *self)
{
    switchboard *board = self->switchboard;
    port *own = own_port(self);
    if (!has_work(self)) {
        return;
    }
    for (port *at = board->ports; at < own; at++) {
        if (at->entry.id != 0) {
            watch_port(self, at);
        }
    }
    for (port *at = board->ports; at <= own; at++) {
        if (is_listening(self, at)) {
            tell_who_is_there(board, at);
        }
    }
    lobby_link_carry(&self->core->lobby.link, &own->link);
    pass_messages(self);
    lobby_link_carry(&own->link, &self->core->lobby.link);
    share_rate(self);
}

bool switchboard_receive(sequencer *self, const member *who, const uint8_t *datagram, size_t size)
{
    return member_is_open(who) && lobby_link_receive(&port_of(self, who)->link, self->core->now_us, datagram, size);
}

size_t switchboard_send(sequencer *self, const member *who, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    if (!member_is_open(who) || !who->progress.greeted) {
        return 0;
    }
    return lobby_link_send(&port_of(self, who)->link, self->core->now_us, who->info.rtt_us, self->switchboard->rate,
                           datagram);
}

bool switchboard_is_idle(const sequencer *self)
{
    stream_record record;
    for (const port *at = self->switchboard->ports; at <= own_port(self); at++) {
        bool answers = is_listening(self, at) && !member_is_silent(self, &self->members[at->entry.slot]);
        if ((at->entry.id != 0 && inbox_peek(&at->link.in, &record)) || (answers && !lobby_link_delivered(&at->link))) {
            return false;
        }
    }
    return lobby_link_delivered(&self->core->lobby.link);
}
