/* A YAML document as a tree that remembers where each part was written. An alias becomes a copy of what it names, and a
 * `<<` is replaced by its pairs, so readers meet neither. */
#ifndef SIM_RULES_LOAD_YAML_DOCUMENT_H
#define SIM_RULES_LOAD_YAML_DOCUMENT_H

#include "base/pool.h"

#include <ironstep/rules.h>

typedef enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP } node_kind;

/* A comment with no space after its `#` may have been meant as a value. */
typedef enum node_comment { COMMENT_NONE, COMMENT_LIKE_WORD, COMMENT_LIKE_COLOUR } node_comment;

typedef struct node {
    node_kind kind;
    uint32_t length;
    const char *text; /* "" unless it is a scalar */
    const char *file;
    uint32_t line, column;
    const char *heir;           /* the definition that has it by `extends`, or NULL */
    ARRAY(struct node *) items; /* a map's keys and values, in turn */
    const struct merge *merged; /* of a map whose order, because of a `<<`, depends on the revision */

    /* How it was written. */
    bool quoted, one_line, bracketed;
    uint8_t comment; /* the node_comment that follows a plain scalar on its line */

    bool faulty;      /* a document in which parsing found errors */
    bool reported;    /* as cut by a comma, which explains whatever else is wrong with it */
    bool lost_to_key; /* empty because its key took it in, as in {key:value} */

    /* What reading it has found, for the review. */
    bool of_keyword; /* the value of one of the format's own keys, and not of a name that the rules chose */
    bool reads_item; /* a formula with item.NAME */

    /* How the node counts in the rules' identity. Reading it settles these. */
    bool ignored;    /* it cannot change a result */
    bool ordered;    /* a map in which the order of the pairs has a meaning */
    bool is_formula; /* so its spacing has none */
} node;

typedef ARRAY(node *) node_list;

struct loader;

/* Adds each document that is not empty. False after a syntax error. */
bool document_parse(struct loader *l, const iron_source *source, node_list *documents);

/* Nothing was written, or ~ or null. */
bool node_is_null(const node *value);

/* Nothing was written. */
bool node_is_empty(const node *value);

bool node_is(const node *value, const char *text);

static inline uint32_t node_pairs(const node *map)
{
    return map && map->kind == NODE_MAP ? map->items.count / 2 : 0;
}

static inline node *node_key(const node *map, uint32_t pair)
{
    return map->items.at[(size_t)2 * pair];
}

static inline node *node_value(const node *map, uint32_t pair)
{
    return map->items.at[(size_t)2 * pair + 1];
}

/* The value of a key, or NULL. `map` may be NULL, or not a map. */
node *node_get(const node *map, const char *key);

/* A list of one may be written as its element, and an empty one as nothing. */
uint32_t node_elements(const node *value);
node *node_element(node *value, uint32_t index);

/* The place of a byte of a scalar's text, for a message. In one that spans lines, the place of the whole. */
node node_place_within(const node *scalar, size_t offset);

/* `name` is the key of `value`, or NULL in a list. Returns whether to go on to what `value` holds. */
typedef bool node_visitor(struct loader *l, const node *name, node *value, void *user);

/* Visits `value`, which may be NULL, and then each value inside it, in their order. */
void node_walk(struct loader *l, const node *name, node *value, node_visitor *visit, void *user);

/* Whether `name` is that key of the format, and has been read as such. */
static inline bool node_is_keyword(const node *name, const node *value, const char *keyword)
{
    return value && value->of_keyword && node_is(name, keyword);
}

#endif
