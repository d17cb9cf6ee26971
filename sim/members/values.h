/* Reading one member of an image, inlined for the walk that every tick makes. */
#ifndef SIM_MEMBERS_VALUES_H
#define SIM_MEMBERS_VALUES_H

#include "base/floats.h"
#include "base/invariant.h"
#include "sim/members/members.h"

/* An integer of 1, 2, 4 or 8 bytes in this machine's order, at any alignment. */
static ALWAYS_INLINE uint64_t unsigned_at(const uint8_t *place, uint32_t size)
{
    uint16_t two = 0;
    uint32_t four = 0;
    uint64_t eight = 0;
    if (USUALLY(size == sizeof four)) {
        memcpy(&four, place, sizeof four);
        return four;
    }
    if (size == sizeof eight) {
        memcpy(&eight, place, sizeof eight);
        return eight;
    }
    if (size == sizeof two) {
        memcpy(&two, place, sizeof two);
        return two;
    }
    return *place;
}

/* The first byte is the lowest, on every machine. */
static inline uint64_t piece_at(const uint8_t *place, uint32_t size)
{
    uint8_t piece[BYTES_PER_PIECE] = {0};
    memcpy(piece, place, size);
    return le64_load(piece);
}

static ALWAYS_INLINE int64_t value_at(const member_def *leaf, const uint8_t *place)
{
    if (leaf->type == IRON_FIELD_BYTES) {
        return (int64_t)piece_at(place, leaf->size);
    }
    uint64_t bits = unsigned_at(place, leaf->size);
    if (leaf->type == IRON_FIELD_FLOAT || leaf->type == IRON_FIELD_DOUBLE) {
        return (int64_t)float_canonical(bits, leaf->size);
    }
    uint64_t sign = leaf->type == IRON_FIELD_INTEGER ? UINT64_C(1) << (8 * leaf->size - 1) : 0;
    return (int64_t)((bits ^ sign) - sign);
}

/* What an array claims to have in use, in the element of its parent that lies at `element`. */
static inline uint64_t length_at(const member_def *array, const uint8_t *element)
{
    return array->length_size ? unsigned_at(element + array->length_offset, array->length_size) : array->capacity;
}

static ALWAYS_INLINE int64_t id_of_indexes(const uint32_t *indexes, uint32_t count)
{
    uint64_t id = count ? indexes[0] : 0;
    for (uint32_t i = 1; i < count; i++) {
        id = id << (OWNED_ID_BITS / count) | indexes[i];
    }
    return (int64_t)id;
}

/* The index at `level`, from 0 for the outermost, of an id that has `count`. */
static inline uint64_t index_in_id(int64_t id, uint32_t level, uint32_t count)
{
    INVARIANT(level < count);
    if (count <= 1) {
        return (uint64_t)id;
    }
    uint32_t bits = OWNED_ID_BITS / count;
    uint64_t shifted = (uint64_t)id >> (bits * (count - 1 - level));
    return level == 0 ? shifted : shifted & ((UINT64_C(1) << bits) - 1);
}

#endif
