/* Records one golden again from its inputs. */
#ifndef CLI_COMMANDS_BLESS_RERECORD_H
#define CLI_COMMANDS_BLESS_RERECORD_H

#include "cli/arguments/command.h"
#include "cli/commands/bless/story.h"

/* Under `rules`, or the golden's own if NULL. `changed` is false, and the file untouched, if it holds those rules and
 * verifies. It prints nothing. */
iron_result rerecord(const cli_arguments *arguments, const char *path, const iron_rules *rules, story *tale,
                     bool *changed, iron_error *error);

#endif
