/* The value of a formula. */
#include "sim/world/abilities/activation.h"
#include "sim/world/attributes/attributes.h"
#include "sim/world/effects/effects.h"
#include "sim/world/kernel/entries.h"
#include "sim/world/kernel/random.h"
#include "sim/world/motion/readings.h"
#include "sim/world/script/calls.h"
#include "sim/world/script/lists.h"
#include "sim/world/script/readings.h"
#include "sim/world/units/features.h"
#include "sim/world/volumes/volumes.h"

int32_t evaluate_unit(iron_world *w, const context *c, const formula *f)
{
    switch (f->op) {
    case OP_SELF:
        return c->self;
    case OP_SOURCE:
        return c->source;
    case OP_TARGET:
        return c->target;
    default:
        break;
    }
    int64_t id = fix_to_int(evaluate(w, c, f));
    return id >= IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS - 1) && id <= INT32_MAX ? (int32_t)id : 0;
}

static bool caused_by(const iron_world *w, const context *c, const def *asked)
{
    const ability_def *by_ability = rules_def(w->rules, IRON_KIND_ABILITY, c->cause[CAUSE_ABILITY]);
    const item_def *by_item = rules_def(w->rules, IRON_KIND_ITEM, c->cause[CAUSE_ITEM]);
    const effect_def *by_effect = rules_def(w->rules, IRON_KIND_EFFECT, c->effect);
    if (asked->kind != IRON_KIND_TAG) {
        return asked == (const def *)by_ability || asked == (const def *)by_item || asked == (const def *)by_effect;
    }
    const tag_def *tag = (const tag_def *)asked;
    for (uint32_t i = 0; i < w->rules->carried.count; i++) {
        const def *carried = w->rules->carried.at[i];
        if (c->cause[CAUSE_CARRIED + i] && carried->kind == IRON_KIND_TAG &&
            tag_matches((const tag_def *)carried, tag)) {
            return true;
        }
    }
    return (by_ability && tags_match(&by_ability->tags, tag)) || (by_item && tags_match(&by_item->tags, tag)) ||
           (by_effect && tags_match(&by_effect->tags, tag));
}

static iron_fix item_param(const iron_world *w, const context *c, int64_t name)
{
    const named_constant *param = def_param(rules_def(w->rules, IRON_KIND_ITEM, c->cause[CAUSE_ITEM]), name);
    return param ? param->value->value : 0;
}

static NEVER_INLINE iron_fix param_of_name(iron_world *w, const context *c, const formula *f)
{
    iron_name name = (iron_name)evaluate(w, c, f->operands[0]);
    for (int kind = 0; kind <= IRON_KIND_PROCEDURE; kind++) {
        const named_constant *param =
            f->kinds & KIND_BIT(kind) ? def_param(rules_def_by_hash(w->rules, kind, name), f->value) : NULL;
        if (param) {
            return param->value->value;
        }
    }
    if (name) {
        fault(w, c, IRON_FAULT_MISSING_PARAM);
    }
    return 0;
}

static NEVER_INLINE iron_fix read_with_name(iron_world *w, const context *c, const formula *f)
{
    formula reading = *f->operands[0];
    reading.def = rules_def_by_hash(w->rules, (int)f->value, (iron_name)evaluate(w, c, f->operands[1]));
    return reading.def ? evaluate(w, c, &reading) : 0;
}

static iron_fix elapsed(const iron_world *w, const record *instance)
{
    if (is_in(w, instance, TABLE_RUN)) {
        return run_time(w, (const run *)instance);
    }
    if (is_in(w, instance, TABLE_EFFECT)) {
        return fix_from_int(effect_now(w, (const effect *)instance) - ((const effect *)instance)->since);
    }
    return is_in(w, instance, TABLE_VOLUME)
               ? fix_from_int(volume_now(w, (const volume *)instance) - ((const volume *)instance)->born)
               : 0;
}

static iron_fix read_run(const iron_world *w, const record *instance, opcode op)
{
    const run *r = (const run *)instance;
    if (!is_in(w, instance, TABLE_RUN)) {
        return 0;
    }
    if (op == OP_HELD) {
        return fix_from_int(run_is_holding(w, r) ? run_now(w, r) - r->held : r->held);
    }
    return fix_from_int(op == OP_STAGE ? r->stage + 1 : r->timed_out);
}

static iron_fix seat_of(const iron_world *w, const context *c)
{
    const unit *u = unit_find(w, c->self);
    if (c->seat) {
        return fix_from_int(c->seat - 1);
    }
    return u ? fix_from_int(u->player) : -FIX_ONE;
}

static iron_fix read_table(iron_world *w, const context *c, const formula *f)
{
    const formula *named = f->operands[0];
    const record *owner = evaluate_table(w, c, named);
    if (f->op == OP_SIZE) {
        return owner ? fix_from_int(entries_count(w, owner, (symbol)named->value)) : 0;
    }
    int32_t key = evaluate_unit(w, c, f->operands[1]);
    const entry *found = owner ? entry_find(w, owner, (symbol)named->value, key) : NULL;
    return found ? found->value : 0;
}

static iron_fix read_context(iron_world *w, const context *c, const formula *f)
{
    switch (f->op) {
    case OP_SELF:
        return c->self * FIX_ONE;
    case OP_SOURCE:
        return c->source * FIX_ONE;
    case OP_TARGET:
        return c->target * FIX_ONE;
    case OP_NAMED:
        return *row_cell(w->row, ((const def *)f->def)->column) * FIX_ONE;
    case OP_LEVEL:
        return c->level;
    case OP_STACKS:
        return c->stacks * FIX_ONE;
    case OP_VALUE:
        return c->value_is_hit ? c->hit->value : c->value;
    case OP_TICK:
        return w->now * FIX_ONE;
    case OP_PLAYER:
        return seat_of(w, c);
    case OP_LOCAL:
        return c->locals ? c->locals[f->value] : 0;
    case OP_INSTANCE_VALUE:
        return c->values ? c->values[f->value] : 0;
    case OP_MISSING_PARAM:
        fault(w, c, IRON_FAULT_MISSING_PARAM);
        return 0;
    case OP_ELAPSED:
        return elapsed(w, c->instance);
    case OP_HERE:
        return is_in(w, c->instance, TABLE_VOLUME) ? volume_member_value((const volume *)c->instance, f->value) : 0;
    case OP_AIM:
        return f->value == MEMBER_X ? aim_in_context(w, c).x : aim_in_context(w, c).y;
    case OP_INSTIGATOR:
        return c->instigator * FIX_ONE;
    case OP_CAUSE_ID:
        return c->cause[f->value] * FIX_ONE;
    case OP_CAUSE_ABILITY:
        return (iron_fix)symbol_hash(w->rules, c->cause[CAUSE_ABILITY]);
    case OP_CAUSE_PARAM:
        return c->cause[CAUSE_CARRIED + f->value - 1];
    case OP_CAUSED_BY:
        return fix_truth(caused_by(w, c, f->def));
    case OP_ITEM_PARAM:
        return item_param(w, c, f->value);
    case OP_ENABLED:
        return fix_truth(feature_row(w, f->def) != NULL);
    case OP_FREE:
        return place_is_free(w, c, f);
    case OP_POINTS_VISIBLE:
        return points_are_visible(w, c, f);
    case OP_PARAM_OF:
        return param_of_name(w, c, f);
    case OP_WITH_NAME:
        return read_with_name(w, c, f);
    case OP_ENTRY:
    case OP_SIZE:
    case OP_ELEMENT:
    case OP_INDEX_OF:
        return f->operands[0]->type == TYPE_LIST ? list_reading(w, c, f) : read_table(w, c, f);
    default:
        return read_run(w, c->instance, f->op);
    }
}

static iron_fix apply(iron_world *w, const context *c, const formula *f)
{
    iron_fix operands[MAX_OPERANDS];
    iron_fault failed = 0;
    operands[0] = operands[1] = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        operands[i] = evaluate(w, c, f->operands[i]);
    }
    if (f->op == OP_RANDOM && operands[1] < operands[0]) {
        fault(w, c, IRON_FAULT_DOMAIN);
        return 0;
    }
    if (f->op == OP_RANDOM) {
        return random_in_context(w, c, operands[0], operands[1]);
    }
    if (f->op == OP_EXTENSION) {
        return fix_max(extension_call(w, c, f->def, operands, 0), FIX_MIN);
    }
    iron_fix result = operator_apply(f, operands, &failed);
    if (failed) {
        fault(w, c, failed);
    }
    return result;
}

static iron_fix apply_simple(iron_world *w, const context *c, const formula *f)
{
    iron_fix first = evaluate(w, c, f->operands[0]);
    return operator_apply_simple(f->op, first, evaluate(w, c, f->operands[1]));
}

/* The commonest condition, without a branch on its operator. */
static iron_fix compare_constant(iron_world *w, const context *c, const formula *f)
{
    enum { LESS = 1, SAME = 2, MORE = 4 };
    static const uint8_t holds_when[] = {
        [OP_EQUAL] = SAME,   [OP_NOT_EQUAL] = LESS | MORE,    [OP_LESS] = LESS, [OP_LESS_EQUAL] = LESS | SAME,
        [OP_GREATER] = MORE, [OP_GREATER_EQUAL] = MORE | SAME};
    iron_fix value = evaluate(w, c, f->operands[0]);
    iron_fix constant = f->operands[1]->value;
    return fix_truth(holds_when[f->op] >> ((value >= constant) + (value > constant)) & 1);
}

static iron_fix decide_not(iron_world *w, const context *c, const formula *f)
{
    return fix_truth(!evaluate(w, c, f->operands[0]));
}

static iron_fix decide_and(iron_world *w, const context *c, const formula *f)
{
    return fix_truth(evaluate(w, c, f->operands[0]) && evaluate(w, c, f->operands[1]));
}

static iron_fix decide_or(iron_world *w, const context *c, const formula *f)
{
    return fix_truth(evaluate(w, c, f->operands[0]) || evaluate(w, c, f->operands[1]));
}

static iron_fix decide_if(iron_world *w, const context *c, const formula *f)
{
    return evaluate(w, c, f->operands[evaluate(w, c, f->operands[0]) ? 1 : 2]);
}

static iron_fix read_unit(iron_world *w, const context *c, const formula *f)
{
    const formula *who = f->operands[0];
    return unit_reading(w, c, f, unit_find(w, who->op == OP_SELF ? c->self : evaluate_unit(w, c, who)));
}

static ALWAYS_INLINE unit *own_unit(const iron_world *w, const context *c, const formula *f)
{
    return unit_find(w, f->operands[0]->op == OP_SELF ? c->self : c->target);
}

static iron_fix read_own_tag(iron_world *w, const context *c, const formula *f)
{
    unit *u = own_unit(w, c, f);
    return u && !c->own_tags ? fix_truth(tag_count(u, f->def) > 0) : unit_reading(w, c, f, u);
}

static iron_fix read_own_attribute(iron_world *w, const context *c, const formula *f)
{
    unit *u = own_unit(w, c, f);
    return u && !c->held_for ? attribute_current(w, u, f->def) : unit_reading(w, c, f, u);
}

static iron_fix read_own_exists(iron_world *w, const context *c, const formula *f)
{
    return fix_truth(own_unit(w, c, f) != NULL);
}

static iron_fix read_own_distance(iron_world *w, const context *c, const formula *f)
{
    const unit *u = unit_find(w, c->self);
    return u ? distance_as_read(w, u, unit_find(w, c->target)) : unit_reading(w, c, f, NULL);
}

/* `evaluate` reads a constant itself. */
evaluator *const EVALUATORS[METHOD_TOTAL] = {[METHOD_NOT] = decide_not,
                                             [METHOD_AND] = decide_and,
                                             [METHOD_OR] = decide_or,
                                             [METHOD_IF] = decide_if,
                                             [METHOD_SIMPLE] = apply_simple,
                                             [METHOD_COMPARE_CONSTANT] = compare_constant,
                                             [METHOD_OPERANDS] = apply,
                                             [METHOD_CONTEXT] = read_context,
                                             [METHOD_UNIT] = read_unit,
                                             [METHOD_OWN_TAG] = read_own_tag,
                                             [METHOD_OWN_ATTRIBUTE] = read_own_attribute,
                                             [METHOD_OWN_EXISTS] = read_own_exists,
                                             [METHOD_OWN_DISTANCE] = read_own_distance};
