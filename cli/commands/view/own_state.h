/* The state that extensions own, as the page shows it. Each marker stands as a unit, and each number as an attribute:
 * of the nearest marker whose element it is in, or else of the world. */
#ifndef CLI_COMMANDS_VIEW_OWN_STATE_H
#define CLI_COMMANDS_VIEW_OWN_STATE_H

#include "rows.h"

/* Start with `turn_to` and `user` set, and the rest 0. */
typedef struct view_own_state {
    /* Points the rows at the sheet of this id, which starts now if it is new. */
    void (*turn_to)(void *user, int32_t id);
    void *user;

    key_index marker_paths, field_keys;
    struct view_marker *markers; /* as numbered by those two */
    struct view_own_field *fields;
    size_t marker_capacity, field_capacity;
    int32_t sheet_count;
} view_own_state;

/* Does nothing in a world that has no such state. */
void view_own_state_add(view_own_state *self, const view_rows *rows);
void view_own_state_release(view_own_state *self);

#endif
