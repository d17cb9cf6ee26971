#include "cli/bench/bench.h"
#include "cli/arguments/command.h"
#include "cli/text/console.h"
#include "cli/text/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct workload {
    const char *name;
    workload_function *round;
    const char *operation, *baseline;
} workload;

static const workload WORKLOADS[] = {
    {"dot_second", bench_dot_second, "a unit and tick", NULL},
    {"dot_tick", bench_dot_tick, "a unit and tick", NULL},
    {"buff_churn", bench_buff_churn, "a buff", NULL},
    {"instant_hit", bench_instant_hit, "a hit", NULL},
    {"hash_sparse", bench_hash_sparse, "a tick", "hashing and copying the state"},
    {"own_state", bench_own_state, "a tick", "hashing and copying the struct"},
    {"scale", bench_scale, "a unit and tick", "a tenth of the units"},
    {"idle", bench_idle, "a tick", "the match without idle units"},
    {"rollback", bench_rollback, "a rollback of 8 ticks", "running 8 ticks"},
    {"verify", bench_verify, "a tick", "stepping the match"},
    {"obstacles", bench_obstacles, "a walker and tick", "walking on an empty map"},
    {"obstacles_1", bench_obstacles_1, "a walker and tick", "walking on an empty map"},
    {"gate", bench_gate, "a unit and tick", NULL},
    {"cross", bench_cross, "a unit and tick", NULL},
    {"cross_large", bench_cross_large, "a unit and tick", NULL},
    {"sight", bench_sight, "a unit and tick", "walking without sight"},
    {"fog", bench_fog, "a unit and tick", "walking without sight"},
    {"paths", bench_paths, "a path", NULL},
    {"order", bench_order, "a tick", NULL},
    {"moba", bench_moba, "a tick", NULL},
    {"rts", bench_rts, "a tick", NULL},
    {"fighter", bench_fighter, "a tick", NULL},
    {"session_2", bench_session_2, "a peer and tick", NULL},
    {"session_4", bench_session_4, "a peer and tick", NULL},
};

static void print_json(const workload *done, const trial *t)
{
    json_writer line = json_line();
    json_string(&line, "name", done->name);
    json_fix(&line, "ns", stopwatch_ns_per_operation(&t->work));
    if (done->baseline) {
        json_fix(&line, "baseline_ns", stopwatch_ns_per_operation(&t->baseline));
    }
    json_integer(&line, "operations", t->work.operations);
    for (size_t i = 0; i < t->figure_count; i++) {
        json_integer(&line, t->figures[i].key, t->figures[i].value);
    }
    json_print(&line);
}

static void print_words(const workload *done, const trial *t)
{
    double ns = (double)stopwatch_ns_per_operation(&t->work) / IRON_FIX_ONE;
    text_buffer text = {0};
    text_format(&text, "%-12s %12.2f ns %s", done->name, ns, done->operation);
    if (done->baseline) {
        double baseline = (double)stopwatch_ns_per_operation(&t->baseline) / IRON_FIX_ONE;
        text_format(&text, ": %.3f of %s, at %.2f ns", ns / baseline, done->baseline, baseline);
    }
    print_line("%s", text_string(&text));
    text_release(&text);
    for (size_t i = 0; i < t->figure_count; i++) {
        print_line("%25lld %s", (long long)t->figures[i].value, t->figures[i].words);
    }
}

static int measure(const cli_arguments *arguments, const workload *chosen)
{
    trial t = {.name = chosen->name, .small = argument_given(arguments, "small")};
    t.map = argument_text(arguments, "map", NULL);
    int64_t rounds = argument_integer(arguments, "rounds", 5);
    for (int64_t i = 0; i < rounds && t.status == STATUS_OK; i++) {
        progress_show(chosen->name, (uint64_t)i, (uint64_t)rounds);
        t.work.next = t.baseline.next = t.figure_count = 0;
        chosen->round(&t);
    }
    if (t.status == STATUS_OK) {
        (argument_given(arguments, "json") ? print_json : print_words)(chosen, &t);
        print_flush();
    }
    free(t.work.least_ns);
    free(t.baseline.least_ns);
    return t.status;
}

static const workload *workload_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++) {
        if (strcmp(WORKLOADS[i].name, name) == 0) {
            return &WORKLOADS[i];
        }
    }
    return NULL;
}

static int refuse_name(const cli_arguments *arguments, const char *name)
{
    text_buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++) {
        text_format(&names, "%s%s", i ? ", " : "", WORKLOADS[i].name);
    }
    int status = usage_error(arguments, "no workload is called '%s'; there are %s", name, text_string(&names));
    text_release(&names);
    return status;
}

static int run(const cli_arguments *arguments)
{
    size_t named = 0;
    for (; argument_operand(arguments, named); named++) {
        if (!workload_named(argument_operand(arguments, named))) {
            return refuse_name(arguments, argument_operand(arguments, named));
        }
    }
    int status = STATUS_OK;
    for (size_t i = 0; i < (named ? named : COUNT_OF(WORKLOADS)) && !print_failed(); i++) {
        const workload *chosen = named ? workload_named(argument_operand(arguments, i)) : &WORKLOADS[i];
        status = status_worse(status, measure(arguments, chosen));
    }
    return status;
}

static const cli_option options[] = {
    {.name = "rounds",
     .type = OPTION_INTEGER,
     .value = "N",
     .help = "how often to run each; a tick's least time counts (default 5)",
     .min = 1,
     .max = 1000},
    {.name = "map",
     .type = OPTION_FILE,
     .value = "NAME.map",
     .help = "for `paths`: a map in the Moving AI format, with its trips in NAME.paths"},
    {.name = "small", .type = OPTION_FLAG, .help = "fewer units and ticks, for a profiler or a quick check"},
    {0},
};

const cli_command bench_command = {
    .name = "bench",
    .operands = "[NAME...]",
    .summary = "Measure the library's speed on this machine",
    .details = "It runs the named workloads, or all of them, with the hash, the journal and events on. Each checks its "
               "own result, and a wrong one gives the exit status 1.",
    .example = "ironstep bench\nironstep bench scale rollback --rounds 10 --json",
    .options = options,
    .run = run,
};
