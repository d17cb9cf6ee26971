/* Snapshots as they travel: one zstd frame each. All the memory is taken at the start, since a late joiner may come at
 * any time. */
#ifndef NET_PEER_PACKER_H
#define NET_PEER_PACKER_H

#include "base/buffer.h"
#include "replay/format/zstd_context.h"

typedef struct packer {
    zstd_context compressing, decompressing;
    byte_buffer plain, packed; /* of the same capacity */
} packer;

/* False if memory runs out. Destroy it either way, as one that is all zero may be. */
bool packer_create(packer *self, const iron_allocator *allocator, size_t capacity);
void packer_destroy(packer *self, const iron_allocator *allocator);

/* From `plain` to `packed`. False if it does not fit. */
bool packer_pack(packer *self);

/* From `packed` to `plain`. IRON_ERROR_LIMIT if it does not fit. */
iron_result packer_unpack(packer *self, iron_error *error);

#endif
