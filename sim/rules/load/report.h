/* Errors and warnings. Each names a place in a file and goes to the host's `report` at once. The first error also
 * becomes the result of the load. */
#ifndef SIM_RULES_LOAD_REPORT_H
#define SIM_RULES_LOAD_REPORT_H

#include "sim/rules/load/loader.h"

/* After this many errors the load stops. Further warnings are dropped. */
enum { MAX_ERRORS = 100 };

/* `at` may be NULL. */
void report_error(loader *l, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(loader *l, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* An error's message goes on to name what is easily overlooked in the text of `at`, such as a full-width colon. So does
 * this warning's. */
void report_warning_with_hint(loader *l, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Neither an error nor a warning, and given only to a host that asks for notes. */
void report_note(loader *l, const node *at, const char *message);

/* If the error just reported was the first, the load fails with `result` instead of IRON_ERROR_RULES. */
void report_as(loader *l, iron_result result);

#endif
