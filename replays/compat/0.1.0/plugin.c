/* An extension written against version 0.1.0, which makes every call that an extension can. It must go on compiling,
 * and verifying plugin.recording, so it is never edited. */
#include <ironstep/ironstep.h>

enum { FIELD_OWNER, FIELD_RIPE, FIELD_WORTH, FIELD_TOTAL };

static iron_record next_seed(const iron_world *world, int64_t after)
{
    return iron_record_next(world, (iron_record){iron_name_of("seed"), after});
}

static iron_fix planted(iron_call *call, const iron_fix *arguments)
{
    const iron_world *world = iron_call_describe(call)->world;
    int count = 0;
    for (iron_record seed = next_seed(world, 0); seed.id; seed = next_seed(world, seed.id)) {
        count += iron_record_fields(world, seed)[FIELD_OWNER] == arguments[0];
    }
    return IRON_FIX(count);
}

static iron_fix plant(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *now = iron_call_describe(call);
    iron_fix wait = iron_call_random(call, now->unit, IRON_FIX(20), IRON_FIX(200));
    iron_fix angle = iron_call_random(call, (iron_unit){0}, 0, IRON_FIX(360));
    iron_record seed = iron_call_record_create(call, iron_name_of("seed"));
    iron_call_record_set(call, seed, FIELD_OWNER, IRON_FIX(now->unit.id));
    iron_call_record_set(call, seed, FIELD_RIPE, iron_fix_add(IRON_FIX(now->tick), wait));
    iron_call_record_set(call, seed, FIELD_WORTH, iron_fix_mul(arguments[0], iron_fix_sin(angle)));
    iron_call_add(call, now->unit, iron_name_of("toil"), iron_fix_sqrt(wait));
    return 0;
}

static iron_fix ripen(iron_call *call, const iron_fix *arguments)
{
    const iron_call_info *now = iron_call_describe(call);
    (void)arguments;
    for (iron_record seed = next_seed(now->world, 0); seed.id; seed = next_seed(now->world, seed.id)) {
        const iron_fix *fields = iron_record_fields(now->world, seed);
        iron_unit owner = {(int32_t)(fields[FIELD_OWNER] / IRON_FIX_ONE)};
        iron_call_add(call, owner, iron_name_of("toil"), 1);
        if (fields[FIELD_RIPE] <= IRON_FIX(now->tick)) {
            iron_param worth = {iron_name_of("worth"), fields[FIELD_WORTH]};
            iron_call_record_destroy(call, seed);
            iron_call_apply(call, owner, iron_name_of("fed"), &worth, 1);
            iron_call_procedure(call, owner, iron_name_of("store"), &worth.value, 1);
        }
    }
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    static const char *const fields[FIELD_TOTAL] = {"owner", "ripe", "worth"};
    iron_declare_record(builder, "seed", fields, FIELD_TOTAL, 8);
    iron_declare_function(builder, "planted", 1, planted);
    iron_declare_action(builder, "plant", 1, plant);
    iron_declare_system(builder, "ripen", IRON_PHASE_HITS, ripen);
}

const iron_extension *iron_plugin(uint32_t index)
{
    static const iron_extension garden = {sizeof garden, "garden", 3, UINT64_C(0x8123456789abcdef), NULL, declare};
    return index == 0 ? &garden : NULL;
}
