#include "sim/rules/load/keys/verb_values.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/keys/abilities.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"

static void read_reference(loader *l, const form *as, node *value, void *out)
{
    reference *named = out;
    if (!l->action || !computes_name(l, as->kind, token_at(value->text)) ||
        (is_revision_1(l->rules) && !is_name(value->text, false))) {
        read_def(l, as, value, (void *)&named->def);
        return;
    }
    uint32_t argument = scope_local(l, value->text, value->length);
    computed_name computed = {is_revision_1(l->rules) ? formula_local(l, argument - 1) : read_value(l, value), as->kind,
                              (size_t)((char *)out - (char *)l->action)};
    if (!check_storable(l, value, computed.value, KIND_BIT(as->kind))) {
        return;
    }
    named->def = computed.value->op == OP_CONSTANT
                     ? rules_def_by_hash(l->rules, as->kind, (iron_name)computed.value->value)
                     : NULL;
    named->is_computed = !named->def && APPEND(l->memory, l->action->computed, &computed);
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

binding binding_for(loader *l, const node *value, value_type type, kind_set kinds)
{
    const def *global = find_def(l, KIND_SPAWN_NAME, value->text, value->length);
    uint32_t kept = scope_instance_value(l, INSTANCE_VARIABLE, value->text, value->length);
    symbol name = read_own_name(l, value);
    if (global && l->in.kind == IN_SCRIPT && type == TYPE_UNIT && !scope_local(l, value->text, value->length)) {
        return (binding){OP_NAMED, global->index};
    }
    const instance_value *variable = kept ? &l->in.values->at[kept - 1] : NULL;
    if (!variable || variable->type == TYPE_TABLE || variable->type == TYPE_LIST) {
        return (binding){OP_LOCAL, scope_add_local(l, value, (local){name, type, kinds})};
    }
    if ((kinds || variable->kinds) && !(kinds & variable->kinds)) {
        report_error(l, value, "the variable '%s' is not declared to hold what this gives it", value->text);
    }
    return (binding){OP_INSTANCE_VALUE, kept - 1};
}

static void read_binding(loader *l, const form *as, node *value, void *out)
{
    *(binding *)out = binding_for(l, value, (value_type)as->kind, 0);
}

static void read_locals(loader *l, const form *as, node *value, void *out)
{
    named_formulas *locals = out;
    (void)as;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        named_formula set = {.name = read_own_name(l, node_key(value, i)),
                             .value = read_value(l, node_value(value, i))};
        local added = {set.name, set.value ? (value_type)set.value->type : TYPE_ANY,
                       is_name_value(set.value) ? set.value->kinds : 0};
        set.index = scope_add_local(l, node_key(value, i), added);
        APPEND(l->memory, *locals, &set);
    }
}

static bool can_be_set(const loader *l, const formula *place)
{
    switch (place->op) {
    case OP_LOCAL:
    case OP_ENTRY:
    case OP_ELEMENT:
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
        report_error(l, value, "'%s' is not a table%s", value->text, is_revision_1(l->rules) ? "" : " or a list");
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
const form FORM_ABILITY_SELECTOR = {SELECTOR(IRON_KIND_ABILITY, BY_TAG_OR_SLOT), .name = "abilities"};
static const key BY_GROUP[] = {
    KEY(selector, "", FORM_ABILITY_SELECTOR, named, NULL),
    KEY(selector, "group", COOLDOWN_GROUP, group, "This cooldown group"),
    END_OF_KEYS,
};
const form FORM_EFFECT_SELECTOR = {SELECTOR(IRON_KIND_EFFECT, BY_TAG), .name = "effects"};
const form FORM_COOLDOWN_SELECTOR = {SELECTOR(IRON_KIND_ABILITY, BY_GROUP)};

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
    KEY(edit, "to", FORM_VALUE, given[OPERATION_OVERRIDE], "The new value"),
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
const form FORM_SETTING = {.keys = SETTING_KEYS, .check = check_edit};
const form FORM_TIME_EDIT = {.keys = TIME_EDIT_KEYS, .check = check_edit};

static const char *const GROUPS[] = {"independent", "replaceable", "blocking", NULL};
const form FORM_GROUP = {WORDS(GROUPS)};
const form FORM_AN_EFFECT = {REFERENCE(IRON_KIND_EFFECT)};
const form FORM_A_TAG = {REFERENCE(IRON_KIND_TAG)};
const form FORM_AN_ABILITY = {REFERENCE(IRON_KIND_ABILITY)};
const form FORM_AN_ITEM = {REFERENCE(IRON_KIND_ITEM)};
const form FORM_A_SLOT = {REFERENCE(IRON_KIND_SLOT)};
const form FORM_A_TYPE = {REFERENCE(IRON_KIND_UNIT)};
const form FORM_A_FEATURE = {REFERENCE(IRON_KIND_FEATURE)};
const form FORM_A_VOLUME = {NAMES(IRON_KIND_VOLUME)};
const form FORM_AN_ANIMATION = {NAMES(IRON_KIND_ANIMATION)};
const form FORM_A_SET = {.read = read_relationship_set, .json = JSON_TEXT, .kind = KIND_RELATIONSHIP_SET};
const form FORM_CALLEE = {.read = read_callee, .json = JSON_TEXT};
const form FORM_PHASE = {.read = read_phase_name, .json = JSON_TEXT};
const form FORM_AS_UNIT = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_UNIT};
const form FORM_AS_FOUND = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_ANY};
const form FORM_AS_NUMBER = {.read = read_binding, .json = JSON_TEXT, .kind = TYPE_NUMBER};
const form FORM_LOCALS = {.read = read_locals, .element = &FORM_FORMULA, .is_map = true};
const form FORM_PLACE = {.read = read_place, .json = JSON_TEXT};
const form FORM_TABLE = {.read = read_place, .json = JSON_TEXT, .kind = TYPE_TABLE};
const form FORM_TEAM = {.read = read_seat, .json = JSON_FORMULA, .high = MAX_TEAMS};
const form FORM_PLAYER = {.read = read_seat, .json = JSON_FORMULA, .high = IRON_MAX_PLAYERS, .kind = TYPE_PLAYER};
const form FORM_SPAWN_VALUES = {FORMULAS_BY(IRON_KIND_ATTRIBUTE, FORM_FORMULA)};
