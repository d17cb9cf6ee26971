#include "pack.h"

void pack_count(text_buffer *out, uint64_t count)
{
    static const uint8_t longest[10] = {0};
    if (out->capacity <= out->size + sizeof longest) { /* make room */
        text_add_bytes(out, longest, sizeof longest);
        out->size -= sizeof longest;
    }
    uint8_t *next = (uint8_t *)out->data + out->size;
    for (; count > 127; count >>= 7) {
        *next++ = (uint8_t)(count | 128);
    }
    *next++ = (uint8_t)count;
    *next = 0;
    out->size = (size_t)(next - (uint8_t *)out->data);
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
