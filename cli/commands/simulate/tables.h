/* A summary as tables of words, which the terminal and the page both show. */
#ifndef CLI_COMMANDS_SIMULATE_TABLES_H
#define CLI_COMMANDS_SIMULATE_TABLES_H

#include "cli/commands/simulate/summary.h"

/* In the order in which they are shown. */
typedef enum table_kind {
    TABLE_OF_WINS,
    TABLE_OF_GROUPS,
    TABLE_OF_MATCHUPS,
    TABLE_OF_LENGTHS,
    TABLE_OF_REPORTS,
    TABLE_OF_ABILITIES,
    TABLE_KINDS
} table_kind;

/* Nothing in it is escaped for any medium. */
typedef struct word_table {
    const char *title;
    text_buffer note;
    word_list cells; /* row by row, the heading first */
    size_t columns;
    size_t labels; /* how many of the first columns hold words and not figures */
} word_table;

/* It has no cells if there is nothing of that kind to show. */
word_table table_of(const summary *sums, table_kind kind);
void table_release(word_table *table);

/* Adds "300 matches: seeds 1 to 100, for each of 3 values of damage". */
void add_headline(text_buffer *text, const summary *sums);

/* Adds a number rounded to one decimal place. */
void add_tenths(text_buffer *text, iron_fix value);

/* Adds "54.0% (44.3-63.4)". */
void add_win_rate(text_buffer *text, win_rate won);

void tables_print(const summary *sums);

#endif
