/* Telling the author of a file of revision 1 what revision 2 corrects in it.
 *
 * Where the text itself is read differently, as `20% + 5` is, each place gets a warning. Every correction that the file
 * uses also gets one note, at its first use. Both are given whether the rules are still of revision 1, or the file is
 * included by rules of revision 2. */
#ifndef SIM_RULES_LOAD_REVIEW_CORRECTIONS_H
#define SIM_RULES_LOAD_REVIEW_CORRECTIONS_H

#include "sim/rules/load/loader.h"

void review_corrections(loader *l);

#endif
