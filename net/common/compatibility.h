/* What two peers must have in common to play, and the words for what they do not. */
#ifndef NET_COMMON_COMPATIBILITY_H
#define NET_COMMON_COMPATIBILITY_H

#include "net/common/session_core.h"

void game_describe(const iron_rules *rules, wire_game *game);

/* `build` may be NULL. */
void game_describe_software(const char *build, wire_software *software);

/* True if the two can play together. Otherwise it writes what differs. */
bool game_compare(const wire_hello *ours, const wire_hello *theirs, char reason[WIRE_REASON_SIZE]);

#endif
