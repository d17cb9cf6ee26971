#include "sim/rules/load/review/review.h"

#include "sim/rules/load/report.h"
#include "sim/rules/load/review/corrections.h"
#include "sim/rules/load/review/items.h"
#include "sim/rules/load/yaml/lookalikes.h"

#include <string.h>

static bool holds_odd_separator(const char *text)
{
    for (; *text; text++) {
        char meant = lookalike_at(text).meant;
        if (meant && strchr(" ,:", meant)) {
            return true;
        }
    }
    return false;
}

/* Free text takes anything, so nothing else shows that YAML has cut it differently than its author did. */
static bool review_free_text(loader *l, const node *name, node *value, void *user)
{
    (void)user;
    if (value->comment == COMMENT_LIKE_COLOUR || (value->comment && node_is_empty(value))) {
        report_warning(l, value,
                       "'#' begins a comment, so YAML reads this value as %s: put text that has a '#' in quotes",
                       value->length ? "ending before it" : "empty");
    }
    if (name && !name->quoted && (value->lost_to_key || holds_odd_separator(name->text))) {
        report_warning_with_hint(l, name, "all of '%s' is read as a key", name->text);
    }
    return true;
}

static bool review_node(loader *l, const node *name, node *value, void *user)
{
    if (node_is_keyword(name, value, "display") || node_is_keyword(name, value, "name")) {
        node_walk(l, NULL, value, review_free_text, user);
        return false;
    }
    if (value->comment == COMMENT_LIKE_COLOUR && node_is_empty(value) && l->result == IRON_OK) {
        return review_free_text(l, NULL, value, user);
    }
    return true;
}

void review_rules(loader *l)
{
    if (!l->options->report) {
        return;
    }
    for (uint32_t i = 0; i < l->files.count; i++) {
        node_walk(l, NULL, l->files.at[i], review_node, NULL);
    }
    review_corrections(l);
    if (l->result == IRON_OK) {
        review_item_reads(l);
    }
}
