/* The names behind a frame's buttons, axes and command arguments. A frame holds them by position, and other rules may
 * declare them in another order, so a control_map moves each value to the position that has the same name. */
#ifndef REPLAY_CONTROLS_H
#define REPLAY_CONTROLS_H

#include <ironstep/world.h>

#include "base/buffer.h"
#include "replay/budget.h"

typedef struct command_layout {
    iron_name name;
    iron_name arguments[IRON_MAX_ARGUMENTS];
} command_layout;

/* A position that is not declared has the name 0. */
typedef struct controls {
    iron_name buttons[IRON_MAX_BUTTONS], axes[IRON_MAX_AXES];
    byte_buffer commands; /* of command_layout, by rising name */
} controls;

/* False if the allocator refuses. Release `commands` either way. */
bool controls_of_rules(controls *self, const iron_rules *rules, const iron_allocator *allocator);

typedef struct control_map {
    const controls *from, *to;
    bool same;
    uint8_t buttons[IRON_MAX_BUTTONS], axes[IRON_MAX_AXES]; /* where each position of `to` comes from */
} control_map;

void control_map_init(control_map *self, const controls *from, const controls *to);

/* Gives `frame` itself if nothing moves, or else `scratch`. What `to` lacks is dropped. */
const iron_frame *control_map_apply(const control_map *self, const iron_frame *frame, iron_frame *scratch);

/* The bytes of a frame that are read. */
static inline size_t frame_used_size(const iron_frame *frame)
{
    size_t commands = frame->command_count < IRON_MAX_COMMANDS ? frame->command_count : IRON_MAX_COMMANDS;
    return offsetof(iron_frame, commands) + commands * sizeof(iron_command);
}

#endif
