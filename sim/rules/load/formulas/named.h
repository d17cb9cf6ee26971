/* Constants, the params of definitions, and named formulas.
 *
 * A constant or a param is worked out once, when it is first used, so each may use any other. A named formula is
 * parsed anew wherever it is used, in the scope of that place. Either way, the chain of those being read shows a
 * circle. */
#ifndef SIM_RULES_LOAD_FORMULAS_NAMED_H
#define SIM_RULES_LOAD_FORMULAS_NAMED_H

#include "sim/rules/load/forms.h"
#include "sim/rules/load/formulas/parser.h"

typedef struct constant_def {
    def id;
    named_constant value;
} constant_def;

/* A link in the chain of what is being read. */
typedef struct expansion {
    const struct expansion *outer;
    const void *subject; /* a named_constant, or the def of a formula or a sheet */
    const char *owner, *name;
    uint32_t depth;
} expansion;

/* Adds a link to the chain, or reports why not. If it succeeds, the caller takes the link off again. */
bool expansion_enter(loader *l, const node *at, expansion *link);

/* An OP_CONSTANT, or NULL after an error, which is reported only once. `depth` is that of the formula that uses it. */
const formula *constant_value(loader *l, const node *used, named_constant *constant, const def *owner, uint32_t depth);

extern const form FORM_CONSTANT_DEF, FORM_FORMULA_DEF, FORM_OWN_PARAMS;

/* Before any definition is read. */
void declare_constant(loader *l, def *constant);
void declare_params(loader *l, def *owner);

/* Whether a word names a constant or a formula. */
bool is_named_value(const loader *l, token word);

/* What stands for `written`: the value of the constant that it names, if it is only that name, or else itself. This is
 * how a constant can be what no formula can, such as a point. */
node *constant_written(const loader *l, node *written);

/* A constant or a named formula, whose name has been taken. NULL, with nothing reported, if there is none. */
formula *parse_named_value(parser *p, token name);

/* `owner` is NULL for a constant of the rules. `used` is where it is named. */
formula *parse_constant(parser *p, named_constant *constant, const def *owner, token used);

#endif
