/* Running the scenarios of a file. */
#include "base/error.h"
#include "base/options.h"
#include "sim/checks/expect.h"
#include "sim/rules/load/load.h"
#include "sim/rules/load/report.h"
#include "sim/world/kernel/read_only.h"
#include "sim/world/script/commands.h"

#include <inttypes.h>
#include <ironstep/query.h>

enum { SCENARIO_EVENTS = 1 << 18 };

void iron_scenario_options_init(iron_scenario_options *options, size_t size)
{
    iron_scenario_options defaults = {0};
    options_fill(options, size, &defaults, sizeof defaults);
}

static void take_row(iron_world *world, const input_row *row, iron_frame *frame)
{
    read_only_mode before;
    iron_world *w = read_only_begin(world, &before);
    context c = context_of_unit(w, iron_world_player_unit(w, (uint32_t)row->player).id, 0);
    if (row->player != IRON_HOST) {
        frame->joins |= (uint64_t)row->join << row->player;
        frame->leaves |= (uint64_t)row->leave << row->player;
        frame->inputs[row->player] = row->sets_input ? row->input : frame->inputs[row->player];
    }
    for (uint32_t i = 0; i < row->commands.count; i++) {
        command_send(w, &c, &row->commands.at[i], (uint32_t)row->player, frame);
    }
    read_only_end(w, &before);
}

/* The rows, and after them the expectations, each by time and then as written. */
static sortable *in_order(loader *l)
{
    uint32_t rows = l->scenario->inputs.count;
    uint32_t count = rows + l->scenario->expectations.count;
    sortable *order = pool_take(&l->scratch, (size_t)2 * count, sizeof *order);
    for (uint32_t i = 0; order && i < count; i++) {
        bool is_row = i < rows;
        iron_tick at = is_row ? l->scenario->inputs.at[i].at : l->scenario->expectations.at[i - rows].at;
        order[i] = (sortable){.key = at, .at = is_row ? i : i - rows};
    }
    if (order) {
        sort_by_key(order, rows, order + count);
        sort_by_key(order + rows, count - rows, order + count);
    }
    return order;
}

static void play(checker *with, const scenario *played, const sortable *order, iron_frame *frame)
{
    const sortable *row = order;
    const sortable *first_expectation = order + played->inputs.count;
    const sortable *end = first_expectation + played->expectations.count;
    for (const sortable *next = first_expectation; next < end;) {
        iron_tick tick = with->w->now + 1;
        frame->joins = frame->leaves = 0;
        frame->command_count = 0;
        for (; row < first_expectation && row->key == tick; row++) {
            take_row(with->w, &played->inputs.at[row->at], frame);
        }
        iron_world_step(with->w, frame);
        if (with->options->stepped) {
            with->options->stepped(with->options->user, with->w, frame);
        }
        for (; next < end && next->key == tick; next++) {
            expectation_check(with, &played->expectations.at[next->at]);
        }
    }
}

/* Returns the world, or NULL if there was no memory for it. */
static iron_world *run_loaded(loader *l, const iron_scenario_options *options, iron_scenario_report *report)
{
    iron_world_options world_options = {
        sizeof world_options, l->options->allocator, options->seed, 0, SCENARIO_EVENTS, 0, 0};
    checker with = {NULL, options, report};
    const sortable *order = in_order(l);
    iron_frame *frame = pool_take(&l->scratch, 1, sizeof *frame);
    if (order && frame && (l->result = iron_world_create(l->rules, &world_options, &with.w, l->error)) == IRON_OK) {
        play(&with, l->scenario, order, frame);
    }
    return with.w;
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
