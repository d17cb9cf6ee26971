/* Patterns for the fields that a verification leaves out, such as "unit[*].max_*". They are matched against a
 * field's path, as iron_verify_options describes. */
#ifndef REPLAY_IGNORE_H
#define REPLAY_IGNORE_H

#include "base/private_names.h"

#include <ironstep/field.h>

typedef struct ignore_list {
    const char *const *patterns;
    uint32_t count;
} ignore_list;

bool ignore_list_matches(const ignore_list *self, const iron_field *field);

#endif
