/* The keys of commands and procedures, and of commands as a bot or a scenario sends them. */
#ifndef SIM_RULES_LOAD_KEYS_COMMANDS_H
#define SIM_RULES_LOAD_KEYS_COMMANDS_H

#include "sim/rules/load/forms.h"

extern const form FORM_COMMAND, FORM_PROCEDURE, FORM_SENT_COMMANDS;

/* Notes the arguments, which callers are checked against before the definition is read. */
void declare_arguments(loader *l, def *command);

#endif
