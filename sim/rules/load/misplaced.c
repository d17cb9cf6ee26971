#include "sim/rules/load/misplaced.h"

#include "sim/rules/load/formulas/name_values.h"
#include "sim/rules/load/symbols.h"

#include <stdio.h>
#include <string.h>

/* How a formula can use a definition: what stands before and after its name. */
static const struct {
    int kind;
    const char *before, *after;
} USES[] = {
    {IRON_KIND_ITEM, "carries(self, ", "), or read a param of the item in the cause as item.NAME"},
    {IRON_KIND_EFFECT, "stacks_of(self, ", ")"},
    {IRON_KIND_ABILITY, "cooldown(self, ", ")"},
    {IRON_KIND_UNIT, "is(self, ", ")"},
    {IRON_KIND_TAG, "has(self, ", ")"},
    {IRON_KIND_ATTRIBUTE, "self.", ""},
    {IRON_KIND_VARIABLE, "self.", ""},
    {IRON_KIND_FEATURE, "enabled(", ")"},
    {IRON_KIND_BUTTON, "pressed(self, ", ")"},
    {IRON_KIND_AXIS, "axis(self, ", ")"},
    {IRON_KIND_CURVE, "curve(", ", level)"},
    {IRON_KIND_COMPONENT, "reached(self, ", ", STATE)"},
    {KIND_ITEM_PARAM, "item.", ""},
    {KIND_CAUSE_PARAM, "cause.", ""},
    {KIND_SHEET, "", "[KEY].COLUMN"},
    {KIND_FUNCTION, "", "(...)"},
    {IRON_KIND_SLOT, NULL, NULL},
    {IRON_KIND_VOLUME, NULL, NULL},
    {IRON_KIND_ANIMATION, NULL, NULL},
    {IRON_KIND_COMMAND, NULL, NULL},
    {IRON_KIND_PROCEDURE, NULL, NULL},
    {KIND_ATTRIBUTE_SET, NULL, NULL},
    {KIND_SPAWN_NAME, NULL, NULL},
    {KIND_CONSTANT, NULL, NULL},
    {KIND_FORMULA, NULL, NULL},
};

static bool describe_in_scope(const loader *l, const char *name, char *out)
{
    uint32_t number = scope_local(l, name, strlen(name));
    const local *found = number ? &l->in.locals[number - 1] : NULL;
    if (found && found->type == TYPE_NAME) {
        (void)snprintf(out, MISPLACED_TEXT_SIZE,
                       "an argument that holds the name of %s %s, so it can stand only where an action takes one",
                       kind_article(first_kind(found->kinds)), kind_text(first_kind(found->kinds)));
    } else if (found) {
        (void)snprintf(out, MISPLACED_TEXT_SIZE, "an argument or a local, which holds a number or a unit");
    } else if (scope_instance_value(l, INSTANCE_VARIABLE, name, strlen(name))) {
        (void)snprintf(out, MISPLACED_TEXT_SIZE, "one of this definition's `vars`, which is read by its bare name");
    } else {
        return false;
    }
    return true;
}

static bool describe_definition(const loader *l, const char *name, bool as_value, char *out)
{
    for (size_t i = 0; i < COUNT_OF(USES); i++) {
        int kind = USES[i].kind;
        if (!find_def(l, kind, name, strlen(name))) {
            continue;
        }
        int used = snprintf(out, MISPLACED_TEXT_SIZE, "%s %s", kind_article(kind), kind_text(kind));
        if (as_value && USES[i].before) {
            (void)snprintf(out + used, MISPLACED_TEXT_SIZE - (size_t)used, ": a formula can ask for %s%s%s",
                           USES[i].before, name, USES[i].after);
        } else if (as_value) {
            (void)snprintf(out + used, MISPLACED_TEXT_SIZE - (size_t)used, ", which a formula cannot read");
        }
        return true;
    }
    return false;
}

static bool declares(node *names_written, const char *name)
{
    bool found = node_get(names_written, name) != NULL;
    for (uint32_t i = 0; i < node_elements(names_written) && i < MAX_OPERANDS; i++) {
        found = found || node_is(node_element(names_written, i), name);
    }
    return found;
}

/* The documents are gone once the rules are finished. */
static bool describe_out_of_scope(const loader *l, const char *name, char *out)
{
    static const int kinds[] = {IRON_KIND_COMMAND, IRON_KIND_PROCEDURE};
    if (l->frozen) {
        return false;
    }
    if (l->in.owner && !l->in.values && node_get(node_get(l->in.owner->body, "vars"), name)) {
        (void)snprintf(out, MISPLACED_TEXT_SIZE,
                       "one of the `vars` of a run, and this key is evaluated outside the run");
        return true;
    }
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (uint32_t i = 0; i < l->rules->defs[kinds[k]].count; i++) {
            const def *other = l->rules->defs[kinds[k]].at[i];
            if (declares(node_get(other->body, "args"), name)) {
                (void)snprintf(out, MISPLACED_TEXT_SIZE,
                               "an argument of the %s '%s', and is known only in its own actions: hand it on under "
                               "`with` or `params`",
                               kind_text(kinds[k]), other->text);
                return true;
            }
        }
    }
    return false;
}

const char *misplaced_name(const loader *l, const char *text, size_t length, bool as_value,
                           char out[MISPLACED_TEXT_SIZE])
{
    char name[MAX_NAME_LENGTH + 1] = "";
    if (length == 0 || length > MAX_NAME_LENGTH || loader_stopped(l)) {
        return NULL;
    }
    memcpy(name, text, length);
    bool known = describe_in_scope(l, name, out) || describe_definition(l, name, as_value, out) ||
                 describe_out_of_scope(l, name, out);
    return known ? out : NULL;
}
