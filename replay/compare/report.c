#include "replay/compare/report.h"

#include <ironstep/query.h>

#include "base/error.h"
#include "base/floats.h"
#include "base/memory.h"
#include "replay/controls.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FIELDS = 1000 };

typedef struct mismatch_record {
    iron_mismatch shown;
    char path[IRON_FIELD_TEXT_SIZE], first[IRON_FIELD_TEXT_SIZE], second[IRON_FIELD_TEXT_SIZE];
} mismatch_record;

typedef struct typed_unit {
    iron_unit unit;
    iron_name type;
} typed_unit;

typedef struct report_record {
    iron_report shown;
    iron_allocator allocator;
    mismatch_record *fields;
    iron_event *events;
    iron_param *params;
    typed_unit *units; /* by rising id */
    size_t unit_count;
    iron_frame frames[2];
    iron_error left_out;
} report_record;

typedef struct difference {
    iron_field first;
    int64_t second;
} difference;

iron_report *replay_report_create(const iron_allocator *allocator)
{
    report_record *self = memory_take_zeroed(allocator, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->allocator = *allocator;
    self->shown =
        (iron_report){.tick = -1, .earliest_tick = -1, .input_tick = -1, .fields_tick = -1, .healed_tick = -1};
    return &self->shown;
}

void iron_report_destroy(iron_report *report)
{
    report_record *self = (report_record *)report;
    if (self) {
        const iron_allocator allocator = self->allocator;
        memory_release(&allocator, self->fields);
        memory_release(&allocator, self->events);
        memory_release(&allocator, self->params);
        memory_release(&allocator, self->units);
        memory_release(&allocator, self);
    }
}

void replay_report_hand_over(iron_report *report, iron_report **wanted)
{
    if (wanted) {
        *wanted = report;
    } else {
        iron_report_destroy(report);
    }
}

const iron_mismatch *iron_report_field(const iron_report *report, uint32_t index)
{
    return report && index < report->field_count ? &((const report_record *)report)->fields[index].shown : NULL;
}

const iron_event *iron_report_event(const iron_report *report, uint32_t index)
{
    return report && index < report->event_count ? &((const report_record *)report)->events[index] : NULL;
}

static int compare_units(const void *first, const void *second)
{
    const typed_unit *a = first;
    const typed_unit *b = second;
    return (a->unit.id > b->unit.id) - (a->unit.id < b->unit.id);
}

iron_name iron_report_unit_type(const iron_report *report, iron_unit unit)
{
    const report_record *self = (const report_record *)report;
    const typed_unit wanted = {unit, 0};
    const typed_unit *found =
        self && self->units ? bsearch(&wanted, self->units, self->unit_count, sizeof wanted, compare_units) : NULL;
    return found ? found->type : 0;
}

/* Only counts it, until there is room. */
static void keep_unit(void *report, const iron_unit_info *info)
{
    report_record *self = report;
    if (self->units) {
        self->units[self->unit_count] = (typed_unit){info->unit, info->type};
    }
    self->unit_count++;
}

void replay_report_frames(iron_report *report, const iron_frame *first, const iron_frame *second)
{
    report_record *self = (report_record *)report;
    report->frame = memcpy(&self->frames[0], first, frame_used_size(first));
    report->second_frame = second ? memcpy(&self->frames[1], second, frame_used_size(second)) : NULL;
}

void replay_report_left_out(iron_report *report, const char *text)
{
    report_record *self = (report_record *)report;
    (void)error_set(&self->left_out, IRON_ERROR_DIVERGED, "%s", text);
    report->left_out = self->left_out.message;
}

iron_result replay_report_events(iron_report *report, const iron_world *world, iron_error *error)
{
    report_record *self = (report_record *)report;
    uint32_t count = 0;
    size_t param_count = 0;
    for (; iron_world_event(world, count); count++) {
        param_count += iron_world_event(world, count)->param_count;
    }
    self->events = memory_take(&self->allocator, count * sizeof *self->events);
    self->params = memory_take(&self->allocator, param_count * sizeof *self->params);
    iron_world_units(world, keep_unit, self);
    self->units = memory_take(&self->allocator, self->unit_count * sizeof *self->units);
    self->unit_count = 0;
    if (!self->events || !self->params || !self->units) {
        return replay_out_of_memory(error);
    }
    iron_world_units(world, keep_unit, self);
    iron_param *params = self->params;
    for (uint32_t i = 0; i < count; i++) {
        const iron_event *event = iron_world_event(world, i);
        self->events[i] = *event;
        self->events[i].params = params;
        for (uint32_t k = 0; k < event->param_count; k++) {
            *params++ = event->params[k];
        }
    }
    report->event_count = count;
    return IRON_OK;
}

static bool is_of_unit(const iron_field *field)
{
    return strncmp(field->name, "unit.", strlen("unit.")) == 0;
}

/* By the kind of record, then its id, then the field. Units come first, since a reader sees only the top of the list.
 */
static int compare_differences(const void *first, const void *second)
{
    const iron_field *a = &((const difference *)first)->first;
    const iron_field *b = &((const difference *)second)->first;
    if (is_of_unit(a) != is_of_unit(b)) {
        return is_of_unit(a) ? -1 : 1;
    }
    bool same_kind = strncmp(a->name, b->name, strcspn(a->name, ".") + 1) == 0;
    return same_kind && a->id != b->id ? (a->id > b->id) - (a->id < b->id) : strcmp(a->name, b->name);
}

/* From the first state it takes every field that differs; from the second, those that the first lacks. */
static bool collect(byte_buffer *found, const iron_allocator *allocator, const flat_state *from,
                    const flat_state *other, bool is_first)
{
    for (size_t i = 0; i < from->fields.capacity; i++) {
        const field_entry *entry = &from->fields.buckets[i];
        if (entry->value == 0 || entry->ignored) {
            continue;
        }
        const field_entry *match = flat_state_find(other, entry);
        if (match && (!is_first || match->value == entry->value)) {
            continue;
        }
        difference change = {flat_state_field(from, entry), match ? match->value : 0};
        if (!is_first) {
            change.first.value = 0;
            change.second = entry->value;
        }
        if (!buffer_append(found, allocator, &change, sizeof change)) {
            return false;
        }
    }
    return true;
}

static uint64_t ulps_between(const iron_field *first, int64_t second)
{
    size_t size = first->type == IRON_FIELD_FLOAT ? sizeof(uint32_t) : sizeof(uint64_t);
    bool is_real = first->type == IRON_FIELD_FLOAT || first->type == IRON_FIELD_DOUBLE;
    return is_real ? float_distance((uint64_t)first->value, (uint64_t)second, size) : 0;
}

static void describe(mismatch_record *record, const difference *change, const iron_rules *first_rules,
                     const iron_rules *second_rules)
{
    iron_field second = change->first;
    second.value = change->second;
    record->shown = (iron_mismatch){.path = iron_field_path(&second, record->path),
                                    .type = second.type,
                                    .first = iron_field_value(&change->first, first_rules, record->first),
                                    .second = iron_field_value(&second, second_rules, record->second),
                                    .first_value = change->first.value,
                                    .second_value = second.value,
                                    .ulps = ulps_between(&change->first, second.value)};
}

iron_result replay_report_fields(iron_report *report, iron_tick tick, report_side first, report_side second,
                                 iron_error *error)
{
    report_record *self = (report_record *)report;
    const iron_allocator *scratch = first.state->allocator;
    byte_buffer found = {0};
    bool collected = collect(&found, scratch, first.state, second.state, true) &&
                     collect(&found, scratch, second.state, first.state, false);
    size_t count = found.size / sizeof(difference);
    uint32_t kept = count < MOST_FIELDS ? (uint32_t)count : MOST_FIELDS;
    self->fields = collected ? memory_take(&self->allocator, kept * sizeof *self->fields) : NULL;
    if (self->fields && found.data) {
        qsort(found.data, count, sizeof(difference), compare_differences);
        for (uint32_t i = 0; i < kept; i++) {
            describe(&self->fields[i], (const difference *)found.data + i, first.rules ? first.rules : second.rules,
                     second.rules ? second.rules : first.rules);
        }
        report->fields_tick = tick;
        report->field_count = kept;
        report->fields_dropped = (uint32_t)(count - kept);
    }
    uint32_t by_synctest_or_bypass = IRON_CAUSE_BYPASS | IRON_CAUSE_ROLLBACK | IRON_CAUSE_RESTORE;
    report->healed_tick = self->fields && count == 0 && !(report->causes & by_synctest_or_bypass) ? tick : -1;
    buffer_release(&found, scratch);
    return self->fields ? IRON_OK : replay_out_of_memory(error);
}

iron_result replay_report_diverged(const iron_report *report, const char *what, const char *first, const char *second,
                                   iron_error *error)
{
    const iron_mismatch *field = iron_report_field(report, 0);
    if (!error) {
        return IRON_ERROR_DIVERGED;
    }
    (void)error_set(error, IRON_ERROR_DIVERGED, "%s at tick %" PRId64, what, report->tick);
    if (report->earliest_tick < report->tick) {
        (void)error_set(error, IRON_ERROR_DIVERGED, "%s (once in 256, compact detail sees it a tick late)",
                        error->message);
    }
    if (field && report->fields_tick != report->tick) {
        (void)error_set(error, IRON_ERROR_DIVERGED, "%s; at the keyframe of tick %" PRId64, error->message,
                        report->fields_tick);
    }
    if (field) {
        (void)error_set(error, IRON_ERROR_DIVERGED, "%s: %s is %s %s and %s %s", error->message, field->path,
                        field->first, first, field->second, second);
    }
    if (field && field->ulps) {
        (void)error_set(error, IRON_ERROR_DIVERGED, "%s (%" PRIu64 " ulp apart)", error->message, field->ulps);
    }
    if (report->healed_tick >= 0) {
        (void)error_set(error, IRON_ERROR_DIVERGED,
                        "%s; by the keyframe of tick %" PRId64
                        " the state is the same again, so only full detail can name the fields",
                        error->message, report->healed_tick);
    }
    if (report->field_count > 1) {
        (void)error_set(error, IRON_ERROR_DIVERGED, "%s, one of %" PRIu32 " fields that differ", error->message,
                        report->field_count + report->fields_dropped);
    }
    return IRON_ERROR_DIVERGED;
}

iron_result replay_progress(iron_progress_function *progress, void *user, int64_t done, int64_t ticks,
                            iron_error *error)
{
    if (progress && !progress(user, done, ticks)) {
        return error_set(error, IRON_ERROR_LIMIT, "stopped by the caller after %" PRId64 " ticks", done);
    }
    return IRON_OK;
}
