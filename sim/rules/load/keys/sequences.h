/* Sequences of directions and buttons. */
#ifndef SIM_RULES_LOAD_KEYS_SEQUENCES_H
#define SIM_RULES_LOAD_KEYS_SEQUENCES_H

#include "sim/rules/load/forms.h"

/* FORM_BUTTON_OR_SEQUENCE reads into a whole ability_def. */
extern const form FORM_SEQUENCE, FORM_BUTTON_OR_SEQUENCE;

#endif
