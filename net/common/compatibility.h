/* Whether two peers can play together. Each describes its game in its hello: the identity of its rules, a digest of
 * its extensions and limits, and as many of those as fit, one by one. The identity and the digest decide. The rest
 * lets a refusal name what differs. */
#ifndef NET_COMMON_COMPATIBILITY_H
#define NET_COMMON_COMPATIBILITY_H

#include "net/common/session_core.h"

void compatibility_describe_game(const iron_rules *rules, wire_game *game);

/* `build` may be NULL. */
void compatibility_describe_software(const char *build, wire_software *software);

/* True if the two can play together. Otherwise it writes what differs. */
bool compatibility_check(const wire_hello *ours, const wire_hello *theirs, char reason[WIRE_REASON_SIZE]);

#endif
