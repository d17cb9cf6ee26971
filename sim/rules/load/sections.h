/* The top-level keys of a file. All files declare their names before any definition is read, so that a definition may
 * use a later one, or one of another file. */
#ifndef SIM_RULES_LOAD_SECTIONS_H
#define SIM_RULES_LOAD_SECTIONS_H

#include "sim/rules/load/forms.h"

extern const form FORM_FILE;

/* Reads the name, the tick rate and the extensions, which everything else depends on. False if an extension is
 * missing. */
bool sections_read_header(loader *l);
void sections_read(loader *l);

/* The hash of all that can change a result. */
uint64_t sections_identity(loader *l);

#endif
