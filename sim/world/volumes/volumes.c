#include "sim/world/volumes/volumes.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/instance_values.h"
#include "sim/world/kernel/ties.h"
#include "sim/world/kernel/upcalls.h"
#include "sim/world/motion/heights.h"
#include "sim/world/motion/targeting.h"
#include "sim/world/volumes/areas.h"
#include "sim/world/volumes/projectiles.h"
#include "sim/world/volumes/section.h"
#include "sim/world/volumes/sweeps.h"

context volume_context(const iron_world *w, volume *v)
{
    context c = {.self = (int32_t)v->source,
                 .target = (int32_t)v->target,
                 .rule = (symbol)v->head.def,
                 .level = v->level,
                 .stacks = 1};
    context_take_cause(&c, v->source, v->cause);
    context_take_instance(w, &c, &v->head, v->cause);
    return c;
}

static void volume_attach(iron_world *w, volume *v, unit *anchor)
{
    if (anchor) {
        list_insert(&w->s, &volumes_on(anchor)->anchored, v, &v->of_anchor);
    }
    world_schedule(w, &v->head, TIMER_EVERY_TICK);
}

/* The unit whose freezes it shares, or NULL. */
static const unit *swinger_of(const iron_world *w, const volume *v)
{
    return volume_def_of(w, v)->style == VOLUME_SWEEP ? unit_find(w, v->anchor) : NULL;
}

iron_tick volume_now(const iron_world *w, const volume *v)
{
    const unit *swinger = swinger_of(w, v);
    return swinger ? unit_now(w, swinger) : w->now;
}

/* The tick in which it next acts. */
static iron_tick next_visit(const iron_world *w, const volume *v)
{
    const unit *swinger = swinger_of(w, v);
    return fix_max(world_timed_through(w, TABLE_VOLUME) + 1, swinger ? unit_free_in(swinger, IRON_PHASE_HITS) : 0);
}

/* A projectile or a sweep acts in as many ticks as its duration. An area lasts as an effect does. */
static void evaluate_times(iron_world *w, volume *v, bool has_owner)
{
    const volume_def *d = volume_def_of(w, v);
    context c = volume_context(w, v);
    iron_tick lasts = d->duration ? fix_max(1, evaluate_ticks(w, &c, d->duration)) : MAX_DURATION;
    if (d->style == VOLUME_SWEEP) {
        lasts = d->duration || has_owner ? lasts : 1;
        lasts += d->notify ? 0 : evaluate_count(w, &c, d->extra_ticks, 0);
    }
    SET(w, v, expires, lasts < MAX_DURATION ? (d->style == VOLUME_AREA ? w->now : next_visit(w, v) - 1) + lasts : -1);
    SET(w, v, period, d->period ? fix_max(1, evaluate_ticks(w, &c, d->period)) : 0);
    SET(w, v, traced_until, d->notify ? -1 : 0);
}

static int64_t run_behind(const iron_world *w, const record *instance)
{
    if (is_in(w, instance, TABLE_VOLUME)) {
        return ((const volume *)instance)->run;
    }
    return is_in(w, instance, TABLE_RUN) ? instance->id : 0;
}

static void place(iron_world *w, volume *v, spot at)
{
    SET(w, v, x, at.x);
    SET(w, v, y, at.y);
    SET(w, v, z, at.z);
    SET(w, v, facing, at.facing);
}

static void remember_offset(iron_world *w, volume *v, const unit *anchor)
{
    SET(w, v, offset_x, coordinate_clamp(v->x - anchor->x));
    SET(w, v, offset_y, coordinate_clamp(v->y - anchor->y));
    SET(w, v, offset_z, coordinate_clamp(v->z - anchor->z));
    SET(w, v, offset_facing, v->offset_x || v->offset_y ? anchor->facing : 0);
    SET(w, v, turned, angle_wrap(v->facing - anchor->facing));
}

static spot place_on_anchor(const volume *v, const unit *anchor)
{
    vec2 offset = {v->offset_x, v->offset_y};
    if ((offset.x || offset.y) && anchor->facing != v->offset_facing) {
        offset = vec2_along(offset, heading(v->offset_facing - anchor->facing));
    }
    return (spot){coordinate_clamp(anchor->x + offset.x), coordinate_clamp(anchor->y + offset.y),
                  coordinate_clamp(anchor->z + v->offset_z),
                  v->turned ? angle_wrap(fix_add(anchor->facing, v->turned)) : anchor->facing, true};
}

spot area_place_now(const iron_world *w, const volume *v)
{
    const unit *anchor = v->anchor ? unit_find(w, v->anchor) : NULL;
    return anchor ? place_on_anchor(v, anchor) : volume_spot(v);
}

void volume_create(iron_world *w, const context *c, unit *maker, const volume_request *request)
{
    const volume_def *d = request->made;
    unit *anchor = d->attached ? maker : NULL;
    record *owner = request->tied && is_live(c->instance) ? c->instance : NULL;
    volume *v =
        request->at.placed && (anchor || !d->attached) ? world_add(w, c, TABLE_VOLUME, d->id.layout, d->id.name) : NULL;
    if (!v) {
        return;
    }
    context made = *c;
    made.source = maker ? unit_id(maker) : c->self;
    made.instigator = made.source == c->source ? c->instigator : unit_root(w, made.source);
    keys_give(w->keys, &w->s, &v->head, &(key_origin){w->now, c->rule, c->seat, {c->self, c->source, made.source}});
    SET(w, v, source, made.source);
    SET(w, v, team, side_in_context(w, c, maker).team);
    SET(w, v, level, request->level);
    SET(w, v, target, request->target);
    SET(w, v, anchor, unit_id(anchor));
    SET(w, v, run, run_behind(w, c->instance));
    SET(w, v, born, volume_now(w, v));
    place(w, v, request->at);
    if (anchor && d->style == VOLUME_AREA && !is_revision_1(w->rules)) {
        remember_offset(w, v, anchor);
    }
    cause_store(w, &made, v, v->cause);
    volume_attach(w, v, anchor);
    context own = volume_context(w, v);
    instance_values_store(w, own, &d->values, request->params, c->instance);
    evaluate_times(w, v, owner != NULL);
    if (d->style == VOLUME_PROJECTILE && d->shape.offset[0]) {
        projectile_follow_offset(w, &own, v);
    }
    event_emit(w, &own, IRON_EVENT_VOLUME_STARTED, v->source, d->id.hash, 0)->handle = (uint32_t)v->head.id;
    if (owner && !tie_add(w, c, owner, &v->head, 0, 0)) {
        volume_end(w, v, IRON_ENDED_EARLY);
    }
}

iron_shape volume_shape(iron_world *w, volume *v)
{
    context c = volume_context(w, v);
    const volume_def *d = volume_def_of(w, v);
    if (d->style == VOLUME_PROJECTILE) {
        return (iron_shape){IRON_SHAPE_CIRCLE, {v->x, v->y, v->z}, v->facing, projectile_radius(w, &c, v), 0};
    }
    return shape_resolve(w, &c, &d->shape, volume_spot(v));
}

bool volume_accepts(iron_world *w, volume *v, const unit *u)
{
    context c = volume_context(w, v);
    const shape_def *shape = &volume_def_of(w, v)->shape;
    if (shape->z[0] && is_live(u) && !unit_touches_heights(w, u, shape_heights(w, &c, shape, v->z))) {
        return false;
    }
    c.target = unit_id(u);
    return is_live(u) &&
           filter_accepts(w, &c, &volume_def_of(w, v)->accepts, side_in_context(w, &c, unit_find(w, v->source)), u);
}

bool volume_has_hit(const iron_world *w, const volume *v, const unit *u)
{
    return entry_find(w, &v->head, w->rules->builtins[BUILTIN_HIT], u->head.id) != NULL;
}

bool volume_remember(iron_world *w, volume *v, unit *u)
{
    context c = volume_context(w, v);
    return entry_put(w, &c, &v->head, w->rules->builtins[BUILTIN_HIT], u, FIX_ONE) != NULL;
}

run *volume_run(const iron_world *w, const volume *v)
{
    return v->run ? record_find(&w->s, TABLE_RUN, v->run) : NULL;
}

void volume_hit(iron_world *w, volume *v, unit *u, iron_fix blow, run *owed)
{
    context c = volume_context(w, v);
    c.target = unit_id(u);
    c.value = blow;
    SET(w, v, hits, fix_min(v->hits + 1, MAX_COUNT));
    event_emit(w, &c, IRON_EVENT_HIT, u->head.id, name_of(w, v), blow)->handle = (uint32_t)v->head.id;
    hook_run(w, &c, &volume_def_of(w, v)->on_hit);
    run *r = owed ? owed : volume_run(w, v);
    if (r && ability_of(w, r)->on_hit.actions.count) {
        context own = run_context(w, r);
        own.target = c.target;
        own.value = blow;
        own.cause = c.cause;
        own.stops_with_run = is_live(r);
        hook_run(w, &own, &ability_of(w, r)->on_hit);
    }
}

void volume_end(iron_world *w, volume *v, iron_ending how)
{
    context c = volume_context(w, v);
    unit *anchor = v->anchor ? unit_find(w, v->anchor) : NULL;
    iron_event *told = event_emit(w, &c, IRON_EVENT_VOLUME_ENDED, v->source, name_of(w, v), 0);
    told->handle = (uint32_t)v->head.id;
    told->flags = how;
    event_add_position(w, told, v->x, v->y);
    if (anchor) {
        list_remove(&w->s, &volumes_on(anchor)->anchored, v, &v->of_anchor);
    }
    keys_note_removal(w->keys, &w->s, &v->head);
    record_remove(&w->s, &v->head);
    if (volume_def_of(w, v)->style == VOLUME_AREA) {
        area_empty(w, v);
    }
    ties_release(w, &c, &v->head, how);
    hook_run(w, &c, &volume_def_of(w, v)->on_end);
}

/* A run ends before the hits of its tick, so a sweep from its last moment still gets the traces that it is owed. */
static void volume_untie(iron_world *w, const context *c, record *row, int64_t amount, iron_ending how)
{
    volume *v = (volume *)row;
    (void)c;
    (void)amount;
    const volume_def *d = volume_def_of(w, v);
    bool is_owed = d->notify ? v->traced_until >= next_visit(w, v) : !v->begun;
    if (d->style == VOLUME_SWEEP && how == IRON_ENDED_NATURALLY && is_owed) {
        SET(w, v, expires, next_visit(w, v));
    } else {
        volume_end(w, v, IRON_ENDED_EARLY);
    }
}

void sweeps_notify(iron_world *w, unit *u, const tag_def *tag)
{
    EACH(&w->s, volume, v, volumes_on(u)->anchored, of_anchor) {
        const volume_def *d = volume_def_of(w, v);
        if (d->notify && tag_matches(tag, d->notify)) {
            context c = volume_context(w, v);
            SET(w, v, traced_until, next_visit(w, v) + evaluate_count(w, &c, d->extra_ticks, 0));
        }
    }
}

static void visit(iron_world *w, volume *v)
{
    const volume_def *d = volume_def_of(w, v);
    const unit *anchor = v->anchor ? unit_find(w, v->anchor) : NULL;
    if (anchor && d->style == VOLUME_AREA) {
        place(w, v, place_on_anchor(v, anchor));
    }
    if (d->style == VOLUME_PROJECTILE) {
        projectile_fly(w, v);
    } else if (d->style == VOLUME_AREA) {
        area_cover(w, v);
    } else if (anchor && is_revision_1(w->rules)) {
        sweep_trace_in_revision_1(w, v, anchor);
    }
    if (is_live(v) && v->expires >= 0 && v->expires <= w->now && (!d->notify || v->traced_until <= w->now)) {
        volume_end(w, v, IRON_ENDED_NATURALLY);
    } else if (is_live(v) && (d->style != VOLUME_SWEEP || is_revision_1(w->rules))) {
        SET(w, v, begun, 1);
    }
}

void volumes_resolve(iron_world *w)
{
    uint32_t count = world_due(w, TABLE_VOLUME);
    span blows = count && !is_revision_1(w->rules) ? sweeps_choose_targets(w, w->due, count) : span_begin(w);
    span owed = blows;
    for (uint32_t i = 0; i < count; i++) {
        volume *v = row_at(&w->s, w->due[i].at);
        if (owed.count) {
            owed = sweep_strike(w, v, owed);
        }
        if (is_live(v)) {
            visit(w, v);
        }
    }
    span_drop(w, blows);
}

stand_in volume_stand_in(const iron_world *w, const record *row)
{
    const volume *v = (const volume *)row;
    return (stand_in){volume_spot(v), v->team, (int32_t)v->source, volume_def_of(w, v)->style == VOLUME_PROJECTILE};
}

const int64_t *volume_snapshot(const iron_world *w, const record *row, int32_t source, const attribute_def *attribute)
{
    const volume *v = (const volume *)row;
    const instance_values *kept = &volume_def_of(w, v)->values;
    for (uint32_t i = 0; v->source == source && i < kept->count; i++) {
        if (kept->at[i].of_source == attribute) {
            return &v->cause[w->rules->cause_width + i];
        }
    }
    return NULL;
}

iron_fix volume_member_value(const volume *v, int64_t member)
{
    return member == MEMBER_TRAVELLED ? v->travelled
                                      : *row_cell(v, COLUMN_OF(volume, x) + (uint32_t)(member - MEMBER_X));
}

static const field_def VOLUME_FIELDS[] = {
    DEFINITION_FIELD("volume", IRON_KIND_VOLUME),
    FIELD(volume, source, HOLDS_UNIT),
    FIELD(volume, level, HOLDS_NUMBER),
    FIELD(volume, target, HOLDS_UNIT),
    FIELD(volume, anchor, HOLDS_UNIT),
    FIELD(volume, run, HOLDS_SERIAL),
    FIELD(volume, x, HOLDS_COORDINATE),
    FIELD(volume, y, HOLDS_COORDINATE),
    FIELD(volume, z, HOLDS_COORDINATE),
    FIELD(volume, facing, HOLDS_ANGLE),
    FIELD(volume, team, HOLDS_WITHIN(-1, MAX_TEAMS - 1)),
    FIELD(volume, born, HOLDS_TICK),
    FIELD(volume, begun, HOLDS_FLAG),
    FIELD(volume, expires, HOLDS_TICK),
    FIELD(volume, period, HOLDS_WITHIN(1, MAX_TICK)),
    FIELD(volume, traced_until, HOLDS_TICK),
    FIELD(volume, travelled, HOLDS_NUMBER),
    FIELD(volume, hits, HOLDS_SERIAL),
    FIELD(volume, offset_x, HOLDS_COORDINATE),
    FIELD(volume, offset_y, HOLDS_COORDINATE),
    FIELD(volume, offset_z, HOLDS_COORDINATE),
    FIELD(volume, offset_facing, HOLDS_ANGLE),
    FIELD(volume, turned, HOLDS_NUMBER),
    END_OF_FIELDS,
};

static bool restore_volume(iron_world *w, record *row)
{
    volume *v = (volume *)row;
    unit *anchor = unit_find(w, v->anchor);
    volume_attach(w, v, anchor);
    return volume_def_of(w, v)->attached ? anchor != NULL : !v->anchor;
}

static uint64_t digest_anchored(const iron_world *w, const unit *u)
{
    return digest_of_list(w, volumes_on(u)->anchored, offsetof(volume, of_anchor));
}

static void end_anchored(iron_world *w, const context *c, unit *u)
{
    (void)c;
    EACH(&w->s, volume, v, volumes_on(u)->anchored, of_anchor) {
        volume_end(w, v, IRON_ENDED_WITH_UNIT);
    }
}

static void postpone(iron_world *w, unit *u, iron_tick delay)
{
    iron_tick done = world_timed_through(w, TABLE_VOLUME);
    EACH(&w->s, volume, v, volumes_on(u)->anchored, of_anchor) {
        if (volume_def_of(w, v)->style == VOLUME_SWEEP) {
            SET(w, v, born, v->born + delay);
            SET(w, v, expires, v->expires > done ? v->expires + delay : v->expires);
            SET(w, v, traced_until,
                volume_def_of(w, v)->notify && v->traced_until > done ? v->traced_until + delay : v->traced_until);
        }
    }
}

const record_kind VOLUME_KIND = {
    .table = TABLE_VOLUME,
    .name = "volume",
    .width = WIDTH_OF(volume),
    .fields = VOLUME_FIELDS,
    .limit = LIMIT_VOLUMES,
    .has_cause = true,
    .restore = restore_volume,
    .due = due_in_every_tick,
    .digest_on_unit = digest_anchored,
    .postpone = postpone,
    .after_unit = end_anchored,
    .untie = volume_untie,
};
