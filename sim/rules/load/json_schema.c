/* A JSON Schema of the rules, written from the tables that the loader reads by. */
#include "base/bytes.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/sections.h"

enum { MAX_NAMED_FORMS = 64 };

typedef struct schema_writer {
    writer out;
    const form *named[MAX_NAMED_FORMS];
    size_t named_count;
} schema_writer;

static void put(schema_writer *w, const char *text)
{
    size_t room = w->out.capacity > w->out.size ? w->out.capacity - w->out.size : 0;
    size_t length = strlen(text);
    write_bytes(&w->out, text, length < room ? length : room);
    w->out.size += length < room ? 0 : length - room;
}

static void put_quoted(schema_writer *w, const char *before, const char *text)
{
    put(w, before);
    put(w, "\"");
    put(w, text);
    put(w, "\"");
}

static void put_form(schema_writer *w, const form *described);

static void put_keys(schema_writer *w, const key *keys, bool required_only, const char **separator)
{
    for (; keys && keys->name; keys++) {
        if (!keys->name[0]) {
            put_keys(w, keys->as->keys, required_only, separator);
            continue;
        }
        if (required_only && !(keys->flags & KEY_REQUIRED)) {
            continue;
        }
        put_quoted(w, *separator, keys->name);
        *separator = ",";
        if (!required_only) {
            put(w, ":{\"description\":\"");
            put(w, keys->help);
            put(w, keys->flags & KEY_REVISION_2 ? ". Needs ironstep: 2" : "");
            put(w, "\",\"allOf\":[");
            put_form(w, keys->as);
            put(w, "]}");
        }
    }
}

/* An object with the keys of all three tables. `verb_name` is one more that it must have, or NULL. */
static void put_object(schema_writer *w, const key *const tables[3], const char *verb_name)
{
    const char *separator = "";
    put(w, verb_name ? "{\"type\":\"object\"" : "{\"type\":[\"object\",\"null\"]");
    put(w, ",\"additionalProperties\":false,\"properties\":{");
    for (int i = 0; i < 3; i++) {
        put_keys(w, tables[i], false, &separator);
    }
    put(w, "},\"required\":[");
    separator = verb_name ? "," : "";
    if (verb_name) {
        put_quoted(w, "", verb_name);
    }
    for (int i = 0; i < 3; i++) {
        put_keys(w, tables[i], true, &separator);
    }
    put(w, "]}");
}

static void put_choices(schema_writer *w, const form *described)
{
    const char *separator = "";
    put(w, "{\"anyOf\":[");
    if (described == &FORM_ACTION || described == &FORM_TIMED_ACTION) {
        for (const form *const *each = VERB_FORMS; *each; each++, separator = ",") {
            put(w, separator);
            put_object(w, (const key *const[3]){(*each)->keys, ACTION_KEYS, described->keys}, (*each)->keys[0].name);
        }
    } else if (described->keys) {
        put_object(w, (const key *const[3]){described->keys, NULL, NULL}, NULL);
        separator = ",";
    }
    if (described->json) {
        put(w, separator);
        put(w, described->json);
    } else if (described->element) {
        put(w, separator);
        put(w, described->is_map ? "{\"type\":[\"object\",\"null\"],\"additionalProperties\":"
                                 : "{\"type\":[\"array\",\"null\"],\"items\":");
        put_form(w, described->element);
        put(w, described->is_map ? "}" : "},");
        if (!described->is_map) {
            put_form(w, described->element);
        }
    }
    put(w, "]}");
}

static void put_body(schema_writer *w, const form *described)
{
    if (described->words) {
        put(w, "{\"enum\":[");
        for (size_t i = 0; described->words[i]; i++) {
            put_quoted(w, i ? "," : "", described->words[i]);
        }
        put(w, "]}");
    } else if (described->json && !described->keys) {
        put(w, described->json);
    } else {
        put_choices(w, described);
    }
}

static void put_form(schema_writer *w, const form *described)
{
    size_t known = 0;
    while (described->name && known < w->named_count && strcmp(w->named[known]->name, described->name) != 0) {
        known++;
    }
    if (!described->name || known == MAX_NAMED_FORMS) {
        put_body(w, described);
        return;
    }
    if (known == w->named_count) {
        w->named[w->named_count++] = described;
    }
    put(w, "{\"$ref\":\"#/definitions/");
    put(w, described->name);
    put(w, "\"}");
}

size_t iron_rules_schema(char *text, size_t capacity)
{
    schema_writer w = {.out = {.data = (uint8_t *)text, .capacity = text && capacity ? capacity - 1 : 0}};
    put(&w, "{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"title\":\"Ironstep rules\",\"allOf\":[");
    put_object(&w, (const key *const[3]){FORM_FILE.keys, NULL, NULL}, NULL);
    put(&w, "],\"definitions\":{");
    for (size_t i = 0; i < w.named_count; i++) {
        put_quoted(&w, i ? ",\n" : "\n", w.named[i]->name);
        put(&w, ":");
        put_body(&w, w.named[i]);
    }
    put(&w, "}}\n");
    if (text && capacity) {
        text[writer_fits(&w.out) ? w.out.size : w.out.capacity] = '\0';
    }
    return w.out.size;
}
