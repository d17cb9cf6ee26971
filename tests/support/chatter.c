#include "tests/support/chatter.h"

#include "base/bytes.h"

static chatter_peer *peer_of(star *match, uint32_t id)
{
    star_check(match, id > 0 && id < CHATTER_IDS);
    return &((chatter *)match->user)->peers[id];
}

/* The number among all its sender's messages and among those to this id, then filling that depends on them. */
static void compose(uint8_t *bytes, size_t size, uint32_t post, uint32_t number)
{
    le64_store(bytes, (uint64_t)post << 32 | number);
    for (size_t i = CHATTER_LEAST_SIZE; i < size; i++) {
        bytes[i] = (uint8_t)(post * 7 + i + size);
    }
}

bool chatter_post(star *match, uint32_t node, uint32_t to, size_t size)
{
    uint8_t bytes[IRON_MAX_MESSAGE];
    chatter_peer *sender = peer_of(match, match->nodes[node].info->peer_id);
    compose(bytes, size, sender->posts + 1, sender->sent[to]);
    iron_result result = iron_session_post(match->nodes[node].session, to, bytes, size, NULL);
    star_check(match, result == IRON_OK || result == IRON_ERROR_LIMIT);
    sender->posts += result == IRON_OK;
    sender->sent[to] += result == IRON_OK;
    return result == IRON_OK;
}

static void check_public(star *match, const star_node *node, uint32_t from, uint32_t number)
{
    chatter *self = match->user;
    chatter_peer *receiver = peer_of(match, node->info->peer_id);
    uint64_t entry = (uint64_t)from << 32 | number;
    if (node == match->nodes) {
        star_check(match, number == peer_of(match, from)->logged++ && self->log_size < CHATTER_LOG);
        self->log[self->log_size++] = entry;
    }
    uint32_t at = receiver->log_end;
    while (receiver->log_end == 0 && at < self->log_size && self->log[at] != entry) {
        at++;
    }
    star_check(match, at < self->log_size && self->log[at] == entry);
    receiver->log_end = at + 1;
}

static void check_message(star *match, const star_node *node, const iron_message_info *message)
{
    uint8_t expected[IRON_MAX_MESSAGE];
    chatter_peer *receiver = peer_of(match, node->info->peer_id);
    uint32_t from = message->from->id;
    star_check(match, message->size >= CHATTER_LEAST_SIZE && message->data[message->size] == '\0');
    uint64_t head = le64_load((const uint8_t *)message->data);
    uint32_t post = (uint32_t)(head >> 32);
    compose(expected, message->size, post, (uint32_t)head);
    star_check(match, memcmp(expected, message->data, message->size) == 0);
    star_check(match, post <= peer_of(match, from)->posts && post > receiver->last_post[from]);
    receiver->last_post[from] = post;
    if (message->to == IRON_EVERYONE) {
        check_public(match, node, from, (uint32_t)head);
    } else {
        star_check(match, message->to == node->info->peer_id && (uint32_t)head == receiver->got[from]++);
    }
    ((chatter *)match->user)->received++;
}

static void take_turn(star *match, star_node *node)
{
    const chatter *self = match->user;
    const iron_session_info *info = node->info;
    for (uint32_t i = 0; i < info->message_count; i++) {
        check_message(match, node, iron_session_message(node->session, i));
    }
    if (self->chance > 0 && info->peer_count > 0 && info->end_reason == IRON_END_NONE &&
        star_random(match, 1, 100) <= self->chance) {
        uint32_t index = (uint32_t)star_random(match, 0, 2 * (int64_t)info->peer_count);
        const iron_peer_info *to = iron_session_peer(node->session, index);
        chatter_post(match, (uint32_t)(node - match->nodes), to ? to->id : IRON_EVERYONE,
                     (size_t)star_random(match, CHATTER_LEAST_SIZE, self->most_size));
    }
}

chatter *chatter_begin(star *match)
{
    static chatter self;
    memset(&self, 0, sizeof self);
    self.most_size = CHATTER_LEAST_SIZE;
    match->user = &self;
    match->after_update = take_turn;
    return &self;
}

static bool is_live(const star_node *node)
{
    return node->session && !node->suspended && node->info->end_reason == IRON_END_NONE;
}

static bool is_settled(star *match, const star_node *node)
{
    const chatter *self = match->user;
    if (node->info->peer_count != match->nodes[0].info->peer_count) {
        return false;
    }
    const chatter_peer *own = peer_of(match, node->info->peer_id);
    bool settled = own->logged == own->sent[IRON_EVERYONE] && (own->log_end == 0 || own->log_end == self->log_size);
    for (uint32_t i = 0; i < node->info->peer_count; i++) {
        const iron_peer_info *known = iron_session_peer(node->session, i);
        const iron_peer_info *truth = iron_session_peer(match->nodes[0].session, i);
        settled = settled && known->id == truth->id && known->seats == truth->seats && known->role == truth->role &&
                  strcmp(known->name, truth->name) == 0 &&
                  own->got[known->id] == peer_of(match, known->id)->sent[node->info->peer_id];
    }
    return settled;
}

static bool all_are_settled(star *match)
{
    for (const star_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        if (is_live(node) && !is_settled(match, node)) {
            return false;
        }
    }
    return true;
}

void chatter_settle(star *match)
{
    ((chatter *)match->user)->chance = 0;
    for (uint32_t turn = 0; !all_are_settled(match); turn++) {
        star_check(match, turn < 600 * STAR_SECOND);
        star_run(match, 1);
    }
}
