#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

iron_result error_set(iron_error *error, iron_result result, const char *format, ...)
{
    if (error) {
        /* An argument may be the old message, to which the caller adds the place. */
        char message[sizeof error->message];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        memcpy(error->message, message, strlen(message) + 1);
        error->result = result;
    }
    return result;
}
