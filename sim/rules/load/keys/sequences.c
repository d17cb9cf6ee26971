#include "sim/rules/load/keys/sequences.h"

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/abilities.h"

#include <string.h>

/* In the order of a keypad, from 1. */
static const char *const DIRECTIONS[] = {"down_back", "down",    "down_forward", "back",      "neutral",
                                         "forward",   "up_back", "up",           "up_forward"};

static void add_to_step(loader *l, const node *at, token word, sequence_step *step)
{
    const def *button = find_def(l, IRON_KIND_BUTTON, word.text, word.length);
    suggestion closest = suggestion_for(word.text, word.length);
    if (button) {
        step->buttons |= UINT32_C(1) << button->index % IRON_MAX_BUTTONS;
        return;
    }
    for (uint32_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        if (token_is(word, DIRECTIONS[i]) && step->direction) {
            report_error(l, at, "a step has one direction; a diagonal is one word, such as down_forward");
        }
        if (token_is(word, DIRECTIONS[i])) {
            step->direction = i + 1;
            return;
        }
        suggest(&closest, DIRECTIONS[i]);
    }
    suggest_kind(&closest, l, IRON_KIND_BUTTON);
    report_error(l, at, "'%.*s' is no button, and no direction such as down, down_forward or neutral%s",
                 (int)word.length, word.text, suggestion_text(&closest));
}

static void read_step(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    for (token word = token_at(value->text);; word = token_at(word.text + word.length)) {
        add_to_step(l, value, word, out);
        word = token_at(word.text + word.length);
        if (word.kind != TOKEN_END && !token_is(word, "+")) {
            report_error(l, value, "a step is a direction, a button, or several joined by +, as in down + punch");
        }
        if (!token_is(word, "+")) {
            return;
        }
    }
}

static void take_default_axes(loader *l, const node *map, sequence_def *read)
{
    static const char *const axes[] = {"move_x", "move_y"};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const def *axis = find_def(l, IRON_KIND_AXIS, axes[i], strlen(axes[i]));
        if (!axis) {
            report_error(l, map,
                         "a sequence with directions needs the axes move_x and move_y, or two others under `axes`");
            return;
        }
        APPEND(l->memory, read->axes, (const void *)&axis);
    }
}

static void check_sequence(loader *l, node *map, void *out)
{
    sequence_def *read = out;
    bool has_direction = false;
    for (uint32_t i = 0; i < read->steps.count; i++) {
        has_direction = has_direction || read->steps.at[i].direction;
    }
    if (read->steps.count == 0 || read->steps.count > MAX_SEQUENCE_STEPS ||
        (read->steps.count == 1 && !read->steps.at[0].buttons)) {
        report_error(l, map, "a sequence has from 2 to %d steps, or one with a button", MAX_SEQUENCE_STEPS);
    }
    if (read->steps.count > 1 && (read->within < 1 || read->within > MAX_SEQUENCE_TICKS)) {
        report_error(l, map, "a sequence of several steps needs `within`, from 1 to %d ticks", MAX_SEQUENCE_TICKS);
    }
    if (node_get(map, "axes") && read->axes.count != 2) {
        report_error(l, node_get(map, "axes"),
                     "two axes are expected here: the sideways one, and the one that points up");
    } else if (!read->axes.count && has_direction) {
        take_default_axes(l, map, read);
    }
    if (rules_def(l->rules, IRON_KIND_BUTTON, read->id.name)) {
        report_error(l, read->id.key, "'%s' is a button already, so it cannot be a sequence", read->id.text);
    }
}

static void read_button_or_sequence(loader *l, const form *as, node *value, void *out)
{
    ability_def *ability = out;
    (void)as;
    ability->sequence = find_def(l, KIND_SEQUENCE, value->text, value->length);
    if (!ability->sequence) {
        read_def(l, &FORM_BUTTON, value, (void *)&ability->button);
    }
}

static const form STEP = {.read = read_step, .json = JSON_TEXT, .size = sizeof(sequence_step)};
static const form STEPS = {LIST_OF(STEP)};
static const form AXIS = {NAMES(IRON_KIND_AXIS)};
static const form AXES = {LIST_OF(AXIS)};
static const key SEQUENCE_KEYS[] = {
    KEY(sequence_def, "display", FORM_DISPLAY, id, "For the reader"),
    FLAGGED(KEY_REQUIRED, sequence_def, "steps", STEPS, steps, "Directions and buttons, in their order"),
    KEY(sequence_def, "within", FORM_TICKS, within, "The most time from the first step to the last"),
    KEY(sequence_def, "axes", AXES, axes, "The sideways axis and the one that points up; move_x and move_y by default"),
    END_OF_KEYS,
};
const form FORM_SEQUENCE = {IN_PLACE(sequence_def, SEQUENCE_KEYS), .check = check_sequence};
const form FORM_BUTTON_OR_SEQUENCE = {.read = read_button_or_sequence, .json = JSON_TEXT};
