/* YAML's `<<`, which adds the pairs of other maps to the one that it stands in. A key that the map has itself wins, and
 * among several maps the first does.
 *
 * Revision 1 puts the added pairs last, and later ones put them where the `<<` stands. A file is parsed before the
 * revision is known, so a map is built in the order of revision 1 and remembers the other. */
#ifndef SIM_RULES_LOAD_YAML_MERGES_H
#define SIM_RULES_LOAD_YAML_MERGES_H

#include "sim/rules/load/loader.h"

typedef struct merge {
    uint32_t line, column;    /* of the `<<` */
    uint32_t own;             /* how many pairs the map had of its own */
    ARRAY(uint32_t) in_place; /* the pairs in their written order, each by its index in that of revision 1 */
} merge;

/* Replaces a map's `<<` by its pairs, repeated keys included. NULL if it has none. */
merge *merge_expand(loader *l, node *map);

/* Call it when the repeated keys are marked `ignored`, but not yet dropped. Gives the map its `merged`, if the two
 * orders differ. */
void merge_remember(loader *l, node *map, merge *expanded);

/* Puts the pairs of every file in the order of the rules' revision. */
void merges_arrange(loader *l);

#endif
