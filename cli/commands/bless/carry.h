/* Carries a golden's input over to other rules. Buttons, axes, commands, their arguments and the names given to those
 * are matched by name, or as --rename says. What the other rules have no place for is counted, so that bless can refuse
 * to lose it. The library matches by name too, but knows no renaming and drops the rest in silence. */
#ifndef CLI_COMMANDS_BLESS_CARRY_H
#define CLI_COMMANDS_BLESS_CARRY_H

#include "cli/arguments/command.h"

#include <ironstep/replay.h>

typedef enum loss_kind { LOSS_BUTTON, LOSS_AXIS, LOSS_COMMAND, LOSS_ARGUMENT, LOSS_NAME } loss_kind;

typedef struct input_loss {
    loss_kind kind;
    char *name;     /* as --rename and --drop take it */
    uint64_t count; /* of presses, of ticks for an axis, or of commands */
    iron_tick first_tick;
} input_loss;

/* Starts as {0}. */
typedef struct input_losses {
    input_loss *all;
    size_t count, capacity;
} input_losses;

/* Adds "12 presses of the button 'jab', from tick 20". */
void input_loss_describe(text_buffer *text, const input_loss *loss);
void input_losses_release(input_losses *losses);

/* Checks the form of each --rename, and that `rules` have its new name. Returns an exit status. */
int carry_check_renames(const cli_arguments *arguments, const iron_rules *rules);

typedef struct input_carrier input_carrier;

/* `old_rules` give the names of the recorded commands' arguments. With NULL, arguments keep their places. */
input_carrier *carrier_create(const cli_arguments *arguments, const iron_replay_info *recorded,
                              const iron_rules *old_rules, const iron_rules *new_rules);
void carrier_destroy(input_carrier *self);

/* The frame as the new rules take it, valid until the next call. Ticks come in order. What it lacks is added to
 * `losses`, unless that is NULL. */
const iron_frame *carrier_carry(input_carrier *self, iron_tick tick, const iron_frame *recorded, input_losses *losses);

#endif
