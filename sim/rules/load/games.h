/* Loading the state that an extension owns. Its step becomes a system, and its names become definitions. */
#ifndef SIM_RULES_LOAD_GAMES_H
#define SIM_RULES_LOAD_GAMES_H

#include "sim/rules/load/extensions.h"

/* For an extension that has a `state`. */
void game_load(const iron_extension_builder *builder);

#endif
