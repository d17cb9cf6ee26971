#include "sim/rules/load/keys/effects.h"

#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/effects.h"

static void check_modifier(loader *l, node *map, void *out)
{
    modifier *checked = out;
    const attribute_def *attribute = checked->attribute;
    edit_settle(l, map, &checked->change);
    if (attribute && l->in.live && attribute->meta) {
        report_error(l, map,
                     "'%s' is a meta attribute, which cannot hold a modifier: make the effect instant or periodic",
                     attribute->id.text);
    } else if (attribute && l->in.live && attribute->max.attribute) {
        report_warning(l, map,
                       "a held modifier on the pool '%s' does not heal or hurt, and vanishes with the effect: "
                       "modify '%s' instead",
                       attribute->id.text, attribute->max.attribute->id.text);
    }
}

static const key MODIFIER_KEYS[] = {
    FLAGGED(KEY_REQUIRED, modifier, "attribute", FORM_ATTRIBUTE, attribute, "What it modifies"),
    KEY(modifier, "add", FORM_FORMULA, change.given[OPERATION_ADD], "Added before multiplying"),
    KEY(modifier, "multiply", FORM_FORMULA, change.given[OPERATION_MULTIPLY], "Summed around 1 with other multipliers"),
    KEY(modifier, "divide", FORM_FORMULA, change.given[OPERATION_DIVIDE], "Summed around 1 with other divisors"),
    KEY(modifier, "compound", FORM_FORMULA, change.given[OPERATION_COMPOUND], "Multiplied with other factors"),
    KEY(modifier, "add_final", FORM_FORMULA, change.given[OPERATION_ADD_FINAL], "Added after multiplying"),
    KEY(modifier, "override", FORM_FORMULA, change.given[OPERATION_OVERRIDE], "Replaces the channel's result"),
    KEY(modifier, "if", FORM_FORMULA, condition, "It counts only while this holds"),
    KEY(modifier, "channel", FORM_INTEGER, channel, "Each channel's result is the next one's base"),
    KEY(modifier, "group", FORM_NAME, group_name, "Only the strongest of a group counts"),
    END_OF_KEYS,
};
static const form MODIFIER = {IN_PLACE(modifier, MODIFIER_KEYS), .check = check_modifier};

static bool reads_stacks(const formula *value)
{
    for (uint32_t i = 0; value && i < value->count; i++) {
        if (reads_stacks(value->operands[i])) {
            return true;
        }
    }
    return value && value->op == OP_STACKS;
}

static void read_modifiers(loader *l, const form *as, node *value, void *out)
{
    const effect_def *owner = (const effect_def *)l->in.owner;
    l->in.live = owner->holds;
    read_list(l, as, value, out);
    for (uint32_t i = 0; owner->scale_with_stacks && i < owner->modifiers.count; i++) {
        const edit *change = &owner->modifiers.at[i].change;
        if (change->op != OPERATION_OVERRIDE && reads_stacks(change->amount)) {
            report_warning(l, node_element(value, i),
                           "this modifier reads `stacks` and is scaled by them too: "
                           "set scale_with_stacks: false to count them once");
        }
    }
}

static void check_stacking(loader *l, node *map, void *out)
{
    stacking *checked = out;
    if (!node_get(map, "execute_on_restack")) {
        checked->execute_on_restack =
            checked->period == PERIOD_RESET && ((const effect_def *)l->in.owner)->execute_on_apply;
    }
    if (checked->duration != DURATION_EXTEND && checked->max_duration) {
        report_warning(l, node_get(map, "max_duration"), "max_duration does nothing without `duration: extend`");
    }
}

static void read_limit(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    store_pointer(out, node_is(value, "none") ? NULL : read_number(l, value));
}

static const form LIMIT = {.read = read_limit, .json = JSON_FORMULA};
static const char *const BYS[] = {"target", "source", NULL};
static const char *const DURATIONS[] = {"refresh", "keep", "extend", NULL};
static const char *const PERIODS[] = {"reset", "keep", NULL};
static const char *const EXPIRIES[] = {"all", "one", "never", NULL};
static const char *const LEVELS[] = {"newest", "highest", NULL};
static const char *const OVERFLOWS[] = {"allow", "deny", "clear", NULL};
static const form BY = {WORDS(BYS)};
static const form DURATION = {WORDS(DURATIONS)};
static const form PERIOD = {WORDS(PERIODS)};
static const form EXPIRY = {WORDS(EXPIRIES)};
static const form LEVEL = {WORDS(LEVELS)};
static const form AT_LIMIT = {WORDS(OVERFLOWS)};
static const key STACKING_KEYS[] = {
    KEY(stacking, "by", BY, by, "One instance a target, or one for each source"),
    KEY(stacking, "limit", LIMIT, limit, "The most stacks, or none"),
    KEY(stacking, "duration", DURATION, duration, "What re-applying does to the time left"),
    KEY(stacking, "max_duration", FORM_TIME, max_duration, "The most time left after extending"),
    KEY(stacking, "period", PERIOD, period, "What re-applying does to the period"),
    KEY(stacking, "execute_on_restack", FORM_BOOL, execute_on_restack, "Whether re-applying executes"),
    KEY(stacking, "expire", EXPIRY, expire, "How many stacks go when the time is up"),
    KEY(stacking, "level", LEVEL, level, "`highest` refuses a lower level"),
    KEY(stacking, "overflow", AT_LIMIT, overflow, "What applying at the limit does"),
    END_OF_KEYS,
};
static const form STACKING = {POINTER_TO(stacking, STACKING_KEYS), .check = check_stacking};

static void start_intercept(loader *l, node *map, void *out)
{
    (void)map;
    (void)out;
    l->in.intercepting = true;
}

static void check_intercept(loader *l, node *map, void *out)
{
    static const char *const sides[] = {"incoming", "outgoing", "incoming_effect", "outgoing_effect", NULL};
    intercept *checked = out;
    attribute_def *attribute = (attribute_def *)checked->attribute;
    l->in.intercepting = false;
    need_one_key(l, map, sides, false);
    checked->outgoing = node_get(map, "outgoing") || node_get(map, "outgoing_effect");
    if (attribute) {
        *(checked->outgoing ? &attribute->intercepted_out : &attribute->intercepted_in) = true;
    }
}

static const key INTERCEPT_KEYS[] = {
    KEY(intercept, "incoming", FORM_ATTRIBUTE, attribute, "Additions to this attribute of the bearer"),
    KEY(intercept, "outgoing", FORM_ATTRIBUTE, attribute,
        "Additions to this attribute that the bearer is the source of"),
    KEY(intercept, "incoming_effect", FORM_EFFECT_SELECTOR, effects, "These effects, applied to the bearer"),
    KEY(intercept, "outgoing_effect", FORM_EFFECT_SELECTOR, effects, "These effects, applied by the bearer"),
    KEY(intercept, "priority", FORM_INTEGER, priority, "Higher runs first"),
    KEY(intercept, "if", FORM_FORMULA, condition, "It runs only if this holds"),
    FLAGGED(KEY_REQUIRED, intercept, "do", FORM_HOOK, run, "Actions, which may set `value` or refuse"),
    END_OF_KEYS,
};
static const form INTERCEPT = {IN_PLACE(intercept, INTERCEPT_KEYS), .start = start_intercept, .check = check_intercept};

static void read_replacements(loader *l, const form *as, node *value, void *out)
{
    effect_def *owner = out;
    (void)as;
    need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        replacement pair = {NULL, NULL};
        read_def(l, &FORM_ABILITY, node_key(value, i), (void *)&pair.ability);
        read_def(l, &FORM_ABILITY, node_value(value, i), (void *)&pair.by);
        APPEND(l->memory, owner->replaces, &pair);
    }
}

static void start_effect(loader *l, node *map, void *out)
{
    effect_def *started = out;
    started->execute_on_apply = started->scale_with_stacks = true;
    l->in.kind = IN_EFFECT;
    l->in.values = &started->values;
    l->in.lasting = node_get(map, "duration") != NULL;
    started->holds = l->in.lasting && !node_get(map, "period");
}

static void check_effect(loader *l, node *map, void *out)
{
    static const char *const lasting_only[] = {"period",    "grants", "stacking",  "ongoing",  "immune_to", "on_expire",
                                               "on_remove", "on_end", "intercept", "replaces", "on_event",  NULL};
    const effect_def *checked = out;
    if (!l->in.lasting) {
        forbid_keys(l, map, lasting_only, "needs a `duration`: without one the effect is instant");
    }
    if (checked->holds && checked->on_execute.actions.count > 0) {
        report_warning(l, node_get(map, "on_execute"),
                       "on_execute never runs, since a lasting effect executes only with a `period`");
    }
    if (!checked->stacking && checked->on_overflow.actions.count > 0) {
        report_warning(l, node_get(map, "on_overflow"), "on_overflow never runs without `stacking`");
    }
}

static const char *const RESUMES[] = {"keep", "reset", "execute_and_reset", NULL};
static const form RESUME = {WORDS(RESUMES)};
static const form MODIFIERS = {.read = read_modifiers, .element = &MODIFIER};
static const form INTERCEPTS = {LIST_OF(INTERCEPT)};
static const form REPLACEMENTS = {.read = read_replacements, .element = &FORM_ABILITY, .is_map = true};
static const key GRANT_KEYS[] = {
    KEY(effect_def, "tags", FORM_TAGS, grants.tags, "Tags that the bearer holds"),
    KEY(effect_def, "abilities", FORM_ABILITIES, grants.abilities, "Abilities that the bearer has"),
    END_OF_KEYS,
};
static const form GRANTS = {IN_PLACE(effect_def, GRANT_KEYS)};

#define E(name, form, member, help) KEY(effect_def, name, form, member, help)
static const key EFFECT_KEYS[] = {
    E("display", FORM_DISPLAY, id, "For the host"),
    E("vars", FORM_VARS, id, "Variables of each instance, with their first values, or `table`"),
    E("tags", FORM_TAGS, tags, "What it is"),
    E("duration", FORM_TIME, duration, "A time or infinite; instant if absent"),
    E("period", FORM_TIME, period, "The time between executions"),
    E("execute_on_apply", FORM_BOOL, execute_on_apply, "Whether a periodic effect executes as it is applied"),
    E("scale_with_stacks", FORM_BOOL, scale_with_stacks, "Whether modifiers grow with the stacks"),
    E("modifiers", MODIFIERS, modifiers, "What it does to attributes"),
    E("grants", GRANTS, id, "What the bearer has while it is on"),
    E("replaces", REPLACEMENTS, id, "Abilities that run as others while it is on"),
    E("cues", FORM_TAGS, cues, "Cues that loop while it is on, or burst if it is instant"),
    E("require", FORM_CONDITION, require, "What the target must meet"),
    E("chance", FORM_FORMULA, chance, "From 0 to 1"),
    FLAGGED(KEY_LIVE, effect_def, "remove_when", FORM_CONDITION, remove_when, "Removes and refuses it"),
    FLAGGED(KEY_LIVE, effect_def, "ongoing", FORM_CONDITION, ongoing, "It is inhibited while this fails"),
    E("on_resume", RESUME, on_resume, "What resuming does to the period"),
    E("removes", FORM_TAGS, removes, "Other effects that are or grant one of these go"),
    E("immune_to", FORM_TAGS, immune_to, "Effects with one of these are refused"),
    E("stacking", STACKING, stacking, "Makes applications share an instance"),
    E("intercept", INTERCEPTS, intercepts, "Alters or refuses hits and effects"),
    E("on_apply", FORM_HOOK, on_apply, "Runs after each accepted application"),
    E("on_execute", FORM_HOOK, on_execute, "Runs after each execution's modifiers"),
    E("on_overflow", FORM_HOOK, on_overflow, "Runs when it is applied at its limit"),
    E("on_expire", FORM_HOOK, on_expire, "Runs when its time is up"),
    E("on_remove", FORM_HOOK, on_remove, "Runs when it ends early"),
    E("on_end", FORM_HOOK, on_end, "Runs after either"),
    E("on_event", FORM_HANDLERS, on_event, "Actions by the tag of an event sent to the bearer"),
    END_OF_KEYS,
};
const form FORM_EFFECT_DEF = {IN_PLACE(effect_def, EFFECT_KEYS), .start = start_effect, .check = check_effect};
