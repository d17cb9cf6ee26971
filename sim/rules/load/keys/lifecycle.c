#include "sim/rules/load/keys/lifecycle.h"

#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/units.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/units.h"

static const form STATE = {NAMES(IRON_KIND_INIT_STATE)};
static const form COMPONENT = {NAMES(IRON_KIND_COMPONENT)};

static void read_waits(loader *l, const form *as, node *value, void *out)
{
    component_step *step = out;
    (void)as;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        component_wait wait = {NULL, NULL};
        if (!node_is(node_key(value, i), "all")) {
            read_def(l, &COMPONENT, node_key(value, i), (void *)&wait.component);
        }
        read_def(l, &STATE, node_value(value, i), (void *)&wait.state);
        APPEND(l->memory, step->waits, &wait);
    }
}

static void read_guard(loader *l, const form *as, node *value, void *out)
{
    component_step *step = out;
    (void)as;
    step->guard = read_number(l, value);
    step->guard_text = pool_text(l->memory, value->text, value->length);
}

static const form WAITS = {.read = read_waits, .element = &STATE, .is_map = true};
static const form GUARD = {.read = read_guard, .json = JSON_FORMULA};
static const key STEP_KEYS[] = {
    FLAGGED(KEY_LIVE, component_step, "if", GUARD, guard, "It enters the state only when this holds"),
    KEY(component_step, "wait_for", WAITS, guard, "States that other components, or `all`, must have reached"),
    KEY(component_step, "do", FORM_HOOK, run, "Runs when it has entered the state"),
    END_OF_KEYS,
};
static const form STEP = {IN_PLACE(component_step, STEP_KEYS)};

static void read_steps(loader *l, const form *as, node *value, void *out)
{
    component_def *component = out;
    need_map(l, value);
    for (uint32_t i = 0; component->steps && i < node_pairs(value); i++) {
        const def *entered =
            need_def(l, IRON_KIND_INIT_STATE, node_key(value, i), node_key(value, i)->text, node_key(value, i)->length);
        if (entered) {
            read_in_place(l, as->element, node_value(value, i), &component->steps[entered->index]);
        }
    }
}

static void start_component(loader *l, node *map, void *out)
{
    (void)map;
    ((component_def *)out)->steps =
        pool_take(l->memory, l->rules->defs[IRON_KIND_INIT_STATE].count, sizeof(component_step));
}

static const key LISTENER_KEYS[] = {
    KEY(component_listener, "component", COMPONENT, heard.component, "Which; by default any other"),
    KEY(component_listener, "state", STATE, heard.state, "Which; by default any"),
    FLAGGED(KEY_REQUIRED, component_listener, "do", FORM_HOOK, run, "Actions, with the state's index as `value`"),
    END_OF_KEYS,
};
static const form LISTENER = {IN_PLACE(component_listener, LISTENER_KEYS)};
static const form LISTENERS = {LIST_OF(LISTENER)};
static const form STEPS = {.read = read_steps, .element = &STEP, .is_map = true};
static const key COMPONENT_KEYS[] = {
    KEY(component_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(component_def, "states", STEPS, id, "What it waits for and does, by init state"),
    KEY(component_def, "listen", LISTENERS, listeners, "What it does when another component enters a state"),
    END_OF_KEYS,
};
const form FORM_COMPONENT = {IN_PLACE(component_def, COMPONENT_KEYS), .start = start_component};

static void read_feature_input(loader *l, const form *as, node *value, void *out)
{
    feature_def *feature = out;
    (void)as;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        feature_button bound_to = {NULL, NULL};
        read_def(l, &FORM_BUTTON, node_key(value, i), (void *)&bound_to.button);
        read_def(l, &FORM_ABILITY, node_value(value, i), (void *)&bound_to.ability);
        APPEND(l->memory, feature->input, &bound_to);
    }
}

static const form TYPE = {NAMES(IRON_KIND_UNIT)};
static const form TYPES = {LIST_OF(TYPE), .name = "names"};
static const form FEATURE_INPUT = {.read = read_feature_input, .element = &FORM_ABILITY, .is_map = true};
static const key FEATURE_KEYS[] = {
    KEY(feature_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(feature_def, "units", TYPES, units, "The unit types that it extends"),
    KEY(feature_def, "", FORM_KIT, gives, NULL),
    KEY(feature_def, "input", FEATURE_INPUT, id, "Abilities that it grants, by the button that they get"),
    KEY(feature_def, "on_enable", FORM_HOOK, on_enable, "Runs when it comes on"),
    KEY(feature_def, "on_disable", FORM_HOOK, on_disable, "Runs when it has gone off"),
    KEY(feature_def, "on_add", FORM_HOOK, on_add, "Runs for each unit that it has extended"),
    KEY(feature_def, "on_remove", FORM_HOOK, on_remove, "Runs for each unit that it has left"),
    END_OF_KEYS,
};
const form FORM_FEATURE = {IN_PLACE(feature_def, FEATURE_KEYS)};
