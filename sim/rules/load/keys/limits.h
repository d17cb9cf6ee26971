/* The keys under `limits`, their defaults in each revision, and their part in the rules' identity.
 *
 * A new limit is an enumerator at the end of `limit`, a key and a row of defaults. It counts in the identity only where
 * it is not at its default, so adding it changes no existing game, whose snapshots would otherwise be refused. For the
 * same reason, a default never changes once it is released. */
#ifndef SIM_RULES_LOAD_KEYS_LIMITS_H
#define SIM_RULES_LOAD_KEYS_LIMITS_H

#include "sim/rules/load/forms.h"

extern const form FORM_LIMITS;

/* Before any file's `limits` are read. */
void limits_set_defaults(iron_rules *rules);

/* After them: applies the host's values, and lists the limits for iron_rules_limit. */
void limits_settle(loader *l);

/* What the limits add to the identity. */
uint64_t limits_identity(const iron_rules *rules);

#endif
