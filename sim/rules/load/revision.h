/* Which revision of the format the rules are in. The main file's `ironstep` decides for all that it includes. An
 * included file may state an earlier one, and is then read by the main file's all the same, but not a later one. */
#ifndef SIM_RULES_LOAD_REVISION_H
#define SIM_RULES_LOAD_REVISION_H

#include "sim/rules/load/loader.h"

/* Sets the revision of the rules. False, after an error, if reading them further would only mislead. */
bool revision_read(loader *l);

/* Whether the file that holds `at` says `ironstep: 1`. */
bool revision_1_is_stated(const loader *l, const node *at);

#endif
