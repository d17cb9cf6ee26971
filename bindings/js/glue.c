/* What JavaScript needs in C: functions for the library to call back, and forms of the calls of a tick that take and
 * give doubles, since a 64-bit integer crosses as a BigInt, which is allocated. */
#include "bindings/js/glue.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define IMPORTED(name) /* for linters */
#endif

/* heap.ts has these. `user` is the number of a listener there. */
IMPORTED(visit) void host_visit(void *user, const void *info);
IMPORTED(notify) void host_notify(void *user, const char *message);
IMPORTED(sample) void host_sample(void *user, double tick);
IMPORTED(record) iron_recorder *host_record(void *user, const iron_world *world);
IMPORTED(write) iron_result host_write(void *user, const void *bytes, size_t size, iron_error *error);
IMPORTED(read) iron_result host_read(void *user, const char *name, const char **text, size_t *size, iron_error *error);

static void sample(void *user, iron_session *session, iron_tick tick)
{
    (void)session;
    host_sample(user, (double)tick);
}

glue_function *glue_visitor(void)
{
    return (glue_function *)host_visit;
}

iron_write_function *glue_writer(void)
{
    return host_write;
}

void glue_listen_to_rules(iron_rules_options *options, void *user)
{
    options->read = host_read;
    options->report = (void (*)(void *, const iron_diagnostic *))host_visit;
    options->user = user;
}

void glue_listen_to_session(iron_session_options *options, void *user, bool records)
{
    options->record = records ? host_record : NULL;
    options->sample = sample;
    options->notify = host_notify;
    options->user = user;
}

static double number_of(iron_fix value)
{
    return (double)value / IRON_FIX_ONE;
}

static iron_fix fix_of(double number)
{
    return (iron_fix)__builtin_round(number * IRON_FIX_ONE);
}

/* As Heap.key reads one. */
static double short_key(uint64_t key)
{
    return (double)(key & ((UINT64_C(1) << 53) - 1));
}

double glue_unit_key(const iron_world *world, iron_unit unit)
{
    return short_key(iron_unit_key(world, unit));
}

double glue_volume_key(const iron_world *world, uint32_t handle)
{
    return short_key(iron_volume_key(world, handle));
}

double glue_unit_attribute(const iron_world *world, iron_unit unit, iron_name attribute)
{
    return number_of(iron_unit_attribute(world, unit, attribute));
}

bool glue_unit_is_seen_by(const iron_world *world, iron_unit unit, uint32_t team)
{
    return team < 64 && (iron_unit_seen_by(world, unit) >> team & 1);
}

double glue_item_count(const iron_world *world, uint32_t player, iron_name item)
{
    return (double)iron_world_item_count(world, player, item);
}

double glue_formula_value(const iron_formula *formula, const iron_world *world, iron_unit self, iron_unit target)
{
    return number_of(iron_formula_value(formula, world, self, target));
}

iron_result glue_tracker_update(iron_tracker *tracker, const iron_world *world, double fraction, double elapsed_ms,
                                iron_error *error)
{
    return iron_tracker_update(tracker, world, fix_of(fraction), (uint64_t)(elapsed_ms * 1000), error);
}

double glue_player_clock(iron_player *player, double elapsed_ms, double speed, iron_fix *fraction)
{
    return (double)iron_player_clock(player, (uint64_t)(elapsed_ms * 1000), fix_of(speed), fraction);
}

void glue_session_receive(iron_session *session, uint32_t link, const void *datagram, size_t size, double now_ms)
{
    (void)iron_session_receive(session, link, datagram, size, (uint64_t)(now_ms * 1000));
}

void glue_session_update(iron_session *session, double now_ms)
{
    iron_session_update(session, (uint64_t)(now_ms * 1000));
}
