#include "cli/commands/simulate/summary.h"

#include <ironstep/fix.h>

#include <stdlib.h>
#include <string.h>

/* ---- Adding up */

static void count_win(win_list *wins, iron_fix winner)
{
    size_t index = 0;
    while (index < wins->count && wins->at[index].winner < winner) {
        index++;
    }
    if (index == wins->count || wins->at[index].winner != winner) {
        wins->at = grow(wins->at, &wins->capacity, wins->count, sizeof *wins->at);
        memmove(wins->at + index + 1, wins->at + index, (wins->count++ - index) * sizeof *wins->at);
        wins->at[index] = (win_count){winner, 0};
    }
    wins->at[index].count++;
}

/* Numbers come before names. */
static int compare_readings(reading a, reading b)
{
    if (a.name && b.name) {
        return strcmp(a.name, b.name);
    }
    return a.name || b.name ? (a.name != NULL) - (b.name != NULL) : (a.number > b.number) - (a.number < b.number);
}

static int compare_key(const tally *counted, const reading *key, size_t count)
{
    for (size_t i = 0; i < count && i < counted->key_count; i++) {
        int order = compare_readings(counted->key[i], key[i]);
        if (order != 0) {
            return order;
        }
    }
    return (counted->key_count > count) - (counted->key_count < count);
}

static tally *tally_create(const reading *key, size_t count)
{
    tally *made = allocate(1, sizeof *made);
    made->key = allocate(count, sizeof *made->key);
    made->key_count = count;
    for (size_t i = 0; i < count; i++) {
        made->key[i] = (reading){key[i].number, key[i].name ? string_copy(key[i].name) : NULL};
    }
    return made;
}

static tally *tally_for(tally_list *list, const reading *key, size_t count)
{
    size_t low = 0;
    for (size_t high = list->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = compare_key(list->at[middle], key, count);
        if (order == 0) {
            return list->at[middle];
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    list->at = (tally **)grow((void *)list->at, &list->capacity, list->count, sizeof(tally *));
    memmove((void *)(list->at + low + 1), (void *)(list->at + low), (list->count++ - low) * sizeof(tally *));
    list->at[low] = tally_create(key, count);
    return list->at[low];
}

static void count_match(tally_list *list, const reading *key, size_t count, const outcome *match)
{
    tally *counted = tally_for(list, key, count);
    counted->lengths = grow(counted->lengths, &counted->length_capacity, counted->matches, sizeof *counted->lengths);
    counted->lengths[counted->matches++] = match->length;
    counted->unfinished += !match->ended;
    counted->draws += match->ended && match->winner < 0;
    if (match->winner >= 0) {
        count_win(&counted->wins, match->winner);
    }
}

static void count_report(report_total *total, reading value, const outcome *match)
{
    if (value.name) {
        count_match(&total->names, &value, 1, match);
        return;
    }
    total->least = total->numbers == 0 || value.number < total->least ? value.number : total->least;
    total->most = total->numbers == 0 || value.number > total->most ? value.number : total->most;
    total->sum = iron_fix_add(total->sum, value.number);
    total->numbers++;
}

summary summary_start(const study *plan)
{
    summary made = {.plan = plan, .variants = allocate(study_variants(plan), sizeof *made.variants)};
    for (size_t i = 0; i < study_variants(plan); i++) {
        made.variants[i].reports = allocate(plan->reports.count, sizeof(report_total));
        made.variants[i].abilities = allocate(plan->abilities.count, sizeof(ability_total));
    }
    return made;
}

void summary_add(summary *self, const outcome *match)
{
    const study *plan = self->plan;
    variant_summary *sums = &self->variants[match->variant];
    reading group[MOST_REPORTS] = {{0}};
    for (size_t i = 0; i < plan->groups.count; i++) {
        group[i] = match->reports[words_find(&plan->reports, plan->groups.at[i])];
    }
    self->matches++;
    if (match->winner >= 0) {
        count_win(&self->winners, match->winner);
    }
    count_match(&sums->all, group, 0, match);
    if (plan->groups.count > 0) {
        count_match(&sums->groups, group, plan->groups.count, match);
    }
    count_match(&sums->matchups, match->lineup, match->seats, match);
    for (size_t i = 0; i < plan->reports.count; i++) {
        count_report(&sums->reports[i], match->reports[i], match);
    }
    for (size_t i = 0; i < plan->abilities.count; i++) {
        sums->abilities[i].uses += match->abilities[i].uses;
        sums->abilities[i].damage = iron_fix_add(sums->abilities[i].damage, match->abilities[i].damage);
    }
}

static void for_each_list(summary *self, void (*visit)(tally_list *list))
{
    for (size_t i = 0; i < study_variants(self->plan); i++) {
        visit(&self->variants[i].all);
        visit(&self->variants[i].groups);
        visit(&self->variants[i].matchups);
        for (size_t j = 0; j < self->plan->reports.count; j++) {
            visit(&self->variants[i].reports[j].names);
        }
    }
}

static int compare_lengths(const void *first, const void *second)
{
    iron_tick a = *(const iron_tick *)first;
    iron_tick b = *(const iron_tick *)second;
    return (a > b) - (a < b);
}

static void sort_lengths(tally_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        qsort(list->at[i]->lengths, list->at[i]->matches, sizeof(iron_tick), compare_lengths);
    }
}

void summary_finish(summary *self)
{
    for_each_list(self, sort_lengths);
}

static void release_list(tally_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        tally *each = list->at[i];
        for (size_t j = 0; j < each->key_count; j++) {
            free(each->key[j].name);
        }
        free(each->key);
        free(each->wins.at);
        free(each->lengths);
        free(each);
    }
    free((void *)list->at);
}

void summary_release(summary *self)
{
    for_each_list(self, release_list);
    for (size_t i = 0; i < study_variants(self->plan); i++) {
        free(self->variants[i].reports);
        free(self->variants[i].abilities);
    }
    free(self->variants);
    free(self->winners.at);
}

/* ---- Statistics */

iron_fix mean_of(iron_fix sum, size_t count)
{
    return iron_fix_div(sum, IRON_FIX(count));
}

/* For k wins in n matches the bounds are (k + z^2/2 -+ z sqrt(k(n - k)/n + z^2/4)) / (n + z^2). */
win_rate tally_win_rate(const tally *counted, iron_fix winner)
{
    enum { Z = 1959964, Z_SQUARED = 3841459 };
    size_t wins = 0;
    for (size_t i = 0; i < counted->wins.count; i++) {
        wins = counted->wins.at[i].winner == winner ? counted->wins.at[i].count : wins;
    }
    iron_fix variance = mean_of(IRON_FIX((uint64_t)wins * (counted->matches - wins)), counted->matches);
    iron_fix reach = iron_fix_mul(Z, iron_fix_sqrt(variance + Z_SQUARED / 4));
    iron_fix centre = IRON_FIX(wins) + Z_SQUARED / 2;
    iron_fix scale = IRON_FIX(counted->matches) + Z_SQUARED;
    return (win_rate){wins, mean_of(IRON_FIX(wins), counted->matches),
                      wins == 0 ? 0 : iron_fix_div(centre - reach, scale),
                      wins == counted->matches ? IRON_FIX_ONE : iron_fix_div(centre + reach, scale)};
}

iron_tick tally_length_at(const tally *counted, uint32_t percent)
{
    size_t rank = (counted->matches * percent + 99) / 100;
    return counted->lengths[rank > 0 ? rank - 1 : 0];
}

iron_fix tally_mean_length(const tally *counted)
{
    iron_tick sum = 0;
    for (size_t i = 0; i < counted->matches; i++) {
        sum += counted->lengths[i];
    }
    /* Both sides are a million times too small, which leaves the quotient as it is and lets any sum fit. */
    return iron_fix_div(sum, (iron_fix)counted->matches);
}

/* ---- As JSON */

static void write_tally(const summary *self, const tally *counted, json_writer *json)
{
    json_unsigned(json, "matches", counted->matches);
    json_array(json, "wins");
    for (size_t i = 0; i < self->winners.count; i++) {
        win_rate won = tally_win_rate(counted, self->winners.at[i].winner);
        json_object(json, NULL);
        json_fix(json, "winner", self->winners.at[i].winner);
        json_unsigned(json, "matches", won.wins);
        json_fix(json, "rate", won.rate);
        json_fix(json, "low", won.low);
        json_fix(json, "high", won.high);
        json_object_end(json);
    }
    json_array_end(json);
    json_unsigned(json, "draws", counted->draws);
    json_unsigned(json, "unfinished", counted->unfinished);
    json_object(json, "length");
    json_integer(json, "min", tally_length_at(counted, 0));
    json_integer(json, "median", tally_length_at(counted, 50));
    json_fix(json, "mean", tally_mean_length(counted));
    json_integer(json, "p90", tally_length_at(counted, 90));
    json_integer(json, "max", tally_length_at(counted, 100));
    json_object_end(json);
}

static void write_list(const summary *self, const char *key, const tally_list *list, json_writer *json)
{
    json_array(json, key);
    for (size_t i = 0; i < list->count; i++) {
        json_object(json, NULL);
        json_array(json, "of");
        for (size_t j = 0; j < list->at[i]->key_count; j++) {
            reading_write(json, NULL, list->at[i]->key[j]);
        }
        json_array_end(json);
        write_tally(self, list->at[i], json);
        json_object_end(json);
    }
    json_array_end(json);
}

static void write_reports(const summary *self, const variant_summary *sums, json_writer *json)
{
    json_object(json, "reports");
    for (size_t i = 0; i < self->plan->reports.count; i++) {
        const report_total *total = &sums->reports[i];
        json_object(json, self->plan->reports.at[i]);
        if (total->numbers > 0) {
            json_fix(json, "min", total->least);
            json_fix(json, "mean", mean_of(total->sum, total->numbers));
            json_fix(json, "max", total->most);
        }
        if (total->names.count > 0) {
            write_list(self, "names", &total->names, json);
        }
        json_object_end(json);
    }
    json_object_end(json);
}

static void write_variant(const summary *self, size_t variant, json_writer *json)
{
    const variant_summary *sums = &self->variants[variant];
    json_object(json, NULL);
    study_write_value(self->plan, variant, json);
    write_tally(self, sums->all.at[0], json);
    write_list(self, "groups", &sums->groups, json);
    write_list(self, "matchups", &sums->matchups, json);
    write_reports(self, sums, json);
    json_array(json, "abilities");
    for (size_t i = 0; i < self->plan->abilities.count; i++) {
        json_object(json, NULL);
        json_string(json, "name", self->plan->abilities.at[i]);
        json_integer(json, "uses", sums->abilities[i].uses);
        json_fix(json, "damage", sums->abilities[i].damage);
        json_object_end(json);
    }
    json_array_end(json);
    json_object_end(json);
}

void summary_print_json(const summary *self)
{
    json_writer line = json_line();
    json_object(&line, "summary");
    json_unsigned(&line, "matches", self->matches);
    json_array(&line, "results");
    for (size_t i = 0; i < study_variants(self->plan); i++) {
        if (self->variants[i].all.count > 0) {
            write_variant(self, i, &line);
        }
    }
    json_array_end(&line);
    study_write(self->plan, &line, "study");
    json_object_end(&line);
    json_print(&line);
}
