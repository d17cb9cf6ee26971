/* A load from start to finish. The steps, each with its header:
 *
 *   yaml/sources.h, yaml/document.h   read and parse the main file and its includes
 *   revision.h, yaml/merges.h         choose the revision, and order the pairs of each `<<` by it
 *   sections.h                        declare every name, then read every definition by the tables of keys/
 *   extends.h                         in between, write out what definitions inherit
 *   sheets/sheets.h                   read each sheet when it is first used
 *   review/review.h                   warn of what loads, but may not do what it seems to
 *   link.h                            work out what depends on several definitions
 *   layout.h                          name the fields of the state
 *
 * The last two run only if there was no error. */
#ifndef SIM_RULES_LOAD_LOAD_H
#define SIM_RULES_LOAD_LOAD_H

#include "sim/rules/load/loader.h"

/* Starts a loader with empty rules. loader_finish must follow, even if it fails. */
bool loader_start(loader *l, const iron_rules_options *options, iron_error *error);

/* Reads and parses the main file. False if it has no document. */
bool loader_open(loader *l, const char *name, iron_source *main, node_list *documents);

/* Compiles one document of the main file. The rules point to the text of `main`, so the loader that opened it must be
 * this one, or outlive them. */
void loader_compile(loader *l, const iron_source *main, node *root);

/* Hands over the rules if there was no error and `rules` is not NULL, and frees the rest. */
iron_result loader_finish(loader *l, iron_rules **rules);

#endif
