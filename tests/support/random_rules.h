/* Seeded rules of revision 1, and seeded input for them. tests/compat plays them under the first release too, so they
 * use only what that release has: give later keys a grammar of their own. */
#ifndef TESTS_SUPPORT_RANDOM_RULES_H
#define TESTS_SUPPORT_RANDOM_RULES_H

#include "tests/support/rig_text.h"

#include <ironstep/ironstep.h>

/* From the first of these ticks nothing starts, and by the second the script has taken everything off every unit. */
enum { GAME_CALM_TICK = 120, GAME_CLEAN_TICK = 130, GAME_PLAYERS = 3 };

/* Rules that use the whole format with no regard for sense. With `edited`, the same game as it might look a week later:
 * in another order, with comments, `display` keys, unused definitions and higher limits. */
rig_text random_game_text(uint64_t seed, bool edited);

/* Rules in which a crowd walks, shoots and looks about on a map, and every number has six places. They never calm. */
rig_text random_map_text(uint64_t seed);

/* Buttons, sticks, joins, leaves and commands, some of them nonsense. It depends only on its arguments. */
void random_game_frame(const iron_rules *rules, uint64_t seed, iron_tick tick, iron_frame *frame);

#endif
