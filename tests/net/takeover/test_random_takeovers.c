/* Seeded matches of a minute, in which hosts and their successors die or leave, the network splits, players desync,
 * restart and join late. tests/support/party.h checks the promises all along. IRONSTEP_MATCHES sets how many are
 * played, IRONSTEP_SEED the first, and IRONSTEP_TRACE shows what happens. */
#include "net/common/succession.h"
#include "net/session.h"
#include "tests/net/support.h"
#include "tests/support/party.h"

#include <inttypes.h>

enum { MATCH_TICKS = 60 * PARTY_RATE, LAST_TROUBLE_TICK = MATCH_TICKS - 5 * PARTY_RATE, USUAL_MATCHES = 12 };

typedef struct totals {
    uint64_t matches, reckless, finished, takeovers, deaths, splits, desyncs, late_joins, forks[4];
} totals;

typedef struct schedule {
    party *match;
    totals *sums;
    bool reckless; /* it may take the majority away for good, so that the match is lost or forks */
    uint32_t next_spare;
} schedule;

static bool is_alive(const party_node *node)
{
    return node->session && node->info->state != IRON_SESSION_ENDED;
}

static void choose_options(party *match)
{
    static const uint32_t round_trips_ms[] = {10, 60, 120, 200};
    iron_session_options *first = &match->nodes[0].options;
    first->seats = first->players + 3;
    first->deadline_ms = party_random(match, 0, 2) == 0 ? 300 : 0;
    first->remedy = IRON_REMEDY_RESYNC;
    first->max_resyncs = 100;
    for (party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        node->options.window = (uint32_t)party_random(match, 0, 4);
        node->conditions =
            star_conditions(round_trips_ms[party_random(match, 0, 3)], (uint32_t)party_random(match, 0, 8));
        node->conditions.jitter_us = (uint32_t)party_random(match, 0, node->conditions.delay_us / 2);
        node->conditions.duplication = party_random(match, 0, IRON_FIX_ONE / 20);
        node->conditions.reordering = party_random(match, 0, IRON_FIX_ONE / 10);
        node->conditions.skew_ppm = (int32_t)party_random(match, -10000, 10000);
    }
    party_split(match, 0);
}

/* Whether the roster that every running player holds keeps a majority without this node. */
static bool can_spare(const party *match, uint32_t victim)
{
    for (const party_node *holder = match->nodes; holder < match->nodes + match->node_count; holder++) {
        const election *votes = is_alive(holder) ? &holder->session->core.succession->election : NULL;
        uint32_t living = 0;
        for (const party_node *node = match->nodes; votes && node < match->nodes + match->node_count; node++) {
            living += node != &match->nodes[victim] && is_alive(node) && node->info->role != IRON_ROLE_RELAY &&
                      node->info->state != IRON_SESSION_ENDING && node->session->core.succession &&
                      election_voter(votes, node->session->core.succession->id);
        }
        if (votes && succession_is_active(&holder->session->core) && !election_is_majority(votes, living)) {
            return false;
        }
    }
    return true;
}

static void remove_someone(schedule *plan)
{
    party *match = plan->match;
    uint32_t victim = party_random(match, 0, 3) > 0 ? match->host : (uint32_t)party_random(match, 0, PARTY_NODES - 1);
    if (!is_alive(&match->nodes[victim]) || (!plan->reckless && !can_spare(match, victim))) {
        return;
    }
    plan->sums->deaths++;
    if (party_random(match, 0, 3) == 0 &&
        (plan->reckless || match->nodes[victim].info->state == IRON_SESSION_RUNNING)) {
        party_leave(match, victim);
    } else {
        party_kill(match, victim);
    }
}

/* One who was away, with its token, or else a new player, a couch or a spectator. */
static void add_someone(schedule *plan)
{
    party *match = plan->match;
    uint32_t number = (uint32_t)party_random(match, 0, plan->next_spare);
    party_node *node = &match->nodes[number < PARTY_NODES ? number : 0];
    if (is_alive(node) || (node == match->nodes && node->options.seat < 0)) {
        return;
    }
    node->options.role = node->options.role == IRON_ROLE_HOST ? IRON_ROLE_PLAYER : node->options.role;
    node->options.corrupt_tick = -1;
    if (number == plan->next_spare && number < PARTY_NODES) {
        int64_t kind = party_random(match, 0, 3);
        node->options.role = kind == 0 ? IRON_ROLE_SPECTATOR : IRON_ROLE_PLAYER;
        node->options.local_players = kind == 1 ? 2 : 0;
        plan->next_spare++;
    }
    plan->sums->late_joins++;
    party_start(match, (uint32_t)(node - match->nodes));
}

static void split_for_a_while(schedule *plan)
{
    party *match = plan->match;
    uint32_t nodes = party_random(match, 0, 1) ? 1U << match->host : (uint32_t)party_random(match, 1, 1 << PARTY_NODES);
    plan->sums->splits++;
    party_split(match, nodes);
    party_run(match, (uint32_t)party_random(match, PARTY_SECOND / 2, (plan->reckless ? 14 : 6) * PARTY_SECOND));
    if (party_random(match, 0, 3) == 0) {
        party_split(match, (uint32_t)party_random(match, 1, 1 << PARTY_NODES));
        party_run(match, (uint32_t)party_random(match, 1, 2 * PARTY_SECOND));
    }
    party_split(match, 0);
}

/* False once no match is running, or one is near its end. */
static bool has_time_left(const party *match)
{
    bool any = false;
    for (const party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        any = any || (is_alive(node) && node->info->confirmed_tick >= 0);
        if (node->session && node->info->confirmed_tick > LAST_TROUBLE_TICK) {
            return false;
        }
    }
    return any;
}

static void make_trouble(schedule *plan)
{
    party *match = plan->match;
    while (has_time_left(match)) {
        int64_t kind = party_random(match, 0, 6);
        (kind < 2 ? remove_someone : kind < 4 ? split_for_a_while : add_someone)(plan);
        /* Often the next blow falls during the election, or just after it. */
        bool soon = party_random(match, 0, 2) == 0 && (plan->reckless || kind < 2 || kind > 3);
        party_run(match, (uint32_t)party_random(match, soon ? 1 : 4 * PARTY_SECOND, (soon ? 4 : 7) * PARTY_SECOND));
    }
}

static void add_up(const party *match, totals *sums, bool must_finish)
{
    bool finished = false;
    bool desynced = false;
    for (const party_node *node = match->nodes; node < match->nodes + match->node_count; node++) {
        bool finishes = node->session && node->info->end_reason == IRON_END_FINISHED && !node->info->forked;
        finished = finished || (finishes && node->info->confirmed_tick == MATCH_TICKS - 1);
        desynced = desynced || (node->session && node->info->desyncs > 0);
        for (uint32_t i = 0; i < node->recording_count; i++) {
            iron_replay *replay = party_replay(match, (uint32_t)(node - match->nodes), i);
            sums->forks[iron_replay_describe(replay)->fork]++;
            iron_replay_destroy(replay);
        }
    }
    party_check(match, finished || !must_finish);
    sums->matches++;
    sums->finished += finished;
    sums->desyncs += desynced;
    sums->takeovers += match->era_count - 1;
}

static void play_match(uint64_t seed, totals *sums)
{
    static const iron_role roles[] = {IRON_ROLE_HOST, IRON_ROLE_RELAY, IRON_ROLE_HOST, IRON_ROLE_REFEREE,
                                      IRON_ROLE_HOST};
    iron_role role = roles[seed % 5];
    uint32_t players = 3 + (uint32_t)(seed / 5 % 3);
    schedule plan = {.sums = sums, .reckless = seed % 4 == 0};
    players -= plan.reckless;
    party *match = plan.match = party_create(seed, role, players, MATCH_TICKS);
    plan.next_spare = players + (role != IRON_ROLE_HOST);
    sums->reckless += plan.reckless;
    choose_options(match);
    for (uint32_t node = 0; plan.reckless && node < match->node_count; node++) {
        match->nodes[node].forks = party_random(match, 0, 2) > 0;
    }
    if (party_random(match, 0, 2) == 0) {
        match->nodes[party_random(match, 0, players - 1)].options.corrupt_tick =
            party_random(match, 0, MATCH_TICKS - 1);
    }
    party_start_players(match);
    party_run_to(match, 1, party_random(match, 0, 3 * PARTY_RATE));
    make_trouble(&plan);
    party_finish(match);
    add_up(match, sums, !plan.reckless);
    party_destroy(match);
}

static uint64_t setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

TEST(random_matches_keep_one_history_and_finish_if_a_majority_lives)
{
    totals sums = {0};
    uint64_t first = setting("IRONSTEP_SEED", 1);
    uint64_t count = setting("IRONSTEP_MATCHES", getenv("IRONSTEP_SEED") ? 1 : USUAL_MATCHES);
    for (uint64_t seed = first; seed < first + count; seed++) {
        play_match(seed, &sums);
    }
    print_message("%" PRIu64 " matches (%" PRIu64 " reckless), %" PRIu64 " finished as the original; %" PRIu64
                  " takeovers, %" PRIu64 " deaths and leaves, %" PRIu64 " splits, %" PRIu64 " desyncs, %" PRIu64
                  " late joins; replays: %" PRIu64 " unmarked, %" PRIu64 " overruled, %" PRIu64 " cut off, %" PRIu64
                  " chosen forks\n",
                  sums.matches, sums.reckless, sums.finished, sums.takeovers, sums.deaths, sums.splits, sums.desyncs,
                  sums.late_joins, sums.forks[IRON_FORK_NONE], sums.forks[IRON_FORK_OVERRULED],
                  sums.forks[IRON_FORK_CUT_OFF], sums.forks[IRON_FORK_CHOSEN]);
    assert_true(count < USUAL_MATCHES || sums.takeovers >= count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_matches_keep_one_history_and_finish_if_a_majority_lives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
