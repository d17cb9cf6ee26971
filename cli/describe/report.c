#include "cli/describe/report.h"

#include "cli/describe/describe.h"
#include "cli/text/console.h"

#include <stdio.h>
#include <string.h>

/* A terminal gets this many lines of each list. JSON gets them all. */
enum { MOST_LINES = 20 };

static void add_remainder(text_buffer *text, uint64_t count)
{
    if (count > MOST_LINES) {
        text_line(text, "    and %llu more", (unsigned long long)(count - MOST_LINES));
    }
}

/* Adds two lines: why a divergence comes with no fields, and how to get them. A keyframe at the divergence's own tick
 * can agree, since compact detail may see one late. */
static void explain_no_fields(text_buffer *text, const iron_report *report, const char *indent)
{
    if (report->healed_tick >= 0) {
        text_line(text,
                  "%sno fields to show: compact detail holds them only in keyframes, and by the next, at tick %lld, "
                  "the state is the same again",
                  indent, (long long)report->healed_tick);
    } else {
        text_line(text,
                  "%sno fields to show: compact detail holds them only in keyframes, and no later one could be reached",
                  indent);
    }
    text_line(text,
              "%sto see them, compare 'ironstep dump REPLAY --tick %lld' under each side's build and rules, or record "
              "with --detail full",
              indent, (long long)report->tick);
}

/* A stray write leaves the hashes agreeing, so that it has no fields is no fault of the detail. */
static bool lacks_fields(const iron_report *report)
{
    uint32_t not_of_detail = IRON_CAUSE_BYPASS | IRON_CAUSE_ROLLBACK | IRON_CAUSE_RESTORE;
    return report->tick >= 0 && report->field_count == 0 && !(report->causes & not_of_detail);
}

static void add_fields(text_buffer *text, const iron_report *report, report_sides sides)
{
    if (lacks_fields(report)) {
        explain_no_fields(text, report, "  ");
    }
    if (report->field_count == 0) {
        return;
    }
    text_line(text, "  fields at tick %lld%s:", (long long)report->fields_tick,
              report->fields_tick == report->tick ? "" : ", the next keyframe");
    for (uint32_t i = 0; i < report->field_count && i < MOST_LINES; i++) {
        const iron_mismatch *field = iron_report_field(report, i);
        char distance[48] = "";
        if (field->ulps) {
            (void)snprintf(distance, sizeof distance, " (%llu ulp apart)", (unsigned long long)field->ulps);
        }
        text_line(text, "    %s: %s %s, %s %s%s", field->path, sides.first, field->first, sides.second, field->second,
                  distance);
    }
    add_remainder(text, (uint64_t)report->field_count + report->fields_dropped);
}

/* Describes one of the things in a frame: first a seat's, then each command. False past the last. */
static bool describe_frame_entry(text_buffer *words, const iron_rules *rules, const iron_frame *frame, uint32_t index)
{
    static const iron_input neutral = {0};
    text_clear(words);
    if (index < IRON_MAX_PLAYERS) {
        bool joins = frame->joins >> index & 1;
        bool leaves = frame->leaves >> index & 1;
        if (joins || leaves || memcmp(&frame->inputs[index], &neutral, sizeof neutral) != 0) {
            text_format(words, "player %u: %s%s", (unsigned)index, joins ? "joins, " : "", leaves ? "leaves, " : "");
            describe_input(words, rules, &frame->inputs[index]);
        }
        return true;
    }
    index -= IRON_MAX_PLAYERS;
    if (index >= frame->command_count || index >= IRON_MAX_COMMANDS) {
        return false;
    }
    if (frame->commands[index].player == IRON_HOST) {
        text_add(words, "the host: ");
    } else {
        text_format(words, "player %u: ", (unsigned)frame->commands[index].player);
    }
    describe_command(words, rules, &frame->commands[index]);
    return true;
}

void report_add_frame(text_buffer *text, const iron_rules *rules, const char *title, const iron_frame *frame)
{
    text_buffer words = {0};
    uint64_t count = 0;
    for (uint32_t i = 0; describe_frame_entry(&words, rules, frame, i); i++) {
        if (words.size > 0 && count++ == 0) {
            text_line(text, "  %s:", title);
        }
        if (words.size > 0 && count <= MOST_LINES) {
            text_line(text, "    %s", text_string(&words));
        }
    }
    if (count == 0) {
        text_line(text, "  %s: neutral", title);
    }
    add_remainder(text, count);
    text_release(&words);
}

void report_add_details(text_buffer *text, const iron_rules *rules, const iron_report *report, report_sides sides)
{
    if (report->earliest_tick >= 0 && report->earliest_tick < report->tick) {
        text_line(text, "  compact detail sees a divergence a tick late once in 256; this one is not before tick %lld",
                  (long long)report->earliest_tick);
    }
    add_fields(text, report, sides);
    if (report->frame && !report->second_frame) {
        report_add_frame(text, rules, "input", report->frame);
    }
    text_buffer words = {0};
    for (uint32_t i = 0; i < report->event_count && i < MOST_LINES; i++) {
        text_add(text, i == 0 ? "  events:\n" : "");
        text_clear(&words);
        describe_reported_event(&words, rules, report, i);
        text_line(text, "    %s", text_string(&words));
    }
    add_remainder(text, report->event_count);
    text_release(&words);
}

void json_field_value(json_writer *json, const char *key, iron_field_type type, int64_t value, const char *text)
{
    /* A field of numbers, such as a param, may hold a name, and then its text is no number. */
    if (type == IRON_FIELD_FIX && strchr("-0123456789", text[0])) {
        json_fix(json, key, value);
    } else if (type == IRON_FIELD_INTEGER || type == IRON_FIELD_UNIT) {
        json_integer(json, key, value);
    } else if (type == IRON_FIELD_UNSIGNED) {
        json_unsigned(json, key, (uint64_t)value);
    } else {
        json_string(json, key, text);
    }
}

void json_field_list(json_writer *json, const iron_report *report, report_sides sides)
{
    json_array(json, "fields");
    for (uint32_t i = 0; report && i < report->field_count; i++) {
        const iron_mismatch *field = iron_report_field(report, i);
        json_object(json, NULL);
        json_string(json, "path", field->path);
        json_field_value(json, sides.first, field->type, field->first_value, field->first);
        json_field_value(json, sides.second, field->type, field->second_value, field->second);
        if (field->ulps) {
            json_unsigned(json, "ulps", field->ulps);
        }
        json_object_end(json);
    }
    json_array_end(json);
    if (report && report->fields_dropped > 0) {
        json_integer(json, "fields_dropped", report->fields_dropped);
    }
}

static void json_frame(json_writer *json, const char *key, const iron_rules *rules, const iron_frame *frame)
{
    if (!frame) {
        return;
    }
    text_buffer words = {0};
    json_array(json, key);
    for (uint32_t i = 0; describe_frame_entry(&words, rules, frame, i); i++) {
        if (words.size > 0) {
            json_string(json, NULL, text_string(&words));
        }
    }
    json_array_end(json);
    text_release(&words);
}

static void json_causes(json_writer *json, uint32_t causes)
{
    static const char *const names[] = {"rules",  "seed",   "players",  "inputs", "state",
                                        "length", "bypass", "rollback", "restore"};
    json_array(json, "causes");
    for (size_t bit = 0; bit < COUNT_OF(names); bit++) {
        if (causes >> bit & 1) {
            json_string(json, NULL, names[bit]);
        }
    }
    json_array_end(json);
}

void json_report_members(json_writer *json, const iron_rules *rules, const iron_report *report, report_sides sides)
{
    if (report->tick >= 0) {
        json_integer(json, "tick", report->tick);
        json_integer(json, "earliest_tick", report->earliest_tick);
    }
    if (report->input_tick >= 0) {
        json_integer(json, "input_tick", report->input_tick);
    }
    json_causes(json, report->causes);
    if (report->field_count > 0) {
        json_integer(json, "fields_tick", report->fields_tick);
        json_field_list(json, report, sides);
    } else if (lacks_fields(report)) {
        text_buffer why = {0};
        explain_no_fields(&why, report, "");
        why.bytes[why.size - 1] = '\0';
        json_string(json, "no_fields", why.bytes);
        text_release(&why);
    }
    json_frame(json, "inputs", rules, report->frame);
    json_frame(json, "second_inputs", rules, report->second_frame);
    if (report->event_count == 0) {
        return;
    }
    text_buffer words = {0};
    json_array(json, "events");
    for (uint32_t i = 0; i < report->event_count; i++) {
        text_clear(&words);
        describe_reported_event(&words, rules, report, i);
        json_string(json, NULL, text_string(&words));
    }
    json_array_end(json);
    text_release(&words);
}
