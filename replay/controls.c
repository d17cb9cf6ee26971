#include "replay/controls.h"

#include <stdlib.h>
#include <string.h>

enum { NO_POSITION = 255 };

static int compare_layouts(const void *first, const void *second)
{
    iron_name a = ((const command_layout *)first)->name;
    iron_name b = ((const command_layout *)second)->name;
    return (a > b) - (a < b);
}

bool controls_of_rules(controls *self, const iron_rules *rules, const iron_allocator *allocator)
{
    *self = (controls){0};
    for (uint32_t i = 0; i < IRON_MAX_BUTTONS; i++) {
        self->buttons[i] = iron_rules_definition(rules, IRON_KIND_BUTTON, i);
    }
    for (uint32_t i = 0; i < IRON_MAX_AXES; i++) {
        self->axes[i] = iron_rules_definition(rules, IRON_KIND_AXIS, i);
    }
    uint32_t count = 0;
    for (; iron_rules_definition(rules, IRON_KIND_COMMAND, count) != 0; count++) {
        command_layout layout = {.name = iron_rules_definition(rules, IRON_KIND_COMMAND, count)};
        const iron_command_info *command = iron_rules_command(rules, layout.name);
        for (uint32_t i = 0; i < command->argument_count; i++) {
            layout.arguments[i] = iron_name_of(command->argument_names[i]);
        }
        if (!buffer_append(&self->commands, allocator, &layout, sizeof layout)) {
            return false;
        }
    }
    if (count > 0) {
        qsort(self->commands.data, count, sizeof(command_layout), compare_layouts);
    }
    return true;
}

/* A position that neither side declares keeps its place, as it is state although it does nothing. */
static void match_positions(const iron_name *from, const iron_name *to, uint8_t count, uint8_t *sources)
{
    for (uint8_t position = 0; position < count; position++) {
        sources[position] = from[position] == to[position] ? position : NO_POSITION;
        for (uint8_t source = 0; source < count && to[position] != 0; source++) {
            sources[position] = from[source] == to[position] ? source : sources[position];
        }
    }
}

void control_map_init(control_map *self, const controls *from, const controls *to)
{
    self->from = from;
    self->to = to;
    self->same = memcmp(from->buttons, to->buttons, sizeof to->buttons) == 0 &&
                 memcmp(from->axes, to->axes, sizeof to->axes) == 0 && from->commands.size == to->commands.size &&
                 (to->commands.size == 0 || memcmp(from->commands.data, to->commands.data, to->commands.size) == 0);
    match_positions(from->buttons, to->buttons, IRON_MAX_BUTTONS, self->buttons);
    match_positions(from->axes, to->axes, IRON_MAX_AXES, self->axes);
}

static iron_input map_input(const control_map *self, const iron_input *input)
{
    iron_input mapped = {0};
    for (uint32_t i = 0; i < IRON_MAX_BUTTONS && input->buttons != 0; i++) {
        if (self->buttons[i] != NO_POSITION) {
            mapped.buttons |= (input->buttons >> self->buttons[i] & 1U) << i;
        }
    }
    for (uint32_t i = 0; i < IRON_MAX_AXES; i++) {
        if (self->axes[i] != NO_POSITION) {
            mapped.axes[i] = input->axes[self->axes[i]];
        }
    }
    return mapped;
}

static const command_layout *find_layout(const controls *self, iron_name name)
{
    command_layout key = {.name = name};
    size_t count = self->commands.size / sizeof key;
    return count > 0 ? bsearch(&key, self->commands.data, count, sizeof key, compare_layouts) : NULL;
}

static iron_command map_command(const control_map *self, const iron_command *command)
{
    const command_layout *from = find_layout(self->from, command->name);
    const command_layout *to = find_layout(self->to, command->name);
    iron_command mapped = *command;
    if (from && to) {
        uint8_t sources[IRON_MAX_ARGUMENTS];
        match_positions(from->arguments, to->arguments, IRON_MAX_ARGUMENTS, sources);
        for (uint32_t i = 0; i < IRON_MAX_ARGUMENTS; i++) {
            mapped.arguments[i] = sources[i] == NO_POSITION ? 0 : command->arguments[sources[i]];
        }
    }
    return mapped;
}

const iron_frame *control_map_apply(const control_map *self, const iron_frame *frame, iron_frame *scratch)
{
    if (self->same) {
        return frame;
    }
    memcpy(scratch, frame, offsetof(iron_frame, commands));
    for (uint32_t i = 0; i < IRON_MAX_PLAYERS; i++) {
        scratch->inputs[i] = map_input(self, &frame->inputs[i]);
    }
    for (uint32_t i = 0; i < frame->command_count; i++) {
        scratch->commands[i] = map_command(self, &frame->commands[i]);
    }
    return scratch;
}
