/* The rules format as tables. One description of each key drives reading it, suggesting it and the JSON Schema. */
#ifndef SIM_RULES_LOAD_FORMS_H
#define SIM_RULES_LOAD_FORMS_H

#include "sim/rules/load/loader.h"

typedef struct form form;
typedef void form_reader(loader *l, const form *as, node *value, void *out);

enum {
    KEY_REQUIRED = 1,
    KEY_OUTSIDE = 2, /* evaluated when its definition has no record, and so no variables */
    KEY_LIVE = 4
};

/* A key named "" brings in the keys of its form. A NULL name ends a table. Keys are read in the table's order. */
typedef struct key {
    const char *name;
    const form *as;
    size_t offset;
    const char *help;
    unsigned flags;
} key;

struct form {
    form_reader *read;
    const char *name;         /* of a form that the JSON Schema defines once and refers to */
    const char *json;         /* what it accepts, or accepts besides its keys */
    const char *const *words; /* ended by NULL */
    const key *keys;
    const form *element; /* of a list, or of a map by name */
    bool is_map;
    int kind; /* of a definition */
    size_t size;
    int32_t low, high;

    /* For a form with keys: defaults before them, and checks between them after. */
    void (*start)(loader *l, node *map, void *out);
    void (*check)(loader *l, node *map, void *out);
};

#define KEY(type, name, form, member, help)                                                                            \
    {                                                                                                                  \
        name, &(form), offsetof(type, member), help, 0                                                                 \
    }
#define FLAGGED(flags, type, name, form, member, help)                                                                 \
    {                                                                                                                  \
        name, &(form), offsetof(type, member), help, flags                                                             \
    }
#define END_OF_KEYS                                                                                                    \
    {                                                                                                                  \
        NULL, NULL, 0, NULL, 0                                                                                         \
    }

/* These fill a form's first members. */
#define WORDS(list) .read = read_word, .words = (list)
#define NAMES(of_kind) .read = read_def, .json = JSON_TEXT, .kind = (of_kind), .size = sizeof(void *)
#define LIST_OF(each) .read = read_list, .element = &(each)
#define IN_PLACE(type, table) .read = read_in_place, .keys = (table), .size = sizeof(type)
#define POINTER_TO(type, table) .read = read_pointer, .keys = (table), .size = sizeof(type)
#define FORMULAS_BY(of_kind, each) .read = read_named_formulas, .element = &(each), .is_map = true, .kind = (of_kind)
#define WHOLE(from, to) .read = read_whole, .json = JSON_FORMULA, .low = (from), .high = (to)

#define JSON_TEXT "{\"type\":\"string\"}"
#define JSON_FORMULA "{\"type\":[\"number\",\"string\",\"boolean\"]}"

/* forms.c */

form_reader read_word, read_def, read_list, read_in_place, read_pointer, read_named_formulas, read_whole, read_nothing;

/* Reports unknown and missing keys, and reads the rest. */
void read_keys(loader *l, const key *keys, node *map, void *out);
const key *keys_find(const key *keys, const char *name);

/* Whether it is a map, or nothing; else an error. */
bool need_map(loader *l, const node *value);
void store_pointer(void *out, const void *pointer);

/* Each gives NULL after an error. */
const formula *read_number(loader *l, node *value);
const formula *read_time(loader *l, node *value);

/* False after an error. */
bool constant_of(loader *l, const node *at, const formula *value, iron_fix *out);

/* Reports each of `names`, ended by NULL, that `map` has. */
void forbid_keys(loader *l, const node *map, const char *const *forbidden, const char *reason);

/* Reports unless `map` has exactly one of `names`, or with `optional` at most one. */
void need_one_key(loader *l, const node *map, const char *const *choices, bool optional);

extern const form FORM_BOOL, FORM_TRUE, FORM_NAME, FORM_FORMULA, FORM_TIME, FORM_UNIT, FORM_CONSTANT, FORM_TICKS;
extern const form FORM_CONDITION, FORM_TARGET_CONDITION, FORM_FORMULAS, FORM_PARAMS, FORM_VARS, FORM_DISPLAY;
extern const form FORM_TAG, FORM_TAGS, FORM_ABILITY, FORM_ABILITIES, FORM_EFFECT, FORM_EFFECTS, FORM_ATTRIBUTE;
extern const form FORM_BUTTON, FORM_INTEGER;

/* read_actions.c */

/* Reads a hook whose first locals are those that the scope has now. */
void read_hook(loader *l, const form *as, node *value, void *out);

/* Declares what each `spawn ... as` under `tree` binds: script names, or else variables of the scope. */
void declare_spawn_names(loader *l, const node *tree);

/* Sorts by `tick`, keeping the written order within one. */
void timeline_sort(loader *l, timeline *entries);

/* The verbs, ended by NULL; and the keys of any action, and of timeline and script entries. */
extern const form *const VERB_FORMS[];
extern const form FORM_HOOK, FORM_ACTIONS, FORM_ACTION, FORM_TIMED_ACTION, FORM_TIMELINE, FORM_HANDLERS;
extern const form FORM_EFFECT_SELECTOR, FORM_GROUP, FORM_EDIT;
extern const key ACTION_KEYS[], TIMED_KEYS[];
void edit_settle(loader *l, node *map, edit *change);

/* read_space.c */

extern const form FORM_POINT, FORM_DIRECTION, FORM_FACING, FORM_QUERY, FORM_SPACE;
extern const form FORM_PROJECTILE, FORM_SWEEP, FORM_AREA;

/* The definitions: read_attributes.c, read_effects.c, read_abilities.c, read_units.c, read_lifecycle.c,
 * read_commands.c. */

extern const form FORM_ATTRIBUTE_DEF, FORM_ATTRIBUTE_SET, FORM_ATTRIBUTE_VALUES, FORM_CURVE, FORM_UNIT_VARIABLE;
extern const form FORM_EFFECT_DEF, FORM_ABILITY_DEF, FORM_ANIMATION, FORM_RELATIONSHIP;
extern const form FORM_ITEM_DEF, FORM_UNIT_DEF, FORM_HOLDER, FORM_PLAYER_HOLDER, FORM_KIT;
extern const form FORM_COMPONENT, FORM_FEATURE, FORM_COMMAND, FORM_PROCEDURE, FORM_SENT_COMMANDS;
extern const form FORM_INPUT_ROW, FORM_EXPECTATION;

/* What other definitions must know of one before it is read. */
void declare_ability_parts(loader *l, def *ability);
void declare_unit_parts(loader *l, def *type);
void declare_arguments(loader *l, def *command);
void declare_variable_type(loader *l, def *variable);

/* The name of a cooldown group in the state, where it must not meet an ability's. */
symbol cooldown_group_name(loader *l, const node *name);

/* sections.c */

extern const form FORM_FILE;

/* The revision, the name, the tick rate and the extensions, which reading anything else depends on. False if
 * this build cannot read the rest. */
bool sections_read_header(loader *l);
void sections_read(loader *l);
uint64_t sections_identity(const loader *l);

#endif
