/* What a formula can read of a unit. */
#include "sim/world/units/units.h"

static inline int64_t visible_tag_count(const iron_world *w, const context *c, const unit *u, const tag_def *tag)
{
    int64_t count = tag_count(u, tag);
    const effect *e = c->own_tags;
    if (e && count > 0 && e->unit == u->head.id && !e->inhibited) {
        const tag_list *own = &effect_def_of(w, e)->grants.tags;
        for (uint32_t i = 0; i < own->count; i++) {
            count -= tag_matches(own->at[i], tag);
        }
    }
    return count;
}

static NEVER_INLINE iron_fix read_effects(const iron_world *w, const unit *u, const formula *f)
{
    int64_t total = 0;
    EACH(&w->s, effect, e, u->effects, of_unit) {
        if (e->head.def != ((const def *)f->def)->name) {
            continue;
        }
        if (f->op == OP_REMAINING) {
            total = fix_max(total, effect_time_left(w, e));
        } else {
            total += f->op == OP_STACKS_OF ? e->stacks : 1;
        }
    }
    return f->op == OP_REMAINING && total >= MAX_DURATION ? FIX_MAX : fix_from_int(total);
}

static int64_t read_ability(const iron_world *w, const unit *u, const formula *f)
{
    switch (f->op) {
    case OP_GRANTED:
        return grant_oldest(w, u, f->def) != NULL;
    case OP_ACTIVE:
        return runs_count(w, u, f->def);
    case OP_CHARGES:
        return charges_left(w, u, f->def);
    case OP_NEXT_STAGE:
        return grant_stage(w, grant_oldest(w, u, f->def), f->def) + 1;
    default:
        break;
    }
    /* Only an ability of several stages has a cooldown that depends on its grant. */
    const ability_def *ability = f->def;
    return cooldown_left(w, u, ability->stages.count > 1 ? grant_oldest(w, u, ability) : NULL, ability);
}

static iron_fix read_axis(const iron_world *w, const unit *u, const def *axis)
{
    return u->player >= 0 ? *row_cell(player_at(w, u->player), axis->column) * FIX_ONE : 0;
}

static int64_t equipped_count(const iron_world *w, const unit *u, const def *asked)
{
    int64_t count = 0;
    EACH(&w->s, part, p, u->parts, of_unit) {
        count += p->item == asked->name;
    }
    return count;
}

static NEVER_INLINE iron_fix read_pair(iron_world *w, const context *c, const formula *f, const unit *u)
{
    const unit *other = unit_find(w, evaluate_unit(w, c, f->operands[1]));
    if (!other) {
        return 0;
    }
    if (f->op == OP_ENEMIES) {
        return fix_from_int(side_opposes(w, side_of(w, u), other));
    }
    if (f->op == OP_DISTANCE) {
        return spot_distance(unit_spot(u), unit_spot(other));
    }
    if (f->op == OP_ANGLE_TO) {
        return spot_angle(unit_spot(u), unit_spot(other), u->facing);
    }
    ray sight = ray_between((vec2){u->x, u->y}, (vec2){other->x, other->y}, 0);
    return fix_from_int(obstacles_cast(&w->rules->map, &sight, NULL).with == NULL);
}

static int64_t read_whole(const iron_world *w, const context *c, const formula *f, const unit *u)
{
    const def *named = f->def;
    switch (f->op) {
    case OP_UNIT_WHOLE:
        return *row_cell(u, (uint32_t)f->value);
    case OP_HAS:
        return visible_tag_count(w, c, u, f->def) > 0;
    case OP_COUNT:
        return visible_tag_count(w, c, u, f->def);
    case OP_EXISTS:
        return 1;
    case OP_IS:
        return u->head.def == named->name;
    case OP_READY:
        return !u->unready;
    case OP_REACHED:
        return component_reached(w, u, f->def, f->second_def);
    case OP_PRESSED:
        return u->player >= 0 && (player_at(w, u->player)->buttons >> named->index & 1);
    case OP_CARRIES:
        return inventory_count(w, u->player, f->def);
    case OP_EQUIPPED:
        return equipped_count(w, u, named);
    default:
        return read_ability(w, u, f);
    }
}

static NEVER_INLINE iron_fix read_as_fix(const iron_world *w, const context *c, const formula *f, const unit *u)
{
    return fix_from_int(read_whole(w, c, f, u));
}

iron_fix unit_reading(iron_world *w, const context *c, const formula *f, unit *u)
{
    if (!u) {
        /* 0 would be the first team or player, who would get the credit for what nobody did. */
        return f->op == OP_UNIT_WHOLE && f->type != TYPE_UNIT ? -FIX_ONE : 0;
    }
    if (u->record_count >= RECORDS_PER_WORK && f->op >= OP_STACKS_OF && f->op <= OP_NEXT_STAGE) {
        work_charge(w, u->record_count / RECORDS_PER_WORK);
    }
    switch (f->op) {
    case OP_ATTRIBUTE:
        return c->held_for ? held_read(w, c, u, f->def) : attribute_current(w, u, f->def);
    case OP_BASE:
        return attribute_base(w, u, f->def);
    case OP_UNIT_FIX:
        return *row_cell(u, f->def ? ((const def *)f->def)->column : (uint32_t)f->value);
    case OP_STACKS_OF:
    case OP_INSTANCES:
    case OP_REMAINING:
        return read_effects(w, u, f);
    case OP_AXIS:
        return read_axis(w, u, f->def);
    case OP_ENEMIES:
    case OP_DISTANCE:
    case OP_ANGLE_TO:
    case OP_VISIBLE:
        return read_pair(w, c, f, u);
    default:
        return read_as_fix(w, c, f, u);
    }
}
