/* The joins, leaves and commands of a frame. They come from other machines, so nonsense is ignored, with a fault
 * event. */
#ifndef SIM_WORLD_SCRIPT_COMMANDS_H
#define SIM_WORLD_SCRIPT_COMMANDS_H

#include "sim/rules/model/script.h"
#include "sim/world/kernel/context.h"

/* Joins, leaves and commands. */
void frame_run(iron_world *w, const iron_frame *frame);

/* Adds a command of a bot or a scenario to a frame, if its condition holds. */
void command_send(iron_world *w, const context *c, const bot_command *sent, uint32_t sender, iron_frame *frame);

#endif
