#include "sim/rules/load/formulas/name_values.h"

#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"

static const struct {
    const char *word;
    int kind;
} KINDS[] = {{"item", IRON_KIND_ITEM},
             {"unit_type", IRON_KIND_UNIT},
             {"ability", IRON_KIND_ABILITY},
             {"effect", IRON_KIND_EFFECT}};

int first_kind(kind_set kinds)
{
    return (int)(63 - leading_zeros(kinds & (0 - kinds)));
}

static const char *kind_word(kind_set kinds)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (KINDS[i].kind == first_kind(kinds)) {
            return KINDS[i].word;
        }
    }
    return kind_text(first_kind(kinds));
}

static kind_set kind_named(token word)
{
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (token_is(word, KINDS[i].word)) {
            return KIND_BIT(KINDS[i].kind);
        }
    }
    return 0;
}

static token token_after(token word)
{
    return token_at(word.text + word.length);
}

bool read_declared_type(loader *l, const node *written, value_type *type, kind_set *kinds)
{
    token first = token_at(written->text);
    token second = token_after(first);
    *kinds = 0;
    if (node_is(written, "table")) {
        *type = TYPE_TABLE;
        return true;
    }
    if (is_revision_1(l->rules)) {
        return false;
    }
    if (kind_named(first) && second.kind == TOKEN_END) {
        *type = TYPE_NAME;
        *kinds = kind_named(first);
        return true;
    }
    if (!token_is(first, "list") || (second.kind != TOKEN_END && !token_is(second, "of"))) {
        return false;
    }
    token element = token_after(second);
    *type = TYPE_LIST;
    *kinds = kind_named(element);
    bool is_known = *kinds || token_is(element, "number") || token_is(element, "unit");
    if (second.kind != TOKEN_END && (!is_known || token_after(element).kind != TOKEN_END)) {
        report_error(l, written, "'%s' is no kind of list: write list, or list of item, unit_type, ability or effect",
                     written->text);
    }
    return true;
}

static bool is_zero(const formula *value)
{
    return value->op == OP_CONSTANT && value->value == 0;
}

static bool can_be_name(const formula *value, kind_set kinds)
{
    return value->type == TYPE_NAME ? (value->kinds & kinds) != 0
                                    : (value->type == TYPE_ANY && value->op != OP_CONSTANT) || is_zero(value);
}

bool check_storable(loader *l, const node *at, const formula *value, kind_set kinds)
{
    if (!value) {
        return false;
    }
    int length = (int)value->length;
    if (kinds && !can_be_name(value, kinds)) {
        report_error(l, at, "'%.*s' is not the name of %s %s", length, value->text, kind_article(first_kind(kinds)),
                     kind_text(first_kind(kinds)));
        return false;
    }
    if (!kinds && is_name_value(value)) {
        report_error(l, at, "'%.*s' is a name, and this holds numbers and units: declare it as `%s` or `list of %s`",
                     length, value->text, kind_word(value->kinds), kind_word(value->kinds));
        return false;
    }
    return true;
}

bool check_name_operands(parser *p, opcode op, const formula *const *operands, uint32_t count)
{
    for (uint32_t i = 0; i < count && op != OP_AND && op != OP_OR && op != OP_NOT; i++) {
        const formula *name = operands[i];
        if (!is_name_value(name)) {
            continue;
        }
        if (op != OP_EQUAL && op != OP_NOT_EQUAL) {
            return parser_fail(p, name->text,
                               "'%.*s' is a name, and has no arithmetic: compare it with ==, or read one of its params",
                               (int)name->length, name->text) != NULL;
        }
        const formula *other = operands[1 - i];
        if (other && !can_be_name(other, name->kinds)) {
            return parser_fail(p, name->text, "'%.*s' is the name of %s %s, and '%.*s' never is", (int)name->length,
                               name->text, kind_article(first_kind(name->kinds)), kind_text(first_kind(name->kinds)),
                               (int)other->length, other->text) != NULL;
        }
    }
    return true;
}

static formula *name_constant(loader *l, iron_name name, kind_set kinds)
{
    formula *made = formula_make(l, OP_CONSTANT, TYPE_NAME, NULL, 0);
    if (made) {
        made->value = (iron_fix)name;
        made->kinds = kinds;
    }
    return made;
}

/* A name may have dots, and so may be followed by a param's: the longest that is a definition counts. */
formula *parse_definition_name(parser *p, token name)
{
    formula *longest = NULL;
    parser ahead = *p;
    while (!is_revision_1(p->l->rules) && name.length <= MAX_NAME_LENGTH) {
        kind_set kinds = 0;
        iron_name hash = 0;
        for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
            const def *found = find_def(p->l, KINDS[i].kind, name.text, name.length);
            kinds |= found ? KIND_BIT(KINDS[i].kind) : 0;
            hash = found ? found->hash : hash;
        }
        if (kinds) {
            longest = name_constant(p->l, hash, kinds);
            *p = ahead;
        }
        if (ahead.next.text != ahead.end || !parser_accept(&ahead, ".") || ahead.next.kind != TOKEN_NAME) {
            break;
        }
        parser_take(&ahead);
        name.length = (size_t)(ahead.end - name.text);
    }
    return longest || is_revision_1(p->l->rules) || !token_is(name, "none") ? longest
                                                                            : name_constant(p->l, 0, VALUE_KINDS);
}

bool computes_name(const loader *l, int kind, token word)
{
    uint32_t number = scope_local(l, word.text, word.length);
    const local *found = number ? &l->in.locals[number - 1] : NULL;
    uint32_t kept = scope_instance_value(l, INSTANCE_VARIABLE, word.text, word.length);
    if (found && found->type == TYPE_NAME && (found->kinds & KIND_BIT(kind))) {
        return true;
    }
    if (is_revision_1(l->rules)) {
        return false;
    }
    if (kept && (l->in.values->at[kept - 1].kinds & KIND_BIT(kind))) {
        return true;
    }
    token dotted = word;
    while (token_is(token_after(dotted), ".") && token_after(token_after(dotted)).kind == TOKEN_NAME) {
        token last = token_after(token_after(dotted));
        dotted.length = (size_t)(last.text + last.length - word.text);
    }
    token after = token_after(dotted);
    if (token_is(word, "(") || token_is(after, "(") || token_is(after, "[")) {
        return true;
    }
    if (find_def(l, kind, dotted.text, dotted.length)) {
        return false;
    }
    return found || kept || is_named_value(l, word) || (dotted.length > word.length && (KIND_BIT(kind) & VALUE_KINDS));
}

const formula *parse_name_argument(parser *p, int kind, const def **named)
{
    if (is_revision_1(p->l->rules) || !computes_name(p->l, kind, p->next)) {
        token name = parser_take_dotted(p);
        *named = name.length ? need_def(p->l, kind, parser_place(p, name.text), name.text, name.length) : NULL;
        return NULL;
    }
    const char *start = p->next.text;
    const formula *value = parse_value(p);
    if (!check_storable(p->l, parser_place(p, start), value, KIND_BIT(kind))) {
        *named = NULL;
        return NULL;
    }
    *named = value->op == OP_CONSTANT ? rules_def_by_hash(p->l->rules, kind, (iron_name)value->value) : NULL;
    return *named ? NULL : value;
}

formula *parse_qualified_name(parser *p, token function)
{
    kind_set kinds = is_revision_1(p->l->rules) ? 0 : kind_named(function);
    const def *named = NULL;
    if (!kinds) {
        return NULL;
    }
    const formula *computed = parse_name_argument(p, first_kind(kinds), &named);
    formula *made =
        named ? name_constant(p->l, named->hash, kinds) : formula_make(p->l, OP_SAME, TYPE_NAME, &computed, 1);
    if (!made || !parser_expect(p, ")")) {
        p->failed = true;
        return NULL;
    }
    made->kinds = kinds;
    return made;
}

static formula *fail_ambiguous(parser *p, const formula *of, kind_set kinds, token name)
{
    int length = (int)of->length;
    return parser_fail(p, name.text, "'%.*s' could be of two kinds that have '%.*s': write %s(%.*s) or %s(%.*s)",
                       length, of->text, (int)name.length, name.text, kind_word(kinds), length, of->text,
                       kind_word(kinds & (kinds - 1)), length, of->text);
}

static formula *param_of_constant(parser *p, const formula *of, token name)
{
    symbol param_name = names_find_text(&p->l->rules->symbols, name.text, name.length);
    suggestion closest = suggestion_for(name.text, name.length);
    const def *owner = NULL;
    kind_set having = 0;
    for (kind_set left = of->kinds; left; left &= left - 1) {
        const def *named = rules_def_by_hash(p->l->rules, first_kind(left), (iron_name)of->value);
        for (uint32_t i = 0; named && i < named->params.count; i++) {
            suggest(&closest, symbol_text(p->l->rules, named->params.at[i].name));
        }
        if (def_param(named, param_name)) {
            owner = named;
            having |= KIND_BIT(named->kind);
        }
    }
    if (!owner) {
        return parser_fail(p, name.text, "'%.*s' has no param '%.*s'%s", (int)of->length, of->text, (int)name.length,
                           name.text, suggestion_text(&closest));
    }
    return having & (having - 1) ? fail_ambiguous(p, of, having, name)
                                 : parse_constant(p, def_param(owner, param_name), owner, name);
}

formula *parse_param_of(parser *p, const formula *of, token name)
{
    if (of->op == OP_CONSTANT && of->value) {
        return param_of_constant(p, of, name);
    }
    const def *param = find_def(p->l, KIND_ITEM_PARAM, name.text, name.length);
    kind_set kinds = of->type == TYPE_NAME ? of->kinds : VALUE_KINDS;
    kind_set having = param ? param->column & kinds : 0;
    if (!having) {
        suggestion closest = suggestion_for(name.text, name.length);
        suggest_kind(&closest, p->l, KIND_ITEM_PARAM);
        const char *hint = param ? "" : suggestion_text(&closest);
        return parser_fail(p, name.text, "no %s has the param '%.*s'%s", kind_text(first_kind(kinds)), (int)name.length,
                           name.text, *hint ? hint : "; at least one must have it under `params`");
    }
    if (of->type == TYPE_NAME && (having & (having - 1))) {
        return fail_ambiguous(p, of, having, name);
    }
    formula *made = formula_make(p->l, OP_PARAM_OF, TYPE_ANY, &of, 1);
    if (made) {
        made->value = param->name;
        made->kinds = having;
    }
    return made;
}
