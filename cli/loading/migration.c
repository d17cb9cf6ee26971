#include "cli/loading/migration.h"

#include "cli/text/console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_BYTE = 4, MOST_NAMED = 3 };

typedef enum outcome { ADDED, DROPPED, CHANGED, OUTCOMES } outcome;

typedef struct record_key {
    iron_name kind;
    int64_t id;
} record_key;

/* Differences come sorted by name, so those of one field are gathered and then told in a line for each outcome. */
typedef struct account {
    const iron_rules *rules;
    char field[IRON_FIELD_TEXT_SIZE];
    text_buffer examples[OUTCOMES];
    int64_t counts[OUTCOMES];
    int64_t total;
    record_key *whole; /* the records that came or went, for each of which one field speaks */
    size_t whole_count, whole_room;
} account;

static record_key record_of(const iron_field *field)
{
    char kind[IRON_FIELD_TEXT_SIZE];
    (void)snprintf(kind, sizeof kind, "%.*s", (int)strcspn(field->name, "."), field->name);
    return (record_key){iron_name_of(kind), field->id};
}

static int compare_records(const void *first, const void *second)
{
    const record_key *a = first;
    const record_key *b = second;
    return a->kind != b->kind ? (a->kind > b->kind) - (a->kind < b->kind) : (a->id > b->id) - (a->id < b->id);
}

/* The field that says what a record is, such as unit.type or effect.effect. */
static bool is_definition(const iron_field *field)
{
    static const char *const others[] = {"unit.type",      "grant.ability", "run.ability",  "cue.tag",
                                         "mail.attribute", "entry.table",   "addon.feature"};
    size_t kind_size = strcspn(field->name, ".");
    const char *member = field->name + kind_size + (field->name[kind_size] != 0);
    bool found =
        strcmp(member, "kind") == 0 || (strlen(member) == kind_size && strncmp(member, field->name, kind_size) == 0);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        found = found || strcmp(field->name, others[i]) == 0;
    }
    /* A game's own state has no records, whatever its members are called. */
    return found && field->name[0] != '~';
}

static bool note_record(void *user, const iron_field *was, const iron_field *is)
{
    account *self = user;
    record_key key = record_of(was);
    (void)is;
    if (is_definition(was)) {
        self->whole = grow(self->whole, &self->whole_room, self->whole_count, sizeof key);
        self->whole[self->whole_count++] = key;
    }
    return true;
}

static void tell_field(account *self)
{
    static const char *const words[OUTCOMES] = {"added", "dropped", "changed"};
    for (int i = 0; i < OUTCOMES; i++) {
        if (self->counts[i] > MOST_NAMED) {
            text_format(&self->examples[i], ", and %lld more", (long long)self->counts[i] - MOST_NAMED);
        }
        if (self->counts[i] > 0) {
            message("  %s %s", words[i], text_string(&self->examples[i]));
        }
        text_release(&self->examples[i]);
        self->examples[i] = (text_buffer){0};
        self->counts[i] = 0;
    }
}

static bool note_difference(void *user, const iron_field *was, const iron_field *is)
{
    account *self = user;
    char path[IRON_FIELD_TEXT_SIZE];
    char value[IRON_FIELD_TEXT_SIZE];
    record_key key = record_of(was);
    if (!is_definition(was) && self->whole &&
        bsearch(&key, self->whole, self->whole_count, sizeof key, compare_records)) {
        return true;
    }
    if (strcmp(self->field, was->name) != 0) {
        tell_field(self);
        (void)snprintf(self->field, sizeof self->field, "%s", was->name);
    }
    outcome what = was->value == 0 ? ADDED : is->value == 0 ? DROPPED : CHANGED;
    text_buffer *line = &self->examples[what];
    self->total++;
    if (++self->counts[what] <= MOST_NAMED) {
        text_format(line, "%s%s = %s", self->counts[what] > 1 ? ", " : "", iron_field_path(was, path),
                    iron_field_value(what == DROPPED ? was : is, self->rules, value));
        if (what == CHANGED) {
            text_format(line, " (was %s)", iron_field_value(was, self->rules, value));
        }
    }
    return true;
}

int snapshot_migrate(const char *path, const text_buffer *bytes, iron_world *world)
{
    account self = {.rules = iron_world_describe(world)->rules};
    iron_error error;
    if (iron_world_migrate(world, text_string(bytes), bytes->size, note_record, &self, &error) != IRON_OK) {
        return fail(status_of(error.result), "%s: %s", path, error.message);
    }
    size_t size = 0;
    (void)iron_world_save(world, NULL, 0, &size, NULL);
    void *migrated = allocate(size, 1);
    (void)iron_world_save(world, migrated, size, NULL, NULL);
    if (self.whole) {
        qsort(self.whole, self.whole_count, sizeof(record_key), compare_records);
    }
    (void)iron_snapshot_diff(text_string(bytes), bytes->size, migrated, size, note_difference, &self, NULL);
    free(migrated);
    free(self.whole);
    tell_field(&self);
    message("%s: migrated at tick %lld, with %lld change%s", path, (long long)iron_world_describe(world)->tick,
            (long long)self.total, plural(self.total));
    if (text_string(bytes)[FORMAT_BYTE] == 1) {
        message("%s: a snapshot of revision 1 does not say what its units started with, so any new attribute or "
                "variable is 0, and any new tag, effect or ability of a type is only for units that are yet to spawn",
                path);
    }
    return STATUS_OK;
}
