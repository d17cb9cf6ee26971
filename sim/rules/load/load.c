#include "sim/rules/load/load.h"

#include "base/error.h"
#include "base/options.h"
#include "sim/rules/load/ceiling.h"
#include "sim/rules/load/layout.h"
#include "sim/rules/load/link.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/review/review.h"
#include "sim/rules/load/revision.h"
#include "sim/rules/load/sections.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/load/yaml/merges.h"
#include "sim/rules/load/yaml/sources.h"
#include "sim/rules/model/scenario.h"

#include <string.h>

/* For the rules, and again for what is needed only while they load. */
enum { MAX_POOL_BYTES = 384 << 20 };

void iron_rules_options_init(iron_rules_options *options, size_t size)
{
    iron_rules_options defaults = {0};
    options_fill(options, size, &defaults, sizeof defaults);
}

bool loader_start(loader *l, const iron_rules_options *options, iron_error *error)
{
    static const char *const builtins[BUILTIN_TOTAL] = {"dash",   "seek",  "(hit)",  "(inside)", "tie", "(hold)",
                                                        "script", "frame", "limit",  "x",        "y",   "facing",
                                                        "length", "width", "(seen)", "(fog)"};
    pool memory = {.allocator = options->allocator, .most = MAX_POOL_BYTES};
    *l = (loader){.scratch = memory, .options = options, .error = error};
    l->rules = pool_take(&memory, 1, sizeof *l->rules);
    if (!l->rules) {
        return false;
    }
    l->rules->memory = memory;
    l->memory = &l->rules->memory;
    l->rules->info = (iron_rules_info){.name = "", .revision = 1, .tick_rate = 60};
    l->rules->scenario = l->scenario = pool_take(l->memory, 1, sizeof *l->scenario);
    for (int i = 0; i < BUILTIN_TOTAL; i++) {
        l->rules->builtins[i] = intern(l, NULL, builtins[i], strlen(builtins[i]));
    }
    return !l->memory->failed;
}

static bool loader_fine(const loader *l)
{
    return l->result == IRON_OK && !loader_stopped(l);
}

bool loader_open(loader *l, const char *name, iron_source *main, node_list *documents)
{
    node start = {.file = name, .line = 1, .column = 1};
    l->main_name = name;
    if (!source_read(l, name, NULL, main) || !document_parse(l, main, documents)) {
        return false;
    }
    if (documents->count == 0) {
        report_error(l, &start, "the file is empty: rules begin with their revision, as in `ironstep: 2`");
    }
    return documents->count > 0;
}

void loader_compile(loader *l, const iron_source *main, node *root)
{
    l->main_name = main->name;
    /* A file can hold thousands of scenarios, each too short to reach a check of its own. */
    ceiling_check(l);
    /* Each scenario has a loader of its own, and the one that parsed the file has reported these. */
    if (root->faulty && l->result == IRON_OK) {
        l->result = error_set(l->error, IRON_ERROR_RULES, "%s:%u: the scenario has errors", main->name, root->line);
    }
    /* Without a file or an extension, most further errors would be of the names that it defines. */
    if (!sources_gather(l, main, root) || !revision_read(l) || !sections_read_header(l) || loader_stopped(l)) {
        return;
    }
    merges_arrange(l);
    sections_read(l);
    sources_name_for_storing(l);
    review_rules(l);
    if (loader_fine(l)) {
        rules_link(l);
    }
    if (loader_fine(l)) {
        rules_lay_out(l);
        scenario_index(l->scenario, l->memory);
        l->rules->info.identity = sections_identity(l);
    }
}

iron_result loader_finish(loader *l, iron_rules **rules)
{
    if (l->rules && (l->memory->full || l->scratch.full)) {
        node whole = {.file = l->main_name};
        l->memory->failed = l->scratch.failed = false;
        report_error(l, &whole, "the rules are too large: compiled, they would take more than %d MiB",
                     MAX_POOL_BYTES >> 20);
    } else if (!l->rules || (loader_stopped(l) && !l->past_ceiling && l->error_count <= MAX_ERRORS)) {
        l->result = error_set(l->error, IRON_ERROR_MEMORY, "out of memory while loading the rules");
    }
    pool_release(&l->scratch);
    if (rules && l->result == IRON_OK) {
        *rules = l->rules;
    } else {
        iron_rules_destroy(l->rules);
    }
    return l->result;
}

typedef struct bundle {
    const iron_source *sources;
    uint32_t count;
    iron_rules_options callers;
} bundle;

static iron_result read_bundled(void *user, const char *name, const char **text, size_t *size, iron_error *error)
{
    const bundle *all = user;
    for (uint32_t i = 0; i < all->count; i++) {
        if (all->sources[i].name && strcmp(all->sources[i].name, name) == 0 &&
            (all->sources[i].text || !all->sources[i].size)) {
            *text = all->sources[i].text;
            *size = all->sources[i].size;
            return IRON_OK;
        }
    }
    return error_set(error, IRON_ERROR_RULES, "it is not among the sources given");
}

/* A file of several scenarios loads as its first, once the others are known to be sound. A bundle may come from a
 * stranger, who could make each of them read the same large include, so there they are left unread. */
static void check_later_documents(loader *l, const iron_source *main, const node_list *documents)
{
    for (uint32_t i = 1; i < documents->count && !loader_stopped(l); i++) {
        if (!node_get(documents->at[i], "expect")) {
            report_error(
                l, documents->at[i],
                "a file of rules holds one document, and this is a second: only scenarios are separated by ---");
            return;
        }
        if (l->options->read == read_bundled) {
            continue;
        }
        loader other;
        if (loader_start(&other, l->options, l->result == IRON_OK ? l->error : NULL)) {
            loader_compile(&other, main, documents->at[i]);
        }
        iron_result result = loader_finish(&other, NULL);
        l->result = l->result == IRON_OK ? result : l->result;
        if (other.past_ceiling) {
            return;
        }
    }
}

iron_result iron_rules_load(const char *name, const iron_rules_options *options, iron_rules **rules, iron_error *error)
{
    iron_rules_options taken = {0};
    iron_result result = options_take(&taken, sizeof taken, options, error);
    if (rules) {
        *rules = NULL;
    }
    if (result != IRON_OK) {
        return result;
    }
    if (!name || !rules || !taken.read) {
        return error_set(error, IRON_ERROR_ARGUMENT,
                         "loading rules needs a name, a place for them, and options with `read`");
    }
    loader l;
    iron_source main;
    node_list documents = {NULL, 0};
    if (loader_start(&l, &taken, error) && loader_open(&l, name, &main, &documents)) {
        loader_compile(&l, &main, documents.at[0]);
        check_later_documents(&l, &main, &documents);
    }
    return loader_finish(&l, rules);
}

static void report_bundled(void *user, const iron_diagnostic *diagnostic)
{
    const bundle *all = user;
    all->callers.report(all->callers.user, diagnostic);
}

static iron_result check_bundled(void *user, iron_error *error)
{
    const bundle *all = user;
    return all->callers.check_ceiling(all->callers.user, error);
}

iron_result iron_rules_load_sources(const iron_source *sources, uint32_t count, const iron_rules_options *options,
                                    iron_rules **rules, iron_error *error)
{
    bundle all = {.sources = sources, .count = count, .callers.size = sizeof all.callers};
    iron_result result = options_take(&all.callers, sizeof all.callers, options, error);
    if (rules) {
        *rules = NULL;
    }
    if (result != IRON_OK) {
        return result;
    }
    iron_rules_options ours = all.callers;
    ours.read = read_bundled;
    ours.report = all.callers.report ? report_bundled : NULL;
    ours.check_ceiling = all.callers.check_ceiling ? check_bundled : NULL;
    ours.user = &all;
    return iron_rules_load(sources && count ? sources[0].name : NULL, &ours, rules, error);
}

void iron_rules_destroy(iron_rules *rules)
{
    if (rules) {
        pool_release(&rules->memory);
    }
}
