#include "sim/rules/load/keys/attributes.h"

#include "base/sort.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

static void read_bound(loader *l, const form *as, node *value, void *out)
{
    bound *limit_value = out;
    (void)as;
    limit_value->given = true;
    bool is_constant =
        is_named_value(l, token_at(value->text)) && !find_def(l, IRON_KIND_ATTRIBUTE, value->text, value->length);
    if (is_name(value->text, false) && !node_is(value, "infinite") && !is_constant) {
        limit_value->attribute = need_def(l, IRON_KIND_ATTRIBUTE, value, value->text, value->length);
        return;
    }
    const formula *number = read_number(l, value);
    if (number && number->op != OP_CONSTANT) {
        report_error(l, value, "a bound is a number or the bare name of an attribute, as in `max: max_health`");
    }
    limit_value->number = number ? number->value : 0;
}

static void check_attribute(loader *l, node *map, void *out)
{
    static const char *const stored_only[] = {"on_change", "on_min", "on_max", "on_max_change", "regen", NULL};
    static const char *const meta_only[] = {"on_resolve", NULL};
    const attribute_def *attribute = out;
    if (attribute->meta) {
        forbid_keys(l, map, stored_only, "is not for a meta attribute, which keeps no value; use on_resolve");
    } else {
        forbid_keys(l, map, meta_only, "needs `meta`");
    }
    if (attribute->meta && attribute->initial &&
        (attribute->initial->op != OP_CONSTANT || attribute->initial->value != 0)) {
        report_error(l, node_get(map, "default"), "a meta attribute starts empty, so its default is 0");
    }
    if (attribute->min.attribute == attribute || attribute->max.attribute == attribute) {
        report_error(l, map, "'%s' cannot be its own bound", attribute->id.text);
    }
}

static const char *const METAS[] = {"immediate", "end_of_tick", NULL};
static const char *const MAX_CHANGES[] = {"clamp", "keep_ratio", "keep_missing", NULL};
static const form META = {WORDS(METAS), .low = META_IMMEDIATE};
static const form MAX_CHANGE = {WORDS(MAX_CHANGES)};
static const form BOUND = {.read = read_bound, .json = JSON_FORMULA};
static const key REGEN_KEYS[] = {
    FLAGGED(KEY_REQUIRED, regen_def, "add", FORM_FORMULA, add, "What each step adds; negative to decay"),
    FLAGGED(KEY_REQUIRED, regen_def, "every", FORM_TIME, every, "The time between steps"),
    KEY(regen_def, "delay", FORM_TIME, delay, "The time to the first step after a write that goes the other way"),
    END_OF_KEYS,
};
static const form REGEN = {POINTER_TO(regen_def, REGEN_KEYS)};
static const key ATTRIBUTE_KEYS[] = {
    KEY(attribute_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(attribute_def, "default", FORM_FORMULA, initial, "Its value at spawn; 0 if absent"),
    KEY(attribute_def, "min", BOUND, min, "A number or an attribute"),
    KEY(attribute_def, "max", BOUND, max, "A number or an attribute"),
    KEY(attribute_def, "on_max_change", MAX_CHANGE, on_max_change, "What happens when its max attribute moves"),
    KEY(attribute_def, "meta", META, meta, "Makes it a mailbox"),
    KEY(attribute_def, "regen", REGEN, regen, "Moves it to a bound over time"),
    KEY(attribute_def, "on_change", FORM_HOOK, on_change, "Runs when current changes, by `value`"),
    KEY(attribute_def, "on_min", FORM_HOOK, on_min, "Runs when current arrives at min"),
    KEY(attribute_def, "on_max", FORM_HOOK, on_max, "Runs when current arrives at max"),
    KEY(attribute_def, "on_resolve", FORM_HOOK, on_resolve, "Runs with the mailbox's `value`"),
    END_OF_KEYS,
};
const form FORM_ATTRIBUTE_DEF = {IN_PLACE(attribute_def, ATTRIBUTE_KEYS), .check = check_attribute};

static void read_initial(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    store_pointer(out, node_is(value, "default") ? NULL : read_number(l, value));
}

static const form INITIAL = {.read = read_initial, .json = JSON_FORMULA};

static void read_values(loader *l, const form *as, node *value, void *out)
{
    read_named_formulas(l, as, value, out);
    /* They are set in the attributes' order of declaration, however they are listed. */
    value->ordered = false;
}

static void read_set(loader *l, const form *as, node *value, void *out)
{
    read_values(l, as, value, &((attribute_set_def *)out)->values);
}

const form FORM_ATTRIBUTE_VALUES = {
    .read = read_values, .element = &INITIAL, .is_map = true, .kind = IRON_KIND_ATTRIBUTE};
const form FORM_ATTRIBUTE_SET = {.read = read_set,
                                 .element = &INITIAL,
                                 .is_map = true,
                                 .kind = IRON_KIND_ATTRIBUTE,
                                 .size = sizeof(attribute_set_def)};

static void read_curve(loader *l, const form *as, node *value, void *out)
{
    curve_def *curve = out;
    sortable *order = pool_take(&l->scratch, (size_t)2 * node_pairs(value), sizeof *order);
    uint32_t count = 0;
    if (!order || !need_map(l, value)) {
        return;
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        sortable *added = &order[count];
        if (node_is(node_key(value, i), "display")) {
            FORM_DISPLAY.read(l, as, node_value(value, i), out);
        } else if (constant_of(l, node_key(value, i), read_number(l, node_key(value, i)), &added->key)) {
            constant_of(l, node_value(value, i), read_number(l, node_value(value, i)), &added->value);
            order[count++].at = i;
        }
    }
    sort_by_key(order, count, order + count);
    for (uint32_t i = 0; i < count; i++) {
        curve_point point_read = {order[i].key, order[i].value};
        if (i > 0 && order[i - 1].key == order[i].key) {
            report_error(l, node_key(value, order[i].at), "the curve has two points at '%s'",
                         node_key(value, order[i].at)->text);
        }
        APPEND(l->memory, curve->points, &point_read);
    }
    if (count == 0) {
        report_error(l, value, "a curve needs at least one point, as in {1: 10, 5: 30}");
    }
}

const form FORM_CURVE = {.read = read_curve, .json = JSON_MAP, .size = sizeof(curve_def)};

void declare_variable_type(loader *l, def *variable)
{
    variable_def *declared = (variable_def *)variable;
    declared->type = TYPE_ANY;
    declared->has_first_value = !read_declared_type(l, variable->body, &declared->type, &declared->kinds);
    if (rules_def(l->rules, IRON_KIND_ATTRIBUTE, variable->name)) {
        report_error(l, variable->key, "'%s' is an attribute already, so it cannot be a variable", variable->text);
    }
}

static void read_variable(loader *l, const form *as, node *value, void *out)
{
    variable_def *variable = out;
    (void)as;
    const formula *first = variable->has_first_value ? read_value(l, value) : NULL;
    if (check_storable(l, value, first, 0)) {
        constant_of(l, value, first, &variable->initial);
    }
}

const form FORM_UNIT_VARIABLE = {.read = read_variable, .json = JSON_FORMULA, .size = sizeof(variable_def)};
