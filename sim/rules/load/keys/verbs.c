/* The verbs, and the keys that each takes. */
#include "sim/rules/load/keys/verbs.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/keys/abilities.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/bodies.h"
#include "sim/rules/load/keys/lists.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verb_values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/abilities.h"
#include "sim/rules/model/effects.h"
#include "sim/rules/model/items.h"
#include "sim/rules/model/motion.h"
#include "sim/rules/model/script.h"
#include "sim/rules/model/units.h"
#include "sim/rules/model/volumes.h"

static const char *verb_name(verb which)
{
    const form *const *found = VERB_FORMS;
    while ((*found)->kind != (int)which) {
        found++;
    }
    return (*found)->keys[0].name;
}

static void need_place(loader *l, const node *map, bool is_there, const char *word, const char *place)
{
    if (!is_there) {
        report_error(l, map, "'%s' can be done only inside %s", word, place);
    }
}

static void check_in_run(loader *l, node *map, void *out)
{
    need_place(l, map, l->in.kind == IN_RUN, verb_name(((const action *)out)->what), "a running ability");
}

static void check_end(loader *l, node *map, void *out)
{
    (void)out;
    need_place(l, map, l->in.lasting, "end", "a running ability, a lasting effect, a projectile, a sweep or an area");
}

static void check_refuse(loader *l, node *map, void *out)
{
    (void)out;
    need_place(l, map, l->in.intercepting, "refuse", "an intercept");
}

static void check_cue(loader *l, node *map, void *out)
{
    const cue_action *done = out;
    if (done->delay && (done->loop || done->duration)) {
        report_error(l, map, "`delay` is for a burst: to start a looping cue later, put it on a timeline");
    }
}

/* Units have a field for each tag that can be added, which is every tag once a command's argument may name it. */
static void check_add_tag(loader *l, node *map, void *out)
{
    const reference *added = &((const object_action *)out)->object.named;
    (void)map;
    if (added->def) {
        ((tag_def *)added->def)->can_be_added = true;
    } else if (added->is_computed && !l->adds_any_tag) {
        l->adds_any_tag = true;
        for (uint32_t i = 0; i < l->rules->defs[IRON_KIND_TAG].count; i++) {
            ((tag_def *)l->rules->defs[IRON_KIND_TAG].at[i])->can_be_added = true;
        }
    }
}

static void check_volume(loader *l, node *map, void *out)
{
    static const char *const sections[] = {"projectiles", "sweeps", "areas"};
    const volume_action *done = out;
    int wanted = (int)done->base.what - VERB_LAUNCH;
    if (done->made && (int)done->made->style != wanted) {
        report_error(l, node_get(map, verb_name(done->base.what)),
                     "'%s' is defined under `%s`, and this action takes one of the `%s`", done->made->id.text,
                     sections[done->made->style], sections[wanted]);
    }
}

static void check_dash(loader *l, node *map, void *out)
{
    static const char *const directions[] = {"angle", "toward", "away_from", NULL};
    static const char *const following_only[] = {"range", NULL};
    (void)out;
    if (node_get(map, "follow")) {
        forbid_keys(l, map, directions, "cannot stand beside `follow`, which gives the direction");
    } else {
        forbid_keys(l, map, following_only, "needs `follow`: the unit to come this near to");
    }
}

static void check_impulse(loader *l, node *map, void *out)
{
    (void)map;
    (void)out;
    l->rules->has_velocities = true;
}

/* An argument has no type, so what is read from it would be read from the unit that has this number. */
static void warn_of_passed_holder(loader *l, const node *at, const formula *passed)
{
    if (passed && (passed->type == TYPE_PLAYER || passed->type == TYPE_TEAM) &&
        (passed->op == OP_SAME || passed->op == OP_CONSTANT)) {
        const char *word = passed->type == TYPE_PLAYER ? "player" : "team";
        report_warning(l, at, "this passes only the %s's number: pass that as n, and write %s(n) in the procedure",
                       word, word);
    }
}

static void check_call(loader *l, node *map, void *out)
{
    const call_action *done = out;
    if (!done->called) {
        return;
    }
    uint32_t wanted = done->called->kind == KIND_ACTION ? ((const callback_def *)done->called)->argument_count
                                                        : ((const command_def *)done->called)->argument_count;
    if (wanted != done->arguments.count) {
        report_error(l, map, "'%s' takes %u arguments under `with`, not %u", done->called->text, wanted,
                     done->arguments.count);
    }
    for (uint32_t i = 0; i < done->arguments.count && !is_revision_1(l->rules); i++) {
        warn_of_passed_holder(l, node_element(node_get(map, "with"), i), done->arguments.at[i]);
    }
}

static void check_set(loader *l, node *map, void *out)
{
    const set_action *done = out;
    const formula *place = done->place;
    if (is_name_value(place) && done->change.amount && done->change.op != OPERATION_OVERRIDE) {
        report_error(l, map, "'%.*s' holds a name, and has no arithmetic: set it with `to`", (int)place->length,
                     place->text);
    } else if (place && !(place->op == OP_LOCAL && place->type == TYPE_ANY)) {
        check_storable(l, map, done->change.amount, place->type == TYPE_NAME ? place->kinds : 0);
    }
}

#define TIED KEY(action, "tied", FORM_BOOL, tied, "It ends with the run, effect or volume that does this")
#define BODY FLAGGED(KEY_REQUIRED, action, "do", FORM_ACTIONS, body, "The actions")
#define LEVEL(type) KEY(type, "level", FORM_FORMULA, level, "Its level")
#define PARAMS(type) KEY(type, "params", FORM_PARAMS, params, "Values that it reads as param.NAME")
#define COUNT(type) KEY(type, "count", FORM_FORMULA, count, "How many")
#define FACING(type) KEY(type, "", FORM_DIRECTION, facing, NULL)

/* Whom a verb is done to when it has no `unit`: the target if there is one, or always `self`. */
enum { ON_TARGET, ON_SELF };

/* A verb: its struct, whom it is done to, what checks it once it is read, and its keys, of which the first is the verb
 * itself. */
#define VERB(which, type, whom, checker, ...)                                                                          \
    _Static_assert(sizeof(type) <= MAX_ACTION_SIZE, "raise MAX_ACTION_SIZE");                                          \
    static const key which##_KEYS[] = {__VA_ARGS__, END_OF_KEYS};                                                      \
    static const form which = {                                                                                        \
        .keys = which##_KEYS, .kind = VERB_##which, .size = sizeof(type), .high = (whom), .check = (checker)}

VERB(APPLY, apply_action, ON_TARGET, NULL, KEY(apply_action, "apply", FORM_AN_EFFECT, applied, "Applies an effect"),
     KEY(apply_action, "source", FORM_UNIT, source, "Who applies it"), LEVEL(apply_action),
     KEY(apply_action, "stacks", FORM_FORMULA, stacks, "How many stacks"), PARAMS(apply_action), TIED);
VERB(REMOVE, remove_action, ON_TARGET, NULL,
     KEY(remove_action, "remove", FORM_EFFECT_SELECTOR, removed, "Removes effects"),
     KEY(remove_action, "stacks", FORM_FORMULA, stacks, "How many stacks; all by default"));
VERB(CHANGE, edit_action, ON_TARGET, NULL,
     KEY(edit_action, "change", FORM_ATTRIBUTE, object, "Writes an attribute's base"),
     KEY(edit_action, "", FORM_EDIT, change, NULL));
VERB(CHANGE_DURATION, edit_action, ON_TARGET, NULL,
     KEY(edit_action, "change_duration", FORM_EFFECT_SELECTOR, object, "Changes the time left of effects"),
     KEY(edit_action, "", FORM_TIME_EDIT, change, NULL));
VERB(ADD_TAG, object_action, ON_TARGET, check_add_tag,
     KEY(object_action, "add_tag", FORM_A_TAG, object, "Adds one count of a tag"));
VERB(REMOVE_TAG, object_action, ON_TARGET, NULL,
     KEY(object_action, "remove_tag", FORM_A_TAG, object, "Takes one added count of a tag"));
VERB(CUE, cue_action, ON_TARGET, check_cue, KEY(cue_action, "cue", FORM_A_TAG, tag, "Tells the host to show something"),
     PARAMS(cue_action), KEY(cue_action, "delay", FORM_TIME, delay, "A burst comes after this time"),
     KEY(cue_action, "loop", FORM_BOOL, loop, "It lasts until stopped"),
     KEY(cue_action, "duration", FORM_TIME, duration, "It loops for this time"), TIED);
VERB(STOP_CUE, object_action, ON_TARGET, NULL,
     KEY(object_action, "stop_cue", FORM_A_TAG, object, "Stops the looping and delayed cues under a tag"));
VERB(EVENT, event_action, ON_TARGET, NULL, KEY(event_action, "event", FORM_A_TAG, tag, "Sends an event to the unit"),
     KEY(event_action, "value", FORM_FORMULA, value, "Its value"),
     KEY(event_action, "target", FORM_UNIT, target, "The target of whatever answers it"));
VERB(GRANT, grant_action, ON_TARGET, NULL, KEY(grant_action, "grant", FORM_AN_ABILITY, granted, "Grants an ability"),
     LEVEL(grant_action));
VERB(REVOKE, object_action, ON_TARGET, NULL,
     KEY(object_action, "revoke", FORM_AN_ABILITY, object, "Takes back a direct grant"));
VERB(ACTIVATE, activate_action, ON_TARGET, NULL,
     KEY(activate_action, "activate", FORM_ABILITY_SELECTOR, tried, "Tries to start an ability"),
     KEY(activate_action, "target", FORM_UNIT, target, "The run's target"),
     FLAGGED(KEY_REVISION_2, activate_action, "aim", FORM_POINT, aim, "The point that the run reads as `aim`"));
VERB(CANCEL, object_action, ON_TARGET, NULL,
     KEY(object_action, "cancel", FORM_ABILITY_SELECTOR, object, "Cancels runs"));
VERB(CHANGE_COOLDOWN, edit_action, ON_TARGET, NULL,
     KEY(edit_action, "change_cooldown", FORM_COOLDOWN_SELECTOR, object, "Changes the time left of cooldowns"),
     KEY(edit_action, "", FORM_TIME_EDIT, change, NULL));
VERB(COMMIT, bare_action, ON_SELF, check_in_run,
     KEY(bare_action, "commit", FORM_TRUE, written, "Pays the costs and begins the cooldown"));
VERB(END, bare_action, ON_SELF, check_end,
     KEY(bare_action, "end", FORM_TRUE, written, "Ends this run, effect or volume"));
VERB(WAIT, wait_action, ON_SELF, check_in_run,
     KEY(wait_action, "wait", FORM_A_TAG, tag, "Pauses the timeline until an event"),
     KEY(wait_action, "timeout", FORM_TIME, timeout, "At most this long"));
VERB(HOLD, formula_action, ON_SELF, check_in_run,
     KEY(formula_action, "hold", FORM_TIME, value, "Pauses the timeline while the button is down, at most this long"));
VERB(PHASE_OF_RUN, phase_action, ON_SELF, NULL,
     KEY(phase_action, "phase", FORM_PHASE, phase, "Enters one of the ability's phases"));
VERB(SET_GROUP, group_action, ON_SELF, check_in_run,
     KEY(group_action, "set_group", FORM_GROUP, group, "Moves this run to another group"));
VERB(PLAY, play_action, ON_SELF, NULL, KEY(play_action, "play", FORM_AN_ANIMATION, played, "Plays an animation"),
     KEY(play_action, "rate", FORM_FORMULA, rate, "Its speed"));
VERB(EQUIP, equip_action, ON_TARGET, NULL, KEY(equip_action, "equip", FORM_AN_ITEM, item, "Puts an item in a slot"),
     KEY(equip_action, "slot", FORM_A_SLOT, slot, "Which; by default one of its type"));
VERB(UNEQUIP, object_action, ON_TARGET, NULL, KEY(object_action, "unequip", FORM_A_SLOT, object, "Empties a slot"));
VERB(GIVE, inventory_action, ON_TARGET, NULL,
     KEY(inventory_action, "give", FORM_AN_ITEM, item, "Adds to the inventory of the unit's player"),
     COUNT(inventory_action));
VERB(TAKE, inventory_action, ON_TARGET, NULL,
     KEY(inventory_action, "take", FORM_AN_ITEM, item, "Takes from the inventory of the unit's player"),
     COUNT(inventory_action));
VERB(LOAD_INVENTORY, bare_action, ON_TARGET, NULL,
     KEY(bare_action, "load_inventory", FORM_TRUE, written, "Marks the player's inventory as loaded"));
VERB(SPAWN, spawn_action, ON_SELF, NULL, KEY(spawn_action, "spawn", FORM_A_TYPE, type, "Creates a unit"),
     KEY(spawn_action, "player", FORM_PLAYER, player, "Who controls it"),
     KEY(spawn_action, "team", FORM_TEAM, team, "Its team; by default its owner's"),
     KEY(spawn_action, "owner", FORM_UNIT, owner, "Who gets the credit for it"), LEVEL(spawn_action),
     KEY(spawn_action, "position", FORM_POINT, position, "Where it stands"), FACING(spawn_action),
     KEY(spawn_action, "attributes", FORM_SPAWN_VALUES, attributes, "Values that replace its type's"),
     KEY(spawn_action, "lifetime", FORM_TIME, lifetime, "It is destroyed after this time"), TIED,
     KEY(spawn_action, "as", FORM_AS_UNIT, as, "A name for it"));
VERB(DESTROY, formula_action, ON_TARGET, NULL, KEY(formula_action, "destroy", FORM_UNIT, value, "Destroys a unit"));
VERB(FREEZE, formula_action, ON_TARGET, NULL,
     FLAGGED(KEY_REVISION_2, formula_action, "freeze", FORM_TIME, value,
             "Delays the unit's runs, movement and effects by this time"));
VERB(SET_LEVEL, formula_action, ON_TARGET, NULL,
     KEY(formula_action, "set_level", FORM_FORMULA, value, "Sets the unit's level"));
VERB(SET_TEAM, formula_action, ON_TARGET, NULL,
     KEY(formula_action, "set_team", FORM_TEAM, value, "Sets the unit's team, or none"));
VERB(SET_PLAYER, formula_action, ON_TARGET, NULL,
     KEY(formula_action, "set_player", FORM_PLAYER, value, "Gives the unit to a player, or to none"));
VERB(SET_RELATIONSHIPS, object_action, ON_TARGET, NULL,
     KEY(object_action, "set_relationships", FORM_A_SET, object, "Swaps the unit's set of relationships, or none"));
VERB(ENABLE, object_action, ON_TARGET, NULL,
     KEY(object_action, "enable", FORM_A_FEATURE, object, "Switches a feature on, once more"));
VERB(DISABLE, object_action, ON_TARGET, NULL,
     KEY(object_action, "disable", FORM_A_FEATURE, object, "Takes back one enabling of a feature"));
VERB(END_MATCH, end_match_action, ON_TARGET, NULL,
     KEY(end_match_action, "end_match", FORM_NAME, result, "Ends the match with this result"),
     KEY(end_match_action, "winner", FORM_FORMULA, winner, "The winning team's or player's number"));
VERB(TELEPORT, teleport_action, ON_SELF, NULL,
     KEY(teleport_action, "teleport", FORM_POINT, to, "Moves the unit at once"));
VERB(FACE, face_action, ON_SELF, NULL, KEY(face_action, "face", FORM_FACING, facing, "Turns the unit"));
#define SHOVING                                                                                                        \
    FACING(dash_action),                                                                                               \
        FLAGGED(KEY_REVISION_2, dash_action, "follow", FORM_UNIT, follow, "Heads for this unit, wherever it goes"),    \
        FLAGGED(KEY_REVISION_2, dash_action, "range", FORM_FORMULA, range, "Ends this near the unit that it follows"), \
        FLAGGED(KEY_REVISION_2, dash_action, "through", FORM_THROUGH, through, "What it ignores on the way")
VERB(DASH, dash_action, ON_SELF, check_dash,
     KEY(dash_action, "dash", FORM_FORMULA, distance, "Moves the unit this far, ahead by default"),
     KEY(dash_action, "duration", FORM_TIME, duration, "In this time; 1 tick by default"), SHOVING);
VERB(PUSH, dash_action, ON_TARGET, check_dash,
     KEY(dash_action, "push", FORM_FORMULA, distance, "Moves the unit this far, away by default"),
     KEY(dash_action, "duration", FORM_TIME, duration, "In this time; 1 tick by default"), SHOVING);
VERB(IMPULSE, impulse_action, ON_TARGET, check_impulse,
     FLAGGED(KEY_REVISION_2, impulse_action, "impulse", FORM_VECTOR, added, "Adds [x, y, z] to the unit's velocity"));
VERB(SEEK, seek_action, ON_SELF, NULL, KEY(seek_action, "seek", FORM_POINT, to, "Walks to a place, or follows a unit"),
     KEY(seek_action, "range", FORM_FORMULA, range, "Stops this far from it"),
     FLAGGED(KEY_REVISION_2, seek_action, "straight", FORM_BOOL, straight, "Walks straight at it, and finds no path"));
VERB(HALT, bare_action, ON_SELF, NULL, KEY(bare_action, "halt", FORM_TRUE, written, "Ends the unit's dash and seek"));
VERB(LAUNCH, volume_action, ON_SELF, check_volume,
     KEY(volume_action, "launch", FORM_A_VOLUME, made, "Launches projectiles"),
     KEY(volume_action, "position", FORM_POINT, position, "From where"), FACING(volume_action),
     KEY(volume_action, "target", FORM_UNIT, target, "What they aim at and home on"), COUNT(volume_action),
     KEY(volume_action, "spread", FORM_FORMULA, spread, "Degrees between two of them"), LEVEL(volume_action),
     PARAMS(volume_action), TIED);
VERB(SWEEP, volume_action, ON_SELF, check_volume,
     KEY(volume_action, "sweep", FORM_A_VOLUME, made, "Begins a melee sweep, which ends with its run"),
     LEVEL(volume_action), PARAMS(volume_action));
VERB(AREA, volume_action, ON_SELF, check_volume, KEY(volume_action, "area", FORM_A_VOLUME, made, "Creates an area"),
     KEY(volume_action, "position", FORM_POINT, position, "Where"), FACING(volume_action), LEVEL(volume_action),
     PARAMS(volume_action), TIED);
VERB(LET, let_action, ON_TARGET, NULL,
     KEY(let_action, "let", FORM_LOCALS, locals, "Names values for the rest of the list"));
VERB(SET, set_action, ON_TARGET, check_set,
     KEY(set_action, "set", FORM_PLACE, place, "Writes a local, a variable or a table's entry"),
     KEY(set_action, "", FORM_SETTING, change, NULL));
VERB(CLEAR, formula_action, ON_TARGET, NULL,
     KEY(formula_action, "clear", FORM_TABLE, value, "Empties a table or a list"));
VERB(APPEND_TO_LIST, append_action, ON_TARGET, check_append,
     FLAGGED(KEY_REVISION_2, append_action, "append", FORM_LIST, list, "Adds to a list"),
     FLAGGED(KEY_REQUIRED, append_action, "with", FORM_FORMULAS, added, "The values"),
     KEY(append_action, "index", FORM_FORMULA, index, "Where they go, from 0; by default at the end"));
VERB(POP, take_action, ON_TARGET, NULL,
     FLAGGED(KEY_REVISION_2, take_action, "pop", FORM_LIST, list, "Takes from a list"),
     KEY(take_action, "index", FORM_FORMULA, index, "From where; by default the front"),
     KEY(action, "as", FORM_TAKEN, what, "A name for each value to take; without it, one is dropped"));
VERB(FOR, take_action, ON_TARGET, NULL,
     FLAGGED(KEY_REVISION_2, take_action, "for", FORM_LIST, list, "Runs actions for each value of a list"),
     FLAGGED(KEY_REQUIRED, action, "as", FORM_TAKEN, what, "A name for the value, or names for several at a time"),
     BODY);
VERB(EACH_UNIT, query_action, ON_SELF, NULL,
     KEY(query_action, "each", FORM_QUERY, search, "Runs actions with each unit found as the target"), BODY);
VERB(FIND, query_action, ON_SELF, NULL,
     KEY(query_action, "find", FORM_QUERY, search, "Names the first unit found, or nobody"),
     FLAGGED(KEY_REQUIRED, query_action, "as", FORM_AS_FOUND, as, "The name"));
VERB(COUNT_UNITS, query_action, ON_SELF, NULL,
     KEY(query_action, "count", FORM_QUERY, search, "Names how many units are found"),
     FLAGGED(KEY_REQUIRED, query_action, "as", FORM_AS_NUMBER, as, "The name"));
VERB(REPEAT, repeat_action, ON_TARGET, NULL,
     KEY(repeat_action, "repeat", FORM_FORMULA, rounds, "Runs actions this many times"),
     KEY(repeat_action, "as", FORM_AS_NUMBER, as, "A name for the round, from 0"), BODY);
VERB(CALL, call_action, ON_TARGET, check_call,
     KEY(call_action, "call", FORM_CALLEE, called, "Runs a procedure, or an extension's action"),
     KEY(call_action, "with", FORM_FORMULAS, arguments, "Its arguments"));
VERB(REFUSE, bare_action, ON_TARGET, check_refuse,
     KEY(bare_action, "refuse", FORM_TRUE, written, "Refuses the intercepted hit or effect"));
VERB(DO, action, ON_TARGET, NULL, KEY(action, "do", FORM_ACTIONS, body, "Runs actions in order"),
     KEY(action, "else", FORM_ACTIONS, otherwise, "What runs instead when `if` fails"));

const form *const VERB_FORMS[] = {&APPLY,
                                  &REMOVE,
                                  &CHANGE,
                                  &CHANGE_DURATION,
                                  &ADD_TAG,
                                  &REMOVE_TAG,
                                  &CUE,
                                  &STOP_CUE,
                                  &EVENT,
                                  &GRANT,
                                  &REVOKE,
                                  &ACTIVATE,
                                  &CANCEL,
                                  &CHANGE_COOLDOWN,
                                  &COMMIT,
                                  &END,
                                  &WAIT,
                                  &HOLD,
                                  &PHASE_OF_RUN,
                                  &SET_GROUP,
                                  &PLAY,
                                  &EQUIP,
                                  &UNEQUIP,
                                  &GIVE,
                                  &TAKE,
                                  &LOAD_INVENTORY,
                                  &SPAWN,
                                  &DESTROY,
                                  &FREEZE,
                                  &SET_LEVEL,
                                  &SET_TEAM,
                                  &SET_PLAYER,
                                  &SET_RELATIONSHIPS,
                                  &ENABLE,
                                  &DISABLE,
                                  &END_MATCH,
                                  &TELEPORT,
                                  &FACE,
                                  &DASH,
                                  &PUSH,
                                  &IMPULSE,
                                  &SEEK,
                                  &HALT,
                                  &LAUNCH,
                                  &SWEEP,
                                  &AREA,
                                  &LET,
                                  &SET,
                                  &CLEAR,
                                  &APPEND_TO_LIST,
                                  &POP,
                                  &FOR,
                                  &EACH_UNIT,
                                  &FIND,
                                  &COUNT_UNITS,
                                  &REPEAT,
                                  &CALL,
                                  &REFUSE,
                                  &DO,
                                  NULL};
