#include "sim/rules/load/symbols.h"

#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/misplaced.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/suggestion.h"
#include "sim/rules/model/sheets.h"

#include <string.h>

static const char *const KIND_TEXTS[KIND_TOTAL][2] = {
    {"tag", "tags"},
    {"button", "buttons"},
    {"axis", "axes"},
    {"curve", "curves"},
    {"attribute", "attributes"},
    {"effect", "effects"},
    {"ability", "abilities"},
    {"item", "items"},
    {"slot", "slots"},
    {"unit type", "unit types"},
    {"command", "commands"},
    {"component", "components"},
    {"init state", "init states"},
    {"feature", "features"},
    {"projectile, sweep or area", "projectiles, sweeps and areas"},
    {"animation", "animations"},
    {"variable", "variables"},
    {"procedure", "procedures"},
    {"cooldown group", "cooldown groups"},
    {"attribute set", "attribute sets"},
    {"relationship set", "relationship sets"},
    {"unit name", "unit names"},
    {"cause param", "cause params"},
    {"function", "functions"},
    {"action", "actions"},
    {"system", "systems"},
    {"record", "records"},
    {"section", "sections"},
    {"item param", "item params"},
    {"constant", "constants"},
    {"formula", "formulas"},
    {"sequence", "sequences"},
    {"sheet", "sheets"},
};

const char *kind_text(int kind)
{
    return KIND_TEXTS[kind][0];
}

const char *kind_article(int kind)
{
    return strchr("aeio", kind_text(kind)[0]) ? "an" : "a";
}

symbol intern(loader *l, const node *at, const char *text, size_t length)
{
    ceiling_count(l, 8 + length);
    if (l->frozen) {
        return names_find_text(&l->rules->symbols, text, length);
    }
    symbol name = names_intern(&l->rules->symbols, l->memory, text, length);
    if (name && name != names_find_text(&l->rules->symbols, text, length)) {
        report_error(l, at, "'%.*s' has the same hash as '%s': rename one", (int)length, text,
                     symbol_text(l->rules, name));
        return 0;
    }
    return name;
}

symbol read_name(loader *l, const node *value, bool dotted)
{
    if (value->kind != NODE_SCALAR || node_is_null(value)) {
        report_error(l, value, "a name is expected here");
    } else if (value->length > MAX_NAME_LENGTH) {
        report_error(l, value, "a name has at most %d bytes", MAX_NAME_LENGTH);
    } else if (!is_name(value->text, dotted)) {
        report_error(l, value, "'%s' cannot be a name: use letters, digits and _%s, and start with a letter",
                     value->text, dotted ? " between dots" : "");
    } else {
        return intern(l, value, value->text, value->length);
    }
    return 0;
}

static uint32_t most_of(int kind)
{
    switch (kind) {
    case IRON_KIND_TAG:
        return MAX_TAGS;
    case IRON_KIND_ATTRIBUTE:
    case IRON_KIND_VARIABLE:
        return MAX_ATTRIBUTES;
    case KIND_SHEET:
        return MAX_SHEETS;
    case IRON_KIND_BUTTON:
        return IRON_MAX_BUTTONS;
    case IRON_KIND_AXIS:
        return IRON_MAX_AXES;
    case IRON_KIND_INIT_STATE:
    case KIND_RECORD:
        return 64;
    default:
        return MAX_DEFINITIONS;
    }
}

void *declare(loader *l, int kind, symbol name, const node *key, size_t size)
{
    iron_rules *rules = l->rules;
    const def *earlier = rules_def(rules, kind, name);
    if (!name) {
        return NULL;
    }
    if (earlier) {
        report_error(l, key, "the %s '%s' is defined twice; the first is at %s:%u", kind_text(kind), earlier->text,
                     earlier->key ? earlier->key->file : "an extension", earlier->key ? earlier->key->line : 0);
        return NULL;
    }
    if (rules->defs[kind].count == most_of(kind)) {
        report_error(l, key, "there can be at most %u %s", most_of(kind), KIND_TEXTS[kind][1]);
        return NULL;
    }
    symbol_defs none = {{NULL}};
    while (rules->meanings.count <= name && APPEND(l->memory, rules->meanings, &none)) {
    }
    def *added = pool_take(l->memory, 1, size);
    if (!added || !APPEND(l->memory, rules->defs[kind], (void *)&added)) {
        return NULL;
    }
    *added = (def){.name = name, .index = rules->defs[kind].count - 1, .kind = kind, .key = key};
    added->hash = symbol_hash(rules, name);
    added->text = symbol_text(rules, name);
    rules->meanings.at[name].of[kind] = added;
    return added;
}

void *declare_once(loader *l, int kind, symbol name, const node *key, size_t size)
{
    return rules_def(l->rules, kind, name) ? l->rules->meanings.at[name].of[kind] : declare(l, kind, name, key, size);
}

tag_def *declare_tag(loader *l, const node *at, const char *text, size_t length)
{
    tag_def *tag = NULL;
    for (size_t end = 1; end <= length; end++) {
        if (end == length || text[end] == '.') {
            const tag_def *parent = tag;
            tag = declare_once(l, IRON_KIND_TAG, intern(l, at, text, end), at, sizeof *tag);
            if (!tag) {
                return NULL;
            }
            tag->parent = parent;
        }
    }
    return tag;
}

void *find_def(const loader *l, int kind, const char *text, size_t length)
{
    symbol name = names_find_text(&l->rules->symbols, text, length);
    return name < l->rules->meanings.count ? l->rules->meanings.at[name].of[kind] : NULL;
}

static void report_undefined(loader *l, int kind, const node *at, const char *text, size_t length)
{
    char meaning[MISPLACED_TEXT_SIZE];
    suggestion closest = suggestion_for(text, length);
    suggest_kind(&closest, l, kind);
    const char *hint = suggestion_text(&closest);
    hint = !*hint && kind == IRON_KIND_TAG ? "; declare it under `tags`" : hint;
    if (misplaced_name(l, text, length, false, meaning)) {
        bool is_argument = scope_local(l, text, length) > 0;
        report_error(l, at, "the name of a declared %s is expected here, and '%.*s' is %s%s", kind_text(kind),
                     (int)length, text, meaning, is_argument ? "" : hint);
    } else {
        report_error(l, at, "unknown %s '%.*s'%s", kind_text(kind), (int)length, text, hint);
    }
}

void *need_def(loader *l, int kind, const node *at, const char *text, size_t length)
{
    void *found = find_def(l, kind, text, length);
    if (!found && length == 0) {
        report_error(l, at, "the name of one %s is expected here", kind_text(kind));
    } else if (!found) {
        report_undefined(l, kind, at, text, length);
    }
    return found;
}

uint32_t cause_carry(loader *l, const node *at, const def *carried)
{
    def_list *all = &l->rules->carried;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->at[i] == carried) {
            return i + 1;
        }
    }
    if (all->count == MAX_CARRIED) {
        report_error(l, at, "causes carry at most %d different tags and params", MAX_CARRIED);
        return 0;
    }
    return APPEND(l->memory, *all, (const void *)&carried) ? all->count : 0;
}
