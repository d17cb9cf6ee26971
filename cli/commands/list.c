/* The table of subcommands. To add one, define NAME_command in a file of this folder, and name it here. */
#include "cli/arguments/command.h"

/* One line a subcommand, in the order of the help. */
/* clang-format off */
#define COMMANDS(X) \
    X(init) \
    X(check) \
    X(test) \
    X(record) \
    X(simulate) \
    X(verify) \
    X(info) \
    X(dump) \
    X(hashes) \
    X(events) \
    X(inputs) \
    X(rules) \
    X(diff) \
    X(bless) \
    X(repair) \
    X(view) \
    X(host) \
    X(join) \
    X(relay) \
    X(netsim) \
    X(synctest) \
    X(bench) \
    X(import) \
    X(header) \
    X(schema) \
    X(help)
/* clang-format on */

#define DECLARE(name) extern const cli_command name##_command;
#define POINT_TO(name) &name##_command,

COMMANDS(DECLARE)

const cli_command *const cli_commands[] = {COMMANDS(POINT_TO) NULL};
