#include "own_state.h"

#include "base/floats.h"

#include <ironstep/fix.h>
#include <ironstep/state.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* match.js knows the first id too. */
enum { FIRST_MARKER_ID = 1 << 30, MOST_MARKERS = 20000, MOST_FIELDS = 20000, NO_MARKER = -1 };

/* Below IRON_FIX_MIN, so no number has it. match.js knows it too. */
#define NOT_A_NUMBER INT64_MIN

typedef struct view_marker {
    int32_t id; /* of its sheet. Each time that it comes back into use it has a new one */
    iron_tick seen;
} view_marker;

typedef struct view_own_field {
    int32_t marker;
    iron_name name;
    iron_tick seen;
    iron_fix value;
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
    const iron_unit_info as_unit = {.type = view_text(at->rows->glossary, title),
                                    .player = -1,
                                    .team = -1,
                                    .placed = true,
                                    .ready = true,
                                    .position = info->position,
                                    .radius = info->radius,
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

/* False for what no graph can show: bytes, and integers as large as the state of a random generator. */
static bool number_of(const iron_field *field, iron_fix *number)
{
    const int64_t largest = IRON_FIX_MAX / IRON_FIX_ONE;
    if (field->type == IRON_FIELD_FLOAT || field->type == IRON_FIELD_DOUBLE) {
        size_t size = field->type == IRON_FIELD_FLOAT ? sizeof(float) : sizeof(double);
        *number =
            float_is_nan((uint64_t)field->value, size) ? NOT_A_NUMBER : float_to_fix((uint64_t)field->value, size);
    } else if (field->type == IRON_FIELD_FIX) {
        *number = field->value;
    } else if (field->type != IRON_FIELD_BYTES && field->value <= largest &&
               field->value >= (field->type == IRON_FIELD_INTEGER ? -largest : 0)) {
        *number = IRON_FIX(field->value);
    } else {
        return false;
    }
    return true;
}

static bool note_field(void *user, const iron_field *field)
{
    sampling *at = user;
    view_own_state *self = at->self;
    iron_fix number = 0;
    if (field->name[0] != '~' || !number_of(field, &number)) {
        return true;
    }
    uint64_t key = iron_name_of(field->name) + (uint64_t)field->id;
    uint32_t index = key_index_find(&self->field_keys, key);
    if (index == KEY_INDEX_NONE && self->field_keys.count < MOST_FIELDS) {
        index = key_index_index(&self->field_keys, key);
        self->fields = grow(self->fields, &self->field_capacity, index, sizeof *self->fields);
        self->fields[index] = place_field(at, field);
    }
    if (index != KEY_INDEX_NONE) {
        self->fields[index].seen = at->rows->tick;
        self->fields[index].value = number;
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
            const int64_t values[] = {view_number(rows->glossary, known->seen == rows->tick ? known->value : 0), 0};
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
