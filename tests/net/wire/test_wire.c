/* Datagrams that are cut, damaged, old or malformed. */
#include "tests/net/support.h"

#include "net/session.h"

enum { MOST_KEPT = 4096 };

typedef struct kept_datagram {
    uint32_t node, link;
    size_t size;
    uint8_t bytes[IRON_MAX_DATAGRAM];
} kept_datagram;

typedef struct capture {
    uint32_t count, by_type[WIRE_RECEIPT + 1];
    uint64_t digest;
    kept_datagram kept[MOST_KEPT];
} capture;

static void deliver_refused(star *match, const star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    /* On the heap, where a read past the end is seen. */
    uint8_t *exact = malloc(size + (size == 0));
    assert_non_null(exact);
    memcpy(exact, datagram, size);
    star_check(match, !iron_session_receive(node->session, link, exact, size, node->session->caller_us));
    free(exact);
}

static bool keep(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    capture *seen = match->user;
    seen->by_type[datagram[0]]++;
    for (size_t i = 0; i < size; i++) {
        seen->digest = seen->digest * 1000003 + datagram[i] + match->turns;
    }
    if (seen->count < MOST_KEPT) {
        kept_datagram *copy = &seen->kept[seen->count++];
        *copy = (kept_datagram){(uint32_t)(node - match->nodes), link, size, {0}};
        memcpy(copy->bytes, datagram, size);
    }
    return true;
}

static bool damage_first(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    uint8_t changed[IRON_MAX_DATAGRAM + 1] = {0};
    memcpy(changed, datagram, size);
    for (size_t i = 0; i < size; i++) {
        deliver_refused(match, node, link, datagram, i);
        changed[i] ^= (uint8_t)(1 << (i + match->turns) % 8);
        deliver_refused(match, node, link, changed, size);
        changed[i] = datagram[i];
    }
    deliver_refused(match, node, link, changed, size + 1);
    deliver_refused(match, node, node->info->link_count, datagram, size);
    return keep(match, node, link, datagram, size);
}

/* It has a late join, a kick and a desync, and so every type of datagram. */
static capture *play_eventful_match(uint64_t seed, star_tap *tap)
{
    capture *seen = calloc(1, sizeof *seen);
    star *match = hosted(seed, 3, 1, 260, star_conditions(60, 5));
    match->user = seen;
    match->tap = tap;
    match->nodes[0].options.seats = 4;
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[2].options.corrupt_tick = 120;
    star_start_players(match);
    star_run_to(match, 0, 30);
    star_start(match, 3);
    star_run_to(match, 0, 220);
    assert_int_equal(iron_session_kick(match->nodes[0].session, 3, NULL), IRON_OK);
    star_finish(match);
    star_check_offline(match, 0, 3);
    star_destroy(match);
    return seen;
}

TEST(every_prefix_and_flipped_bit_is_refused_and_changes_nothing)
{
    capture *plain = play_eventful_match(1, keep);
    capture *damaged = play_eventful_match(1, damage_first);
    for (size_t type = WIRE_HELLO; type <= WIRE_RECEIPT; type++) {
        assert_true(damaged->by_type[type] > 0);
    }
    assert_int_equal(damaged->count, plain->count);
    assert_int_equal(damaged->digest, plain->digest);
    free(plain);
    free(damaged);
}

static void deliver_again(star *match, const kept_datagram *old, bool must_be_refused)
{
    iron_session *session = match->nodes[old->node].session;
    if (session) {
        bool taken = iron_session_receive(session, old->link, old->bytes, old->size, session->caller_us);
        /* A greeting gets a challenge, which its sender is no longer there to answer. */
        star_check(match, !taken || !must_be_refused || old->bytes[0] == WIRE_HELLO);
    }
}

TEST(one_matchs_datagrams_do_nothing_to_the_next)
{
    capture *old = play_eventful_match(2, keep);
    star *match = hosted(3, 3, 1, 200, star_conditions(60, 0));
    match->nodes[0].options.seats = 4;
    star_start_players(match);
    for (uint32_t round = 0; round < 12; round++) {
        for (uint32_t i = 0; i < old->count; i++) {
            deliver_again(match, &old->kept[i], true);
        }
        star_run(match, round * 3 + 1);
    }
    assert_int_equal(iron_session_link(match->nodes[0].session, 2)->state, IRON_LINK_FREE);
    star_conclude(match, 0, 7);
    free(old);
}

TEST(a_connections_own_old_datagrams_do_nothing_to_it_or_the_next)
{
    capture *seen = calloc(1, sizeof *seen);
    star *match = hosted(4, 3, 0, 400, star_conditions(60, 0));
    match->user = seen;
    match->tap = keep;
    star_start_players(match);
    star_run_to(match, 0, 50);
    star_start(match, 2);
    star_run_to(match, 2, 100);
    while (match->nodes[0].info->state == IRON_SESSION_RUNNING) {
        for (int i = 0; i < 30; i++) {
            deliver_again(match, &seen->kept[star_random(match, 0, seen->count - 1)], false);
        }
        star_run(match, 1);
    }
    star_finish(match);
    assert_int_equal(match->nodes[2].info->end_reason, IRON_END_FINISHED);
    assert_int_equal(match->nodes[2].info->loads, 1);
    star_conclude(match, 0, 3);
    free(seen);
}

TEST(a_datagram_from_an_earlier_lap_of_the_offsets_is_refused)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint8_t storage[16] = {0};
    outbox out = {storage, sizeof storage, 0};
    channel ends[2] = {{.out = &out}, {.out = &out}};
    channel_data data;
    channel_restart(&ends[0], true, 77, 0);
    channel_restart(&ends[1], false, 77, 0);
    writer bytes = channel_begin_data(&ends[0], datagram, false);
    size_t size = channel_finish_data(&ends[0], &bytes);
    assert_true(channel_open_data(&ends[1], datagram, size, &data));
    assert_false(channel_open_data(&ends[0], datagram, size, &data));
    ends[1].in.end = 65536;
    assert_false(channel_open_data(&ends[1], datagram, size, &data));
}

static void add_record(outbox *box, bool is_order, const char *bytes, size_t size)
{
    outbox_add_record(box, is_order, &(writer){(uint8_t *)bytes, size, size});
}

TEST(a_player_whose_input_is_malformed_is_dropped_alone)
{
    static const struct {
        bool is_order;
        const char *bytes;
        size_t size;
    } records[] = {{false, "\x42", 1},
                   {false, "\x02\x04", 2},
                   {false, "\xc2\x07", 2},
                   {true, "\x03\0\0\0\x01", 5},
                   {true, "\x04\0\0\0\x7f", 5}};
    for (size_t i = 0; i < COUNT_OF(records); i++) {
        star *match = hosted(i, 3, 0, 100, star_conditions(20, 0));
        star_start_players(match);
        star_run_to(match, 0, 20);
        add_record(&match->nodes[2].session->peer->out, records[i].is_order, records[i].bytes, records[i].size);
        star_finish(match);
        assert_string_equal(match->nodes[2].info->end_message, "player 2 broke the protocol: its input is malformed");
        star_kill(match, 2);
        star_conclude(match, 0, 3);
    }
}

TEST(a_stream_that_is_malformed_ends_the_session_with_a_whole_replay)
{
    star *match = star_create(5, IRON_ROLE_RELAY, 2, 0);
    star_start_players(match);
    star_run_to(match, 0, 20);
    add_record(&match->nodes[0].session->sequencer->stream, false, "\x45", 1);
    star_finish(match);
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_FAILED);
    assert_non_null(strstr(match->nodes[1].info->end_message, "its stream is malformed"));
    star_check_offline(match, 1, 0);
    star_destroy(match);
}

/* The example in docs/internals/wire.md. */
TEST(a_frame_is_written_as_documented)
{
    static const uint8_t expected[] = {0x42, 0x01, 0x0d, 0x05, 0x7f, 0xff, 0xc0, 0x09, 1, 0, 0, 0, 0, 0, 0, 0, 0x03};
    static iron_frame frame = {
        .joins = 4, .inputs[1] = {5, {127, -1}}, .command_count = 1, .commands[0] = {1, IRON_HOST, 0, {-2}}};
    static iron_frame read;
    uint8_t bytes[64];
    writer out = {bytes, sizeof bytes, 0};
    stream_write_frame(&out, NULL, &frame, 3);
    assert_int_equal(out.size, sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);
    assert_true(stream_read_frame(&(reader){bytes, out.size, 0, false}, &read, 3));
    assert_memory_equal(&read, &frame, sizeof frame);
}

TEST(text_from_the_wire_is_printable_and_whole)
{
    static const char *const cases[][2] = {{"a\x1b[2Jb\n", "a?[2Jb?"},
                                           {"\xe5\x89\x91\xc2\x9b", "\xe5\x89\x91??"},
                                           {"\xed\xa0\x80\xff\xc0\xaf", "??????"},
                                           {"abcde\xf0\x9f\x97\xa1", "abcde"},
                                           {"\xe5\x89", "??"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[8];
        wire_copy_text(text, sizeof text, cases[i][0], strlen(cases[i][0]));
        assert_string_equal(text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_and_flipped_bit_is_refused_and_changes_nothing),
        cmocka_unit_test(one_matchs_datagrams_do_nothing_to_the_next),
        cmocka_unit_test(a_connections_own_old_datagrams_do_nothing_to_it_or_the_next),
        cmocka_unit_test(a_datagram_from_an_earlier_lap_of_the_offsets_is_refused),
        cmocka_unit_test(a_player_whose_input_is_malformed_is_dropped_alone),
        cmocka_unit_test(a_stream_that_is_malformed_ends_the_session_with_a_whole_replay),
        cmocka_unit_test(a_frame_is_written_as_documented),
        cmocka_unit_test(text_from_the_wire_is_printable_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
