/* Shared by the grammar of formulas and the meanings of their names. */
#ifndef SIM_RULES_LOAD_FORMULAS_PARSER_H
#define SIM_RULES_LOAD_FORMULAS_PARSER_H

#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/suggestion.h"

typedef struct parser {
    loader *l;
    const node *source;
    const char *text; /* a copy that lasts as long as the rules */
    token next;
    const char *end; /* of the last token taken */
    uint32_t depth;
    bool failed, reads_item;
    bool uses_names; /* so the same text may mean something else in another scope */
    node place;
} parser;

/* The place of a character of the formula, for a message. */
const node *parser_place(parser *p, const char *at);

/* Reports the first error of a formula, and gives NULL. */
formula *parser_fail(parser *p, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);

token parser_take(parser *p);
bool parser_accept(parser *p, const char *text);
bool parser_expect(parser *p, const char *text);

/* A name, with its dots if it has any. */
token parser_take_dotted(parser *p);
token parser_extend_dotted(parser *p, token name);

/* Each gives NULL after an error. */
formula *parse_value(parser *p);
const formula *parse_unit(parser *p);

/* Reports a name that is not `wanted`, such as "attribute": what it is instead, or else that it is unknown. */
formula *parser_fail_name(parser *p, token name, const char *wanted, suggestion *closest);

/* names.c: a name that has been taken; and one taken after `of` and a dot. */
formula *parse_name(parser *p, token name);
formula *parse_member(parser *p, const formula *of, token name);

/* functions.c: a name and "(" have been taken. */
formula *parse_call(parser *p, token name);

/* names.c: an instance value of the definition being read. */
formula *formula_slot(loader *l, uint32_t index);

/* names.c: a local of the actions being read. */
formula *formula_local(loader *l, uint32_t index);

/* names.c: whether a word is the built-in `aim` here; and one coordinate of that. */
bool means_aim(const loader *l, token name);
formula *formula_aim(loader *l, unit_member axis);

#endif
