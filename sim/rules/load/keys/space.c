#include "sim/rules/load/keys/space.h"

#include "sim/core/fix.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"
#include "sim/rules/model/volumes.h"

static void read_point(loader *l, const form *as, node *value, void *out)
{
    point *made = pool_take(l->memory, 1, sizeof *made);
    value = constant_written(l, value)->kind == NODE_LIST ? constant_written(l, value) : value;
    if (!made) {
        return;
    }
    const formula **coordinates[] = {&made->x, &made->y, &made->z};
    if (node_is(value, "aim") && means_aim(l, token_at(value->text))) {
        made->x = formula_aim(l, MEMBER_X);
        made->y = formula_aim(l, MEMBER_Y);
    } else if (value->kind == NODE_SCALAR) {
        made->of = formula_as_unit(l, value, read_number(l, value));
    } else if (value->kind == NODE_MAP) {
        read_keys(l, as->keys, value, made);
    } else if (value->items.count < 2 || value->items.count > 3) {
        report_error(l, value, "a position is [x, y] or [x, y, z], a unit, or a map such as {ahead: 2}");
    }
    for (uint32_t i = 0; value->kind == NODE_LIST && i < value->items.count && i < COUNT_OF(coordinates); i++) {
        *coordinates[i] = read_number(l, value->items.at[i]);
    }
    made->absolute = !made->of && (made->x || made->y || made->z);
    store_pointer(out, made);
}

static const key POINT_KEYS[] = {
    KEY(point, "of", FORM_UNIT, of, "Starts from this unit"),
    KEY(point, "x", FORM_FORMULA, x, "Added to x; with no `of`, from the origin"),
    KEY(point, "y", FORM_FORMULA, y, "Added to y"),
    KEY(point, "z", FORM_FORMULA, z, "Added to z"),
    KEY(point, "ahead", FORM_FORMULA, ahead, "Then goes this far along the facing"),
    KEY(point, "angle", FORM_FORMULA, angle, "Or along this angle"),
    END_OF_KEYS,
};
const form FORM_POINT = {.read = read_point, .name = "point", .keys = POINT_KEYS, .element = &FORM_FORMULA};

static const char *const WAYS[] = {"angle", "toward", "away_from", NULL};

static void check_direction(loader *l, node *map, void *out)
{
    (void)out;
    need_one_key(l, map, WAYS, true);
}

static const key DIRECTION_KEYS[] = {
    KEY(direction, "angle", FORM_FORMULA, angle, "Degrees, anticlockwise from +x"),
    KEY(direction, "toward", FORM_POINT, toward, "Toward a unit or a position"),
    KEY(direction, "away_from", FORM_POINT, away_from, "Away from one"),
    END_OF_KEYS,
};
const form FORM_DIRECTION = {IN_PLACE(direction, DIRECTION_KEYS), .one_of = WAYS, .check = check_direction};

static void read_facing(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    if (value->kind == NODE_MAP) {
        read_in_place(l, &FORM_DIRECTION, value, out);
    } else {
        read_point(l, &FORM_POINT, value, (void *)&((direction *)out)->toward);
    }
}

const form FORM_FACING = {.read = read_facing, .keys = DIRECTION_KEYS, .element = &FORM_FORMULA};

static const char *const SHAPES[] = {"circle", "cone", "box", "line", NULL};

static void check_shape(loader *l, node *map, void *out)
{
    need_one_key(l, map, SHAPES, true);
    for (int i = 0; SHAPES[i]; i++) {
        if (node_get(map, SHAPES[i])) {
            ((shape_def *)out)->kind = (iron_shape_kind)(IRON_SHAPE_CIRCLE + i);
        }
    }
}

static const key CONE_KEYS[] = {
    FLAGGED(KEY_REQUIRED, shape_def, "radius", FORM_FORMULA, length, "How far it reaches"),
    FLAGGED(KEY_REQUIRED, shape_def, "angle", FORM_FORMULA, width, "Its whole opening, in degrees"),
    END_OF_KEYS,
};
static const key BOX_KEYS[] = {
    FLAGGED(KEY_REQUIRED, shape_def, "length", FORM_FORMULA, length, "Along the facing"),
    FLAGGED(KEY_REQUIRED, shape_def, "width", FORM_FORMULA, width, "Across it"),
    END_OF_KEYS,
};
static const form CONE = {IN_PLACE(shape_def, CONE_KEYS), .name = "cone", .is_whole = true};
const form FORM_BOX = {IN_PLACE(shape_def, BOX_KEYS), .name = "box", .is_whole = true};
static const key SHAPE_KEYS[] = {
    KEY(shape_def, "circle", FORM_FORMULA, length, "A circle of this radius"),
    KEY(shape_def, "cone", CONE, kind, "A slice of a circle"),
    KEY(shape_def, "box", FORM_BOX, kind, "A box around the position"),
    KEY(shape_def, "line", FORM_BOX, kind, "A box that starts at the position"),
    END_OF_KEYS,
};
const form FORM_SHAPE = {.keys = SHAPE_KEYS, .one_of = SHAPES, .check = check_shape};

/* Into an array of `as->high` formulas. */
static void read_numbers(loader *l, const form *as, node *value, void *out)
{
    const formula **numbers = (const formula **)out;
    const node *listed = constant_written(l, value);
    if (listed->kind != NODE_LIST || listed->items.count != (uint32_t)as->high) {
        report_error(l, value, "%s is expected here", as->expects);
        return;
    }
    for (uint32_t i = 0; i < listed->items.count; i++) {
        numbers[i] = read_number(l, listed->items.at[i]);
    }
}

#define NUMBERS(count, written) .read = read_numbers, .element = &FORM_FORMULA, .high = (count), .expects = (written)
static const form OFFSET = {NUMBERS(2, "[ahead, left]")};
static const form LOW_AND_HIGH = {NUMBERS(2, "[low, high]")};
const form FORM_VECTOR = {NUMBERS(3, "[x, y, z]")};

static void check_placement(loader *l, node *map, void *out)
{
    const formula *const *z = ((const shape_def *)out)->z;
    if (z[0] && z[1] && z[0]->op == OP_CONSTANT && z[1]->op == OP_CONSTANT && z[0]->value > z[1]->value) {
        report_error(l, node_get(map, "z"), "`z` is [low, high], and this has the higher first");
    }
}

static const key PLACEMENT_KEYS[] = {
    FLAGGED(KEY_REVISION_2, shape_def, "offset", OFFSET, offset, "Where the shape lies from its unit: [ahead, left]"),
    FLAGGED(KEY_REVISION_2, shape_def, "z", LOW_AND_HIGH, z, "The heights that it covers: [low, high]; all by default"),
    END_OF_KEYS,
};
static const form PLACEMENT = {.keys = PLACEMENT_KEYS, .check = check_placement};

static const char *const RELATIONS[] = {"others", "enemies", "allies", "all", NULL};
static const form RELATION = {WORDS(RELATIONS)};
static const key FILTER_KEYS[] = {
    KEY(filter, "teams", RELATION, relation, "Whom it takes; by default all but self"),
    FLAGGED(KEY_REVISION_2, filter, "seen", FORM_BOOL, seen, "Only units that the acting unit's team sees"),
    KEY(filter, "require", FORM_TARGET_CONDITION, require, "Tags that a unit must have"),
    KEY(filter, "where", FORM_FORMULA, where, "What else must hold, with the unit as `target`"),
    END_OF_KEYS,
};
static const form FILTER = {.keys = FILTER_KEYS};

static void read_table(loader *l, const form *as, node *value, void *out)
{
    const formula *read = formula_compile(l, value);
    (void)as;
    if (read && read->kinds) {
        report_error(l, value, "'%s' holds names, and a query looks at units: go through it with `for`", value->text);
    } else if (read && read->op != OP_TABLE) {
        report_error(l, value, "'%s' is not a table", value->text);
    }
    store_pointer(out, read);
}

static void start_query(loader *l, node *map, void *out)
{
    (void)l;
    ((query *)out)->accepts.relation = node_get(map, "in") ? RELATION_ALL : RELATION_OTHERS;
}

static const char *const ORDERS[] = {"nearest", "highest", "lowest", NULL};

static void check_query(loader *l, node *map, void *out)
{
    static const char *const of_shape[] = {"offset", "z", NULL};
    need_one_key(l, map, ORDERS, true);
    if (((const query *)out)->shape.kind == IRON_SHAPE_NONE && !is_revision_1(l->rules)) {
        forbid_keys(l, map, of_shape, "needs a shape beside it: circle, cone, box or line");
    }
}

static const form TABLE = {.read = read_table, .json = JSON_TEXT};
static const key QUERY_KEYS[] = {
    KEY(query, "", FORM_SHAPE, shape, NULL),
    KEY(query, "", PLACEMENT, shape, NULL),
    KEY(query, "in", TABLE, in, "Only the keys of this table, each with its `value`"),
    KEY(query, "from", FORM_POINT, from, "Where the shape is"),
    KEY(query, "", FORM_DIRECTION, facing, NULL),
    KEY(query, "", FILTER, accepts, NULL),
    KEY(query, "nearest", FORM_BOOL, nearest, "Nearest first, not oldest first"),
    KEY(query, "highest", FORM_FORMULA, highest, "Those for whom this is highest first"),
    KEY(query, "lowest", FORM_FORMULA, lowest, "Those for whom this is lowest first"),
    KEY(query, "limit", FORM_FORMULA, limit, "At most this many"),
    END_OF_KEYS,
};
const form FORM_QUERY = {POINTER_TO(query, QUERY_KEYS), .name = "query", .one_of = ORDERS, .start = start_query,
                         .check = check_query};

static void start_volume(loader *l, node *map, void *out)
{
    volume_def *started = out;
    (void)map;
    l->in.kind = IN_VOLUME;
    l->in.values = &started->values;
    l->in.lasting = true;
    started->attached = started->style == VOLUME_SWEEP;
    started->once = started->style != VOLUME_AREA;
}

static void check_volume(loader *l, node *map, void *out)
{
    volume_def *checked = out;
    if (checked->style == VOLUME_PROJECTILE) {
        checked->shape.kind = IRON_SHAPE_CIRCLE;
        if (!node_get(map, "range") && !node_get(map, "duration")) {
            report_error(l, map, "a projectile needs a `range` or a `duration`, or it would fly for ever");
        }
    } else if (checked->shape.kind == IRON_SHAPE_NONE) {
        report_error(l, map, "a shape is missing here: circle, cone, box or line");
    }
}

static void read_trace(loader *l, const form *as, node *value, void *out)
{
    (void)as;
    if (!node_is(value, "every_tick")) {
        read_def(l, &FORM_TAG, value, out);
    }
}

#define V(name, form, member, help) KEY(volume_def, name, form, member, help)
static const form TRACE = {.read = read_trace, .json = JSON_TEXT};
static const key VOLUME_KEYS[] = {
    V("display", FORM_DISPLAY, id, "For the host"),
    V("vars", FORM_VARS, id, "Variables of each one, with their first values, or `table`"),
    V("duration", FORM_TIME, duration, "How long it lasts; by default until something ends it"),
    V("", FILTER, accepts, NULL),
    V("", PLACEMENT, shape, NULL),
    V("on_hit", FORM_HOOK, on_hit, "Runs for each `target` hit, with the blow's direction as `value`"),
    V("on_end", FORM_HOOK, on_end, "Runs when it ends, however"),
    END_OF_KEYS,
};
static const form VOLUME = {.keys = VOLUME_KEYS};
static const key PROJECTILE_KEYS[] = {
    V("", VOLUME, id, NULL),
    FLAGGED(KEY_REQUIRED, volume_def, "speed", FORM_FORMULA, speed, "Distance a second"),
    V("radius", FORM_FORMULA, shape.length, "Its size"),
    V("range", FORM_FORMULA, range, "How far it flies"),
    V("pierce", FORM_FORMULA, pierce, "How many units it passes through"),
    V("homing", FORM_FORMULA, homing, "Degrees a second that it turns toward its target"),
    V("through_obstacles", FORM_BOOL, through_obstacles, "Obstacles and the bounds do not stop it"),
    V("on_obstacle", FORM_HOOK, on_obstacle, "Runs when an obstacle or the bounds stop it"),
    END_OF_KEYS,
};
static const key SWEEP_KEYS[] = {
    V("", VOLUME, id, NULL),
    V("", FORM_SHAPE, shape, NULL),
    V("turn", FORM_FORMULA, turn, "Degrees from the unit's facing, which may follow `elapsed`"),
    V("trace", TRACE, notify, "every_tick, or the event at which it traces"),
    V("extra_ticks", FORM_FORMULA, extra_ticks, "Further ticks that it traces after the event, or after its duration"),
    END_OF_KEYS,
};
static const key AREA_KEYS[] = {
    V("", VOLUME, id, NULL),
    V("", FORM_SHAPE, shape, NULL),
    V("attached", FORM_BOOL, attached, "It moves and turns with its unit"),
    V("period", FORM_TIME, period, "The time between hits; by default it hits each unit once"),
    V("aura", FORM_EFFECT, aura, "An effect that units have while inside"),
    FLAGGED(KEY_REVISION_2, volume_def, "conceals", FORM_BOOL, conceals,
            "A unit inside is seen only from inside, or by one that detects it"),
    V("on_enter", FORM_HOOK, on_enter, "Runs for each `target` that comes in"),
    V("on_exit", FORM_HOOK, on_exit, "Runs for each `target` that leaves, or is inside at the end"),
    END_OF_KEYS,
};
const form FORM_PROJECTILE = {IN_PLACE(volume_def, PROJECTILE_KEYS), .start = start_volume, .check = check_volume};
const form FORM_SWEEP = {IN_PLACE(volume_def, SWEEP_KEYS), .start = start_volume, .check = check_volume};
const form FORM_AREA = {IN_PLACE(volume_def, AREA_KEYS), .start = start_volume, .check = check_volume};
