/* The state of one load, which every part of the loader is handed. load.h gives the order of the steps.
 *
 * After an error the parts carry on, to report as many as they can, so any of them may meet a NULL where a definition
 * or a formula should be. When memory runs out, each gets NULL from the pools and returns. */
#ifndef SIM_RULES_LOAD_LOADER_H
#define SIM_RULES_LOAD_LOADER_H

#include "sim/rules/load/scope.h"
#include "sim/rules/load/yaml/document.h"
#include "sim/rules/model/rules.h"

/* Of all files together; and again of the text that aliases repeat. */
enum { MAX_SOURCE_BYTES = 16 << 20 };

typedef struct loader {
    iron_rules *rules;
    pool *memory; /* lasts as long as the rules */
    pool scratch; /* lasts until the load ends */
    const iron_rules_options *options;
    const char *main_name;
    iron_error *error; /* gets the first error */
    iron_result result;
    uint32_t error_count, warning_count, node_count;
    bool frozen;       /* the rules are finished and shared: add nothing to them */
    bool file_missing; /* an include could not be read or parsed */
    bool adds_any_tag; /* an action adds a tag that a command's argument names, which could be any */
    size_t source_bytes, copied_bytes, actions_followed, expanded_bytes; /* each counted against a limit */
    int32_t highest_folder; /* that the path of an include passes through, as a depth below the working one */
    node_list files;        /* the root of each, includes first and the main file last */
    ARRAY(const char *) files_of_revision_1; /* the names of the included ones that say so */
    names paths;                             /* of the files that have been asked for */
    names warned;                            /* the warnings so far, each with its place */
    size_t effort;                           /* since the host's ceiling was last checked */
    uint64_t work;                           /* against the host's `max_work` */
    uint64_t inherited;                      /* what `extends` has copied, against its limit */
    uint64_t sheet_cells;                    /* against their limit */
    bool past_ceiling;
    struct folded *folded;
    scope in; /* where the formula or action being read will run */
    struct scenario *scenario;
    struct action *action;             /* the one whose keys are being read, or NULL */
    const struct expansion *expanding; /* the constants and named formulas that are being read, innermost first */
} loader;

/* Memory ran out, a ceiling was passed or there were too many errors, so nothing more will be read or reported. */
static inline bool loader_stopped(const loader *l)
{
    return l->memory->failed || l->scratch.failed;
}

#endif
