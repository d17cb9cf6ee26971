#include "sim/rules/load/formulas/named.h"

#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

#include <stdio.h>
#include <string.h>

/* Formulas that each use the last twice would otherwise grow without end. */
enum { MAX_EXPANDED_BYTES = 65536, MAX_CHAIN = 32 };

typedef struct formula_def {
    def id;
    const char *text; /* kept for the formulas of a host */
} formula_def;

static void write_chain(const expansion *link, const void *first, char *text, size_t size)
{
    if (link->subject != first) {
        write_chain(link->outer, first, text, size);
    }
    size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s%s%s -> ", link->owner, link->owner[0] ? "." : "", link->name);
}

bool expansion_enter(loader *l, const node *at, expansion *link)
{
    link->outer = l->expanding;
    link->depth = link->outer ? link->outer->depth + 1 : 1;
    for (const expansion *earlier = link->outer; earlier; earlier = earlier->outer) {
        if (earlier->subject == link->subject) {
            char chain[400] = "";
            write_chain(link->outer, link->subject, chain, sizeof chain);
            report_error(l, at, "'%s' is defined in a circle: %s%s%s%s", link->name, chain, link->owner,
                         link->owner[0] ? "." : "", link->name);
            return false;
        }
    }
    if (link->depth > MAX_CHAIN) {
        report_error(l, at, "constants, formulas and sheets use each other more than %d deep here", MAX_CHAIN);
        return false;
    }
    l->expanding = link;
    return true;
}

const formula *constant_value(loader *l, const node *used, named_constant *constant, const def *owner, uint32_t depth)
{
    expansion link = {
        .subject = constant, .owner = owner ? owner->text : "", .name = symbol_text(l->rules, constant->name)};
    iron_fix unused = 0;
    if (constant->value || constant->is_wrong || !expansion_enter(l, used, &link)) {
        return constant->value;
    }
    scope outer = l->in;
    l->in = (scope){.owner = (def *)owner};
    const formula *value = formula_compile_inside(l, constant->written, depth);
    l->in = outer;
    l->expanding = link.outer;
    constant->is_wrong = !constant_of(l, constant->written, value, &unused);
    constant->value = constant->is_wrong ? NULL : value;
    return constant->value;
}

/* A copy, since the caller gives it the text of the place where it is used. */
static formula *used_here(parser *p, const formula *value)
{
    formula *copy = value ? pool_take(p->l->memory, 1, sizeof *copy) : NULL;
    p->failed = p->failed || !copy;
    if (copy) {
        *copy = *value;
    }
    return copy;
}

formula *parse_constant(parser *p, named_constant *constant, const def *owner, token used)
{
    node place = *parser_place(p, used.text);
    return used_here(p, constant_value(p->l, &place, constant, owner, p->depth));
}

/* A point is a list of constants, which lie in the definition as its params x, y and z. */
void declare_constant(loader *l, def *constant)
{
    static const char *const axes[] = {"x", "y", "z"};
    node *written = (node *)constant->body;
    ((constant_def *)constant)->value = (named_constant){.name = constant->name, .written = written};
    if (written->kind == NODE_MAP ||
        (written->kind == NODE_LIST && (written->items.count < 2 || written->items.count > 3))) {
        report_error(l, written, "a constant is a number, a time, a name, or a point such as [3, 4]");
        ((constant_def *)constant)->value.is_wrong = true;
        return;
    }
    for (uint32_t i = 0; i < written->items.count && i < COUNT_OF(axes); i++) {
        named_constant axis = {.name = intern(l, written, axes[i], 1), .written = written->items.at[i]};
        APPEND(l->memory, constant->params, &axis);
    }
}

void declare_params(loader *l, def *owner)
{
    node *written = node_get(owner->body, "params");
    for (uint32_t i = 0; i < node_pairs(written); i++) {
        named_constant param = {.name = read_name(l, node_key(written, i), false), .written = node_value(written, i)};
        def *known = declare_once(l, KIND_ITEM_PARAM, param.name, written, sizeof(def));
        if (known && APPEND(l->memory, owner->params, &param)) {
            known->column |= KIND_BIT(owner->kind);
        }
    }
}

static void work_out_params(loader *l, def *owner)
{
    for (uint32_t i = 0; i < owner->params.count; i++) {
        constant_value(l, owner->params.at[i].written, &owner->params.at[i], owner, 0);
    }
}

static void read_own_params(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    value->ordered = need_map(l, value);
    work_out_params(l, out);
}

static void check_own_name(loader *l, const def *named)
{
    static const char *const taken[] = {"self", "source", "target", "and", "or", "not"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (strcmp(named->text, taken[i]) == 0) {
            report_error(l, named->key, "'%s' has a meaning in formulas already: choose another name", named->text);
        }
    }
    if (named->kind == KIND_FORMULA && rules_def(l->rules, KIND_CONSTANT, named->name)) {
        report_error(l, named->key, "'%s' is a constant already, so it cannot be a formula", named->text);
    }
}

static void list_for_host(loader *l, const def *constant, const named_constant *part, const char *dot, const char *axis)
{
    char text[MAX_NAME_LENGTH + sizeof ".x"];
    (void)snprintf(text, sizeof text, "%s%s%s", constant->text, dot, axis);
    symbol name = part->value ? intern(l, constant->key, text, strlen(text)) : 0;
    if (name) {
        iron_param listed = {symbol_hash(l->rules, name), part->value->value};
        APPEND(l->memory, l->rules->constants, &listed);
    }
}

static void read_constant_def(loader *l, const form *as, node *value, void *out)
{
    constant_def *constant = out;
    (void)as;
    check_own_name(l, &constant->id);
    work_out_params(l, &constant->id);
    if (value->kind == NODE_SCALAR) {
        constant_value(l, value, &constant->value, NULL, 0);
        list_for_host(l, &constant->id, &constant->value, "", "");
    }
    for (uint32_t i = 0; i < constant->id.params.count; i++) {
        const named_constant *part = &constant->id.params.at[i];
        list_for_host(l, &constant->id, part, ".", symbol_text(l->rules, part->name));
    }
}

/* As an argument, as in has(self, stunned), the word then means that definition and not the formula. */
static bool names_a_definition(const loader *l, symbol name)
{
    for (int kind = 0; kind <= IRON_KIND_PROCEDURE; kind++) {
        if (kind != IRON_KIND_ATTRIBUTE && kind != IRON_KIND_VARIABLE && rules_def(l->rules, kind, name)) {
            return true;
        }
    }
    return false;
}

/* One that is never used is never parsed, so circles are looked for among the words. `column` marks those that are
 * done. */
static bool is_free_of_circles(loader *l, const node *at, formula_def *named)
{
    expansion link = {.subject = named, .owner = "", .name = named->id.text};
    if (named->id.column || !expansion_enter(l, at, &link)) {
        return named->id.column != 0;
    }
    bool is_free = true;
    token before = {TOKEN_END, "", 0};
    for (token word = token_at(named->id.body->text); word.kind != TOKEN_END && is_free;) {
        token after = token_at(word.text + word.length);
        formula_def *used = find_def(l, KIND_FORMULA, word.text, word.length);
        bool may_be_other =
            token_is(before, ".") || token_is(after, "(") || (used && names_a_definition(l, used->id.name));
        is_free = !used || may_be_other || is_free_of_circles(l, named->id.body, used);
        before = word;
        word = after;
    }
    l->expanding = link.outer;
    named->id.column = 1;
    return is_free;
}

static void read_formula_def(loader *l, const form *as, node *value, void *out)
{
    formula_def *named = out;
    (void)as;
    check_own_name(l, &named->id);
    if (value->kind != NODE_SCALAR || node_is_null(value)) {
        report_error(l, value, "a formula is expected here; quote one that has a comma or a bracket");
        return;
    }
    value->is_formula = true;
    named->text = pool_text(l->memory, value->text, value->length);
    is_free_of_circles(l, value, named);
}

static formula *parse_formula(parser *p, const formula_def *named, token used)
{
    loader *l = p->l;
    expansion link = {.subject = named, .owner = "", .name = named->id.text};
    node place = *parser_place(p, used.text);
    /* The documents are gone once the rules are finished. */
    node written = l->frozen ? (node){.file = named->id.text,
                                      .line = 1,
                                      .column = 1,
                                      .text = named->text,
                                      .length = (uint32_t)strlen(named->text)}
                             : *named->id.body;
    l->expanded_bytes = (l->expanding ? l->expanded_bytes : 0) + written.length;
    if (l->expanded_bytes > MAX_EXPANDED_BYTES) {
        return parser_fail(p, used.text, "written out, this formula would have more than %d bytes", MAX_EXPANDED_BYTES);
    }
    if (!expansion_enter(l, &place, &link)) {
        return used_here(p, NULL);
    }
    const formula *value = formula_compile_inside(l, &written, p->depth);
    l->expanding = link.outer;
    if (!value && !link.outer) {
        return parser_fail(p, used.text, "the formula '%s' cannot be read here", named->id.text);
    }
    return used_here(p, value);
}

formula *parse_named_value(parser *p, token name)
{
    const formula_def *named = find_def(p->l, KIND_FORMULA, name.text, name.length);
    constant_def *constant = find_def(p->l, KIND_CONSTANT, name.text, name.length);
    if (named) {
        return parse_formula(p, named, name);
    }
    if (!constant || !constant->id.params.count) {
        return constant ? parse_constant(p, &constant->value, NULL, name) : NULL;
    }
    token axis = parser_accept(p, ".") ? parser_take(p) : name;
    named_constant *part =
        axis.text == name.text
            ? NULL
            : def_param(&constant->id, names_find_text(&p->l->rules->symbols, axis.text, axis.length));
    if (!part) {
        return parser_fail(p, name.text, "'%s' is a point: a formula reads %s.x and %s.y", constant->id.text,
                           constant->id.text, constant->id.text);
    }
    return parse_constant(p, part, &constant->id, name);
}

bool is_named_value(const loader *l, token word)
{
    return find_def(l, KIND_CONSTANT, word.text, word.length) || find_def(l, KIND_FORMULA, word.text, word.length);
}

node *constant_written(const loader *l, node *written)
{
    for (int i = 0; i < MAX_CHAIN && written->kind == NODE_SCALAR; i++) {
        const def *constant = find_def(l, KIND_CONSTANT, written->text, written->length);
        if (!constant || scope_local(l, written->text, written->length) ||
            scope_instance_value(l, INSTANCE_VARIABLE, written->text, written->length)) {
            break;
        }
        written = (node *)constant->body;
    }
    return written;
}

static const form A_VALUE = {.json = JSON_FORMULA};
const form FORM_CONSTANT_DEF = {.read = read_constant_def, .element = &A_VALUE, .size = sizeof(constant_def)};
const form FORM_FORMULA_DEF = {.read = read_formula_def, .json = JSON_FORMULA, .size = sizeof(formula_def)};
const form FORM_OWN_PARAMS = {.read = read_own_params, .element = &A_VALUE, .is_map = true};
