#include "net/desync/groups.h"

#include "sim/history.h"

enum {
    HASH_MASK = (1 << 28) - 1, /* what a varint holds in four bytes */
    USUAL_EXCERPT_SIZE = 24 << 10
};

static uint32_t group_of(const iron_field *field)
{
    return (uint32_t)((uint64_t)field->id % GROUP_COUNT);
}

static bool add_to_hashes(void *user, const iron_field *absent, const iron_field *field)
{
    uint32_t *hashes = user;
    (void)absent;
    hashes[group_of(field)] += (uint32_t)history_field_hash(field);
    return true;
}

void groups_write_summary(writer *out, const byte_buffer *snapshot)
{
    uint32_t hashes[GROUP_COUNT] = {0};
    bool known = snapshot->size > 0 &&
                 iron_snapshot_diff(NULL, 0, snapshot->data, snapshot->size, add_to_hashes, hashes, NULL) == IRON_OK;
    write_varint(out, known ? snapshot->size : 0);
    for (uint32_t group = 0; known && group < GROUP_COUNT; group++) {
        write_varint(out, hashes[group] & HASH_MASK);
    }
}

void groups_read_summary(reader *in, state_summary *summary)
{
    summary->size = wire_read_up_to(in, UINT32_MAX);
    for (uint32_t group = 0; summary->size > 0 && group < GROUP_COUNT; group++) {
        summary->hashes[group] = (uint32_t)wire_read_up_to(in, HASH_MASK);
    }
}

uint32_t groups_choose(const state_summary *first, const state_summary *second, group_set *chosen)
{
    uint64_t size = first->size > second->size ? first->size : second->size;
    uint64_t most = 1 + (uint64_t)USUAL_EXCERPT_SIZE * GROUP_COUNT / size;
    uint32_t taken = 0;
    uint32_t left_out = 0;
    *chosen = (group_set){0};
    for (uint32_t group = 0; group < GROUP_COUNT; group++) {
        if (first->hashes[group] == second->hashes[group]) {
            continue;
        }
        if (taken++ < most) {
            chosen->bits[group / 8] |= (uint8_t)(1U << group % 8);
        } else {
            left_out++;
        }
    }
    return left_out;
}

static bool is_chosen(void *user, const iron_field *field)
{
    const group_set *chosen = user;
    return (chosen->bits[group_of(field) / 8] >> group_of(field) % 8 & 1) != 0;
}

void groups_excerpt(const byte_buffer *snapshot, const group_set *chosen, const iron_allocator *allocator,
                    byte_buffer *excerpt)
{
    group_set wanted = *chosen;
    excerpt->size = 0;
    if (snapshot->size > 0 && buffer_reserve(excerpt, allocator, snapshot->size)) {
        excerpt->size =
            history_snapshot_excerpt(snapshot->data, snapshot->size, NULL, 0, is_chosen, &wanted, excerpt->data);
    }
}
