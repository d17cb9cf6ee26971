#include "cli/commands/simulate/page.h"

#include "cli/commands/simulate/plots.h"
#include "cli/commands/simulate/tables.h"
#include "cli/describe/describe.h"

#include <ironstep/fix.h>

enum { SEEDS_IN_A_PART = 500 };

static const unsigned char style[] = {
#include "cli/commands/simulate/page.css.inc"
};

static const char end_of_part[] = "</table></div></details>\n";

static void add_element(text_buffer *page, const char *tag, const char *attributes, const char *words)
{
    text_format(page, "<%s%s>", tag, attributes);
    text_add_markup(page, words);
    text_format(page, "</%s>", tag);
}

/* The same, and clears `words`. */
static void add_from(text_buffer *page, const char *tag, const char *attributes, text_buffer *words)
{
    add_element(page, tag, attributes, text_string(words));
    text_clear(words);
}

static void open_part(text_buffer *html, const study *plan, size_t variant, uint64_t first)
{
    uint64_t last = first + SEEDS_IN_A_PART - 1 < plan->seeds ? first + SEEDS_IN_A_PART - 1 : plan->seeds;
    text_buffer title = {0};
    text_format(&title, "Seeds %llu to %llu", (unsigned long long)first, (unsigned long long)last);
    if (plan->values.count > 0) {
        text_format(&title, ", with %s = %s", plan->swept, plan->values.at[variant]);
    }
    text_add(html, "<details>");
    add_element(html, "summary", "", text_string(&title));
    text_release(&title);
    text_add(html, "<div class=\"scroll\"><table class=\"matches\"><tr><th>Seed<th>Result<th>Seconds<th>Units");
    for (size_t i = 0; i < plan->reports.count; i++) {
        add_element(html, "th", "", plan->reports.at[i]);
    }
    text_add(html, "<th>To record it\n");
}

static void add_result(text_buffer *words, const outcome *match)
{
    text_add(words, match->ended ? match->result : "unfinished");
    if (match->winner >= 0) {
        text_add(words, ", winner ");
        describe_number(words, match->winner);
    }
}

void listing_add(match_listing *listing, const study *plan, const outcome *match)
{
    text_buffer *html = &listing->html;
    uint64_t first = match->seed - (match->seed - 1) % SEEDS_IN_A_PART;
    size_t part = match->variant * plan->seeds + (size_t)first;
    if (part != listing->part) {
        text_add(html, listing->part ? end_of_part : "");
        open_part(html, plan, match->variant, first);
        listing->part = part;
    }
    text_buffer words = {0};
    text_format(html, "<tr><td>%llu", (unsigned long long)match->seed);
    add_result(&words, match);
    add_from(html, "td", "", &words);
    add_tenths(&words, mean_of(IRON_FIX(match->length), plan->tick_rate));
    add_from(html, "td", "", &words);
    readings_add(&words, match->lineup, match->seats, " v ");
    add_from(html, "td", "", &words);
    for (size_t i = 0; i < plan->reports.count; i++) {
        readings_add(&words, &match->reports[i], 1, "");
        add_from(html, "td", "", &words);
    }
    text_add(html, "<td>");
    study_add_command(plan, match->variant, match->seed, &words);
    add_from(html, "code", "", &words);
    text_add(html, "\n");
    text_release(&words);
}

static void add_cells(text_buffer *page, const word_table *table)
{
    text_add(page, "<div class=\"scroll\"><table>");
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t column = i % table->columns;
        text_add(page, column == 0 ? "\n<tr>" : "");
        add_element(page, i < table->columns ? "th" : "td", column < table->labels ? "" : " class=\"figure\"",
                    table->cells.at[i]);
    }
    text_add(page, "</table></div>\n");
}

static void add_section(text_buffer *page, const summary *sums, table_kind kind)
{
    word_table table = table_of(sums, kind);
    if (table.cells.count > 0) {
        add_element(page, "h2", "", table.title);
        add_element(page, "p", "", text_string(&table.note));
        if (kind == TABLE_OF_WINS) {
            plot_win_rates(page, sums);
        } else if (kind == TABLE_OF_LENGTHS) {
            plot_lengths(page, sums);
        }
        add_cells(page, &table);
    }
    table_release(&table);
}

void page_build(text_buffer *page, const summary *sums, const match_listing *listing)
{
    text_add(page, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    add_element(page, "title", "", sums->plan->name);
    text_format(page, "\n<style>\n%s</style>\n", (const char *)style);
    add_element(page, "h1", "", sums->plan->name);
    text_buffer words = {0};
    add_headline(&words, sums);
    for (size_t i = 0; i < sums->plan->record.count; i++) {
        text_format(&words, "%s %s", i == 0 ? ". Played from" : "", sums->plan->record.at[i]);
    }
    add_from(page, "p", "", &words);
    text_release(&words);
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        add_section(page, sums, (table_kind)kind);
    }
    text_add(page, "<h2>Matches</h2><p>Click a command to select it. Run it in the folder where these were played, and "
                   "watch the replay with <code>ironstep view</code>.</p>\n");
    text_add_bytes(page, text_string(&listing->html), listing->html.size);
    text_add(page, listing->part ? end_of_part : "");
    text_add(page, "</html>\n");
}
