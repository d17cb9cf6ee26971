/* Actions, and the lists that hold them: hooks, timelines and the script. */
#include "sim/rules/load/keys/actions.h"

#include "base/sort.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/load/yaml/lookalikes.h"

#include <string.h>

static void check_cause(loader *l, node *map, void *out)
{
    const cause_edit *added = out;
    for (uint32_t i = 0; i < added->tags.count; i++) {
        tag_def *tag = (tag_def *)added->tags.at[i];
        if (tag) {
            tag->carried = cause_carry(l, map, &tag->id);
        }
    }
}

static const form CAUSE_PARAMS = {FORMULAS_BY(KIND_CAUSE_PARAM, FORM_FORMULA)};
static const key CAUSE_KEYS[] = {
    KEY(cause_edit, "tags", FORM_TAGS, tags, "Tags that caused_by matches from here on"),
    KEY(cause_edit, "params", CAUSE_PARAMS, params, "Values read as cause.NAME from here on"),
    KEY(cause_edit, "record", FORM_UNIT, record, "The unit that keeps the fight's tally"),
    END_OF_KEYS,
};
static const form CAUSE = {POINTER_TO(cause_edit, CAUSE_KEYS), .check = check_cause, .name = "cause"};

const key ACTION_KEYS[] = {
    KEY(action, "if", FORM_VALUE, condition, "It is done only if this holds"),
    KEY(action, "unit", FORM_UNIT, unit, "Whom it is done to"),
    KEY(action, "cause", CAUSE, cause, "Adds to the cause of all that it sets off"),
    END_OF_KEYS,
};

static const form A_TIME = {.read = read_nothing, .json = JSON_FORMULA};
const key TIMED_KEYS[] = {
    {"at", &A_TIME, 0, "When", KEY_REQUIRED},
    {"every", &A_TIME, 0, "In the script: again after each such time", 0},
    {"until", &A_TIME, 0, "In the script: the last time that it may repeat", 0},
    END_OF_KEYS,
};

static bool takes_keys_of_others(loader *l, const form *candidate, const node *map)
{
    for (const form *const *other = VERB_FORMS; *other && !loader_stopped(l); other++) {
        ceiling_count(l, node_pairs(map));
        if (node_get(map, (*other)->keys[0].name) && !keys_find(candidate->keys, (*other)->keys[0].name)) {
            return false;
        }
    }
    return true;
}

static void report_no_verb(loader *l, const node *map)
{
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        const node *name = node_key(map, i);
        suggestion closest = suggestion_for(name->text, name->length);
        bool known = keys_find(ACTION_KEYS, name->text) || keys_find(TIMED_KEYS, name->text);
        for (const form *const *candidate = VERB_FORMS; *candidate; candidate++) {
            known = known || keys_find((*candidate)->keys, name->text);
            suggest(&closest, (*candidate)->keys[0].name);
        }
        if (!known) {
            report_error(l, name, "unknown action '%s'%s", name->text,
                         failed_colon(name->text) ? "" : suggestion_text(&closest));
            return;
        }
    }
    report_error(l, map, "an action is expected here: a map with one verb, such as {apply: poison}");
}

/* Some words are both a verb and another verb's key, as `do` is for `each`. */
static const form *find_verb(loader *l, const node *map)
{
    const form *written[2] = {NULL, NULL};
    for (const form *const *candidate = VERB_FORMS; *candidate && !loader_stopped(l); candidate++) {
        ceiling_count(l, node_pairs(map));
        if (node_get(map, (*candidate)->keys[0].name)) {
            if (takes_keys_of_others(l, *candidate, map)) {
                return *candidate;
            }
            written[written[0] != NULL] = *candidate;
        }
    }
    if (written[0] && written[1]) {
        report_error(l, map, "an action has one verb, and this has both '%s' and '%s'", written[0]->keys[0].name,
                     written[1]->keys[0].name);
    } else {
        report_no_verb(l, map);
    }
    return NULL;
}

static void check_action(loader *l, const node *map, const action *done)
{
    if (done->tied && !l->in.lasting && !(l->in.owner && l->in.owner->kind == IRON_KIND_PROCEDURE)) {
        report_error(l, map, "`tied` needs something to end with: a running ability, a lasting effect or a volume");
    }
    if (node_pairs(node_get(map, "params")) > MAX_PARAMS) {
        report_error(l, map, "an action gives at most %d params", MAX_PARAMS);
    }
    if (node_get(map, "else") && !node_get(map, "if")) {
        report_error(l, map, "`else` needs an `if`");
    }
}

/* NULL after an error that leaves it without a verb. */
static const action *read_action_with(loader *l, node *map, const key *time_keys)
{
    const form *verb_form = find_verb(l, map);
    action *done = verb_form ? pool_take(l->memory, 1, verb_form->size) : NULL;
    if (!done) {
        return NULL;
    }
    form common = {.keys = ACTION_KEYS};
    form timed = {.keys = time_keys};
    key keys[] = {{"", &common, 0, NULL, 0},
                  {"", verb_form, 0, NULL, 0},
                  {time_keys ? "" : NULL, &timed, 0, NULL, 0},
                  END_OF_KEYS};
    done->what = (verb)verb_form->kind;
    done->on_self = verb_form->high;
    done->size = (uint32_t)verb_form->size;
    action *outer = l->action;
    l->action = done;
    read_keys(l, keys, map, done);
    l->action = outer;
    check_action(l, map, done);
    return done;
}

static void read_action(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    store_pointer(out, read_action_with(l, value, NULL));
}

void read_hook(loader *l, const form *as, node *value, void *out)
{
    hook *made = out;
    (void)as;
    read_list(l, &FORM_ACTIONS, value, &made->actions);
    made->local_count = l->in.local_count;
    l->in.local_count = 0;
}

void declare_spawn_names(loader *l, const node *tree)
{
    const node *name = node_get(tree, "spawn") ? node_get(tree, "as") : NULL;
    if (name && is_name(name->text, false) && name->length <= MAX_NAME_LENGTH) {
        symbol bound_name = intern(l, name, name->text, name->length);
        if (l->in.values) {
            instance_value_add(l, name, l->in.values,
                               (instance_value){.kind = INSTANCE_VARIABLE, .name = bound_name, .type = TYPE_ANY});
        } else {
            declare_once(l, KIND_SPAWN_NAME, bound_name, name, sizeof(def));
        }
    }
    for (uint32_t i = 0; tree && i < tree->items.count; i++) {
        declare_spawn_names(l, tree->items.at[i]);
    }
}

static void read_times(loader *l, node *map, timed_action *entry)
{
    static const char *const repeats[] = {"every", "until", NULL};
    node *at = node_get(map, "at");
    node *every = node_get(map, "every");
    node *until = node_get(map, "until");
    entry->until = INT64_MAX;
    if (l->in.kind != IN_SCRIPT) {
        forbid_keys(l, map, repeats, "is for the script; in an ability, use a periodic effect that is `tied`");
        entry->at = at ? read_time(l, at) : NULL;
        entry->tick = entry->at && entry->at->op == OP_CONSTANT ? time_to_ticks(entry->at->value) : 0;
        return;
    }
    if (at) {
        FORM_TICKS.read(l, &FORM_TICKS, at, &entry->tick);
    }
    if (every) {
        FORM_TICKS.read(l, &FORM_TICKS, every, &entry->every);
        entry->every += entry->every == 0;
    }
    if (until) {
        FORM_TICKS.read(l, &FORM_TICKS, until, &entry->until);
    }
    if (until && !every) {
        report_error(l, until, "`until` needs `every`");
    }
}

/* Adds to the entries, since the scripts of several files are joined. */
static void read_timeline(loader *l, const form *as, node *value, void *out)
{
    timeline *entries = out;
    (void)as;
    for (uint32_t i = 0; i < node_elements(value); i++) {
        const action **done = pool_take(l->memory, 1, sizeof(const action *));
        timed_action entry = {.run.actions = {done, 1}};
        if (!done) {
            return;
        }
        read_times(l, node_element(value, i), &entry);
        *done = read_action_with(l, node_element(value, i), TIMED_KEYS);
        entry.run.local_count = l->in.local_count;
        l->in.local_count = 0;
        APPEND(l->memory, *entries, &entry);
    }
}

void timeline_sort(loader *l, timeline *entries)
{
    sortable *order = pool_take(&l->scratch, (size_t)2 * entries->count, sizeof *order);
    timed_action *sorted = pool_take(l->memory, entries->count, sizeof *sorted);
    if (!order || !sorted) {
        return;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        order[i] = (sortable){.key = entries->at[i].tick, .at = i};
    }
    sort_by_key(order, entries->count, order + entries->count);
    for (uint32_t i = 0; i < entries->count; i++) {
        sorted[i] = entries->at[order[i].at];
    }
    entries->at = sorted;
}

static void read_handlers(loader *l, const form *as, node *value, void *out)
{
    event_handlers *handlers = out;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        const node *name = node_key(value, i);
        event_handler handler = {.tag = need_def(l, IRON_KIND_TAG, name, name->text, name->length)};
        read_hook(l, as, node_value(value, i), &handler.run);
        APPEND(l->memory, *handlers, &handler);
    }
}

const form FORM_TIMED_ACTION = {.name = "timed_action", .keys = TIMED_KEYS};

const form FORM_ACTION = {.read = read_action, .name = "action", .size = sizeof(const action *)};
const form FORM_ACTIONS = {LIST_OF(FORM_ACTION), .name = "actions"};
const form FORM_HOOK = {.read = read_hook, .element = &FORM_ACTION, .name = "actions"};
const form FORM_TIMELINE = {.read = read_timeline, .element = &FORM_TIMED_ACTION, .name = "timeline"};
const form FORM_HANDLERS = {.read = read_handlers, .element = &FORM_HOOK, .is_map = true};
