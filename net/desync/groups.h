/* Finds the fields in which two large states differ, without sending either. The records of a state fall into groups,
 * by their ids. Each side first sends a summary, which has a hash of each group. The sequencer compares the two, and
 * asks both sides for the fields of the groups that differ. */
#ifndef NET_DESYNC_GROUPS_H
#define NET_DESYNC_GROUPS_H

#include "net/common/session_core.h"

enum { GROUP_COUNT = 1024, MOST_SUMMARY_SIZE = 10 + 4 * GROUP_COUNT };

typedef struct state_summary {
    uint64_t size; /* of the state's snapshot; 0 if the side does not have the state */
    uint32_t hashes[GROUP_COUNT];
} state_summary;

typedef struct group_set {
    uint8_t bits[GROUP_COUNT / 8];
} group_set;

/* `snapshot` may be empty. */
void groups_write_summary(writer *out, const byte_buffer *snapshot);
void groups_read_summary(reader *in, state_summary *summary);

/* Chooses as many of the groups that differ as can be sent in a moment. Returns how many more differ. */
uint32_t groups_choose(const state_summary *first, const state_summary *second, group_set *chosen);

/* Makes `excerpt` a snapshot of the chosen groups alone. It is left empty if `snapshot` is, or if memory is short. */
void groups_excerpt(const byte_buffer *snapshot, const group_set *chosen, const iron_allocator *allocator,
                    byte_buffer *excerpt);

#endif
