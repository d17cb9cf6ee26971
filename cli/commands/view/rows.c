#include "rows.h"

#include <ironstep/fix.h>

/* Motion is the only thing that is not exact. Lengths are in steps, and angles in tenths of a degree. */
enum { ANGLE_STEP = 100000, LENGTH_TOLERANCE = 20, ANGLE_TOLERANCE = 30 };

#define COLUMN(number) (1U << (number))

/* One visit through a list. */
typedef struct walk {
    const view_rows *rows;
    iron_name name;
    uint32_t count;
    int64_t base;
    bool modified;
} walk;

static int64_t in_steps(int64_t value, int64_t step)
{
    const int64_t most = INT64_C(1) << 48;
    value /= step;
    return value > most ? most : value < -most ? -most : value;
}

static ALWAYS_INLINE void set(const view_rows *rows, view_row row)
{
    view_sheet_set(rows->sheet, rows->tick, &row);
}

/* On a large map, the usual tolerance would put the units of a crowd inside each other. */
static int64_t tolerance_for(const view_rows *rows, iron_fix radius)
{
    int64_t tenth = in_steps(radius / 10, rows->length_step);
    return radius > 0 && tenth < LENGTH_TOLERANCE ? (tenth > 0 ? tenth : 1) : LENGTH_TOLERANCE;
}

void view_rows_unit(const view_rows *rows, const iron_unit_info *info, uint64_t seen_by)
{
    const int64_t tolerance = tolerance_for(rows, info->radius);
    const int64_t tolerances[13] = {tolerance, tolerance, ANGLE_TOLERANCE, tolerance};
    const int64_t values[13] = {in_steps(info->position.x, rows->length_step),
                                in_steps(info->position.y, rows->length_step),
                                in_steps(info->facing, ANGLE_STEP),
                                in_steps(info->position.z, rows->length_step),
                                info->height == IRON_FIX_MAX ? 0 : in_steps(info->height, rows->length_step),
                                in_steps(info->radius, rows->length_step),
                                info->placed,
                                info->player,
                                info->team,
                                info->owner.id,
                                info->level,
                                info->ready,
                                (int64_t)seen_by};
    set(rows, (view_row){VIEW_TRACK_UNIT, info->type, 0, 13, values, tolerances, 0});
}

/* Points are numbered from the goal, so that passing one leaves the tracks of the others as they are. */
void view_rows_path(const view_rows *rows)
{
    enum { MOST_POINTS = 512 };
    static const int64_t tolerances[3] = {LENGTH_TOLERANCE / 4, LENGTH_TOLERANCE / 4};
    iron_vec points[MOST_POINTS];
    uint32_t count = iron_unit_path(rows->world, rows->unit, NULL, points, MOST_POINTS);
    for (uint32_t at = 1; at < count && at < MOST_POINTS; at++) {
        const int64_t values[3] = {in_steps(points[at].x, rows->length_step), in_steps(points[at].y, rows->length_step),
                                   count - at};
        set(rows, (view_row){VIEW_TRACK_WAYPOINT, 0, count - at, 3, values, tolerances, 0});
    }
}

void view_rows_obstacle(const view_rows *rows, const iron_obstacle_info *info)
{
    static const int64_t tolerances[5] = {1, 1};
    for (uint32_t at = 0; at < info->corner_count; at++) {
        const int64_t values[5] = {in_steps(info->corners[at].x, rows->length_step),
                                   in_steps(info->corners[at].y, rows->length_step), at,
                                   in_steps(info->radius, rows->length_step), info->blocks};
        set(rows, (view_row){VIEW_TRACK_CORNER, 0, at, 5, values, tolerances, 0});
    }
}

static void visit_term(void *user, const iron_term *term)
{
    walk *terms = user;
    const view_rows *rows = terms->rows;
    if (term->kind == IRON_TERM_BASE) {
        terms->base = view_number(rows->glossary, term->value);
        return;
    }
    terms->modified |= term->kind < IRON_TERM_BASE;
    const int64_t values[] = {terms->count,    term->kind,  term->status,         term->channel,
                              term->source.id, term->value, (int64_t)term->effect};
    set(rows, (view_row){VIEW_TRACK_TERM, terms->name, terms->count++, COUNT_OF(values), values, NULL, COLUMN(6)});
}

bool view_rows_attribute(const view_rows *rows, iron_name name)
{
    int64_t value = view_number(rows->glossary, iron_unit_attribute(rows->world, rows->unit, name));
    walk terms = {.rows = rows, .name = name, .base = value};
    iron_unit_breakdown(rows->world, rows->unit, name, visit_term, &terms);
    const int64_t values[] = {value, terms.base - value};
    set(rows, (view_row){VIEW_TRACK_ATTRIBUTE, name, 0, COUNT_OF(values), values, NULL, 0});
    return terms.modified;
}

void view_rows_tags(const view_rows *rows)
{
    iron_name name;
    for (uint32_t at = 0; (name = iron_rules_definition(rows->glossary->rules, IRON_KIND_TAG, at)); at++) {
        if (iron_unit_tag_count(rows->world, rows->unit, name)) {
            set(rows, (view_row){.kind = VIEW_TRACK_TAG, .name = name});
        }
    }
}

static void visit_effect(void *user, const iron_effect_info *info)
{
    const view_rows *rows = ((walk *)user)->rows;
    const int64_t values[] = {info->stacks, info->remaining, info->level, info->inhibited, info->source.id};
    set(rows, (view_row){VIEW_TRACK_EFFECT, info->effect, info->handle, COUNT_OF(values), values, NULL, 0});
}

void view_rows_effects(const view_rows *rows)
{
    iron_unit_effects(rows->world, rows->unit, visit_effect, &(walk){.rows = rows});
}

static void set_costs(const view_rows *rows, const iron_ability_info *info)
{
    iron_param costs[16];
    uint32_t count = iron_unit_cost(rows->world, rows->unit, info->ability, costs, COUNT_OF(costs));
    for (uint32_t at = 0; at < count && at < COUNT_OF(costs); at++) {
        const int64_t values[] = {(int64_t)costs[at].name, costs[at].value};
        set(rows, (view_row){VIEW_TRACK_COST, info->ability, at, COUNT_OF(values), values, NULL, COLUMN(0)});
    }
}

static void visit_ability(void *user, const iron_ability_info *info)
{
    walk *grants = user;
    const view_rows *rows = grants->rows;
    const int64_t values[] = {
        info->refusal, info->cooldown,         info->runs,          info->stage,          info->charges,
        info->level,   (int64_t)info->runs_as, (int64_t)info->item, (int64_t)info->button};
    set(rows, (view_row){VIEW_TRACK_ABILITY, info->ability, grants->count++, COUNT_OF(values), values, NULL,
                         COLUMN(6) | COLUMN(7) | COLUMN(8)});
    if (info->refusal & IRON_REFUSED_COST) {
        set_costs(rows, info);
    }
}

void view_rows_abilities(const view_rows *rows)
{
    iron_unit_abilities(rows->world, rows->unit, 0, visit_ability, &(walk){.rows = rows});
}

void view_rows_input(const view_rows *rows, const iron_input *input)
{
    int64_t values[1 + IRON_MAX_AXES] = {input->buttons};
    for (uint32_t axis = 0; axis < IRON_MAX_AXES; axis++) {
        values[1 + axis] = input->axes[axis];
    }
    set(rows, (view_row){VIEW_TRACK_INPUT, 0, 0, COUNT_OF(values), values, NULL, 0});
}

static void visit_holding(void *user, const iron_holding_info *info)
{
    enum { KINDS = IRON_HOLDING_TABLE_ENTRY + 1 };
    const int64_t values[] = {info->kind, info->key, info->type, info->value};
    set(((walk *)user)->rows,
        (view_row){VIEW_TRACK_HOLDING, info->name, info->handle * KINDS + info->kind, COUNT_OF(values), values, NULL,
                   info->type == IRON_FIELD_NAME ? COLUMN(3) : 0});
}

void view_rows_holdings(const view_rows *rows)
{
    iron_unit_holdings(rows->world, rows->unit, visit_holding, &(walk){.rows = rows});
}

void view_rows_commands(const view_rows *rows, const iron_frame *frame)
{
    for (uint32_t at = 0; at < frame->command_count && at < IRON_MAX_COMMANDS; at++) {
        const iron_command *command = &frame->commands[at];
        const iron_command_info *info = iron_rules_command(rows->glossary->rules, command->name);
        if (!info) {
            continue;
        }
        int64_t values[2 + IRON_MAX_ARGUMENTS] = {at, command->player == IRON_HOST ? -1 : (int64_t)command->player};
        uint32_t names = 0;
        for (uint32_t argument = 0; argument < info->argument_count; argument++) {
            values[2 + argument] = command->arguments[argument];
            names |= info->argument_types[argument] == IRON_ARGUMENT_NAME ? COLUMN(2 + argument) : 0;
        }
        uint32_t instance = at * 2 + (uint32_t)(rows->tick & 1); /* so that none continues a track of the tick before */
        set(rows, (view_row){VIEW_TRACK_COMMAND, command->name, instance, COUNT_OF(values), values, NULL, names});
    }
}

static void set_shape(const view_rows *rows, view_track_kind kind, const iron_volume_info *info)
{
    static const int64_t tolerances[10] = {LENGTH_TOLERANCE, LENGTH_TOLERANCE, ANGLE_TOLERANCE};
    const iron_shape *shape = &info->shape;
    const int64_t values[10] = {in_steps(shape->position.x, rows->length_step),
                                in_steps(shape->position.y, rows->length_step),
                                in_steps(shape->facing, ANGLE_STEP),
                                shape->kind,
                                in_steps(shape->length, rows->length_step),
                                in_steps(shape->width, shape->kind == IRON_SHAPE_CONE ? ANGLE_STEP : rows->length_step),
                                info->moving,
                                info->source.id,
                                in_steps(info->bottom, rows->length_step),
                                in_steps(info->top, rows->length_step)};
    set(rows, (view_row){kind, info->volume, info->handle, 10, values, tolerances, 0});
}

static void visit_volume(void *user, const iron_volume_info *info)
{
    set_shape(((walk *)user)->rows, VIEW_TRACK_VOLUME, info);
}

static iron_fix param_of(const iron_event *event, const char *key)
{
    iron_name name = iron_name_of(key);
    for (uint32_t at = 0; at < event->param_count; at++) {
        if (event->params[at].name == name) {
            return event->params[at].value;
        }
    }
    return 0;
}

static void set_queries(const view_rows *rows)
{
    uint32_t count = 0;
    const iron_event *event;
    for (uint32_t at = 0; (event = iron_world_event(rows->world, at)); at++) {
        if (event->kind != IRON_EVENT_SHAPE) {
            continue;
        }
        iron_shape shape = {(iron_shape_kind)event->flags,
                            {param_of(event, "x"), param_of(event, "y"), 0},
                            param_of(event, "facing"),
                            param_of(event, "length"),
                            param_of(event, "width")};
        iron_name cause = event->ability ? event->ability : event->effect;
        set_shape(rows, VIEW_TRACK_QUERY,
                  &(iron_volume_info){cause, count++, event->source, false, shape, IRON_FIX_MIN, IRON_FIX_MAX});
    }
}

void view_rows_scene(const view_rows *rows)
{
    iron_world_volumes(rows->world, visit_volume, &(walk){.rows = rows});
    set_queries(rows);
}
