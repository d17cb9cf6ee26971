/* Comparing two images. One pass over their bytes lists the words that differ. The walk of the tree then enters only
 * the elements that hold such a word, and those that a list has gained or lost. */
#include "sim/core/field_hash.h"
#include "sim/members/values.h"

enum { WORD_SIZE = 8, LINE_SIZE = 64, LINES_PER_BATCH = 64 };

/* Which of the images an element is in use in. */
typedef enum presence { IN_BEFORE = 1, IN_AFTER = 2, IN_BOTH = 3 } presence;

static ALWAYS_INLINE uint64_t word_difference(const uint8_t *before, const uint8_t *after, size_t offset)
{
    return unsigned_at(before + offset, WORD_SIZE) ^ unsigned_at(after + offset, WORD_SIZE);
}

/* Changes are scattered, so a branch on them would be mispredicted. Both loops here always write, and keep what they
 * wrote only by counting it. */
static uint32_t lines_that_differ(const uint8_t *before, const uint8_t *after, size_t from, size_t to, uint32_t *lines)
{
    uint32_t count = 0;
    for (size_t line = from; line < to; line += LINE_SIZE) {
        uint64_t lanes[2] = {0, 0}; /* which a compiler can keep in one vector */
        UNROLLED
        for (size_t at = 0; at < LINE_SIZE; at += sizeof lanes) {
            lanes[0] |= word_difference(before, after, line + at);
            lanes[1] |= word_difference(before, after, line + at + WORD_SIZE);
        }
        lines[count] = (uint32_t)line;
        count += (lanes[0] | lanes[1]) != 0;
    }
    return count;
}

uint32_t words_that_differ(const uint8_t *before, const uint8_t *after, size_t size, uint32_t *changed)
{
    const size_t batch = (size_t)LINES_PER_BATCH * LINE_SIZE;
    uint32_t count = 0;
    for (size_t from = 0; from < size; from += batch) {
        uint32_t lines[LINES_PER_BATCH];
        uint32_t line_count = lines_that_differ(before, after, from, size - from < batch ? size : from + batch, lines);
        for (uint32_t i = 0; i < line_count; i++) {
            UNROLLED
            for (uint32_t at = 0; at < LINE_SIZE; at += WORD_SIZE) {
                changed[count] = lines[i] + at;
                count += word_difference(before, after, (size_t)lines[i] + at) != 0;
            }
        }
    }
    for (uint32_t i = 0; i <= WORDS_AHEAD; i++) {
        changed[count + i] = UINT32_MAX;
    }
    return count;
}

static ALWAYS_INLINE void diff_leaf(member_diff *diff, const member_def *leaf, size_t offset, presence in)
{
    int64_t before = in & IN_BEFORE ? value_at(leaf, diff->before + offset) : 0;
    int64_t after = in & IN_AFTER ? value_at(leaf, diff->after + offset) : 0;
    if (before == after) {
        return;
    }
    int64_t id = id_of_indexes(diff->indexes, leaf->depth);
    if (!diff->visit) {
        diff->hash_change += hash_difference(leaf->seed, id, before, after);
    } else if (!diff->has_stopped) {
        diff->has_stopped = !diff->visit(diff->user, leaf, &(iron_field){leaf->name, leaf->type, id, after}, before);
    }
}

/* A short cut. Most members of an element that has changed have not, and most take four bytes. */
static ALWAYS_INLINE bool is_plainly_the_same(const member_def *leaf, const uint8_t *before, const uint8_t *after)
{
    return USUALLY(leaf->size == 4 && unsigned_at(before + leaf->offset, 4) == unsigned_at(after + leaf->offset, 4));
}

static void diff_array(member_diff *diff, const member_def *array, size_t element, presence in);

static ALWAYS_INLINE void diff_element(member_diff *diff, const member_def *parent, size_t element, presence in)
{
    const uint8_t *before = in == IN_BOTH ? diff->before + element : NULL;
    const uint8_t *after = diff->after + element;
    const member_def *const *children = parent->children.at;
    for (uint32_t i = 0, count = parent->children.count; i < count; i++) {
        const member_def *child = children[i];
        if (child->capacity) {
            diff_array(diff, child, element, in);
        } else if (in != IN_BOTH || !is_plainly_the_same(child, before, after)) {
            diff_leaf(diff, child, element + child->offset, in);
        }
    }
}

/* The first `count` elements, which are in use in both images. */
static void diff_kept_elements(member_diff *diff, const member_def *array, uint32_t first, uint32_t count)
{
    uint32_t end = first + count * array->size;
    for (uint32_t from = first; from < end;) {
        while (*diff->changed <= from - WORD_SIZE && from >= WORD_SIZE) {
            diff->changed++;
        }
        if (*diff->changed >= end) {
            return;
        }
        /* The pass over a large image has pushed these bytes out of the cache again. */
        if (diff->changed[WORDS_AHEAD] != UINT32_MAX) {
            PREFETCH(diff->before + diff->changed[WORDS_AHEAD]);
            PREFETCH(diff->after + diff->changed[WORDS_AHEAD]);
        }
        uint32_t index = ((*diff->changed > from ? *diff->changed : from) - first) / array->size;
        diff->indexes[array->depth] = index;
        from = first + index * array->size;
        diff_element(diff, array, from, IN_BOTH);
        from += array->size;
    }
}

static void diff_array(member_diff *diff, const member_def *array, size_t element, presence in)
{
    uint64_t before = in & IN_BEFORE ? length_at(array, diff->before + element) : 0;
    uint64_t after = in & IN_AFTER ? length_at(array, diff->after + element) : 0;
    if (after > array->capacity) {
        diff->overfull = array;
        return;
    }
    uint32_t first = (uint32_t)element + array->offset;
    uint32_t kept = (uint32_t)(before < after ? before : after);
    diff_kept_elements(diff, array, first, kept);
    for (uint32_t i = kept; (i < before || i < after) && !diff->has_stopped; i++) {
        diff->indexes[array->depth] = i;
        diff_element(diff, array, first + (size_t)i * array->size, before < after ? IN_AFTER : IN_BEFORE);
    }
}

void members_diff(const member_def *root, member_diff *diff)
{
    diff_element(diff, root, 0, diff->before ? IN_BOTH : IN_AFTER);
}
