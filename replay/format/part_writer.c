/* Compresses parts and sends them on, and notes where the keyframes are for the index. */
#include "base/error.h"
#include "base/memory.h"
#include "replay/format/part.h"

#include "base/hash.h"

#include <zstd_errors.h>

enum { OUTPUT_SIZE = 64 << 10, VARINT_ROOM = 10 };

typedef struct index_entry {
    iron_tick tick;
    uint64_t offset;
} index_entry;

struct part_writer {
    iron_write_function *write;
    void *user;
    part_place place;
    zstd_context zstd;
    size_t waiting;
    uint64_t keyframes, index_stride;
    uint32_t index_count;
    index_entry index[INDEX_CAPACITY];
    uint8_t index_bytes[(INDEX_CAPACITY * 2 + 1) * VARINT_ROOM];
    uint8_t output[OUTPUT_SIZE];
};

part_writer *part_writer_create(const iron_allocator *allocator, iron_write_function *write, void *user,
                                part_place place)
{
    part_writer *self = memory_take(allocator, sizeof *self);
    if (!self) {
        return NULL;
    }
    memset(self, 0, offsetof(part_writer, index));
    self->write = write;
    self->user = user;
    self->place = place;
    self->index_stride = 1;
    if (!zstd_compressor_create(&self->zstd, allocator)) {
        part_writer_destroy(self, allocator);
        return NULL;
    }
    return self;
}

void part_writer_destroy(part_writer *self, const iron_allocator *allocator)
{
    if (self) {
        zstd_context_release(&self->zstd, allocator);
        memory_release(allocator, self);
    }
}

static iron_result compression_failure(size_t code, iron_error *error)
{
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) {
        return replay_out_of_memory(error);
    }
    return error_set(error, IRON_ERROR_IO, "zstd cannot compress the replay: %s", ZSTD_getErrorName(code));
}

iron_result part_send(iron_write_function *write, void *user, const void *bytes, size_t size, iron_error *error)
{
    iron_error theirs;
    theirs.message[0] = '\0';
    if (write(user, bytes, size, &theirs) == IRON_OK) {
        return IRON_OK;
    }
    return error_set(error, IRON_ERROR_IO, "%s", theirs.message[0] ? theirs.message : "the replay's stream failed");
}

static iron_result compress(part_writer *self, const void *data, size_t size, ZSTD_EndDirective directive,
                            iron_error *error)
{
    ZSTD_inBuffer in = {data, size, 0};
    iron_result result = IRON_OK;
    for (bool done = false; !done && result == IRON_OK;) {
        ZSTD_outBuffer out = {self->output, sizeof self->output, self->waiting};
        size_t left = ZSTD_compressStream2(self->zstd.compressor, &out, &in, directive);
        if (ZSTD_isError(left)) {
            return compression_failure(left, error);
        }
        self->waiting = out.pos;
        done = directive == ZSTD_e_continue ? in.pos == in.size : left == 0;
        if (out.pos == out.size || (done && directive == ZSTD_e_end)) {
            result = part_send(self->write, self->user, self->output, self->waiting, error);
            self->place.offset += self->waiting;
            self->waiting = 0;
        }
    }
    return result;
}

iron_result part_write(part_writer *self, part_kind kind, const part_piece *pieces, size_t count, iron_error *error)
{
    uint8_t prefix[PART_PREFIX_SIZE] = {(uint8_t)kind};
    le64_store(prefix + 1, self->place.previous);
    size_t prefix_size = kind == PART_HEADER ? 0 : sizeof prefix;
    size_t size = prefix_size;
    XXH64_state_t digest;
    (void)XXH64_reset(&digest, 0);
    (void)XXH64_update(&digest, prefix, prefix_size);
    for (size_t i = 0; i < count; i++) {
        if (pieces[i].size > PART_MAX_SIZE - size) {
            return error_set(error, IRON_ERROR_LIMIT, "a keyframe may take at most %d MiB", PART_MAX_SIZE >> 20);
        }
        size += pieces[i].size;
        (void)XXH64_update(&digest, pieces[i].data, pieces[i].size);
    }
    size_t code = zstd_frame_begin(&self->zstd, size);
    iron_result result = ZSTD_isError(code) ? compression_failure(code, error)
                                            : compress(self, prefix, prefix_size, ZSTD_e_continue, error);
    for (size_t i = 0; i < count && result == IRON_OK; i++) {
        ZSTD_EndDirective then = i + 1 == count ? ZSTD_e_end : pieces[i].ends_block ? ZSTD_e_flush : ZSTD_e_continue;
        result = compress(self, pieces[i].data, pieces[i].size, then, error);
    }
    self->place.previous = XXH64_digest(&digest);
    return result;
}

/* A full index drops every other entry, so that a recorder's memory is fixed however long it runs. */
void part_writer_index(part_writer *self, iron_tick tick, uint64_t offset)
{
    if (self->keyframes++ % self->index_stride != 0) {
        return;
    }
    if (self->index_count == INDEX_CAPACITY) {
        self->index_count /= 2;
        self->index_stride *= 2;
        for (size_t i = 0; i < self->index_count; i++) {
            self->index[i] = self->index[2 * i];
        }
    }
    self->index[self->index_count++] = (index_entry){tick, offset};
}

iron_result part_write_keyframe(part_writer *self, iron_tick tick, const void *snapshot, size_t size, iron_error *error)
{
    part_writer_index(self, tick, self->place.offset);
    return part_write(self, PART_KEYFRAME, &(part_piece){snapshot, size, false}, 1, error);
}

iron_result part_write_fork(part_writer *self, iron_fork kind, iron_tick tick, iron_error *error)
{
    uint8_t bytes[2 * VARINT_ROOM];
    writer out = {bytes, sizeof bytes, 0};
    write_varint(&out, (uint64_t)kind);
    write_varint(&out, (uint64_t)tick);
    return part_write(self, PART_FORK, &(part_piece){bytes, out.size, false}, 1, error);
}

iron_result part_write_end(part_writer *self, const iron_replay_info *outcome, iron_error *error)
{
    uint8_t bytes[5 * VARINT_ROOM];
    writer out = {bytes, sizeof bytes, 0};
    write_varint(&out, (uint64_t)outcome->ticks);
    write_varint(&out, (outcome->repaired ? END_REPAIRED : 0U) | (outcome->ended ? END_MATCH_OVER : 0U));
    write_u64(&out, outcome->final_hash);
    write_u64(&out, outcome->result);
    write_signed(&out, outcome->winner);
    return part_write(self, PART_END, &(part_piece){bytes, out.size, false}, 1, error);
}

iron_result part_write_index(part_writer *self, iron_error *error)
{
    writer out = {self->index_bytes, sizeof self->index_bytes, 0};
    write_varint(&out, self->index_count);
    for (uint32_t i = 0; i < self->index_count; i++) {
        write_signed(&out, self->index[i].tick);
        write_varint(&out, self->index[i].offset);
    }
    /* No later part vouches for this one. */
    uint8_t digest[8];
    le64_store(digest, part_digest(out.data, out.size));
    const part_piece pieces[] = {{digest, sizeof digest, false}, {out.data, out.size, false}};
    return part_write(self, PART_INDEX, pieces, COUNT_OF(pieces), error);
}

void part_write_text(writer *out, const char *text, size_t size)
{
    write_varint(out, size);
    write_bytes(out, text, size);
    write_u8(out, 0);
}
