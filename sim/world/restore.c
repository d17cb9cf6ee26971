/* Making the indexes from the fields, which may have come from anywhere: what a step relies on is checked here. */
#include "sim/world/units/units.h"

static bool restore_player(iron_world *w, record *row)
{
    player *p = (player *)row;
    STORE(&w->s, w->index->joined, w->index->joined | (uint64_t)p->joined << row->id);
    input_restore(w, &p->buttons, row_cell(p, w->rules->button_column));
    bool has_input = p->buttons != 0;
    for (uint32_t i = 0; i < w->rules->defs[IRON_KIND_AXIS].count; i++) {
        has_input = has_input || p->axes[i] != 0;
    }
    if (has_input && row->id >= w->seats_used) {
        w->seats_used = (uint32_t)row->id + 1;
    }
    return true;
}

static bool restore_unit(iron_world *w, record *row)
{
    unit *u = (unit *)row;
    const named_formulas *attributes = &unit_type(w, u)->attributes;
    for (uint32_t i = 0; i < attributes->count; i++) {
        if (stored_current(attribute_cells(w, u, attributes->at[i].def)) == INT64_MIN) {
            return false;
        }
    }
    unit_attach(w, u);
    input_restore(w, &u->suppressed, row_cell(u, w->rules->suppressed_column));
    tags_restore_added(w, u);
    unit_schedule(w, u);
    return row->id > 0 || (!u->placed && !u->expires);
}

static bool restore_effect(iron_world *w, record *row)
{
    effect *e = (effect *)row;
    const effect_def *d = effect_def_of(w, e);
    unit *u = unit_find(w, e->unit);
    if (!u || !d->duration || e->stacks < 1 || e->lent > e->stacks || !d->period != !e->period || e->expires < 0 ||
        e->duration < 0 || e->recheck < 0) {
        return false;
    }
    effect_attach(w, e, u);
    effect_schedule(w, e);
    if (!e->inhibited) {
        tags_restore(w, u, &d->grants.tags);
    }
    return true;
}

static bool restore_grant(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((grant *)row)->unit);
    if (u) {
        grant_attach(w, (grant *)row, u);
    }
    return u != NULL;
}

static bool restore_run(iron_world *w, record *row)
{
    run *r = (run *)row;
    const ability_def *ability = ability_of(w, r);
    grant *g = record_find(&w->s, TABLE_GRANT, r->grant);
    if (!g || g->unit != r->unit || r->stage >= ability->stages.count ||
        r->done > ability->stages.at[r->stage].entries.count || r->clock < 0 || r->wait_until < 0 ||
        (r->phase && !run_phase_of(w, r))) {
        return false;
    }
    run_attach(w, r, g);
    STORE(&w->s, r->owning, 1);
    tags_restore(w, run_owner(w, r), &ability->owns);
    if (r->phase) {
        tags_restore(w, run_owner(w, r), &run_phase_of(w, r)->owns);
    }
    world_schedule(w, row, run_due(w, r));
    return true;
}

static bool restore_volume(iron_world *w, record *row)
{
    volume *v = (volume *)row;
    unit *anchor = unit_find(w, v->anchor);
    volume_attach(w, v, anchor);
    return volume_def_of(w, v)->attached ? anchor != NULL : !v->anchor;
}

static bool restore_cue(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((cue *)row)->unit);
    if (u) {
        cue_attach(w, (cue *)row, u);
    }
    return u && ((cue *)row)->due >= 0;
}

static bool restore_animation(iron_world *w, record *row)
{
    animation *played = (animation *)row;
    unit *u = unit_find(w, played->unit);
    if (!u || u->animation || played->since < 0) {
        return false;
    }
    animation_attach(w, played, u);
    return true;
}

static bool restore_motion(iron_world *w, record *row)
{
    unit *u = unit_find(w, ((motion *)row)->unit);
    return u && motion_attach(w, (motion *)row, u);
}

static bool restore_mail(iron_world *w, record *row)
{
    return mail_attach(w, (mail *)row);
}

static bool restore_entry(iron_world *w, record *row)
{
    entry *value = (entry *)row;
    record *owner = record_follow(&w->s, value->base.owner);
    unit *key = unit_find(w, value->key);
    if (!owner || is_in(w, owner, TABLE_ENTRY) || is_in(w, owner, TABLE_TIE) || (value->key && !key) ||
        entry_find(w, owner, (symbol)row->def, value->key)) {
        return false;
    }
    entry_attach(w, value, owner, key);
    return true;
}

static bool restore_tie(iron_world *w, record *row)
{
    record *owner = record_follow(&w->s, ((owned *)row)->owner);
    if (!owner || is_in(w, owner, TABLE_TIE)) {
        return false;
    }
    owned_attach(w, (owned *)row, owner);
    return true;
}

static bool restore_part(iron_world *w, record *row)
{
    part *p = (part *)row;
    table_number in_table = (table_number)record_table(&w->s, row);
    unit *u = unit_find(w, p->unit);
    if (!u || part_find(w, u, in_table, (symbol)row->def)) {
        return false;
    }
    part_attach(w, p, u);
    if (in_table == TABLE_COMPONENT) {
        component_attach(w, p, u);
    } else if (in_table == TABLE_ADDON) {
        tags_restore(w, u, &((const feature_def *)def_of(w, IRON_KIND_FEATURE, p))->gives.tags);
    }
    return in_table != TABLE_SLOT || slot_described(unit_type(w, u), (symbol)row->def);
}

static bool restore_feature(iron_world *w, record *row)
{
    const feature_def *feature = def_of(w, IRON_KIND_FEATURE, row);
    bool is_only = !feature_row(w, feature);
    STORE(&w->s, w->features[feature->id.index], row_link_of(&w->s, row));
    return is_only;
}

static bool restore_custom(iron_world *w, record *row)
{
    custom_attach(w, (custom *)row);
    return true;
}

const record *indexes_rebuild(iron_world *w)
{
    static bool (*const restorers[TABLE_TOTAL])(iron_world *, record *) = {
        NULL,           restore_player, restore_unit,      restore_effect, restore_grant,  restore_run,
        restore_volume, restore_cue,    restore_animation, restore_motion, restore_mail,   restore_entry,
        restore_tie,    restore_part,   restore_part,      restore_part,   restore_feature};
    for (uint32_t t = TABLE_PLAYER; t < w->rules->shape.tables.count; t++) {
        uint32_t count = table_collect(&w->s, t, w->due, w->spare);
        for (uint32_t i = 0; i < count; i++) {
            record *row = row_at(&w->s, w->due[i].at);
            bool is_issued = t == TABLE_PLAYER || row->id <= *w->s.tables[t].last_id;
            if (!is_issued || !(t < TABLE_TOTAL ? restorers[t] : restore_custom)(w, row)) {
                return row;
            }
        }
    }
    return NULL;
}
