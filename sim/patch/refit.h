/* Bringing the records of a migrated state into line with its new rules: they get what a patch has added to their
 * definitions, lose what it has taken out, and settle. Where the rules are as they were, nothing changes. */
#ifndef SIM_PATCH_REFIT_H
#define SIM_PATCH_REFIT_H

#include "sim/world/manifest.h"

/* The indexes are sound. Hooks run, as if at the end of the snapshot's tick. */
void world_refit(iron_world *w, const manifest *old);

#endif
