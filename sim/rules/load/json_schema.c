/* A JSON Schema of the rules, written from the tables that the loader reads by. */
#include "base/bytes.h"
#include "sim/rules/load/extends.h"
#include "sim/rules/load/keys/actions.h"
#include "sim/rules/load/keys/verbs.h"
#include "sim/rules/load/sections.h"

enum { MAX_NAMED_FORMS = 64 };

typedef struct schema_writer {
    writer out;
    const form *named[MAX_NAMED_FORMS];
    size_t named_count;
    bool may_inherit; /* the keys of the form being written, so none is required */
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
static void put_definition(schema_writer *w, const form *described);

static void put_value_of_key(schema_writer *w, const key *described)
{
    if (described->as->is_map && described == keys_find(FORM_FILE.keys, described->name) &&
        form_can_extend(described->as->element)) {
        put(w, "{\"type\":[\"object\",\"null\"],\"additionalProperties\":");
        put_definition(w, described->as->element);
        put(w, "}");
    } else {
        put_form(w, described->as);
    }
}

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
            put_value_of_key(w, keys);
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
    for (int i = 0; i < 3 && !w->may_inherit; i++) {
        put_keys(w, tables[i], true, &separator);
    }
    put(w, "]}");
}

static bool requires_keys(const form *described)
{
    bool found = described->is_map && requires_keys(described->element);
    for (const key *each = described->keys; each && each->name && !found; each++) {
        found = (each->flags & KEY_REQUIRED) || (form_is_group(each->as) && requires_keys(each->as));
    }
    return found;
}

static void put_required(schema_writer *w, const form *described);

static void put_required_within(schema_writer *w, const key *keys, const char **separator)
{
    for (; keys && keys->name; keys++) {
        if (!keys->name[0]) {
            put_required_within(w, keys->as->keys, separator);
        } else if (form_is_group(keys->as) && requires_keys(keys->as)) {
            put_quoted(w, *separator, keys->name);
            put(w, ":");
            put_required(w, keys->as);
            *separator = ",";
        }
    }
}

/* The keys that `may_inherit` left out. */
static void put_required(schema_writer *w, const form *described)
{
    const char *separator = "";
    put(w, "{\"required\":[");
    put_keys(w, described->keys, true, &separator);
    put(w, "],\"properties\":{");
    separator = "";
    put_required_within(w, described->keys, &separator);
    put(w, "}");
    if (described->is_map && form_is_group(described->element)) {
        put(w, ",\"additionalProperties\":");
        put_required(w, described->element);
    }
    put(w, "}");
}

/* One that extends another may leave out any key of its own, or of a group of settings. */
static void put_definition(schema_writer *w, const form *described)
{
    const char *separator = "";
    put(w, "{\"type\":[\"object\",\"null\"],\"properties\":{");
    w->may_inherit = true;
    put_keys(w, EXTENDS_KEYS, false, &separator);
    put_keys(w, described->keys, false, &separator);
    w->may_inherit = false;
    put(w, "},\"additionalProperties\":");
    if (described->is_map) {
        put_form(w, described->element);
    } else {
        put(w, described->keys ? "false" : "true");
    }
    put(w, ",\"if\":{\"required\":[\"extends\"]},\"else\":");
    put_required(w, described);
    put(w, "}");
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
        bool outer = w->may_inherit;
        w->may_inherit = outer && form_is_group(described);
        put_body(w, described);
        w->may_inherit = outer;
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
