/* A study is what simulate was asked: which matches to play, and what to read from each.
 *
 * A variant is the rules with one of the swept values; without a sweep there is one. The matches are numbered from 0,
 * through every seed of the first variant and then of the next. A study holds only text and numbers, and is written in
 * the summary line, so that shards can be merged without the rules. */
#ifndef CLI_COMMANDS_SIMULATE_STUDY_H
#define CLI_COMMANDS_SIMULATE_STUDY_H

#include "cli/arguments/command.h"
#include "cli/files/document.h"
#include "cli/text/json.h"

#include <ironstep/rules.h>

enum { MOST_SEEDS = 1000000, MOST_SWEPT_VALUES = 100, MOST_REPORTS = 64 };

typedef struct word_list {
    char **at;
    size_t count, capacity;
} word_list;

/* The list takes over `word`. */
void words_add(word_list *list, char *word);

/* The index of a word, or `count`. */
size_t words_find(const word_list *list, const char *word);
void words_release(word_list *list);

typedef struct study {
    char *name, *identity; /* of the rules, before anything is set */
    uint32_t tick_rate;
    size_t seeds;
    word_list record; /* the words after `ironstep record` that every match has */
    char *swept;      /* the name of a constant, or "" */
    word_list values;
    word_list reports, groups; /* formulas. Each of `groups` is also one of `reports` */
    char *damage;              /* the attribute whose loss is damage, or "" */
    word_list abilities;
} study;

/* Returns an exit status, having said what is wrong. Release the study whatever it is. */
int study_from_arguments(const cli_arguments *arguments, const iron_rules *rules, study *made);
void study_release(study *self);

void study_write(const study *self, json_writer *json, const char *key);
void study_read(map_reader *reader, const json_value *object, study *made);

size_t study_variants(const study *self);
size_t study_matches(const study *self);

/* Writes the member `value`, if there is a sweep: as a number if it is one. */
void study_write_value(const study *self, size_t variant, json_writer *json);

/* Adds the shell command that records one match again. */
void study_add_command(const study *self, size_t variant, uint64_t seed, text_buffer *text);

#endif
