/* Checking a scenario's expectations against a world. */
#ifndef SIM_CHECKS_EXPECT_H
#define SIM_CHECKS_EXPECT_H

#include "sim/rules/model/scenario.h"
#include "sim/world/kernel/world.h"

#include <ironstep/scenario.h>

typedef struct checker {
    iron_world *w;
    const iron_scenario_options *options;
    iron_scenario_report *report;
} checker;

void expectation_check(checker *with, const expectation *expected);

#endif
