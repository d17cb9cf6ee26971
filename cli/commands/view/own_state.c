#include "own_state.h"

#include "base/floats.h"

#include <ironstep/fix.h>
#include <ironstep/state.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* match.js knows the first id too. */
enum { FIRST_MARKER_ID = 1 << 30, MOST_MARKERS = 20000, MOST_FIELDS = 20000, NO_MARKER = -1 };

typedef struct view_marker {
    int32_t id; /* of its sheet. Each time that it comes back into use it has a new one */
    iron_tick seen;
} view_marker;

typedef struct view_own_field {
    int32_t marker;
    iron_name name;
    iron_tick seen;
    int64_t value; /* as the page stores it */
} view_own_field;

typedef struct sampling {
    view_own_state *self;
    const view_rows *rows;
    uint32_t fields_visited;
} sampling;

/* "rocks[2]" for "rocks[2].pos", and "ball" for "ball.pos". */
static size_t element_length(const char *path)
{
    const char *bracket = strrchr(path, ']');
    const char *dot = strrchr(path, '.');
    if (bracket) {
        return (size_t)(bracket + 1 - path);
    }
    return dot ? (size_t)(dot - path) : strlen(path);
}

/* Whether a number has saturated, as an infinity does. */
static bool is_off_the_scale(iron_fix number)
{
    return number >= IRON_FIX_MAX || number <= IRON_FIX_MIN;
}

static void sample_marker(void *user, const iron_marker_info *info)
{
    const sampling *at = user;
    view_own_state *self = at->self;
    char title[IRON_FIELD_TEXT_SIZE];
    (void)snprintf(title, sizeof title, "%.*s", (int)element_length(info->path), info->path);
    uint32_t index = key_index_find(&self->marker_paths, iron_name_of(title));
    if (index != KEY_INDEX_NONE && self->markers[index].seen == at->rows->tick) {
        /* A second marker of one element goes by its whole path. */
        (void)snprintf(title, sizeof title, "%s", info->path);
        index = key_index_find(&self->marker_paths, iron_name_of(title));
    }
    if (index == KEY_INDEX_NONE && self->marker_paths.count == MOST_MARKERS) {
        return;
    }
    bool goes_on = index != KEY_INDEX_NONE && self->markers[index].seen >= at->rows->tick - 1;
    index = key_index_index(&self->marker_paths, iron_name_of(title));
    self->markers = grow(self->markers, &self->marker_capacity, index, sizeof *self->markers);
    self->markers[index] =
        (view_marker){goes_on ? self->markers[index].id : FIRST_MARKER_ID + self->sheet_count++, at->rows->tick};
    self->turn_to(self->user, self->markers[index].id);
    /* The camera takes in every position, so one at infinity would shrink all the others to a point. */
    const iron_vec where = info->position;
    bool is_placed = !is_off_the_scale(where.x) && !is_off_the_scale(where.y) && !is_off_the_scale(where.z);
    const iron_unit_info as_unit = {.type = view_text(at->rows->glossary, title),
                                    .player = -1,
                                    .team = -1,
                                    .placed = is_placed,
                                    .ready = true,
                                    .position = is_placed ? where : (iron_vec){0},
                                    .radius = is_off_the_scale(info->radius) ? 0 : info->radius,
                                    .height = IRON_FIX_MAX};
    view_rows_unit(at->rows, &as_unit, 0);
}

static view_own_field place_field(const sampling *at, const iron_field *field)
{
    char path[IRON_FIELD_TEXT_SIZE];
    char element[IRON_FIELD_TEXT_SIZE];
    iron_field_path(field, path);
    memcpy(element, path, sizeof element);
    for (char *dot; (dot = strrchr(element, '.')) != NULL;) {
        *dot = '\0';
        uint32_t index = key_index_find(&at->self->marker_paths, iron_name_of(element));
        if (index != KEY_INDEX_NONE) {
            return (view_own_field){(int32_t)index, view_text(at->rows->glossary, path + (dot - element) + 1), 0, 0};
        }
    }
    return (view_own_field){NO_MARKER, view_text(at->rows->glossary, path), 0, 0};
}

static int64_t stored_float(view_glossary *glossary, uint64_t bits, size_t size)
{
    iron_fix number = float_to_fix(bits, size);
    if (float_is_nan(bits, size)) {
        return view_unusual_number(VIEW_NAN);
    }
    if ((bits & ~float_sign(size)) == float_infinity(size)) {
        return view_unusual_number(number > 0 ? VIEW_INFINITY : VIEW_MINUS_INFINITY);
    }
    if (is_off_the_scale(number)) {
        return view_unusual_number(number > 0 ? VIEW_TOO_HIGH : VIEW_TOO_LOW);
    }
    return view_number(glossary, number);
}

static bool is_huge_integer(const iron_field *field)
{
    const int64_t largest = IRON_FIX_MAX / IRON_FIX_ONE;
    bool is_signed = field->type == IRON_FIELD_INTEGER;
    return (is_signed || field->type == IRON_FIELD_UNSIGNED || field->type == IRON_FIELD_BITS) &&
           (field->value > largest || field->value < (is_signed ? -largest : 0));
}

static int64_t stored_value(view_glossary *glossary, const iron_field *field)
{
    if (field->type == IRON_FIELD_FLOAT || field->type == IRON_FIELD_DOUBLE) {
        size_t size = field->type == IRON_FIELD_FLOAT ? sizeof(float) : sizeof(double);
        return stored_float(glossary, (uint64_t)field->value, size);
    }
    if (is_huge_integer(field)) {
        bool is_negative = field->type == IRON_FIELD_INTEGER && field->value < 0;
        return view_unusual_number(is_negative ? VIEW_TOO_LOW : VIEW_TOO_HIGH);
    }
    return view_number(glossary, field->type == IRON_FIELD_FIX ? field->value : IRON_FIX(field->value));
}

static bool note_field(void *user, const iron_field *field)
{
    sampling *at = user;
    view_own_state *self = at->self;
    if (field->name[0] != '~' || field->type == IRON_FIELD_BYTES) {
        return true;
    }
    uint64_t key = iron_name_of(field->name) + (uint64_t)field->id;
    uint32_t index = key_index_find(&self->field_keys, key);
    /* An integer that has only ever been huge, such as the state of a random generator, is not worth a row. */
    if (index == KEY_INDEX_NONE && self->field_keys.count < MOST_FIELDS && !is_huge_integer(field)) {
        index = key_index_index(&self->field_keys, key);
        self->fields = grow(self->fields, &self->field_capacity, index, sizeof *self->fields);
        self->fields[index] = place_field(at, field);
    }
    if (index != KEY_INDEX_NONE) {
        self->fields[index].seen = at->rows->tick;
        self->fields[index].value = stored_value(at->rows->glossary, field);
    }
    return ++at->fields_visited < MOST_FIELDS;
}

static bool has_own_state(const iron_world *world)
{
    const iron_extension *extension;
    for (uint32_t i = 0; (extension = iron_rules_extension(iron_world_describe(world)->rules, i)) != NULL; i++) {
        if (iron_world_state(world, extension->name)) {
            return true;
        }
    }
    return false;
}

void view_own_state_add(view_own_state *self, const view_rows *rows)
{
    sampling at = {self, rows, 0};
    if (!has_own_state(rows->world)) {
        return;
    }
    iron_world_markers(rows->world, sample_marker, &at);
    iron_world_fields(rows->world, note_field, &at);
    for (uint32_t i = 0; i < self->field_keys.count; i++) {
        const view_own_field *known = &self->fields[i];
        if (known->marker == NO_MARKER || self->markers[known->marker].seen == rows->tick) {
            /* A field that was not visited is 0. */
            const int64_t values[] = {known->seen == rows->tick ? known->value : 0, 0};
            self->turn_to(self->user,
                          known->marker == NO_MARKER ? IRON_WORLD_UNIT_ID : self->markers[known->marker].id);
            view_sheet_set(rows->sheet, rows->tick,
                           &(view_row){VIEW_TRACK_ATTRIBUTE, known->name, 0, COUNT_OF(values), values, NULL, 0});
        }
    }
}

void view_own_state_release(view_own_state *self)
{
    key_index_release(&self->marker_paths);
    key_index_release(&self->field_keys);
    free(self->markers);
    free(self->fields);
}
