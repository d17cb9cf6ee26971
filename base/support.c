#include "base/support.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *iron_version(void)
{
    return IRON_VERSION;
}

iron_name iron_name_of(const char *text)
{
    return text && text[0] ? XXH3_64bits(text, strlen(text)) : 0;
}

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

void *memory_take(const iron_allocator *allocator, size_t size)
{
    size = size ? size : 1;
    return allocator->allocate ? allocator->allocate(allocator->user, size) : malloc(size);
}

void *memory_take_zeroed(const iron_allocator *allocator, size_t size)
{
    void *memory = memory_take(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void memory_release(const iron_allocator *allocator, void *memory)
{
    if (!allocator->allocate) {
        free(memory);
    } else if (memory && allocator->release) {
        allocator->release(allocator->user, memory);
    }
}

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
