#include "sim/rules/load/keys/abilities.h"

#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/sequences.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/abilities.h"

#include <stdio.h>
#include <string.h>

symbol cooldown_group_name(loader *l, const node *name)
{
    char text[MAX_NAME_LENGTH + 8];
    if (!is_name(name->text, true) || name->length > MAX_NAME_LENGTH) {
        return 0;
    }
    (void)snprintf(text, sizeof text, "group.%s", name->text);
    return intern(l, name, text, strlen(text));
}

static cooldown_def *declare_cooldown(loader *l, const node *name, symbol as)
{
    if (!as) {
        read_name(l, name, true);
    }
    return declare_once(l, KIND_COOLDOWN, as, name, sizeof(cooldown_def));
}

void declare_ability_parts(loader *l, def *ability)
{
    const node *group = node_get(ability->body, "cooldown_group");
    const node *shared = node_get(ability->body, "shared_cooldowns");
    if (group) {
        ((ability_def *)ability)->cooldown_group = declare_cooldown(l, group, cooldown_group_name(l, group));
    } else if (node_get(ability->body, "cooldown")) {
        ((ability_def *)ability)->cooldown_group = declare_cooldown(l, ability->key, ability->name);
    }
    for (uint32_t i = 0; i < node_pairs(shared); i++) {
        declare_cooldown(l, node_key(shared, i), cooldown_group_name(l, node_key(shared, i)));
    }
}

static void read_shared_cooldowns(loader *l, const form *as, node *value, void *out)
{
    named_formulas *shared = out;
    (void)as;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        named_formula group = {.name = cooldown_group_name(l, node_key(value, i)),
                               .value = read_time(l, node_value(value, i))};
        group.def = rules_def(l->rules, KIND_COOLDOWN, group.name);
        APPEND(l->memory, *shared, &group);
    }
}

static void read_costs(loader *l, const form *as, node *value, void *out)
{
    read_named_formulas(l, as, value, out);
    if (node_pairs(value) > MAX_COSTS) {
        report_error(l, value, "an ability has at most %d costs of one kind", MAX_COSTS);
    }
}

static const form COSTS = {.read = read_costs, .element = &FORM_FORMULA, .is_map = true, .kind = IRON_KIND_ATTRIBUTE};
static const form ITEM_COSTS = {.read = read_costs, .element = &FORM_FORMULA, .is_map = true, .kind = IRON_KIND_ITEM};
static const form SHARED_COOLDOWNS = {.read = read_shared_cooldowns, .element = &FORM_TIME, .is_map = true};
static const form ANIMATION = {NAMES(IRON_KIND_ANIMATION)};

static const key STAGE_KEYS[] = {
    FLAGGED(KEY_OUTSIDE, stage, "cost", COSTS, cost, "What it takes from each attribute"),
    KEY(stage, "duration", FORM_TIME, duration, "A time or infinite; by default it ends with its timeline"),
    KEY(stage, "animation", ANIMATION, animation, "An animation that drives the run, which lasts as long"),
    KEY(stage, "on_start", FORM_HOOK, on_start, "Runs as it starts"),
    KEY(stage, "timeline", FORM_TIMELINE, entries, "Actions with `at`"),
    END_OF_KEYS,
};
static const form STAGE = {IN_PLACE(stage, STAGE_KEYS)};
static const form STAGES = {LIST_OF(STAGE)};

static void check_trigger(loader *l, node *map, void *out)
{
    static const char *const kinds[] = {"event", "tag_added", "tag_present", NULL};
    const trigger *checked = out;
    tag_def *tag = (tag_def *)(checked->tag_added ? checked->tag_added : checked->tag_present);
    need_one_key(l, map, kinds, false);
    if (tag) {
        tag->triggers = true;
    }
}

static const key TRIGGER_KEYS[] = {
    KEY(trigger, "event", FORM_TAG, event, "An event sent to the owner"),
    KEY(trigger, "tag_added", FORM_TAG, tag_added, "The owner gains this tag"),
    KEY(trigger, "tag_present", FORM_TAG, tag_present, "The same, and the run is cancelled when the tag goes"),
    END_OF_KEYS,
};
static const form TRIGGER = {IN_PLACE(trigger, TRIGGER_KEYS), .check = check_trigger};
static const form TRIGGERS = {LIST_OF(TRIGGER)};

static const key CUSTOM_COST_KEYS[] = {
    FLAGGED(KEY_REQUIRED, custom_cost, "if", FORM_FORMULA, condition, "Whether it can be paid"),
    KEY(custom_cost, "pay", FORM_HOOK, pay, "Actions that pay it"),
    END_OF_KEYS,
};
static const form CUSTOM_COST = {IN_PLACE(custom_cost, CUSTOM_COST_KEYS)};
static const form CUSTOM_COSTS = {LIST_OF(CUSTOM_COST)};

static const key PHASE_KEYS[] = {
    KEY(run_phase, "owns", FORM_TAGS, owns, "Tags that the owner holds in this phase"),
    KEY(run_phase, "yields_to", FORM_TAGS, yields_to,
        "Abilities with these tags may start in this phase, and cancel the run"),
    END_OF_KEYS,
};
static const form PHASE = {IN_PLACE(run_phase, PHASE_KEYS)};

static void read_phases(loader *l, const form *as, node *value, void *out)
{
    ability_def *owner = out;
    if (need_map(l, value) && node_pairs(value) > MAX_PHASES) {
        report_error(l, value, "an ability has at most %d phases", MAX_PHASES);
    }
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        run_phase phase = {.name = read_name(l, node_key(value, i), false)};
        read_in_place(l, as->element, node_value(value, i), &phase);
        APPEND(l->memory, owner->phases, &phase);
    }
}

/* A name given in one entry of a timeline is known in the later ones, so the run must keep it. */
static void declare_timeline_names(loader *l, const node *map)
{
    node *stages = node_get(map, "stages");
    declare_spawn_names(l, node_get(map, "timeline"));
    for (uint32_t i = 0; i < node_elements(stages); i++) {
        declare_spawn_names(l, node_get(node_element(stages, i), "timeline"));
    }
}

static void start_ability(loader *l, node *map, void *out)
{
    ability_def *started = out;
    started->cancellable = true;
    started->charges = 1;
    l->in.kind = IN_RUN;
    l->in.values = &started->values;
    l->in.lasting = true;
    if (node_get(map, "vars")) {
        FORM_VARS.read(l, &FORM_VARS, node_get(map, "vars"), out);
    }
    declare_timeline_names(l, map);
}

static void finish_stage(loader *l, const node *at, ability_def *ability, uint32_t number)
{
    stage *finished = &ability->stages.at[number];
    finished->duration = finished->duration ? finished->duration : ability->common.duration;
    finished->animation = finished->animation ? finished->animation : ability->common.animation;
    finished->cost = finished->cost.at ? finished->cost : ability->common.cost;
    finished->sorted = true;
    for (uint32_t i = 0; i < finished->entries.count; i++) {
        timed_action *entry = &finished->entries.at[i];
        if (entry->at && entry->at->op != OP_CONSTANT) {
            char name[32];
            (void)snprintf(name, sizeof name, "%u.%u", number + 1, i + 1);
            instance_value time = {INSTANCE_TIME, intern(l, at, name, strlen(name)), TYPE_NUMBER, entry->at, NULL, 0};
            entry->number = instance_value_add(l, at, &ability->values, time) + 1;
            finished->sorted = false;
        }
    }
    if (finished->sorted) {
        timeline_sort(l, &finished->entries);
    }
}

static void check_cooldown(loader *l, node *map, ability_def *ability)
{
    static const char *const timed[] = {"charges", "min_cooldown", NULL};
    cooldown_def *group = ability->cooldown_group;
    if (!node_get(map, "cooldown")) {
        forbid_keys(l, map, timed, "needs a `cooldown`");
    } else if (group && group->charges && group->charges != ability->charges) {
        report_error(l, map, "abilities that share a cooldown_group must have the same number of charges");
    } else if (group) {
        group->charges = ability->charges;
    }
}

static void check_ability(loader *l, node *map, void *out)
{
    static const char *const per_stage[] = {"timeline", NULL};
    if (((const ability_def *)out)->approach && !node_get(map, "range")) {
        report_error(l, map, "`approach` needs a `range`");
    }
    if (((const ability_def *)out)->sequence && ((const ability_def *)out)->activation != ACTIVATE_ON_PRESS) {
        report_error(l, map, "a sequence can start only an ability whose `activation` is on_press");
    }
    static const char *const staged[] = {"recast", NULL};
    ability_def *ability = out;
    if (ability->stages.count > 0) {
        forbid_keys(l, map, per_stage, "belongs in each of the `stages`");
    } else {
        stage only = {.entries = ability->common.entries};
        forbid_keys(l, map, staged, "needs `stages`");
        APPEND(l->memory, ability->stages, &only);
    }
    if (ability->stages.count > 1 && !node_get(map, "recast")) {
        report_error(l, map, "`stages` need `recast`: the time after one stage in which the next can be cast");
    }
    for (uint32_t i = 0; i < ability->stages.count; i++) {
        finish_stage(l, map, ability, i);
    }
    check_cooldown(l, map, ability);
}

static const char *const ACTIVATIONS[] = {"on_press", "while_held", "on_grant", "manual", NULL};
static const char *const WHEN_ACTIVES[] = {"refuse", "restart", "overlap", "toggle", NULL};
static const char *const COMMITS[] = {"auto", "manual", NULL};
static const form ACTIVATION = {WORDS(ACTIVATIONS)};
static const form WHEN_ACTIVE = {WORDS(WHEN_ACTIVES)};
static const form COMMIT = {WORDS(COMMITS)};
static const form CHARGES = {WHOLE(1, 10000)};
static const form PHASES = {.read = read_phases, .element = &PHASE, .is_map = true};
static const form READ_FIRST = {.read = read_nothing, .element = &FORM_FORMULA, .is_map = true};
static const form DECLARED = {.read = read_nothing, .json = JSON_TEXT};

#define A(name, form, member, help) KEY(ability_def, name, form, member, help)
#define OUTSIDE(name, form, member, help) FLAGGED(KEY_OUTSIDE, ability_def, name, form, member, help)
static const key ABILITY_KEYS[] = {
    A("display", FORM_DISPLAY, id, "For the host"),
    FLAGGED(KEY_REVISION_2, ability_def, "params", FORM_OWN_PARAMS, id,
            "Constants, read here as param.NAME, or through its name"),
    A("vars", READ_FIRST, id, "Variables of each run, with their first values, or `table`"),
    A("tags", FORM_TAGS, tags, "What it is"),
    A("button", FORM_BUTTON_OR_SEQUENCE, id, "Its button or its sequence, unless its slot has a button"),
    A("activation", ACTIVATION, activation, "What starts it"),
    FLAGGED(KEY_OUTSIDE | KEY_REVISION_2, ability_def, "range", FORM_FORMULA, range,
            "It is refused if its aim or its target is further than this"),
    FLAGGED(KEY_REVISION_2, ability_def, "approach", FORM_BOOL, approach,
            "Out of range, the unit walks into range and then tries it"),
    A("triggers", TRIGGERS, triggers, "Events and tags that start it"),
    OUTSIDE("buffer", FORM_TIME, buffer, "A refused press is tried again for this long"),
    A("group", FORM_GROUP, group, "How it shares the unit with other runs"),
    A("priority", FORM_INTEGER, priority, "Between exclusive abilities, the higher interrupts the lower"),
    A("when_active", WHEN_ACTIVE, when_active, "What starting it again does"),
    OUTSIDE("require", FORM_CONDITION, require, "What the owner must meet"),
    OUTSIDE("if", FORM_FORMULA, condition, "What else must hold"),
    A("commit", COMMIT, commit, "`manual` leaves paying to the commit action"),
    OUTSIDE("item_cost", ITEM_COSTS, item_cost, "What it takes from the player's inventory"),
    OUTSIDE("custom_costs", CUSTOM_COSTS, custom_costs, "Other costs, each a check and actions"),
    OUTSIDE("cooldown", FORM_TIME, cooldown, "The time until it can start again"),
    OUTSIDE("min_cooldown", FORM_TIME, min_cooldown, "The least that its cooldown begins at"),
    A("cooldown_group", DECLARED, id, "Abilities with one group share their cooldown"),
    OUTSIDE("shared_cooldowns", SHARED_COOLDOWNS, shared_cooldowns, "Further groups that it begins and waits for"),
    A("charges", CHARGES, charges, "Uses that it stores, each coming back after a cooldown"),
    A("owns", FORM_TAGS, owns, "Tags that the owner holds while it runs"),
    A("blocks", FORM_TAGS, blocks, "Abilities with these tags cannot start while it runs"),
    A("cancels", FORM_TAGS, cancels, "Starting cancels runs with these tags"),
    A("cancellable", FORM_BOOL, cancellable, "False resists `cancels`"),
    A("cues", FORM_TAGS, cues, "Cues that loop while it runs"),
    A("rate", FORM_FORMULA, rate, "How fast its timeline goes"),
    A("phases", PHASES, id, "Phases that the phase action enters"),
    A("", STAGE, common, NULL),
    A("stages", STAGES, stages, "Casts that follow each other"),
    OUTSIDE("recast", FORM_TIME, recast, "The time after a stage in which the next can be cast"),
    A("on_press", FORM_HOOK, on_press, "Runs when its button is pressed again"),
    A("on_release", FORM_HOOK, on_release, "Runs when its button is released"),
    A("on_event", FORM_HANDLERS, on_event, "Actions by the tag of an event sent to the owner"),
    A("on_hit", FORM_HOOK, on_hit, "Runs when its sweep, projectile or area hits `target`"),
    A("on_retrigger", FORM_HOOK, on_retrigger, "Runs in the old run before a restart"),
    A("on_cancel", FORM_HOOK, on_cancel, "Runs when it is cancelled or revoked"),
    A("on_end", FORM_HOOK, on_end, "Runs when it ends, however"),
    OUTSIDE("on_grant", FORM_HOOK, on_grant, "Runs when it is granted"),
    OUTSIDE("on_revoke", FORM_HOOK, on_revoke, "Runs when a grant is lost"),
    OUTSIDE("on_avatar", FORM_HOOK, on_avatar, "Runs when its unit gets a player"),
    OUTSIDE("on_fail", FORM_HOOK, on_fail, "Runs when it is refused, with the reasons as `value`"),
    END_OF_KEYS,
};
static const char *const COURSES[] = {"timeline", "stages", NULL};
const form FORM_ABILITY_DEF = {IN_PLACE(ability_def, ABILITY_KEYS), .one_of = COURSES, .start = start_ability,
                               .check = check_ability};

static const key NOTIFY_KEYS[] = {
    FLAGGED(KEY_REQUIRED, animation_notify, "at", FORM_TICKS, at, "When"),
    FLAGGED(KEY_REQUIRED, animation_notify, "event", FORM_TAG, event, "The event that it sends to the unit"),
    KEY(animation_notify, "value", FORM_CONSTANT, value, "The event's value"),
    END_OF_KEYS,
};
static const form NOTIFY = {IN_PLACE(animation_notify, NOTIFY_KEYS)};
static const form NOTIFIES = {LIST_OF(NOTIFY)};

static void check_animation(loader *l, node *map, void *out)
{
    const animation_def *checked = out;
    for (uint32_t i = 0; i < checked->notifies.count; i++) {
        iron_tick at = checked->notifies.at[i].at;
        if (at > checked->duration || (i > 0 && at < checked->notifies.at[i - 1].at)) {
            report_error(l, node_element(node_get(map, "notifies"), i),
                         "notifies come in order of time, inside the duration");
        }
    }
}

static const key ANIMATION_KEYS[] = {
    KEY(animation_def, "display", FORM_DISPLAY, id, "For the host"),
    FLAGGED(KEY_REQUIRED, animation_def, "duration", FORM_TICKS, duration, "How long it plays at rate 1"),
    KEY(animation_def, "notifies", NOTIFIES, notifies, "Events that it sends"),
    END_OF_KEYS,
};
const form FORM_ANIMATION = {IN_PLACE(animation_def, ANIMATION_KEYS), .check = check_animation};

static const form RELATIONSHIP_SET = {NAMES(KIND_RELATIONSHIP_SET)};
static const key RELATIONSHIP_KEYS[] = {
    KEY(relationship, "display", FORM_DISPLAY, tag, "For the reader"),
    FLAGGED(KEY_REQUIRED, relationship, "tag", FORM_TAG, tag, "The row adds to abilities with this tag"),
    KEY(relationship, "set", RELATIONSHIP_SET, set, "It applies only to units that have this set"),
    KEY(relationship, "blocks", FORM_TAGS, blocks, "Added to `blocks`"),
    KEY(relationship, "cancels", FORM_TAGS, cancels, "Added to `cancels`"),
    KEY(relationship, "require", FORM_CONDITION, require, "Must hold too"),
    END_OF_KEYS,
};
const form FORM_RELATIONSHIP = {IN_PLACE(relationship, RELATIONSHIP_KEYS)};
