#include "sim/members/members.h"

#include "base/invariant.h"
#include "sim/members/values.h"

#include <inttypes.h>
#include <stdio.h>

int64_t member_read(const member_def *leaf, const uint8_t *place)
{
    return value_at(leaf, place);
}

bool member_write(const member_def *leaf, uint8_t *place, int64_t value)
{
    union {
        uint8_t bytes[BYTES_PER_PIECE];
        uint16_t two;
        uint32_t four;
        int64_t eight;
    } written;
    if (leaf->type == IRON_FIELD_BYTES || leaf->size == 1) {
        le64_store(written.bytes, (uint64_t)value);
    } else if (leaf->size == sizeof written.two) {
        written.two = (uint16_t)value;
    } else if (leaf->size == sizeof written.four) {
        written.four = (uint32_t)value;
    } else {
        written.eight = value;
    }
    memcpy(place, &written, leaf->size);
    return value_at(leaf, place) == value;
}

bool member_locate(const member_def *leaf, int64_t id, size_t *offset)
{
    *offset = leaf->offset;
    for (const member_def *array = leaf->parent; array->parent; array = array->parent) {
        uint64_t index = index_in_id(id, array->depth, leaf->depth);
        if (index >= array->capacity) {
            return false;
        }
        *offset += array->offset + (size_t)index * array->size;
    }
    return leaf->depth > 0 || id == 0;
}

uint64_t member_most_fields(const member_def *leaf)
{
    uint64_t count = 1;
    for (const member_def *array = leaf->parent; array; array = array->parent) {
        count *= array->capacity;
    }
    return count;
}

typedef struct leaf_walk {
    const member_def *leaf, *arrays[MAX_INDEXES];
    uint32_t indexes[MAX_INDEXES];
    const uint8_t *image;
    member_visitor *visit;
    void *user;
} leaf_walk;

static void walk_level(leaf_walk *walk, uint32_t level, size_t element)
{
    const member_def *leaf = walk->leaf;
    const member_def *array = level < MAX_INDEXES ? walk->arrays[level] : NULL;
    if (!array) {
        INVARIANT(level == leaf->depth);
        walk->visit(walk->user, leaf, id_of_indexes(walk->indexes, level), element + leaf->offset);
        return;
    }
    uint64_t length = length_at(array, walk->image + element);
    for (uint32_t i = 0; i < length && i < array->capacity; i++) {
        walk->indexes[level] = i;
        walk_level(walk, level + 1, element + array->offset + (size_t)i * array->size);
    }
}

void member_each(const member_def *leaf, const uint8_t *image, member_visitor *visit, void *user)
{
    leaf_walk walk = {.leaf = leaf, .image = image, .visit = visit, .user = user};
    INVARIANT(leaf->capacity == 0 && leaf->depth <= MAX_INDEXES);
    for (const member_def *array = leaf->parent; array->parent; array = array->parent) {
        walk.arrays[array->depth] = array;
    }
    walk_level(&walk, 0, 0);
}

/* The size of the empty brackets that `text` begins with, or 0. */
static size_t brackets_size(const char *text)
{
    if (strncmp(text, "[+]", strlen("[+]")) == 0) {
        return strlen("[+]");
    }
    return strncmp(text, "[]", strlen("[]")) == 0 ? strlen("[]") : 0;
}

/* The name may be a stranger's, so it may have any size and any number of brackets. */
char *member_path(const char *name, int64_t id, char text[IRON_FIELD_TEXT_SIZE])
{
    writer out = {(uint8_t *)text, IRON_FIELD_TEXT_SIZE - 1, 0};
    uint32_t count = 0;
    for (const char *at = name; *at; at++) {
        count += brackets_size(at) > 0;
    }
    memset(text, 0, IRON_FIELD_TEXT_SIZE);
    uint32_t level = 0;
    for (const char *at = name + (name[0] == OWNED_MARK); *at; at++) {
        size_t size = brackets_size(at);
        if (size == 0) {
            write_bytes(&out, at, 1);
            continue;
        }
        char index[32];
        bool is_piece = at[1] == '+';
        (void)snprintf(index, sizeof index, "[%s%" PRIu64 "]", is_piece ? "+" : "",
                       index_in_id(id, level++, count) * (is_piece ? BYTES_PER_PIECE : 1));
        write_bytes(&out, index, strlen(index));
        at += size - 1;
    }
    return text;
}

static size_t end_of(const member_def *child)
{
    return child->offset + (size_t)child->size * (child->capacity ? child->capacity : 1);
}

/* The last child that begins at or before `offset`, or NULL. */
static const member_def *child_before(const member_def *parent, size_t offset)
{
    const member_def *found = NULL;
    for (uint32_t i = 0; i < parent->children.count && parent->children.at[i]->offset <= offset; i++) {
        found = parent->children.at[i];
    }
    return found;
}

void member_describe_place(const member_def *root, size_t offset, char *text, size_t capacity)
{
    uint32_t indexes[MAX_INDEXES] = {0};
    uint32_t depth = 0;
    const member_def *parent = root;
    const member_def *near = child_before(parent, offset);
    while (near && near->capacity && offset < end_of(near)) {
        indexes[depth++] = (uint32_t)((offset - near->offset) / near->size);
        offset = (offset - near->offset) % near->size;
        parent = near;
        near = child_before(parent, offset);
    }
    char name[MAX_FIELD_NAME + sizeof "[]"];
    char element[IRON_FIELD_TEXT_SIZE];
    char neighbour[IRON_FIELD_TEXT_SIZE];
    int64_t id = id_of_indexes(indexes, depth);
    (void)snprintf(name, sizeof name, "%s%s", parent->name, parent == root ? "the struct" : "[]");
    member_path(near ? near->name : "", id, neighbour);
    if (near && offset < end_of(near)) {
        (void)snprintf(text, capacity, "in %s, which is past its list's length or a NaN", neighbour);
    } else {
        (void)snprintf(text, capacity, "at offset %zu of %s%s%s", offset, member_path(name, id, element),
                       near ? ", after " : "", neighbour);
    }
}
