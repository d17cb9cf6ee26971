/* Taking up a snapshot under other rules, and saying what that changed. */
#ifndef CLI_LOADING_MIGRATION_H
#define CLI_LOADING_MIGRATION_H

#include "cli/text/text.h"

#include <ironstep/ironstep.h>

/* Migrates the bytes of the file at `path` into `world`, and gives an exit status. The account goes to stderr. */
int snapshot_migrate(const char *path, const text_buffer *bytes, iron_world *world);

#endif
