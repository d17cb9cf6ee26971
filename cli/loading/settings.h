/* --set NAME=VALUE, which gives a constant of the rules another value.
 *
 * The settings become one more file of the rules: a new main file, which includes the old one and has `set_constants`.
 * So a replay keeps them, and whatever opens it needs to know nothing of them. */
#ifndef CLI_LOADING_SETTINGS_H
#define CLI_LOADING_SETTINGS_H

#include "cli/arguments/command.h"

#include <ironstep/rules.h>

/* Loads `base` again with every --set, and with `swept`, which is one more NAME=VALUE or NULL. If there is nothing to
 * set, `rules` is NULL. Returns an exit status, having said what is wrong. */
int load_set_rules(const cli_arguments *arguments, const iron_rules *base, const char *swept, iron_rules **rules);

/* As with_rules, with every --set. */
int with_set_rules(const cli_arguments *arguments, int (*use)(const cli_arguments *arguments, const iron_rules *rules));

#define SET_OPTION                                                                                                     \
    {                                                                                                                  \
        .name = "set", .type = OPTION_TEXT, .value = "NAME=VALUE", .repeats = true,                                    \
        .help = "give a constant of the rules another value"                                                           \
    }

#endif
