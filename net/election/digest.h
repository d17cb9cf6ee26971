/* What a sequencer keeps of a token, and tells the peers who may succeed it: enough to know the token again, and
 * nothing to make it from. xxHash can be run backwards, and the core library has no OpenSSL, so this is SHA-256
 * (FIPS 180-4), for the one block that a token takes. A token is 128 random bits, so it needs no salt.
 *
 * In a match that can be taken over, a player does not show the token either. It shows the token hashed some number of
 * times, which is one fewer in each epoch, as in Lamport's one-time passwords. So a sequencer can check what it is
 * shown against the roster, and cannot make from it what a later sequencer will ask for. */
#ifndef NET_ELECTION_DIGEST_H
#define NET_ELECTION_DIGEST_H

#include "base/private_names.h"

#include <ironstep/session.h>

enum { TOKEN_MOST_HASHES = 64 }; /* of what is shown in the first epoch */

/* Replaces the bytes with the first 16 of their SHA-256, that many times over. */
void token_digest(uint8_t bytes[IRON_TOKEN_SIZE], uint32_t times);

#endif
