#include "sim/rules/load/scope.h"

#include "sim/rules/load/report.h"

uint32_t scope_local(const loader *l, const char *text, size_t length)
{
    symbol name = names_find_text(&l->rules->symbols, text, length);
    for (uint32_t i = 0; name && i < l->in.local_count; i++) {
        if (l->in.locals[i].name == name) {
            return i + 1;
        }
    }
    return 0;
}

static uint32_t instance_value_find(const instance_values *values, instance_value_kind kind, symbol name)
{
    for (uint32_t i = 0; values && i < values->count; i++) {
        if (values->at[i].kind == kind && values->at[i].name == name) {
            return i + 1;
        }
    }
    return 0;
}

uint32_t scope_instance_value(const loader *l, instance_value_kind kind, const char *text, size_t length)
{
    return instance_value_find(l->in.values, kind, names_find_text(&l->rules->symbols, text, length));
}

uint32_t scope_add_local(loader *l, const node *at, local added)
{
    for (uint32_t i = 0; i < l->in.local_count; i++) {
        local *known = &l->in.locals[i];
        if (known->name != added.name) {
            continue;
        }
        if (is_revision_1(l->rules) && known->type == TYPE_NAME) {
            report_error(l, at, "'%s' is an argument that holds a name, and cannot be set", at->text);
        }
        known->kinds |= added.kinds;
        known->type = known->type == added.type ? added.type : TYPE_ANY;
        return i;
    }
    if (l->in.local_count == MAX_LOCALS) {
        report_error(l, at, "a list of actions has at most %d locals", MAX_LOCALS);
        return 0;
    }
    l->in.locals[l->in.local_count] = added;
    return l->in.local_count++;
}

uint32_t instance_value_add(loader *l, const node *at, instance_values *values, instance_value added)
{
    uint32_t known = instance_value_find(values, added.kind, added.name);
    if (known) {
        return known - 1;
    }
    if (values->count == MAX_INSTANCE_VALUES) {
        report_error(l, at, "a definition keeps at most %d params, snapshots, variables and computed times",
                     MAX_INSTANCE_VALUES);
        return 0;
    }
    return APPEND(l->memory, *values, &added) ? values->count - 1 : 0;
}
