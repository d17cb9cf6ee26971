/* Seeded matches with random options, faults, joins and leaves. IRONSTEP_MATCHES sets how many, and IRONSTEP_SEED the
 * first seed, so that one that failed can be run alone. */
#include "tests/net/support.h"

static uint64_t setting(const char *name, uint64_t fallback)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static bool one_in(star *match, int64_t count)
{
    return star_random(match, 1, count) == 1;
}

static iron_conditions random_conditions(star *match)
{
    iron_conditions conditions = star_conditions((uint32_t)star_random(match, 0, 300), 0);
    conditions.loss = one_in(match, 4) ? 0 : star_random(match, 0, 250000);
    conditions.jitter_us = (uint32_t)star_random(match, 0, 30000);
    conditions.burst = one_in(match, 3) ? 5000 : 0;
    conditions.burst_us = (uint32_t)star_random(match, 0, 400000);
    conditions.duplication = star_random(match, 0, 100000);
    conditions.reordering = star_random(match, 0, 100000);
    conditions.skew_ppm = (int32_t)star_random(match, -20000, 20000);
    return conditions;
}

static star *random_match(uint64_t seed)
{
    star *match = star_create(seed, (iron_role)(seed % 3), 2 + (uint32_t)(seed / 3 % 4), 2);
    iron_session_options *host = &match->nodes[0].options;
    host->ticks = star_random(match, 1, 500);
    host->seats = host->players + 2;
    host->deadline_ms = one_in(match, 2) ? (uint32_t)star_random(match, 1, 200) : 0;
    host->history_ticks = one_in(match, 3) ? (uint32_t)star_random(match, 8, 100) : host->history_ticks;
    host->timeout_ms = 5000;
    match->hold_ticks = (uint32_t)star_random(match, 1, 20);
    for (uint32_t node = 0; node < match->node_count; node++) {
        iron_session_options *options = &match->nodes[node].options;
        options->window = one_in(match, 3) ? 0 : (uint32_t)star_random(match, 1, 20);
        options->input_delay = one_in(match, 2) ? IRON_AUTOMATIC_DELAY : (int32_t)star_random(match, 0, 10);
        if (options->seat == IRON_ANY_SEAT && node > 0 && one_in(match, 2)) {
            options->role = IRON_ROLE_SPECTATOR;
        }
        if (node > 0) {
            star_set_link(match, node, random_conditions(match));
        }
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

/* Seat 0 is left in peace, so that someone has the whole match. */
static void play_random_match(uint64_t seed)
{
    star *match = random_match(seed);
    const iron_session_options *host = &match->nodes[0].options;
    uint32_t witness = host->role == IRON_ROLE_HOST ? 0 : 1;
    uint64_t exact = host->deadline_ms == 0 ? first_seats(host->players) : 0;
    star_start_players(match);
    run_until_state(match, 0, IRON_SESSION_RUNNING);
    for (int faults = 0; faults < 8 && match->nodes[0].info->state == IRON_SESSION_RUNNING; faults++) {
        star_run(match, (uint32_t)star_random(match, 0, 90));
        uint32_t node = (uint32_t)star_random(match, witness + 1, match->node_count - 1);
        int32_t seat = match->nodes[node].session ? match->nodes[node].info->seat : -1;
        if (disturb(match, node)) {
            exact &= ~(UINT64_C(1) << (node - witness)) & ~(seat < 0 ? 0 : UINT64_C(1) << seat);
        }
    }
    star_conclude(match, witness, exact);
}

TEST(random_matches_equal_their_offline_runs)
{
    uint64_t first = setting("IRONSTEP_SEED", 1);
    uint64_t count = setting("IRONSTEP_MATCHES", 300);
    assert_true(count > 0);
    for (uint64_t seed = first; seed < first + count; seed++) {
        play_random_match(seed);
    }
}

TEST(sixty_four_players_finish_a_match)
{
    star *match = hosted(64, 64, 0, 240, star_conditions(100, 5));
    star_start_players(match);
    star_finish(match);
    assert_in_range(match->turns, 240, 420);
    star_conclude(match, 0, UINT64_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_matches_equal_their_offline_runs),
        cmocka_unit_test(sixty_four_players_finish_a_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
