#include "sim/world/items/slots.h"

#include "sim/world/abilities/runs.h"
#include "sim/world/effects/apply.h"
#include "sim/world/effects/effects.h"
#include "sim/world/items/inventory.h"
#include "sim/world/items/section.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"

item_slot *slot_find(const iron_world *w, const unit *u, symbol name)
{
    EACH(&w->s, item_slot, row, items_on(u)->slots, of_unit) {
        if (row->head.def == name) {
            return row;
        }
    }
    return NULL;
}

record *slot_record(const iron_world *w, const unit *u, symbol name)
{
    return (record *)slot_find(w, u, name);
}

static const unit_slot *slot_described(const unit_def *type, symbol name)
{
    for (uint32_t i = 0; i < type->slots.count; i++) {
        if (type->slots.at[i].name->name == name) {
            return &type->slots.at[i];
        }
    }
    return NULL;
}

static bool fits(const unit_slot *described, const item_def *held)
{
    return !described->type || described->type == held->type;
}

static const item_def *item_in(const iron_world *w, const item_slot *slot)
{
    return rules_def(w->rules, IRON_KIND_ITEM, slot->item);
}

/* The context of what an item gives: at its level, and with it in the cause. */
static context item_context(iron_world *w, const unit *u, const item_def *held, int64_t cause[MAX_CAUSE_WIDTH])
{
    context c = unit_own_context(w, u, held ? held->id.name : (symbol)u->head.def);
    cause_copy(w, NO_CAUSE, cause);
    cause[CAUSE_ITEM] = held ? held->id.name : 0;
    c.cause = cause;
    c.level = evaluate_or(w, &c, held ? held->level : NULL, u->level);
    return c;
}

static void fill(iron_world *w, unit *u, item_slot *slot)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    const unit_slot *described = slot_described(unit_type(w, u), (symbol)slot->head.def);
    const item_def *held = item_in(w, slot);
    context c = item_context(w, u, held, cause);
    int64_t version = slot->version;
    grant_request request = {described->default_ability, &slot->head, NULL, described->button, false, c.level};
    if (held && held->ability) {
        request.ability = held->ability;
        request.from_item = held;
        request.own_level = held->level != NULL;
    }
    if (request.ability) {
        grant_give(w, &c, u, &request);
    }
    for (uint32_t i = 0; held && i < held->effects.count && slot->version == version; i++) {
        effects_give(w, &c, u, &(effect_list){&held->effects.at[i], 1}, &slot->head);
    }
}

static void slot_set(iron_world *w, const context *c, unit *u, item_slot *slot, const item_def *held, bool on)
{
    if (item_in(w, slot) == held && slot->state == on) {
        return;
    }
    int64_t version = slot->version + 1;
    STORE(&w->s, slot->version, version);
    SET(w, slot, item, held ? held->id.name : 0);
    SET(w, slot, state, on);
    event_emit(w, c, IRON_EVENT_SLOT_CHANGED, u->head.id, name_of(w, slot), 0)->item = held ? held->id.hash : 0;
    grants_revoke_from(w, c, u, &slot->head);
    if (slot->version == version) {
        ties_release(w, c, &slot->head, IRON_ENDED_EARLY);
    }
    if (slot->version == version && on && is_live(u)) {
        fill(w, u, slot);
    }
    unit_changed(w, c, u);
}

void slots_refresh(iron_world *w, const context *c, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; type->inventory && i < type->slots.count; i++) {
        const unit_slot *described = &type->slots.at[i];
        item_slot *slot = slot_find(w, u, described->name->name);
        const player *p = u->player >= 0 ? player_at(w, u->player) : NULL;
        const item_def *held = p && p->inventory_loaded
                                   ? rules_def(w->rules, IRON_KIND_ITEM, *row_cell(p, described->name->column))
                                   : NULL;
        if (slot) {
            slot_set(w, c, u, slot, held && fits(described, held) ? held : NULL, p != NULL);
        }
    }
}

void slots_create(iron_world *w, const context *c, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->slots.count; i++) {
        item_slot *slot = is_live(u) ? world_add(w, c, TABLE_SLOT, 0, type->slots.at[i].name->name) : NULL;
        if (slot) {
            SET(w, slot, unit, u->head.id);
            list_insert(&w->s, &items_on(u)->slots, slot, &slot->of_unit);
        }
    }
}

void slots_begin(iron_world *w, const context *c, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; !type->inventory && i < type->slots.count; i++) {
        item_slot *slot = slot_find(w, u, type->slots.at[i].name->name);
        if (slot && !slot->state) {
            slot_set(w, c, u, slot, type->slots.at[i].item, true);
        }
    }
    slots_refresh(w, c, u);
}

static void follow_level(iron_world *w, const unit *u, const item_slot *slot, const item_def *held)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    context c = item_context(w, u, held, cause);
    grant *g = grant_from(w, u, &slot->head, NULL);
    if (g && g->own_level) {
        SET(w, g, level, c.level);
    }
    span ties = owned_by(w, &c, &slot->head, TABLE_TIE);
    for (uint32_t i = 0; i < ties.count; i++) {
        const tie *tied = row_at(&w->s, ties.at[i].at);
        record *thing = is_live(tied) ? record_follow(&w->s, tied->thing) : NULL;
        if (is_in(w, thing, TABLE_EFFECT)) {
            effect_set_level(w, (effect *)thing, c.level);
        }
    }
    span_drop(w, ties);
}

void slots_follow_level(iron_world *w, unit *u)
{
    const unit_def *type = unit_type(w, u);
    for (uint32_t i = 0; i < type->slots.count; i++) {
        const item_slot *slot = slot_find(w, u, type->slots.at[i].name->name);
        if (slot && slot->item) {
            follow_level(w, u, slot, item_in(w, slot));
        }
    }
}

static int64_t wanted_in(const iron_world *w, const unit *u, const unit_slot *described)
{
    const item_slot *slot = slot_find(w, u, described->name->name);
    if (unit_type(w, u)->inventory && u->player >= 0) {
        return *row_cell(player_at(w, u->player), described->name->column);
    }
    return slot ? slot->item : 0;
}

/* The one that holds it already; else one of its type before one of none, and an empty one before a full one. */
static const unit_slot *choose_slot(const iron_world *w, const unit *u, const item_def *equipped)
{
    const unit_def *type = unit_type(w, u);
    const unit_slot *best = NULL;
    int best_rank = -1;
    for (uint32_t i = 0; i < type->slots.count; i++) {
        const unit_slot *described = &type->slots.at[i];
        int64_t held = wanted_in(w, u, described);
        int rank = 4 * (held == equipped->id.name) + 2 * (described->type != 0) + (held == 0);
        if (fits(described, equipped) && rank > best_rank) {
            best = described;
            best_rank = rank;
        }
    }
    return best;
}

void slot_equip(iron_world *w, const context *c, unit *u, const item_def *equipped, const def *into)
{
    const unit_def *type = unit_type(w, u);
    const unit_slot *described = into ? slot_described(type, into->name) : choose_slot(w, u, equipped);
    item_slot *slot = described ? slot_find(w, u, described->name->name) : NULL;
    if (!slot || (equipped && !fits(described, equipped)) || (type->inventory && u->player < 0)) {
        fault(w, c, IRON_FAULT_BAD_SLOT);
    } else if (type->inventory) {
        inventory_equip(w, c, u->player, equipped, described->name);
    } else {
        slot_set(w, c, u, slot, equipped, true);
    }
}

void slots_after_run(iron_world *w, const context *c, const run *r)
{
    unit *u = run_owner(w, r);
    const grant *g = run_grant(w, r);
    const item_def *used = rules_def(w->rules, IRON_KIND_ITEM, g->item);
    record *slot = is_live(g) ? record_follow(&w->s, g->origin) : NULL;
    if (used && used->consumable && is_in(w, slot, TABLE_SLOT) && !unit_type(w, u)->inventory) {
        slot_set(w, c, u, (item_slot *)slot, NULL, true);
    }
    inventory_refresh(w, c, u->player);
}

static const field_def SLOT_FIELDS[] = {
    DEFINITION_FIELD("slot", IRON_KIND_SLOT),
    FIELD(item_slot, unit, HOLDS_UNIT),
    FIELD(item_slot, item, HOLDS_NAME(IRON_KIND_ITEM)),
    FIELD(item_slot, state, HOLDS_FLAG),
    END_OF_FIELDS,
};

static uint32_t capacity_of(const iron_rules *rules, uint32_t limit_value)
{
    return rules->defs[IRON_KIND_SLOT].count ? limit_value : 0;
}

static bool restore_slot(iron_world *w, record *row)
{
    item_slot *slot = (item_slot *)row;
    unit *u = unit_find(w, slot->unit);
    if (!u || slot_find(w, u, (symbol)row->def)) {
        return false;
    }
    list_insert(&w->s, &items_on(u)->slots, slot, &slot->of_unit);
    return slot_described(unit_type(w, u), (symbol)row->def) != NULL;
}

static uint64_t digest_slots(const iron_world *w, const unit *u)
{
    return digest_of_list(w, items_on(u)->slots, offsetof(item_slot, of_unit));
}

static void end_slots(iron_world *w, unit *u)
{
    EACH(&w->s, item_slot, row, items_on(u)->slots, of_unit) {
        record_remove(&w->s, &row->head);
    }
}

const record_kind SLOT_KIND = {
    .table = TABLE_SLOT,
    .name = "slot",
    .width = WIDTH_OF(item_slot),
    .fields = SLOT_FIELDS,
    .limit = LIMIT_PARTS,
    .capacity = capacity_of,
    .restore = restore_slot,
    .digest_on_unit = digest_slots,
    .end_with_unit = end_slots,
};
