/* What can be worked out only when every definition has been read, such as which attributes a live formula watches. */
#ifndef SIM_RULES_LOAD_LINK_H
#define SIM_RULES_LOAD_LINK_H

#include "sim/rules/load/loader.h"

void rules_link(loader *l);

#endif
