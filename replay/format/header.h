/* The first part of a replay: all that is needed to make its world again. It holds the rules' texts, the limits and
 * extensions that they were loaded with, the seed, and the names of the controls. */
#ifndef REPLAY_FORMAT_HEADER_H
#define REPLAY_FORMAT_HEADER_H

#include "replay/controls.h"
#include "replay/format/part.h"

/* Texts point into `bytes`. */
typedef struct replay_header {
    byte_buffer bytes;
    byte_buffer metadata;   /* of iron_metadata */
    byte_buffer limits;     /* of iron_param */
    byte_buffer extensions; /* of iron_replay_extension_info */
    byte_buffer sources;    /* of iron_source */
    controls controls;
    iron_rules_info rules;
} replay_header;

iron_result replay_header_write(part_writer *parts, const iron_world *world, const iron_recorder_options *options,
                                iron_error *error);

/* Fills the members of `info` that the header holds. Release the header whatever the result. */
iron_result replay_header_read(replay_header *self, const part *found, const iron_allocator *allocator,
                               iron_replay_info *info, iron_error *error);
void replay_header_release(replay_header *self, const iron_allocator *allocator);

#endif
