#include "sim/rules/load/shortcuts.h"

#include "sim/rules/model/effects.h"

/* Named formulas share their nodes, so a short text can be a vast tree. One of more nodes than this has no shortcut. */
enum { MOST_NODES = 64 };

static bool is_bearer(const formula *who)
{
    return who->op == OP_SELF || who->op == OP_TARGET;
}

/* ---- Plain effects */

static bool add_term(simple_sum *sum, const formula *read, iron_fix by, bool divides)
{
    if (read->op == OP_NEGATE) {
        read = read->operands[0];
        by = fix_sub(0, by);
    }
    bool is_attribute =
        read->op == OP_ATTRIBUTE && (is_bearer(read->operands[0]) || read->operands[0]->op == OP_SOURCE);
    if (sum->count == MAX_SIMPLE_TERMS || !(is_attribute || read->op == OP_LEVEL || read->op == OP_INSTANCE_VALUE)) {
        return false;
    }
    sum->terms[sum->count++] = (simple_term){read, by, divides};
    return true;
}

/* `sign` is 1 or -1. Rounding is the same on both sides of zero, so it can move into a term's constant. */
static bool add_formula(simple_sum *sum, const formula *f, int sign, int *nodes_left)
{
    if (--*nodes_left < 0) {
        return false;
    }
    switch (f->op) {
    case OP_CONSTANT:
        sum->constant = fix_add(sum->constant, is_small_term(f->value) ? sign * f->value : 0);
        return is_small_term(f->value);
    case OP_NEGATE:
        return add_formula(sum, f->operands[0], -sign, nodes_left);
    case OP_ADD:
    case OP_SUBTRACT:
        return add_formula(sum, f->operands[0], sign, nodes_left) &&
               add_formula(sum, f->operands[1], f->op == OP_ADD ? sign : -sign, nodes_left);
    case OP_MULTIPLY:
    case OP_DIVIDE: {
        bool is_swapped = f->op == OP_MULTIPLY && f->operands[0]->op == OP_CONSTANT;
        const formula *by = f->operands[!is_swapped];
        return by->op == OP_CONSTANT && by->value != 0 && is_small_term(by->value) &&
               add_term(sum, f->operands[is_swapped], sign * by->value, f->op == OP_DIVIDE);
    }
    default:
        return add_term(sum, f, sign * FIX_ONE, false);
    }
}

static bool sum_reads(const simple_sum *sum, const attribute_def *attribute)
{
    for (uint32_t i = 0; i < sum->count; i++) {
        if (sum->terms[i].read->op == OP_ATTRIBUTE && sum->terms[i].read->def == attribute) {
            return true;
        }
    }
    return false;
}

/* All the amounts are worked out before any is written, so none may depend on an earlier one. */
static bool make_plain_hit(effect_def *d, uint32_t index)
{
    modifier *m = &d->modifiers.at[index];
    int nodes_left = MOST_NODES;
    bool is_plain = m->change.op == OPERATION_ADD && !m->condition && m->attribute->is_plain_to_hit &&
                    add_formula(&m->simple, m->change.amount, 1, &nodes_left);
    for (uint32_t i = 0; is_plain && i < index; i++) {
        const attribute_def *earlier = d->modifiers.at[i].attribute;
        is_plain = earlier != m->attribute && !sum_reads(&m->simple, earlier);
    }
    return is_plain;
}

static bool applies_plainly(const iron_rules *rules, const effect_def *d)
{
    for (uint32_t i = 0; i < d->values.count; i++) {
        if (d->values.at[i].kind != INSTANCE_PARAM) {
            return false;
        }
    }
    return !d->has_checks && !d->cues.count && !d->removes.count && !d->on_apply.actions.count &&
           !rules->intercepts_effects;
}

static bool make_plain(const iron_rules *rules, effect_def *d)
{
    bool is_plain = d->modifiers.count > 0 && d->modifiers.count <= MAX_PLAIN_MODIFIERS;
    for (uint32_t i = 0; is_plain && i < d->modifiers.count; i++) {
        const attribute_def *attribute = d->modifiers.at[i].attribute;
        is_plain = d->holds ? attribute->is_plain && !attribute->sees_arrivals && !attribute->follows_bounds
                            : make_plain_hit(d, i);
    }
    if (d->holds) {
        return is_plain && !d->reacts && !d->grants.tags.count && !d->grants.abilities.count;
    }
    return is_plain && !d->on_execute.actions.count && (d->duration || applies_plainly(rules, d));
}

/* ---- Formulas that need not be evaluated again while what they read stays the same */

static bool is_holder(const formula *who)
{
    return who->op == OP_TEAM_UNIT || who->op == OP_PLAYER_UNIT || (who->op == OP_CONSTANT && who->value < 0);
}

/* No cycle can lead through it. */
static bool stands_alone(const attribute_def *read)
{
    const attribute_def *bounds[] = {read->min.attribute, read->max.attribute};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        if (bounds[i] && (bounds[i]->follows_others || bounds[i]->follows_bounds)) {
            return false;
        }
    }
    return !read->follows_others && !read->meta;
}

static bool node_is_silent(const formula *f)
{
    if (f->op >= OP_FIRST_OF_UNIT) {
        const formula *who = f->operands[0];
        bool is_known = f->op == OP_UNIT_WHOLE || f->op == OP_HAS ||
                        (f->op == OP_UNIT_FIX && (f->def || f->value == MEMBER_LEVEL)) ||
                        (f->op == OP_ATTRIBUTE && stands_alone(f->def));
        return is_known && (is_bearer(who) || who->op == OP_SOURCE || is_holder(who));
    }
    switch (f->op) {
    case OP_DIVIDE:
    case OP_MODULO:
        return f->operands[1]->op == OP_CONSTANT && f->operands[1]->value != 0;
    case OP_SQRT:
    case OP_POW:
    case OP_SHEET:
        return false;
    case OP_SELF:
    case OP_SOURCE:
    case OP_TARGET:
    case OP_LEVEL:
    case OP_STACKS:
    case OP_INSTANCE_VALUE:
    case OP_ITEM_PARAM:
        return true;
    default:
        return f->op <= OP_LAST_PURE;
    }
}

static bool tree_is_silent(const formula *f, int *nodes_left)
{
    bool is_silent = --*nodes_left >= 0 && node_is_silent(f);
    for (uint32_t i = 0; is_silent && i < f->count; i++) {
        is_silent = tree_is_silent(f->operands[i], nodes_left);
    }
    return is_silent;
}

/* Evaluating it cannot fault, and it reads no unit but its bearer, its source, and the world, teams and players. */
static bool modifier_is_silent(const modifier *m)
{
    int nodes_left = MOST_NODES;
    return tree_is_silent(m->change.amount, &nodes_left) &&
           (!m->condition || tree_is_silent(m->condition, &nodes_left));
}

static void mark_held_modifiers(effect_def *d, bool *is_noisy)
{
    for (uint32_t i = 0; d->holds && i < d->modifiers.count; i++) {
        modifier *m = &d->modifiers.at[i];
        bool is_silent = modifier_is_silent(m);
        bool is_summed = m->change.op != OPERATION_COMPOUND && m->change.op != OPERATION_OVERRIDE && !m->group;
        m->is_steady = is_silent && is_summed && !m->live && !d->ongoing;
        is_noisy[m->attribute->id.index] |= !is_silent;
    }
}

/* ---- Upgrades */

static bool is_quiet(const attribute_def *attribute, const bool *is_noisy)
{
    return !attribute || (!attribute->regen && !attribute->meta && !is_noisy[attribute->id.index]);
}

/* Whether refreshing it, and those that it bounds, does nothing at all when their inputs are as they were. */
static bool refreshes_quietly(const attribute_def *attribute, const bool *is_noisy)
{
    bool quietly = is_quiet(attribute, is_noisy) && !attribute->follows_bounds;
    for (uint32_t i = 0; quietly && i < attribute->bounded.count; i++) {
        const attribute_def *pool_of = attribute->bounded.at[i];
        const attribute_def *other =
            pool_of->min.attribute == attribute ? pool_of->max.attribute : pool_of->min.attribute;
        quietly = is_quiet(pool_of, is_noisy) && !pool_of->bounded.count && (!other || other == attribute);
    }
    return quietly;
}

static bool is_upgrade(const effect_def *d, const bool *can_be_upgraded)
{
    bool is = (d->live & ~READS_SELF) == READS_ANYONE && !d->ongoing && !d->remove_when && !d->grants.abilities.count;
    for (uint32_t i = 0; is && i < d->modifiers.count; i++) {
        is = !d->modifiers.at[i].live || can_be_upgraded[d->modifiers.at[i].attribute->id.index];
    }
    return is;
}

static void mark_upgrades(loader *l, const bool *is_noisy)
{
    const def_list *attributes = &l->rules->defs[IRON_KIND_ATTRIBUTE];
    const def_list *effects = &l->rules->defs[IRON_KIND_EFFECT];
    bool *can_be_upgraded = pool_take(&l->scratch, attributes->count, sizeof(bool));
    bool *is_upgraded = pool_take(&l->scratch, attributes->count, sizeof(bool));
    if (!can_be_upgraded || !is_upgraded) {
        return;
    }
    for (uint32_t i = 0; i < attributes->count; i++) {
        can_be_upgraded[i] = refreshes_quietly((const attribute_def *)attributes->at[i], is_noisy);
    }
    for (uint32_t i = 0; i < effects->count; i++) {
        effect_def *d = (effect_def *)effects->at[i];
        d->is_upgrade = is_upgrade(d, can_be_upgraded);
        for (uint32_t j = 0; d->is_upgrade && j < d->modifiers.count; j++) {
            is_upgraded[d->modifiers.at[j].attribute->id.index] |= d->modifiers.at[j].live;
        }
    }
    for (uint32_t i = 0; i < attributes->count; i++) {
        const attribute_def *attribute = (const attribute_def *)attributes->at[i];
        const attribute_def *limit_of = attribute->max.attribute ? attribute->max.attribute : attribute->min.attribute;
        if (attribute->watched && (is_upgraded[i] || (limit_of && is_upgraded[limit_of->id.index]))) {
            APPEND(l->memory, l->rules->upgraded, (const void *)&attributes->at[i]);
        }
    }
}

void shortcuts_link(loader *l)
{
    const def_list *effects = &l->rules->defs[IRON_KIND_EFFECT];
    /* By attribute: some effect holds a modifier on it that is not silent. */
    bool *is_noisy = pool_take(&l->scratch, l->rules->defs[IRON_KIND_ATTRIBUTE].count, sizeof(bool));
    if (!is_noisy || l->result != IRON_OK || l->memory->failed) {
        return;
    }
    for (uint32_t i = 0; i < effects->count; i++) {
        effect_def *d = (effect_def *)effects->at[i];
        d->is_plain = make_plain(l->rules, d);
        d->is_single = d->is_plain && d->modifiers.count == 1 && d->modifiers.at[0].is_fixed &&
                       d->modifiers.at[0].simple.constant != 0 && !d->values.count && !l->rules->carried.count;
        mark_held_modifiers(d, is_noisy);
    }
    mark_upgrades(l, is_noisy);
}
