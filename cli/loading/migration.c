#include "cli/loading/migration.h"

#include "cli/text/console.h"

#include <stdio.h>
#include <string.h>

enum { FORMAT_BYTE = 4, MOST_NAMED = 3 };

typedef enum outcome { ADDED, DROPPED, CHANGED, OUTCOMES } outcome;

/* Differences come sorted by name, so those of one field are gathered and then told in a line for each outcome. */
typedef struct account {
    const iron_rules *rules;
    char field[IRON_FIELD_TEXT_SIZE];
    text_buffer examples[OUTCOMES];
    int64_t counts[OUTCOMES];
    int64_t total;
} account;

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
    if (iron_world_migrate(world, text_string(bytes), bytes->size, note_difference, &self, &error) != IRON_OK) {
        return fail(status_of(error.result), "%s: %s", path, error.message);
    }
    tell_field(&self);
    message("%s: migrated at tick %lld, with %lld field%s added, dropped or changed", path,
            (long long)iron_world_describe(world)->tick, (long long)self.total, plural(self.total));
    if (text_string(bytes)[FORMAT_BYTE] == 1) {
        message("%s: a snapshot of revision 1 does not say what its units started with, so any new attribute or "
                "variable is 0, and any new tag, effect or ability of a type is only for units that are yet to spawn",
                path);
    }
    return STATUS_OK;
}
