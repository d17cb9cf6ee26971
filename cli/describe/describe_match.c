/* Input, commands, lengths and outcomes in words. describe.c has the names and events. */
#include "cli/describe/describe.h"

void describe_input(text_buffer *text, const iron_rules *rules, const iron_input *input)
{
    size_t start = text->size;
    char spare[NAME_TEXT_SIZE];
    for (uint32_t bit = 0; bit < IRON_MAX_BUTTONS; bit++) {
        iron_name name = rules ? iron_rules_definition(rules, IRON_KIND_BUTTON, bit) : 0;
        if ((input->buttons >> bit & 1) == 0) {
            continue;
        }
        text_format(text, "%s%s", text->size > start ? "+" : "", name_text(rules, name, spare));
        if (name == 0) {
            text_format(text, "bit%u", (unsigned)bit);
        }
    }
    for (uint32_t axis = 0; axis < IRON_MAX_AXES; axis++) {
        iron_name name = rules ? iron_rules_definition(rules, IRON_KIND_AXIS, axis) : 0;
        if (input->axes[axis] == 0) {
            continue;
        }
        text_format(text, "%s%s", text->size > start ? " " : "", name_text(rules, name, spare));
        if (name == 0) {
            text_format(text, "axis%u", (unsigned)axis + 1);
        }
        text_format(text, "=%d", input->axes[axis]);
    }
    text_add(text, text->size > start ? "" : "neutral");
}

void describe_command(text_buffer *text, const iron_rules *rules, const iron_command *command)
{
    char spare[NAME_TEXT_SIZE];
    const iron_command_info *info = rules ? iron_rules_command(rules, command->name) : NULL;
    text_format(text, "%s(", name_text(rules, command->name, spare));
    for (uint32_t i = 0; i < (info ? info->argument_count : IRON_MAX_ARGUMENTS); i++) {
        text_add(text, i > 0 ? ", " : "");
        if (info && info->argument_types[i] == IRON_ARGUMENT_NAME) {
            text_add(text, name_text(rules, (iron_name)command->arguments[i], spare));
        } else if (info && info->argument_types[i] == IRON_ARGUMENT_NUMBER) {
            describe_number(text, command->arguments[i]);
        } else {
            text_format(text, "%lld", (long long)command->arguments[i]);
        }
    }
    text_add(text, ")");
}

void describe_duration(text_buffer *text, int64_t ticks, uint32_t tick_rate)
{
    int64_t seconds = ticks / (tick_rate ? tick_rate : 1);
    text_format(text, "%lld tick%s (", (long long)ticks, ticks == 1 ? "" : "s");
    if (seconds >= 3600) {
        text_format(text, "%lld:%02d:%02d)", (long long)(seconds / 3600), (int)(seconds / 60 % 60),
                    (int)(seconds % 60));
    } else {
        text_format(text, "%d:%02d)", (int)(seconds / 60), (int)(seconds % 60));
    }
}

void describe_outcome(text_buffer *text, const iron_rules *rules, iron_name result, iron_fix winner)
{
    char spare[NAME_TEXT_SIZE];
    text_format(text, "%s%s%s", name_text(rules, result, spare), result ? ", " : "",
                winner < 0 ? "no winner" : "winner ");
    if (winner >= 0) {
        describe_number(text, winner);
    }
}

void json_outcome_members(json_writer *json, const iron_rules *rules, bool ended, iron_name result, iron_fix winner)
{
    char spare[NAME_TEXT_SIZE];
    json_bool(json, "ended", ended);
    if (ended) {
        json_string(json, "result", name_text(rules, result, spare));
        json_fix(json, "winner", winner);
    }
}
