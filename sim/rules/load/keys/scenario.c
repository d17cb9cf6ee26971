#include "sim/rules/load/keys/scenario.h"

#include "sim/rules/load/keys/commands.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/scenario.h"

static const form SEAT = {WHOLE(0, IRON_MAX_PLAYERS - 1)};
static const form TILT = {WHOLE(-32768, 32767)};

static void read_sender(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    if (node_is(value, "host")) {
        *(int32_t *)out = IRON_HOST;
    } else {
        read_whole(l, &SEAT, value, out);
    }
}

static void read_axes(loader *l, const form *as, node *value, void *out)
{
    iron_input *input = out;
    need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        const def *axis =
            need_def(l, IRON_KIND_AXIS, node_key(value, i), node_key(value, i)->text, node_key(value, i)->length);
        int32_t tilt = 0;
        read_whole(l, as->element, node_value(value, i), &tilt);
        if (axis) {
            input->axes[axis->index] = (int16_t)tilt;
        }
    }
}

static void check_row(loader *l, node *map, void *out)
{
    static const char *const seated[] = {"buttons", "axes", "join", "leave", NULL};
    input_row *row = out;
    for (uint32_t i = 0; i < row->buttons.count; i++) {
        row->input.buttons |= row->buttons.at[i] ? UINT32_C(1) << row->buttons.at[i]->index : 0;
    }
    row->sets_input =
        node_get(map, "buttons") || node_get(map, "axes") || (!row->commands.count && !row->join && !row->leave);
    if (row->player == IRON_HOST) {
        forbid_keys(l, map, seated, "is for a player: the host only sends commands");
        row->sets_input = false;
    }
}

static const form SENDER = {.read = read_sender, .json = JSON_FORMULA};
static const form BUTTONS = {LIST_OF(FORM_BUTTON), .name = "names"};
static const form AXES = {.read = read_axes, .element = &TILT, .is_map = true};
static const key ROW_KEYS[] = {
    FLAGGED(KEY_REQUIRED, input_row, "at", FORM_TICKS, at, "From when"),
    FLAGGED(KEY_REQUIRED, input_row, "player", SENDER, player, "A seat, or host"),
    KEY(input_row, "buttons", BUTTONS, buttons, "Those that are down"),
    KEY(input_row, "axes", AXES, input, "Those that are not 0"),
    KEY(input_row, "commands", FORM_SENT_COMMANDS, commands, "Commands sent in this tick"),
    KEY(input_row, "join", FORM_BOOL, join, "The player joins"),
    KEY(input_row, "leave", FORM_BOOL, leave, "The player leaves"),
    END_OF_KEYS,
};
const form FORM_INPUT_ROW = {IN_PLACE(input_row, ROW_KEYS), .check = check_row};

static text_place place_of(loader *l, const node *at, const char *text)
{
    return (text_place){pool_format(l->memory, "%s", at->file), at->line, at->column,
                        pool_format(l->memory, "%s", text)};
}

static void read_claim(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    *(claim *)out = (claim){place_of(l, value, value->text), read_number(l, value)};
}

static void read_event_kind(loader *l, const form *as, node *value, void *out)
{
    event_claim *claimed = out;
    suggestion closest = suggestion_for(value->text, value->length);
    (void)as;
    claimed->where = place_of(l, value, value->text);
    for (int kind = IRON_EVENT_FAULT; iron_event_kind_text((iron_event_kind)kind); kind++) {
        suggest(&closest, iron_event_kind_text((iron_event_kind)kind));
        claimed->kind = node_is(value, iron_event_kind_text((iron_event_kind)kind)) ? kind : claimed->kind;
    }
    if (!claimed->kind) {
        report_error(l, value, "unknown kind of event '%s'%s", value->text, suggestion_text(&closest));
    }
}

/* A misspelt name would match no event, and so satisfy `count: 0`. */
static void read_known_name(loader *l, const form *as, node *value, void *out)
{
    symbol name = names_find_text(&l->rules->symbols, value->text, value->length);
    (void)as;
    if (!name) {
        report_error(l, value, "nothing in the rules is named '%s'", value->text);
    }
    *(iron_name *)out = iron_name_of(value->text);
}

static void check_event_claim(loader *l, node *map, void *out)
{
    const event_claim *claimed = out;
    const node *flag = node_get(map, "flag");
    for (uint32_t value = 0; flag && claimed->kind && value <= IRON_REFUSED_RANGE; value++) {
        const char *text = iron_event_flag_text((iron_event_kind)claimed->kind, value);
        flag = text && node_is(flag, text) ? NULL : flag;
    }
    if (flag && claimed->kind) {
        report_error(l, flag, "an event of this kind never has the flag '%s'", flag->text);
    }
}

static const form CLAIM = {.read = read_claim, .json = JSON_FORMULA, .size = sizeof(claim)};
static const form CLAIMS = {LIST_OF(CLAIM)};
static const form EVENT_KIND = {.read = read_event_kind, .json = JSON_TEXT};
static const form KNOWN_NAME = {.read = read_known_name, .json = JSON_TEXT};
static const key EVENT_KEYS[] = {
    FLAGGED(KEY_REQUIRED, event_claim, "kind", EVENT_KIND, where, "Such as cue_stopped"),
    KEY(event_claim, "name", KNOWN_NAME, name, "What it names"),
    KEY(event_claim, "unit", FORM_UNIT, unit, "Whom it happened to"),
    KEY(event_claim, "source", FORM_UNIT, source, "Who caused it"),
    KEY(event_claim, "instigator", FORM_UNIT, instigator, "Who gets the credit"),
    KEY(event_claim, "ability", KNOWN_NAME, ability, "The ability of its cause"),
    KEY(event_claim, "item", KNOWN_NAME, item, "The item of its cause"),
    KEY(event_claim, "value", FORM_FORMULA, value, "Its value"),
    KEY(event_claim, "flag", FORM_NAME, flag, "A word of its flags, such as cooldown"),
    KEY(event_claim, "params", FORM_PARAMS, params, "Params that it has"),
    KEY(event_claim, "count", FORM_FORMULA, count, "How many match in this tick; by default at least one"),
    END_OF_KEYS,
};
static const form EVENT_CLAIM = {IN_PLACE(event_claim, EVENT_KEYS), .check = check_event_claim};
static const form EVENT_CLAIMS = {LIST_OF(EVENT_CLAIM)};

static void check_expectation(loader *l, node *map, void *out)
{
    enum { LAST_TICK = 10000000 };
    const expectation *checked = out;
    if (checked->at > LAST_TICK) {
        report_error(l, node_get(map, "at"), "a scenario runs at most to tick %d", LAST_TICK);
    }
    if (checked->claims.count == 0 && checked->events.count == 0) {
        report_error(l, map, "this expects nothing: give it `that` or `events`");
    }
}

static const key EXPECTATION_KEYS[] = {
    FLAGGED(KEY_REQUIRED, expectation, "at", FORM_TICKS, at, "After this tick has run"),
    KEY(expectation, "that", CLAIMS, claims, "Formulas that must hold"),
    KEY(expectation, "events", EVENT_CLAIMS, events, "Events that the tick must have had"),
    END_OF_KEYS,
};
const form FORM_EXPECTATION = {IN_PLACE(expectation, EXPECTATION_KEYS), .check = check_expectation};
