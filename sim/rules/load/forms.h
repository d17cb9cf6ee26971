/* The rules format as tables. A form describes one kind of value, and a key gives a name, a form, and the member of a
 * struct that it is read into. That one description drives reading, suggestions and the JSON Schema, so a new key is
 * a new row in a table of keys/. */
#ifndef SIM_RULES_LOAD_FORMS_H
#define SIM_RULES_LOAD_FORMS_H

#include "sim/rules/load/loader.h"

typedef struct form form;
typedef void form_reader(loader *l, const form *as, node *value, void *out);

enum {
    KEY_REQUIRED = 1,
    KEY_OUTSIDE = 2, /* evaluated when its definition has no record, and so no variables */
    KEY_LIVE = 4,
    KEY_REVISION_2 = 8 /* rules of revision 1 cannot have it */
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
    const char *expects;      /* how a list of a fixed length is written, for its error */
    const key *keys;
    const form *element; /* of a list, or of a map by name */
    bool is_map;
    int kind; /* of a definition */
    size_t size;
    int32_t low, high;

    /* For `extends`, which otherwise merges a form with keys key by key. */
    bool is_whole;             /* its keys make one value, such as a shape */
    const char *const *one_of; /* keys that exclude each other, ended by NULL */

    /* For a form with keys: defaults before them, and checks between them after. */
    void (*start)(loader *l, node *map, void *out);
    void (*check)(loader *l, node *map, void *out);
};

/* Only the JSON Schema shows a key's help, so a build that must be small can do without it. */
#ifdef IRON_NO_HELP
#define KEY_HELP(text) ""
#else
#define KEY_HELP(text) text
#endif

#define KEY(type, name, form, member, help)                                                                            \
    {                                                                                                                  \
        name, &(form), offsetof(type, member), KEY_HELP(help), 0                                                       \
    }
#define FLAGGED(flags, type, name, form, member, help)                                                                 \
    {                                                                                                                  \
        name, &(form), offsetof(type, member), KEY_HELP(help), flags                                                   \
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

#define JSON_TEXT "{\"type\":\"string\"}"
#define JSON_MAP "{\"type\":\"object\"}"
#define JSON_FLAG "{\"type\":[\"boolean\",\"string\"]}" /* the text is a constant, or a cell of a sheet */
#define JSON_FORMULA "{\"type\":[\"number\",\"string\",\"boolean\"]}"

form_reader read_word, read_def, read_list, read_in_place, read_pointer, read_named_formulas, read_nothing;

/* Reports unknown and missing keys, and reads the rest. */
void read_keys(loader *l, const key *keys, node *map, void *out);
const key *keys_find(const key *keys, const char *name);

/* Whether it is a map, or nothing; else an error. */
bool need_map(loader *l, const node *value);
void store_pointer(void *out, const void *pointer);

/* Reports each of `names`, ended by NULL, that `map` has. */
void forbid_keys(loader *l, const node *map, const char *const *forbidden, const char *reason);

/* Reports unless `map` has exactly one of `names`, or with `optional` at most one. */
void need_one_key(loader *l, const node *map, const char *const *choices, bool optional);

#endif
