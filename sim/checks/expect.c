#include "sim/checks/expect.h"

#include "sim/world/kernel/evaluate.h"
#include "sim/world/kernel/read_only.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct explanation {
    char text[1024];
    size_t length;
} explanation;

static void explain(explanation *to, const char *format, ...) PRINTF_LIKE(2, 3);

static void explain(explanation *to, const char *format, ...)
{
    char added[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(added, sizeof added, format, arguments);
    va_end(arguments);
    if (to->length + strlen(added) + sizeof ", " <= sizeof to->text) {
        to->length += (size_t)snprintf(to->text + to->length, sizeof to->text - to->length, "%s%s",
                                       to->length ? ", " : "", added);
    }
}

static void explain_values(iron_world *w, const context *c, const formula *f, explanation *to)
{
    char text[IRON_FIELD_TEXT_SIZE];
    if ((f->op > OP_LAST_PURE || f->op == OP_SHEET) && f->text) {
        iron_field shown = {.type = f->type == TYPE_NAME ? IRON_FIELD_NAME : IRON_FIELD_FIX,
                            .value = evaluate(w, c, f)};
        explain(to, "%.*s = %s", (int)f->length, f->text, iron_field_value(&shown, w->rules, text));
        return;
    }
    for (uint32_t i = 0; i < f->count; i++) {
        explain_values(w, c, f->operands[i], to);
    }
}

/* A unit that is gone reads as 0, but one that never was is a mistake in the scenario. */
static bool names_are_spawned(const iron_world *w, const formula *f, explanation *to)
{
    if (f && f->op == OP_NAMED && !*row_cell(w->row, ((const def *)f->def)->column)) {
        explain(to, "%s has not been spawned yet", ((const def *)f->def)->text);
        return false;
    }
    for (uint32_t i = 0; f && i < f->count; i++) {
        if (!names_are_spawned(w, f->operands[i], to)) {
            return false;
        }
    }
    return true;
}

static void conclude(checker *with, const text_place *where, bool held, const explanation *why)
{
    with->report->checks++;
    with->report->failures += !held;
    if (!held && with->options->failed) {
        iron_scenario_failure failure = {where->file, where->line, where->column, with->w->now, where->text, why->text};
        with->options->failed(with->options->user, with->report->name, &failure);
    }
}

static void check_claim(checker *with, const context *c, const claim *claimed)
{
    explanation why = {"", 0};
    bool spawned = names_are_spawned(with->w, claimed->holds, &why);
    bool held = spawned && holds(with->w, c, claimed->holds);
    if (spawned && !held) {
        explain_values(with->w, c, claimed->holds, &why);
    }
    conclude(with, &claimed->where, held, &why);
}

static bool has_flag(const iron_event *told, const char *wanted)
{
    bool is_mask = told->kind == IRON_EVENT_ABILITY_FAILED;
    for (uint32_t bit = 1; bit <= (is_mask ? IRON_REFUSED_RANGE : 1); bit *= 2) {
        const char *text = iron_event_flag_text(told->kind, is_mask ? told->flags & bit : told->flags);
        if (text && strcmp(text, wanted) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_param(const iron_event *told, iron_name name, iron_fix value)
{
    for (uint32_t i = 0; i < told->param_count; i++) {
        if (told->params[i].name == name) {
            return told->params[i].value == value;
        }
    }
    return false;
}

static bool is_unit(iron_world *w, const context *c, const formula *wanted, iron_unit told)
{
    return !wanted || evaluate_unit(w, c, wanted) == told.id;
}

static bool matches(iron_world *w, const context *c, const event_claim *claimed, const iron_event *told)
{
    for (uint32_t i = 0; i < claimed->params.count; i++) {
        if (!has_param(told, symbol_hash(w->rules, claimed->params.at[i].name),
                       evaluate(w, c, claimed->params.at[i].value))) {
            return false;
        }
    }
    return (!claimed->name || claimed->name == told->name) &&
           (!claimed->ability || claimed->ability == told->ability) &&
           (!claimed->item || claimed->item == told->item) && is_unit(w, c, claimed->unit, told->unit) &&
           is_unit(w, c, claimed->source, told->source) && is_unit(w, c, claimed->instigator, told->instigator) &&
           evaluate_or(w, c, claimed->value, told->value) == told->value &&
           (!claimed->flag || has_flag(told, symbol_text(w->rules, claimed->flag)));
}

static void explain_event(const iron_world *w, const iron_event *told, explanation *to)
{
    char number[IRON_FIX_TEXT_SIZE];
    const char *name = iron_rules_text(w->rules, told->name);
    explain(to, "saw %s on unit %" PRId32 " with value %s", name ? name : "one", told->unit.id,
            iron_fix_format(told->value, number));
}

static void check_events(checker *with, const context *c, const event_claim *claimed)
{
    iron_world *w = with->w;
    explanation why = {"", 0};
    bool spawned = names_are_spawned(w, claimed->unit, &why) && names_are_spawned(w, claimed->source, &why) &&
                   names_are_spawned(w, claimed->instigator, &why);
    int64_t count = 0;
    for (uint32_t i = 0; i < w->info.event_count; i++) {
        count += (int)w->log.events[i].kind == claimed->kind && matches(w, c, claimed, &w->log.events[i]);
    }
    explain(&why, "%" PRId64 " matched", count);
    for (uint32_t i = 0; i < w->info.event_count; i++) {
        if ((int)w->log.events[i].kind == claimed->kind) {
            explain_event(w, &w->log.events[i], &why);
        }
    }
    conclude(with, &claimed->where,
             spawned && (claimed->count ? count == evaluate_count(w, c, claimed->count, 0) : count > 0), &why);
}

void expectation_check(checker *with, const expectation *expected)
{
    read_only_mode before;
    context c = context_of_unit(read_only_begin(with->w, &before), 0, 0);
    for (uint32_t i = 0; i < expected->claims.count; i++) {
        check_claim(with, &c, &expected->claims.at[i]);
    }
    for (uint32_t i = 0; i < expected->events.count; i++) {
        check_events(with, &c, &expected->events.at[i]);
    }
    read_only_end(with->w, &before);
}
