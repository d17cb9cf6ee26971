#include "base/options.h"

#include "base/error.h"

#include <string.h>

void options_fill(void *options, size_t size, const void *defaults, size_t defaults_size)
{
    if (!options || size < sizeof size) {
        return;
    }
    memset(options, 0, size);
    memcpy(options, defaults, size < defaults_size ? size : defaults_size);
    memcpy(options, &size, sizeof size);
}

iron_result options_take(void *ours, size_t our_size, const void *theirs, iron_error *error)
{
    size_t size = 0;
    if (!theirs) {
        return IRON_OK;
    }
    memcpy(&size, theirs, sizeof size);
    if (size < sizeof size) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the options have no size: start them with their _init function");
    }
    for (size_t i = our_size; i < size; i++) {
        if (((const unsigned char *)theirs)[i] != 0) {
            return error_set(error, IRON_ERROR_UNSUPPORTED, "an option is newer than this library (%s)", IRON_VERSION);
        }
    }
    memcpy(ours, theirs, size < our_size ? size : our_size);
    memcpy(ours, &our_size, sizeof our_size);
    return IRON_OK;
}
