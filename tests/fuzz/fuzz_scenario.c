/* Any text as a file of scenarios, which are run. An include gets the part of the text that follows a zero byte. */
#include "sim/rules/load/load.h"
#include "sim/rules/model/scenario.h"
#include "tests/support/forgery.h"

#include <string.h>

enum { LAST_TICK = 200, MOST_SCENARIOS = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct trial {
    const char *text;
    size_t size;
    uint32_t failures, finished;
    bool all_passed;
} trial;

static iron_result read_text(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    (void)error;
    const trial *self = user;
    const char *zero = memchr(self->text, 0, self->size);
    size_t main_size = zero ? (size_t)(zero - self->text) : self->size;
    bool is_main = strcmp(name, "main.yaml") == 0;
    *text = is_main || !zero ? self->text : zero + 1;
    *size = is_main ? main_size : self->size - main_size - (zero != NULL);
    return IRON_OK;
}

/* A scenario may last ten million ticks, and nothing stops one that has begun. */
static bool is_short(const iron_rules_options *options)
{
    loader file;
    iron_source main;
    node_list documents = {NULL, 0};
    bool opened = loader_start(&file, options, NULL) && loader_open(&file, "main.yaml", &main, &documents);
    bool fits = documents.count <= MOST_SCENARIOS;
    for (uint32_t i = 0; opened && fits && i < documents.count; i++) {
        loader one;
        if (loader_start(&one, options, NULL)) {
            loader_compile(&one, &main, documents.at[i]);
        }
        for (uint32_t k = 0; one.result == IRON_OK && one.scenario && k < one.scenario->expectations.count; k++) {
            fits = fits && one.scenario->expectations.at[k].at <= LAST_TICK;
        }
        (void)loader_finish(&one, NULL);
    }
    (void)loader_finish(&file, NULL);
    return fits;
}

/* The rows and the expectations before this step were evaluated in the world, and must have left no trace. */
static void check_world(void *user, const iron_world *world, const iron_frame *frame)
{
    (void)user;
    require_that(frame->command_count <= IRON_MAX_COMMANDS, "a frame has too many commands");
    if (iron_world_describe(world)->tick < 8) {
        require_sound((iron_world *)world);
    }
}

static void count_failure(void *user, const char *name, const iron_scenario_failure *failure)
{
    require_that(name && failure->file[0] && failure->line > 0 && failure->formula[0] && strlen(failure->values) < 1024,
                 "a failure does not say where and what");
    ((trial *)user)->failures++;
}

static void check_report(void *user, const iron_scenario_report *report)
{
    trial *self = user;
    require_that(report->index == self->finished++, "a scenario was left out");
    require_that(report->failures == self->failures && report->failures <= report->checks, "failures are miscounted");
    require_that((report->result == IRON_OK) == (report->checks > 0 && report->failures == 0),
                 "a scenario's result does not follow from its checks");
    self->all_passed = self->all_passed && report->result == IRON_OK;
    self->failures = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    trial self = {.text = size ? (const char *)data : "", .size = size, .all_passed = true};
    iron_rules_options rules = small_rules_options();
    rules.read = read_text;
    rules.user = &self;
    iron_scenario_options options = {sizeof options, &rules, 1, check_world, count_failure, check_report, &self};
    if (is_short(&rules)) {
        iron_error error = {IRON_OK, ""};
        iron_result result = iron_scenarios_run("main.yaml", &options, &error);
        require_that(result == IRON_OK ? self.all_passed && self.finished > 0 : error.message[0] != '\0',
                     "the file's result does not follow from its scenarios'");
    }
    return 0;
}
