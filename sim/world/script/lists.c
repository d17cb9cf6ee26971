#include "sim/world/script/lists.h"

#include "sim/rules/model/script.h"
#include "sim/world/effects/reviews.h"
#include "sim/world/kernel/lists.h"
#include "sim/world/kernel/work.h"
#include "sim/world/units/units.h"

static rules_list open_to_read(iron_world *w, const context *c, const formula *variable)
{
    return list_open(w, evaluate_table(w, c, variable), variable);
}

/* Whether `count` elements from `index` on are in the list. */
static bool check_range(iron_world *w, const context *c, const rules_list *of, int64_t index, int64_t count)
{
    bool is_inside = index >= 0 && index + count <= of->size;
    if (!is_inside && of->owner) {
        fault(w, c, IRON_FAULT_DOMAIN);
    }
    return is_inside && of->owner;
}

iron_fix list_reading(iron_world *w, const context *c, const formula *f)
{
    rules_list read = open_to_read(w, c, f->operands[0]);
    if (f->op == OP_SIZE) {
        return fix_from_int(read.size);
    }
    iron_fix operand = evaluate(w, c, f->operands[1]);
    if (f->op == OP_ELEMENT) {
        return check_range(w, c, &read, fix_to_int(operand), 1) ? list_get(w, &read, fix_to_int(operand)) : 0;
    }
    work_charge(w, (uint32_t)(read.size / UNITS_PER_WORK));
    for (int64_t i = 0; i < read.size; i++) {
        if (list_get(w, &read, i) == operand) {
            return fix_from_int(i);
        }
    }
    return -FIX_ONE;
}

void list_edit(iron_world *w, const context *c, const formula *place, operation op, iron_fix amount)
{
    rules_list edited = open_to_read(w, c, place->operands[0]);
    int64_t index = fix_to_int(evaluate(w, c, place->operands[1]));
    if (check_range(w, c, &edited, index, 1)) {
        list_set(w, &edited, index, edit_apply(op, list_get(w, &edited, index), amount));
        note_owner(w, edited.owner);
    }
}

void verb_append(iron_world *w, const context *c, const action *done, unit *u)
{
    const append_action *a = (const append_action *)done;
    iron_fix values[MAX_PARAMS];
    (void)u;
    /* The holder of a team or a player is made when it is first written to. */
    record *owner =
        a->list->count ? (record *)unit_find_or_hold(w, evaluate_unit(w, c, a->list->operands[0])) : c->instance;
    for (uint32_t i = 0; i < a->added.count; i++) {
        values[i] = evaluate(w, c, a->added.at[i]);
    }
    rules_list to = list_open(w, owner, a->list);
    int64_t index = a->index ? fix_to_int(evaluate(w, c, a->index)) : to.size;
    if (check_range(w, c, &to, index, 0)) {
        list_add(w, c, &to, index, values, a->added.count);
        note_owner(w, owner);
        settle(w, c);
    }
}

void verb_pop(iron_world *w, const context *c, const action *done, unit *u)
{
    const take_action *a = (const take_action *)done;
    iron_fix values[MAX_OPERANDS] = {0};
    rules_list from = open_to_read(w, c, a->list);
    int64_t index = fix_to_int(evaluate_or(w, c, a->index, 0));
    uint32_t count = a->as.count ? a->as.count : 1;
    (void)u;
    if (check_range(w, c, &from, index, count)) {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = list_get(w, &from, index + i);
        }
        list_take(w, &from, index, count);
        note_owner(w, from.owner);
        settle(w, c);
    }
    for (uint32_t i = 0; i < a->as.count; i++) {
        binding_set(w, c, a->as.at[i], values[i]);
    }
}

/* It goes through the list as it was, whatever the actions do to it. */
void verb_for(iron_world *w, const context *c, const action *done, unit *u)
{
    const take_action *a = (const take_action *)done;
    rules_list of = open_to_read(w, c, a->list);
    span values = span_of_list(w, c, &of);
    (void)u;
    for (uint32_t first = 0; first + a->as.count <= values.count && actions_may_go_on(c) && work_spend(w, c);
         first += a->as.count) {
        for (uint32_t i = 0; i < a->as.count; i++) {
            binding_set(w, c, a->as.at[i], values.at[first + i].value);
        }
        actions_continue(w, c, &a->base.body);
    }
    span_drop(w, values);
}
