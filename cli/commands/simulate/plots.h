/* The page's plots, as SVG. Their colours are classes of page.css. */
#ifndef CLI_COMMANDS_SIMULATE_PLOTS_H
#define CLI_COMMANDS_SIMULATE_PLOTS_H

#include "cli/commands/simulate/summary.h"

/* Each winner's rate against the swept value, with its interval. */
void plot_win_rates(text_buffer *page, const summary *sums);

/* A histogram for each variant, all on one scale. */
void plot_lengths(text_buffer *page, const summary *sums);

#endif
