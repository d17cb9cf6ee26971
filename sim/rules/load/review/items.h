/* Finding an `item.NAME` that can only read 0, because no item can be in the cause there.
 *
 * An item enters a cause through its own `ability` and `effects`, and is handed on to all that those set off. So each
 * definition is marked as reached with an item, without one, or both, by following every mention of a name. That errs
 * toward silence: a mention need not run, and a hook that anything can set off is taken to have an item. */
#ifndef SIM_RULES_LOAD_REVIEW_ITEMS_H
#define SIM_RULES_LOAD_REVIEW_ITEMS_H

#include "sim/rules/load/loader.h"

void review_item_reads(loader *l);

#endif
