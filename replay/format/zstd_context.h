/* zstd's contexts, in the caller's memory wherever zstd allows it. */
#ifndef REPLAY_FORMAT_ZSTD_CONTEXT_H
#define REPLAY_FORMAT_ZSTD_CONTEXT_H

#include "base/private_names.h"

#include <ironstep/base.h>

#include <zstd.h>

/* All zero is none. With no `workspace`, zstd takes its own memory from malloc, and may do so in any call. */
typedef struct zstd_context {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    void *workspace;
} zstd_context;

/* Each is false if memory runs out. Release the context either way. */
bool zstd_compressor_create(zstd_context *self, const iron_allocator *allocator);
bool zstd_decompressor_create(zstd_context *self, const iron_allocator *allocator);
void zstd_context_release(zstd_context *self, const iron_allocator *allocator);

/* Starts a checksummed frame of `size` bytes. Returns a code of zstd's. */
size_t zstd_frame_begin(const zstd_context *self, size_t size);

#endif
