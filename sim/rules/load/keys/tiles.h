/* The keys of a map of tiles; and `blocks`, which tiles share with other obstacles. */
#ifndef SIM_RULES_LOAD_KEYS_TILES_H
#define SIM_RULES_LOAD_KEYS_TILES_H

#include "sim/rules/load/forms.h"

/* FORM_BLOCKS reads into an `unsigned`, and FORM_TILES into a wall_map. */
extern const form FORM_BLOCKS, FORM_TILES;

#endif
