/* Worlds that are too large for the journal, for the room for events, or for a link. The worlds are scaled down, and
 * the limits with them. */
#define _POSIX_C_SOURCE 200809L

#include "tests/net/support.h"

#include "net/session.h"
#include "sim/history.h"

#include <unistd.h>

#define PLANTED_PATH "unit[1].health.base"

/* `count` units from tick `spawn`, each with `fields` attributes of random values. `each_tick` runs on every one. */
static iron_rules *crowd_rules_from(int spawn, uint32_t count, uint32_t fields, const char *each_tick)
{
    char text[4096];
    writer out = {(uint8_t *)text, sizeof text, 0};
    text_append(&out,
                "ironstep: 1\n"
                "limits: {units: %u, effects: %u, grants: 1, runs: 1, volumes: 1, cues: 1, entries: 1, ties: 1, "
                "parts: 1, work_per_tick: 1000000}\n"
                "input: {buttons: [attack], axes: [move_x, move_y, aim_x, aim_y]}\n"
                "tags: [beat]\n"
                "effects: {busy: {duration: infinite, period: 1t, on_execute: [%s]}}\n"
                "attributes: {health: {}",
                count, count, each_tick ? each_tick : "{event: beat}");
    for (uint32_t i = 0; i < fields; i++) {
        text_append(&out, ", a%u: {}", i);
    }
    text_append(&out, "}\nunits: {pawn: {effects: [%s], attributes: {health: 100", each_tick ? "busy" : "");
    for (uint32_t i = 0; i < fields; i++) {
        text_append(&out, ", a%u: 0", i);
    }
    text_append(&out, "}}}\nscript: [{at: %dt, repeat: %u, do: {spawn: pawn, attributes: {health: 100", spawn, count);
    for (uint32_t i = 0; i < fields; i++) {
        text_append(&out, ", a%u: \"random(0, 4000)\"", i);
    }
    text_append(&out, "}}}]\n");
    iron_rules *rules = NULL;
    iron_error error;
    if (iron_rules_load_sources(&(iron_source){"crowd.yaml", text, out.size}, 1, NULL, &rules, &error) != IRON_OK) {
        fail_msg("%s", error.message);
    }
    return rules;
}

static iron_rules *crowd_rules(uint32_t count, uint32_t fields, const char *each_tick)
{
    return crowd_rules_from(0, count, fields, each_tick);
}

static const char drift[] = "{change: a0, add: \"random(0, 1)\"}";

static void set_journals(star *match, size_t bytes)
{
    for (uint32_t node = 0; node < match->node_count; node++) {
        match->nodes[node].options.rewind_bytes = bytes;
    }
}

/* Returns the most ticks that node 1 had predicted at once. The match must run at full speed. */
static int64_t play_at_full_speed(star *match)
{
    const iron_session_info *info = match->nodes[1].info;
    int64_t deepest = 0;
    star_run_to(match, 1, 0);
    uint64_t start = match->turns;
    while (info->confirmed_tick < match->nodes[0].options.ticks - 1) {
        star_check(match, info->state != IRON_SESSION_ENDED);
        deepest = info->tick - info->confirmed_tick > deepest ? info->tick - info->confirmed_tick : deepest;
        star_run(match, 1);
    }
    star_check(match, match->turns - start <= (uint64_t)match->nodes[0].options.ticks + 2);
    return deepest;
}

TEST(a_full_journal_shortens_prediction_and_drops_nobody)
{
    /* A tick writes at least 50 cells, of 16 bytes each in the journal. One more tick than fits may be predicted. */
    static const size_t journals[] = {0, 2 * 50 * 16, 1 << 20};
    static const int64_t depths[][2] = {{1, 1}, {1, 3}, {5, 8}};
    iron_rules *rules = crowd_rules(50, 1, drift);
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        star *match = hosted(1, 2, 0, 90, star_conditions(100, 0));
        match->rules = rules;
        set_journals(match, journals[i]);
        star_start_players(match);
        int64_t deepest = play_at_full_speed(match);
        assert_in_range(deepest, depths[i][0], depths[i][1]);
        star_conclude(match, 0, 3);
    }
    iron_rules_destroy(rules);
}

TEST(a_right_prediction_stands_however_many_events_it_has)
{
    enum { UNITS = 20, TICKS = 90 };
    iron_rules *rules = crowd_rules(UNITS, 0, "{event: beat}");
    /* Too few for one tick; and enough for any tick, but not for a window of them. */
    for (uint32_t most = UNITS / 2; most <= 5 * UNITS; most *= 10) {
        star *match = hosted(2, 2, 0, TICKS, star_conditions(250, 0));
        match->rules = rules;
        set_windows(match, 30, 0);
        for (uint32_t node = 0; node < 2; node++) {
            match->nodes[node].silent = true;
            match->nodes[node].options.max_events = most;
        }
        star_start_players(match);
        assert_in_range(play_at_full_speed(match), 2, 2 * most / UNITS + 1);
        star_finish(match);
        assert_int_equal(match->nodes[1].info->rollbacks, 0);
        assert_int_equal(match->nodes[1].seen[IRON_RETRACTED], 0);
        assert_int_equal(match->nodes[1].seen[IRON_CONFIRMED], match->nodes[0].seen[IRON_CONFIRMED]);
        assert_int_equal(match->nodes[1].info->events_dropped, match->nodes[0].info->events_dropped);
        assert_int_equal(match->nodes[1].info->events_dropped > 0, most < UNITS);
        star_conclude(match, 0, 0);
    }
    iron_rules_destroy(rules);
}

/* ---- Desyncs ---- */

/* Runs until every node has the report, which must take under that long from the culprit's running the bad tick. */
static void await_reports(star *match, uint32_t culprit, iron_tick tick, uint64_t seconds)
{
    star_run_to(match, culprit, tick);
    uint64_t start = match->turns;
    for (uint32_t node = 0; node < match->node_count; node++) {
        while (match->nodes[node].info->desyncs == 0) {
            star_check(match, match->turns - start < seconds * STAR_SECOND);
            star_run(match, 1);
        }
        const iron_desync *desync = iron_session_desync(match->nodes[node].session);
        star_check(match, desync->tick == tick && desync->report && desync->report->tick == tick);
    }
}

static void check_planted_field_alone(const star *match, uint32_t node)
{
    const iron_report *report = iron_session_desync(match->nodes[node].session)->report;
    assert_int_equal(report->field_count + report->fields_dropped, 1);
    assert_string_equal(iron_report_field(report, 0)->path, PLANTED_PATH);
    assert_int_equal(iron_report_field(report, 0)->first_value, IRON_FIX(100));
    assert_int_equal(iron_report_field(report, 0)->second_value, IRON_FIX(100) + 1);
}

static star *start_desync(const iron_rules *rules, iron_role role, size_t journal_bytes, iron_tick tick,
                          const char *path)
{
    star *match = star_create(3, role, 2, 0);
    uint32_t culprit = match->node_count - 1;
    star_set_links(match, star_conditions(250, 5));
    match->rules = rules;
    match->records = false;
    set_journals(match, journal_bytes);
    star_start_players(match);
    star_run_to(match, culprit, 0);
    history_plant_fault((iron_world *)match->nodes[culprit].info->world, tick, path, 1);
    await_reports(match, culprit, tick, 3);
    return match;
}

/* Saves a node's report, and opens the replay of one side if that is among the files. */
static iron_replay *saved_replay(const star *match, uint32_t node, uint32_t side)
{
    static const char *const endings[] = {"-first.replay", "-second.replay", ".txt"};
    char folder[] = "/tmp/ironstep-XXXXXX";
    char path[64];
    iron_replay *replay = NULL;
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/it", folder);
    assert_int_equal(iron_session_save_desync(match->nodes[node].session, path, NULL), IRON_OK);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        (void)snprintf(path, sizeof path, "%s/it%s", folder, endings[i]);
        if (i == side) {
            (void)iron_replay_open_file(path, NULL, &replay, NULL);
        }
        (void)remove(path);
    }
    assert_int_equal(rmdir(folder), 0);
    return replay;
}

TEST(a_state_too_large_to_send_has_its_field_named_everywhere_and_each_side_keeps_its_replay)
{
    iron_rules *rules = crowd_rules(1000, 30, NULL);
    star *match = start_desync(rules, IRON_ROLE_RELAY, 1 << 20, 20, PLANTED_PATH);
    for (uint32_t node = 0; node < match->node_count; node++) {
        check_planted_field_alone(match, node);
        assert_int_equal(iron_session_desync(match->nodes[node].session)->report->fields_tick, 20);
        assert_true(iron_session_desync(match->nodes[node].session)->reproduces);
        assert_in_range(match->nodes[node].info->received_bytes, 0, 30000);
    }
    iron_replay *first = saved_replay(match, 1, 0);
    iron_replay *second = saved_replay(match, 2, 1);
    iron_report *report = NULL;
    assert_null(saved_replay(match, 1, 1));
    assert_int_equal(iron_replay_diff(first, second, &report, NULL), IRON_ERROR_DIVERGED);
    assert_int_equal(report->tick, 20);
    iron_report_destroy(report);
    iron_replay_destroy(first);
    iron_replay_destroy(second);
    star_destroy(match);
    iron_rules_destroy(rules);
}

TEST(a_replay_of_middling_size_is_held_back_only_in_a_large_world_over_a_long_round_trip)
{
    static const struct {
        uint32_t units, fields, rtt_ms, seconds;
        bool is_sent;
    } cases[] = {{1000, 13, 50, 3, true}, {1000, 13, 250, 3, false}, {999, 13, 250, 6, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        iron_rules *rules = crowd_rules(cases[i].units, cases[i].fields, NULL);
        star *match = hosted(3, 2, 0, 0, star_conditions(cases[i].rtt_ms, 5));
        match->rules = rules;
        match->records = false;
        star_start_players(match);
        star_run_to(match, 1, 0);
        history_plant_fault((iron_world *)match->nodes[1].info->world, 20, PLANTED_PATH, 1);
        await_reports(match, 1, 20, cases[i].seconds);
        check_planted_field_alone(match, 1);
        iron_replay *own = saved_replay(match, 1, 1);
        iron_replay *other = saved_replay(match, 1, 0);
        assert_in_range(iron_replay_describe(own)->total_bytes, 64 << 10, 96 << 10);
        assert_int_equal(other != NULL, cases[i].is_sent);
        iron_replay_destroy(own);
        iron_replay_destroy(other);
        star_destroy(match);
        iron_rules_destroy(rules);
    }
}

TEST(when_a_journal_has_lost_the_tick_the_fields_of_a_later_one_are_named)
{
    char text[2048];
    iron_rules *rules = crowd_rules(50, 1, drift);
    star *match = start_desync(rules, IRON_ROLE_HOST, 4096, 20, PLANTED_PATH);
    for (uint32_t node = 0; node < match->node_count; node++) {
        check_planted_field_alone(match, node);
        assert_int_equal(iron_session_desync(match->nodes[node].session)->report->fields_tick,
                         match->nodes[0].info->confirmed_tick);
    }
    iron_session_desync_text(match->nodes[1].session, text, sizeof text);
    assert_non_null(strstr(text, "a journal had lost that tick"));
    star_destroy(match);
    iron_rules_destroy(rules);
}

TEST(when_nearly_everything_differs_some_of_it_is_named)
{
    char text[4096];
    iron_rules *rules = crowd_rules_from(21, 600, 30, NULL);
    star *match = start_desync(rules, IRON_ROLE_HOST, 4096, 20, "world.random");
    const iron_report *report = iron_session_desync(match->nodes[1].session)->report;
    assert_string_equal(iron_report_field(report, 0)->path, "unit[1].a0.base");
    assert_int_equal(report->field_count, 1000);
    assert_in_range(report->fields_dropped, 1000, 600 * 30);
    iron_session_desync_text(match->nodes[1].session, text, sizeof text);
    assert_non_null(strstr(text, "and at least "));
    star_destroy(match);
    iron_rules_destroy(rules);
}

TEST(groups_past_what_is_quick_to_send_are_counted)
{
    state_summary first = {.size = 12 << 20};
    state_summary second = first;
    group_set chosen;
    for (uint32_t group = 8; group < 108; group++) {
        second.hashes[group] = 1;
    }
    /* A group is 12 KiB, so two make up the usual 24 KiB, and there is always one more. */
    assert_int_equal(groups_choose(&first, &second, &chosen), 97);
    assert_memory_equal(chosen.bits, ((group_set){{0, 0x07}}).bits, sizeof chosen.bits);
}

TEST(a_peer_that_goes_wrong_again_and_again_is_resynced_only_so_often)
{
    for (uint32_t culprit = 0; culprit < 2; culprit++) {
        star *match = hosted(4, 3, 0, 2000, star_conditions(40, 0));
        const iron_session_info *info = NULL;
        match->records = false;
        match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
        match->nodes[0].options.max_resyncs -= culprit;
        star_start_players(match);
        for (info = match->nodes[culprit].info; info->state != IRON_SESSION_ENDED; star_run(match, 1)) {
            if (info->world && info->confirmed_tick % 100 == 0) {
                history_plant_fault((iron_world *)info->world, info->confirmed_tick + 50, NULL, 1);
            }
        }
        assert_int_equal(info->end_reason, IRON_END_DESYNC);
        assert_int_equal(info->loads, 3 - culprit);
        assert_int_equal(info->desyncs, 4 - culprit);
        assert_true(culprit == 0 || strstr(info->end_message, "max_resyncs"));
        assert_int_equal(ticks_in(match, 2, STAR_SECOND) > 0, culprit != 0);
        star_destroy(match);
    }
}

TEST(a_peer_that_goes_wrong_only_now_and_then_is_resynced_every_time)
{
    enum { TICKS_APART = 62 * 60 };
    star *match = hosted(4, 3, 0, 3 * TICKS_APART, star_conditions(40, 0));
    match->records = false;
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[0].options.max_resyncs = 1;
    star_start_players(match);
    const iron_session_info *info = match->nodes[1].info;
    for (iron_tick next_fault = 100; info->state != IRON_SESSION_ENDED; star_run(match, 1)) {
        if (info->world && info->confirmed_tick >= next_fault - 50) {
            history_plant_fault((iron_world *)info->world, next_fault, NULL, 1);
            next_fault += TICKS_APART;
        }
    }
    assert_int_equal(info->end_reason, IRON_END_FINISHED);
    assert_int_equal(info->loads, 3);
    star_destroy(match);
}

/* ---- Joining late ---- */

static star *with_late_joiner(const iron_rules *rules, int64_t ticks)
{
    star *match = hosted(5, 1, 1, ticks, star_conditions(250, 5));
    match->rules = rules;
    match->nodes[0].options.seats = 2;
    star_start_players(match);
    star_run_to(match, 0, 5);
    star_start(match, 1);
    run_until_state(match, 1, IRON_SESSION_LOADING);
    return match;
}

TEST(a_snapshot_is_sent_compressed_and_its_progress_is_shown)
{
    iron_rules *rules = crowd_rules(300, 10, NULL);
    star *match = with_late_joiner(rules, 300);
    const iron_session_info *info = match->nodes[1].info;
    size_t plain = 0;
    uint64_t steps = 0;
    iron_world_save(match->nodes[0].info->world, NULL, 0, &plain, NULL);
    while (info->state == IRON_SESSION_LOADING) {
        uint64_t before = info->load_received_bytes;
        star_run(match, 1);
        assert_in_range(info->load_received_bytes, before, info->load_total_bytes);
        steps += info->load_received_bytes > before;
    }
    assert_true(steps > 1 && info->loads == 1 && info->load_received_bytes == info->load_total_bytes);
    assert_in_range(info->load_total_bytes, 300 * 10 * 4, plain * 9 / 10); /* each random value takes four bytes */
    star_conclude(match, 0, 1);
    iron_rules_destroy(rules);
}

static bool lose_pieces(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)match;
    (void)node;
    (void)link;
    (void)size;
    return datagram[0] != WIRE_PIECE;
}

static void check_join_fails(star *match, const char *words)
{
    assert_int_equal(match->nodes[1].info->end_reason, IRON_END_FAILED);
    assert_non_null(strstr(match->nodes[1].info->end_message, words));
    assert_non_null(strstr(match->nodes[0].last_notice, words));
    assert_int_equal(ticks_in(match, 0, 10), 10);
    star_destroy(match);
}

TEST(a_join_whose_snapshot_never_arrives_fails_and_says_so)
{
    star *match = with_late_joiner(star_rules(), 9000);
    match->tap = lose_pieces;
    star_run(match, 16 * STAR_SECOND);
    check_join_fails(match, "the snapshot has stopped arriving");
}

TEST(a_join_that_play_keeps_outrunning_fails_and_says_so)
{
    const iron_command smite = {iron_name_of("smite"), IRON_HOST, 0, {INT64_MAX, INT64_MAX, INT64_MAX, INT64_MAX}};
    star *match = with_late_joiner(star_rules(), 9000);
    match->tap = lose_pieces;
    while (match->nodes[1].info->state != IRON_SESSION_ENDED) {
        while (iron_session_command(match->nodes[0].session, &smite, NULL) == IRON_OK) {
        }
        star_run(match, 1);
        assert_in_range(match->turns, 0, 10 * STAR_SECOND);
    }
    check_join_fails(match, "play outruns the snapshot");
}

/* ---- A link that dies one way ---- */

static bool lose_to_one_node(star *match, star_node *node, uint32_t link, const uint8_t *datagram, size_t size)
{
    (void)datagram;
    (void)size;
    return node != match->user || link != 0;
}

TEST(a_player_whose_link_dies_in_one_direction_keeps_the_seat)
{
    for (uint32_t deaf = 0; deaf < 2; deaf++) {
        star *match = hosted(6, 2, 1, 600, star_conditions(40, 0));
        match->nodes[0].options.timeout_ms = match->nodes[1].options.timeout_ms = 1000;
        star_start_players(match);
        star_run_to(match, 0, 20);
        match->tap = lose_to_one_node;
        match->user = &match->nodes[deaf];
        run_until_state(match, 1, IRON_SESSION_ENDED);
        star_run(match, 5);
        assert_int_equal(match->nodes[1].info->end_reason, IRON_END_LOST);
        assert_string_equal(match->nodes[0].last_notice, "player 1 timed out");
        star_start(match, 2);
        star_run(match, STAR_SECOND);
        assert_int_equal(match->nodes[2].info->end_reason, IRON_END_REFUSED);
        match->tap = NULL;
        star_start(match, 1);
        star_finish(match);
        assert_int_equal(match->nodes[1].info->seat, 1);
        assert_int_equal(match->nodes[1].info->end_reason, IRON_END_FINISHED);
        star_conclude(match, 0, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_journal_shortens_prediction_and_drops_nobody),
        cmocka_unit_test(a_right_prediction_stands_however_many_events_it_has),
        cmocka_unit_test(a_state_too_large_to_send_has_its_field_named_everywhere_and_each_side_keeps_its_replay),
        cmocka_unit_test(a_replay_of_middling_size_is_held_back_only_in_a_large_world_over_a_long_round_trip),
        cmocka_unit_test(when_a_journal_has_lost_the_tick_the_fields_of_a_later_one_are_named),
        cmocka_unit_test(when_nearly_everything_differs_some_of_it_is_named),
        cmocka_unit_test(groups_past_what_is_quick_to_send_are_counted),
        cmocka_unit_test(a_peer_that_goes_wrong_again_and_again_is_resynced_only_so_often),
        cmocka_unit_test(a_peer_that_goes_wrong_only_now_and_then_is_resynced_every_time),
        cmocka_unit_test(a_snapshot_is_sent_compressed_and_its_progress_is_shown),
        cmocka_unit_test(a_join_whose_snapshot_never_arrives_fails_and_says_so),
        cmocka_unit_test(a_join_that_play_keeps_outrunning_fails_and_says_so),
        cmocka_unit_test(a_player_whose_link_dies_in_one_direction_keeps_the_seat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
