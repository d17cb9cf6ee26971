/* Little-endian integers and varints in bounded buffers. Both sides remember failure, so code runs straight through and
 * checks once. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* `size` counts on past `capacity`, so that it tells the room needed. */
typedef struct writer {
    uint8_t *data;
    size_t capacity, size;
} writer;

typedef struct reader {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} reader;

static inline void le64_store(uint8_t *bytes, uint64_t value)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bytes, &value, sizeof value);
#else
    for (int i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(value >> (8 * i));
    }
#endif
}

static inline uint64_t le64_load(const uint8_t *bytes)
{
    uint64_t value = 0;
    for (int i = 0; i < 8; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static inline bool writer_fits(const writer *out)
{
    return out->size <= out->capacity;
}

static inline void write_bytes(writer *out, const void *bytes, size_t size)
{
    if (size > 0 && writer_fits(out) && size <= out->capacity - out->size) {
        memcpy(out->data + out->size, bytes, size);
    }
    out->size += size;
}

static inline void write_u8(writer *out, uint8_t value)
{
    write_bytes(out, &value, 1);
}

static inline void write_u64(writer *out, uint64_t value)
{
    uint8_t bytes[8];
    le64_store(bytes, value);
    write_bytes(out, bytes, sizeof bytes);
}

/* Seven bits a byte, lowest first; the top bit says that more follow. */
static inline void write_varint(writer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) {
        write_u8(out, (uint8_t)(value | 0x80));
    }
    write_u8(out, (uint8_t)value);
}

/* Zigzag: 0, -1, 1, -2 are the varints 0, 1, 2, 3. */
static inline void write_signed(writer *out, int64_t value)
{
    write_varint(out, ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0));
}

/* The next `size` bytes, or NULL. */
static inline const uint8_t *read_bytes(reader *in, size_t size)
{
    if (in->failed || size > in->size - in->at) {
        in->failed = true;
        return NULL;
    }
    in->at += size;
    return in->data + in->at - size;
}

static inline uint8_t read_u8(reader *in)
{
    const uint8_t *bytes = read_bytes(in, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint64_t read_u64(reader *in)
{
    const uint8_t *bytes = read_bytes(in, 8);
    return bytes ? le64_load(bytes) : 0;
}

/* Only the shortest form is accepted, so that a value has one encoding. */
static inline uint64_t read_varint(reader *in)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = read_u8(in);
        if ((shift > 0 && byte == 0) || (shift == 63 && byte > 1)) {
            break;
        }
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    in->failed = true;
    return 0;
}

static inline int64_t read_signed(reader *in)
{
    uint64_t value = read_varint(in);
    return (int64_t)((value >> 1) ^ (0 - (value & 1)));
}

/* Whether everything was read, and nothing more. */
static inline bool reader_done(const reader *in)
{
    return !in->failed && in->at == in->size;
}

#endif
