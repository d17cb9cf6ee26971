#include "cli/commands/simulate/study.h"

#include "cli/text/console.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

enum { USUAL_SEEDS = 100, LONGEST_REPORT = 800 };

void words_add(word_list *list, char *word)
{
    list->at = grow((void *)list->at, &list->capacity, list->count, sizeof(char *));
    list->at[list->count++] = word;
}

size_t words_find(const word_list *list, const char *word)
{
    size_t index = 0;
    while (index < list->count && strcmp(list->at[index], word) != 0) {
        index++;
    }
    return index;
}

void words_release(word_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->at[i]);
    }
    free((void *)list->at);
    *list = (word_list){0};
}

/* ---- From the command line */

static char *trimmed(const char *start, const char *end)
{
    while (start < end && *start == ' ') {
        start++;
    }
    while (end > start && end[-1] == ' ') {
        end--;
    }
    return string_format("%.*s", (int)(end - start), start);
}

/* At the first comma that is outside brackets, so that a value may be a point or a call. */
static const char *end_of_value(const char *at)
{
    for (int depth = 0; *at && (*at != ',' || depth > 0); at++) {
        depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
    }
    return at;
}

static int read_sweep(const cli_arguments *arguments, study *self)
{
    const char *sweep = argument_text(arguments, "sweep", "");
    const char *at = sweep + strcspn(sweep, "=");
    self->swept = trimmed(sweep, at);
    bool wrong = argument_given(arguments, "sweep") && (!self->swept[0] || !*at);
    while (*at && !wrong) {
        const char *start = at + 1;
        at = end_of_value(start);
        words_add(&self->values, trimmed(start, at));
        const char *value = self->values.at[self->values.count - 1];
        wrong = !value[0];
        if (words_find(&self->values, value) + 1 < self->values.count) {
            return usage_error(arguments, "--sweep has the value '%s' twice", value);
        }
        if (self->values.count > MOST_SWEPT_VALUES) {
            return usage_error(arguments, "--sweep takes at most %d values", MOST_SWEPT_VALUES);
        }
    }
    return wrong ? usage_error(arguments, "--sweep must be NAME=A,B,C, not '%s'", sweep) : STATUS_OK;
}

static void add_new_values(const cli_arguments *arguments, const char *option, word_list *list)
{
    for (size_t i = 0; argument_repeated(arguments, option, i); i++) {
        if (words_find(list, argument_repeated(arguments, option, i)) == list->count) {
            words_add(list, string_copy(argument_repeated(arguments, option, i)));
        }
    }
}

static int read_reports(const cli_arguments *arguments, study *self)
{
    add_new_values(arguments, "report", &self->reports);
    add_new_values(arguments, "group-by", &self->reports);
    add_new_values(arguments, "group-by", &self->groups);
    for (size_t i = 0; i < self->reports.count; i++) {
        if (i == MOST_REPORTS || strlen(self->reports.at[i]) > LONGEST_REPORT) {
            return usage_error(arguments, "there may be at most %d reports, of %d bytes each", MOST_REPORTS,
                               LONGEST_REPORT);
        }
    }
    return STATUS_OK;
}

/* How sure it is that an attribute stands for life: by its `display`, by its name, or by having a bar. */
static int life_likeness(const iron_rules *rules, iron_name attribute)
{
    static const char *const usual[] = {"health", "hp", "life", "hit_points", "hitpoints"};
    const char *role = iron_rules_display(rules, IRON_KIND_ATTRIBUTE, attribute, "role");
    if (role && (strcmp(role, "life") == 0 || strcmp(role, "score") == 0)) {
        return strcmp(role, "life") == 0 ? 3 : 0;
    }
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        if (string_matches(iron_rules_text(rules, attribute), usual[i])) {
            return 2;
        }
    }
    return iron_rules_attribute_max(rules, attribute) != 0;
}

/* The first of the likeliest, or "". */
static const char *guess_life(const iron_rules *rules)
{
    const char *life = "";
    int best = 0;
    iron_name name = 0;
    for (uint32_t i = 0; (name = iron_rules_definition(rules, IRON_KIND_ATTRIBUTE, i)) != 0; i++) {
        if (life_likeness(rules, name) > best) {
            best = life_likeness(rules, name);
            life = iron_rules_text(rules, name);
        }
    }
    return life;
}

static int read_damage(const cli_arguments *arguments, const iron_rules *rules, study *self)
{
    self->damage = string_copy(argument_text(arguments, "damage", guess_life(rules)));
    suggestion search = {.word = self->damage};
    iron_name name = 0;
    for (uint32_t i = 0; (name = iron_rules_definition(rules, IRON_KIND_ATTRIBUTE, i)) != 0; i++) {
        if (strcmp(iron_rules_text(rules, name), self->damage) == 0) {
            return STATUS_OK;
        }
        suggestion_offer(&search, iron_rules_text(rules, name));
    }
    if (!argument_given(arguments, "damage")) {
        return STATUS_OK;
    }
    return search.best
               ? fail(STATUS_USAGE, "--damage: unknown attribute '%s'; did you mean '%s'?", self->damage, search.best)
               : fail(STATUS_USAGE, "--damage: unknown attribute '%s'", self->damage);
}

static void read_record_words(const cli_arguments *arguments, word_list *words)
{
    static const char *const passed_on[] = {"plugin", "inputs", "bots", "players", "ticks", "set"};
    const char *path = argument_operand(arguments, 0);
    words_add(words, string_format("%s%s", path[0] == '-' && path[1] ? "./" : "", path));
    for (size_t i = 0; i < COUNT_OF(passed_on); i++) {
        for (size_t j = 0; argument_repeated(arguments, passed_on[i], j); j++) {
            const char *value = argument_repeated(arguments, passed_on[i], j);
            words_add(words, string_format("--%s", passed_on[i]));
            if (value[0]) {
                words_add(words, string_copy(value));
            }
        }
    }
}

int study_from_arguments(const cli_arguments *arguments, const iron_rules *rules, study *made)
{
    const iron_rules_info *info = iron_rules_describe(rules);
    *made = (study){.name = string_copy(info->name[0] ? info->name : argument_operand(arguments, 0)),
                    .identity = string_format("%016llx", (unsigned long long)info->identity),
                    .tick_rate = info->tick_rate,
                    .seeds = (size_t)argument_integer(arguments, "seeds", USUAL_SEEDS)};
    iron_name ability = 0;
    for (uint32_t i = 0; (ability = iron_rules_definition(rules, IRON_KIND_ABILITY, i)) != 0; i++) {
        words_add(&made->abilities, string_copy(iron_rules_text(rules, ability)));
    }
    read_record_words(arguments, &made->record);
    int status = read_sweep(arguments, made);
    status = status == STATUS_OK ? read_reports(arguments, made) : status;
    return status == STATUS_OK ? read_damage(arguments, rules, made) : status;
}

void study_release(study *self)
{
    free(self->name);
    free(self->identity);
    free(self->swept);
    free(self->damage);
    words_release(&self->record);
    words_release(&self->values);
    words_release(&self->reports);
    words_release(&self->groups);
    words_release(&self->abilities);
    *self = (study){0};
}

/* ---- As JSON */

static void write_words(json_writer *json, const char *key, const word_list *list)
{
    json_array(json, key);
    for (size_t i = 0; i < list->count; i++) {
        json_string(json, NULL, list->at[i]);
    }
    json_array_end(json);
}

void study_write(const study *self, json_writer *json, const char *key)
{
    json_object(json, key);
    json_string(json, "name", self->name);
    json_string(json, "identity", self->identity);
    json_unsigned(json, "tick_rate", self->tick_rate);
    json_unsigned(json, "seeds", self->seeds);
    write_words(json, "record", &self->record);
    json_string(json, "sweep", self->swept);
    write_words(json, "values", &self->values);
    write_words(json, "reports", &self->reports);
    write_words(json, "group_by", &self->groups);
    json_string(json, "damage", self->damage);
    write_words(json, "abilities", &self->abilities);
    json_object_end(json);
}

static word_list read_words(const json_value *object, const char *key)
{
    word_list list = {0};
    const json_value *words = member(object, key);
    for (const json_value *word = words ? words->first : NULL; word; word = word->next) {
        words_add(&list, string_copy(word->text));
    }
    return list;
}

void study_read(map_reader *reader, const json_value *object, study *made)
{
    *made = (study){.name = string_copy(member_text(reader, object, "name", ""))};
    made->identity = string_copy(member_text(reader, object, "identity", ""));
    made->tick_rate = (uint32_t)member_whole(reader, object, "tick_rate", 1, INT32_MAX);
    made->seeds = (size_t)member_whole(reader, object, "seeds", 1, MOST_SEEDS);
    made->record = read_words(object, "record");
    made->swept = string_copy(member_text(reader, object, "sweep", ""));
    made->values = read_words(object, "values");
    made->reports = read_words(object, "reports");
    made->groups = read_words(object, "group_by");
    made->damage = string_copy(member_text(reader, object, "damage", ""));
    made->abilities = read_words(object, "abilities");
    bool sound = made->values.count <= MOST_SWEPT_VALUES && made->reports.count <= MOST_REPORTS &&
                 made->groups.count <= made->reports.count;
    for (size_t i = 0; sound && i < made->groups.count; i++) {
        sound = words_find(&made->reports, made->groups.at[i]) < made->reports.count;
    }
    if (!sound) {
        reader_fail(reader, object, "simulate does not write such a study");
    }
}

/* ---- Its matches */

size_t study_variants(const study *self)
{
    return self->values.count > 0 ? self->values.count : 1;
}

size_t study_matches(const study *self)
{
    return study_variants(self) * self->seeds;
}

void study_write_value(const study *self, size_t variant, json_writer *json)
{
    if (self->values.count == 0) {
        return;
    }
    const char *value = self->values.at[variant];
    iron_fix number = 0;
    char digits[IRON_FIX_TEXT_SIZE];
    if (iron_fix_parse(value, &number) && strcmp(iron_fix_format(number, digits), value) == 0) {
        json_fix(json, "value", number);
    } else {
        json_string(json, "value", value);
    }
}

static void add_shell_word(text_buffer *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
    if (word[0] && word[0] != '=' && !word[strspn(word, plain)]) {
        text_format(text, " %s", word);
        return;
    }
    text_add(text, " '");
    for (const char *quote; (quote = strchr(word, '\'')) != NULL; word = quote + 1) {
        text_format(text, "%.*s'\\''", (int)(quote - word), word);
    }
    text_format(text, "%s'", word);
}

void study_add_command(const study *self, size_t variant, uint64_t seed, text_buffer *text)
{
    text_add(text, "ironstep record");
    for (size_t i = 0; i < self->record.count; i++) {
        add_shell_word(text, self->record.at[i]);
    }
    if (self->values.count > 0) {
        char *setting = string_format("%s=%s", self->swept, self->values.at[variant]);
        text_add(text, " --set");
        add_shell_word(text, setting);
        free(setting);
    }
    text_format(text, " --seed %llu -o ", (unsigned long long)seed);
    if (self->values.count > 0) {
        text_format(text, "value%llu-", (unsigned long long)variant + 1);
    }
    text_format(text, "seed%llu.replay", (unsigned long long)seed);
}
