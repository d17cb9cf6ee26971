/* The assertions can fail. Each case breaks an invariant from inside a tick, in a process of its own. */
#define _POSIX_C_SOURCE 200809L

#include "base/invariant.h"
#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "tests/sim/world/small_game.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef void mischief(iron_world *w, unit *u);

static iron_fix meddle(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *info = iron_call_describe(call);
    iron_world *w = (iron_world *)info->world;
    (void)arguments;
    if (info->tick == 1) {
        (*(mischief **)info->user)(w, unit_find(w, 1));
    }
    return 0;
}

static void declare_meddler(iron_extension_builder *builder)
{
    iron_declare_system(builder, "meddle", IRON_PHASE_MOVEMENT, meddle);
}

static bool aborts(mischief *done)
{
    static const char rules[] =
        "{ironstep: 1, extensions: meddler, units: {u: {on_level: {halt: true}}}, script: {at: 0, spawn: u}}";
    iron_extension meddler = {sizeof meddler, "meddler", 1, 1, (void *)&done, declare_meddler};
    small_game game = small_game_at(rules, &meddler, 0);
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        (void)close(STDERR_FILENO);
        step_to(&game, 1);
        _exit(0);
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    small_game_end(&game);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

static void write_properly(iron_world *w, unit *u)
{
    SET(w, u, level, 5);
}

static void assign_to_a_field(iron_world *w, unit *u)
{
    (void)w;
    u->level = 5;
}

static void assign_to_an_index(iron_world *w, unit *u)
{
    (void)w;
    u->holding++;
}

static void store_to_a_field(iron_world *w, unit *u)
{
    STORE(&w->s, u->level, 5);
}

static void set_through_another_row(iron_world *w, unit *u)
{
    set(w, w->row, &u->level, 5);
}

static void run_a_hook_before_settling(iron_world *w, unit *u)
{
    context c = context_of_unit(w, unit_id(u), 0);
    note_world(w);
    hook_run(w, &c, &unit_type(w, u)->on_level);
    settle(w, &c);
}

static void only_a_broken_invariant_aborts(void **unused)
{
    (void)unused;
    if (!ASSERTIONS_ARE_ON) {
        skip();
    }
    assert_false(aborts(write_properly));
    assert_true(aborts(assign_to_a_field));
    assert_true(aborts(assign_to_an_index));
    assert_true(aborts(store_to_a_field));
    assert_true(aborts(set_through_another_row));
    assert_true(aborts(run_a_hook_before_settling));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_broken_invariant_aborts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
