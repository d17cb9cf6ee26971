/* IronstepWorld: what a renderer and a UI ask, whoever steps the world. */
#include "classes.h"

/* What a visitor adds to. */
typedef struct listing {
    const instance *self;
    variant list;
    uint32_t only_handle; /* of the one volume that is wanted, or 0 */
} listing;

static iron_unit unit_of(const argument *id)
{
    return (iron_unit){id->integer == (int32_t)id->integer ? (int32_t)id->integer : 0};
}

/* A seat or a team. One that is out of range stays so. */
static uint32_t index_of(const argument *number)
{
    return number->integer == (uint32_t)number->integer ? (uint32_t)number->integer : UINT32_MAX;
}

static variant of_seconds(const instance *self, iron_tick ticks)
{
    return of_float(ticks < 0 ? -1 : (double)ticks / iron_rules_describe(self->rules)->tick_rate);
}

static variant of_params(const iron_rules *rules, const iron_param *params, uint32_t count)
{
    variant all = empty(TYPE(DICTIONARY));
    for (uint32_t i = count; i-- > 0;) { /* the first of a name wins */
        const char *name = iron_rules_text(rules, params[i].name);
        if (name) {
            put(&all, name, of_fix(params[i].value));
        }
    }
    return all;
}

/* ---- The match ---- */

static variant rules(instance *self, const argument *arguments)
{
    (void)arguments;
    return copy_of(&self->rules_object);
}

static variant tick(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_int(self->world ? iron_world_describe(self->world)->tick : -1);
}

static variant state_hash(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_hash(iron_world_describe(self->world)->hash);
}

static variant has_ended(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_bool(iron_world_describe(self->world)->ended);
}

static variant result(instance *self, const argument *arguments)
{
    (void)arguments;
    return of_name(self->rules, iron_world_describe(self->world)->result);
}

static variant winner(instance *self, const argument *arguments)
{
    (void)arguments;
    const iron_world_info *info = self->world ? iron_world_describe(self->world) : NULL;
    return of_int(info && info->ended ? info->winner / IRON_FIX_ONE : -1);
}

static variant save(instance *self, const argument *arguments)
{
    (void)arguments;
    uint8_t none, *bytes;
    size_t size = 0;
    iron_world_save(self->world, &none, 0, &size, NULL);
    variant snapshot = new_bytes(size, &bytes);
    if (!bytes || iron_world_save(self->world, bytes, size, &size, &self->error) != IRON_OK) {
        drop(snapshot);
        return NOTHING;
    }
    return snapshot;
}

static variant close_world(instance *self, const argument *arguments)
{
    (void)arguments;
    iron_result finished = self->recorder ? iron_recorder_finish(self->recorder, self->world, &self->error) : IRON_OK;
    iron_recorder_destroy(self->recorder);
    self->recorder = NULL;
    reset(self);
    return outcome(finished);
}

/* ---- Events ---- */

/* The words for an event's flags, which are bits for a refusal and one value otherwise. */
static variant of_flags(iron_event_kind kind, uint32_t flags)
{
    variant words = empty(TYPE(PACKED_STRING_ARRAY));
    if (kind == IRON_EVENT_ABILITY_FAILED) {
        for (uint32_t bit = 1; bit != 0; bit <<= 1) {
            if (flags & bit) {
                append(&words, of_text(iron_event_flag_text(kind, bit)));
            }
        }
    } else if (iron_event_flag_text(kind, flags)) {
        append(&words, of_text(iron_event_flag_text(kind, flags)));
    }
    return words;
}

static variant of_event(const instance *self, const iron_event *event, iron_tick at, uint64_t unit_key)
{
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "kind", of_text(iron_event_kind_text(event->kind)));
    put(&entry, "tick", of_int(at));
    put(&entry, "name", of_name(self->rules, event->name));
    put(&entry, "flags", of_flags(event->kind, event->flags));
    put(&entry, "unit", of_int(event->unit.id));
    put(&entry, "unit_key", of_int((int64_t)unit_key));
    put(&entry, "source", of_int(event->source.id));
    put(&entry, "instigator", of_int(event->instigator.id));
    put(&entry, "value", of_fix(event->value));
    put(&entry, "total", of_fix(event->total));
    put(&entry, "ability", of_name(self->rules, event->ability));
    put(&entry, "item", of_name(self->rules, event->item));
    put(&entry, "effect", of_name(self->rules, event->effect));
    put(&entry, "handle", of_int(event->handle));
    put(&entry, "params", of_params(self->rules, event->params, event->param_count));
    return entry;
}

static variant of_present_event(const instance *self, const iron_event *event)
{
    return of_event(self, event, iron_world_describe(self->world)->tick, iron_unit_key(self->world, event->unit));
}

static variant session_events(const instance *self)
{
    variant list = empty(TYPE(ARRAY));
    const iron_session_event_info *info;
    for (uint32_t i = 0; (info = iron_session_event(self->session, i)) != NULL; i++) {
        variant entry = of_event(self, info->event, info->tick, info->unit_key);
        put(&entry, "key", of_int((int64_t)info->key));
        put(&entry, "first", of_bool(info->first));
        put(&entry, "certainty", of_int(info->certainty));
        append(&list, entry);
    }
    return list;
}

static variant events(instance *self, const argument *arguments)
{
    (void)arguments;
    if (self->session) {
        return session_events(self);
    }
    variant list = empty(TYPE(ARRAY));
    const iron_event *event;
    for (uint32_t i = 0; (event = iron_world_event(self->world, i)) != NULL; i++) {
        append(&list, of_present_event(self, event));
    }
    return list;
}

static void add_cue(void *user, const iron_event *start)
{
    listing *to = user;
    append(&to->list, of_present_event(to->self, start));
}

static variant cues(instance *self, const argument *arguments)
{
    (void)arguments;
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_world_cues(self->world, add_cue, &to);
    return to.list;
}

/* ---- Drawing ---- */

/* A row of numbers for each track, as Column in stage.gd names them. */
static variant track(instance *self, const argument *arguments)
{
    enum { COLUMNS = 12 };
    if ((!self->tracker && iron_tracker_create(NULL, &self->tracker, &self->error) != IRON_OK) ||
        iron_tracker_update(self->tracker, self->world, self->fraction, millionths(arguments[0].number),
                            &self->error) != IRON_OK) {
        godot.print_error(self->error.message, "track", "", 0, false);
        return NOTHING;
    }
    uint32_t count = 0;
    while (iron_tracker_track(self->tracker, count)) {
        count++;
    }
    int64_t *cell;
    variant rows = new_integers((size_t)count * COLUMNS, &cell);
    for (uint32_t i = 0; cell && i < count; i++) {
        const iron_track *it = iron_tracker_track(self->tracker, i);
        const int64_t row[COLUMNS] = {
            (int64_t)it->key,  it->state,   (int64_t)it->name, it->unit.id,
            it->volume_handle, it->placed,  it->jumped,        it->drawn.x,
            it->drawn.y,       it->drawn.z, it->drawn_facing,  (int64_t)iron_unit_seen_by(self->world, it->unit)};
        for (size_t column = 0; column < COLUMNS; column++) {
            *cell++ = row[column];
        }
    }
    return rows;
}

static void describe_unit(void *user, const iron_unit_info *info)
{
    listing *to = user;
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "id", of_int(info->unit.id));
    put(&entry, "type", of_name(to->self->rules, info->type));
    put(&entry, "player", of_int(info->player));
    put(&entry, "team", of_int(info->team));
    put(&entry, "owner", of_int(info->owner.id));
    put(&entry, "level", of_fix(info->level));
    put(&entry, "placed", of_bool(info->placed));
    put(&entry, "position", of_vec(info->position));
    put(&entry, "facing", of_fix(info->facing));
    put(&entry, "radius", of_fix(info->radius));
    append(&to->list, entry);
}

static variant units(instance *self, const argument *arguments)
{
    (void)arguments;
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_world_units(self->world, describe_unit, &to);
    return to.list;
}

static variant first_of(variant list)
{
    variant first = size_of(&list) ? element(&list, 0) : NOTHING;
    drop(list);
    return first;
}

static variant unit(instance *self, const argument *arguments)
{
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_unit_visit(self->world, unit_of(&arguments[0]), describe_unit, &to);
    return first_of(to.list);
}

static void describe_volume(void *user, const iron_volume_info *info)
{
    listing *to = user;
    if (to->only_handle && to->only_handle != info->handle) {
        return;
    }
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "name", of_name(to->self->rules, info->volume));
    put(&entry, "handle", of_int(info->handle));
    put(&entry, "source", of_int(info->source.id));
    put(&entry, "moving", of_bool(info->moving));
    put(&entry, "shape", of_text(iron_event_flag_text(IRON_EVENT_SHAPE, info->shape.kind)));
    put(&entry, "position", of_vec(info->shape.position));
    put(&entry, "facing", of_fix(info->shape.facing));
    put(&entry, "length", of_fix(info->shape.length));
    put(&entry, "width", of_fix(info->shape.width));
    append(&to->list, entry);
}

static variant volumes(instance *self, const argument *arguments)
{
    (void)arguments;
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_world_volumes(self->world, describe_volume, &to);
    return to.list;
}

static variant volume(instance *self, const argument *arguments)
{
    listing to = {self, empty(TYPE(ARRAY)), arguments[0].integer ? index_of(&arguments[0]) : UINT32_MAX};
    iron_world_volumes(self->world, describe_volume, &to);
    return first_of(to.list);
}

static variant obstacles(instance *self, const argument *arguments)
{
    (void)arguments;
    return list_obstacles(self->rules, self->world);
}

static variant path(instance *self, const argument *arguments)
{
    iron_vec points[256];
    uint32_t count = iron_unit_path(self->world, unit_of(&arguments[0]), NULL, points, COUNT(points));
    variant list = empty(TYPE(PACKED_VECTOR2_ARRAY));
    for (uint32_t i = 0; i < count && i < COUNT(points); i++) {
        append(&list, of_point(points[i].x, points[i].y));
    }
    return list;
}

static variant is_seen(instance *self, const argument *arguments)
{
    uint32_t team = index_of(&arguments[1]);
    return of_bool(team < 64 && (iron_unit_seen_by(self->world, unit_of(&arguments[0])) >> team & 1));
}

static variant fog(instance *self, const argument *arguments)
{
    const iron_fog_info *grid = iron_rules_fog(self->rules);
    uint32_t count = grid ? grid->columns * grid->rows : 0;
    uint8_t *cells;
    variant levels = new_bytes(count, &cells);
    if (cells) {
        static const uint8_t shades[] = {0, 128, 255}; /* far apart, so that a texture can blend between them */
        iron_world_fog(self->world, index_of(&arguments[0]), cells, count);
        for (uint32_t i = 0; i < count; i++) {
            cells[i] = shades[cells[i]];
        }
    }
    return levels;
}

/* ---- For a UI ---- */

static variant player_unit(instance *self, const argument *arguments)
{
    return of_int(iron_world_player_unit(self->world, index_of(&arguments[0])).id);
}

static variant unit_key(instance *self, const argument *arguments)
{
    return of_int((int64_t)iron_unit_key(self->world, unit_of(&arguments[0])));
}

static variant attribute(instance *self, const argument *arguments)
{
    return of_fix(iron_unit_attribute(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text)));
}

static void note_max(void *user, const iron_term *term)
{
    if (term->kind == IRON_TERM_MAX) {
        *(iron_fix *)user = term->value;
    }
}

/* Whether the `max` is a constant or another attribute. 0 if there is none. */
static variant attribute_max(instance *self, const argument *arguments)
{
    iron_fix max = 0;
    iron_unit_breakdown(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text), note_max, &max);
    return of_fix(max);
}

static variant has_attribute(instance *self, const argument *arguments)
{
    return of_bool(iron_unit_has_attribute(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text)));
}

static variant tag_count(instance *self, const argument *arguments)
{
    return of_int(iron_unit_tag_count(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text)));
}

static void describe_effect(void *user, const iron_effect_info *info)
{
    listing *to = user;
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "name", of_name(to->self->rules, info->effect));
    put(&entry, "source", of_int(info->source.id));
    put(&entry, "stacks", of_int(info->stacks));
    put(&entry, "remaining", of_seconds(to->self, info->remaining));
    put(&entry, "duration", of_seconds(to->self, info->duration));
    put(&entry, "inhibited", of_bool(info->inhibited));
    append(&to->list, entry);
}

static variant effects(instance *self, const argument *arguments)
{
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_unit_effects(self->world, unit_of(&arguments[0]), describe_effect, &to);
    return to.list;
}

static void describe_ability(void *user, const iron_ability_info *info)
{
    listing *to = user;
    variant entry = empty(TYPE(DICTIONARY));
    put(&entry, "name", of_name(to->self->rules, info->ability));
    put(&entry, "runs_as", of_name(to->self->rules, info->runs_as));
    put(&entry, "button", of_name(to->self->rules, info->button));
    put(&entry, "item", of_name(to->self->rules, info->item));
    put(&entry, "level", of_fix(info->level));
    put(&entry, "refusals", of_flags(IRON_EVENT_ABILITY_FAILED, info->refusal));
    put(&entry, "runs", of_int(info->runs));
    put(&entry, "charges", of_int(info->charges));
    put(&entry, "cooldown", of_seconds(to->self, info->cooldown));
    append(&to->list, entry);
}

static variant abilities(instance *self, const argument *arguments)
{
    listing to = {.self = self, .list = empty(TYPE(ARRAY))};
    iron_unit_abilities(self->world, unit_of(&arguments[0]), 0, describe_ability, &to);
    return to.list;
}

static variant cost(instance *self, const argument *arguments)
{
    iron_param costs[64];
    uint32_t count =
        iron_unit_cost(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text), costs, COUNT(costs));
    return of_params(self->rules, costs, count < COUNT(costs) ? count : COUNT(costs));
}

static variant item_count(instance *self, const argument *arguments)
{
    return of_int(iron_world_item_count(self->world, index_of(&arguments[0]), iron_name_of(arguments[1].text)));
}

static variant slot_item(instance *self, const argument *arguments)
{
    iron_name item = iron_unit_slot_item(self->world, unit_of(&arguments[0]), iron_name_of(arguments[1].text));
    return of_name(self->rules, item);
}

static variant evaluate(instance *self, const argument *arguments)
{
    iron_formula *formula;
    if (iron_formula_compile(self->rules, arguments[0].text, &formula, &self->error) != IRON_OK) {
        godot.print_error(self->error.message, "evaluate", "", 0, false);
        return NOTHING;
    }
    iron_fix value = iron_formula_value(formula, self->world, unit_of(&arguments[1]), unit_of(&arguments[2]));
    iron_formula_destroy(formula);
    return of_fix(value);
}

static const method METHODS[] = {
    {"error() -> String", last_error, NEEDS_NOTHING},
    {"close() -> bool", close_world, NEEDS_NOTHING},
    {"rules() -> IronstepRules", rules, NEEDS_RULES},
    {"tick() -> int", tick, NEEDS_NOTHING},
    {"state_hash() -> String", state_hash, NEEDS_WORLD},
    {"has_ended() -> bool", has_ended, NEEDS_WORLD},
    {"result() -> String", result, NEEDS_WORLD},
    {"winner() -> int", winner, NEEDS_NOTHING},
    {"save() -> PackedByteArray", save, NEEDS_WORLD},
    {"events() -> Array", events, NEEDS_WORLD},
    {"cues() -> Array", cues, NEEDS_WORLD},
    {"track(delta: float) -> PackedInt64Array", track, NEEDS_WORLD},
    {"units() -> Array", units, NEEDS_WORLD},
    {"unit(unit: int) -> Dictionary", unit, NEEDS_WORLD},
    {"volumes() -> Array", volumes, NEEDS_WORLD},
    {"volume(handle: int) -> Dictionary", volume, NEEDS_WORLD},
    {"obstacles() -> Array", obstacles, NEEDS_WORLD},
    {"path(unit: int) -> PackedVector2Array", path, NEEDS_WORLD},
    {"is_seen(unit: int, team: int) -> bool", is_seen, NEEDS_WORLD},
    {"fog(team: int) -> PackedByteArray", fog, NEEDS_WORLD},
    {"player_unit(player: int) -> int", player_unit, NEEDS_WORLD},
    {"unit_key(unit: int) -> int", unit_key, NEEDS_WORLD},
    {"attribute(unit: int, attribute: String) -> float", attribute, NEEDS_WORLD},
    {"attribute_max(unit: int, attribute: String) -> float", attribute_max, NEEDS_WORLD},
    {"has_attribute(unit: int, attribute: String) -> bool", has_attribute, NEEDS_WORLD},
    {"tag_count(unit: int, tag: String) -> int", tag_count, NEEDS_WORLD},
    {"effects(unit: int) -> Array", effects, NEEDS_WORLD},
    {"abilities(unit: int) -> Array", abilities, NEEDS_WORLD},
    {"cost(unit: int, ability: String) -> Dictionary", cost, NEEDS_WORLD},
    {"item_count(player: int, item: String) -> int", item_count, NEEDS_WORLD},
    {"slot_item(unit: int, slot: String) -> String", slot_item, NEEDS_WORLD},
    {"evaluate(formula: String, unit: int, target: int) -> float", evaluate, NEEDS_WORLD},
};

const native_class WORLD_CLASS = {"IronstepWorld", "RefCounted", true, METHODS, COUNT(METHODS)};
