/* Seeded rules that use the whole format with no regard for sense, and seeded input for them. */
#ifndef TESTS_SUPPORT_RANDOM_GAME_H
#define TESTS_SUPPORT_RANDOM_GAME_H

#include "tests/support/rules_rig.h"

/* From the first of these ticks nothing starts, and by the second the script has taken everything off every unit. */
enum { GAME_CALM_TICK = 120, GAME_CLEAN_TICK = 130, GAME_PLAYERS = 3 };

/* With `edited`, the same game as it might look a week later: in another order, with comments, `display` keys, unused
 * definitions and higher limits. */
rig_text random_game_text(uint64_t seed, bool edited);
iron_rules *random_game_rules(uint64_t seed, bool edited);

/* With a short history and little memory. */
iron_world *random_game_world(const iron_rules *rules, uint64_t seed, uint32_t max_events);

/* Buttons, sticks, joins, leaves and commands, some of them nonsense. It depends only on its arguments. */
void random_game_frame(const iron_rules *rules, uint64_t seed, iron_tick tick, iron_frame *frame);

/* Makes every query of the public API, and returns a number that depends on the answers. */
uint64_t query_everything(const iron_world *world);

#endif
