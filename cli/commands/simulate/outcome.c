#include "cli/commands/simulate/outcome.h"

#include "cli/csv/input_csv.h"
#include "cli/describe/describe.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

outcome *outcome_create(const study *plan, size_t index)
{
    outcome *match = allocate(1, sizeof *match);
    match->variant = index / plan->seeds;
    match->seed = index % plan->seeds + 1;
    match->winner = -IRON_FIX_ONE;
    match->lineup = allocate(IRON_MAX_PLAYERS, sizeof *match->lineup);
    match->reports = allocate(plan->reports.count, sizeof *match->reports);
    match->abilities = allocate(plan->abilities.count, sizeof *match->abilities);
    return match;
}

void outcome_destroy(const study *plan, outcome *match)
{
    if (!match) {
        return;
    }
    for (size_t i = 0; i < match->seats; i++) {
        free(match->lineup[i].name);
    }
    for (size_t i = 0; i < plan->reports.count; i++) {
        free(match->reports[i].name);
    }
    free(match->result);
    free(match->lineup);
    free(match->reports);
    free(match->abilities);
    free(match);
}

void readings_add(text_buffer *text, const reading *values, size_t count, const char *between)
{
    for (size_t i = 0; i < count; i++) {
        text_add(text, i > 0 ? between : "");
        if (values[i].name) {
            text_add(text, values[i].name);
        } else {
            describe_number(text, values[i].number);
        }
    }
}

/* ---- JSON */

void reading_write(json_writer *json, const char *key, reading value)
{
    if (value.name) {
        json_string(json, key, value.name);
    } else {
        json_fix(json, key, value.number);
    }
}

static void write_abilities(const study *plan, const outcome *match, json_writer *line)
{
    json_array(line, "abilities");
    for (size_t i = 0; i < plan->abilities.count; i++) {
        if (match->abilities[i].uses != 0 || match->abilities[i].damage != 0) {
            json_object(line, NULL);
            json_string(line, "name", plan->abilities.at[i]);
            json_integer(line, "uses", match->abilities[i].uses);
            json_fix(line, "damage", match->abilities[i].damage);
            json_object_end(line);
        }
    }
    json_array_end(line);
}

void outcome_write(const study *plan, const outcome *match, text_buffer *lines)
{
    json_writer line = json_line();
    json_unsigned(&line, "seed", match->seed);
    study_write_value(plan, match->variant, &line);
    json_integer(&line, "ticks", match->ticks);
    json_integer(&line, "length", match->length);
    json_bool(&line, "ended", match->ended);
    json_string(&line, "result", match->result);
    if (match->ended) {
        json_fix(&line, "winner", match->winner);
    } else {
        json_raw(&line, "winner", "null");
    }
    json_hash(&line, "final_hash", match->hash);
    json_integer(&line, "faults", match->faults);
    json_integer(&line, "events_dropped", match->events_dropped);
    json_array(&line, "lineup");
    for (size_t i = 0; i < match->seats; i++) {
        reading_write(&line, NULL, match->lineup[i]);
    }
    json_array_end(&line);
    json_object(&line, "reports");
    for (size_t i = 0; i < plan->reports.count; i++) {
        reading_write(&line, plan->reports.at[i], match->reports[i]);
    }
    json_object_end(&line);
    write_abilities(plan, match, &line);
    json_add_line(&line, lines);
}

static iron_fix read_exact(map_reader *reader, const json_value *object, const char *key)
{
    iron_fix number = 0;
    if (!member(object, key) || !iron_fix_parse(member(object, key)->text, &number)) {
        reader_fail(reader, object, "'%s' must be a number", key);
    }
    return number;
}

static reading read_reading(map_reader *reader, const json_value *line, const json_value *value)
{
    reading read = {0};
    if (value && value->kind == VALUE_TEXT) {
        read.name = string_copy(value->text);
    } else if (!value || !iron_fix_parse(value->text, &read.number)) {
        reader_fail(reader, value ? value : line, "a report or a unit type is missing");
    }
    return read;
}

static void read_abilities(const study *plan, map_reader *reader, const json_value *line, outcome *match)
{
    for (const json_value *each = member_objects(reader, line, "abilities"); each; each = each->next) {
        size_t index = words_find(&plan->abilities, member_text(reader, each, "name", ""));
        if (index == plan->abilities.count) {
            reader_fail(reader, each, "the study has no such ability");
            return;
        }
        match->abilities[index].uses = member_whole(reader, each, "uses", 0, INT32_MAX);
        match->abilities[index].damage = read_exact(reader, each, "damage");
    }
}

static size_t read_index(const study *plan, map_reader *reader, const json_value *line)
{
    const json_value *value = member(line, "value");
    size_t variant = value ? words_find(&plan->values, value->text) : 0;
    if (value ? variant == plan->values.count : plan->values.count > 0) {
        reader_fail(reader, line, "the match is not of one of the study's swept values");
        variant = 0;
    }
    return variant * plan->seeds + (size_t)member_whole(reader, line, "seed", 1, (int64_t)plan->seeds) - 1;
}

outcome *outcome_read(const study *plan, map_reader *reader, const json_value *line)
{
    outcome *match = outcome_create(plan, read_index(plan, reader, line));
    match->ticks = member_whole(reader, line, "ticks", 1, MOST_TICKS);
    match->length = member_whole(reader, line, "length", 1, MOST_TICKS);
    match->ended = member_is_true(line, "ended");
    if (match->ended) {
        match->result = string_copy(member_text(reader, line, "result", ""));
        match->winner = read_exact(reader, line, "winner");
    }
    match->hash = strtoull(member_text(reader, line, "final_hash", ""), NULL, 16);
    match->faults = member_whole(reader, line, "faults", 0, INT32_MAX);
    match->events_dropped = member_whole(reader, line, "events_dropped", 0, INT32_MAX);
    const json_value *lineup = member(line, "lineup");
    for (const json_value *type = lineup ? lineup->first : NULL; type && match->seats < IRON_MAX_PLAYERS;
         type = type->next) {
        match->lineup[match->seats++] = read_reading(reader, line, type);
    }
    for (size_t i = 0; i < plan->reports.count; i++) {
        match->reports[i] = read_reading(reader, line, member(member(line, "reports"), plan->reports.at[i]));
    }
    read_abilities(plan, reader, line, match);
    return match;
}

/* ---- CSV */

/* A cell after the first. What a spreadsheet would run as a formula gets a ' in front. */
static void add_cell(text_buffer *csv, const char *value)
{
    text_buffer cell = {0};
    iron_fix number = 0;
    char first = value[strspn(value, " ")];
    text_add(&cell, first && strchr("=+-@", first) && !iron_fix_parse(value, &number) ? "'" : "");
    text_add_printable(&cell, value);
    const char *rest = text_string(&cell);
    const char *quote = rest[strcspn(rest, ",;\"")] ? "\"" : "";
    text_format(csv, ",%s", quote);
    for (const char *inner; (inner = strchr(rest, '"')) != NULL; rest = inner + 1) {
        text_format(csv, "%.*s\"\"", (int)(inner - rest), rest);
    }
    text_format(csv, "%s%s", rest, quote);
    text_release(&cell);
}

static void add_readings_cell(text_buffer *csv, const reading *values, size_t count)
{
    text_buffer cell = {0};
    readings_add(&cell, values, count, " v ");
    add_cell(csv, text_string(&cell));
    text_release(&cell);
}

void outcome_add_csv_header(const study *plan, text_buffer *csv)
{
    text_add(csv, "seed");
    if (plan->values.count > 0) {
        add_cell(csv, plan->swept);
    }
    text_add(csv, ",ticks,length,result,winner,lineup");
    for (size_t i = 0; i < plan->reports.count; i++) {
        add_cell(csv, plan->reports.at[i]);
    }
    for (size_t i = 0; i < 2 * plan->abilities.count; i++) {
        char *title = string_format("%s %s", plan->abilities.at[i / 2], i % 2 ? "damage" : "uses");
        add_cell(csv, title);
        free(title);
    }
    text_add(csv, "\n");
}

void outcome_add_csv_row(const study *plan, const outcome *match, text_buffer *csv)
{
    text_format(csv, "%llu", (unsigned long long)match->seed);
    if (plan->values.count > 0) {
        add_cell(csv, plan->values.at[match->variant]);
    }
    text_format(csv, ",%lld,%lld", (long long)match->ticks, (long long)match->length);
    add_cell(csv, match->ended ? match->result : "");
    add_readings_cell(csv, &(reading){match->winner, NULL}, match->ended);
    add_readings_cell(csv, match->lineup, match->seats);
    for (size_t i = 0; i < plan->reports.count; i++) {
        add_readings_cell(csv, &match->reports[i], 1);
    }
    for (size_t i = 0; i < plan->abilities.count; i++) {
        text_format(csv, ",%lld,", (long long)match->abilities[i].uses);
        describe_number(csv, match->abilities[i].damage);
    }
    text_add(csv, "\n");
}
