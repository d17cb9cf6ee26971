/* Plugins, rules and snapshots, loaded the same way by every subcommand. */
#ifndef CLI_LOADING_LOAD_H
#define CLI_LOADING_LOAD_H

#include "cli/arguments/command.h"

#include <ironstep/extension.h>

/* Called by command_main for each --plugin. Returns an exit status, having said what is wrong. */
int plugin_load(const char *path);

/* The extensions of every --plugin. */
const iron_extension *const *plugin_extensions(uint32_t *count);

/* What to do about an error that comes of giving no plugin, or NULL for any other. */
const char *plugin_advice(const iron_error *error);

/* Writes "file:line:column: message" on stderr. */
void diagnostic_print(void *unused, const iron_diagnostic *diagnostic);

/* The defaults, with the plugins' extensions, with diagnostics going to stderr, and with every file that is read noted
 * as an input. */
void rules_options_prepare(iron_rules_options *options);

/* A path as the loader takes it, since includes are resolved against forward slashes. The caller frees it. */
char *rules_name_of(const char *path);

/* Loads rules with options from rules_options_prepare. */
iron_result rules_read(const char *path, const iron_rules_options *options, iron_rules **rules, iron_error *error);

/* Returns an exit status, having printed every diagnostic. */
int load_rules(const char *path, iron_rules **rules);
int load_rules_with(const char *path, const iron_rules_options *options, iron_rules **rules);

/* The same for --rules. Without that option, `rules` is NULL. */
int load_other_rules(const cli_arguments *arguments, iron_rules **rules);

/* Loads the first operand, and calls `use`. Returns an exit status. */
int with_rules(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, const iron_rules *rules));

/* Puts a snapshot file into a world. Returns an exit status, having said what is wrong. */
int load_snapshot(const char *path, bool migrates, iron_world *world);

/* The exit status for a load that failed. It prints `error` unless the diagnostics have covered it. */
int rules_failure(const iron_error *error);

#endif
