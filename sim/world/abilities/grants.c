#include "sim/world/abilities/grants.h"

#include "sim/world/abilities/section.h"
#include "sim/world/abilities/triggers.h"
#include "sim/world/effects/effects.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/kernel/work.h"

static int64_t origin_reference(const iron_world *w, const record *origin)
{
    return origin ? record_reference(&w->s, origin) : 0;
}

grant *grant_oldest(const iron_world *w, const unit *u, const ability_def *ability)
{
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (g->head.def == ability->id.name) {
            return g;
        }
    }
    return NULL;
}

bool grant_take_once(iron_world *w, span *taken, const grant *g, uint32_t button)
{
    for (uint32_t i = 0; i < taken->count; i++) {
        if (taken->at[i].key == g->head.def && taken->at[i].extra == button) {
            return false;
        }
    }
    context blamed = context_plain((int32_t)g->unit, 0, (symbol)g->head.def);
    span_push(w, &blamed, taken, (sortable){.key = g->head.def, .extra = button});
    return true;
}

grant *grant_from(const iron_world *w, const unit *u, const record *origin, const ability_def *ability)
{
    int64_t wanted = origin_reference(w, origin);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (g->origin == wanted && (!ability || g->head.def == ability->id.name)) {
            return g;
        }
    }
    return NULL;
}

const ability_def *grant_runs_as(const iron_world *w, const grant *g)
{
    const unit *u = grant_owner(w, g);
    const ability_def *own = ability_of(w, g);
    const ability_def *chosen = own;
    if (!effects_on(u)->guarding) {
        return own;
    }
    EACH(&w->s, effect, e, effects_on(u)->effects, of_unit) {
        const effect_def *d = effect_def_of(w, e);
        for (uint32_t i = 0; !e->inhibited && i < d->replaces.count; i++) {
            chosen = d->replaces.at[i].ability == own ? d->replaces.at[i].by : chosen;
        }
    }
    return chosen;
}

context grant_context(const iron_world *w, const context *from, const grant *g, const ability_def *ability,
                      int64_t cause[MAX_CAUSE_WIDTH])
{
    context c = context_of_unit(w, (int32_t)g->unit, ability->id.name);
    cause_copy(w, from ? from->cause : NO_CAUSE, cause);
    cause[CAUSE_CAST] = cause[CAUSE_SHOT] = 0;
    c.target = 0;
    grant_context_turn(w, &c, g, ability, cause);
    return c;
}

static void announce(iron_world *w, const context *from, grant *g, iron_event_kind kind, iron_fix value,
                     const hook *answer)
{
    int64_t cause[MAX_CAUSE_WIDTH];
    context c = grant_context(w, from, g, ability_of(w, g), cause);
    event_emit(w, &c, kind, g->unit, name_of(w, g), value);
    unit_changed(w, &c, grant_owner(w, g));
    if (is_live(grant_owner(w, g))) {
        hook_run(w, &c, answer);
    }
}

void grant_set_avatar(iron_world *w, const context *c, grant *g)
{
    announce(w, c, g, IRON_EVENT_ABILITY_AVATAR_SET, grant_owner(w, g)->player * FIX_ONE, &ability_of(w, g)->on_avatar);
}

static void grant_attach(iron_world *w, grant *g, unit *u)
{
    const ability_def *ability = ability_of(w, g);
    const def *button = g->button ? rules_def(w->rules, IRON_KIND_BUTTON, g->button) : ability->button;
    STORE(&w->s, g->owner, row_link_of(&w->s, u));
    g->button_mask = button ? UINT32_C(1) << button->index : 0;
    if (ability->sequence && !button) {
        g->button_mask = ability->sequence->steps.at[ability->sequence->steps.count - 1].buttons;
    }
    if (ability->activation == ACTIVATE_WHILE_HELD) {
        STORE(&w->s, abilities_on(u)->repeating, abilities_on(u)->repeating | g->button_mask);
    }
    list_insert(&w->s, &abilities_on(u)->grants, g, &g->of_unit);
    unit_count_record(w, u, 1);
    if (g->button_mask || ability->sequence) {
        listener_wake(w, u);
    }
}

void grant_give(iron_world *w, const context *c, unit *u, const grant_request *request)
{
    grant *g = grant_from(w, u, request->origin, request->ability);
    bool is_new = !g;
    if (!is_live(u) || (is_new && (g = world_add(w, c, TABLE_GRANT, 0, request->ability->id.name)) == NULL)) {
        return;
    }
    SET(w, g, own_level, request->own_level);
    SET(w, g, level, request->own_level ? request->level : 0);
    if (!is_new) {
        return;
    }
    SET(w, g, unit, u->head.id);
    SET(w, g, origin, origin_reference(w, request->origin));
    SET(w, g, item, request->from_item ? request->from_item->id.name : 0);
    SET(w, g, button, request->button ? request->button->name : 0);
    grant_attach(w, g, u);
    announce(w, c, g, IRON_EVENT_ABILITY_GRANTED, grant_level(w, g), &request->ability->on_grant);
    if (is_live(g) && u->player >= 0) {
        grant_set_avatar(w, c, g);
    }
    if (is_live(g)) {
        triggers_on_grant(w, c, g);
    }
}

void grant_revoke(iron_world *w, const context *c, grant *g)
{
    unit *u = grant_owner(w, g);
    list_remove(&w->s, &abilities_on(u)->grants, g, &g->of_unit);
    unit_count_record(w, u, UINT32_MAX);
    record_remove(&w->s, &g->head);
    EACH(&w->s, run, r, abilities_on(u)->runs, of_unit) {
        if (r->grant == g->head.id) {
            run_end(w, r, IRON_ENDED_EARLY);
        }
    }
    if (is_live(u)) {
        announce(w, c, g, IRON_EVENT_ABILITY_REVOKED, 0, &ability_of(w, g)->on_revoke);
    }
}

void grants_revoke_from(iron_world *w, const context *c, unit *u, const record *origin)
{
    int64_t wanted = origin_reference(w, origin);
    int64_t newest = last_id(w, TABLE_GRANT);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        if (g->origin == wanted && g->head.id <= newest) {
            grant_revoke(w, c, g);
        }
    }
}

void grants_follow_effect(iron_world *w, const context *c, effect *e)
{
    const ability_list *abilities = &effect_def_of(w, e)->grants.abilities;
    for (uint32_t i = 0; i < abilities->count && is_live(e) && !e->inhibited; i++) {
        grant_request request = {.ability = abilities->at[i], .origin = &e->head, .own_level = true, .level = e->level};
        grant_give(w, c, effect_bearer(w, e), &request);
    }
    if (abilities->count && (!is_live(e) || e->inhibited)) {
        grants_revoke_from(w, c, effect_bearer(w, e), &e->head);
    }
}

bool grants_differ_from_effect(const iron_world *w, const effect *e)
{
    const effect_def *d = effect_def_of(w, e);
    bool is_on = is_live(e) && !e->inhibited;
    for (uint32_t i = 0; i < d->grants.abilities.count; i++) {
        const grant *g = grant_from(w, effect_bearer(w, e), &e->head, d->grants.abilities.at[i]);
        if (is_on ? !g || g->level != e->level : g != NULL) {
            return true;
        }
    }
    return false;
}

static const field_def GRANT_FIELDS[] = {
    DEFINITION_FIELD("ability", IRON_KIND_ABILITY),
    FIELD(grant, unit, HOLDS_UNIT),
    FIELD(grant, origin, HOLDS_RECORD),
    FIELD(grant, level, HOLDS_NUMBER),
    FIELD(grant, own_level, HOLDS_FLAG),
    FIELD(grant, item, HOLDS_NAME(IRON_KIND_ITEM)),
    FIELD(grant, button, HOLDS_NAME(IRON_KIND_BUTTON)),
    FIELD(grant, stage, HOLDS_WITHIN(0, MAX_COUNT)),
    FIELD(grant, recast_until, HOLDS_TICK),
    FIELD(grant, buffered_until, HOLDS_TICK),
    FIELD(grant, carry, HOLDS_NUMBER),
    FIELD(grant, carry_tick, HOLDS_TICK),
    FIELD(grant, progress, HOLDS_BITS),
    END_OF_FIELDS,
};

static const field_def UNIT_FIELDS[] = {
    SECTION_FIELD(ABILITIES_SECTION, unit_abilities, relationships, HOLDS_NAME(KIND_RELATIONSHIP_SET)),
    SECTION_FIELD(ABILITIES_SECTION, unit_abilities, buffered_until, HOLDS_TICK),
    END_OF_FIELDS,
};

static bool restore_grant(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((grant *)row)->unit);
    if (u) {
        grant_attach(w, (grant *)row, u);
    }
    return u != NULL;
}

static uint64_t digest_grants(const iron_world *w, const unit *u)
{
    return digest_of_list(w, abilities_on(u)->grants, offsetof(grant, of_unit));
}

static void end_grants(iron_world *w, unit *u)
{
    EACH(&w->s, grant, row, abilities_on(u)->grants, of_unit) {
        record_remove(&w->s, &row->head);
    }
}

static void postpone_press(iron_world *w, const void *row, int64_t *buffered_until, iron_tick delay)
{
    if (*buffered_until && *buffered_until >= w->now) {
        set(w, row, buffered_until, *buffered_until + delay);
    }
}

static void postpone(iron_world *w, unit *u, iron_tick delay)
{
    postpone_press(w, u, &abilities_on(u)->buffered_until, delay);
    EACH(&w->s, grant, g, abilities_on(u)->grants, of_unit) {
        postpone_press(w, g, &g->buffered_until, delay);
    }
}

const record_kind GRANT_KIND = {
    .table = TABLE_GRANT,
    .name = "grant",
    .width = WIDTH_OF(grant),
    .revision_1_width = COLUMN_OF(grant, progress),
    .fields = GRANT_FIELDS,
    .limit = LIMIT_GRANTS,
    .unit_fields = UNIT_FIELDS,
    .restore = restore_grant,
    .digest_on_unit = digest_grants,
    .postpone = postpone,
    .end_with_unit = end_grants,
};
