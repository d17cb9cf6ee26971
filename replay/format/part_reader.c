/* Reads one part: finds where its zstd frame ends, unpacks it, and checks that it follows the part before. */
#include "base/error.h"
#include "replay/format/part.h"

#include "base/hash.h"

#include <inttypes.h>
#include <zstd_errors.h>

enum { FIRST_READ = 4096, MAGIC_SIZE = 4, CHECKSUM_FLAG = 4 };

static const uint8_t zstd_magic[MAGIC_SIZE] = {0x28, 0xb5, 0x2f, 0xfd};

uint64_t part_digest(const void *bytes, size_t size)
{
    return XXH64(bytes, bytes ? size : 0, 0);
}

iron_result part_damaged(uint64_t offset, const char *why, iron_error *error)
{
    return error_set(error, IRON_ERROR_DAMAGED, "the replay is damaged at byte %" PRIu64 ": %s", offset, why);
}

static iron_result not_a_replay(iron_error *error)
{
    return error_set(error, IRON_ERROR_DAMAGED, "this is not a replay, or its first bytes are damaged");
}

iron_result part_read_stored(const part_reader *self, uint64_t offset, void *bytes, size_t size, size_t *got,
                             iron_error *error)
{
    iron_error theirs;
    theirs.message[0] = '\0';
    *got = 0;
    if (self->read(self->user, offset, bytes, size, got, &theirs) != IRON_OK || *got > size) {
        return error_set(error, IRON_ERROR_IO, "cannot read the replay at byte %" PRIu64 ": %s", offset,
                         theirs.message[0] ? theirs.message : "its stream failed");
    }
    return IRON_OK;
}

iron_result part_check_ceiling(const part_reader *self, iron_error *error)
{
    iron_error theirs;
    theirs.message[0] = '\0';
    if (!self->options->check_ceiling || self->options->check_ceiling(self->options->user, &theirs) == IRON_OK) {
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_LIMIT, "%s",
                     theirs.message[0] ? theirs.message : "the replay passes a ceiling of the caller's");
}

/* Reads until `stored` holds a whole frame, and cuts it to that. */
static iron_result read_frame(part_reader *self, uint64_t offset, iron_error *error)
{
    byte_buffer *stored = &self->stored;
    stored->size = 0;
    for (size_t wanted = FIRST_READ; stored->size <= ZSTD_COMPRESSBOUND(PART_MAX_SIZE); wanted *= 2) {
        size_t got = 0;
        if (!buffer_reserve(stored, self->allocator, wanted)) {
            return replay_out_of_memory(error);
        }
        iron_result result = part_read_stored(self, offset + stored->size, (char *)stored->data + stored->size,
                                              wanted - stored->size, &got, error);
        if (result != IRON_OK) {
            return result;
        }
        stored->size += got;
        if (memcmp(stored->data, zstd_magic, stored->size < MAGIC_SIZE ? stored->size : MAGIC_SIZE) != 0) {
            return offset == 0 ? not_a_replay(error) : part_damaged(offset, "no zstd frame starts there", error);
        }
        size_t size = ZSTD_findFrameCompressedSize(stored->data, stored->size);
        if (!ZSTD_isError(size)) {
            stored->size = size;
            return IRON_OK;
        }
        if (stored->size > MAGIC_SIZE && ZSTD_getErrorCode(size) != ZSTD_error_srcSize_wrong) {
            return part_damaged(offset, "its zstd frame is malformed", error);
        }
        if (stored->size < wanted) {
            return error_set(error, IRON_ERROR_INCOMPLETE, "the replay is incomplete: it stops at byte %" PRIu64,
                             offset + stored->size);
        }
    }
    return part_damaged(offset, "its zstd frame has no end", error);
}

static bool prepare_decompressor(part_reader *self)
{
    if (!self->zstd.decompressor && !zstd_decompressor_create(&self->zstd, self->allocator)) {
        zstd_context_release(&self->zstd, self->allocator);
    }
    return self->zstd.decompressor != NULL;
}

static iron_result decompress(part_reader *self, uint64_t offset, iron_error *error)
{
    const uint8_t *frame = self->stored.data;
    uint64_t size = ZSTD_getFrameContentSize(frame, self->stored.size);
    /* A block takes 4 bytes or more, which bounds what a frame of this length can hold. */
    uint64_t possible = (uint64_t)self->stored.size / 4 * ZSTD_BLOCKSIZE_MAX;
    if (!(frame[MAGIC_SIZE] & CHECKSUM_FLAG) || size > PART_MAX_SIZE || size > possible) {
        return offset == 0 ? not_a_replay(error)
                           : part_damaged(offset, "its zstd frame lacks a checksum or a possible size", error);
    }
    self->content.size = 0;
    if (!prepare_decompressor(self) || !buffer_reserve(&self->content, self->allocator, (size_t)size)) {
        return replay_out_of_memory(error);
    }
    size_t made =
        ZSTD_decompressDCtx(self->zstd.decompressor, self->content.data, (size_t)size, frame, self->stored.size);
    if (ZSTD_isError(made) || made != size) {
        return part_damaged(offset, "its zstd frame fails its checks", error);
    }
    self->content.size = made;
    return IRON_OK;
}

iron_result part_read(part_reader *self, part_place *place, part *found, iron_error *error)
{
    *found = (part){.kind = PART_HEADER, .offset = place->offset};
    iron_result result = part_check_ceiling(self, error);
    result = result == IRON_OK ? read_frame(self, place->offset, error) : result;
    if (result == IRON_OK) {
        result = decompress(self, place->offset, error);
    }
    if (result != IRON_OK) {
        return result;
    }
    found->body = (reader){self->content.data, self->content.size, 0, false};
    found->stored_size = self->stored.size;
    if (place->offset == 0) {
        const uint8_t *signature = read_bytes(&found->body, SIGNATURE_SIZE);
        if (!signature || memcmp(signature, REPLAY_SIGNATURE, SIGNATURE_SIZE) != 0) {
            return not_a_replay(error);
        }
    } else {
        found->kind = (part_kind)read_u8(&found->body);
        if (read_u64(&found->body) != place->previous || found->body.failed) {
            return part_damaged(place->offset, "a frame was dropped, repeated, moved or altered", error);
        }
    }
    *place = (part_place){place->offset + found->stored_size, part_digest(self->content.data, self->content.size)};
    return IRON_OK;
}

void part_reader_release(part_reader *self)
{
    zstd_context_release(&self->zstd, self->allocator);
    buffer_release(&self->stored, self->allocator);
    buffer_release(&self->content, self->allocator);
}

const char *part_read_text(reader *in, size_t *size)
{
    size_t length = (size_t)part_read_up_to(in, in->size);
    const char *text = (const char *)read_bytes(in, length + 1);
    if (!text || text[length] != '\0' || (!size && strlen(text) != length)) {
        in->failed = true;
        text = "";
        length = 0;
    }
    if (size) {
        *size = length;
    }
    return text;
}
