#include "sim/rules/load/keys/units.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/attributes.h"
#include "sim/rules/load/keys/bodies.h"
#include "sim/rules/load/keys/commands.h"
#include "sim/rules/load/keys/map.h"
#include "sim/rules/load/keys/sight.h"
#include "sim/rules/load/keys/space.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/motion.h"
#include "sim/rules/model/script.h"
#include "sim/rules/model/units.h"

#include <string.h>

static const form MOST = {WHOLE(1, 1000000000)};
static const key ITEM_KEYS[] = {
    KEY(item_def, "display", FORM_DISPLAY, id, "For the host"),
    KEY(item_def, "type", FORM_NAME, type, "The type of slot that it fits"),
    KEY(item_def, "tags", FORM_TAGS, tags, "What it is, for caused_by"),
    KEY(item_def, "params", FORM_OWN_PARAMS, id,
        "Constants, read as item.NAME by all that it causes, or through its name"),
    KEY(item_def, "ability", FORM_ABILITY, ability, "What its slot grants"),
    KEY(item_def, "level", FORM_FORMULA, level, "The level of its ability and effects; by default the unit's"),
    KEY(item_def, "effects", FORM_EFFECTS, effects, "Effects that last while it is equipped"),
    KEY(item_def, "consumable", FORM_BOOL, consumable, "Each use of its ability uses one up"),
    KEY(item_def, "max_count", MOST, max_count, "The most that an inventory holds"),
    END_OF_KEYS,
};
const form FORM_ITEM_DEF = {IN_PLACE(item_def, ITEM_KEYS)};

void declare_unit_parts(loader *l, def *type)
{
    const node *slots = node_get(type->body, "slots");
    for (uint32_t i = 0; i < node_pairs(slots); i++) {
        declare_once(l, IRON_KIND_SLOT, read_name(l, node_key(slots, i), false), node_key(slots, i), sizeof(def));
    }
}

static const form ITEM = {NAMES(IRON_KIND_ITEM)};
static const key SLOT_KEYS[] = {
    KEY(unit_slot, "display", FORM_DISPLAY, name, "For the host"),
    KEY(unit_slot, "type", FORM_NAME, type, "It takes only items of this type"),
    KEY(unit_slot, "default", FORM_ABILITY, default_ability, "What it grants when no item does"),
    KEY(unit_slot, "button", FORM_BUTTON, button, "The button of what it grants"),
    KEY(unit_slot, "item", ITEM, item, "What it holds at spawn, on a unit with no inventory"),
    END_OF_KEYS,
};
static const form SLOT = {IN_PLACE(unit_slot, SLOT_KEYS)};

static void read_slots(loader *l, const form *as, node *value, void *out)
{
    unit_def *type = out;
    value->ordered = need_map(l, value);
    for (uint32_t i = 0; i < node_pairs(value); i++) {
        def *name = find_def(l, IRON_KIND_SLOT, node_key(value, i)->text, node_key(value, i)->length);
        unit_slot slot = {.name = name};
        l->in.owner = name;
        read_in_place(l, as->element, node_value(value, i), &slot);
        l->in.owner = &type->id;
        if (slot.item && (type->inventory || (slot.type && slot.type != slot.item->type))) {
            report_error(l, node_value(value, i), "the slot cannot start with '%s': %s", slot.item->id.text,
                         type->inventory ? "its unit's items come from the player's inventory"
                                         : "it is of another type");
        }
        APPEND(l->memory, type->slots, &slot);
    }
}

static void default_axes(loader *l, def_list *axes, const char *x, const char *y)
{
    const def *found[] = {find_def(l, IRON_KIND_AXIS, x, strlen(x)), find_def(l, IRON_KIND_AXIS, y, strlen(y))};
    for (size_t i = 0; found[0] && found[1] && i < COUNT_OF(found); i++) {
        APPEND(l->memory, *axes, (const void *)&found[i]);
    }
}

static void start_move(loader *l, node *map, void *out)
{
    move_def *started = out;
    l->rules->has_velocities |= node_get(map, "gravity") != NULL;
    started->full_tilt = 127;
    default_axes(l, &started->axes, "move_x", "move_y");
    default_axes(l, &started->aim, "aim_x", "aim_y");
}

static void check_move(loader *l, node *map, void *out)
{
    if (node_get(map, "speed")) {
        return;
    }
    if (node_get(map, "gravity") || node_get(map, "friction")) {
        ((move_def *)out)->speed = formula_constant(l, 0);
    } else {
        report_error(l, map, "the key 'speed' is missing here");
    }
}

static void read_axes(loader *l, const form *as, node *value, void *out)
{
    read_list(l, as, value, out);
    if (is_revision_1(l->rules) && node_elements(value) != 0 && node_elements(value) != 2) {
        report_error(l, value, "two axes are expected here, for x and y; or none");
    } else if (node_elements(value) > 2) {
        report_error(l, value, "two axes are expected here, for x and y; or one, for x alone; or none");
    }
}

static const form AXIS = {NAMES(IRON_KIND_AXIS)};
static const form AXES = {.read = read_axes, .element = &AXIS};
static const form TILT = {WHOLE(1, 32767)};
static const key MOVE_KEYS[] = {
    KEY(move_def, "speed", FORM_FORMULA, speed, "Distance a second; needed, unless there is a gravity or a friction"),
    KEY(move_def, "turns", FORM_CONDITION, turns, "It turns only while this holds"),
    KEY(move_def, "axes", AXES, axes, "The stick that moves it; by default move_x and move_y"),
    KEY(move_def, "aim", AXES, aim, "The stick that turns it; by default aim_x and aim_y"),
    KEY(move_def, "full_tilt", TILT, full_tilt, "An axis at full speed; by default 127"),
    FLAGGED(KEY_REVISION_2, move_def, "through", FORM_THROUGH, through, "What it ignores as it walks"),
    FLAGGED(KEY_REVISION_2 | KEY_LIVE, move_def, "gravity", FORM_FORMULA, gravity,
            "It falls this much faster each second, until its z is 0"),
    FLAGGED(KEY_REVISION_2 | KEY_LIVE, move_def, "friction", FORM_FORMULA, friction,
            "On the ground it slides this much slower each second; by default landing stops it"),
    END_OF_KEYS,
};
static const form MOVE = {POINTER_TO(move_def, MOVE_KEYS), .start = start_move, .check = check_move};

static const form BUTTONS = {FORMULAS_BY(IRON_KIND_BUTTON, FORM_FORMULA)};
static const form TILTS = {FORMULAS_BY(IRON_KIND_AXIS, FORM_FORMULA)};
static const form SEQUENCES = {FORMULAS_BY(KIND_SEQUENCE, FORM_FORMULA)};
static const key BOT_KEYS[] = {
    KEY(bot_def, "target", FORM_QUERY, target, "Whom it fights: the first unit found"),
    KEY(bot_def, "range", FORM_FORMULA, range, "The distance that it keeps from its target"),
    KEY(bot_def, "retreat", FORM_FORMULA, retreat, "It runs away while this holds"),
    KEY(bot_def, "home", FORM_POINT, home, "Where it goes when it has no target"),
    KEY(bot_def, "think", FORM_TIME, think, "The time between its decisions"),
    KEY(bot_def, "buttons", BUTTONS, buttons, "Each button is down while its formula holds"),
    FLAGGED(KEY_REVISION_2, bot_def, "axes", TILTS, axes, "Each axis is at its formula, however it would have walked"),
    FLAGGED(KEY_REVISION_2, bot_def, "sequences", SEQUENCES, sequences,
            "It enters the first sequence whose formula holds, in place of its other input"),
    KEY(bot_def, "commands", FORM_SENT_COMMANDS, commands, "Commands that it sends"),
    END_OF_KEYS,
};
static const form BOT = {POINTER_TO(bot_def, BOT_KEYS)};

static void check_kit(loader *l, node *map, void *out)
{
    const kit *checked = out;
    (void)l;
    (void)map;
    for (uint32_t i = 0; i < checked->tags.count; i++) {
        if (checked->tags.at[i]) {
            ((tag_def *)checked->tags.at[i])->can_be_added = true;
        }
    }
}

static const form COMPONENT = {NAMES(IRON_KIND_COMPONENT)};
static const form COMPONENTS = {LIST_OF(COMPONENT), .name = "names"};
static const key KIT_KEYS[] = {
    KEY(kit, "tags", FORM_TAGS, tags, "Tags that the unit holds"),
    KEY(kit, "effects", FORM_EFFECTS, effects, "Effects applied to the unit"),
    KEY(kit, "abilities", FORM_ABILITIES, abilities, "Abilities granted to the unit"),
    KEY(kit, "components", COMPONENTS, components, "Components that must be ready before the unit takes input"),
    END_OF_KEYS,
};
const form FORM_KIT = {.keys = KIT_KEYS, .check = check_kit};

static void check_unit(loader *l, node *map, void *out)
{
    const unit_def *checked = out;
    if (checked->radius < 0 || checked->radius > MAX_COORDINATE) {
        report_error(l, node_get(map, "radius"), "a radius is from 0 to 1000000");
    }
    l->rules->largest_radius = fix_max(l->rules->largest_radius, checked->radius);
}

static const form ATTRIBUTE_SET = {NAMES(KIND_ATTRIBUTE_SET)};
static const form ATTRIBUTE_SETS = {LIST_OF(ATTRIBUTE_SET), .name = "names"};
static const form RELATIONSHIP_SET = {NAMES(KIND_RELATIONSHIP_SET)};
static const form SLOTS = {.read = read_slots, .element = &SLOT, .is_map = true};

#define U(name, form, member, help) KEY(unit_def, name, form, member, help)
static const key HOLDER_KEYS[] = {
    U("display", FORM_DISPLAY, id, "For the host"),
    U("attribute_sets", ATTRIBUTE_SETS, attribute_sets, "Sets of attributes that it has"),
    U("attributes", FORM_ATTRIBUTE_VALUES, listed, "Attributes that it has, each with a value or `default`"),
    U("", FORM_KIT, gives, NULL),
    U("on_spawn", FORM_HOOK, on_spawn, "Runs when it has been created"),
    U("on_level", FORM_HOOK, on_level, "Runs when its level changes, by `value`"),
    U("on_event", FORM_HANDLERS, on_event, "Actions by the tag of an event sent to it"),
    END_OF_KEYS,
};
const form FORM_HOLDER = {IN_PLACE(unit_def, HOLDER_KEYS)};

static const key PLAYER_KEYS[] = {
    U("", FORM_HOLDER, id, NULL),
    U("on_join", FORM_HOOK, on_join, "Runs when a player joins"),
    U("on_leave", FORM_HOOK, on_leave, "Runs when a player leaves"),
    END_OF_KEYS,
};
const form FORM_PLAYER_HOLDER = {IN_PLACE(unit_def, PLAYER_KEYS)};

static const key UNIT_KEYS[] = {
    U("", FORM_HOLDER, id, NULL),
    FLAGGED(KEY_REVISION_2, unit_def, "params", FORM_OWN_PARAMS, id,
            "Constants, read through its name, as in self.type.cost"),
    U("inventory", FORM_BOOL, inventory, "Its slots follow its player's inventory"),
    U("slots", SLOTS, id, "Places for items"),
    U("relationships", RELATIONSHIP_SET, relationship_set, "Its set of relationships"),
    U("radius", FORM_CONSTANT, radius, "Its size, for hits and obstacles"),
    FLAGGED(KEY_REVISION_2 | KEY_LIVE, unit_def, "height", FORM_FORMULA, height,
            "How far its body reaches up from its z; by default it is at every height"),
    FLAGGED(KEY_REVISION_2, unit_def, "solid", FORM_SOLID, solid, "It collides with other solid units"),
    FLAGGED(KEY_REVISION_2, unit_def, "obstacle", FORM_UNIT_OBSTACLE, obstacle,
            "The obstacle that it is, at its place and facing"),
    U("move", MOVE, move, "How it walks"),
    U("", FORM_UNIT_SIGHT, id, NULL),
    U("bot", BOT, bot, "How a bot plays it"),
    FLAGGED(KEY_REVISION_2, unit_def, "on_arrive", FORM_HOOK, on_arrive,
            "Runs when a seek for a point ends by itself: `value` is 1 if it is there"),
    FLAGGED(KEY_REVISION_2, unit_def, "on_land", FORM_HOOK, on_land,
            "Runs when it comes down on the ground, at a speed of `value`"),
    U("on_ready", FORM_HOOK, on_ready, "Runs when its components have all reached the last state"),
    U("on_possess", FORM_HOOK, on_possess, "Runs when it gets a player"),
    U("on_unpossess", FORM_HOOK, on_unpossess, "Runs when it has lost its player"),
    U("on_destroy", FORM_HOOK, on_destroy, "Runs just before it is destroyed"),
    END_OF_KEYS,
};
const form FORM_UNIT_DEF = {IN_PLACE(unit_def, UNIT_KEYS), .check = check_unit};
