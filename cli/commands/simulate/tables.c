#include "cli/commands/simulate/tables.h"

#include "cli/describe/describe.h"
#include "cli/text/console.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

/* ---- Words and cells */

void add_tenths(text_buffer *text, iron_fix value)
{
    int64_t tenths = iron_fix_div(value < 0 ? -value : value, IRON_FIX(IRON_FIX_ONE / 10));
    text_format(text, "%s%lld.%d", value < 0 && tenths > 0 ? "-" : "", (long long)(tenths / 10), (int)(tenths % 10));
}

void add_win_rate(text_buffer *text, win_rate won)
{
    add_tenths(text, won.rate * 100);
    text_add(text, "% (");
    add_tenths(text, won.low * 100);
    text_add(text, "-");
    add_tenths(text, won.high * 100);
    text_add(text, ")");
}

void add_headline(text_buffer *text, const summary *sums)
{
    const study *plan = sums->plan;
    if (sums->matches < study_matches(plan)) {
        text_format(text, "%llu of ", (unsigned long long)sums->matches);
    }
    text_format(text, "%llu match%s: seeds 1 to %llu", (unsigned long long)study_matches(plan),
                study_matches(plan) == 1 ? "" : "es", (unsigned long long)plan->seeds);
    if (plan->values.count > 0) {
        text_format(text, ", for each value of %s", plan->swept);
    }
}

/* Takes over `text`. */
static void put_text(word_table *table, text_buffer *text)
{
    words_add(&table->cells, string_copy(text_string(text)));
    text_release(text);
}

static void put_word(word_table *table, const char *word)
{
    words_add(&table->cells, string_copy(word));
}

/* `words` ends with NULL. */
static void put_words(word_table *table, const char *const *words)
{
    for (; *words; words++) {
        put_word(table, *words);
    }
}

static void put_count(word_table *table, uint64_t count)
{
    words_add(&table->cells, string_format("%llu", (unsigned long long)count));
}

static void put_tenths(word_table *table, iron_fix value)
{
    text_buffer text = {0};
    add_tenths(&text, value);
    put_text(table, &text);
}

static void put_readings(word_table *table, const reading *values, size_t count)
{
    text_buffer text = {0};
    readings_add(&text, values, count, " v ");
    put_text(table, &text);
}

static void put_value(word_table *table, const study *plan, size_t variant)
{
    if (plan->values.count > 0) {
        put_word(table, plan->values.at[variant]);
    }
}

/* Ends the heading's labels, and adds the titles of its figures. */
static void put_titles(word_table *table, const char *const *titles)
{
    table->labels = table->cells.count;
    put_words(table, titles);
    table->columns = table->cells.count;
}

/* ---- Each table */

static void put_win_titles(word_table *table, const summary *sums)
{
    put_titles(table, (const char *const[]){"Matches", NULL});
    for (size_t i = 0; i < sums->winners.count; i++) {
        char digits[IRON_FIX_TEXT_SIZE];
        words_add(&table->cells, string_format("Winner %s", iron_fix_format(sums->winners.at[i].winner, digits)));
    }
    put_words(table, (const char *const[]){"Draws", "Unfinished", NULL});
    table->columns = table->cells.count;
}

static void put_wins(word_table *table, const summary *sums, const tally *counted)
{
    put_count(table, counted->matches);
    for (size_t i = 0; i < sums->winners.count; i++) {
        text_buffer text = {0};
        add_win_rate(&text, tally_win_rate(counted, sums->winners.at[i].winner));
        put_text(table, &text);
    }
    put_count(table, counted->draws);
    put_count(table, counted->unfinished);
}

static void fill_wins(word_table *table, const summary *sums)
{
    text_add(&table->note, "Each is a share of all the matches, with its 95% interval.");
    put_win_titles(table, sums);
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        if (sums->variants[i].all.count > 0) {
            put_value(table, sums->plan, i);
            put_wins(table, sums, sums->variants[i].all.at[0]);
        }
    }
}

static void fill_groups(word_table *table, const summary *sums)
{
    for (size_t i = 0; i < sums->plan->groups.count; i++) {
        put_word(table, sums->plan->groups.at[i]);
    }
    put_win_titles(table, sums);
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        for (size_t j = 0; j < sums->variants[i].groups.count; j++) {
            const tally *group = sums->variants[i].groups.at[j];
            put_value(table, sums->plan, i);
            for (size_t k = 0; k < group->key_count; k++) {
                put_readings(table, &group->key[k], 1);
            }
            put_wins(table, sums, group);
        }
    }
}

static void fill_matchups(word_table *table, const summary *sums)
{
    put_word(table, "Units, from seat 0");
    put_win_titles(table, sums);
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        for (size_t j = 0; j < sums->variants[i].matchups.count; j++) {
            const tally *matchup = sums->variants[i].matchups.at[j];
            /* It is 0 if no seat had a unit. */
            if (matchup->key_count > 0) {
                put_value(table, sums->plan, i);
                put_readings(table, matchup->key, matchup->key_count);
                put_wins(table, sums, matchup);
            }
        }
    }
}

static void fill_lengths(word_table *table, const summary *sums)
{
    uint32_t rate = sums->plan->tick_rate;
    text_format(&table->note, "In seconds of %u tick%s.", (unsigned)rate, plural(rate));
    put_titles(table, (const char *const[]){"Shortest", "Median", "Mean", "90% within", "Longest", NULL});
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        if (sums->variants[i].all.count > 0) {
            const tally *all = sums->variants[i].all.at[0];
            const iron_fix ticks[] = {IRON_FIX(tally_length_at(all, 0)), IRON_FIX(tally_length_at(all, 50)),
                                      tally_mean_length(all), IRON_FIX(tally_length_at(all, 90)),
                                      IRON_FIX(tally_length_at(all, 100))};
            put_value(table, sums->plan, i);
            for (size_t j = 0; j < COUNT_OF(ticks); j++) {
                put_tenths(table, mean_of(ticks[j], rate));
            }
        }
    }
}

static void add_report_total(text_buffer *text, const report_total *total)
{
    enum { THOUSANDTH = 1000 };
    if (total->numbers > 0) {
        text_add(text, "mean ");
        describe_number(text, mean_of(total->sum, total->numbers * THOUSANDTH) * THOUSANDTH);
        text_add(text, ", from ");
        describe_number(text, total->least);
        text_add(text, " to ");
        describe_number(text, total->most);
    }
    for (size_t i = 0; i < total->names.count; i++) {
        text_format(text, "%s%s in %llu", text->size > 0 ? ", " : "", total->names.at[i]->key[0].name,
                    (unsigned long long)total->names.at[i]->matches);
    }
}

static void fill_reports(word_table *table, const summary *sums)
{
    put_words(table, (const char *const[]){"Formula", "At the end", NULL});
    put_titles(table, (const char *const[]){NULL});
    for (size_t i = 0; i < sums->plan->reports.count; i++) {
        for (size_t j = 0; j < study_variants(sums->plan); j++) {
            text_buffer text = {0};
            add_report_total(&text, &sums->variants[j].reports[i]);
            put_value(table, sums->plan, j);
            put_word(table, sums->plan->reports.at[i]);
            put_text(table, &text);
        }
    }
}

/* Returns whether any variant had something to show. */
static bool put_ability(word_table *table, const summary *sums, size_t ability)
{
    size_t cells = table->cells.count;
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        ability_total total = sums->variants[i].abilities[ability];
        if (total.uses != 0 || total.damage != 0) {
            size_t matches = sums->variants[i].all.at[0]->matches;
            put_value(table, sums->plan, i);
            put_word(table, sums->plan->abilities.at[ability]);
            put_count(table, (uint64_t)total.uses);
            put_tenths(table, iron_fix_div(total.uses, (iron_fix)matches));
            put_tenths(table, total.damage);
            put_tenths(table, mean_of(total.damage, matches));
            put_tenths(table, mean_of(total.damage, (size_t)total.uses));
        }
    }
    return table->cells.count > cells;
}

static void fill_abilities(word_table *table, const summary *sums)
{
    if (sums->plan->damage[0]) {
        text_format(&table->note, "Damage is to others, in %s; --damage names another attribute.", sums->plan->damage);
    } else {
        text_add(&table->note, "No damage is counted: name its attribute with --damage.");
    }
    put_word(table, "Ability");
    put_titles(table, (const char *const[]){"Uses", "A match", "Damage", "A match", "A use", NULL});
    size_t unused = 0;
    for (size_t i = 0; i < sums->plan->abilities.count; i++) {
        if (!put_ability(table, sums, i)) {
            text_format(&table->note, "%s%s", unused++ == 0 ? " Never used: " : ", ", sums->plan->abilities.at[i]);
        }
    }
    text_add(&table->note, unused > 0 ? "." : "");
}

word_table table_of(const summary *sums, table_kind kind)
{
    static const struct {
        const char *title;
        void (*fill)(word_table *table, const summary *sums);
    } kinds[TABLE_KINDS] = {
        [TABLE_OF_WINS] = {"Win rates", fill_wins},        [TABLE_OF_GROUPS] = {"Groups", fill_groups},
        [TABLE_OF_MATCHUPS] = {"Matchups", fill_matchups}, [TABLE_OF_LENGTHS] = {"Lengths", fill_lengths},
        [TABLE_OF_REPORTS] = {"Reports", fill_reports},    [TABLE_OF_ABILITIES] = {"Abilities", fill_abilities},
    };
    word_table table = {.title = kinds[kind].title};
    if (sums->plan->values.count > 0) {
        put_word(&table, sums->plan->swept);
    }
    kinds[kind].fill(&table, sums);
    if (table.cells.count == table.columns) {
        words_release(&table.cells);
    }
    return table;
}

void table_release(word_table *table)
{
    words_release(&table->cells);
    text_release(&table->note);
}

/* ---- On a terminal */

/* The scripts of East Asia take two columns a character. */
static int width_of(const char *text)
{
    int width = 0;
    while (*text) {
        uint32_t code = 0;
        size_t length = utf8_read(text, &code);
        width += length > 0 && code >= 0x2e80 && code <= 0xd7a3 ? 2 : 1;
        text += length > 0 ? length : 1;
    }
    return width;
}

static void print_table(const word_table *table)
{
    int *widths = allocate(table->columns, sizeof *widths);
    for (size_t i = 0; i < table->cells.count; i++) {
        int width = width_of(table->cells.at[i]);
        widths[i % table->columns] = width > widths[i % table->columns] ? width : widths[i % table->columns];
    }
    print_line("%s", "");
    print_line("%s%s%s", table->title, table->note.size > 0 ? ". " : "", text_string(&table->note));
    text_buffer row = {0};
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t column = i % table->columns;
        bool is_label = column < table->labels;
        bool is_last = column + 1 == table->columns;
        int space = widths[column] - width_of(table->cells.at[i]);
        text_format(&row, "  %*s%s%*s", is_label ? 0 : space, "", table->cells.at[i], is_label && !is_last ? space : 0,
                    "");
        if (is_last) {
            print_line("%s", text_string(&row));
            text_clear(&row);
        }
    }
    text_release(&row);
    free(widths);
}

void tables_print(const summary *sums)
{
    text_buffer headline = {0};
    add_headline(&headline, sums);
    print_line("%s, %s", sums->plan->name, text_string(&headline));
    text_release(&headline);
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        word_table table = table_of(sums, (table_kind)kind);
        if (table.cells.count > 0) {
            print_table(&table);
        }
        table_release(&table);
    }
}
