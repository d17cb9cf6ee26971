/* A game's code that the environment changes, to stand for another build of it. */
#include <ironstep/ironstep.h>

#include <stdlib.h>

static iron_fix setting(const char *name)
{
    iron_fix value = 0;
    const char *text = getenv(name);
    return text && iron_fix_parse(text, &value) ? value : 0;
}

/* BONUS, and BONUS_DRIFT more with every call: state that the world knows nothing of. */
static iron_fix bonus(iron_call *call, const iron_fix *arguments)
{
    static iron_fix drift;
    (void)call, (void)arguments;
    if (setting("BONUS_DRIFT") != 0) {
        drift += setting("BONUS_DRIFT");
    }
    return setting("BONUS") + drift;
}

static void declare(iron_extension_builder *builder)
{
    iron_declare_function(builder, "bonus", 0, bonus);
}

const iron_extension *iron_plugin(uint32_t index)
{
    static iron_extension extension = {.size = sizeof extension, .name = "bonus", .declare = declare};
    extension.version = 1 + (uint32_t)(setting("BONUS_REVISIONS") / IRON_FIX_ONE);
    return index == 0 ? &extension : NULL;
}
