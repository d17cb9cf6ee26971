/* The invite: "ironstep://HOST:PORT/KEY", with the key in hex. */
#ifndef NET_UDP_INVITE_H
#define NET_UDP_INVITE_H

#include "net/udp/address.h"

enum { KEY_SIZE = 16, INVITE_TEXT_SIZE = 11 + ADDRESS_TEXT_SIZE + 1 + 2 * KEY_SIZE };

typedef struct invite {
    endpoint place;
    uint8_t key[KEY_SIZE];
} invite;

/* Hex digits, with no terminator. Parsing returns what is wrong, or NULL. */
const char *key_parse(uint8_t key[KEY_SIZE], const char *text, const char *end);
void key_format(const uint8_t key[KEY_SIZE], char text[KEY_SIZE * 2]);

/* Allows for what pasting adds or loses. A message never repeats the text, which is a secret. */
iron_result invite_parse(invite *self, const char *text, iron_error *error);
void invite_format(const invite *self, char text[INVITE_TEXT_SIZE]);

#endif
