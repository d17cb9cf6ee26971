/* The main file and its includes. Each is read once through the host's `read`, depth first, and kept under a relative
 * name, so that a replay can hold the texts and load them again. */
#ifndef SIM_RULES_LOAD_SOURCES_H
#define SIM_RULES_LOAD_SOURCES_H

#include "sim/rules/load/loader.h"

/* Reads and decodes one file. `included_at` is NULL for the main one. False after an error. */
bool source_read(loader *l, const char *name, const node *included_at, iron_source *out);

/* Fills l->files from the main document and all that it includes, and names the sources for storing. False if one is
 * missing. */
bool sources_gather(loader *l, const iron_source *main, node *root);

#endif
