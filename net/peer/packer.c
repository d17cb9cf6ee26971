#include "net/peer/packer.h"

#include "base/error.h"

#include <zstd_errors.h>

bool packer_create(packer *self, const iron_allocator *allocator, size_t capacity)
{
    return zstd_compressor_create(&self->compressing, allocator) &&
           zstd_decompressor_create(&self->decompressing, allocator) &&
           buffer_reserve(&self->plain, allocator, capacity) && buffer_reserve(&self->packed, allocator, capacity);
}

void packer_destroy(packer *self, const iron_allocator *allocator)
{
    zstd_context_release(&self->compressing, allocator);
    zstd_context_release(&self->decompressing, allocator);
    buffer_release(&self->plain, allocator);
    buffer_release(&self->packed, allocator);
}

/* The donor is in the middle of a match, so this takes a quicker search than a replay does. */
bool packer_pack(packer *self)
{
    ZSTD_CCtx *compressor = self->compressing.compressor;
    size_t code = ZSTD_CCtx_reset(compressor, ZSTD_reset_session_only);
    code = ZSTD_isError(code) ? code : zstd_frame_begin(&self->compressing, self->plain.size);
    code = ZSTD_isError(code) ? code : ZSTD_CCtx_setParameter(compressor, ZSTD_c_strategy, ZSTD_dfast);
    if (!ZSTD_isError(code)) {
        code = ZSTD_compress2(compressor, self->packed.data, self->packed.capacity, self->plain.data, self->plain.size);
    }
    self->packed.size = ZSTD_isError(code) ? 0 : code;
    return !ZSTD_isError(code);
}

iron_result packer_unpack(packer *self, iron_error *error)
{
    size_t code = ZSTD_decompressDCtx(self->decompressing.decompressor, self->plain.data, self->plain.capacity,
                                      self->packed.data, self->packed.size);
    self->plain.size = ZSTD_isError(code) ? 0 : code;
    if (ZSTD_getErrorCode(code) == ZSTD_error_dstSize_tooSmall) {
        return error_set(error, IRON_ERROR_LIMIT, "it is larger than snapshot_bytes");
    }
    return ZSTD_isError(code) ? error_set(error, IRON_ERROR_DAMAGED, "%s", ZSTD_getErrorName(code)) : IRON_OK;
}
