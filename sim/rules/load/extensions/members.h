/* Compiling a game's tables of members into the tree of sim/members/members.h, and checking them on the way. */
#ifndef SIM_RULES_LOAD_EXTENSIONS_MEMBERS_H
#define SIM_RULES_LOAD_EXTENSIONS_MEMBERS_H

#include "sim/rules/load/extensions/extensions.h"
#include "sim/rules/model/games.h"

/* The root for a struct of `size` bytes, or NULL after an error. Its leaves join those of `games`, as the next game's.
 */
const member_def *members_compile(const iron_extension_builder *builder, game_defs *games, const iron_member *rows,
                                  size_t size);

#endif
