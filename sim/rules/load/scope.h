/* The names that a formula can use besides the rules' definitions, and what it may do, given where it will run.
 *
 * A definition's reader sets the loader's scope before it reads its keys. Locals belong to one list of actions: its
 * arguments, and what `let` and `as` bind. Instance values last as long as an effect, a run or a volume. */
#ifndef SIM_RULES_LOAD_SCOPE_H
#define SIM_RULES_LOAD_SCOPE_H

#include "sim/rules/load/yaml/document.h"
#include "sim/rules/model/instance_values.h"

struct loader;

typedef enum scope_kind { IN_OTHER, IN_SCRIPT, IN_EFFECT, IN_RUN, IN_VOLUME } scope_kind;

typedef struct local {
    symbol name;
    value_type type;
    kind_set kinds; /* of a TYPE_NAME */
} local;

typedef struct scope {
    scope_kind kind;
    def *owner;              /* the definition being read */
    instance_values *values; /* what each instance of the owner keeps, or NULL */
    bool lasting;            /* the instance has a record in the state, which can own tables and ties */
    bool intercepting;       /* `value` can be set, and the hit refused */
    bool live;               /* the formula is evaluated again whenever what it reads changes */
    local locals[MAX_LOCALS];
    uint32_t local_count;
} scope;

/* These two find a name, and give its index plus one, or 0. */
uint32_t scope_local(const struct loader *l, const char *text, size_t length);
uint32_t scope_instance_value(const struct loader *l, instance_value_kind kind, const char *text, size_t length);

/* These two give the index of a name, which they add if it is new. */
uint32_t scope_add_local(struct loader *l, const node *at, local added);
uint32_t instance_value_add(struct loader *l, const node *at, instance_values *values, instance_value added);

#endif
