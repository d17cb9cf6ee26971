#include "sim/world/kernel/instance_values.h"

#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/upcalls.h"

static iron_fix param_value(iron_world *w, const context *c, param_list given, symbol name)
{
    const iron_param *found = param_find(given, symbol_hash(w->rules, name));
    if (found) {
        return fix_max(found->value, FIX_MIN);
    }
    fault(w, c, IRON_FAULT_MISSING_PARAM);
    return 0;
}

static iron_fix snapshot_value(iron_world *w, const context *c, const instance_value *taken, const record *carrier)
{
    const int64_t *carried = taken->of_source && is_in(w, carrier, TABLE_VOLUME)
                                 ? volume_snapshot(w, carrier, c->source, taken->of_source)
                                 : NULL;
    return carried ? *carried : evaluate(w, c, taken->value);
}

void instance_values_fill(iron_world *w, const context *c, const instance_values *described, param_list given,
                          const record *carrier)
{
    for (uint32_t i = 0; i < described->count; i++) {
        c->values[i] = described->at[i].kind == INSTANCE_PARAM ? param_value(w, c, given, described->at[i].name) : 0;
    }
    for (uint32_t i = 0; i < described->count; i++) {
        if (described->at[i].kind == INSTANCE_SNAPSHOT) {
            c->values[i] = snapshot_value(w, c, &described->at[i], carrier);
        }
    }
    for (uint32_t i = 0; i < described->count; i++) {
        if (described->at[i].kind == INSTANCE_VARIABLE) {
            c->values[i] = evaluate_or(w, c, described->at[i].value, 0);
        }
    }
}

void instance_values_store(iron_world *w, context c, const instance_values *described, param_list given,
                           const record *carrier)
{
    int64_t filled[MAX_INSTANCE_VALUES];
    int64_t *stored = c.values;
    c.values = filled;
    instance_values_fill(w, &c, described, given, carrier);
    for (uint32_t i = 0; i < described->count; i++) {
        set(w, c.instance, &stored[i], filled[i]);
    }
}
