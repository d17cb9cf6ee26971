/* Whether it can change a result that revision 1 puts the pairs of a `<<` last, and later ones where it stands. It can
 * only if two pairs swap places in a map whose order has a meaning, and one of the two can affect the other. */
#ifndef SIM_RULES_LOAD_REVIEW_MERGE_ORDER_H
#define SIM_RULES_LOAD_REVIEW_MERGE_ORDER_H

#include "sim/rules/load/loader.h"

/* `name` is the map's key, or NULL. */
bool merge_order_matters(loader *l, const node *name, const node *map);

#endif
