/* What the session's test programs include. */
#ifndef TESTS_NET_SUPPORT_H
#define TESTS_NET_SUPPORT_H

#include "tests/support/star.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **unused __attribute__((unused)))

static inline uint64_t first_seats(uint32_t count)
{
    return count == IRON_MAX_PLAYERS ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

/* A match that a player hosts, not yet started. */
static inline star *hosted(uint64_t seed, uint32_t players, uint32_t spare_nodes, int64_t ticks,
                           iron_netsim_conditions links)
{
    star *match = star_create(seed, IRON_ROLE_HOST, players, spare_nodes);
    match->nodes[0].options.ticks = ticks;
    star_set_links(match, links);
    return match;
}

static inline void set_windows(star *match, uint32_t window, int32_t input_delay)
{
    for (uint32_t node = 0; node < match->node_count; node++) {
        match->nodes[node].options.window = window;
        match->nodes[node].options.input_delay = input_delay;
    }
}

static inline void cut_link(star *match, uint32_t node)
{
    iron_netsim_conditions cut = star_conditions(0, 0);
    cut.partitioned = true;
    star_set_link(match, node, cut);
}

/* Fills the sequencer's uplink. It goes down the last link, which has nobody at its end. */
static inline void send_other_traffic(star *match, uint32_t bytes)
{
    static const uint8_t filler[1000 - IRON_DATAGRAM_OVERHEAD];
    for (uint32_t sent = 0; sent < bytes; sent += 1000) {
        iron_netsim_send(match->links, match->node_count - 1, false, filler, sizeof filler);
    }
}

static inline void run_until_state(star *match, uint32_t node, iron_session_state state)
{
    for (uint32_t turn = 0; match->nodes[node].info->state != state; turn++) {
        star_check(match, turn < 60 * STAR_SECOND);
        star_run(match, 1);
    }
}

/* How many ticks a node's world advances in these turns. */
static inline int64_t ticks_in(star *match, uint32_t node, uint32_t turns)
{
    iron_tick before = match->nodes[node].info->tick;
    star_run(match, turns);
    return match->nodes[node].info->tick - before;
}

/* How many times a seat joins, or leaves, in a node's first replay, and the last tick in which it does. */
static inline uint32_t count_moves(const star *match, uint32_t node, uint32_t seat, bool joins, iron_tick *last)
{
    iron_replay *replay = star_replay(match, node, 0);
    const iron_replay_info *info = iron_replay_describe(replay);
    uint32_t count = 0;
    for (iron_tick tick = info->first_tick; tick <= info->last_tick; tick++) {
        const iron_frame *frame = NULL;
        star_check(match, iron_replay_frame(replay, tick, &frame, NULL) == IRON_OK);
        if ((joins ? frame->joins : frame->leaves) >> seat & 1) {
            count++;
            *(last ? last : &(iron_tick){0}) = tick;
        }
    }
    iron_replay_destroy(replay);
    return count;
}

#endif
