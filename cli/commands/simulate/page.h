/* The page of a study: plots, tables, and every match with the command that records it. It is plain HTML with no
 * script, so it shows wherever it is sent. */
#ifndef CLI_COMMANDS_SIMULATE_PAGE_H
#define CLI_COMMANDS_SIMULATE_PAGE_H

#include "cli/commands/simulate/summary.h"

/* Starts as {0}. The matches are in folded parts, which a browser lays out only once they are opened. */
typedef struct match_listing {
    text_buffer html;
    size_t part; /* the number of the open one, from 1 */
} match_listing;

void listing_add(match_listing *listing, const study *plan, const outcome *match);

void page_build(text_buffer *page, const summary *sums, const match_listing *listing);

#endif
