#include "pack.h"

void pack_count(text_buffer *out, uint64_t count)
{
    uint8_t encoded[10];
    size_t size = 0;
    for (; count > 127; count >>= 7) {
        encoded[size++] = (uint8_t)(count | 128);
    }
    encoded[size++] = (uint8_t)count;
    text_add_bytes(out, encoded, size);
}

void pack_signed(text_buffer *out, int64_t value)
{
    uint64_t doubled = (uint64_t)value << 1;
    pack_count(out, value < 0 ? ~doubled : doubled);
}

void pack_block(text_buffer *out, text_buffer *block)
{
    pack_count(out, block->size);
    text_add_bytes(out, text_string(block), block->size);
    text_release(block);
}
