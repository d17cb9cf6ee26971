/* The files of the example games, which are built into the command. */
#ifndef CLI_FILES_EXAMPLES_H
#define CLI_FILES_EXAMPLES_H

#include <ironstep/rules.h>

/* Start with a `file` of {0}. Each call moves it to the next file, named by its path within examples/, and returns
 * false after the last. */
bool example_next(iron_source *file);

#endif
