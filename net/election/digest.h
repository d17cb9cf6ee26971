/* What a sequencer keeps of a token, and tells the peers who may succeed it: enough to know the token again, and
 * nothing to make it from. xxHash can be run backwards, and the core library has no OpenSSL, so this is SHA-256
 * (FIPS 180-4), for the one block that a token takes. A token is 128 random bits, so it needs no salt. */
#ifndef NET_ELECTION_DIGEST_H
#define NET_ELECTION_DIGEST_H

#include "base/private_names.h"

#include <ironstep/session.h>

/* The first 16 bytes of the SHA-256 of the token. `digest` may be `token`. */
void token_digest(const uint8_t token[IRON_TOKEN_SIZE], uint8_t digest[IRON_TOKEN_SIZE]);

#endif
