#include "cli/files/original.h"

#include "base/os/file.h"
#include "cli/files/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

static iron_result cannot_read(const char *path, iron_error *error)
{
    return error_set(error, IRON_ERROR_IO, "cannot read %s: %s", path, os_reason(errno));
}

/* A damaged size can make a zstd frame seem to run past the end of the file, which reads as a cut. Unlike a cut, it has
 * the starts of further frames inside it. */
static bool ends_in_a_true_cut(const char *tail, size_t size)
{
    static const char frame_start[4] = "\x28\xb5\x2f\xfd";
    size_t at = 0;
    while (at < size && !ZSTD_isError(ZSTD_findFrameCompressedSize(tail + at, size - at))) {
        at += ZSTD_findFrameCompressedSize(tail + at, size - at);
    }
    for (at++; at + sizeof frame_start <= size; at++) {
        if (memcmp(tail + at, frame_start, sizeof frame_start) == 0) {
            return false;
        }
    }
    return true;
}

iron_result original_measure_loss(const char *path, const iron_replay *replay, repair_loss *loss, iron_error *error)
{
    static const iron_allocator from_malloc = {0};
    uint64_t kept = iron_replay_describe(replay)->total_bytes;
    iron_result condition = iron_replay_status(replay, NULL);
    text_buffer tail = {0};
    int file = os_open(path, OS_OPEN_READ);
    /* Opening the replay has had a cut one's tail in memory, so it is of a size that the ceilings allow. */
    bool read = file != OS_NO_FILE && os_size(file, &loss->file_bytes) &&
                (condition != IRON_ERROR_INCOMPLETE ||
                 (os_seek(file, kept) && os_read_all(file, SIZE_MAX, &tail, &from_malloc)));
    iron_result result = read ? IRON_OK : cannot_read(path, error);
    loss->lost_bytes = read && loss->file_bytes > kept ? loss->file_bytes - kept : 0;
    loss->only_a_tail = condition != IRON_ERROR_DAMAGED && ends_in_a_true_cut(tail.bytes, tail.size);
    text_release(&tail);
    (void)os_close(file);
    return result;
}

static iron_result copy_bytes(const char *path, output_file *output, iron_error *error)
{
    char block[65536];
    int file = os_open(path, OS_OPEN_READ);
    iron_result result = file != OS_NO_FILE ? IRON_OK : cannot_read(path, error);
    for (size_t got = sizeof block; result == IRON_OK && got == sizeof block;) {
        result = os_read(file, block, sizeof block, &got) ? output_write(output, block, got, error)
                                                          : cannot_read(path, error);
    }
    (void)os_close(file);
    return result;
}

iron_result original_keep(const char *path, char **copy, iron_error *error)
{
    static const char *const ending[] = {".damaged", NULL};
    char *stem = unused_stem(path, ending);
    output_file *output = NULL;
    *copy = string_format("%s%s", stem, ending[0]);
    free(stem);
    if (output_open(*copy, OUTPUT_PLAIN, &output, error) != IRON_OK || copy_bytes(path, output, error) != IRON_OK) {
        output_discard(output);
        return error->result;
    }
    return output_commit(output, error);
}
