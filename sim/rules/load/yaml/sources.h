/* The main file, its includes and its sheets. Each is read once through the host's `read`, depth first, and kept under
 * a relative name, so that a replay can hold the texts and load them again. */
#ifndef SIM_RULES_LOAD_YAML_SOURCES_H
#define SIM_RULES_LOAD_YAML_SOURCES_H

#include "sim/rules/load/loader.h"

/* Reads and decodes one file. `included_at` is NULL for the main one. False after an error. */
bool source_read(loader *l, const char *name, const node *included_at, iron_source *out);

/* Fills l->files from the main document and all that it includes. False if one is missing. */
bool sources_gather(loader *l, const iron_source *main, node *root);

/* Reads the file that `path` names. Its bytes are the host's until the next read, so the caller copies them, and then
 * keeps the copy among the sources. Both give false after an error. */
bool source_read_sheet(loader *l, const node *path, iron_source *out);
bool source_keep_sheet(loader *l, const node *path, const iron_source *source);

/* Call it once all have been read. */
void sources_name_for_storing(loader *l);

#endif
