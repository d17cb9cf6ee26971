/* Looks at the world after every tick, and keeps what changed in sheets. */
#ifndef CLI_COMMANDS_VIEW_SAMPLER_H
#define CLI_COMMANDS_VIEW_SAMPLER_H

#include "glossary.h"

#include <ironstep/world.h>

typedef struct view_sampler view_sampler;

/* Lengths are stored as multiples of this, which suits the size of the rules' arena. */
iron_fix view_length_step(const iron_rules *rules);

view_sampler *view_sampler_create(const iron_world *world, view_glossary *glossary);

/* Call it after every step, with that step's frame. */
void view_sampler_add(view_sampler *sampler, const iron_frame *frame);

/* The bytes that it has stored so far. */
size_t view_sampler_size(const view_sampler *sampler);

/* Appends a block that has, for each sheet, its unit's id (0 for the scene) and the sheet. It lists in `json` the
 * teams that ever saw another's unit, and frees the sampler. */
void view_sampler_close(view_sampler *sampler, json_writer *json, text_buffer *out);

#endif
