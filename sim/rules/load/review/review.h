/* Warnings of rules that load, but may not do what they seem to. A trap that shows within one definition is warned of
 * by that definition's reader. Those here take a look at the whole, so they go through the documents again once all are
 * read. The review changes nothing, and is skipped when nobody takes reports. */
#ifndef SIM_RULES_LOAD_REVIEW_REVIEW_H
#define SIM_RULES_LOAD_REVIEW_REVIEW_H

#include "sim/rules/load/loader.h"

void review_rules(loader *l);

#endif
