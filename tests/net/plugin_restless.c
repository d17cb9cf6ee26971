/* An extension that is not deterministic: from tick 100 on, a counter outside the world leaks into the state. */
#include <ironstep/ironstep.h>

static iron_fix leak(iron_call *call, const iron_fix *arguments)
{
    static iron_fix calls;
    (void)arguments;
    if (iron_call_describe(call)->tick >= 100) {
        iron_call_add(call, (iron_unit){1}, iron_name_of("cheers"), ++calls);
    }
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    iron_declare_system(builder, "leak", IRON_PHASE_MOVEMENT, leak);
}

const iron_extension *iron_plugin(uint32_t index)
{
    static const iron_extension restless = {sizeof restless, "restless", 1, .declare = declare};
    return index == 0 ? &restless : NULL;
}
