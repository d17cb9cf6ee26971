#include "sim/rules/load/forms.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/extends.h"
#include "sim/rules/load/formulas/compile.h"
#include "sim/rules/load/formulas/named.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/sheets/sheets.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/load/yaml/lookalikes.h"

#include <stdio.h>
#include <string.h>

enum { KEY_LIST_SIZE = 192 };

void store_pointer(void *out, const void *pointer)
{
    memcpy(out, (const void *)&pointer, sizeof pointer);
}

const key *keys_find(const key *keys, const char *name)
{
    for (; keys->name; keys++) {
        const key *found = keys->name[0] ? NULL : keys_find(keys->as->keys, name);
        if (found || (name[0] && strcmp(keys->name, name) == 0)) {
            return found ? found : keys;
        }
    }
    return NULL;
}

static void suggest_keys(suggestion *closest, const key *keys)
{
    for (; keys->name; keys++) {
        if (keys->name[0]) {
            suggest(closest, keys->name);
        } else {
            suggest_keys(closest, keys->as->keys);
        }
    }
}

/* Adds the keys to `text`, or returns false if they are too many to be a help. */
static bool list_keys(char *text, size_t capacity, const key *keys)
{
    for (; keys->name; keys++) {
        size_t used = strlen(text);
        const char *before = used == 0 ? "; the keys here are " : ", ";
        bool fits = keys->name[0]
                        ? (size_t)snprintf(text + used, capacity - used, "%s%s", before, keys->name) < capacity - used
                        : list_keys(text, capacity, keys->as->keys);
        if (!fits) {
            return false;
        }
    }
    return true;
}

/* `keys` are those that the map could have, or NULL if it may have any. */
static bool need_map_of(loader *l, const node *value, const key *keys)
{
    if (value->kind == NODE_MAP || node_is_null(value)) {
        return true;
    }
    char known[KEY_LIST_SIZE] = "";
    bool is_listed = keys && list_keys(known, sizeof known, keys);
    report_error(l, value, "a map of keys is expected here, such as {key: value}%s", is_listed ? known : "");
    return false;
}

bool need_map(loader *l, const node *value)
{
    return need_map_of(l, value, NULL);
}

static void report_unknown(loader *l, const key *keys, const node *map, uint32_t pair)
{
    const node *name = node_key(map, pair);
    bool alone = node_value(map, pair)->kind == NODE_SCALAR && node_value(map, pair)->length == 0;
    suggestion closest = suggestion_for(name->text, name->length);
    bool is_definition = l->in.owner && l->in.owner->body == map;
    suggest_keys(&closest, keys);
    if (is_definition && !is_revision_1(l->rules)) {
        suggest_keys(&closest, EXTENDS_KEYS);
    }
    const char *hint = suggestion_text(&closest);
    char known[KEY_LIST_SIZE] = "";
    if (failed_colon(name->text)) {
        hint = "";
    } else if (is_definition && is_revision_1(l->rules) && keys_find(EXTENDS_KEYS, name->text)) {
        hint = "; it needs `ironstep: 2` in the main file";
    } else if (alone && pair > 0 && !is_name(name->text, false)) {
        hint = "; a comma ends the value before it, so quote a value that has one";
    } else if (!*hint && list_keys(known, sizeof known, keys)) {
        hint = known;
    }
    report_error(l, name, "unknown key '%s'%s", name->text, hint);
}

static void read_key(loader *l, const key *described, node *value, void *out)
{
    scope outer = l->in;
    value->of_keyword = true;
    if (described->flags & KEY_OUTSIDE) {
        l->in = (scope){.owner = outer.owner};
    }
    l->in.live = outer.live || (described->flags & KEY_LIVE);
    described->as->read(l, described->as, value, (char *)out + described->offset);
    if (described->flags & KEY_OUTSIDE) {
        l->in = outer;
    }
    l->in.live = outer.live;
}

static void read_known(loader *l, const key *keys, node *map, void *out)
{
    for (; keys->name && !loader_stopped(l); keys++) {
        ceiling_count(l, 1 + node_pairs(map));
        node *value = keys->name[0] ? node_get(map, keys->name) : NULL;
        if (value && (keys->flags & KEY_REVISION_2) && is_revision_1(l->rules)) {
            report_error(l, value, "the key '%s' needs `ironstep: 2` in the main file", keys->name);
        } else if (value) {
            read_key(l, keys, value, out);
        } else if (!keys->name[0]) {
            read_known(l, keys->as->keys, map, (char *)out + keys->offset);
            if (keys->as->check) {
                keys->as->check(l, map, (char *)out + keys->offset);
            }
        } else if (keys->flags & KEY_REQUIRED) {
            report_error(l, map, "the key '%s' is missing here", keys->name);
        }
    }
}

void read_keys(loader *l, const key *keys, node *map, void *out)
{
    for (uint32_t i = 0; i < node_pairs(map) && !loader_stopped(l); i++) {
        if (!keys_find(keys, node_key(map, i)->text)) {
            report_unknown(l, keys, map, i);
        }
    }
    read_known(l, keys, map, out);
}

void read_in_place(loader *l, const form *as, node *value, void *out)
{
    if (!need_map_of(l, value, as->keys)) {
        return;
    }
    if (as->start) {
        as->start(l, value, out);
    }
    read_keys(l, as->keys, value, out);
    if (as->check) {
        as->check(l, value, out);
    }
}

void read_pointer(loader *l, const form *as, node *value, void *out)
{
    void *made = pool_take(l->memory, 1, as->size);
    if (made) {
        read_in_place(l, as, value, made);
        store_pointer(out, made);
    }
}

void read_list(loader *l, const form *as, node *value, void *out)
{
    uint32_t count = node_elements(value);
    char *elements = pool_take(l->memory, count, as->element->size);
    if (!elements) {
        return;
    }
    for (uint32_t i = 0; i < count && !loader_stopped(l); i++) {
        ceiling_count(l, 8);
        as->element->read(l, as->element, node_element(value, i), elements + i * as->element->size);
    }
    array_set(out, elements, count);
}

void read_named_formulas(loader *l, const form *as, node *value, void *out)
{
    uint32_t count = need_map(l, value) ? node_pairs(value) : 0;
    named_formula *pairs = pool_take(l->memory, count, sizeof *pairs);
    if (!pairs) {
        return;
    }
    value->ordered = true;
    for (uint32_t i = 0; i < count; i++) {
        const node *name = node_key(value, i);
        const def *named = as->kind == KIND_ANY ? NULL : need_def(l, as->kind, name, name->text, name->length);
        if (named) {
            pairs[i] = (named_formula){named->name, named->index, NULL, named};
        } else if (as->kind == KIND_ANY) {
            pairs[i].name = read_name(l, name, false);
        }
        as->element->read(l, as->element, node_value(value, i), (void *)&pairs[i].value);
    }
    array_set(out, pairs, count);
}

void read_nothing(loader *l, const form *as, node *value, void *out)
{
    (void)l;
    (void)as;
    (void)value;
    (void)out;
}

static const char *joined(const char *const *words, char *text, size_t size)
{
    size_t used = 0;
    for (size_t i = 0; words[i] && used < size; i++) {
        const char *before = words[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? before : "", words[i]);
    }
    return text;
}

void read_word(loader *l, const form *as, node *value, void *out)
{
    char choices[400] = "";
    suggestion closest = suggestion_for(value->text, value->length);
    for (int i = 0; as->words[i]; i++) {
        if (node_is(value, as->words[i])) {
            *(int *)out = i + as->low;
            return;
        }
        suggest(&closest, as->words[i]);
    }
    report_error(l, value, "'%s' is not one of %s%s", value->text, joined(as->words, choices, sizeof choices),
                 suggestion_text(&closest));
}

static const def *def_in_sheet(loader *l, int kind, node *value)
{
    const formula *cell = formula_compile(l, value);
    const def *named = cell && cell->op == OP_CONSTANT && (cell->kinds & VALUE_KINDS)
                           ? rules_def_by_hash(l->rules, kind, (iron_name)cell->value)
                           : NULL;
    if (cell && !named) {
        report_error(l, value, "'%s' is not a constant that names %s %s", value->text, kind_article(kind),
                     kind_text(kind));
    }
    return named;
}

void read_def(loader *l, const form *as, node *value, void *out)
{
    if (!find_def(l, as->kind, value->text, value->length) && is_sheet_read(l, value)) {
        store_pointer(out, def_in_sheet(l, as->kind, value));
        return;
    }
    const node *name = find_def(l, as->kind, value->text, value->length) ? value : constant_written(l, value);
    store_pointer(out, need_def(l, as->kind, value, name->text, name->length));
}

void forbid_keys(loader *l, const node *map, const char *const *forbidden, const char *reason)
{
    for (uint32_t i = 0; i < node_pairs(map); i++) {
        for (const char *const *name = forbidden; *name; name++) {
            if (node_is(node_key(map, i), *name)) {
                report_error(l, node_key(map, i), "'%s' %s", *name, reason);
            }
        }
    }
}

void need_one_key(loader *l, const node *map, const char *const *choices, bool optional)
{
    char text[200] = "";
    int found = 0;
    for (const char *const *name = choices; *name; name++) {
        found += node_get(map, *name) != NULL;
    }
    if (found > 1 || (found == 0 && !optional)) {
        report_error(l, map, "%s of %s is expected here", found ? "only one" : "one",
                     joined(choices, text, sizeof text));
    }
}
