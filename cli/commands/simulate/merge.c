/* Reads the --json lines of shards, in any order. The summary lines say what the study was, and must agree. The lines
 * of the matches are checked and put in order when they are opened, and parsed again as they are taken. */
#include "cli/commands/simulate/source.h"
#include "cli/files/input.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MIB = 2000 };

typedef struct shard_line {
    const char *file, *text;
    size_t number;
} shard_line;

struct merge_source {
    study *plan;
    text_buffer *files;
    size_t file_count;
    shard_line *lines; /* of matches, as they were read */
    size_t line_count, line_capacity;
    shard_line first_summary;
    text_buffer study_text; /* of that summary */
    shard_line *in_order;   /* by the number of the match */
};

static const json_value *parse_line(map_reader *reader, const shard_line *line)
{
    text_buffer text = {0};
    text_add(&text, line->text);
    const json_value *root = line->text[0] == '{' ? reader_parse(reader, "", &text) : NULL;
    text_release(&text);
    return root;
}

/* Releases the reader, and says what it found wrong. */
static int finish_line(map_reader *reader, const shard_line *line)
{
    const char *message = reader->error.message;
    int status = STATUS_OK;
    if (line->text[0] != '{' || !reader_ok(reader)) {
        /* The reader saw only this line, so the place that it gives is dropped. */
        status = fail(STATUS_USAGE, "%s:%llu: not a line of 'ironstep simulate --json'%s%s", line->file,
                      (unsigned long long)line->number, message[0] ? ":" : "", message + strcspn(message, " "));
    }
    reader_release(reader);
    return status;
}

static int take_study(merge_source *self, map_reader *reader, const json_value *object, const shard_line *line)
{
    study read;
    study_read(reader, object, &read);
    json_writer json = {0};
    study_write(&read, &json, NULL);
    int status = finish_line(reader, line);
    if (status == STATUS_OK && !self->first_summary.file) {
        *self->plan = read;
        self->first_summary = *line;
        self->study_text = json.text;
        return STATUS_OK;
    }
    if (status == STATUS_OK && strcmp(text_string(&json.text), text_string(&self->study_text)) != 0) {
        status = fail(STATUS_USAGE, "%s:%llu: this shard was played with other rules or options than %s:%llu",
                      line->file, (unsigned long long)line->number, self->first_summary.file,
                      (unsigned long long)self->first_summary.number);
    }
    study_release(&read);
    text_release(&json.text);
    return status;
}

static int take_line(merge_source *self, const shard_line *line)
{
    map_reader reader = {0};
    const json_value *root = strstr(line->text, "\"summary\"") ? parse_line(&reader, line) : NULL;
    const json_value *object = member(member(root, "summary"), "study");
    if (object) {
        return take_study(self, &reader, object, line);
    }
    self->lines = grow(self->lines, &self->line_capacity, self->line_count, sizeof *self->lines);
    self->lines[self->line_count++] = *line;
    return finish_line(&reader, line);
}

static int read_file(merge_source *self, const char *path, text_buffer *text)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    iron_error error;
    if (file_read(path, (size_t)MOST_MIB << 20, text, &error) != IRON_OK) {
        return fail_with(&error);
    }
    if (strlen(text_string(text)) != text->size) {
        return fail(STATUS_USAGE, "%s is not text in UTF-8, as 'ironstep simulate --json' writes", path);
    }
    text_add(text, "\n");
    char *at = text->bytes + (strncmp(text->bytes, byte_order_mark, 3) == 0 ? 3 : 0);
    int status = STATUS_OK;
    for (size_t number = 1; status == STATUS_OK && *at; number++) {
        char *next = strchr(at, '\n') + 1;
        next[-1] = '\0';
        at[strcspn(at, "\r")] = '\0';
        status = *at ? take_line(self, &(shard_line){path, at, number}) : STATUS_OK;
        at = next;
    }
    return status;
}

/* A shard that was run twice gives the same lines twice, which count once. */
static int place_line(merge_source *self, const shard_line *line)
{
    map_reader reader = {0};
    outcome *match = outcome_read(self->plan, &reader, parse_line(&reader, line));
    shard_line *place = &self->in_order[match->variant * self->plan->seeds + match->seed - 1];
    outcome_destroy(self->plan, match);
    int status = finish_line(&reader, line);
    if (status == STATUS_OK && place->text && strcmp(place->text, line->text) != 0) {
        status = fail(STATUS_USAGE, "%s:%llu: the same match has another outcome in %s:%llu", line->file,
                      (unsigned long long)line->number, place->file, (unsigned long long)place->number);
    }
    *place = *line;
    return status;
}

static int check_whole(const merge_source *self)
{
    const study *plan = self->plan;
    size_t missing = 0;
    size_t first = 0;
    for (size_t i = 0; i < study_matches(plan); i++) {
        if (!self->in_order[i].text && missing++ == 0) {
            first = i;
        }
    }
    if (missing == 0) {
        return STATUS_OK;
    }
    return fail(
        STATUS_USAGE,
        "the shards lack %llu of the %llu matches. The first has seed %llu, and of N shards it is in number %llu %% N",
        (unsigned long long)missing, (unsigned long long)study_matches(plan),
        (unsigned long long)(first % plan->seeds) + 1, (unsigned long long)first);
}

int merge_open(const cli_arguments *arguments, study *plan, merge_source **source)
{
    merge_source *self = *source = allocate(1, sizeof *self);
    self->plan = plan;
    while (argument_operand(arguments, self->file_count)) {
        self->file_count++;
    }
    self->files = allocate(self->file_count, sizeof *self->files);
    int status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < self->file_count; i++) {
        status = read_file(self, argument_operand(arguments, i), &self->files[i]);
    }
    if (status == STATUS_OK && !self->first_summary.file) {
        return fail(STATUS_USAGE, "no shard has the summary line that ends 'ironstep simulate --json'");
    }
    self->in_order = allocate(study_matches(plan), sizeof *self->in_order);
    for (size_t i = 0; status == STATUS_OK && i < self->line_count; i++) {
        status = place_line(self, &self->lines[i]);
    }
    return status == STATUS_OK ? check_whole(self) : status;
}

int merge_matches(merge_source *source, outcome_taker *take, void *user)
{
    bool going = true;
    for (size_t i = 0; going && i < study_matches(source->plan); i++) {
        map_reader reader = {0};
        outcome *match = outcome_read(source->plan, &reader, parse_line(&reader, &source->in_order[i]));
        going = take(user, match);
        outcome_destroy(source->plan, match);
        reader_release(&reader);
        progress_show("matches", i, study_matches(source->plan));
    }
    status_line_clear();
    return going ? STATUS_OK : STATUS_IO;
}

void merge_close(merge_source *source)
{
    for (size_t i = 0; i < source->file_count; i++) {
        text_release(&source->files[i]);
    }
    text_release(&source->study_text);
    free(source->files);
    free(source->lines);
    free(source->in_order);
    free(source);
}
