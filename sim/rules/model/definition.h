/* What every definition begins with. A definition is anything that the rules name: a tag, an effect, a type of unit.
 * The loader compiles each into a struct that never changes, and a world refers to it by the symbol of its name. */
#ifndef SIM_RULES_MODEL_DEFINITION_H
#define SIM_RULES_MODEL_DEFINITION_H

#include "sim/core/names.h"

#include <ironstep/rules.h>

enum {
    NEWEST_REVISION = 2, /* of the rules format */
    MAX_NAME_LENGTH = 100,
    MAX_DEFINITIONS = 16384, /* of one kind */
    MAX_TAGS = 4096,
    MAX_ATTRIBUTES = 1024,
    MAX_INSTANCE_VALUES = 64, /* params, snapshots, variables and times of one definition */
    MAX_CARRIED = 26,         /* names of the params and tags that causes carry */
    MAX_GROUPS = 32,          /* of the modifiers of one attribute */
    MAX_COSTS = 16,
    MAX_PARAMS = 32, /* that one action gives */
    MAX_HOOK_DEPTH = 32,
    MAX_NESTING = 192, /* of actions and their consequences, which bounds the C stack */
    MAX_LIST_SIZE = 65535,
    MAX_TEAMS = 64
};

/* The most that a count of stacks, items or rounds can be. */
#define MAX_COUNT INT64_C(1000000000)
enum { MAX_ADDED_TAGS = 100000 };

/* Names of different kinds never clash. These follow iron_kind. */
enum {
    KIND_COOLDOWN = IRON_KIND_PROCEDURE + 1,
    KIND_ATTRIBUTE_SET,
    KIND_RELATIONSHIP_SET,
    KIND_SPAWN_NAME,
    KIND_CAUSE_PARAM,
    KIND_FUNCTION,
    KIND_ACTION,
    KIND_SYSTEM,
    KIND_RECORD,
    KIND_HOLDER,
    KIND_ITEM_PARAM,
    KIND_CONSTANT,
    KIND_FORMULA,
    KIND_SEQUENCE,
    KIND_SHEET,
    KIND_TOTAL,
    KIND_ANY = -1
};

typedef struct display_entry {
    const char *key, *value;
} display_entry;

/* A constant of the rules, or a param of a definition. It is worked out when it is first used, so it may use later
 * ones. */
typedef struct named_constant {
    symbol name;
    const struct formula *value; /* an OP_CONSTANT, once it is known */
    struct node *written;        /* while loading */
    bool is_wrong;               /* its error has been reported */
} named_constant;

/* The start of every definition. */
typedef struct def {
    symbol name;
    uint32_t index; /* in the order declared */
    iron_name hash;
    const char *text;
    int kind;
    uint32_t column; /* where its state is kept, for the kinds that have one */
    uint32_t layout; /* of its records, likewise */
    ARRAY(display_entry) display;
    ARRAY(named_constant) params;  /* of an item, a unit type or an ability */
    const struct node *key, *body; /* while loading */
} def;

typedef ARRAY(const def *) def_list;

/* A set of the public kinds of definition. */
typedef uint32_t kind_set;
#define KIND_BIT(kind) (UINT32_C(1) << (kind))

/* The kinds whose names are values. */
#define VALUE_KINDS                                                                                                    \
    (KIND_BIT(IRON_KIND_ITEM) | KIND_BIT(IRON_KIND_UNIT) | KIND_BIT(IRON_KIND_ABILITY) | KIND_BIT(IRON_KIND_EFFECT))

static inline named_constant *def_param(const def *owner, int64_t name)
{
    for (uint32_t i = 0; owner && i < owner->params.count; i++) {
        if (owner->params.at[i].name == name) {
            return &owner->params.at[i];
        }
    }
    return NULL;
}

#endif
