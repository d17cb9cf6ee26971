/* Formulas that a host compiles for itself, and evaluates without changing the world. */
#include "base/error.h"
#include "sim/rules/load/formulas/alone.h"
#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/read_only.h"

#include <ironstep/query.h>

struct iron_formula {
    pool memory;
    const iron_rules *rules;
    const formula *compiled;
};

iron_result iron_formula_compile(const iron_rules *rules, const char *text, iron_formula **made, iron_error *error)
{
    if (made) {
        *made = NULL;
    }
    if (!rules || !text || !made) {
        return error_set(error, IRON_ERROR_ARGUMENT, "compiling a formula needs rules, its text, and a place for it");
    }
    pool memory = {.allocator = rules->memory.allocator};
    iron_formula *result = pool_take(&memory, 1, sizeof *result);
    const formula *compiled = NULL;
    iron_result outcome = formula_compile_alone(rules, text, &memory, &compiled, error);
    if (outcome != IRON_OK || !result) {
        pool_release(&memory);
        return outcome;
    }
    *result = (iron_formula){memory, rules, compiled};
    *made = result;
    return IRON_OK;
}

void iron_formula_destroy(iron_formula *compiled)
{
    if (compiled) {
        pool memory = compiled->memory;
        pool_release(&memory);
    }
}

iron_fix iron_formula_value(const iron_formula *compiled, const iron_world *world, iron_unit self, iron_unit target)
{
    read_only_mode before;
    if (!compiled || compiled->rules != world->rules) {
        return 0;
    }
    iron_world *w = read_only_begin(world, &before);
    const unit *u = unit_find(w, self.id);
    context c = context_of_unit(w, self.id, 0);
    c.target = target.id;
    c.level = u ? u->level : FIX_ONE;
    iron_fix value = evaluate(w, &c, compiled->compiled);
    read_only_end(w, &before);
    return value;
}
