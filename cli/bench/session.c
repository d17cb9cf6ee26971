/* A match with rollback, over simulated links of 100 ms and 5% loss. */
#include "cli/bench/bench.h"

enum { MOST_PEERS = 4, TICK_US = 16667, TICKS_PER_INPUT = 10, SPARE_TURNS = 1200 };

typedef struct party {
    iron_netsim *links;
    iron_session *peers[MOST_PEERS]; /* the first is the host */
    uint32_t count;
} party;

/* Each player turns six times a second, at a moment of its own. */
static void sample_input(void *unused, iron_session *session, iron_tick tick)
{
    int64_t turns = (tick + 3 * (int64_t)iron_session_describe(session)->seat) / TICKS_PER_INPUT;
    iron_input input = {(uint32_t)turns & 1, {(int16_t)(turns % 3 * 127 - 127), (int16_t)(turns % 5 * 63 - 126)}};
    (void)unused;
    iron_session_set_input(session, &input);
}

static bool connect_links(trial *t, party *all)
{
    iron_netsim_options options;
    iron_netsim_conditions conditions;
    iron_error error;
    iron_netsim_options_init(&options, sizeof options);
    iron_netsim_conditions_init(&conditions, sizeof conditions);
    options.links = all->count - 1;
    conditions.delay_us = 50000;
    conditions.loss = IRON_FIX(5) / 100;
    iron_result result = iron_netsim_create(&options, &all->links, &error);
    for (uint32_t link = 0; link < options.links && result == IRON_OK; link++) {
        result = iron_netsim_configure(all->links, link, &conditions, &error);
    }
    return trial_result(t, result, &error);
}

static bool gather(trial *t, party *all, const iron_rules *rules)
{
    iron_error error;
    iron_result result = IRON_OK;
    for (uint32_t i = 0; i < all->count && result == IRON_OK; i++) {
        iron_session_options options;
        iron_session_options_init(&options, sizeof options);
        options.role = i ? IRON_ROLE_PLAYER : IRON_ROLE_HOST;
        options.nonce = options.token[0] = (uint8_t)(i + 1);
        options.players = all->count;
        options.ticks = t->work.operations / all->count;
        options.input_delay = 2;
        options.sample = sample_input;
        result = iron_session_create(rules, &options, &all->peers[i], &error);
    }
    return trial_result(t, result, &error);
}

static void turn(void *user)
{
    party *all = user;
    iron_netsim_turn(all->links, TICK_US, all->peers[0], all->peers + 1);
}

static void play(trial *t, party *all, int64_t ticks)
{
    const iron_session_info *host = iron_session_describe(all->peers[0]);
    for (int64_t i = 0; i < 2 * ticks + SPARE_TURNS && host->state != IRON_SESSION_ENDED; i++) {
        stopwatch_lap(&t->work, turn, all);
    }
    int64_t rollbacks = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const iron_session_info *peer = iron_session_describe(all->peers[i]);
        trial_expect(t, "a peer's last tick", peer->confirmed_tick, ticks - 1);
        trial_expect(t, "a peer's hash", (int64_t)peer->confirmed_hash, (int64_t)host->confirmed_hash);
        trial_expect(t, "the number of desyncs", peer->desyncs, 0);
        rollbacks += (int64_t)peer->rollbacks;
    }
    trial_expect_some(t, "rollbacks", rollbacks);
}

static void run_match(trial *t, uint32_t players)
{
    stage on = {0};
    party all = {.count = players};
    int64_t ticks = t->small ? 600 : 18000;
    t->work.operations = ticks * players;
    if (stage_open(t, &on, (stage_plan){.file = "walkers.yaml"}) && connect_links(t, &all) &&
        gather(t, &all, on.rules)) {
        play(t, &all, ticks);
    }
    for (uint32_t i = 0; i < players; i++) {
        iron_session_destroy(all.peers[i]);
    }
    iron_netsim_destroy(all.links);
    stage_close(&on);
}

void bench_session_2(trial *t)
{
    run_match(t, 2);
}

void bench_session_4(trial *t)
{
    run_match(t, MOST_PEERS);
}
