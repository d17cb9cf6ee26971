#include "sim/rules/load/revision.h"

#include "sim/rules/load/keys/values.h"
#include "sim/rules/load/report.h"

static const form REVISION = {WHOLE(1, 1000000)};

/* What a file states, or 0. */
static int32_t stated_by(loader *l, const node *root)
{
    node *written = node_get(root, "ironstep");
    int32_t revision = 0;
    if (written) {
        read_whole(l, &REVISION, written, &revision);
    }
    return revision;
}

static bool is_known(loader *l, const node *root, int32_t revision)
{
    if (revision > NEWEST_REVISION) {
        report_error(l, node_get(root, "ironstep"), "the rules are of revision %d, and this build (%s) knows up to %d",
                     (int)revision, IRON_VERSION, NEWEST_REVISION);
        report_as(l, IRON_ERROR_UNSUPPORTED);
    }
    return revision <= NEWEST_REVISION;
}

static bool read_included(loader *l, const node *root, int32_t of_main)
{
    int32_t revision = stated_by(l, root);
    if (!is_known(l, root, revision)) {
        return false;
    }
    if (of_main && revision > of_main) {
        report_error(l, node_get(root, "ironstep"),
                     "this file is of revision %d, and the main file, %s, chooses revision %d for all that it "
                     "includes: write `ironstep: %d` there",
                     (int)revision, l->main_name, (int)of_main, (int)revision);
        return false;
    }
    if (revision == 1) {
        APPEND(&l->scratch, l->files_of_revision_1, (const void *)&root->file);
    }
    return true;
}

bool revision_read(loader *l)
{
    const node *main = l->files.at[l->files.count - 1];
    int32_t revision = stated_by(l, main);
    if (!is_known(l, main, revision)) {
        return false;
    }
    for (uint32_t i = 0; i + 1 < l->files.count; i++) {
        if (!read_included(l, l->files.at[i], revision)) {
            return false;
        }
    }
    if (!node_get(main, "ironstep")) {
        report_error(l, main, "the key 'ironstep' is missing: rules begin with their revision, as in `ironstep: 2`");
    }
    /* After an error, the newest gives the fewest that only follow from it. */
    l->rules->info.revision = revision ? (uint32_t)revision : NEWEST_REVISION;
    return true;
}

bool revision_1_is_stated(const loader *l, const node *at)
{
    for (uint32_t i = 0; i < l->files_of_revision_1.count; i++) {
        if (l->files_of_revision_1.at[i] == at->file) {
            return true;
        }
    }
    return is_revision_1(l->rules);
}
