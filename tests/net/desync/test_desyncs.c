#define _POSIX_C_SOURCE 200809L

#include "tests/net/support.h"

#include "sim/history.h"

#include <unistd.h>

#define PLANTED_PATH "unit[1].health.base"

static star *corrupted(uint64_t seed, iron_role role, uint32_t players, uint32_t node, iron_tick tick)
{
    star *match = star_create(seed, role, players, 1);
    star_set_links(match, star_conditions(250, 20));
    match->nodes[0].options.ticks = 200;
    match->nodes[node].options.corrupt_tick = tick;
    match->nodes[node].options.build = "odd one";
    return match;
}

static const iron_desync *check_report(const star *match, uint32_t node, iron_tick tick, uint64_t at_fault)
{
    const iron_desync *desync = iron_session_desync(match->nodes[node].session);
    star_check(match, desync && match->nodes[node].info->desyncs == 1);
    star_check(match, desync->tick == tick && desync->at_fault == at_fault);
    star_check(match, desync->report && desync->report->tick == tick && desync->report->field_count > 0);
    star_check(match, desync->report_error.result == IRON_OK);
    return desync;
}

static const iron_mismatch *find_field(const iron_desync *desync, const char *path)
{
    const iron_mismatch *field = NULL;
    for (uint32_t i = 0; (field = iron_report_field(desync->report, i)) != NULL && strcmp(field->path, path) != 0;
         i++) {
    }
    return field;
}

static void check_stopped_by(star *match, iron_tick tick, iron_verdict verdict, uint64_t at_fault)
{
    star_finish(match);
    for (uint32_t node = 0; node < match->node_count && match->nodes[node].session; node++) {
        const iron_desync *desync = check_report(match, node, tick, at_fault);
        const iron_mismatch *field = find_field(desync, PLANTED_PATH);
        star_check(match, desync->verdict == verdict && match->nodes[node].info->end_reason == IRON_END_DESYNC);
        star_check(match, field && llabs(field->second_value - field->first_value) == 1);
    }
}

TEST(a_field_altered_at_any_tick_is_named_to_everyone_at_250_ms_and_a_fifth_lost)
{
    enum { TICKS = 80 }; /* more than the evidence shows */
    for (uint32_t i = 0; i < TICKS; i++) {
        uint32_t culprit = i % 3;
        star *match = corrupted(i, IRON_ROLE_HOST, 3, culprit, i);
        match->nodes[0].options.ticks = TICKS;
        set_windows(match, i % 2 ? 0 : 20, IRON_AUTOMATIC_DELAY);
        star_start_players(match);
        check_stopped_by(match, i, IRON_VERDICT_MAJORITY, UINT64_C(1) << culprit);
        const iron_desync *desync = iron_session_desync(match->nodes[1].session);
        assert_int_equal(desync->second->seat, culprit);
        assert_string_equal(desync->second->build, "odd one");
        assert_string_equal(desync->first->library, IRON_VERSION);
        assert_true(strlen(desync->first->platform) > 0);
        star_check_offline(match, culprit == 0, 0);
        star_destroy(match);
    }
}

TEST(with_two_players_nobody_is_blamed)
{
    for (uint32_t relayed = 0; relayed < 2; relayed++) {
        star *match = corrupted(relayed, relayed ? IRON_ROLE_RELAY : IRON_ROLE_HOST, 2, 1 + relayed, 77);
        star_start_players(match);
        check_stopped_by(match, 77, IRON_VERDICT_UNDECIDED, 0);
        assert_int_equal(iron_session_desync(match->nodes[0].session)->differing, 2);
        star_destroy(match);
    }
}

TEST(a_referee_decides_even_against_a_majority)
{
    star *match = corrupted(3, IRON_ROLE_REFEREE, 3, 1, 77);
    match->nodes[3].options.corrupt_tick = 77;
    star_start_players(match);
    check_stopped_by(match, 77, IRON_VERDICT_REFEREE, 5);
    assert_int_equal(iron_session_desync(match->nodes[2].session)->first->seat, -1);
    star_destroy(match);
}

/* The culprit's hashes are held up while its input is not waited for, so play runs as far on as it ever can. */
TEST(with_default_options_and_the_worst_lag_the_field_is_named)
{
    for (uint32_t seconds = 3; seconds <= 6; seconds += 3) {
        star *match = corrupted(4, IRON_ROLE_HOST, 3, 2, 100);
        match->nodes[0].options.ticks = 2000;
        match->nodes[0].options.deadline_ms = 100;
        match->nodes[0].options.history_ticks = seconds == 3 ? 256 : 600;
        star_start_players(match);
        star_run_to(match, 0, 95);
        cut_link(match, 2);
        star_run(match, seconds * STAR_SECOND);
        star_set_link(match, 2, star_conditions(250, 20));
        check_stopped_by(match, 100, IRON_VERDICT_MAJORITY, 4);
        assert_true(match->nodes[0].info->confirmed_tick > 100 + seconds * STAR_SECOND);
        star_destroy(match);
    }
}

TEST(play_waits_rather_than_outrun_the_journal)
{
    star *match = corrupted(5, IRON_ROLE_HOST, 3, 2, 100);
    match->nodes[0].options.history_ticks = 8;
    star_start_players(match);
    while (match->nodes[0].info->state != IRON_SESSION_ENDED) {
        assert_in_range(match->nodes[0].info->confirmed_tick - match->nodes[0].info->agreed_tick, 0, 8);
        star_run(match, 1);
    }
    check_stopped_by(match, 100, IRON_VERDICT_MAJORITY, 4);
    star_destroy(match);
}

TEST(a_state_altered_once_is_said_not_to_reproduce)
{
    char text[1024];
    star *match = corrupted(6, IRON_ROLE_HOST, 3, 1, 40);
    star_start_players(match);
    check_stopped_by(match, 40, IRON_VERDICT_MAJORITY, 2);
    const iron_desync *desync = iron_session_desync(match->nodes[2].session);
    assert_false(desync->reproduces);
    assert_int_equal(desync->first->rerun, IRON_RERUN_SAME);
    assert_int_equal(desync->second->rerun, IRON_RERUN_DIFFERENT);
    size_t length = iron_session_desync_text(match->nodes[2].session, text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_non_null(strstr(text, "desync at tick 40: player 1 at fault, by majority\n"));
    assert_non_null(strstr(text, "it does not reproduce"));
    assert_non_null(strstr(text, PLANTED_PATH ": first "));
    assert_int_equal(iron_session_desync_text(match->nodes[2].session, text, 7), length);
    assert_string_equal(text, "desync");
    /* The re-run must not have healed what the peer claimed. */
    assert_int_equal(iron_world_describe(match->nodes[1].info->world)->hash, match->nodes[1].info->confirmed_hash);
    assert_int_not_equal(match->nodes[1].info->confirmed_hash, match->nodes[0].info->confirmed_hash);
    star_destroy(match);
}

TEST(a_peer_that_always_computes_otherwise_is_said_to_reproduce)
{
    star *match = corrupted(7, IRON_ROLE_HOST, 3, 1, -1);
    star_start_players(match);
    star_run_to(match, 1, 0);
    history_plant_fault((iron_world *)match->nodes[1].info->world, 90, "unit[2].mana.base", -5);
    star_finish(match);
    const iron_desync *desync = check_report(match, 0, 90, 2);
    const iron_mismatch *field = find_field(desync, "unit[2].mana.base");
    assert_true(desync->reproduces);
    assert_true(field && field->first_value - field->second_value == 5);
    star_destroy(match);
}

/* It counts its calls outside the world, so no two runs of tick 123 are alike. */
static iron_fix count_calls(iron_call *call, const iron_fix *arguments)
{
    static iron_fix calls;
    (void)arguments;
    if (iron_call_describe(call)->tick == 123) {
        iron_call_add(call, (iron_unit){1}, iron_name_of("cheers"), ++calls);
    }
    return 0;
}

static void declare_counter(iron_extension_builder *builder)
{
    iron_declare_system(builder, "count_calls", IRON_PHASE_MOVEMENT, count_calls);
}

TEST(an_extension_that_is_not_deterministic_is_caught_at_its_tick)
{
    static const iron_extension counter = {sizeof counter, "counter", 1, .declare = declare_counter};
    const iron_extension *const offered[] = {&counter};
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = offered;
    options.extension_count = 1;
    iron_rules *rules = star_rules_with("extensions: [counter]\n", &options);
    star *match = corrupted(8, IRON_ROLE_HOST, 4, 0, -1);
    match->rules = rules;
    star_start_players(match);
    star_finish(match);
    for (uint32_t node = 0; node < 4; node++) {
        const iron_desync *desync = check_report(match, node, 123, 0);
        assert_non_null(find_field(desync, "unit[1].cheers.base"));
        assert_int_equal(desync->differing, 14);
        assert_int_equal(desync->first->rerun, IRON_RERUN_DIFFERENT);
    }
    star_destroy(match);
    iron_rules_destroy(rules);
}

TEST(one_call_saves_files_that_diff_reads)
{
    static const char *const endings[] = {"-first.replay", "-second.replay", ".txt"};
    char folder[] = "/tmp/ironstep-XXXXXX";
    char paths[3][64];
    iron_replay *replays[2];
    iron_report *report = NULL;
    iron_error error;
    star *match = corrupted(9, IRON_ROLE_RELAY, 3, 3, 150);
    star_start_players(match);
    assert_int_equal(iron_session_save_desync(match->nodes[0].session, "unused", NULL), IRON_ERROR_ARGUMENT);
    check_stopped_by(match, 150, IRON_VERDICT_MAJORITY, 4);
    assert_non_null(mkdtemp(folder));
    (void)snprintf(paths[0], sizeof paths[0], "%s/absent/it", folder);
    assert_int_equal(iron_session_save_desync(match->nodes[0].session, paths[0], &error), IRON_ERROR_IO);
    assert_non_null(strstr(error.message, "absent/it.txt"));
    (void)snprintf(paths[0], sizeof paths[0], "%s/it", folder);
    assert_int_equal(iron_session_save_desync(match->nodes[0].session, paths[0], NULL), IRON_OK);
    for (size_t i = 0; i < 3; i++) {
        (void)snprintf(paths[i], sizeof paths[i], "%s/it%s", folder, endings[i]);
        assert_true(i == 2 || iron_replay_open_file(paths[i], NULL, &replays[i], NULL) == IRON_OK);
        assert_int_equal(remove(paths[i]), 0);
    }
    assert_int_equal(rmdir(folder), 0);
    assert_int_equal(iron_replay_diff(replays[0], replays[1], &report, NULL), IRON_ERROR_DIVERGED);
    assert_int_equal(report->tick, 150);
    assert_int_equal(report->causes, IRON_CAUSE_STATE);
    assert_int_equal(iron_replay_verify(replays[0], NULL, NULL, NULL), IRON_OK);
    assert_int_equal(iron_replay_verify(replays[1], NULL, NULL, NULL), IRON_ERROR_DIVERGED);
    iron_report_destroy(report);
    iron_replay_destroy(replays[0]);
    iron_replay_destroy(replays[1]);
    star_destroy(match);
}

static void check_all_finished_but(star *match, uint32_t dropped, uint32_t witness)
{
    star_finish(match);
    for (uint32_t node = 0; node < match->node_count && match->nodes[node].session; node++) {
        star_check(match,
                   match->nodes[node].info->end_reason == (node == dropped ? IRON_END_DESYNC : IRON_END_FINISHED));
    }
    star_check(match, match->nodes[0].info->agreed_tick == match->nodes[0].options.ticks - 1);
    star_check_offline(match, witness, 0);
}

TEST(the_peer_at_fault_can_be_dropped)
{
    star *match = corrupted(10, IRON_ROLE_HOST, 3, 2, 50);
    match->nodes[0].options.remedy = IRON_REMEDY_DROP;
    star_start_players(match);
    check_all_finished_but(match, 2, 0);
    check_report(match, 2, 50, 4);
    assert_int_equal(count_moves(match, 1, 2, false, NULL), 1);
    star_destroy(match);
}

TEST(the_peer_at_fault_can_be_resynced_even_if_it_is_the_host)
{
    for (uint32_t culprit = 0; culprit < 3; culprit++) {
        star *match = corrupted(11, culprit == 2 ? IRON_ROLE_RELAY : IRON_ROLE_HOST, 3, culprit, 50);
        const star_node *node = &match->nodes[culprit];
        match->nodes[0].options.ticks = 600;
        match->nodes[0].options.remedy = culprit == 0 ? IRON_REMEDY_DROP : IRON_REMEDY_RESYNC;
        star_start_players(match);
        check_all_finished_but(match, STAR_NODES, culprit == 1 ? 0 : 1);
        check_report(match, culprit, 50, UINT64_C(1) << node->info->seat);
        assert_int_equal(node->info->loads, 1);
        assert_int_equal(node->recording_count, 2);
        assert_int_equal(node->info->confirmed_tick, 599);
        assert_int_equal(count_moves(match, culprit == 1 ? 0 : 1, (uint32_t)node->info->seat, false, NULL), 0);
        star_destroy(match);
    }
}

/* A match under a deadline whose remedy is a resync, with the links of the nodes in `lagging` cut before tick 100. */
static star *with_laggards(uint64_t seed, iron_role role, uint32_t players, uint32_t lagging)
{
    star *match = corrupted(seed, role, players, 0, -1);
    match->nodes[0].options.ticks = 2000;
    match->nodes[0].options.deadline_ms = 100;
    match->nodes[0].options.history_ticks = 64;
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[players + (role != IRON_ROLE_HOST)].options.role = IRON_ROLE_SPECTATOR;
    star_start_players(match);
    star_run_to(match, 0, 90);
    for (uint32_t node = 1; node < match->node_count; node++) {
        if (lagging >> node & 1) {
            cut_link(match, node);
        }
    }
    return match;
}

static void corrupt_at(star *match, uint32_t node, iron_tick tick)
{
    history_plant_fault((iron_world *)match->nodes[node].info->world, tick, NULL, 1);
    match->nodes[node].recordings[0].diverges = true;
}

static void check_only_these_were_resynced(star *match, uint32_t players, uint32_t culprits, uint32_t witness)
{
    uint32_t first = match->nodes[0].options.role != IRON_ROLE_HOST;
    check_all_finished_but(match, STAR_NODES, witness);
    for (uint32_t node = first; node < first + players; node++) {
        const iron_desync *desync = iron_session_desync(match->nodes[node].session);
        star_check(match, desync && match->nodes[node].info->desyncs == 1 && desync->tick == 250);
        star_check(match, desync->verdict == IRON_VERDICT_MAJORITY && desync->at_fault == culprits >> first);
        star_check(match, match->nodes[node].info->loads == (culprits >> node & 1));
    }
    star_destroy(match);
}

TEST(those_who_lagged_past_the_history_still_have_their_say)
{
    static const struct {
        iron_role role;
        uint32_t players, lagging, culprits, witness; /* bits and numbers of nodes */
    } cases[] = {
        {IRON_ROLE_HOST, 3, 4, 1, 1},   /* the two who kept up are split */
        {IRON_ROLE_HOST, 3, 6, 1, 1},   /* the host, cut off from all, agreed with itself */
        {IRON_ROLE_RELAY, 3, 12, 2, 2}, /* as did one player */
        {IRON_ROLE_HOST, 5, 28, 3, 2},  /* two went wrong alike */
        {IRON_ROLE_HOST, 5, 24, 3, 2},  /* and outvoted the third who kept up */
        {IRON_ROLE_HOST, 3, 6, 4, 1},   /* one of the laggards is wrong */
    };
    for (uint32_t seed = 0; seed < 3 * sizeof cases / sizeof *cases; seed++) {
        uint32_t i = seed / 3;
        star *match = with_laggards(seed, cases[i].role, cases[i].players, cases[i].lagging);
        for (uint32_t node = 0; node <= cases[i].players; node++) {
            if (cases[i].culprits >> node & 1) {
                corrupt_at(match, node, 250);
            }
        }
        star_run(match, 8 * STAR_SECOND);
        star_set_links(match, star_conditions(250, 20));
        check_only_these_were_resynced(match, cases[i].players, cases[i].culprits, cases[i].witness);
    }
}

TEST(a_spectator_that_started_from_an_outvoted_state_starts_again)
{
    star *match = with_laggards(1, IRON_ROLE_HOST, 3, 6);
    corrupt_at(match, 0, 250);
    star_run_to(match, 0, 300);
    star_start(match, 3);
    star_run_to(match, 3, 400);
    match->nodes[3].recordings[0].diverges = true;
    star_set_links(match, star_conditions(250, 20));
    star_finish(match);
    assert_int_equal(match->nodes[3].info->loads, 2);
    assert_int_equal(match->nodes[3].info->desyncs, 0);
    assert_int_equal(match->nodes[3].info->confirmed_hash, match->nodes[1].info->confirmed_hash);
    star_destroy(match);
}

TEST(a_laggard_that_never_returns_delays_the_report_only_until_it_times_out_or_the_match_ends)
{
    for (uint32_t leaves = 0; leaves < 2; leaves++) {
        star *match = with_laggards(2, IRON_ROLE_HOST, 3, 4);
        corrupt_at(match, 1, 250);
        star_kill(match, 2);
        star_run(match, 10 * STAR_SECOND);
        assert_int_equal(match->nodes[0].info->desyncs, 0);
        if (leaves) {
            iron_session_leave(match->nodes[0].session);
        }
        star_run(match, (leaves ? 4 : 9) * STAR_SECOND);
        assert_int_equal(check_report(match, 0, 250, 0)->differing, 2);
        star_destroy(match);
    }
}

/* A joiner that has died keeps its snapshot on offer until it times out. */
TEST(a_resync_does_not_start_from_before_the_bad_tick)
{
    star *match = corrupted(16, IRON_ROLE_HOST, 2, 1, 150);
    match->nodes[0].options.ticks = 400;
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[2].options.role = IRON_ROLE_SPECTATOR;
    star_start_players(match);
    star_run_to(match, 0, 10);
    star_start(match, 2);
    run_until_state(match, 2, IRON_SESSION_LOADING);
    assert_in_range(match->nodes[0].info->confirmed_tick, 10, 149);
    star_kill(match, 2);
    check_all_finished_but(match, STAR_NODES, 0);
    check_report(match, 0, 150, 0);
    star_destroy(match);
}

TEST(the_match_is_held_until_the_host_chooses)
{
    star *match = corrupted(12, IRON_ROLE_HOST, 3, 1, 50);
    iron_session *host = NULL;
    match->nodes[0].options.ticks = 500;
    match->nodes[0].options.remedy = IRON_REMEDY_ASK;
    star_start_players(match);
    host = match->nodes[0].session;
    assert_int_equal(iron_session_resolve(host, IRON_REMEDY_RESYNC, NULL), IRON_ERROR_ARGUMENT);
    run_until_state(match, 2, IRON_SESSION_DESYNCED);
    assert_int_equal(ticks_in(match, 0, 20 * STAR_SECOND), 0);
    check_report(match, 2, 50, 2);
    assert_int_equal(iron_session_resolve(match->nodes[2].session, IRON_REMEDY_STOP, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_resolve(host, IRON_REMEDY_ASK, NULL), IRON_ERROR_ARGUMENT);
    assert_int_equal(iron_session_resolve(host, IRON_REMEDY_RESYNC, NULL), IRON_OK);
    check_all_finished_but(match, STAR_NODES, 0);
    star_destroy(match);
}

TEST(a_spectator_that_differs_is_told_and_resynced_while_play_goes_on)
{
    star *match = corrupted(13, IRON_ROLE_HOST, 2, 2, 50);
    match->nodes[0].options.ticks = 900;
    match->nodes[2].options.role = IRON_ROLE_SPECTATOR;
    star_set_link(match, 1, star_conditions(40, 0));
    star_start(match, 0);
    star_start(match, 2);
    run_until_state(match, 2, IRON_SESSION_WAITING);
    star_start(match, 1);
    star_run_to(match, 1, 30);
    assert_in_range(ticks_in(match, 1, 800), 799, 801);
    check_all_finished_but(match, STAR_NODES, 0);
    assert_int_equal(check_report(match, 2, 50, 0)->second->seat, -1);
    assert_int_equal(match->nodes[2].info->loads, 1);
    assert_int_equal(match->nodes[1].info->desyncs, 0);
    star_destroy(match);
}

TEST(a_culprit_that_dies_before_giving_evidence_is_still_reported)
{
    star *match = corrupted(14, IRON_ROLE_HOST, 3, 2, 50);
    star_start_players(match);
    run_until_state(match, 0, IRON_SESSION_DESYNCED);
    star_kill(match, 2);
    star_finish(match);
    const iron_desync *desync = iron_session_desync(match->nodes[1].session);
    assert_true(desync && desync->tick == 50 && desync->at_fault == 4 && !desync->report && !desync->reproduces);
    assert_int_equal(desync->report_error.result, IRON_ERROR_INCOMPLETE);
    assert_true(desync && desync->second->rerun == IRON_RERUN_UNKNOWN);
    star_destroy(match);
}

TEST(detection_can_be_turned_off)
{
    star *match = corrupted(15, IRON_ROLE_HOST, 2, 1, 199);
    match->nodes[0].options.detect_desyncs = false;
    star_start_players(match);
    star_finish(match);
    assert_int_not_equal(match->nodes[0].info->confirmed_hash, match->nodes[1].info->confirmed_hash);
    star_conclude(match, 0, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_altered_at_any_tick_is_named_to_everyone_at_250_ms_and_a_fifth_lost),
        cmocka_unit_test(with_two_players_nobody_is_blamed),
        cmocka_unit_test(a_referee_decides_even_against_a_majority),
        cmocka_unit_test(with_default_options_and_the_worst_lag_the_field_is_named),
        cmocka_unit_test(play_waits_rather_than_outrun_the_journal),
        cmocka_unit_test(a_state_altered_once_is_said_not_to_reproduce),
        cmocka_unit_test(a_peer_that_always_computes_otherwise_is_said_to_reproduce),
        cmocka_unit_test(an_extension_that_is_not_deterministic_is_caught_at_its_tick),
        cmocka_unit_test(one_call_saves_files_that_diff_reads),
        cmocka_unit_test(the_peer_at_fault_can_be_dropped),
        cmocka_unit_test(the_peer_at_fault_can_be_resynced_even_if_it_is_the_host),
        cmocka_unit_test(those_who_lagged_past_the_history_still_have_their_say),
        cmocka_unit_test(a_spectator_that_started_from_an_outvoted_state_starts_again),
        cmocka_unit_test(a_laggard_that_never_returns_delays_the_report_only_until_it_times_out_or_the_match_ends),
        cmocka_unit_test(a_resync_does_not_start_from_before_the_bad_tick),
        cmocka_unit_test(the_match_is_held_until_the_host_chooses),
        cmocka_unit_test(a_spectator_that_differs_is_told_and_resynced_while_play_goes_on),
        cmocka_unit_test(a_culprit_that_dies_before_giving_evidence_is_still_reported),
        cmocka_unit_test(detection_can_be_turned_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
