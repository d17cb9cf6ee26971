/* The grammar of formulas. */
#include "sim/core/fix.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/folded.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/parser.h"
#include "sim/rules/load/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PARENTHESES = 48, MAX_DEPTH = 128, MAX_LENGTH = 4096 };

typedef enum precedence {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARE,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_UNARY
} precedence;

static const struct {
    const char *text;
    precedence level;
    opcode op;
} OPERATORS[] = {
    {"or", LEVEL_OR, OP_OR},           {"and", LEVEL_AND, OP_AND},
    {"==", LEVEL_COMPARE, OP_EQUAL},   {"!=", LEVEL_COMPARE, OP_NOT_EQUAL},
    {"<", LEVEL_COMPARE, OP_LESS},     {"<=", LEVEL_COMPARE, OP_LESS_EQUAL},
    {">", LEVEL_COMPARE, OP_GREATER},  {">=", LEVEL_COMPARE, OP_GREATER_EQUAL},
    {"+", LEVEL_SUM, OP_ADD},          {"-", LEVEL_SUM, OP_SUBTRACT},
    {"*", LEVEL_PRODUCT, OP_MULTIPLY}, {"/", LEVEL_PRODUCT, OP_DIVIDE},
    {"%", LEVEL_PRODUCT, OP_MODULO},
};

static void fold(loader *l, formula *made)
{
    iron_fix values[MAX_OPERANDS] = {0};
    iron_fault fault = (iron_fault)0;
    iron_fix result = 0;
    for (uint32_t i = 0; i < made->count; i++) {
        if (made->operands[i]->op != OP_CONSTANT) {
            return;
        }
        values[i] = made->operands[i]->value;
    }
    if (made->op == OP_IF) {
        result = values[values[0] ? 1 : 2];
    } else if (made->op == OP_AND || made->op == OP_OR) {
        result = (made->op == OP_AND ? values[0] && values[1] : values[0] || values[1]) ? FIX_ONE : 0;
    } else if (made->op == OP_POW) {
        fault = folded_power(l, values[0], values[1], &result) ? fault : IRON_FAULT_DOMAIN;
    } else {
        result = operator_apply(made, values, &fault);
    }
    /* A fault belongs to the tick in which the formula runs. */
    if (!fault) {
        made->op = OP_CONSTANT;
        made->value = result;
        made->count = 0;
    }
}

method formula_method(const formula *made)
{
    static const method by_op[] = {
        [OP_CONSTANT] = METHOD_CONSTANT, [OP_AND] = METHOD_AND, [OP_OR] = METHOD_OR, [OP_IF] = METHOD_IF,
        [OP_NEGATE] = METHOD_OPERANDS,   [OP_NOT] = METHOD_NOT};
    opcode op = made->op;
    if (op < COUNT_OF(by_op)) {
        return by_op[op];
    }
    if (op >= OP_EQUAL && op <= OP_GREATER_EQUAL && made->operands[1]->op == OP_CONSTANT) {
        return METHOD_COMPARE_CONSTANT;
    }
    if (op <= OP_LAST_PURE || op == OP_RANDOM || op == OP_EXTENSION) {
        return operator_is_simple(op) ? METHOD_SIMPLE : METHOD_OPERANDS;
    }
    if (op < OP_FIRST_OF_UNIT) {
        return METHOD_CONTEXT;
    }
    bool is_own = made->operands[0]->op == OP_SELF || made->operands[0]->op == OP_TARGET;
    if (is_own && (op == OP_HAS || op == OP_ATTRIBUTE)) {
        return op == OP_HAS ? METHOD_OWN_TAG : METHOD_OWN_ATTRIBUTE;
    }
    if (is_own && op == OP_EXISTS) {
        return METHOD_OWN_EXISTS;
    }
    bool is_to_target = op == OP_DISTANCE && made->operands[0]->op == OP_SELF && made->operands[1]->op == OP_TARGET;
    return is_to_target ? METHOD_OWN_DISTANCE : METHOD_UNIT;
}

/* Of the operator alone. Any that is not listed is taken to tell. */
static uint8_t side_effects_of(opcode op)
{
    static const opcode harmless[] = {OP_CONSTANT,
                                      OP_AND,
                                      OP_OR,
                                      OP_IF,
                                      OP_NEGATE,
                                      OP_NOT,
                                      OP_MIN,
                                      OP_MAX,
                                      OP_CLAMP,
                                      OP_ABS,
                                      OP_SELF,
                                      OP_SOURCE,
                                      OP_TARGET,
                                      OP_NAMED,
                                      OP_LEVEL,
                                      OP_TICK,
                                      OP_PLAYER,
                                      OP_LOCAL,
                                      OP_INSTANCE_VALUE,
                                      OP_ATTRIBUTE,
                                      OP_BASE,
                                      OP_UNIT_FIX,
                                      OP_UNIT_WHOLE,
                                      OP_HAS,
                                      OP_EXISTS,
                                      OP_IS,
                                      OP_ENEMIES,
                                      OP_DISTANCE,
                                      OP_SEES};
    if (op == OP_RANDOM || op == OP_EXTENSION) {
        return MAY_DRAW | MAY_TELL;
    }
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (op == harmless[i]) {
            return 0;
        }
    }
    return operator_is_simple(op) ? 0 : MAY_TELL;
}

formula *formula_make(loader *l, opcode op, value_type type, const formula *const *operands, uint32_t count)
{
    ceiling_count(l, 8);
    formula *made = pool_take(l->memory, 1, sizeof *made);
    const formula **copies = pool_take(l->memory, count, sizeof(const formula *));
    if (!made || !copies) {
        return NULL;
    }
    *made = (formula){.op = op, .type = (uint8_t)type, .count = (uint8_t)count, .operands = copies, .text = ""};
    made->reads = op > OP_LAST_PURE ? READS_CONTEXT : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!operands[i]) {
            return NULL;
        }
        copies[i] = operands[i];
        made->reads |= operands[i]->reads;
        made->side_effects |= operands[i]->side_effects;
        made->depth = operands[i]->depth < made->depth ? made->depth : (uint8_t)(operands[i]->depth + 1);
    }
    /* A curve's points may not have been read yet. */
    if (op != OP_CONSTANT && op <= OP_LAST_PURE && op != OP_CURVE) {
        fold(l, made);
    }
    made->method = formula_method(made);
    made->side_effects = made->op == OP_CONSTANT ? 0 : made->side_effects | side_effects_of(op);
    return made;
}

formula *formula_constant(loader *l, iron_fix value)
{
    formula *made = formula_make(l, OP_CONSTANT, TYPE_NUMBER, NULL, 0);
    if (made) {
        made->value = value;
    }
    return made;
}

formula *formula_reads_unit(formula *read)
{
    for (uint32_t i = 0; read && i < read->count; i++) {
        opcode who = read->operands[i]->op;
        if (who == OP_SELF || who == OP_TARGET) {
            read->reads |= READS_SELF;
        } else {
            read->reads |= who == OP_SOURCE ? READS_SOURCE : READS_ANYONE;
        }
    }
    return read;
}

const formula *formula_as_unit(loader *l, const node *at, const formula *value)
{
    if (!value || value->type == TYPE_UNIT || value->type == TYPE_ANY) {
        return value;
    }
    if (value->type == TYPE_TEAM || value->type == TYPE_PLAYER) {
        return formula_make(l, value->type == TYPE_TEAM ? OP_TEAM_UNIT : OP_PLAYER_UNIT, TYPE_UNIT, &value, 1);
    }
    report_error(l, at, "'%.*s' is not a unit; a unit is self, source, target, or a name given by `as`",
                 (int)value->length, value->text);
    return NULL;
}

const node *parser_place(parser *p, const char *at)
{
    p->place = node_place_within(p->source, (size_t)(at - p->text));
    return &p->place;
}

formula *parser_fail(parser *p, const char *at, const char *format, ...)
{
    char message[640];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!p->failed) {
        report_error(p->l, parser_place(p, at), "%s", message);
    }
    p->failed = true;
    return NULL;
}

/* For an error straight after a `%`. */
static const char *percent_hint(const parser *p)
{
    if (!p->end || p->end[-1] != '%') {
        return "";
    }
    if (is_revision_1(p->l->rules)) {
        return "; in revision 1 % is the remainder, and 50% is written 0.5";
    }
    return "; a % that touches a number is a percentage, as in 50%, and a remainder is written 7 % 2";
}

static formula *unexpected(parser *p, const char *wanted)
{
    static const char UNIT_HINT[] = "; a time has no space before its unit, as in 1.5s";
    static const struct {
        const char *sign, *hint;
    } hints[] = {{",", "; decimals are written with a point"},
                 {"=", "; to compare, write =="},
                 {"&", "; write `and`"},
                 {"|", "; write `or`"},
                 {"!", "; write `not`"},
                 {"^", "; write pow(a, b)"},
                 {";", "; arguments are separated by commas"},
                 {"s", UNIT_HINT},
                 {"ms", UNIT_HINT},
                 {"t", UNIT_HINT}};
    if (p->next.kind == TOKEN_END) {
        return parser_fail(p, p->next.text, "the formula '%s' ends where %s is expected%s", p->text, wanted,
                           percent_hint(p));
    }
    const char *hint = percent_hint(p);
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        hint = !*hint && token_is(p->next, hints[i].sign) ? hints[i].hint : hint;
    }
    return parser_fail(p, p->next.text, "'%.*s' stands where %s is expected%s", (int)p->next.length, p->next.text,
                       wanted, hint);
}

token parser_take(parser *p)
{
    token taken = p->next;
    p->end = taken.text + taken.length;
    p->next = token_at(p->end);
    return taken;
}

bool parser_accept(parser *p, const char *text)
{
    return token_is(p->next, text) && parser_take(p).length > 0;
}

bool parser_expect(parser *p, const char *text)
{
    char quoted[8];
    (void)snprintf(quoted, sizeof quoted, "'%s'", text);
    return parser_accept(p, text) || unexpected(p, quoted);
}

token parser_take_dotted(parser *p)
{
    if (p->next.kind != TOKEN_NAME) {
        unexpected(p, "a name");
        return (token){TOKEN_END, p->next.text, 0};
    }
    return parser_extend_dotted(p, parser_take(p));
}

token parser_extend_dotted(parser *p, token name)
{
    while (p->next.text == p->end && p->next.kind != TOKEN_END && (*p->end == '.' || p->end[-1] == '.')) {
        parser_take(p);
    }
    name.length = (size_t)(p->end - name.text);
    return name;
}

static formula *spanning(parser *p, formula *made, const char *start)
{
    if (made && made->depth > MAX_DEPTH) {
        return parser_fail(p, start, "the formula has more than %d operators inside each other", MAX_DEPTH);
    }
    if (made) {
        made->text = start;
        made->length = (uint32_t)(p->end - start);
    }
    return made;
}

static formula *parse_number(parser *p)
{
    token word = parser_take(p);
    iron_fix value = 0;
    size_t used = fix_parse(word.text, word.length, &value);
    token suffix = {TOKEN_NAME, word.text + used, word.length - used};
    iron_fix rate = p->l->rules->info.tick_rate;
    if (used == 0) {
        return parser_fail(p, word.text, "'%.*s' is too large: numbers go up to 9223372036854.775807", (int)word.length,
                           word.text);
    }
    if (token_is(suffix, "s") || token_is(suffix, "ms")) {
        value = fix_muldiv(value, rate, suffix.length == 1 ? 1 : 1000);
    } else if (suffix.length > 0 && !token_is(suffix, "t")) {
        return parser_fail(p, word.text, "'%.*s' is not a number; a time ends in s, ms or t", (int)word.length,
                           word.text);
    }
    if (token_has_percent_sign(word) && !is_revision_1(p->l->rules)) {
        parser_take(p);
        value = fix_muldiv(value, 1, 100);
    }
    formula *made = formula_constant(p->l, value);
    if (made && suffix.length > 0) {
        made->reads = HAS_TIME_LITERAL;
    }
    return made;
}

static formula *parse_primary(parser *p)
{
    if (p->next.kind == TOKEN_NUMBER) {
        return parse_number(p);
    }
    if (parser_accept(p, "(")) {
        formula *inner = parse_value(p);
        return inner && parser_expect(p, ")") ? inner : NULL;
    }
    if (p->next.kind != TOKEN_NAME) {
        return unexpected(p, "a value");
    }
    token name = parser_take(p);
    if (parser_accept(p, "(")) {
        return parse_call(p, name);
    }
    p->uses_names = true;
    return parse_name(p, name);
}

static formula *parse_index(parser *p, const formula *indexed)
{
    if (indexed->type == TYPE_LIST) {
        const formula *operands[] = {indexed, parse_value(p)};
        bool is_sound = operands[1] && check_name_operands(p, OP_ELEMENT, operands, 2) && parser_expect(p, "]");
        formula *made =
            is_sound ? formula_make(p->l, OP_ELEMENT, indexed->kinds ? TYPE_NAME : TYPE_ANY, operands, 2) : NULL;
        if (made) {
            made->kinds = indexed->kinds;
        }
        return made;
    }
    if (indexed->type != TYPE_TABLE) {
        return parser_fail(p, indexed->text, "'%.*s' is not a table", (int)indexed->length, indexed->text);
    }
    const formula *operands[] = {indexed, parse_unit(p)};
    return operands[1] && parser_expect(p, "]") ? formula_make(p->l, OP_ENTRY, TYPE_NUMBER, operands, 2) : NULL;
}

static formula *parse_postfix(parser *p)
{
    const char *start = p->next.text;
    formula *value = spanning(p, parse_primary(p), start);
    while (value && (token_is(p->next, ".") || token_is(p->next, "["))) {
        if (token_is(parser_take(p), "[")) {
            value = parse_index(p, value);
        } else {
            value = p->next.kind == TOKEN_NAME ? parse_member(p, value, parser_take(p)) : unexpected(p, "a name");
        }
        value = spanning(p, value, start);
    }
    return value;
}

static formula *apply(parser *p, opcode op, const formula *const *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i] && operands[i]->type == TYPE_TABLE) {
            return parser_fail(p, operands[i]->text, "'%.*s' is a table: read one value as table[unit], or size(table)",
                               (int)operands[i]->length, operands[i]->text);
        }
        if (operands[i] && operands[i]->type == TYPE_LIST) {
            return parser_fail(p, operands[i]->text, "'%.*s' is a list: read one value as list[0], or size(list)",
                               (int)operands[i]->length, operands[i]->text);
        }
        const formula *other = count == 2 ? operands[1 - i] : NULL;
        if (operands[i] && operands[i]->type == TYPE_UNIT && other &&
            (other->type == TYPE_TEAM || other->type == TYPE_PLAYER)) {
            const char *member = other->type == TYPE_TEAM ? "team" : "player";
            return parser_fail(p, operands[i]->text,
                               "'%.*s' is a unit, and '%.*s' the number of a %s: did you mean %.*s.%s?",
                               (int)operands[i]->length, operands[i]->text, (int)other->length, other->text, member,
                               (int)operands[i]->length, operands[i]->text, member);
        }
    }
    return check_name_operands(p, op, operands, count) ? formula_make(p->l, op, TYPE_NUMBER, operands, count) : NULL;
}

static formula *parse_level(parser *p, precedence level);

static formula *parse_nested(parser *p, precedence level)
{
    if (p->depth == MAX_PARENTHESES) {
        return parser_fail(p, p->next.text, "the formula is nested more than %d deep", MAX_PARENTHESES);
    }
    p->depth++;
    formula *inner = parse_level(p, level);
    p->depth--;
    return inner;
}

static opcode operator_at(const parser *p, precedence level)
{
    for (size_t i = 0; i < COUNT_OF(OPERATORS); i++) {
        if (OPERATORS[i].level == level && token_is(p->next, OPERATORS[i].text)) {
            return OPERATORS[i].op;
        }
    }
    return OP_CONSTANT;
}

static formula *parse_level(parser *p, precedence level)
{
    const char *start = p->next.text;
    if ((level == LEVEL_NOT && parser_accept(p, "not")) || (level == LEVEL_UNARY && parser_accept(p, "-"))) {
        const formula *operand = parse_nested(p, level);
        return spanning(p, apply(p, level == LEVEL_NOT ? OP_NOT : OP_NEGATE, &operand, 1), start);
    }
    if (level == LEVEL_UNARY) {
        parser_accept(p, "+");
        return parse_postfix(p);
    }
    formula *left = parse_level(p, (precedence)(level + 1));
    for (opcode op = operator_at(p, level); left && op != OP_CONSTANT; op = operator_at(p, level)) {
        parser_take(p);
        const formula *operands[] = {left, parse_level(p, (precedence)(level + 1))};
        left = spanning(p, apply(p, op, operands, 2), start);
        if (left && level == LEVEL_COMPARE && operator_at(p, level) != OP_CONSTANT) {
            return parser_fail(p, p->next.text, "comparisons cannot be chained; join them with `and`");
        }
    }
    return left;
}

formula *parse_value(parser *p)
{
    return parse_nested(p, LEVEL_OR);
}

const formula *parse_unit(parser *p)
{
    const char *start = p->next.text;
    const formula *value = parse_value(p);
    return formula_as_unit(p->l, parser_place(p, start), value);
}

static const formula *parse_whole(loader *l, node *text, uint32_t depth)
{
    parser p = {.l = l, .source = text, .depth = depth, .text = pool_text(l->memory, text->text, text->length)};
    if (!p.text) {
        return NULL;
    }
    p.next = token_at(p.text);
    const formula *whole = parse_value(&p);
    text->reads_item = p.reads_item;
    if (whole && p.next.kind != TOKEN_END) {
        return unexpected(&p, "an operator or the end");
    }
    if (whole && l->in.live && (whole->reads & READS_RANDOM)) {
        return parser_fail(&p, p.text,
                           "random cannot be used here, since this formula is evaluated again whenever "
                           "what it reads changes; draw it once under `vars` or `params`");
    }
    if (whole && whole->op == OP_CONSTANT && !p.uses_names) {
        folded_text_remember(l, text, whole);
    }
    return whole;
}

const formula *formula_compile(loader *l, node *text)
{
    return formula_compile_inside(l, text, 0);
}

const formula *formula_compile_inside(loader *l, node *text, uint32_t depth)
{
    if (text->kind != NODE_SCALAR || node_is_null(text)) {
        report_error(l, text, "a number or a formula is expected here%s",
                     text->kind == NODE_SCALAR ? "" : ", not a list or a map");
        return NULL;
    }
    if (text->length > MAX_LENGTH) {
        report_error(l, text, "a formula has at most %d bytes", MAX_LENGTH);
        return NULL;
    }
    ceiling_count(l, text->length);
    text->is_formula = true;
    const formula *known = folded_text_find(l, text);
    return known ? known : parse_whole(l, text, depth);
}
