/* The verbs, and the keys that each takes. */
#include "sim/rules/load/keys/verbs.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/keys/abilities.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"

static void read_reference(loader *l, const form *as, node *value, void *out)
{
    reference *named = out;
    uint32_t number = scope_local(l, value->text, value->length);
    const local *argument = number ? &l->in.locals[number - 1] : NULL;
    if (argument && argument->type == TYPE_NAME && argument->kind == as->kind) {
        named->local = number;
    } else {
        named->def = need_def(l, as->kind, value, value->text, value->length);
    }
}

static void read_selector(loader *l, const form *as, node *value, void *out)
{
    if (value->kind != NODE_MAP) {
        read_reference(l, as, value, &((selector *)out)->named);
        return;
    }
    read_keys(l, as->keys, value, out);
    if (node_pairs(value) != 1) {
        report_error(l, value, "a name, or a map with one key such as {tag: name}, is expected here");
    }
}

static void read_cooldown_group(loader *l, const form *as, node *value, void *out)
{
    const void *group = rules_def(l->rules, KIND_COOLDOWN, cooldown_group_name(l, value));
    (void)as;
    if (!group) {
        report_error(l, value, "no ability has the cooldown group '%s'", value->text);
    }
    store_pointer(out, group);
}

static const char *const RESERVED[] = {"self", "source", "target", "and", "or", "not", NULL};

static symbol read_own_name(loader *l, const node *value)
{
    for (const char *const *word = RESERVED; *word; word++) {
        if (node_is(value, *word)) {
            report_error(l, value, "'%s' has a meaning in formulas already: choose another name", *word);
        }
    }
    return read_name(l, value, false);
}

static void read_binding(loader *l, const form *as, node *value, void *out)
{
    binding *bound_to = out;
    const def *global = find_def(l, KIND_SPAWN_NAME, value->text, value->length);
    uint32_t kept = scope_instance_value(l, INSTANCE_VARIABLE, value->text, value->length);
    symbol name = read_own_name(l, value);
    if (global && l->in.kind == IN_SCRIPT && as->kind == TYPE_UNIT && !scope_local(l, value->text, value->length)) {
        *bound_to = (binding){OP_NAMED, global->index};
    } else if (kept && l->in.values->at[kept - 1].type != TYPE_TABLE) {
        *bound_to = (binding){OP_INSTANCE_VALUE, kept - 1};
    } else {
        *bound_to = (binding){OP_LOCAL, scope_add_local(l, value, (local){name, (value_type)as->kind, 0})};
    }
}

static void read_locals(loader *l, const form *as, node *value, void *out)
{
    named_formulas *locals = out;
    (void)as;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        named_formula set = {.name = read_own_name(l, node_key(value, i)),
                             .value = read_number(l, node_value(value, i))};
        local added = {set.name, set.value ? (value_type)set.value->type : TYPE_ANY, 0};
        set.index = scope_add_local(l, node_key(value, i), added);
        APPEND(l->memory, *locals, &set);
    }
}

static bool can_be_set(const loader *l, const formula *place)
{
    switch (place->op) {
    case OP_LOCAL:
    case OP_ENTRY:
        return true;
    case OP_INSTANCE_VALUE:
        return l->in.values->at[place->value].kind == INSTANCE_VARIABLE;
    case OP_UNIT_FIX:
        return place->def != NULL;
    case OP_VALUE:
    case OP_CAUSE_PARAM:
        return l->in.intercepting;
    default:
        return false;
    }
}

static void read_place(loader *l, const form *as, node *value, void *out)
{
    const formula *place = formula_compile(l, value);
    if (place && as->kind == TYPE_TABLE && place->op != OP_TABLE) {
        report_error(l, value, "'%s' is not a table", value->text);
    } else if (place && as->kind != TYPE_TABLE && !can_be_set(l, place)) {
        report_error(
            l, value, "'%s' cannot be set; %s", value->text,
            place->op == OP_ATTRIBUTE
                ? "an attribute is written with `change`"
                : "a local, a variable and a table's entry can, and in an intercept `value` and a cause's params");
    }
    store_pointer(out, place);
}

/* A team's or a player's number, or `none`. */
static void read_seat(loader *l, const form *as, node *value, void *out)
{
    const formula *number = node_is(value, "none") ? formula_constant(l, -FIX_ONE) : read_number(l, value);
    if (number && number->op == OP_CONSTANT && !node_is(value, "none") &&
        (number->value < 0 || number->value >= as->high * FIX_ONE || number->value % FIX_ONE != 0)) {
        report_error(l, value, "a whole number from 0 to %d, or none, is expected here", (int)as->high - 1);
    } else if (number && number->op != OP_CONSTANT && as->kind == TYPE_PLAYER && number->type != TYPE_PLAYER) {
        report_error(l, value, "'%s' is not a constant or a player; to compute a player, write player(...)",
                     value->text);
    }
    store_pointer(out, number);
}

static void read_callee(loader *l, const form *as, node *value, void *out)
{
    const void *callee = find_def(l, KIND_ACTION, value->text, value->length);
    (void)as;
    store_pointer(out, callee ? callee : need_def(l, IRON_KIND_PROCEDURE, value, value->text, value->length));
}

static void read_phase_name(loader *l, const form *as, node *value, void *out)
{
    const node *phases = l->in.kind == IN_RUN ? node_get(l->in.owner->body, "phases") : NULL;
    suggestion closest = suggestion_for(value->text, value->length);
    if (node_pairs(phases) <= MAX_PHASES && !node_get(phases, value->text)) {
        for (uint32_t i = 0; i < node_pairs(phases); i++) {
            suggest(&closest, node_key(phases, i)->text);
        }
        report_error(l, value, "'%s' is not among this ability's `phases`%s", value->text, suggestion_text(&closest));
    }
    FORM_NAME.read(l, as, value, out);
}

static void read_relationship_set(loader *l, const form *as, node *value, void *out)
{
    if (!node_is(value, "none")) {
        read_def(l, as, value, out);
    }
}

void edit_settle(loader *l, node *map, edit *change)
{
    static const char *const all[] = {"add", "multiply", "divide", "compound", "add_final", "override", "to", NULL};
    int written = 0;
    for (size_t i = 0; all[i]; i++) {
        written += node_get(map, all[i]) != NULL;
    }
    for (int op = 0; op < OPERATION_TOTAL; op++) {
        if (change->given[op]) {
            change->amount = change->given[op];
            change->op = (operation)op;
        }
    }
    if (written != 1) {
        report_error(l, map, "%s operation is expected here, such as add, multiply or %s", written ? "only one" : "an",
                     node_get(map, "set") ? "to" : "override");
    }
}

static void check_edit(loader *l, node *map, void *out)
{
    edit_settle(l, map, out);
}

#define REFERENCE(of_kind) .read = read_reference, .json = JSON_TEXT, .kind = (of_kind)
#define SELECTOR(of_kind, table) .read = read_selector, .json = JSON_TEXT, .kind = (of_kind), .keys = (table)

static const form SLOT = {NAMES(IRON_KIND_SLOT)};
static const form COOLDOWN_GROUP = {.read = read_cooldown_group, .json = JSON_TEXT};
static const key BY_TAG[] = {KEY(selector, "tag", FORM_TAG, tag, "All that have this tag"), END_OF_KEYS};
static const key BY_TAG_OR_SLOT[] = {
    KEY(selector, "tag", FORM_TAG, tag, "Abilities that have this tag"),
    KEY(selector, "slot", SLOT, slot, "The ability that this slot grants"),
    END_OF_KEYS,
};
static const form ABILITY_SELECTOR = {SELECTOR(IRON_KIND_ABILITY, BY_TAG_OR_SLOT), .name = "abilities"};
static const key BY_GROUP[] = {
    KEY(selector, "", ABILITY_SELECTOR, named, NULL),
    KEY(selector, "group", COOLDOWN_GROUP, group, "This cooldown group"),
    END_OF_KEYS,
};
const form FORM_EFFECT_SELECTOR = {SELECTOR(IRON_KIND_EFFECT, BY_TAG), .name = "effects"};
static const form COOLDOWN_SELECTOR = {SELECTOR(IRON_KIND_ABILITY, BY_GROUP)};

static const key ARITHMETIC_KEYS[] = {
    KEY(edit, "add", FORM_FORMULA, given[OPERATION_ADD], "Adds this"),
    KEY(edit, "multiply", FORM_FORMULA, given[OPERATION_MULTIPLY], "Multiplies by this"),
    KEY(edit, "divide", FORM_FORMULA, given[OPERATION_DIVIDE], "Divides by this"),
    END_OF_KEYS,
};
static const form ARITHMETIC = {.keys = ARITHMETIC_KEYS};
static const key EDIT_KEYS[] = {
    KEY(edit, "", ARITHMETIC, given, NULL),
    KEY(edit, "override", FORM_FORMULA, given[OPERATION_OVERRIDE], "Replaces it with this"),
    END_OF_KEYS,
};
static const key SETTING_KEYS[] = {
    KEY(edit, "", ARITHMETIC, given, NULL),
    KEY(edit, "to", FORM_FORMULA, given[OPERATION_OVERRIDE], "The new value"),
    END_OF_KEYS,
};
static const key TIME_EDIT_KEYS[] = {
    KEY(edit, "add", FORM_TIME, given[OPERATION_ADD], "Adds this to the time left"),
    KEY(edit, "multiply", FORM_FORMULA, given[OPERATION_MULTIPLY], "Multiplies the time left"),
    KEY(edit, "divide", FORM_FORMULA, given[OPERATION_DIVIDE], "Divides the time left"),
    KEY(edit, "override", FORM_TIME, given[OPERATION_OVERRIDE], "The new time left"),
    END_OF_KEYS,
};
const form FORM_EDIT = {.keys = EDIT_KEYS, .check = check_edit};
static const form SETTING = {.keys = SETTING_KEYS, .check = check_edit};
static const form TIME_EDIT = {.keys = TIME_EDIT_KEYS, .check = check_edit};

static const char *const GROUPS[] = {"independent", "replaceable", "blocking", NULL};
const form FORM_GROUP = {WORDS(GROUPS)};
static const form AN_EFFECT = {REFERENCE(IRON_KIND_EFFECT)};
static const form A_TAG = {REFERENCE(IRON_KIND_TAG)};
static const form AN_ABILITY = {REFERENCE(IRON_KIND_ABILITY)};
static const form AN_ITEM = {REFERENCE(IRON_KIND_ITEM)};
static const form A_SLOT = {REFERENCE(IRON_KIND_SLOT)};
static const form A_TYPE = {REFERENCE(IRON_KIND_UNIT)};
static const form A_FEATURE = {REFERENCE(IRON_KIND_FEATURE)};
static const form A_VOLUME = {NAMES(IRON_KIND_VOLUME)};
static const form AN_ANIMATION = {NAMES(IRON_KIND_ANIMATION)};
static const form A_SET = {.read = read_relationship_set, .json = JSON_TEXT, .kind = KIND_RELATIONSHIP_SET};
static const form CALLEE = {.read = read_callee, .json = JSON_TEXT};
static const form PHASE = {.read = read_phase_name, .json = JSON_TEXT};
static const form AS_UNIT = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_UNIT};
static const form AS_FOUND = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_ANY};
static const form AS_NUMBER = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_NUMBER};
static const form LOCALS = {.read = read_locals, .element = &FORM_FORMULA, .is_map = true};
static const form PLACE = {.read = read_place, .json = JSON_TEXT};
static const form TABLE = {.read = read_place, .json = JSON_TEXT, .kind = TYPE_TABLE};
static const form TEAM = {.read = read_seat, .json = JSON_FORMULA, .high = MAX_TEAMS};
static const form PLAYER = {.read = read_seat, .json = JSON_FORMULA, .high = IRON_MAX_PLAYERS, .kind = TYPE_PLAYER};
static const form SPAWN_VALUES = {FORMULAS_BY(IRON_KIND_ATTRIBUTE, FORM_FORMULA)};

#define A(name, form, member, help) KEY(action, name, form, member, help)
#define NEEDS(name, form, member, help) FLAGGED(KEY_REQUIRED, action, name, form, member, help)
#define TIED A("tied", FORM_BOOL, tied, "It ends with the run, effect or volume that does this")
#define LEVEL A("level", FORM_FORMULA, level, "Its level")
#define PARAMS A("params", FORM_PARAMS, params, "Values that it reads as param.NAME")
#define COUNT A("count", FORM_FORMULA, count, "How many")
#define FACING A("", FORM_DIRECTION, facing, NULL)
#define BODY NEEDS("do", FORM_ACTIONS, body, "The actions")

/* The first key is the verb itself. `high` says that it is done to `self` unless `unit` says otherwise. */
#define VERB(which, on_self, ...)                                                                                      \
    static const key which##_KEYS[] = {__VA_ARGS__, END_OF_KEYS};                                                      \
    static const form which = {.keys = which##_KEYS, .kind = VERB_##which, .high = (on_self)}

VERB(APPLY, false, A("apply", AN_EFFECT, object, "Applies an effect"), A("source", FORM_UNIT, source, "Who applies it"),
     LEVEL, A("stacks", FORM_FORMULA, stacks, "How many stacks"), PARAMS, TIED);
VERB(REMOVE, false, A("remove", FORM_EFFECT_SELECTOR, object, "Removes effects"),
     A("stacks", FORM_FORMULA, stacks, "How many stacks; all by default"));
VERB(CHANGE, false, A("change", FORM_ATTRIBUTE, object, "Writes an attribute's base"), A("", FORM_EDIT, change, NULL));
VERB(CHANGE_DURATION, false, A("change_duration", FORM_EFFECT_SELECTOR, object, "Changes the time left of effects"),
     A("", TIME_EDIT, change, NULL));
VERB(ADD_TAG, false, A("add_tag", A_TAG, object, "Adds one count of a tag"));
VERB(REMOVE_TAG, false, A("remove_tag", A_TAG, object, "Takes one added count of a tag"));
VERB(CUE, false, A("cue", A_TAG, object, "Tells the host to show something"), PARAMS,
     A("delay", FORM_TIME, delay, "A burst comes after this time"),
     A("loop", FORM_BOOL, loop, "It lasts until stopped"), A("duration", FORM_TIME, time, "It loops for this time"),
     TIED);
VERB(STOP_CUE, false, A("stop_cue", A_TAG, object, "Stops the looping and delayed cues under a tag"));
VERB(EVENT, false, A("event", A_TAG, object, "Sends an event to the unit"),
     A("value", FORM_FORMULA, value, "Its value"), A("target", FORM_UNIT, target, "The target of whatever answers it"));
VERB(GRANT, false, A("grant", AN_ABILITY, object, "Grants an ability"), LEVEL);
VERB(REVOKE, false, A("revoke", AN_ABILITY, object, "Takes back a direct grant"));
VERB(ACTIVATE, false, A("activate", ABILITY_SELECTOR, object, "Tries to start an ability"),
     A("target", FORM_UNIT, target, "The run's target"));
VERB(CANCEL, false, A("cancel", ABILITY_SELECTOR, object, "Cancels runs"));
VERB(CHANGE_COOLDOWN, false, A("change_cooldown", COOLDOWN_SELECTOR, object, "Changes the time left of cooldowns"),
     A("", TIME_EDIT, change, NULL));
VERB(COMMIT, true, A("commit", FORM_TRUE, loop, "Pays the costs and begins the cooldown"));
VERB(END, true, A("end", FORM_TRUE, loop, "Ends this run, effect or volume"));
VERB(WAIT, true, A("wait", A_TAG, object, "Pauses the timeline until an event"),
     A("timeout", FORM_TIME, time, "At most this long"));
VERB(HOLD, true, A("hold", FORM_TIME, time, "Pauses the timeline while the button is down, at most this long"));
VERB(PHASE_OF_RUN, true, A("phase", PHASE, word, "Enters one of the ability's phases"));
VERB(SET_GROUP, true, A("set_group", FORM_GROUP, choice, "Moves this run to another group"));
VERB(PLAY, true, A("play", AN_ANIMATION, object, "Plays an animation"), A("rate", FORM_FORMULA, value, "Its speed"));
VERB(EQUIP, false, A("equip", AN_ITEM, object, "Puts an item in a slot"),
     A("slot", A_SLOT, slot, "Which; by default one of its type"));
VERB(UNEQUIP, false, A("unequip", A_SLOT, object, "Empties a slot"));
VERB(GIVE, false, A("give", AN_ITEM, object, "Adds to the inventory of the unit's player"), COUNT);
VERB(TAKE, false, A("take", AN_ITEM, object, "Takes from the inventory of the unit's player"), COUNT);
VERB(LOAD_INVENTORY, false, A("load_inventory", FORM_TRUE, loop, "Marks the player's inventory as loaded"));
VERB(SPAWN, true, A("spawn", A_TYPE, object, "Creates a unit"), A("player", PLAYER, player, "Who controls it"),
     A("team", TEAM, team, "Its team; by default its owner's"),
     A("owner", FORM_UNIT, owner, "Who gets the credit for it"), LEVEL,
     A("position", FORM_POINT, position, "Where it stands"), FACING,
     A("attributes", SPAWN_VALUES, params, "Values that replace its type's"),
     A("lifetime", FORM_TIME, time, "It is destroyed after this time"), TIED, A("as", AS_UNIT, as, "A name for it"));
VERB(DESTROY, false, A("destroy", FORM_UNIT, target, "Destroys a unit"));
VERB(SET_LEVEL, false, A("set_level", FORM_FORMULA, amount, "Sets the unit's level"));
VERB(SET_TEAM, false, A("set_team", TEAM, amount, "Sets the unit's team, or none"));
VERB(SET_PLAYER, false, A("set_player", PLAYER, amount, "Gives the unit to a player, or to none"));
VERB(SET_RELATIONSHIPS, false, A("set_relationships", A_SET, object, "Swaps the unit's set of relationships, or none"));
VERB(ENABLE, false, A("enable", A_FEATURE, object, "Switches a feature on, once more"));
VERB(DISABLE, false, A("disable", A_FEATURE, object, "Takes back one enabling of a feature"));
VERB(END_MATCH, false, A("end_match", FORM_NAME, word, "Ends the match with this result"),
     A("winner", FORM_FORMULA, value, "The winning team's or player's number"));
VERB(TELEPORT, true, A("teleport", FORM_POINT, position, "Moves the unit at once"));
VERB(FACE, true, A("face", FORM_FACING, facing, "Turns the unit"));
VERB(DASH, true, A("dash", FORM_FORMULA, amount, "Moves the unit this far, ahead by default"),
     A("duration", FORM_TIME, time, "In this time; 1 tick by default"), FACING);
VERB(PUSH, false, A("push", FORM_FORMULA, amount, "Moves the unit this far, away by default"),
     A("duration", FORM_TIME, time, "In this time; 1 tick by default"), FACING);
VERB(SEEK, true, A("seek", FORM_POINT, position, "Walks to a place, or follows a unit"),
     A("range", FORM_FORMULA, amount, "Stops this far from it"));
VERB(HALT, true, A("halt", FORM_TRUE, loop, "Ends the unit's dash and seek"));
VERB(LAUNCH, true, A("launch", A_VOLUME, object, "Launches projectiles"),
     A("position", FORM_POINT, position, "From where"), FACING,
     A("target", FORM_UNIT, target, "What they aim at and home on"), COUNT,
     A("spread", FORM_FORMULA, spread, "Degrees between two of them"), LEVEL, PARAMS, TIED);
VERB(SWEEP, true, A("sweep", A_VOLUME, object, "Begins a melee sweep, which ends with its run"), LEVEL, PARAMS);
VERB(AREA, true, A("area", A_VOLUME, object, "Creates an area"), A("position", FORM_POINT, position, "Where"), FACING,
     LEVEL, PARAMS, TIED);
VERB(LET, false, A("let", LOCALS, params, "Names values for the rest of the list"));
VERB(SET, false, A("set", PLACE, amount, "Writes a local, a variable or a table's entry"),
     A("", SETTING, change, NULL));
VERB(CLEAR, false, A("clear", TABLE, amount, "Empties a table"));
VERB(EACH_UNIT, true, A("each", FORM_QUERY, search, "Runs actions with each unit found as the target"), BODY);
VERB(FIND, true, A("find", FORM_QUERY, search, "Names the first unit found, or nobody"),
     NEEDS("as", AS_FOUND, as, "The name"));
VERB(COUNT_UNITS, true, A("count", FORM_QUERY, search, "Names how many units are found"),
     NEEDS("as", AS_NUMBER, as, "The name"));
VERB(REPEAT, false, A("repeat", FORM_FORMULA, amount, "Runs actions this many times"),
     A("as", AS_NUMBER, as, "A name for the round, from 0"), BODY);
VERB(CALL, false, A("call", CALLEE, object, "Runs a procedure, or an extension's action"),
     A("with", FORM_FORMULAS, arguments, "Its arguments"));
VERB(REFUSE, false, A("refuse", FORM_TRUE, loop, "Refuses the intercepted hit or effect"));
VERB(DO, false, A("do", FORM_ACTIONS, body, "Runs actions in order"),
     A("else", FORM_ACTIONS, otherwise, "What runs instead when `if` fails"));

const form *const VERB_FORMS[] = {&APPLY,        &REMOVE,
                                  &CHANGE,       &CHANGE_DURATION,
                                  &ADD_TAG,      &REMOVE_TAG,
                                  &CUE,          &STOP_CUE,
                                  &EVENT,        &GRANT,
                                  &REVOKE,       &ACTIVATE,
                                  &CANCEL,       &CHANGE_COOLDOWN,
                                  &COMMIT,       &END,
                                  &WAIT,         &HOLD,
                                  &PHASE_OF_RUN, &SET_GROUP,
                                  &PLAY,         &EQUIP,
                                  &UNEQUIP,      &GIVE,
                                  &TAKE,         &LOAD_INVENTORY,
                                  &SPAWN,        &DESTROY,
                                  &SET_LEVEL,    &SET_TEAM,
                                  &SET_PLAYER,   &SET_RELATIONSHIPS,
                                  &ENABLE,       &DISABLE,
                                  &END_MATCH,    &TELEPORT,
                                  &FACE,         &DASH,
                                  &PUSH,         &SEEK,
                                  &HALT,         &LAUNCH,
                                  &SWEEP,        &AREA,
                                  &LET,          &SET,
                                  &CLEAR,        &EACH_UNIT,
                                  &FIND,         &COUNT_UNITS,
                                  &REPEAT,       &CALL,
                                  &REFUSE,       &DO,
                                  NULL};
