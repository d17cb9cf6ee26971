/* One pass over a replay, which checks the order of its parts and notes where its chunks and keyframes are. */
#include "base/error.h"
#include "replay/replay.h"

#include "sim/history.h"

#include <inttypes.h>

/* What has been read past `scanned`. It counts only once it is whole. */
typedef struct scanner {
    iron_replay *replay;
    part_place next;
    uint64_t bytes;
    part part;
    iron_error *error;
} scanner;

static iron_result next_part(scanner *scan)
{
    iron_replay *replay = scan->replay;
    iron_result result = part_read(&replay->parts, &scan->next, &scan->part, scan->error);
    scan->bytes += scan->part.body.size;
    if (result == IRON_OK && scan->bytes > replay->options.max_bytes) {
        return error_set(scan->error, IRON_ERROR_LIMIT,
                         "the replay unpacks to more than the ceiling of %" PRIu64 " bytes", replay->options.max_bytes);
    }
    return result;
}

static iron_result damaged(const scanner *scan, const char *why)
{
    return part_damaged(scan->part.offset, why, scan->error);
}

static iron_result accept(scanner *scan, uint64_t *spent)
{
    iron_replay *replay = scan->replay;
    *spent += scan->part.stored_size;
    replay->scanned = scan->next;
    replay->scanned_bytes = scan->bytes;
    replay->info.total_bytes = scan->next.offset;
    return IRON_OK;
}

static iron_result add_bookmark(scanner *scan, byte_buffer *bookmarks, iron_tick tick)
{
    bookmark found = {tick, scan->replay->scanned, scan->next.previous};
    return buffer_append(bookmarks, scan->replay->allocator, &found, sizeof found) ? IRON_OK
                                                                                   : replay_out_of_memory(scan->error);
}

static bool hashes_fit(scanner *scan, const column_summary *chunk, uint8_t link[CHAIN_LINK_SIZE])
{
    reader *in = &scan->part.body;
    const uint8_t *last_link = read_bytes(in, CHAIN_LINK_SIZE);
    if (!last_link) {
        return false;
    }
    if (scan->replay->info.detail == IRON_DETAIL_COMPACT) {
        const uint8_t *bytes = read_bytes(in, chunk->ticks);
        memcpy(link, last_link, CHAIN_LINK_SIZE);
        return reader_done(in) && bytes[chunk->ticks - 1] == link[0];
    }
    memcpy(link, scan->replay->link, CHAIN_LINK_SIZE);
    for (uint32_t i = 0; i < chunk->ticks; i++) {
        history_extend_link(link, chunk->first_tick + i, read_u64(in));
    }
    return reader_done(in) && memcmp(link, last_link, CHAIN_LINK_SIZE) == 0;
}

static iron_result scan_hashes(scanner *scan, const column_summary *chunk)
{
    iron_replay *replay = scan->replay;
    iron_replay_info *info = &replay->info;
    uint8_t link[CHAIN_LINK_SIZE];
    iron_result result = next_part(scan);
    if (result != IRON_OK) {
        return result;
    }
    if (scan->part.kind != PART_HASHES || !hashes_fit(scan, chunk, link)) {
        return damaged(scan, "a chunk's hashes are missing or malformed");
    }
    if ((uint64_t)info->ticks + chunk->ticks > replay->options.max_ticks) {
        return error_set(scan->error, IRON_ERROR_LIMIT, "the replay is longer than the ceiling of %" PRIu64 " ticks",
                         replay->options.max_ticks);
    }
    result = add_bookmark(scan, &replay->chunks, chunk->first_tick);
    if (result != IRON_OK) {
        return result;
    }
    memcpy(replay->link, link, sizeof link);
    info->chunks++;
    info->ticks += chunk->ticks;
    info->last_tick += chunk->ticks;
    info->seats |= chunk->seats | chunk->joins;
    return accept(scan, &info->hash_bytes);
}

static iron_result scan_chunk(scanner *scan)
{
    iron_replay_info *info = &scan->replay->info;
    uint64_t change_bytes = 0;
    while (scan->part.kind == PART_CHANGES) {
        change_bytes += scan->part.stored_size;
        iron_result result = next_part(scan);
        if (result != IRON_OK) {
            return result;
        }
    }
    if (scan->part.kind != PART_INPUTS || (change_bytes > 0) != (info->detail == IRON_DETAIL_FULL)) {
        return damaged(scan, "a part is out of place");
    }
    uint64_t input_bytes = scan->part.stored_size;
    column_summary chunk = column_summary_read(&scan->part.body);
    if (scan->part.body.failed || chunk.first_tick != info->last_tick + 1) {
        return damaged(scan, "a chunk does not start at the next tick");
    }
    iron_result result = scan_hashes(scan, &chunk);
    if (result == IRON_OK) {
        info->change_bytes += change_bytes;
        info->input_bytes += input_bytes;
    }
    return result;
}

static iron_result scan_keyframe(scanner *scan)
{
    iron_replay *replay = scan->replay;
    keyframe_claim claim = keyframe_claim_of(&scan->part.body);
    if (scan->part.kind != PART_KEYFRAME || !claim.is_snapshot) {
        return damaged(scan, "a keyframe is missing or malformed");
    }
    if (replay->info.keyframes == 0 && replay->info.first_tick > 0) {
        memcpy(replay->link, claim.link, CHAIN_LINK_SIZE);
    }
    if (claim.tick != replay->info.last_tick || memcmp(claim.link, replay->link, CHAIN_LINK_SIZE) != 0 ||
        bookmark_after(&replay->keyframes, claim.tick)) {
        return damaged(scan, "a keyframe is not of the tick before it");
    }
    iron_result result = add_bookmark(scan, &replay->keyframes, claim.tick);
    replay->info.keyframes += result == IRON_OK;
    return result == IRON_OK ? accept(scan, &replay->info.keyframe_bytes) : result;
}

static iron_result scan_fork(scanner *scan)
{
    iron_replay_info *info = &scan->replay->info;
    reader *in = &scan->part.body;
    iron_fork kind = (iron_fork)part_read_up_to(in, IRON_FORK_CHOSEN);
    iron_tick tick = (iron_tick)part_read_up_to(in, INT64_MAX);
    if (!reader_done(in) || kind == IRON_FORK_NONE) {
        return damaged(scan, "the mark of a fork is malformed");
    }
    info->fork = kind;
    info->fork_tick = tick;
    return accept(scan, &info->index_bytes);
}

static iron_result scan_end(scanner *scan)
{
    iron_replay_info *info = &scan->replay->info;
    reader *in = &scan->part.body;
    uint64_t ticks = read_varint(in);
    uint64_t flags = part_read_up_to(in, END_REPAIRED | END_MATCH_OVER);
    uint64_t hash = read_u64(in);
    iron_name result = read_u64(in);
    iron_fix winner = read_signed(in);
    if (!reader_done(in) || ticks != (uint64_t)info->ticks) {
        return damaged(scan, "its end record does not fit its chunks");
    }
    scan->replay->has_end = true;
    info->repaired = (flags & END_REPAIRED) != 0;
    info->ended = (flags & END_MATCH_OVER) != 0;
    info->final_hash = hash;
    info->result = result;
    info->winner = winner;
    return accept(scan, &info->index_bytes);
}

/* The index's offsets are not used, so a replay that was compressed anew still reads. */
static iron_result scan_index(scanner *scan)
{
    iron_result result = next_part(scan);
    if (result != IRON_OK) {
        return result;
    }
    reader *in = &scan->part.body;
    uint64_t digest = read_u64(in);
    if (scan->part.kind != PART_INDEX || in->failed || digest != part_digest(in->data + in->at, in->size - in->at)) {
        return damaged(scan, "its index is missing or altered");
    }
    uint8_t byte = 0;
    size_t got = 0;
    result = part_read_stored(&scan->replay->parts, scan->next.offset, &byte, 1, &got, scan->error);
    if (result != IRON_OK || got > 0) {
        return result != IRON_OK ? result
                                 : part_damaged(scan->next.offset, "there are bytes after its end", scan->error);
    }
    scan->replay->info.index_bytes += scan->part.stored_size;
    scan->replay->info.total_bytes = scan->next.offset;
    return IRON_OK;
}

static iron_result scan_to_end(scanner *scan)
{
    while (!scan->replay->has_end) {
        iron_result result = next_part(scan);
        if (result == IRON_OK) {
            part_kind kind = scan->part.kind;
            result = kind == PART_END        ? scan_end(scan)
                     : kind == PART_FORK     ? scan_fork(scan)
                     : kind == PART_KEYFRAME ? scan_keyframe(scan)
                                             : scan_chunk(scan);
        }
        if (result != IRON_OK) {
            return result;
        }
    }
    return scan_index(scan);
}

iron_result replay_scan(iron_replay *self, iron_error *error)
{
    iron_error problem;
    scanner scan = {.replay = self, .next = self->scanned, .bytes = self->scanned_bytes, .error = &problem};
    iron_result result = scan_to_end(&scan);
    if (result == IRON_OK) {
        self->status.result = IRON_OK;
    } else if (result != IRON_ERROR_INCOMPLETE && result != IRON_ERROR_DAMAGED) {
        return error_set(error, result, "%s", problem.message);
    } else if (self->info.ticks == 0) {
        (void)error_set(&self->status, result, "%s; no tick can be read", problem.message);
    } else {
        (void)error_set(&self->status, result, "%s; ticks %" PRId64 " to %" PRId64 " can be read", problem.message,
                        self->info.first_tick, self->info.last_tick);
    }
    return IRON_OK;
}

static iron_result scan_header(scanner *scan)
{
    iron_replay *replay = scan->replay;
    iron_replay_info *info = &replay->info;
    iron_result result = next_part(scan);
    if (result == IRON_OK) {
        result = replay_header_read(&replay->header, &scan->part, replay->allocator, info, scan->error);
    }
    if (result != IRON_OK) {
        return result;
    }
    info->last_tick = info->first_tick - 1;
    info->seats = info->players == 0 ? 0 : UINT64_MAX >> (IRON_MAX_PLAYERS - info->players);
    return accept(scan, &info->header_bytes);
}

iron_result replay_scan_start(iron_replay *self, iron_error *error)
{
    scanner scan = {.replay = self, .error = error};
    iron_result result = scan_header(&scan);
    if (result == IRON_OK && (self->info.first_tick > 0 || self->info.detail == IRON_DETAIL_FULL)) {
        result = next_part(&scan);
        result = result == IRON_OK ? scan_keyframe(&scan) : result;
    }
    if (result == IRON_ERROR_INCOMPLETE) {
        uint64_t size = scan.next.offset + self->parts.stored.size;
        return size == 0 ? error_set(error, result, "the replay is empty")
                         : error_set(error, result,
                                     "the replay is incomplete: it stops at byte %" PRIu64 ", in its header", size);
    }
    return result;
}
