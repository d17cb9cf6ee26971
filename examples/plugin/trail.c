/* An extension that remembers where the players' units have been, so that an ability can send one back.
 *
 *     cc -shared -fPIC trail.c -o trail.so $(pkg-config --cflags ironstep)
 *     ironstep record game.yaml --plugin ./trail.so --ticks 600 -o match.replay
 *
 * All that it remembers is in records, so the world hashes, rewinds and saves it with everything else. */
#include <ironstep/extension.h>
#include <ironstep/fix.h>
#include <ironstep/query.h>

enum { TICKS_APART = 30, TICKS_KEPT = 180, MOST_FOOTPRINTS = IRON_MAX_PLAYERS * (TICKS_KEPT / TICKS_APART) };
enum { FIELD_UNIT, FIELD_EXPIRES, FIELD_X, FIELD_Y, FIELD_TOTAL };

static iron_record first_footprint(const iron_world *world)
{
    return iron_record_next(world, (iron_record){iron_name_of("footprint"), 0});
}

static iron_record oldest_footprint_of(const iron_world *world, iron_fix unit)
{
    iron_record print = first_footprint(world);
    while (print.id && iron_record_fields(world, print)[FIELD_UNIT] != unit) {
        print = iron_record_next(world, print);
    }
    return print;
}

static void leave_footprint(void *user, const iron_unit_info *info)
{
    iron_call *call = user;
    if (info->placed) {
        iron_record print = iron_call_record_create(call, iron_name_of("footprint"));
        iron_call_record_set(call, print, FIELD_UNIT, IRON_FIX(info->unit.id));
        iron_call_record_set(call, print, FIELD_EXPIRES, IRON_FIX(iron_call_describe(call)->tick + TICKS_KEPT));
        iron_call_record_set(call, print, FIELD_X, info->position.x);
        iron_call_record_set(call, print, FIELD_Y, info->position.y);
    }
}

/* The system: every TICKS_APART, old footprints fade and each player's unit leaves a new one. */
static iron_fix track(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *now = iron_call_describe(call);
    (void)arguments;
    if (now->tick % TICKS_APART != 0) {
        return 0;
    }
    for (iron_record print = first_footprint(now->world);
         print.id && iron_record_fields(now->world, print)[FIELD_EXPIRES] <= IRON_FIX(now->tick);
         print = first_footprint(now->world)) {
        iron_call_record_destroy(call, print);
    }
    for (uint32_t player = 0; player < IRON_MAX_PLAYERS; player++) {
        iron_unit_visit(now->world, iron_world_player_unit(now->world, player), leave_footprint, call);
    }
    return 0;
}

/* The function: footprints(WHO) is how many a unit has. */
static iron_fix footprints(iron_call *call, const iron_fix *arguments)
{
    const iron_world *world = iron_call_describe(call)->world;
    int count = 0;
    for (iron_record print = first_footprint(world); print.id; print = iron_record_next(world, print)) {
        count += iron_record_fields(world, print)[FIELD_UNIT] == arguments[0];
    }
    return IRON_FIX(count);
}

/* The action: {call: retrace} wipes the unit's trail and hands its far end to the rules' `arrive` procedure. */
static iron_fix retrace(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *now = iron_call_describe(call);
    iron_record print = oldest_footprint_of(now->world, IRON_FIX(now->unit.id));
    (void)arguments;
    if (!print.id) {
        return 0;
    }
    const iron_fix *fields = iron_record_fields(now->world, print);
    const iron_fix place[] = {fields[FIELD_X], fields[FIELD_Y]};
    for (; print.id; print = oldest_footprint_of(now->world, IRON_FIX(now->unit.id))) {
        iron_call_record_destroy(call, print);
    }
    iron_call_procedure(call, now->unit, iron_name_of("arrive"), place, 2);
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    static const char *const fields[FIELD_TOTAL] = {"unit", "expires", "x", "y"};
    iron_declare_record(builder, "footprint", fields, FIELD_TOTAL, MOST_FOOTPRINTS);
    iron_declare_system(builder, "track", IRON_PHASE_MAILBOXES, track);
    iron_declare_function(builder, "footprints", 1, footprints);
    iron_declare_action(builder, "retrace", 0, retrace);
}

const iron_extension *iron_plugin(uint32_t index)
{
    static const iron_extension trail = {.size = sizeof trail, .name = "trail", .version = 1, .declare = declare};
    return index == 0 ? &trail : NULL;
}
