#include "sim/world/attributes/attributes.h"

#include "sim/world/attributes/mailboxes.h"
#include "sim/world/attributes/notes.h"
#include "sim/world/attributes/plain_writes.h"
#include "sim/world/attributes/regen.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/kernel/upcalls.h"

enum { MAX_BOUND_CHAIN = 8 };

iron_fix attribute_current(iron_world *w, unit *u, const attribute_def *attribute)
{
    const int64_t *cells = attribute_cells(w, u, attribute);
    if (cells && u->first_note) {
        note_refresh(w, u, attribute, NOTE_STALE);
    }
    return cells ? stored_current(cells) : 0;
}

iron_fix attribute_base(iron_world *w, unit *u, const attribute_def *attribute)
{
    const int64_t *cells = attribute_cells(w, u, attribute);
    if (cells && u->first_note) {
        note_refresh(w, u, attribute, NOTE_BASE_STALE);
    }
    return cells ? cells[ATTRIBUTE_BASE] : 0;
}

static void write_base(iron_world *w, const context *c, unit *u, const attribute_def *attribute, int64_t *cells,
                       operation op, iron_fix amount)
{
    range inside = attribute_range(w, u, attribute);
    iron_fix old = cells[ATTRIBUTE_BASE];
    iron_fix base = range_clamp(inside, op == OPERATION_ADD ? fix_add(old, amount) : edit_apply(op, old, amount));
    if (attribute->meta) {
        mailbox_write(w, c, u, attribute, base);
        return;
    }
    if (base == old) {
        return;
    }
    if (attribute->is_plain && base_write_plain(w, c, u, attribute, cells, base, fix_sub(base, old))) {
        return;
    }
    if (attribute->regen) {
        regen_delay(w, u, attribute, fix_sub(base, old));
    }
    note_attribute(w, u, attribute);
    set(w, u, &cells[ATTRIBUTE_BASE], base);
    settle(w, c);
}

void attribute_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                     iron_fix amount)
{
    int64_t *cells = attribute_cells(w, u, attribute);
    if (cells && is_live(u)) {
        write_base(w, c, u, attribute, cells, op, amount);
    }
}

static bool hit_intercepted(iron_world *w, const context *c, unit *u, const attribute_def *attribute, iron_fix amount)
{
    hit coming;
    context passed = *c;
    coming.value = amount;
    if (intercepts_run(w, c, u, &attribute->id, NULL, &coming)) {
        passed.cause = coming.cause;
        if (coming.refused) {
            event_emit(w, &passed, IRON_EVENT_HIT_REFUSED, u->head.id, attribute->id.hash, amount);
            return false;
        }
    }
    attribute_write(w, &passed, u, attribute, OPERATION_ADD, coming.value);
    return true;
}

bool attribute_hit(iron_world *w, const context *c, unit *u, const attribute_def *attribute, operation op,
                   iron_fix amount)
{
    int64_t *cells = attribute_cells(w, u, attribute);
    if (!cells) {
        return false;
    }
    if ((attribute->intercepted_in || attribute->intercepted_out) &&
        (op == OPERATION_ADD || op == OPERATION_ADD_FINAL)) {
        return hit_intercepted(w, c, u, attribute, amount);
    }
    write_base(w, c, u, attribute, cells, op, amount);
    return true;
}

static void clamp_first_value(iron_world *w, unit *u, const attribute_def *attribute, int depth)
{
    int64_t *cells = attribute && depth < MAX_BOUND_CHAIN ? attribute_cells(w, u, attribute) : NULL;
    if (cells && !attribute->meta) {
        clamp_first_value(w, u, attribute->min.attribute, depth + 1);
        clamp_first_value(w, u, attribute->max.attribute, depth + 1);
        set(w, u, &cells[ATTRIBUTE_BASE], range_clamp(attribute_range(w, u, attribute), cells[ATTRIBUTE_BASE]));
    }
}

static const named_formula *value_given(const named_formulas *given, const void *attribute)
{
    for (uint32_t i = 0; given && i < given->count; i++) {
        if (given->at[i].def == attribute) {
            return &given->at[i];
        }
    }
    return NULL;
}

static void set_first_value(iron_world *w, const context *c, unit *u, const named_formula *value)
{
    int64_t *cells = attribute_cells(w, u, value->def);
    if (cells && value->value && !((const attribute_def *)value->def)->meta) {
        set(w, u, &cells[ATTRIBUTE_BASE], evaluate(w, c, value->value));
    }
}

/* The type's formulas come last, so that they can read the values that are simply given. */
void attributes_begin(iron_world *w, const context *c, unit *u, const named_formulas *given)
{
    const unit_def *type = unit_type(w, u);
    context own = context_of_unit(w, unit_id(u), type->id.name);
    own.level = u->level;
    for (uint32_t i = 0; given && i < given->count; i++) {
        set_first_value(w, c, u, &given->at[i]);
    }
    for (int computed = 0; computed < 2; computed++) {
        for (uint32_t i = 0; i < type->attributes.count; i++) {
            const named_formula *value = &type->attributes.at[i];
            if (value->value && (value->value->op != OP_CONSTANT) == computed && !value_given(given, value->def)) {
                set_first_value(w, &own, u, value);
            }
        }
    }
    for (uint32_t i = 0; i < type->attributes.count; i++) {
        clamp_first_value(w, u, type->attributes.at[i].def, 0);
    }
}
