#include "sim/rules/load/keys/values.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/sheets/sheets.h"
#include "sim/rules/load/symbols.h"

#include <string.h>

static void read_bool(loader *l, const form *as, node *value, void *out)
{
    iron_fix cell = 0;
    if (as != &FORM_TRUE && is_sheet_read(l, value)) {
        *(bool *)out = constant_of(l, value, read_number(l, value), &cell) && cell != 0;
        return;
    }
    value = constant_written(l, value);
    bool yes = node_is(value, "true") || node_is(value, "True") || node_is(value, "TRUE");
    bool no = node_is(value, "false") || node_is(value, "False") || node_is(value, "FALSE");
    if (as == &FORM_TRUE) {
        if (!yes) {
            report_error(l, value, "this action is written with true; to make it depend on something, add `if`");
        }
        return;
    }
    if (!yes && !no) {
        report_error(l, value, "true or false is expected here");
    }
    *(bool *)out = yes;
}

static void read_plain_name(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    *(symbol *)out = read_name(l, value, true);
}

const formula *read_value(loader *l, node *value)
{
    const formula *read = formula_compile(l, value);
    if (read && read->type == TYPE_LIST) {
        report_error(l, value, "'%s' is a list: read one value as list[0], or size(list)", value->text);
        return NULL;
    }
    if (read && read->type == TYPE_TABLE) {
        report_error(l, value, "'%s' is a table: read one value as table[unit], or size(table)", value->text);
        return NULL;
    }
    return read;
}

const formula *read_number(loader *l, node *value)
{
    const formula *read = read_value(l, value);
    if (is_name_value(read)) {
        report_error(l, value, "'%s' is a name, and a number is expected here", value->text);
        return NULL;
    }
    return read;
}

const formula *read_time(loader *l, node *value)
{
    const formula *read = read_number(l, value);
    if (read && read->reads == 0 && (read->op != OP_CONSTANT || read->value != 0)) {
        report_error(l, value,
                     "'%s' is a bare number, and a time needs its unit: write s, ms or t after it, as in 1.5s",
                     value->text);
        return NULL;
    }
    return read;
}

bool constant_of(loader *l, const node *at, const formula *value, iron_fix *out)
{
    if (value && value->op != OP_CONSTANT) {
        report_error(l, at, "'%s' is not a constant, and only a constant can stand here", at->text);
        return false;
    }
    *out = value ? value->value : 0;
    return value != NULL;
}

static void read_formula(loader *l, const form *as, node *value, void *out)
{
    const formula *read = as == &FORM_TIME ? read_time(l, value) : read_number(l, value);
    store_pointer(out, as == &FORM_UNIT ? formula_as_unit(l, value, read) : read);
}

static void read_any_value(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    store_pointer(out, read_value(l, value));
}

static void read_constant(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    constant_of(l, value, read_number(l, value), out);
}

static void read_ticks(loader *l, const form *as, node *value, void *out)
{
    iron_fix time = 0;
    (void)as;
    if (constant_of(l, value, read_time(l, value), &time) && time < 0) {
        report_error(l, value, "this time cannot be negative");
    }
    *(iron_tick *)out = time_to_ticks(time);
}

void read_whole(loader *l, const form *as, node *value, void *out)
{
    iron_fix number = 0;
    if (!constant_of(l, value, read_number(l, value), &number)) {
        return;
    }
    if (number % FIX_ONE != 0 || number < as->low * FIX_ONE || number > as->high * FIX_ONE) {
        report_error(l, value, "a whole number from %d to %d is expected here, not '%s'", (int)as->low, (int)as->high,
                     value->text);
        return;
    }
    *(int32_t *)out = (int32_t)(number / FIX_ONE);
}

/* As in sword.two_handed. */
static bool begins_with_definition(const loader *l, const node *value)
{
    const char *dot = strrchr(value->text, '.');
    for (kind_set left = dot && !is_revision_1(l->rules) ? VALUE_KINDS : 0; left; left &= left - 1) {
        if (find_def(l, first_kind(left), value->text, (size_t)(dot - value->text))) {
            return true;
        }
    }
    return false;
}

/* Whether dotted text that is not a tag was meant as one, and not as a formula such as self.alive. */
static bool meant_as_tag(const loader *l, const node *value)
{
    static const char *const roots[] = {"self",  "source", "target", "param", "cause", "item",  "world", "player",
                                        "level", "stacks", "value",  "tick",  "true",  "false", "here"};
    token root = token_at(value->text);
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        if (token_is(root, roots[i])) {
            return false;
        }
    }
    return is_name(value->text, true) && !scope_local(l, root.text, root.length) &&
           !scope_instance_value(l, INSTANCE_VARIABLE, root.text, root.length) &&
           !find_def(l, KIND_SPAWN_NAME, root.text, root.length) && !is_named_value(l, root) && !means_aim(l, root) &&
           !begins_with_definition(l, value);
}

static const formula *read_term(loader *l, node *value, opcode subject)
{
    if (!find_def(l, IRON_KIND_TAG, value->text, value->length) && !meant_as_tag(l, value)) {
        return read_value(l, value);
    }
    const tag_def *tag = need_def(l, IRON_KIND_TAG, value, value->text, value->length);
    const formula *who = formula_make(l, subject, TYPE_UNIT, NULL, 0);
    formula *has = tag ? formula_reads_unit(formula_make(l, OP_HAS, TYPE_NUMBER, &who, 1)) : NULL;
    if (has) {
        has->def = tag;
    }
    return has;
}

static const formula *join(loader *l, opcode op, const formula *left, const formula *right)
{
    const formula *operands[] = {left, right};
    if (!left || !right) {
        return left ? left : right;
    }
    return formula_make(l, op, TYPE_NUMBER, operands, 2);
}

/* Halving keeps the tree of a long list shallow. */
static const formula *read_terms(loader *l, node *terms, uint32_t first, uint32_t count, opcode op, opcode subject)
{
    if (count <= 1) {
        return count ? read_term(l, node_element(terms, first), subject) : NULL;
    }
    const formula *left = read_terms(l, terms, first, count / 2, op, subject);
    return join(l, op, left, read_terms(l, terms, first + count / 2, count - count / 2, op, subject));
}

static const formula *read_group(loader *l, node *terms, opcode op, opcode subject)
{
    return read_terms(l, terms, 0, node_elements(terms), op, subject);
}

static void read_condition(loader *l, const form *as, node *value, void *out)
{
    opcode subject = (opcode)as->kind;
    if (value->kind != NODE_MAP) {
        store_pointer(out, read_group(l, value, OP_AND, subject));
        return;
    }
    read_keys(l, as->keys, value, out);
    const formula *all = read_group(l, node_get(value, "all"), OP_AND, subject);
    all = join(l, OP_AND, all, read_group(l, node_get(value, "any"), OP_OR, subject));
    const formula *none = read_group(l, node_get(value, "none"), OP_OR, subject);
    store_pointer(out, join(l, OP_AND, all, none ? formula_make(l, OP_NOT, TYPE_NUMBER, &none, 1) : NULL));
}

static void read_vars(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    (void)out;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        node *initial = node_value(value, i);
        instance_value variable = {
            .kind = INSTANCE_VARIABLE, .name = read_name(l, node_key(value, i), false), .type = TYPE_ANY};
        if (!read_declared_type(l, initial, &variable.type, &variable.kinds)) {
            variable.value = read_value(l, initial);
            variable.type = is_name_value(variable.value) ? TYPE_NAME : TYPE_ANY;
            variable.kinds = is_name_value(variable.value) ? variable.value->kinds : 0;
        } else if (variable.type != TYPE_NAME && !l->in.lasting) {
            report_error(l, initial, "an instant effect cannot keep a %s: give it a duration",
                         variable.type == TYPE_LIST ? "list" : "table");
        }
        instance_value_add(l, node_key(value, i), l->in.values, variable);
    }
}

static void flatten_display(loader *l, def *shown, const char *path, const node *value)
{
    if (!path || strlen(path) > 4 * (size_t)MAX_NAME_LENGTH) {
        report_error(l, value, "the keys of `display` are too long: together they have at most %d bytes",
                     4 * MAX_NAME_LENGTH);
        return;
    }
    if (path[0] && value->kind == NODE_SCALAR && !value->quoted && value->length == 0 && strchr(path, ' ')) {
        report_warning(l, value, "the key '%s' has no value: quote text that has a comma", path);
    }
    const char *dot = path[0] ? "." : "";
    if (value->kind == NODE_SCALAR) {
        display_entry found = {path, pool_text(l->memory, value->text, value->length)};
        APPEND(l->memory, shown->display, &found);
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        flatten_display(l, shown, pool_format(l->memory, "%s%s%s", path, dot, node_key(value, i)->text),
                        node_value(value, i));
    }
    for (uint32_t i = 0; value->kind == NODE_LIST && i < value->items.count; i++) {
        flatten_display(l, shown, pool_format(l->memory, "%s%s%u", path, dot, i), value->items.at[i]);
    }
}

static void read_display(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    (void)out;
    value->ignored = true;
    if (need_map(l, value) && l->in.owner) {
        flatten_display(l, l->in.owner, "", value);
    }
}

static const form TERM = {.json = JSON_FORMULA};
static const form TERMS = {.read = read_nothing, .element = &TERM};
static const key CONDITION_KEYS[] = {
    {"all", &TERMS, 0, "Every one must hold", 0},
    {"any", &TERMS, 0, "At least one must hold", 0},
    {"none", &TERMS, 0, "None may hold", 0},
    END_OF_KEYS,
};
#define CONDITION_FORM .read = read_condition, .name = "condition", .keys = CONDITION_KEYS, .element = &TERM

const form FORM_BOOL = {.read = read_bool, .json = JSON_FLAG};
const form FORM_TRUE = {.read = read_bool, .json = "{\"const\":true}"};
const form FORM_NAME = {.read = read_plain_name, .json = JSON_TEXT};
const form FORM_FORMULA = {.read = read_formula, .name = "formula", .json = JSON_FORMULA, .size = sizeof(void *)};
const form FORM_TIME = {
    .read = read_formula, .name = "time", .json = "{\"anyOf\":[{\"type\":\"string\"},{\"const\":0}]}"};
const form FORM_UNIT = {.read = read_formula, .json = JSON_TEXT};
const form FORM_CONSTANT = {.read = read_constant, .json = JSON_FORMULA};
const form FORM_TICKS = {.read = read_ticks, .json = JSON_FORMULA};
const form FORM_INTEGER = {WHOLE(-1000000, 1000000)};
const form FORM_CONDITION = {CONDITION_FORM, .kind = OP_SELF};
const form FORM_TARGET_CONDITION = {CONDITION_FORM, .kind = OP_TARGET};
const form FORM_VALUE = {.read = read_any_value, .name = "formula", .json = JSON_FORMULA, .size = sizeof(void *)};
const form FORM_FORMULAS = {LIST_OF(FORM_VALUE)};
const form FORM_PARAMS = {FORMULAS_BY(KIND_ANY, FORM_VALUE)};
const form FORM_VARS = {.read = read_vars, .element = &FORM_FORMULA, .is_map = true};
const form FORM_DISPLAY = {.read = read_display, .json = "{\"type\":\"object\"}"};
const form FORM_TAG = {NAMES(IRON_KIND_TAG)};
const form FORM_TAGS = {LIST_OF(FORM_TAG), .name = "names"};
const form FORM_ABILITY = {NAMES(IRON_KIND_ABILITY)};
const form FORM_ABILITIES = {LIST_OF(FORM_ABILITY), .name = "names"};
const form FORM_EFFECT = {NAMES(IRON_KIND_EFFECT)};
const form FORM_EFFECTS = {LIST_OF(FORM_EFFECT), .name = "names"};
const form FORM_ATTRIBUTE = {NAMES(IRON_KIND_ATTRIBUTE)};
const form FORM_BUTTON = {NAMES(IRON_KIND_BUTTON)};
