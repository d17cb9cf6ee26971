#include "sim/world/abilities/costs.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/kernel/upcalls.h"

static const item_def *consumable_of(const iron_world *w, const grant *g)
{
    const item_def *used = rules_def(w->rules, IRON_KIND_ITEM, g->item);
    return used && used->consumable && unit_type(w, grant_owner(w, g))->inventory ? used : NULL;
}

bool costs_check(iron_world *w, const context *c, const grant *g, const ability_def *ability, uint32_t at_stage,
                 price *priced)
{
    const named_formulas *costs = &ability->stages.at[at_stage].cost;
    const item_def *consumed = consumable_of(w, g);
    unit *u = grant_owner(w, g);
    bool covered = !consumed || inventory_count(w, u->player, consumed) > 0;
    for (uint32_t i = 0; i < costs->count; i++) {
        iron_fix cost = priced->attributes[i] = evaluate(w, c, costs->at[i].value);
        if (cost > 0 &&
            (attribute_base(w, u, costs->at[i].def) < cost || attribute_current(w, u, costs->at[i].def) < cost)) {
            covered = false;
        }
    }
    for (uint32_t i = 0; i < ability->item_cost.count; i++) {
        const named_formula *cost = &ability->item_cost.at[i];
        priced->items[i] = evaluate_count(w, c, cost->value, 0);
        covered = covered && inventory_count(w, u->player, cost->def) >= priced->items[i] + (cost->def == consumed);
    }
    for (uint32_t i = 0; i < ability->custom_costs.count; i++) {
        covered = holds(w, c, ability->custom_costs.at[i].condition) && covered;
    }
    return covered;
}

void costs_pay(iron_world *w, const context *c, run *r, const price *priced)
{
    const ability_def *ability = ability_of(w, r);
    const named_formulas *costs = &ability->stages.at[r->stage].cost;
    const item_def *consumed = consumable_of(w, run_grant(w, r));
    unit *u = run_owner(w, r);
    context paying = *c;
    paying.stops_with_run = false;
    for (uint32_t i = 0; i < costs->count; i++) {
        attribute_write(w, c, u, costs->at[i].def, OPERATION_ADD, fix_sub(0, priced->attributes[i]));
    }
    for (uint32_t i = 0; i < ability->item_cost.count; i++) {
        inventory_add(w, c, u->player, ability->item_cost.at[i].def, -priced->items[i]);
    }
    if (consumed) {
        inventory_add(w, c, u->player, consumed, -1);
    }
    for (uint32_t i = 0; i < ability->custom_costs.count && is_live(u); i++) {
        hook_run(w, &paying, &ability->custom_costs.at[i].pay);
    }
}

static void list_cost(cost_list *listed, iron_name name, iron_fix amount, iron_fix held)
{
    listed->held[listed->count] = held;
    listed->costs[listed->count++] = (iron_param){name, amount};
}

static void list_item(const iron_world *w, const unit *u, const item_def *item, int64_t count, cost_list *listed)
{
    list_cost(listed, item->id.hash, count * FIX_ONE, inventory_count(w, u->player, item) * FIX_ONE);
}

void costs_list(const iron_world *world, const grant *g, const ability_def *ability, uint32_t at_stage,
                const price *priced, cost_list *listed)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    const named_formulas *costs = &ability->stages.at[at_stage].cost;
    const item_def *used = rules_def(w->rules, IRON_KIND_ITEM, g->item);
    unit *u = grant_owner(w, g);
    listed->count = 0;
    for (uint32_t i = 0; i < costs->count; i++) {
        iron_fix held = fix_min(attribute_base(w, u, costs->at[i].def), attribute_current(w, u, costs->at[i].def));
        list_cost(listed, symbol_hash(w->rules, costs->at[i].name), priced->attributes[i], held);
    }
    for (uint32_t i = 0; i < ability->item_cost.count; i++) {
        list_item(w, u, ability->item_cost.at[i].def, priced->items[i], listed);
    }
    if (used && used->consumable) {
        list_item(w, u, used, 1, listed);
    }
    read_only_end(w, &before);
}
