#include "sim/world/attributes/mailboxes.h"

#include "sim/world/attributes/attributes.h"
#include "sim/world/attributes/notes.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"

static void resolve(iron_world *w, const context *c, const unit *u, const attribute_def *attribute, iron_fix value)
{
    context resolving = context_caused(c, unit_id(u), attribute->id.name);
    resolving.value = value;
    event_emit(w, c, IRON_EVENT_MAILBOX_RESOLVED, u->head.id, attribute->id.hash, value);
    hook_run(w, &resolving, &attribute->on_resolve);
}

static sortable in_order(const iron_world *w, const mail *row)
{
    const attribute_def *attribute = def_of(w, IRON_KIND_ATTRIBUTE, row);
    return (sortable){.key = row->unit * MAX_ATTRIBUTES + attribute->id.index, .at = row_link_of(&w->s, row)};
}

static bool mail_attach(iron_world *w, mail *row)
{
    const attribute_def *attribute = def_of(w, IRON_KIND_ATTRIBUTE, row);
    const unit *u = unit_find(w, row->unit);
    int64_t *cells = u && attribute->meta == META_END_OF_TICK ? attribute_cells(w, u, attribute) : NULL;
    if (!cells || cells[ATTRIBUTE_MAIL]) {
        return false;
    }
    STORE(&w->s, cells[ATTRIBUTE_MAIL], row_link_of(&w->s, row));
    world_schedule(w, &row->head, TIMER_EVERY_TICK);
    return true;
}

static void store(iron_world *w, unit *u, const attribute_def *attribute, iron_fix value)
{
    set(w, u, &attribute_cells(w, u, attribute)[ATTRIBUTE_BASE], value);
    for (uint32_t i = 0; i < attribute->bounded.count; i++) {
        note_attribute(w, u, attribute->bounded.at[i]);
    }
    note_unit(w, u);
}

void mailbox_write(iron_world *w, const context *c, unit *u, const attribute_def *attribute, iron_fix value)
{
    if (attribute->meta == META_IMMEDIATE) {
        resolve(w, c, u, attribute, value);
        return;
    }
    mail *row = row_at(&w->s, (row_link)attribute_cells(w, u, attribute)[ATTRIBUTE_MAIL]);
    if (!row) {
        row = world_add(w, c, TABLE_MAIL, 0, attribute->id.name);
        if (!row) {
            return;
        }
        SET(w, row, unit, u->head.id);
        mail_attach(w, row);
        if (w->phase == IRON_PHASE_MAILBOXES && in_order(w, row).key > w->visited) {
            heap_push(w->due, &w->due_count, in_order(w, row));
        }
    }
    SET(w, row, source, c->source);
    cause_store(w, c, row, row->cause);
    store(w, u, attribute, value);
    settle(w, c);
}

static void open_mail(iron_world *w, mail *row)
{
    const attribute_def *attribute = def_of(w, IRON_KIND_ATTRIBUTE, row);
    unit *u = unit_find(w, row->unit);
    int64_t *cells = attribute_cells(w, u, attribute);
    iron_fix sum = cells[ATTRIBUTE_BASE];
    context c = context_of_unit(w, unit_id(u), attribute->id.name);
    context_take_cause(&c, row->source, row->cause);
    record_remove(&w->s, &row->head);
    STORE(&w->s, cells[ATTRIBUTE_MAIL], 0);
    store(w, u, attribute, 0);
    settle(w, &c);
    if (is_live(u)) {
        resolve(w, &c, u, attribute, sum);
    }
}

void mailboxes_resolve(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_MAIL);
    w->due_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        heap_push(w->due, &w->due_count, in_order(w, row_at(&w->s, w->due[i].at)));
    }
    while (w->due_count > 0) {
        sortable next = heap_pop(w->due, &w->due_count);
        mail *row = row_at(&w->s, next.at);
        w->visited = next.key;
        if (is_live(row)) {
            open_mail(w, row);
        }
    }
}

static void mailboxes_drop(iron_world *w, unit *u)
{
    const named_formulas *all = &unit_type(w, u)->attributes;
    for (uint32_t i = 0; i < all->count; i++) {
        const attribute_def *attribute = all->at[i].def;
        row_link at =
            attribute->meta == META_END_OF_TICK ? (row_link)attribute_cells(w, u, attribute)[ATTRIBUTE_MAIL] : 0;
        if (at) {
            record_remove(&w->s, row_at(&w->s, at));
        }
    }
}

static const field_def MAIL_FIELDS[] = {
    DEFINITION_FIELD("attribute", IRON_KIND_ATTRIBUTE),
    FIELD(mail, unit, HOLDS_UNIT),
    FIELD(mail, source, HOLDS_UNIT),
    END_OF_FIELDS,
};

static bool restore_mail(iron_world *w, record *row)
{
    return mail_attach(w, (mail *)row);
}

/* Room for what each unit has, and as much again that it has lost in this tick. */
static uint32_t mail_capacity(const iron_rules *rules, uint32_t limit_value)
{
    uint32_t mailboxes = 0;
    for (uint32_t i = 0; i < rules->defs[IRON_KIND_ATTRIBUTE].count; i++) {
        mailboxes += ((const attribute_def *)rules->defs[IRON_KIND_ATTRIBUTE].at[i])->meta == META_END_OF_TICK;
    }
    return (uint32_t)fix_min((int64_t)2 * limit_value * mailboxes, INT32_MAX);
}

const record_kind MAIL_KIND = {
    .table = TABLE_MAIL,
    .name = "mail",
    .width = WIDTH_OF(mail),
    .fields = MAIL_FIELDS,
    .limit = LIMIT_UNITS,
    .has_cause = true,
    .capacity = mail_capacity,
    .restore = restore_mail,
    .due = due_in_every_tick,
    .end_with_unit = mailboxes_drop,
};
