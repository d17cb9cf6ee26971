/* Queries for a renderer and a UI. None changes the state or allocates, but for iron_formula_compile. */
#ifndef IRONSTEP_QUERY_H
#define IRONSTEP_QUERY_H

#include "field.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A unit that is gone, and a name that the rules lack, read as 0. Visitors go oldest first, and may make other
 * queries. */

typedef struct iron_unit_info {
    iron_unit unit;
    iron_name type;
    int32_t player, team; /* -1 for none */
    iron_unit owner;
    iron_fix level;
    bool placed;     /* it has a position */
    bool teleported; /* it spawned or jumped in the last tick, so do not interpolate to here */
    bool ready;
    iron_vec position;
    iron_fix facing, radius;
    iron_fix height; /* of its body, from its z; IRON_FIX_MAX if its type has no `height` */
} iron_unit_info;

typedef void iron_unit_visitor(void *user, const iron_unit_info *info);

/* Visits every spawned unit. */
IRON_API void iron_world_units(const iron_world *world, iron_unit_visitor *visit, void *user);

/* Visits one unit, or returns false. `visit` may be NULL. */
IRON_API bool iron_unit_visit(const iron_world *world, iron_unit unit, iron_unit_visitor *visit, void *user);

/* Fills the arrays that are not NULL for the first `capacity` placed units, and returns how many there are in all. */
IRON_API uint32_t iron_world_positions(const iron_world *world, iron_unit *units, iron_vec *positions,
                                       iron_fix *facings, bool *teleported, uint32_t capacity);

/* The path that a unit would take to `goal`, as points to draw lines between. If `goal` is NULL, it is the rest of the
 * path that the unit is walking now. The first point is its position, and the last is the goal or the nearest place
 * to it that the unit can reach.
 *
 * Fills the first `capacity` of `points`, and returns how many there are in all: 0 if it has no position, or no goal.
 * A call can take as long as a search for a path does. */
IRON_API uint32_t iron_unit_path(const iron_world *world, iron_unit walker, const iron_vec *goal, iron_vec *points,
                                 uint32_t capacity);

/* The oldest unit that a player controls, or nobody. */
IRON_API iron_unit iron_world_player_unit(const iron_world *world, uint32_t player);

/* How many of an item are in a player's inventory. */
IRON_API int64_t iron_world_item_count(const iron_world *world, uint32_t player, iron_name item);

IRON_API bool iron_unit_has_attribute(const iron_world *world, iron_unit unit, iron_name attribute);

/* The current value, with modifiers and bounds. */
IRON_API iron_fix iron_unit_attribute(const iron_world *world, iron_unit unit, iron_name attribute);

/* Children count too. */
IRON_API uint32_t iron_unit_tag_count(const iron_world *world, iron_unit unit, iron_name tag);

typedef enum iron_term_kind {
    IRON_TERM_ADD = 0,
    IRON_TERM_MULTIPLY = 1,
    IRON_TERM_DIVIDE = 2,
    IRON_TERM_COMPOUND = 3,
    IRON_TERM_ADD_FINAL = 4,
    IRON_TERM_OVERRIDE = 5,
    IRON_TERM_BASE = 6,
    IRON_TERM_MIN = 7,
    IRON_TERM_MAX = 8
} iron_term_kind;

typedef enum iron_term_status {
    IRON_TERM_COUNTS = 0,
    IRON_TERM_INHIBITED = 1,
    IRON_TERM_CONDITION_FAILS = 2,
    IRON_TERM_OUTRANKED = 3 /* by a stronger one of its group, or a newer override */
} iron_term_status;

typedef struct iron_term {
    iron_term_kind kind;
    iron_term_status status;
    iron_fix value; /* after stacks */
    int32_t channel;
    iron_name effect; /* these three for a modifier */
    uint32_t handle;
    iron_unit source;
} iron_term;

/* Why an attribute has its value: the base, each held modifier, then the bounds. */
IRON_API void iron_unit_breakdown(const iron_world *world, iron_unit unit, iron_name attribute,
                                  void (*visit)(void *user, const iron_term *term), void *user);

typedef struct iron_effect_info {
    iron_name effect;
    uint32_t handle;
    iron_unit source;
    iron_fix level;
    int64_t stacks;
    iron_tick remaining, duration; /* -1 if infinite */
    bool inhibited;
} iron_effect_info;

IRON_API void iron_unit_effects(const iron_world *world, iron_unit unit,
                                void (*visit)(void *user, const iron_effect_info *info), void *user);

typedef struct iron_ability_info {
    iron_name ability;
    iron_name runs_as; /* the same, unless an effect replaces it */
    iron_name slot, item, button;
    iron_fix level;
    uint32_t refusal; /* IRON_REFUSED_ bits; 0 if it can start */
    uint32_t runs;
    uint32_t stage; /* the one that would start, from 1 */
    uint32_t charges;
    iron_tick cooldown; /* ticks left */
} iron_ability_info;

/* Visits each grant. With a `tag` other than 0, only abilities that have it. */
IRON_API void iron_unit_abilities(const iron_world *world, iron_unit unit, iron_name tag,
                                  void (*visit)(void *user, const iron_ability_info *info), void *user);

/* IRON_REFUSED_ bits: 0 if it could start now. `target` may be nobody. */
IRON_API uint32_t iron_unit_refusal(const iron_world *world, iron_unit unit, iron_name ability, iron_unit target);

/* Writes what starting it would cost, in attributes and items, and returns how many there are in all. */
IRON_API uint32_t iron_unit_cost(const iron_world *world, iron_unit unit, iron_name ability, iron_param *costs,
                                 uint32_t capacity);

/* The item in a slot, or 0. */
IRON_API iron_name iron_unit_slot_item(const iron_world *world, iron_unit unit, iron_name slot);

typedef enum iron_holding_kind {
    IRON_HOLDING_ITEM = 0,
    IRON_HOLDING_SLOT = 1,
    IRON_HOLDING_VARIABLE = 2,
    IRON_HOLDING_LIST_ELEMENT = 3,
    IRON_HOLDING_TABLE_ENTRY = 4
} iron_holding_kind;

/* One thing that a unit holds. A list or a table comes as one of these for each of its elements or entries. */
typedef struct iron_holding_info {
    iron_holding_kind kind;
    uint32_t handle;      /* of an element or an entry */
    iron_name name;       /* of the item, the slot or the variable */
    int64_t key;          /* an element's position in its list, from 1, or the id of the unit that keys an entry */
    iron_field_type type; /* how to read `value`: an integer for a count of items, and else a name or an iron_fix */
    int64_t value;
} iron_holding_info;

/* Visits a unit's slots, variables and the contents of its lists and tables. For IRON_PLAYER_UNIT_ID(player) it visits
 * that player's inventory and loadout too. It leaves out variables that are 0, items of which there are none, and the
 * empty slots of a loadout. */
IRON_API void iron_unit_holdings(const iron_world *world, iron_unit unit,
                                 void (*visit)(void *user, const iron_holding_info *info), void *user);

typedef struct iron_wait_info {
    iron_name component, state; /* it cannot reach this state */
    iron_name other_component;  /* until this one reaches `other_state`; 0 if its guard is what fails */
    iron_name other_state;
    const char *guard; /* the text of the guard, or NULL */
} iron_wait_info;

/* What keeps a unit from being ready. */
IRON_API void iron_unit_waits(const iron_world *world, iron_unit unit,
                              void (*visit)(void *user, const iron_wait_info *info), void *user);

typedef struct iron_volume_info {
    iron_name volume;
    uint32_t handle;
    iron_unit source;
    bool moving;          /* a projectile */
    iron_shape shape;     /* where it lies, after its `offset` */
    iron_fix bottom, top; /* the heights that it covers: IRON_FIX_MIN and IRON_FIX_MAX unless it has a `z` */
} iron_volume_info;

/* Visits every projectile, sweep and area. */
IRON_API void iron_world_volumes(const iron_world *world, void (*visit)(void *user, const iron_volume_info *info),
                                 void *user);

/* Visits the start of every looping cue that is on, for a program that joins or seeks. */
IRON_API void iron_world_cues(const iron_world *world, void (*visit)(void *user, const iron_event *start), void *user);

/* A formula of the rules' language, for a tooltip or a tool. Destroy it before its rules. */
typedef struct iron_formula iron_formula;
IRON_API iron_result iron_formula_compile(const iron_rules *rules, const char *text, iron_formula **formula,
                                          iron_error *error);
IRON_API void iron_formula_destroy(iron_formula *formula);

/* `source` is `self`, and `level` is its level. `random` draws from a copy of the generator. In a world of other
 * rules than the formula's it is 0. */
IRON_API iron_fix iron_formula_value(const iron_formula *formula, const iron_world *world, iron_unit self,
                                     iron_unit target);

#ifdef __cplusplus
}
#endif

#endif
