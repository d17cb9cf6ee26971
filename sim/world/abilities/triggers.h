/* Abilities that start by themselves: at an event, at a tag, or when they are granted. */
#ifndef SIM_WORLD_ABILITIES_TRIGGERS_H
#define SIM_WORLD_ABILITIES_TRIGGERS_H

#include "sim/world/abilities/runs.h"

/* Each of `changed` has a tag's index as `extra`, and whether it was gained as `value`. Grants after `last_grant` were
 * made when the tags had already changed. */
void triggers_on_tags(iron_world *w, const context *c, unit *u, span changed, int64_t last_grant);
void triggers_on_event(iron_world *w, const context *c, unit *u, const tag_def *tag, attempt tried);
void triggers_on_grant(iron_world *w, const context *c, grant *g);

#endif
