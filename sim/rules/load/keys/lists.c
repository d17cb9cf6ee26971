#include "sim/rules/load/keys/lists.h"

#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/keys/verb_values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/script.h"

static void read_list_variable(loader *l, const form *as, node *value, void *out)
{
    const formula *list = formula_compile(l, value);
    (void)as;
    if (list && list->type != TYPE_LIST) {
        report_error(l, value, "'%s' is not a list: declare one under `vars`, as in {queue: list}", value->text);
        return;
    }
    store_pointer(out, list);
}

static void read_taken(loader *l, const form *as, node *value, void *out)
{
    take_action *done = out;
    kind_set kinds = done->list ? done->list->kinds : 0;
    (void)as;
    if (node_elements(value) == 0 || node_elements(value) > MAX_OPERANDS) {
        report_error(l, value, "from 1 to %d names are expected here", MAX_OPERANDS);
        return;
    }
    for (uint32_t i = 0; i < node_elements(value); i++) {
        binding added = binding_for(l, node_element(value, i), kinds ? TYPE_NAME : TYPE_ANY, kinds);
        APPEND(l->memory, done->as, &added);
    }
}

void check_append(loader *l, node *map, void *out)
{
    const append_action *done = out;
    if (done->added.count > MAX_PARAMS) {
        report_error(l, map, "an action appends at most %d values", MAX_PARAMS);
    }
    for (uint32_t i = 0; done->list && i < done->added.count; i++) {
        check_storable(l, node_element(node_get(map, "with"), i), done->added.at[i], done->list->kinds);
    }
}

const form FORM_LIST = {.read = read_list_variable, .json = JSON_TEXT};
const form FORM_TAKEN = {.read = read_taken, .element = &FORM_NAME};
