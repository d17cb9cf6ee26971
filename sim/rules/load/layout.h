/* The shape of the state: names every field, and gives each definition its columns. */
#ifndef SIM_RULES_LOAD_LAYOUT_H
#define SIM_RULES_LOAD_LAYOUT_H

#include "sim/rules/load/loader.h"

void rules_lay_out(loader *l);

#endif
