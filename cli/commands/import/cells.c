#include "cli/commands/import/cells.h"

#include <b64/cdecode.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

/* Each of these fills `cells`, and returns whether the bytes were sound and made exactly `size`. */
typedef bool unpacker(const void *bytes, size_t count, void *cells, size_t size);

static bool unpack_plain(const void *bytes, size_t count, void *cells, size_t size)
{
    memcpy(cells, bytes, count < size ? count : size);
    return count == size;
}

static bool unpack_deflate(const void *bytes, size_t count, void *cells, size_t size)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)count, .next_out = cells, .avail_out = (uInt)size};
    int result = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    (void)inflateEnd(&stream);
    if (result == Z_MEM_ERROR) {
        out_of_memory();
    }
    return result == Z_STREAM_END && stream.avail_out == 0;
}

static bool unpack_zstd(const void *bytes, size_t count, void *cells, size_t size)
{
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) {
        out_of_memory();
    }
    size_t made = ZSTD_decompressDCtx(context, cells, size, bytes, count);
    ZSTD_freeDCtx(context);
    return made == size;
}

static unpacker *unpacker_of(map_reader *reader, const json_value *layer)
{
    const char *compression = member_text(reader, layer, "compression", "");
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        return unpack_deflate;
    }
    if (strcmp(compression, "zstd") == 0) {
        return unpack_zstd;
    }
    if (*compression) {
        reader_fail(reader, member(layer, "compression"), "the compression is zlib, gzip or zstd, not '%.40s'",
                    compression);
    }
    return unpack_plain;
}

static bool unpack_base64(const json_value *data, unpacker *unpack, void *cells, size_t size)
{
    /* The decoder would skip any other character without a word. */
    static const char ALLOWED[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/= \t\r\n";
    if (strspn(data->text, ALLOWED) != data->count) {
        return false;
    }
    base64_decodestate state;
    char *bytes = allocate((size_t)data->count + 1, 1);
    base64_init_decodestate(&state);
    int count = base64_decode_block(data->text, (int)data->count, bytes, &state);
    bool sound = unpack(bytes, (size_t)count, cells, size);
    free(bytes);
    return sound;
}

uint32_t *cells_read(map_reader *reader, const json_value *layer, const json_value *holder, size_t count)
{
    const json_value *data = member(holder, "data");
    unpacker *unpack = unpacker_of(reader, layer);
    uint32_t *cells = allocate(count + 1, sizeof *cells);
    size_t size = count * sizeof *cells;
    if (!data || (data->kind != VALUE_CELLS && data->kind != VALUE_TEXT)) {
        reader_fail(reader, data ? data : holder, "a tile layer needs 'data', as a list or as base64");
    } else if (data->kind == VALUE_CELLS && !unpack_plain(data->text, data->count, cells, size)) {
        reader_fail(reader, data, "there are %u tiles here, but the width and height make %llu",
                    (unsigned)(data->count / sizeof *cells), (unsigned long long)count);
    } else if (data->kind == VALUE_TEXT && !unpack_base64(data, unpack, cells, size)) {
        reader_fail(reader, data, "this data is damaged, or is not the %llu tiles that the width and height make",
                    (unsigned long long)count);
    }
    if (!reader_ok(reader)) {
        free(cells);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = (const uint8_t *)&cells[i];
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
    return cells;
}
