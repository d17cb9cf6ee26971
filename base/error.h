/* How every layer reports a failure: a result to return, and a message for the caller to show. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/compiler.h"
#include "base/private_names.h"

#include <ironstep/base.h>

/* Writes `error`, if there is one, and returns `result`. */
iron_result error_set(iron_error *error, iron_result result, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
