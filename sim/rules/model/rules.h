/* The compiled rules of a game: its definitions by kind and by name, its limits, its map, and the shape of its
 * state. Nothing here changes after loading, so any number of worlds and threads can share one. */
#ifndef SIM_RULES_MODEL_RULES_H
#define SIM_RULES_MODEL_RULES_H

#include "sim/core/schema.h"
#include "sim/rules/model/actions.h"
#include "sim/space/revision_1.h"
#include "sim/space/sight/fog.h"
#include "sim/space/walls/walls.h"

#include <ironstep/extension.h>
#include <ironstep/sight.h>

typedef enum limit {
    LIMIT_WORK,
    LIMIT_UNITS,
    LIMIT_EFFECTS,
    LIMIT_GRANTS,
    LIMIT_RUNS,
    LIMIT_VOLUMES,
    LIMIT_CUES,
    LIMIT_ENTRIES,
    LIMIT_TIES,
    LIMIT_PARTS,
    LIMIT_TOTAL
} limit;

/* Names that the engine itself puts in the state and in events. */
typedef enum builtin {
    BUILTIN_DASH,
    BUILTIN_SEEK,
    BUILTIN_HIT,
    BUILTIN_INSIDE,
    BUILTIN_TIE,
    BUILTIN_HOLD,
    BUILTIN_SCRIPT,
    BUILTIN_FRAME,
    BUILTIN_LIMIT,
    BUILTIN_X,
    BUILTIN_Y,
    BUILTIN_FACING,
    BUILTIN_LENGTH,
    BUILTIN_WIDTH,
    BUILTIN_SEEN,
    BUILTIN_FOG,
    BUILTIN_TOTAL
} builtin;

typedef struct symbol_defs {
    def *of[KIND_TOTAL];
} symbol_defs;

struct iron_rules {
    pool memory;
    iron_rules_info info;
    names symbols;
    ARRAY(symbol_defs) meanings; /* by symbol, as far as the last that names a definition */
    def_list defs[KIND_TOTAL];
    symbol builtins[BUILTIN_TOTAL];
    ARRAY(iron_source) sources;
    const struct scenario *scenario; /* empty unless the rules have `inputs` or `expect` */
    ARRAY(const iron_extension *) extensions;
    struct game_defs *games; /* NULL unless an extension owns state */
    int32_t limits[LIMIT_TOTAL];
    iron_param limit_list[LIMIT_TOTAL];
    ARRAY(iron_param) constants; /* for the host */

    const tag_def *input_blocked;
    bool intercepts_effects; /* some effect does */
    def_list upgraded; /* the attributes that an upgrade moves, itself or as a bound, and that a live formula reads */
    const struct unit_def *world_type, *team_type, *player_type;
    ARRAY(struct relationship) relationships;
    timeline script;           /* by tick */
    ARRAY(uint32_t) repeating; /* the entries that have `every` */
    def_list carried;          /* tags and cause params */
    uint32_t cause_width;      /* cells */

    obstacle_map map;               /* the bounds, circles and boxes: what revision 1 collides with */
    wall_map walls;                 /* what revision 2 does */
    uint32_t most_unit_corners;     /* of any unit's obstacle, or 0 if no type has one */
    const struct path_atlas *paths; /* NULL in revision 1, and where there can be no obstacle */
    iron_fix cell_size;             /* 0 to follow the units: see sim/world/motion/grid.h */
    iron_fix largest_radius;

    fog_grid fog; /* of no blocks, unless the rules ask for fog */
    iron_fog_info fog_info;
    bool has_sight, has_concealment; /* some definition does. They only save work */
    bool has_velocities;             /* there is an `impulse` or a `gravity` */

    schema shape;
    uint32_t first_attribute_column;           /* the same in every type of unit */
    uint32_t velocity_column;                  /* likewise, or 0 without `has_velocities` */
    uint32_t most_attributes;                  /* on one unit */
    uint32_t button_column, suppressed_column; /* of the first button's flag, in a player and in a unit */
};

static inline const void *rules_def(const iron_rules *rules, int kind, int64_t name)
{
    return name < rules->meanings.count ? rules->meanings.at[name].of[kind] : NULL;
}

static inline const void *rules_def_by_hash(const iron_rules *rules, int kind, iron_name hash)
{
    return rules_def(rules, kind, names_find(&rules->symbols, hash));
}

static inline const void *rules_def_at(const iron_rules *rules, int kind, uint32_t index)
{
    return rules->defs[kind].at[index];
}

static inline iron_name symbol_hash(const iron_rules *rules, int64_t name)
{
    return rules->symbols.entries.at[name].hash;
}

static inline const char *symbol_text(const iron_rules *rules, int64_t name)
{
    return rules->symbols.entries.at[name].text;
}

/* Revision 1 computes exactly what release 0.1.0 did, right or wrong, since stored replays depend on it. Every place
 * that keeps an old behaviour for it asks this. */
static inline bool is_revision_1(const iron_rules *rules)
{
    return rules->info.revision == 1;
}

#endif
