#include "tests/support/tape.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

void tape_append(tape *self, const void *bytes, size_t size)
{
    if (!self->data || self->size + size > self->capacity) {
        self->capacity = 2 * (self->size + size) + 1;
        uint8_t *grown = realloc(self->data, self->capacity);
        if (!grown) {
            abort();
        }
        self->data = grown;
    }
    if (size > 0) {
        memcpy(self->data + self->size, bytes, size);
    }
    self->size += size;
}

iron_result tape_write(void *user, const void *bytes, size_t size, iron_error *error)
{
    tape *self = user;
    bool fits = self->full_at == 0 || self->size + size <= self->full_at;
    tape_append(self, bytes, fits ? size : self->full_at - self->size);
    return fits ? IRON_OK : error_set(error, IRON_ERROR_IO, "the tape is full");
}

void tape_free(tape *self)
{
    free(self->data);
    *self = (tape){0};
}
