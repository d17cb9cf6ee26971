/* Features: sets of tags, effects, abilities and components that can be switched on for every unit of some types.
 * All that one gives a unit hangs on an addon record, so it takes back exactly that. */
#ifndef SIM_WORLD_UNITS_FEATURES_H
#define SIM_WORLD_UNITS_FEATURES_H

#include "sim/world/kernel/record_kind.h"

/* A feature that is on. */
typedef struct enabled_feature {
    record head;
    int64_t count; /* how many times it has been enabled */
} enabled_feature;

/* What a feature has added to one unit. */
typedef struct feature_addon {
    record head;
    int64_t unit;
    chain of_unit;
} feature_addon;

static inline enabled_feature *feature_row(const iron_world *w, const feature_def *feature)
{
    return row_at(&w->s, w->features[feature->id.index]);
}

void feature_enable(iron_world *w, const context *c, const feature_def *feature);
void feature_disable(iron_world *w, const context *c, const feature_def *feature);

/* Gives a new unit what the features that are on have for it. */
void features_extend(iron_world *w, const context *c, unit *u);

extern const record_kind FEATURE_KIND, ADDON_KIND;

#endif
