/* Seeded matches with random options, faults, joins and leaves, shared peers and lobbies. IRONSTEP_MATCHES sets how
 * many, IRONSTEP_TICKS their greatest length, and IRONSTEP_SEED the first seed, so that one that failed can be run
 * alone. IRONSTEP_TRACE prints what each session notes. */
#include "tests/net/support.h"
#include "tests/support/chatter.h"

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static int64_t most_ticks(void)
{
    return (int64_t)setting("IRONSTEP_TICKS", 450);
}

static bool one_in(star *match, int64_t count)
{
    return star_random(match, 1, count) == 1;
}

static iron_netsim_conditions random_conditions(star *match)
{
    iron_netsim_conditions conditions = star_conditions((uint32_t)star_random(match, 0, 300), 0);
    conditions.loss = one_in(match, 4) ? 0 : star_random(match, 0, 250000);
    conditions.jitter_us = (uint32_t)star_random(match, 0, 30000);
    conditions.burst = one_in(match, 3) ? 5000 : 0;
    conditions.burst_us = (uint32_t)star_random(match, 0, 400000);
    conditions.duplication = star_random(match, 0, 100000);
    conditions.reordering = star_random(match, 0, 100000);
    conditions.skew_ppm = (int32_t)star_random(match, -20000, 20000);
    return conditions;
}

/* Each peer gets one to three seats, and a referee up to two. The last two nodes are the late joiners. */
static void share_seats(star *match)
{
    uint32_t counts[STAR_NODES] = {0};
    iron_role role = match->nodes[0].options.role;
    for (uint32_t node = role == IRON_ROLE_RELAY; node < match->node_count - 2; node++) {
        counts[node] = (uint32_t)star_random(match, 1, 3) - (node == 0 && role == IRON_ROLE_REFEREE);
    }
    star_share_seats(match, match->node_count - 2, counts);
    match->nodes[0].options.seats = match->nodes[0].options.players + 2;
    iron_session_options *last = &match->nodes[match->node_count - 1].options;
    last->local_players = last->role == IRON_ROLE_PLAYER ? 2 : 0;
}

static void add_lobby(star *match)
{
    chatter *talk = chatter_begin(match);
    talk->chance = (uint32_t)star_random(match, 1, 8);
    talk->most_size = talk->chance == 1 ? IRON_MAX_MESSAGE : 60;
    match->nodes[0].options.manual_start = !one_in(match, 3);
}

static star *random_match(uint64_t seed)
{
    star *match = star_create(seed, (iron_role)(seed % 3), 2 + (uint32_t)(seed / 3 % 4), 2);
    iron_session_options *host = &match->nodes[0].options;
    host->ticks = star_random(match, 1, most_ticks());
    host->seats = host->players + 2;
    host->deadline_ms = one_in(match, 2) ? (uint32_t)star_random(match, 1, 200) : 0;
    host->history_ticks = one_in(match, 3) ? (uint32_t)star_random(match, 8, 100) : host->history_ticks;
    host->timeout_ms = 5000;
    match->hold_ticks = (uint32_t)star_random(match, 1, 20);
    match->turn_us = one_in(match, 2) ? STAR_TURN_US : (uint32_t)star_random(match, 5000, STAR_TURN_US);
    match->rules = one_in(match, 16) ? star_arena() : match->rules;
    for (uint32_t node = 0; node < match->node_count; node++) {
        iron_session_options *options = &match->nodes[node].options;
        options->max_events = STAR_PENDING;
        options->window = one_in(match, 3) ? 0 : (uint32_t)star_random(match, 1, 20);
        options->input_delay = one_in(match, 2) ? IRON_AUTOMATIC_DELAY : (int32_t)star_random(match, 0, 10);
        if (options->seat == IRON_ANY_SEAT && node > 0 && one_in(match, 2)) {
            options->role = IRON_ROLE_SPECTATOR;
        }
        if (node > 0) {
            star_set_link(match, node, random_conditions(match));
        }
    }
    if (match->rules == star_rules() && one_in(match, 2)) {
        share_seats(match);
    }
    if (one_in(match, 2)) {
        add_lobby(match);
    }
    /* A link takes about 50 kbit/s, so some uplinks are too thin even for that. */
    if (one_in(match, 2)) {
        uint32_t kbits = match->node_count * (uint32_t)star_random(match, 30, 200);
        iron_netsim_limit_uplink(match->links, kbits, (uint32_t)star_random(match, 20, 500));
    }
    return match;
}

/* Returns whether the node has lost its claim to have had its own input in every tick. */
static bool disturb(star *match, uint32_t node)
{
    star_node *victim = &match->nodes[node];
    iron_session *host = match->nodes[0].session;
    switch (victim->session ? star_random(match, 0, 7) : 0) {
    case 0:
        star_start(match, node);
        return true;
    case 1:
        star_kill(match, node);
        return true;
    case 2:
        iron_session_leave(victim->session);
        return true;
    case 3:
        return victim->info->seat > 0 && iron_session_kick(host, (uint32_t)victim->info->seat, NULL) == IRON_OK;
    case 4:
        cut_link(match, node);
        break;
    case 5:
        victim->suspended = true;
        break;
    case 6:
        iron_session_pause(host, true, NULL);
        break;
    default:
        iron_session_set_delay(victim->session, (int32_t)star_random(match, -1, 12), NULL);
    }
    star_run(match, (uint32_t)star_random(match, 1, 60));
    victim->suspended = false;
    iron_session_pause(host, false, NULL);
    star_set_link(match, node, random_conditions(match));
    return false;
}

static uint32_t node_of_first_seat(const star *match)
{
    return match->nodes[0].options.role == IRON_ROLE_HOST ? 0 : 1;
}

/* The seats that a node asks for at the start. */
static uint64_t seats_of(const star *match, uint32_t node)
{
    const iron_session_options *options = &match->nodes[node].options;
    return options->seat < 0 ? 0
                             : first_seats(options->local_players > 0 ? options->local_players : 1) << options->seat;
}

/* One that may be disturbed may also be missing. Those who are there get each other's messages before the start. */
static void start_from_lobby(star *match, uint32_t first_victim)
{
    uint32_t missing = (uint32_t)star_random(match, first_victim, match->node_count - 1);
    uint64_t expected = first_seats(match->nodes[0].options.players) & ~seats_of(match, missing);
    chatter *talk = match->user;
    uint32_t chance = talk->chance;
    star_kill(match, missing);
    while (match->nodes[0].info->present != expected) {
        star_run(match, 1);
    }
    chatter_settle(match);
    talk->chance = chance;
    star_check(match, iron_session_start(match->nodes[0].session, NULL) == IRON_OK);
}

/* Disturbs the nodes from `first_victim` on. Returns the seats that must have had their own input in every tick. */
static uint64_t play_with_faults(star *match, uint32_t first_victim)
{
    const iron_session_options *host = &match->nodes[0].options;
    star_start_players(match);
    if (host->manual_start) {
        start_from_lobby(match, first_victim);
    }
    run_until_state(match, 0, IRON_SESSION_RUNNING);
    uint64_t exact = host->deadline_ms == 0 ? match->nodes[0].info->present : 0;
    for (int faults = 0; faults < 8 && match->nodes[0].info->state < IRON_SESSION_ENDING; faults++) {
        star_run(match, (uint32_t)star_random(match, 0, most_ticks() / 5));
        send_other_traffic(match, one_in(match, 3) ? (uint32_t)star_random(match, 1000, 75000) : 0);
        uint32_t node = (uint32_t)star_random(match, first_victim, match->node_count - 1);
        uint64_t seats = match->nodes[node].session ? match->nodes[node].info->local_seats : 0;
        if (disturb(match, node)) {
            exact &= ~seats_of(match, node) & ~seats;
        }
    }
    return exact;
}

/* The first player is left in peace, so that someone has the whole match. */
static void play_sound_match(uint64_t seed)
{
    star *match = random_match(seed);
    uint32_t witness = node_of_first_seat(match);
    star_conclude(match, witness, play_with_faults(match, witness + 1));
}

/* The second player goes wrong. It is spared the other faults, since one that has left is not checked. */
static void play_corrupted_match(uint64_t seed)
{
    static const iron_end_reason culprits_end[] = {IRON_END_DESYNC, IRON_END_DESYNC, IRON_END_FINISHED};
    star *match = random_match(seed);
    iron_session_options *host = &match->nodes[0].options;
    uint32_t witness = node_of_first_seat(match);
    iron_tick tick = star_random(match, 0, host->ticks - 1);
    host->remedy = (iron_remedy)star_random(match, IRON_REMEDY_STOP, IRON_REMEDY_RESYNC);
    /* Under a deadline, a history shorter than the round trip takes the votes of those who are in the right. */
    host->history_ticks = host->deadline_ms > 0 ? 256 : host->history_ticks;
    /* The report must reach everyone within the timeout, and the thinnest uplinks cannot carry it in five seconds. */
    host->timeout_ms = 30000;
    match->nodes[witness + 1].options.corrupt_tick = tick;
    play_with_faults(match, witness + 2);
    star_finish(match);
    for (uint32_t node = 0; node < match->node_count; node++) {
        const iron_desync *desync = match->nodes[node].session ? iron_session_desync(match->nodes[node].session) : NULL;
        star_check(match, desync || node > witness + 1);
        if (desync) {
            star_check(match, match->nodes[node].info->desyncs == 1 && desync->tick == tick);
            star_check(match, desync->differing == seats_of(match, witness + 1));
            star_check(match, desync->report && desync->report->tick == tick && desync->report->field_count > 0);
        }
    }
    star_check(match, match->nodes[witness].info->end_reason ==
                          (host->remedy == IRON_REMEDY_STOP ? IRON_END_DESYNC : IRON_END_FINISHED));
    star_check(match, match->nodes[witness + 1].info->end_reason == culprits_end[host->remedy]);
    star_check_offline(match, witness, 0);
    star_destroy(match);
}

static void play_matches(void (*play)(uint64_t seed), uint64_t usual_count)
{
    uint64_t first = setting("IRONSTEP_SEED", 1);
    uint64_t count = setting("IRONSTEP_MATCHES", usual_count);
    assert_true(count > 0);
    for (uint64_t seed = first; seed < first + count; seed++) {
        play(seed);
    }
}

TEST(random_matches_equal_their_offline_runs)
{
    play_matches(play_sound_match, 200);
}

TEST(a_desync_among_random_faults_is_reported_at_its_tick_and_remedied)
{
    play_matches(play_corrupted_match, 60);
}

TEST(sixty_four_players_finish_a_match)
{
    star *match = hosted(64, 64, 0, 240, star_conditions(100, 5));
    star_start_players(match);
    star_finish(match);
    assert_in_range(match->turns, 240, 420);
    star_conclude(match, 0, UINT64_MAX);
}

/* An argument is a pattern for the names of the tests to run. */
int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_matches_equal_their_offline_runs),
        cmocka_unit_test(a_desync_among_random_faults_is_reported_at_its_tick_and_remedied),
        cmocka_unit_test(sixty_four_players_finish_a_match),
    };
    cmocka_set_test_filter(count > 1 ? arguments[1] : "*");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
