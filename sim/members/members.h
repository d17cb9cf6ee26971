/* The fields in a game's own struct.
 *
 * A game's tables of members compile to a tree. Its leaves are values, and its other nodes are arrays, whose children
 * describe one element. A struct that is no array leaves only its name, in those of its members. An *image* is a copy
 * of the whole struct. Its fields are the leaves of the elements that are in use, so no other byte of it is ever
 * hashed.
 *
 * A leaf's field is named with empty brackets, as "~rocks[].pos.x", and its id packs the indexes. */
#ifndef SIM_MEMBERS_MEMBERS_H
#define SIM_MEMBERS_MEMBERS_H

#include "sim/core/snapshot.h"

/* The indexes of a field share the bits of its id equally, the outermost highest. */
enum { MAX_INDEXES = 6 };

/* A member of bytes is an array of pieces, whose brackets are "[+]" and show an offset. */
enum { BYTES_PER_PIECE = 8 };

typedef struct member_def {
    uint32_t offset, size;               /* in the element of its parent; an array's size is that of one element */
    uint32_t capacity;                   /* 0 for a leaf */
    uint32_t length_offset, length_size; /* of a list's length in the same element; the size is 0 for any other */
    iron_field_type type;
    uint64_t seed;                             /* XXH3-64 of the name */
    ARRAY(const struct member_def *) children; /* by offset, and never overlapping */
    const struct member_def *parent;           /* NULL for the root, which stands for the whole struct */
    const char *name;
    uint32_t depth;  /* how many arrays it is in */
    uint32_t number; /* of a leaf, among the fields of all states */
    uint32_t owner;  /* the number of its state */
} member_def;

/* A patch that changes a member's type keeps its value only within a family. The integers are one. */
static inline iron_field_type member_family(iron_field_type type)
{
    return type == IRON_FIELD_UNSIGNED || type == IRON_FIELD_BITS ? IRON_FIELD_INTEGER : type;
}

/* The field's value for a leaf that lies at `place`. */
int64_t member_read(const member_def *leaf, const uint8_t *place);

/* False, with the place spoilt, if the leaf cannot hold the value. */
bool member_write(const member_def *leaf, uint8_t *place, int64_t value);

/* Where the leaf of this id lies in an image. False if an index is past its array's capacity. */
bool member_locate(const member_def *leaf, int64_t id, size_t *offset);

/* How many fields a leaf has when every list that it is in is full. */
uint64_t member_most_fields(const member_def *leaf);

/* Visits a leaf in every element that is in use, by rising id, whatever its value. */
typedef void member_visitor(void *user, const member_def *leaf, int64_t id, size_t offset);
void member_each(const member_def *leaf, const uint8_t *image, member_visitor *visit, void *user);

/* Finds the fields in which two images differ. Set the members above `hash_change`, and start the rest as 0. */
typedef struct member_diff {
    const uint8_t *before, *after; /* `before` may be NULL, for an image that has no fields */

    /* From words_that_differ: the offset of each 8-byte word that does, rising, and then UINT32_MAX. Not needed without
     * `before`. */
    const uint32_t *changed;

    /* May be NULL. Return false to stop. */
    bool (*visit)(void *user, const member_def *leaf, const iron_field *after, int64_t before);
    void *user;

    uint64_t hash_change;       /* without a `visit`: the hash of `after` less that of `before` */
    const member_def *overfull; /* a list in `after` whose length is negative or past its capacity, or NULL */
    bool has_stopped;
    uint32_t indexes[MAX_INDEXES];
} member_diff;

void members_diff(const member_def *root, member_diff *diff);

/* How far members_diff looks ahead in `changed`. */
enum { WORDS_AHEAD = 8 };

/* Writes the offsets that member_diff.changed asks for, and returns how many there are. `size` is a multiple of 64, and
 * `changed` has room for WORDS_AHEAD + 1 more than there are words. */
uint32_t words_that_differ(const uint8_t *before, const uint8_t *after, size_t size, uint32_t *changed);

/* A name with the indexes of `id` in its brackets, and without its mark. */
char *member_path(const char *name, int64_t id, char text[IRON_FIELD_TEXT_SIZE]);

/* Says in words where a byte of the struct lies, such as "at offset 20 of rocks[2], after rocks[2].radius". */
void member_describe_place(const member_def *root, size_t offset, char *text, size_t capacity);

#endif
