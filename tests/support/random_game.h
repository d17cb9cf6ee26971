/* The rules of random_rules.h, loaded and in a world. These fail the test if they cannot do that. */
#ifndef TESTS_SUPPORT_RANDOM_GAME_H
#define TESTS_SUPPORT_RANDOM_GAME_H

#include "tests/support/random_rules.h"
#include "tests/support/rules_rig.h"

iron_rules *random_game_rules(uint64_t seed, bool edited);

/* With a short history and little memory. */
iron_world *random_game_world(const iron_rules *rules, uint64_t seed, uint32_t max_events);

/* Makes every query of the public API, and returns a number that depends on the answers. */
uint64_t query_everything(const iron_world *world);

#endif
