/* The names of definitions as values, and the params that are read through them.
 *
 * A name's value is its hash, which is the same for an item and an ability of one name. So a formula carries the set
 * of kinds that its name may be of, and only reading a param must tell them apart. */
#ifndef SIM_RULES_LOAD_FORMULAS_NAME_VALUES_H
#define SIM_RULES_LOAD_FORMULAS_NAME_VALUES_H

#include "sim/rules/load/formulas/parser.h"

/* The set must not be empty. */
int first_kind(kind_set kinds);

/* Reads a variable's declaration: `table`, `list`, `list of KIND` or a kind of name. False if it is none of those, and
 * so a first value. */
bool read_declared_type(loader *l, const node *written, value_type *type, kind_set *kinds);

/* Whether it is known to be a name, as opposed to a number or a unit. */
static inline bool is_name_value(const formula *value)
{
    return value && value->type == TYPE_NAME;
}

/* Reports unless `value` can be kept where `kinds` are: names of those, or with none, numbers and units. */
bool check_storable(loader *l, const node *at, const formula *value, kind_set kinds);

/* Reports a name as an operand of anything but a comparison with another. `op` is OP_CONSTANT for a function. */
bool check_name_operands(parser *p, opcode op, const formula *const *operands, uint32_t count);

/* A definition whose name begins with a token that has been taken. NULL, with nothing reported, if there is none. */
formula *parse_definition_name(parser *p, token name);

/* `item(x)` and its kin, after the parenthesis. NULL, with nothing reported, for any other function. */
formula *parse_qualified_name(parser *p, token function);

/* An argument that is the name of a definition of one kind: either `*named`, or else what it returns computes it. */
const formula *parse_name_argument(parser *p, int kind, const def **named);

/* Whether text that begins with this word is a formula that computes a name, and not a definition's name. */
bool computes_name(const loader *l, int kind, token word);

/* `of.name`, where `of` holds a name. */
formula *parse_param_of(parser *p, const formula *of, token name);

#endif
