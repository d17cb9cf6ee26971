/* Writes a set of named texts into a folder, and never outside it. */
#ifndef CLI_FILES_UNPACK_H
#define CLI_FILES_UNPACK_H

#include <ironstep/rules.h>

/* Every name is checked before anything is written. A file with other contents is replaced only if `overwrite`. Prints
 * each path, as JSON if `json`, and returns an exit status. */
int unpack_sources(const char *folder, const iron_source *sources, size_t count, bool overwrite, bool json);

#endif
