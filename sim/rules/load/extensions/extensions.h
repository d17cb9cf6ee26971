/* Extensions in C. The rules name those that they need, the host offers them, and each declares its functions, actions,
 * systems and records as definitions like any other. */
#ifndef SIM_RULES_LOAD_EXTENSIONS_EXTENSIONS_H
#define SIM_RULES_LOAD_EXTENSIONS_EXTENSIONS_H

#include "sim/rules/load/loader.h"

struct iron_extension_builder {
    loader *l;
    const iron_extension *extension;
    const node *at; /* where the rules name it */
};

/* Checks and interns a name that the extension gave. 0 after an error. */
symbol extension_name(const iron_extension_builder *builder, const char *name, bool dotted);

/* Has the extension make its declarations, unless it already has. An error if it is not on offer. */
void extension_load(loader *l, const node *name);

#endif
