/* The functions that a formula may call. */
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/formulas/parser.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/script.h"

#include <string.h>

/* A signature has a letter an argument: n a number, u a unit, t a table or a list, l a list, v any value, and a capital
 * for a name, as in NAME_KINDS. */
typedef struct function {
    const char *name, *signature;
    opcode op;
    value_type type;
    uint8_t reads;
    uint32_t revision; /* the first that has it */
} function;

static const function FUNCTIONS[] = {
    {"min", "nn*", OP_MIN, TYPE_NUMBER, 0, 1},
    {"max", "nn*", OP_MAX, TYPE_NUMBER, 0, 1},
    {"clamp", "nnn", OP_CLAMP, TYPE_NUMBER, 0, 1},
    {"abs", "n", OP_ABS, TYPE_NUMBER, 0, 1},
    {"floor", "n", OP_FLOOR, TYPE_NUMBER, 0, 1},
    {"ceil", "n", OP_CEIL, TYPE_NUMBER, 0, 1},
    {"round", "n", OP_ROUND, TYPE_NUMBER, 0, 1},
    {"sqrt", "n", OP_SQRT, TYPE_NUMBER, 0, 1},
    {"pow", "nn", OP_POW, TYPE_NUMBER, 0, 1},
    {"sin", "n", OP_SIN, TYPE_NUMBER, 0, 1},
    {"cos", "n", OP_COS, TYPE_NUMBER, 0, 1},
    {"atan2", "nn", OP_ATAN2, TYPE_NUMBER, 0, 1},
    {"turn", "nn", OP_TURN, TYPE_NUMBER, 0, 1},
    {"if", "nvv", OP_IF, TYPE_ANY, 0, 1},
    {"random", "nn", OP_RANDOM, TYPE_NUMBER, READS_RANDOM, 1},
    {"curve", "Cn", OP_CURVE, TYPE_NUMBER, 0, 1},
    {"team", "n", OP_SAME, TYPE_TEAM, 0, 1},
    {"player", "n", OP_SAME, TYPE_PLAYER, 0, 1},
    {"size", "t", OP_SIZE, TYPE_NUMBER, READS_ANYONE, 1},
    {"index_of", "lv", OP_INDEX_OF, TYPE_NUMBER, READS_ANYONE, 2},
    {"enabled", "F", OP_ENABLED, TYPE_NUMBER, READS_ANYONE, 1},
    {"has", "uT", OP_HAS, TYPE_NUMBER, 0, 1},
    {"count", "uT", OP_COUNT, TYPE_NUMBER, 0, 1},
    {"stacks_of", "uE", OP_STACKS_OF, TYPE_NUMBER, 0, 1},
    {"instances", "uE", OP_INSTANCES, TYPE_NUMBER, 0, 1},
    {"remaining", "uE", OP_REMAINING, TYPE_NUMBER, READS_TIME, 1},
    {"granted", "uA", OP_GRANTED, TYPE_NUMBER, 0, 1},
    {"active", "uA", OP_ACTIVE, TYPE_NUMBER, 0, 1},
    {"cooldown", "uA", OP_COOLDOWN, TYPE_NUMBER, READS_TIME, 1},
    {"charges", "uA", OP_CHARGES, TYPE_NUMBER, READS_TIME, 1},
    {"next_stage", "uA", OP_NEXT_STAGE, TYPE_NUMBER, READS_TIME, 1},
    {"exists", "u", OP_EXISTS, TYPE_NUMBER, 0, 1},
    {"is", "uU", OP_IS, TYPE_NUMBER, 0, 1},
    {"ready", "u", OP_READY, TYPE_NUMBER, 0, 1},
    {"frozen", "u", OP_FROZEN, TYPE_NUMBER, READS_TIME, 2},
    {"reached", "uMS", OP_REACHED, TYPE_NUMBER, 0, 1},
    {"axis", "uX", OP_AXIS, TYPE_NUMBER, READS_TIME, 1},
    {"pressed", "uB", OP_PRESSED, TYPE_NUMBER, READS_TIME, 1},
    {"carries", "uI", OP_CARRIES, TYPE_NUMBER, READS_ANYONE, 1},
    {"equipped", "uI", OP_EQUIPPED, TYPE_NUMBER, 0, 1},
    {"enemies", "uu", OP_ENEMIES, TYPE_NUMBER, READS_ANYONE, 1},
    {"distance", "uu", OP_DISTANCE, TYPE_NUMBER, 0, 1},
    {"sees", "uu", OP_SEES, TYPE_NUMBER, READS_ANYONE, 2},
    {"angle_to", "uu", OP_ANGLE_TO, TYPE_NUMBER, 0, 1},
    {"visible", "uu", OP_VISIBLE, TYPE_NUMBER, 0, 1},
    {"path_length", "unn", OP_PATH_LENGTH, TYPE_NUMBER, READS_ANYONE, 2},
    {"free", "nnn", OP_FREE, TYPE_NUMBER, READS_ANYONE, 2},
};

/* From revision 2 any unit may be an obstacle, and `visible` takes points too. */
static const function UNITS_VISIBLE = {"visible", "uu", OP_VISIBLE, TYPE_NUMBER, READS_ANYONE, 2};
static const function POINTS_VISIBLE = {"visible", "nnnn", OP_POINTS_VISIBLE, TYPE_NUMBER, READS_ANYONE, 2};

/* In the order of iron_kind. */
static const char NAME_KINDS[] = "TBXC.EAI.U.MSF";

static const formula *parse_operand(parser *p, char letter, opcode op)
{
    const formula *operand = letter == 'u' ? parse_unit(p) : parse_value(p);
    if (!operand) {
        return NULL;
    }
    bool is_list = operand->type == TYPE_LIST;
    bool is_wanted = letter == 't' || letter == 'l';
    if (letter == 'l' ? !is_list : (is_list || operand->type == TYPE_TABLE) != is_wanted) {
        return parser_fail(p, operand->text, "'%.*s' is %sa %s", (int)operand->length, operand->text,
                           is_wanted ? "not " : "", is_list || letter == 'l' ? "list" : "table");
    }
    return letter != 'n' || op == OP_IF || check_name_operands(p, OP_CONSTANT, &operand, 1) ? operand : NULL;
}

/* If either side of an `if` is a name, the other must be able to be one too. */
static formula *check_values(parser *p, formula *made, const formula *const *operands, opcode op)
{
    if (made && op == OP_INDEX_OF &&
        !check_storable(p->l, parser_place(p, operands[1]->text), operands[1], operands[0]->kinds)) {
        return NULL;
    }
    for (int i = 1; made && op == OP_IF && i <= 2; i++) {
        if (is_name_value(operands[i])) {
            made->type = TYPE_NAME;
            made->kinds |= operands[i]->kinds;
            made = check_storable(p->l, parser_place(p, operands[3 - i]->text), operands[3 - i], operands[i]->kinds)
                       ? made
                       : NULL;
        }
    }
    return made;
}

static formula *with_name(loader *l, const formula *reading, const formula *name, int kind)
{
    const formula *operands[] = {reading, name};
    formula *made = formula_make(l, OP_WITH_NAME, TYPE_NUMBER, operands, 2);
    if (made) {
        made->value = kind;
    }
    return made;
}

static formula *wrong_count(parser *p, const function *called, size_t wanted, bool more)
{
    return parser_fail(p, p->next.text, "%s takes %s%zu argument%s", called->name, more ? "from 2 to " : "",
                       more ? (size_t)MAX_OPERANDS : wanted, wanted == 1 ? "" : "s");
}

static formula *parse_arguments(parser *p, const function *called)
{
    const formula *operands[MAX_OPERANDS];
    const def *named[2] = {NULL, NULL};
    const formula *computed = NULL;
    int computed_kind = 0;
    uint32_t count = 0;
    size_t wanted = strcspn(called->signature, "*");
    bool more = called->signature[wanted] == '*';
    for (size_t i = 0; i < wanted || (more && i < MAX_OPERANDS && token_is(p->next, ",")); i++) {
        char letter = (char)(i < wanted ? called->signature[i] : 'n');
        const char *kind = strchr(NAME_KINDS, letter);
        if (token_is(p->next, ")")) {
            return wrong_count(p, called, wanted, more);
        }
        if (i > 0 && !parser_expect(p, ",")) {
            return NULL;
        }
        const void *argument = NULL;
        if (kind) {
            const def **place = &named[named[0] != NULL];
            computed_kind = (int)(kind - NAME_KINDS);
            computed = parse_name_argument(p, computed_kind, place);
            if (computed && !(KIND_BIT(computed_kind) & VALUE_KINDS)) {
                return parser_fail(p, computed->text, "%s takes the name of %s %s as it is written", called->name,
                                   kind_article(computed_kind), kind_text(computed_kind));
            }
            argument = computed ? (const void *)computed : *place;
        } else {
            argument = operands[count++] = parse_operand(p, letter, called->op);
        }
        if (!argument) {
            return NULL;
        }
    }
    if (token_is(p->next, ",")) {
        return wrong_count(p, called, wanted, more);
    }
    formula *made = parser_expect(p, ")") ? formula_make(p->l, called->op, called->type, operands, count) : NULL;
    if (made) {
        made->def = named[0];
        made->second_def = named[1];
        made->reads |= called->reads;
    }
    made = called->op >= OP_FIRST_OF_UNIT ? formula_reads_unit(made) : check_values(p, made, operands, called->op);
    return computed ? with_name(p->l, made, computed, computed_kind) : made;
}

static formula *parse_extension(parser *p, const callback_def *extension)
{
    const char *numbers = "nnnnnnnn";
    function called = {extension->id.text,
                       numbers + MAX_OPERANDS - extension->argument_count,
                       OP_EXTENSION,
                       TYPE_ANY,
                       READS_ANYONE | READS_TIME,
                       1};
    formula *made = parse_arguments(p, &called);
    if (made) {
        made->def = extension;
    }
    return made;
}

static formula *parse_base(parser *p)
{
    formula *read = parse_value(p);
    if (!read || !parser_expect(p, ")")) {
        return NULL;
    }
    if (read->op != OP_ATTRIBUTE) {
        return parser_fail(p, read->text, "base takes an attribute, as in base(self.health)");
    }
    read->op = OP_BASE;
    read->method = formula_method(read);
    return read;
}

/* A snapshot's field is named by what it reads, however that is spaced. */
static symbol snapshot_name(parser *p, const formula *read)
{
    char name[MAX_NAME_LENGTH];
    size_t length = 0;
    for (token word = token_at(read->text); word.text < read->text + read->length;
         word = token_at(word.text + word.length)) {
        if (length + word.length > sizeof name) {
            parser_fail(p, read->text, "a snapshot's text has at most %d bytes", MAX_NAME_LENGTH);
            return 0;
        }
        memcpy(name + length, word.text, word.length);
        length += word.length;
    }
    return intern(p->l, parser_place(p, read->text), name, length);
}

static formula *parse_snapshot(parser *p, token name)
{
    loader *l = p->l;
    if (l->in.kind != IN_EFFECT) {
        return parser_fail(p, name.text, "snapshot can be used only inside an effect");
    }
    const formula *read = parse_value(p);
    if (!read || !parser_expect(p, ")")) {
        return NULL;
    }
    if (read->op < OP_FIRST_OF_UNIT || (read->reads & (READS_LOCAL | READS_RANDOM))) {
        return parser_fail(p, read->text, "snapshot takes a value of a unit, as in snapshot(source.power)");
    }
    instance_value taken = {INSTANCE_SNAPSHOT, snapshot_name(p, read), (value_type)read->type, read, NULL, read->kinds};
    if (read->op == OP_ATTRIBUTE && read->operands[0]->op == OP_SOURCE) {
        taken.of_source = read->def;
    }
    return taken.name ? formula_slot(l, instance_value_add(l, parser_place(p, name.text), l->in.values, taken)) : NULL;
}

static formula *parse_caused_by(parser *p)
{
    static const int kinds[] = {IRON_KIND_TAG, IRON_KIND_ABILITY, IRON_KIND_ITEM, IRON_KIND_EFFECT};
    token name = parser_take_dotted(p);
    suggestion closest = suggestion_for(name.text, name.length);
    for (size_t i = 0; name.length && i < COUNT_OF(kinds); i++) {
        const def *found = find_def(p->l, kinds[i], name.text, name.length);
        formula *made = found && parser_expect(p, ")") ? formula_make(p->l, OP_CAUSED_BY, TYPE_NUMBER, NULL, 0) : NULL;
        if (made) {
            made->def = found;
        }
        if (found) {
            return made;
        }
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        suggest_kind(&closest, p->l, kinds[i]);
    }
    return parser_fail_name(p, name, "tag, ability, item or effect", &closest);
}

/* Looks ahead to the closing bracket. */
static uint32_t count_arguments(const parser *p)
{
    uint32_t count = 1;
    int depth = 0;
    for (token word = p->next; word.kind != TOKEN_END && depth >= 0; word = token_at(word.text + word.length)) {
        depth += (token_is(word, "(") || token_is(word, "[")) - (token_is(word, ")") || token_is(word, "]"));
        count += depth == 0 && token_is(word, ",");
    }
    return count;
}

static formula *parse_function(parser *p, token name, const function *called)
{
    if (called->op == OP_VISIBLE && count_arguments(p) > 2) {
        called = &POINTS_VISIBLE;
    } else if (called->op == OP_VISIBLE && !is_revision_1(p->l->rules)) {
        called = &UNITS_VISIBLE;
    }
    if (called->revision > p->l->rules->info.revision) {
        return parser_fail(p, name.text, "the function '%s'%s needs `ironstep: %u` in the main file", called->name,
                           called == &POINTS_VISIBLE ? " between points" : "", (unsigned)called->revision);
    }
    return parse_arguments(p, called);
}

formula *parse_call(parser *p, token name)
{
    const callback_def *extension = find_def(p->l, KIND_FUNCTION, name.text, name.length);
    if (extension) {
        return parse_extension(p, extension);
    }
    formula *qualified = parse_qualified_name(p, name);
    if (qualified || p->failed) {
        return qualified;
    }
    if (token_is(name, "base")) {
        return parse_base(p);
    }
    if (token_is(name, "snapshot")) {
        return parse_snapshot(p, name);
    }
    if (token_is(name, "caused_by")) {
        return parse_caused_by(p);
    }
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (token_is(name, FUNCTIONS[i].name)) {
            return parse_function(p, name, &FUNCTIONS[i]);
        }
    }
    suggestion closest = suggestion_for(name.text, name.length);
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        suggest(&closest, FUNCTIONS[i].name);
    }
    suggest(&closest, "base");
    suggest(&closest, "snapshot");
    suggest(&closest, "caused_by");
    suggest_kind(&closest, p->l, KIND_FUNCTION);
    return parser_fail_name(p, name, "function", &closest);
}
