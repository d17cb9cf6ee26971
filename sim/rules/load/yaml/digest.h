/* What a document adds to the rules' identity. It ignores layout, quoting, the spacing of formulas, ignored nodes, and
 * the order of keys where it means nothing: the pairs of such a map are summed, and those of an ordered one chained. */
#ifndef SIM_RULES_LOAD_YAML_DIGEST_H
#define SIM_RULES_LOAD_YAML_DIGEST_H

#include "sim/rules/load/loader.h"
#include "sim/rules/load/yaml/document.h"

/* Continues a hash with a node that has been read. Two lists or maps in turn give what they would give joined. */
uint64_t node_digest_onto(loader *l, uint64_t digest, node *value);

#endif
