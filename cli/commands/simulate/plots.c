#include "cli/commands/simulate/plots.h"

#include "cli/commands/simulate/tables.h"
#include "cli/describe/describe.h"

#include <ironstep/fix.h>

#include <string.h>

/* In the units of the SVG, which are about pixels. */
enum { WIDTH = 560, LEFT = 56, RIGHT = 540, TOP = 12, BOTTOM = 252, BELOW = 46, LETTER = 8 };
enum { COLOURS = 6, BINS = 40, HISTOGRAM_HEIGHT = 64 };

/* The place that is `share`, from 0 to 1, of the way. */
static int between(int from, int to, iron_fix share)
{
    return from + (int)iron_fix_mul(to - from, share);
}

static void open_plot(text_buffer *page, const char *title, int height)
{
    text_format(page, "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">\n", WIDTH, height, title);
}

static void add_label(text_buffer *page, int x, int y, const char *anchor, const char *words)
{
    text_format(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"%s\">", x, y, anchor);
    text_add_markup(page, words);
    text_add(page, "</text>\n");
}

static void add_line(text_buffer *page, const char *style, int x1, int y1, int x2, int y2)
{
    text_format(page, "<path class=\"%s\" d=\"M%d %dL%d %d\"/>\n", style, x1, y1, x2, y2);
}

/* ---- Win rates */

/* Values that are numbers in order are placed to scale, and any others evenly. */
static void place_values(const study *plan, int places[MOST_SWEPT_VALUES])
{
    enum { MARGIN = 30 };
    iron_fix numbers[MOST_SWEPT_VALUES] = {0};
    size_t last = study_variants(plan) - 1;
    bool to_scale = last > 0;
    for (size_t i = 0; to_scale && i <= last; i++) {
        to_scale =
            iron_fix_parse(plan->values.at[i], &numbers[i]) &&
            (i == 0 || (numbers[i] != numbers[i - 1] && (numbers[i] > numbers[i - 1]) == (numbers[1] > numbers[0])));
    }
    for (size_t i = 0; i <= last; i++) {
        iron_fix share = last > 0 ? mean_of(IRON_FIX(i), last) : IRON_FIX_ONE / 2;
        if (to_scale) {
            share = iron_fix_div(iron_fix_sub(numbers[i], numbers[0]), iron_fix_sub(numbers[last], numbers[0]));
        }
        places[i] = between(LEFT + MARGIN, RIGHT - MARGIN, share);
    }
}

static void add_rate_axes(text_buffer *page, const study *plan, const int *places)
{
    static const char *const percents[] = {"0%", "25%", "50%", "75%", "100%"};
    for (int i = 0; i < (int)COUNT_OF(percents); i++) {
        int y = between(BOTTOM, TOP, IRON_FIX(i) / 4);
        add_line(page, i == 2 ? "even" : "grid", LEFT, y, RIGHT, y);
        add_label(page, LEFT - 8, y + 4, "end", percents[i]);
    }
    int free_from = -WIDTH;
    for (size_t i = 0; i < plan->values.count; i++) {
        int half = (int)(strlen(plan->values.at[i]) % WIDTH) * LETTER / 2;
        if (i == 0 || places[i] - half >= free_from) {
            add_label(page, places[i], BOTTOM + 20, "middle", plan->values.at[i]);
            free_from = places[i] + half + LETTER;
        }
    }
    add_label(page, (LEFT + RIGHT) / 2, BOTTOM + 40, "middle", plan->swept);
}

static void add_winner(text_buffer *page, const summary *sums, size_t winner, const int *places)
{
    /* Winners stand a little apart, so that their intervals do not hide each other. */
    int shift = sums->winners.count <= COLOURS ? 6 * (int)winner - 3 * ((int)sums->winners.count - 1) : 0;
    text_buffer trend = {0};
    text_format(page, "<g class=\"c%d\">\n", (int)(winner % COLOURS));
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        if (sums->variants[i].all.count == 0) {
            continue;
        }
        win_rate won = tally_win_rate(sums->variants[i].all.at[0], sums->winners.at[winner].winner);
        int x = places[i] + shift;
        int y = between(BOTTOM, TOP, won.rate);
        text_format(&trend, "%d,%d ", x, y);
        add_line(page, "interval", x, between(BOTTOM, TOP, won.low), x, between(BOTTOM, TOP, won.high));
        text_format(page, "<circle cx=\"%d\" cy=\"%d\" r=\"4\"><title>", x, y);
        add_win_rate(page, won);
        text_add(page, "</title></circle>\n");
    }
    text_format(page, "<polyline points=\"%s\"/></g>\n", text_string(&trend));
    text_release(&trend);
}

void plot_win_rates(text_buffer *page, const summary *sums)
{
    int places[MOST_SWEPT_VALUES] = {0};
    place_values(sums->plan, places);
    text_add(page, "<p class=\"legend\">");
    for (size_t i = 0; i < sums->winners.count; i++) {
        text_format(page, "<span class=\"c%d\">&#9679; Winner ", (int)(i % COLOURS));
        describe_number(page, sums->winners.at[i].winner);
        text_add(page, "</span> ");
    }
    text_add(page, "</p>\n");
    open_plot(page, "Win rates", BOTTOM + (sums->plan->values.count > 0 ? BELOW : TOP));
    add_rate_axes(page, sums->plan, places);
    for (size_t i = 0; i < sums->winners.count; i++) {
        add_winner(page, sums, i, places);
    }
    text_add(page, "</svg>\n");
}

/* ---- Lengths */

/* The whole seconds between two labels: 1, 2 or 5 times a power of ten, of which `steps` cover `ticks`. */
static int64_t round_step(iron_tick ticks, uint32_t tick_rate, int steps)
{
    static const int digits[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10) {
        for (size_t i = 0; i < COUNT_OF(digits); i++) {
            if (power * digits[i] * steps * tick_rate >= ticks) {
                return power * digits[i];
            }
        }
    }
}

static void add_histogram(text_buffer *page, const tally *all, iron_tick span, int floor)
{
    size_t counts[BINS] = {0};
    size_t most = 1;
    for (size_t i = 0; i < all->matches; i++) {
        size_t *count = &counts[(all->lengths[i] - 1) * BINS / span];
        most = ++*count > most ? *count : most;
    }
    for (int i = 0; i < BINS; i++) {
        int height = 1 + between(0, HISTOGRAM_HEIGHT - 24, mean_of(IRON_FIX(counts[i]), most));
        int x = between(LEFT, RIGHT, IRON_FIX(i) / BINS);
        if (counts[i] > 0) {
            text_format(page,
                        "<rect class=\"bar\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"><title>%llu</title></rect>\n",
                        x, floor - height, (RIGHT - LEFT) / BINS - 1, height, (unsigned long long)counts[i]);
        }
    }
    int median = between(LEFT, RIGHT, iron_fix_div(tally_length_at(all, 50), span));
    add_line(page, "median", median, floor, median, floor - HISTOGRAM_HEIGHT + 20);
}

static iron_tick longest_match(const summary *sums)
{
    iron_tick longest = 1;
    for (size_t i = 0; i < study_variants(sums->plan); i++) {
        iron_tick length = sums->variants[i].all.count > 0 ? tally_length_at(sums->variants[i].all.at[0], 100) : 0;
        longest = length > longest ? length : longest;
    }
    return longest;
}

void plot_lengths(text_buffer *page, const summary *sums)
{
    enum { MOST_STEPS = 8 };
    const study *plan = sums->plan;
    int64_t step = round_step(longest_match(sums), plan->tick_rate, MOST_STEPS);
    int64_t steps = (longest_match(sums) - 1) / (step * plan->tick_rate) + 1;
    int floor = HISTOGRAM_HEIGHT * (int)study_variants(plan);
    text_buffer label = {0};
    open_plot(page, "Lengths", floor + BELOW);
    for (size_t i = 0; i < study_variants(plan); i++) {
        int y = HISTOGRAM_HEIGHT * ((int)i + 1);
        add_line(page, "grid", LEFT, y, RIGHT, y);
        if (sums->variants[i].all.count > 0) {
            add_histogram(page, sums->variants[i].all.at[0], steps * step * plan->tick_rate, y);
        }
        if (plan->values.count > 0) {
            text_format(&label, "%s = %s", plan->swept, plan->values.at[i]);
            add_label(page, 0, y - HISTOGRAM_HEIGHT + 16, "start", text_string(&label));
            text_clear(&label);
        }
    }
    for (int64_t i = 0; i <= steps; i++) {
        describe_number(&label, IRON_FIX(i * step));
        add_label(page, between(LEFT, RIGHT, iron_fix_div(i, steps)), floor + 20, "middle", text_string(&label));
        text_clear(&label);
    }
    add_label(page, (LEFT + RIGHT) / 2, floor + 40, "middle", "seconds; the line is the median");
    text_add(page, "</svg>\n");
    text_release(&label);
}
