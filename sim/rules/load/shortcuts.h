/* Finds the effects for which a step has a shorter way: sim/rules/model/effects.h lists the kinds. A shortcut gives the
 * hashes, events and work that the general way does, which tests/sim/world/test_shortcuts.c checks by playing with
 * these marks and without. */
#ifndef SIM_RULES_LOAD_SHORTCUTS_H
#define SIM_RULES_LOAD_SHORTCUTS_H

#include "sim/rules/load/loader.h"

/* After effects and attributes have been linked. */
void shortcuts_link(loader *l);

#endif
