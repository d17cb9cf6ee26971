/* Records one golden again from its inputs. It verifies the golden to see whether anything changed, checks that no
 * input would be lost, and then plays the old match and the new side by side while it records the new. */
#ifndef CLI_COMMANDS_BLESS_RERECORD_H
#define CLI_COMMANDS_BLESS_RERECORD_H

#include "cli/arguments/command.h"
#include "cli/commands/bless/carry.h"
#include "cli/commands/bless/story.h"

/* Starts as {0}. Release `changes` and `losses` whatever the result. */
typedef struct rerecording {
    bool changed; /* false, and the file untouched, if it holds these rules and verifies */
    story changes;
    input_losses losses; /* the input that the rules have no place for. It fails unless --drop names each */
} rerecording;

/* Under `rules`, or the golden's own if NULL. It prints nothing. */
iron_result rerecord(const cli_arguments *arguments, const char *path, const iron_rules *rules, rerecording *done,
                     iron_error *error);

#endif
