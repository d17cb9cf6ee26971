/* A peer's lobby: showing who is there and what they say, sending what is typed, and starting the match. */
#include "cli/commands/network/match.h"

#ifndef IRON_NO_UDP

#include "base/error.h"
#include "base/os/program/typing.h"
#include "cli/commands/network/totals.h"
#include "cli/text/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { TURN_BYTES = 256 }; /* of stdin, so that a flood there cannot hold up the loop */

static const char *const role_words[] = {"host", "relay", "referee", "player", "spectator"};

bool chat_starts_match(const match *self)
{
    return !role_joins(self->role) &&
           (argument_given(self->arguments, "chat") || argument_given(self->arguments, "wait"));
}

/* ---- Showing ---- */

/* "#3 player 1, 2 (Zoe)". What the sequencer vouches for comes first, so that no name can pass for another peer. */
static void describe_peer(text_buffer *text, const iron_peer_info *peer)
{
    text_format(text, "#%" PRIu32 " %s", peer->id, role_words[peer->role]);
    const char *separator = " ";
    for (int seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (peer->seats >> seat & 1) {
            text_format(text, "%s%d", separator, seat);
            separator = ", ";
        }
    }
    if (peer->name[0] != '\0') {
        text_format(text, " (%s)", peer->name);
    }
}

static void json_peer(json_writer *json, const char *key, const iron_peer_info *peer)
{
    json_object(json, key);
    json_unsigned(json, "id", peer->id);
    json_string(json, "role", role_words[peer->role]);
    json_seats(json, "seats", peer->seats);
    json_string(json, "name", peer->name);
    json_object_end(json);
}

static void show_peers(const match *self)
{
    const iron_peer_info *peer = NULL;
    if (self->json) {
        json_writer json = json_line();
        json_string(&json, "event", "peers");
        json_array(&json, "peers");
        for (uint32_t i = 0; (peer = iron_session_peer(self->session, i)) != NULL; i++) {
            json_peer(&json, NULL, peer);
        }
        json_array_end(&json);
        json_print(&json);
        print_flush();
        return;
    }
    text_buffer line = {0};
    for (uint32_t i = 0; (peer = iron_session_peer(self->session, i)) != NULL; i++) {
        text_add(&line, i == 0 ? "" : "; ");
        describe_peer(&line, peer);
    }
    message("here: %s", text_string(&line));
    text_release(&line);
}

/* A zero byte would cut the text short. The console and the JSON writer see to all the others. */
static void add_body(text_buffer *text, const iron_message_info *received)
{
    for (const char *part = received->data; part <= received->data + received->size; part += strlen(part) + 1) {
        text_add(text, part == received->data ? "" : "\xef\xbf\xbd");
        text_add(text, part);
    }
}

static void show_message(const match *self, const iron_message_info *received)
{
    text_buffer text = {0};
    if (self->json) {
        json_writer json = json_line();
        add_body(&text, received);
        json_string(&json, "event", "message");
        json_peer(&json, "from", received->from);
        json_bool(&json, "private", received->to != IRON_EVERYONE);
        json_string(&json, "text", text_string(&text));
        json_print(&json);
    } else {
        describe_peer(&text, received->from);
        text_add(&text, received->to == IRON_EVERYONE ? ": " : ", to you: ");
        add_body(&text, received);
        print_line("%s", text_string(&text));
    }
    print_flush();
    text_release(&text);
}

/* ---- Typing ---- */

static iron_result post_to_one(match *self, const char *words, iron_error *error)
{
    char *rest = NULL;
    unsigned long long id = strtoull(words + (words[0] == '#'), &rest, 10);
    if (id == 0 || id > UINT32_MAX || rest[0] != ' ') {
        announce_notice(self, "/to takes a peer's id and a message, as in: /to 2 hello");
        return IRON_OK;
    }
    return iron_session_post(self->session, (uint32_t)id, rest + 1, strlen(rest + 1), error);
}

/* False if the line must wait, because too many messages do. */
static bool obey_line(match *self, const char *line, size_t size)
{
    iron_error error;
    iron_result result = IRON_OK;
    if (self->chat.typed_size > CHAT_LINE_SIZE) {
        result = error_set(&error, IRON_ERROR_ARGUMENT, "that line is too long, and was not sent: the most is %d bytes",
                           CHAT_LINE_SIZE);
    } else if (strcmp(line, "/start") == 0) {
        result = iron_session_start(self->session, &error);
    } else if (strcmp(line, "/who") == 0) {
        show_peers(self);
    } else if (strncmp(line, "/to ", strlen("/to ")) == 0) {
        result = post_to_one(self, line + strlen("/to "), &error);
    } else if (line[0] == '/') {
        announce_notice(self, "the commands are /start, /who and /to ID TEXT");
    } else if (size > 0) {
        result = iron_session_post(self->session, IRON_EVERYONE, line, size, &error);
    }
    if (result != IRON_OK && result != IRON_ERROR_LIMIT) {
        announce_notice(self, error.message);
    }
    return result != IRON_ERROR_LIMIT;
}

static void read_line(chat_state *chat)
{
    for (int i = 0; i < TURN_BYTES && !chat->has_line && !chat->typing_ended; i++) {
        char byte = '\n';
        os_typing outcome = os_read_typed(&byte);
        if (outcome == OS_NOTHING_TYPED) {
            return;
        }
        chat->typing_ended = outcome == OS_TYPING_ENDED;
        chat->has_line = byte == '\n';
        if (byte != '\n' && byte != '\r' && chat->typed_size <= CHAT_LINE_SIZE) {
            chat->typed[chat->typed_size++] = byte;
        }
    }
}

static void take_typing(match *self)
{
    chat_state *chat = &self->chat;
    read_line(chat);
    chat->typed[chat->typed_size] = '\0';
    if (chat->has_line && obey_line(self, chat->typed, chat->typed_size)) {
        chat->has_line = false;
        chat->typed_size = 0;
    }
}

/* ---- Starting ---- */

static void start_when_due(match *self, const iron_session_info *info, uint64_t now_us)
{
    uint64_t expected = UINT64_MAX >> (IRON_MAX_PLAYERS - info->players);
    self->chat.opened_us = self->chat.opened_us ? self->chat.opened_us : now_us;
    bool waited = argument_given(self->arguments, "wait") &&
                  (now_us - self->chat.opened_us) / 1000000 >= (uint64_t)argument_integer(self->arguments, "wait", 0);
    if (waited || (info->present & expected) == expected) {
        /* A relay that has nobody yet is refused, and asks again. */
        (void)iron_session_start(self->session, NULL);
    }
}

void chat_turn(match *self, uint64_t now_us)
{
    const iron_session_info *info = iron_session_describe(self->session);
    bool chats = argument_given(self->arguments, "chat");
    if (self->chat.peer_changes != info->peer_changes && (chats || chat_starts_match(self)) &&
        info->state != IRON_SESSION_ENDING && info->state != IRON_SESSION_ENDED) {
        self->chat.peer_changes = info->peer_changes;
        show_peers(self);
    }
    for (uint32_t i = 0; i < info->message_count; i++) {
        show_message(self, iron_session_message(self->session, i));
    }
    if (chats && info->peer_count > 0 && info->end_reason == IRON_END_NONE) {
        take_typing(self);
    }
    if (chat_starts_match(self) && info->state == IRON_SESSION_WAITING) {
        start_when_due(self, info, now_us);
    }
}

#endif
