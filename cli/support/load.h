/* Plugins and rules, loaded the same way by every subcommand. */
#ifndef CLI_LOAD_H
#define CLI_LOAD_H

#include <ironstep/extension.h>

/* Called by command_main for each --plugin. Returns an exit status, having said what is wrong. */
int plugin_load(const char *path);

/* The extensions of every --plugin. */
const iron_extension *const *plugin_extensions(uint32_t *count);

/* The defaults, with the plugins' extensions and with diagnostics going to stderr. */
void rules_options_prepare(iron_rules_options *options);

/* Returns an exit status, having printed every diagnostic. */
int load_rules(const char *path, iron_rules **rules);

/* The exit status for a load that failed. It prints `error` unless the diagnostics have covered it. */
int rules_failure(const iron_error *error);

#endif
