/* What the names in a formula mean. A user's name is tried first, so a built-in added later never takes it over. */
#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/parser.h"
#include "sim/rules/load/misplaced.h"
#include "sim/rules/load/sheets/sheets.h"
#include "sim/rules/load/symbols.h"

typedef struct builtin_name {
    const char *text;
    opcode op;
    value_type type;
    iron_fix value;
    uint8_t reads;
    scope_kind only_in; /* IN_OTHER for anywhere */
} builtin_name;

static const builtin_name VALUES[] = {
    {"self", OP_SELF, TYPE_UNIT, 0, 0, IN_OTHER},
    {"source", OP_SOURCE, TYPE_UNIT, 0, 0, IN_OTHER},
    {"target", OP_TARGET, TYPE_UNIT, 0, 0, IN_OTHER},
    {"level", OP_LEVEL, TYPE_NUMBER, 0, 0, IN_OTHER},
    {"stacks", OP_STACKS, TYPE_NUMBER, 0, 0, IN_OTHER},
    {"value", OP_VALUE, TYPE_ANY, 0, 0, IN_OTHER},
    {"tick", OP_TICK, TYPE_NUMBER, 0, READS_TIME, IN_OTHER},
    {"player", OP_PLAYER, TYPE_PLAYER, 0, READS_SELF, IN_OTHER},
    {"true", OP_CONSTANT, TYPE_NUMBER, FIX_ONE, 0, IN_OTHER},
    {"false", OP_CONSTANT, TYPE_NUMBER, 0, 0, IN_OTHER},
    {"infinite", OP_CONSTANT, TYPE_NUMBER, FIX_MAX, HAS_TIME_LITERAL, IN_OTHER},
    {"nobody", OP_CONSTANT, TYPE_UNIT, 0, 0, IN_OTHER},
    {"world", OP_CONSTANT, TYPE_UNIT, IRON_WORLD_UNIT_ID *FIX_ONE, 0, IN_OTHER},
    {"elapsed", OP_ELAPSED, TYPE_NUMBER, 0, READS_TIME, IN_OTHER},
    {"held", OP_HELD, TYPE_NUMBER, 0, 0, IN_RUN},
    {"timed_out", OP_TIMED_OUT, TYPE_NUMBER, 0, 0, IN_RUN},
    {"stage", OP_STAGE, TYPE_NUMBER, 0, 0, IN_RUN},
};

static const builtin_name CAUSE_MEMBERS[] = {
    {"instigator", OP_INSTIGATOR, TYPE_UNIT, 0, 0, IN_OTHER},
    {"record", OP_CAUSE_ID, TYPE_UNIT, CAUSE_RECORD, 0, IN_OTHER},
    {"cast", OP_CAUSE_ID, TYPE_NUMBER, CAUSE_CAST, 0, IN_OTHER},
    {"shot", OP_CAUSE_ID, TYPE_NUMBER, CAUSE_SHOT, 0, IN_OTHER},
};

static const builtin_name HERE_MEMBERS[] = {
    {"x", OP_HERE, TYPE_NUMBER, MEMBER_X, 0, IN_VOLUME},
    {"y", OP_HERE, TYPE_NUMBER, MEMBER_Y, 0, IN_VOLUME},
    {"z", OP_HERE, TYPE_NUMBER, MEMBER_Z, 0, IN_VOLUME},
    {"facing", OP_HERE, TYPE_NUMBER, MEMBER_FACING, 0, IN_VOLUME},
    {"travelled", OP_HERE, TYPE_NUMBER, MEMBER_TRAVELLED, 0, IN_VOLUME},
};

static const builtin_name UNIT_MEMBERS[] = {
    {"level", OP_UNIT_FIX, TYPE_NUMBER, MEMBER_LEVEL, 0, IN_OTHER},
    {"team", OP_UNIT_WHOLE, TYPE_TEAM, MEMBER_TEAM, 0, IN_OTHER},
    {"player", OP_UNIT_WHOLE, TYPE_PLAYER, MEMBER_PLAYER, 0, IN_OTHER},
    {"owner", OP_UNIT_WHOLE, TYPE_UNIT, MEMBER_OWNER, 0, IN_OTHER},
    {"facing", OP_UNIT_FIX, TYPE_NUMBER, MEMBER_FACING, 0, IN_OTHER},
};

static const builtin_name POSITION_MEMBERS[] = {
    {"x", OP_UNIT_FIX, TYPE_NUMBER, MEMBER_X, 0, IN_OTHER},
    {"y", OP_UNIT_FIX, TYPE_NUMBER, MEMBER_Y, 0, IN_OTHER},
    {"z", OP_UNIT_FIX, TYPE_NUMBER, MEMBER_Z, 0, IN_OTHER},
};

static const builtin_name VELOCITY_MEMBERS[] = {
    {"x", OP_VELOCITY, TYPE_NUMBER, MEMBER_X, 0, IN_OTHER},
    {"y", OP_VELOCITY, TYPE_NUMBER, MEMBER_Y, 0, IN_OTHER},
    {"z", OP_VELOCITY, TYPE_NUMBER, MEMBER_Z, 0, IN_OTHER},
};

typedef struct builtin_names {
    const builtin_name *at;
    size_t count;
} builtin_names;

#define AMONG(array) ((builtin_names){array, COUNT_OF(array)})

static const builtin_name *builtin_find(builtin_names among, token name, suggestion *closest)
{
    for (size_t i = 0; i < among.count; i++) {
        if (token_is(name, among.at[i].text)) {
            return &among.at[i];
        }
    }
    for (size_t i = 0; closest && i < among.count; i++) {
        suggest(closest, among.at[i].text);
    }
    return NULL;
}

static formula *leaf(loader *l, opcode op, value_type type, iron_fix value, const void *meaning, const formula *of)
{
    formula *made = formula_reads_unit(formula_make(l, op, type, &of, of ? 1 : 0));
    if (made) {
        made->value = value;
        made->def = meaning;
    }
    return made;
}

static formula *also_reads(formula *made, uint8_t reads)
{
    if (made) {
        made->reads |= reads;
    }
    return made;
}

static formula *of_kinds(formula *made, kind_set kinds)
{
    if (made) {
        made->kinds = kinds;
    }
    return made;
}

static formula *builtin_make(parser *p, const builtin_name *known, const formula *of, token name)
{
    if (known->only_in != IN_OTHER && known->only_in != p->l->in.kind) {
        return parser_fail(p, name.text, "'%s' can be read only inside %s", known->text,
                           known->only_in == IN_RUN ? "a running ability" : "a projectile, a sweep or an area");
    }
    return also_reads(leaf(p->l, known->op, known->type, known->value, NULL, of), known->reads);
}

static formula *builtin_member(parser *p, builtin_names among, const formula *of, token name)
{
    suggestion closest = suggestion_for(name.text, name.length);
    const builtin_name *known = builtin_find(among, name, &closest);
    if (!known) {
        return parser_fail(p, name.text, "'%.*s' cannot be read here%s", (int)name.length, name.text,
                           suggestion_text(&closest));
    }
    return builtin_make(p, known, of, name);
}

formula *formula_slot(loader *l, uint32_t index)
{
    if (index >= l->in.values->count) {
        return NULL;
    }
    const instance_value *value = &l->in.values->at[index];
    bool is_table = value->type == TYPE_TABLE || value->type == TYPE_LIST;
    formula *made =
        leaf(l, is_table ? OP_TABLE : OP_INSTANCE_VALUE, value->type, is_table ? value->name : index, NULL, NULL);
    return also_reads(of_kinds(made, value->kinds), value->kind == INSTANCE_VARIABLE ? READS_SELF : 0);
}

static formula *parse_param(parser *p, token name)
{
    loader *l = p->l;
    named_constant *own = is_revision_1(l->rules)
                              ? NULL
                              : def_param(l->in.owner, names_find_text(&l->rules->symbols, name.text, name.length));
    if (own) {
        return parse_constant(p, own, l->in.owner, name);
    }
    if (l->in.kind != IN_EFFECT && l->in.kind != IN_VOLUME) {
        return leaf(l, OP_MISSING_PARAM, TYPE_ANY, 0, NULL, NULL);
    }
    const node *at = parser_place(p, name.text);
    instance_value param = {.kind = INSTANCE_PARAM, .name = intern(l, at, name.text, name.length), .type = TYPE_ANY};
    return formula_slot(l, instance_value_add(l, at, l->in.values, param));
}

static formula *parse_cause(parser *p, token name)
{
    const def *carried = find_def(p->l, KIND_CAUSE_PARAM, name.text, name.length);
    if (carried) {
        return leaf(p->l, OP_CAUSE_PARAM, TYPE_ANY, carried->column, NULL, NULL);
    }
    if (token_is(name, "ability") && !is_revision_1(p->l->rules)) {
        return of_kinds(leaf(p->l, OP_CAUSE_ABILITY, TYPE_NAME, 0, NULL, NULL), KIND_BIT(IRON_KIND_ABILITY));
    }
    suggestion closest = suggestion_for(name.text, name.length);
    const builtin_name *known = builtin_find(AMONG(CAUSE_MEMBERS), name, &closest);
    if (known) {
        return builtin_make(p, known, NULL, name);
    }
    suggest_kind(&closest, p->l, KIND_CAUSE_PARAM);
    const char *hint = suggestion_text(&closest);
    return parser_fail(p, name.text, "a cause has no '%.*s'%s", (int)name.length, name.text,
                       *hint ? hint : "; declare it under `cause_params`");
}

static formula *parse_item_param(parser *p, token name)
{
    const def *param = find_def(p->l, KIND_ITEM_PARAM, name.text, name.length);
    if (param && (param->column & KIND_BIT(IRON_KIND_ITEM))) {
        p->reads_item = true;
        return leaf(p->l, OP_ITEM_PARAM, is_revision_1(p->l->rules) ? TYPE_NUMBER : TYPE_ANY, param->name, NULL, NULL);
    }
    suggestion closest = suggestion_for(name.text, name.length);
    suggest_kind(&closest, p->l, KIND_ITEM_PARAM);
    return parser_fail(p, name.text, "no item has the param '%.*s'%s", (int)name.length, name.text,
                       suggestion_text(&closest));
}

static token take_member(parser *p)
{
    if (!parser_expect(p, ".")) {
        return (token){TOKEN_END, p->next.text, 0};
    }
    if (p->next.kind != TOKEN_NAME || p->next.length > MAX_NAME_LENGTH) {
        parser_fail(p, p->next.text, "a name of at most %d bytes is expected after the dot", MAX_NAME_LENGTH);
        return (token){TOKEN_END, p->next.text, 0};
    }
    return parser_take(p);
}

static formula *parse_prefixed(parser *p, token prefix)
{
    token name = take_member(p);
    if (name.kind == TOKEN_END) {
        return NULL;
    }
    if (token_is(prefix, "param")) {
        return parse_param(p, name);
    }
    if (token_is(prefix, "cause")) {
        return parse_cause(p, name);
    }
    return token_is(prefix, "item") ? parse_item_param(p, name) : builtin_member(p, AMONG(HERE_MEMBERS), NULL, name);
}

formula *parser_fail_name(parser *p, token name, const char *wanted, suggestion *closest)
{
    char meaning[MISPLACED_TEXT_SIZE];
    if (misplaced_name(p->l, name.text, name.length, true, meaning)) {
        return parser_fail(p, name.text, "'%.*s' cannot stand here, since it is %s", (int)name.length, name.text,
                           meaning);
    }
    return parser_fail(p, name.text, "unknown %s '%.*s'%s", wanted, (int)name.length, name.text,
                       suggestion_text(closest));
}

/* Definitions may have dots in their names. */
static token longest_known(const parser *p, token name)
{
    char meaning[MISPLACED_TEXT_SIZE];
    parser ahead = *p;
    token dotted = parser_extend_dotted(&ahead, name);
    return misplaced_name(p->l, dotted.text, dotted.length, false, meaning) ? dotted : name;
}

static formula *unknown_name(parser *p, token name)
{
    loader *l = p->l;
    int length = (int)name.length;
    if (find_def(l, IRON_KIND_ATTRIBUTE, name.text, name.length) ||
        find_def(l, IRON_KIND_VARIABLE, name.text, name.length)) {
        return parser_fail(p, name.text, "say whose '%.*s' this is, as in self.%.*s", length, name.text, length,
                           name.text);
    }
    if (token_is(name, "aim") && !is_revision_1(l->rules) && !find_def(l, IRON_KIND_TAG, name.text, name.length)) {
        return parser_fail(
            p, name.text,
            "'aim' can be read only in an ability, or a procedure that it calls: hand it on under `params`");
    }
    if (find_def(l, IRON_KIND_TAG, name.text, name.length)) {
        length = (int)parser_extend_dotted(p, name).length;
        return parser_fail(p, name.text, "'%.*s' is a tag: in a formula, ask for one as in has(self, %.*s)", length,
                           name.text, length, name.text);
    }
    suggestion closest = suggestion_for(name.text, name.length);
    builtin_find(AMONG(VALUES), name, &closest);
    suggest(&closest, "param");
    suggest(&closest, "cause");
    suggest_kind(&closest, l, KIND_SPAWN_NAME);
    suggest_kind(&closest, l, KIND_CONSTANT);
    suggest_kind(&closest, l, KIND_FORMULA);
    suggest_kind(&closest, l, KIND_SHEET);
    for (kind_set left = is_revision_1(l->rules) ? 0 : VALUE_KINDS; left; left &= left - 1) {
        suggest_kind(&closest, l, first_kind(left));
    }
    for (uint32_t i = 0; i < l->in.local_count; i++) {
        suggest(&closest, symbol_text(l->rules, l->in.locals[i].name));
    }
    for (uint32_t i = 0; l->in.values && i < l->in.values->count; i++) {
        if (l->in.values->at[i].kind == INSTANCE_VARIABLE) {
            suggest(&closest, symbol_text(l->rules, l->in.values->at[i].name));
        }
    }
    return parser_fail_name(p, longest_known(p, name), "name", &closest);
}

formula *formula_aim(loader *l, unit_member axis)
{
    return leaf(l, OP_AIM, TYPE_NUMBER, axis, NULL, NULL);
}

bool means_aim(const loader *l, token name)
{
    int owner = l->in.owner ? l->in.owner->kind : KIND_ANY;
    return token_is(name, "aim") && !is_revision_1(l->rules) &&
           (owner == IRON_KIND_ABILITY || owner == IRON_KIND_PROCEDURE) && !scope_local(l, name.text, name.length) &&
           !scope_instance_value(l, INSTANCE_VARIABLE, name.text, name.length) &&
           !find_def(l, KIND_SPAWN_NAME, name.text, name.length) && !is_named_value(l, name);
}

static formula *parse_aim(parser *p, token name)
{
    token axis = parser_accept(p, ".") ? parser_take(p) : name;
    if (!token_is(axis, "x") && !token_is(axis, "y")) {
        return parser_fail(p, name.text, "'aim' is a point: a formula reads aim.x and aim.y");
    }
    return formula_aim(p->l, token_is(axis, "x") ? MEMBER_X : MEMBER_Y);
}

formula *formula_local(loader *l, uint32_t index)
{
    const local *found = &l->in.locals[index];
    return also_reads(of_kinds(leaf(l, OP_LOCAL, found->type, index, NULL, NULL), found->kinds), READS_LOCAL);
}

formula *parse_name(parser *p, token name)
{
    loader *l = p->l;
    uint32_t number = scope_local(l, name.text, name.length);
    if (number && l->in.locals[number - 1].type == TYPE_NAME && is_revision_1(l->rules)) {
        suggestion none = suggestion_for(name.text, name.length);
        return parser_fail_name(p, name, "name", &none);
    }
    if (number) {
        return formula_local(l, number - 1);
    }
    number = scope_instance_value(l, INSTANCE_VARIABLE, name.text, name.length);
    if (number) {
        return formula_slot(l, number - 1);
    }
    const def *spawned = find_def(l, KIND_SPAWN_NAME, name.text, name.length);
    if (spawned) {
        return also_reads(leaf(l, OP_NAMED, TYPE_UNIT, 0, spawned, NULL), READS_ANYONE);
    }
    if (means_aim(l, name)) {
        return parse_aim(p, name);
    }
    if (begins_sheet_read(p, name)) {
        return parse_sheet_read(p, name);
    }
    if (is_named_value(l, name)) {
        return parse_named_value(p, name);
    }
    if (token_is(name, "param") || token_is(name, "cause") || token_is(name, "item") || token_is(name, "here")) {
        return parse_prefixed(p, name);
    }
    const builtin_name *known = builtin_find(AMONG(VALUES), name, NULL);
    formula *made = known ? builtin_make(p, known, NULL, name) : parse_definition_name(p, name);
    return known || made ? made : unknown_name(p, name);
}

/* An argument or a param may hold a unit or a name. What a unit can have comes first. */
static bool means_param(const parser *p, const formula *of, token name)
{
    const loader *l = p->l;
    bool is_velocity = token_is(name, "velocity") && token_is(p->next, ".");
    return of->type == TYPE_NAME ||
           (of->type == TYPE_ANY && !is_revision_1(l->rules) && find_def(l, KIND_ITEM_PARAM, name.text, name.length) &&
            !find_def(l, IRON_KIND_ATTRIBUTE, name.text, name.length) &&
            !find_def(l, IRON_KIND_VARIABLE, name.text, name.length) && !token_is(name, "position") && !is_velocity &&
            !token_is(name, "type") && !builtin_find(AMONG(UNIT_MEMBERS), name, NULL));
}

formula *parse_member(parser *p, const formula *of, token name)
{
    loader *l = p->l;
    if (means_param(p, of, name)) {
        return parse_param_of(p, of, name);
    }
    bool may_be_name = of->type == TYPE_ANY && !is_revision_1(l->rules);
    of = formula_as_unit(l, parser_place(p, of->text), of);
    if (!of) {
        return NULL;
    }
    const attribute_def *attribute = find_def(l, IRON_KIND_ATTRIBUTE, name.text, name.length);
    if (attribute) {
        return leaf(l, OP_ATTRIBUTE, TYPE_NUMBER, 0, attribute, of);
    }
    const variable_def *variable = find_def(l, IRON_KIND_VARIABLE, name.text, name.length);
    if (variable && (variable->type == TYPE_TABLE || variable->type == TYPE_LIST)) {
        return of_kinds(leaf(l, OP_TABLE, variable->type, variable->id.name, variable, of), variable->kinds);
    }
    if (variable) {
        return of_kinds(leaf(l, OP_UNIT_FIX, variable->type, 0, variable, of), variable->kinds);
    }
    if (token_is(name, "type") && !is_revision_1(l->rules)) {
        return of_kinds(leaf(l, OP_TYPE_OF, TYPE_NAME, 0, NULL, of), KIND_BIT(IRON_KIND_UNIT));
    }
    if (token_is(name, "position") || (token_is(name, "velocity") && !is_revision_1(l->rules))) {
        builtin_names axes = token_is(name, "position") ? AMONG(POSITION_MEMBERS) : AMONG(VELOCITY_MEMBERS);
        token axis = take_member(p);
        return axis.kind == TOKEN_END ? NULL : builtin_member(p, axes, of, axis);
    }
    suggestion closest = suggestion_for(name.text, name.length);
    const builtin_name *known = builtin_find(AMONG(UNIT_MEMBERS), name, &closest);
    if (known) {
        return builtin_make(p, known, of, name);
    }
    suggest_kind(&closest, l, IRON_KIND_ATTRIBUTE);
    suggest_kind(&closest, l, IRON_KIND_VARIABLE);
    if (may_be_name) {
        suggest_kind(&closest, l, KIND_ITEM_PARAM);
    }
    return parser_fail_name(p, name, may_be_name ? "attribute, variable or param" : "attribute", &closest);
}
