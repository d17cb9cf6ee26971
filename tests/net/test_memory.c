/* Each allocation fails in turn, in each role: an error that says so, no leak, and no harm to the others. */
#define _POSIX_C_SOURCE 200809L

#include "tests/net/support.h"

#include <dirent.h>
#include <unistd.h>

enum { CULPRIT = 2, JOINER = 3, BAD_TICK = 12, TICKS = 40 };

/* Under AddressSanitizer the rules in a desync's evidence are thousands of blocks of a few bytes, so there the later
 * allocations are sampled. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define STEP(index) (1 + (index) / 16)
#endif
#endif
#ifndef STEP
#define STEP(index) 1
#endif

typedef struct failing_allocator {
    int64_t left, held;
} failing_allocator;

static void *allocate_or_fail(void *user, size_t size)
{
    failing_allocator *memory = user;
    if (memory->left-- == 0) {
        return NULL;
    }
    memory->held++;
    return malloc(size);
}

static void release_counted(void *user, void *block)
{
    ((failing_allocator *)user)->held -= block != NULL;
    free(block);
}

static void remove_folder(const char *folder)
{
    char path[512];
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing)) != NULL;) {
        (void)snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        assert_true(entry->d_name[0] == '.' || remove(path) == 0);
    }
    assert_true(listing && closedir(listing) == 0 && rmdir(folder) == 0);
}

static bool can_be_created(const star *match, uint32_t node)
{
    iron_session_options options = match->nodes[node].options;
    iron_session *session = NULL;
    iron_error error;
    options.nonce = 1;
    iron_result result = iron_session_create(match->rules, &options, &session, &error);
    assert_true(result == IRON_OK || (result == IRON_ERROR_MEMORY && !session && strstr(error.message, "memory")));
    iron_session_destroy(session);
    return result == IRON_OK;
}

/* A late join, a desync and a resync. */
static void play(star *match, uint32_t node, const char *prefix)
{
    const star_node *tried = &match->nodes[node];
    star_start_players(match);
    star_run(match, 20);
    star_start(match, JOINER);
    star_run(match, 2 * STAR_SECOND);
    if (match->nodes[0].info->state == IRON_SESSION_WAITING) {
        iron_session_leave(match->nodes[0].session);
    }
    star_finish(match);
    if (tried->info->end_reason == IRON_END_FAILED) {
        assert_non_null(strstr(tried->info->end_message, "memory"));
        return;
    }
    for (uint32_t other = 0; other <= JOINER; other++) {
        assert_int_equal(match->nodes[other].info->end_reason, IRON_END_FINISHED);
        assert_int_equal(match->nodes[other].info->confirmed_tick, TICKS - 1);
        assert_true(other == 0 || match->nodes[other].info->confirmed_hash == match->nodes[1].info->confirmed_hash);
    }
    assert_true(tried->info->recording.result == IRON_OK || tried->info->recording.result == IRON_ERROR_MEMORY);
    if (iron_session_desync(tried->session)) {
        iron_result saved = iron_session_save_desync(tried->session, prefix, NULL);
        assert_true(saved == IRON_OK || saved == IRON_ERROR_MEMORY);
        assert_int_equal(iron_session_desync(tried->session)->tick, BAD_TICK);
    } else {
        assert_true(node == JOINER || tried->lacked_memory);
    }
}

/* Returns whether the failure was reached. */
static bool fails_in_turn(iron_role sequencer, uint32_t node, int64_t index)
{
    char folder[] = "/tmp/ironstep-XXXXXX";
    char path[64];
    failing_allocator memory = {index, 0};
    star *match = star_create(22, sequencer, sequencer == IRON_ROLE_HOST ? 3 : 2, 1);
    iron_session_options *options = &match->nodes[node].options;
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/a", folder);
    match->records = false;
    match->nodes[0].options.ticks = TICKS;
    match->nodes[0].options.remedy = IRON_REMEDY_RESYNC;
    match->nodes[CULPRIT].options.corrupt_tick = BAD_TICK;
    match->nodes[JOINER].options.role = IRON_ROLE_SPECTATOR;
    options->allocator = (iron_allocator){allocate_or_fail, release_counted, &memory};
    options->record_path = options->role == IRON_ROLE_RELAY ? NULL : path;
    if (can_be_created(match, node)) {
        memory.left = index;
        play(match, node, path);
    }
    star_destroy(match);
    remove_folder(folder);
    assert_int_equal(memory.held, 0);
    return memory.left < 0;
}

static void fail_each_allocation(iron_role sequencer, uint32_t node)
{
    int64_t index = 0;
    while (fails_in_turn(sequencer, node, index)) {
        index += STEP(index);
    }
    assert_true(index > 20);
}

TEST(on_a_host)
{
    fail_each_allocation(IRON_ROLE_HOST, 0);
}

TEST(on_a_relay)
{
    fail_each_allocation(IRON_ROLE_RELAY, 0);
}

TEST(on_a_player_that_is_resynced)
{
    fail_each_allocation(IRON_ROLE_REFEREE, CULPRIT);
}

TEST(on_a_spectator_that_joins_late)
{
    fail_each_allocation(IRON_ROLE_HOST, JOINER);
}

TEST(in_the_link_simulator)
{
    iron_result result = IRON_ERROR_MEMORY;
    for (int64_t index = 0; result != IRON_OK; index++) {
        failing_allocator memory = {index, 0};
        iron_netsim *links = NULL;
        iron_netsim_options options;
        iron_netsim_options_init(&options, sizeof options);
        options.allocator = (iron_allocator){allocate_or_fail, release_counted, &memory};
        result = iron_netsim_create(&options, &links, NULL);
        assert_int_equal(result, memory.left < 0 ? IRON_ERROR_MEMORY : IRON_OK);
        iron_netsim_destroy(links);
        assert_int_equal(memory.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_host),
        cmocka_unit_test(on_a_relay),
        cmocka_unit_test(on_a_player_that_is_resynced),
        cmocka_unit_test(on_a_spectator_that_joins_late),
        cmocka_unit_test(in_the_link_simulator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
