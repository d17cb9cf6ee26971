/* Running the scenarios of a file, and giving a scenario's input to whoever else wants to play it. */
#include "base/error.h"
#include "base/options.h"
#include "sim/checks/expect.h"
#include "sim/rules/load/load.h"
#include "sim/rules/load/report.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/script/commands.h"

#include <inttypes.h>
#include <ironstep/query.h>
#include <string.h>

enum { SCENARIO_EVENTS = 1 << 18 };

void iron_scenario_options_init(iron_scenario_options *options, size_t size)
{
    iron_scenario_options defaults = {0};
    options_fill(options, size, &defaults, sizeof defaults);
}

static void take_row(const iron_world *world, const input_row *row, iron_frame *frame)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    context c = context_of_unit(w, iron_world_player_unit(w, (uint32_t)row->player).id, 0);
    if (row->player != IRON_HOST) {
        frame->joins |= (uint64_t)row->join << row->player;
        frame->leaves |= (uint64_t)row->leave << row->player;
    }
    for (uint32_t i = 0; i < row->commands.count; i++) {
        command_send(w, &c, &row->commands.at[i], (uint32_t)row->player, frame);
    }
    read_only_end(w, &before);
}

/* A seat holds the input of its latest row. */
static void take_held_input(const scenario *played, iron_tick tick, iron_frame *frame)
{
    const sortable *rows = played->inputs_by_seat;
    uint32_t count = played->inputs_by_seat_count;
    for (uint32_t first = 0; first < count;) {
        uint32_t seat = (uint32_t)played->inputs.at[rows[first].at].player;
        uint32_t end = sorted_count_below(rows, count, scenario_seat_key(seat, tick) + 1);
        if (end > first) {
            frame->inputs[seat] = played->inputs.at[rows[end - 1].at].input;
        }
        first = sorted_count_below(rows, count, scenario_seat_key(seat + 1, 0));
    }
}

void iron_scenario_frame(const iron_world *world, iron_frame *frame)
{
    const scenario *played = world->rules->scenario;
    const sortable *rows = played->inputs_by_tick;
    uint32_t count = played->inputs.count;
    iron_tick tick = world->now + 1;
    memset(frame, 0, offsetof(iron_frame, commands));
    take_held_input(played, tick, frame);
    for (uint32_t i = sorted_count_below(rows, count, tick); i < count && rows[i].key == tick; i++) {
        take_row(world, &played->inputs.at[rows[i].at], frame);
    }
}

int64_t iron_scenario_ticks(const iron_rules *rules)
{
    const scenario *played = rules->scenario;
    if (played->inputs.count == 0) {
        return 0;
    }
    iron_tick last_input = played->inputs_by_tick[played->inputs.count - 1].key;
    uint32_t checks = played->expectations.count;
    iron_tick last_check = checks > 0 ? played->expectations_by_tick[checks - 1].key : 0;
    return (last_input > last_check ? last_input : last_check) + 1;
}

static void play(checker *with, const scenario *played, iron_frame *frame)
{
    const sortable *next = played->expectations_by_tick;
    for (const sortable *end = next + played->expectations.count; next < end;) {
        iron_scenario_frame(with->w, frame);
        iron_world_step(with->w, frame);
        if (with->options->stepped) {
            with->options->stepped(with->options->user, with->w, frame);
        }
        for (; next < end && next->key == with->w->now; next++) {
            expectation_check(with, &played->expectations.at[next->at]);
        }
    }
}

/* Returns the world, or NULL if there was no memory for it. */
static iron_world *run_loaded(loader *l, const iron_scenario_options *options, iron_scenario_report *report)
{
    iron_world_options world_options = {
        sizeof world_options, l->options->allocator, options->seed, 0, SCENARIO_EVENTS, 0, 0, false};
    checker with = {NULL, options, report};
    iron_frame *frame = pool_take(&l->scratch, 1, sizeof *frame);
    if (frame && (l->result = iron_world_create(l->rules, &world_options, &with.w, l->error)) == IRON_OK) {
        play(&with, l->scenario, frame);
    }
    return with.w;
}

/* The length of the line break at `at`, as YAML counts them, or 0. */
static size_t line_break_length(const char *at)
{
    static const char *const breaks[] = {"\r\n", "\n", "\r", "\xc2\x85", "\xe2\x80\xa8", "\xe2\x80\xa9"};
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        if (*at == breaks[i][0] && strncmp(at, breaks[i], strlen(breaks[i])) == 0) {
            return strlen(breaks[i]);
        }
    }
    return 0;
}

/* A replay keeps the rules' texts, and a text loads as its first scenario. So the text that is kept for a later one
 * starts at the last `---` that is not after `line`. */
static void drop_earlier_scenarios(iron_source *main, uint32_t line)
{
    const char *start = main->text;
    for (const char *at = main->text; *at && line > 1;) {
        size_t length = line_break_length(at);
        at += length > 0 ? length : 1;
        line -= length > 0;
        if (length > 0 && strncmp(at, "---", 3) == 0 && (at[3] == ' ' || at[3] == '\t' || line_break_length(at + 3))) {
            start = at;
        }
    }
    main->size -= (size_t)(start - main->text);
    main->text = start;
}

static iron_result run_document(const iron_scenario_options *options, const iron_source *main, node *root,
                                uint32_t index, iron_error *error)
{
    const node *name = node_get(root, "name");
    iron_scenario_report report = {.name = name ? name->text : "", .index = index, .line = root->line};
    iron_world *world = NULL;
    iron_rules *rules = NULL;
    loader l;
    if (loader_start(&l, options->rules, error)) {
        loader_compile(&l, main, root);
    }
    bool loaded = l.rules && l.result == IRON_OK && !l.memory->failed && !l.scratch.failed;
    if (loaded && l.scenario->expectations.count == 0) {
        report_error(&l, root, "a scenario needs `expect`: without it there is nothing to test");
    } else if (loaded) {
        drop_earlier_scenarios(&l.rules->sources.at[0], index > 0 ? root->line : 0);
        report.world = world = run_loaded(&l, options, &report);
    }
    report.result = loader_finish(&l, &rules);
    if (report.result == IRON_OK && report.failures > 0) {
        report.result = error_set(error, IRON_ERROR_DIVERGED,
                                  "%s:%" PRIu32 ": %" PRIu32 " of the %" PRIu32 " checks of the scenario '%s' failed",
                                  main->name, report.line, report.failures, report.checks, report.name);
    }
    if (options->finished) {
        options->finished(options->user, &report);
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return report.result;
}

static void run_documents(loader *l, const iron_scenario_options *options, const iron_source *main,
                          const node_list *documents)
{
    for (uint32_t i = 0; i < documents->count; i++) {
        iron_error failure;
        iron_result result = run_document(options, main, documents->at[i], i, &failure);
        if (result != IRON_OK &&
            (l->result == IRON_OK || (l->result == IRON_ERROR_DIVERGED && result != IRON_ERROR_DIVERGED))) {
            l->result = error_set(l->error, result, "%s", failure.message);
        }
    }
}

iron_result iron_scenarios_run(const char *name, const iron_scenario_options *options, iron_error *error)
{
    iron_scenario_options taken = {0};
    iron_rules_options for_rules = {0};
    iron_result result = options_take(&taken, sizeof taken, options, error);
    if (result != IRON_OK || (result = options_take(&for_rules, sizeof for_rules, taken.rules, error)) != IRON_OK) {
        return result;
    }
    if (!name || !for_rules.read) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "running scenarios needs a name, and options for rules with `read`");
    }
    loader l;
    iron_source main;
    node_list documents = {NULL, 0};
    taken.rules = &for_rules;
    if (loader_start(&l, &for_rules, error) && loader_open(&l, name, &main, &documents)) {
        run_documents(&l, &taken, &main, &documents);
    }
    return loader_finish(&l, NULL);
}
