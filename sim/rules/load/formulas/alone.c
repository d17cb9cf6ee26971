#include "sim/rules/load/formulas/alone.h"

#include "base/error.h"
#include "sim/rules/load/keys/values.h"

#include <string.h>

iron_result formula_compile_alone(const iron_rules *rules, const char *text, pool *memory, const formula **compiled,
                                  iron_error *error)
{
    iron_rules_options options = {.size = sizeof options, .allocator = memory->allocator};
    loader l = {.rules = (iron_rules *)rules,
                .memory = memory,
                .scratch.allocator = memory->allocator,
                .options = &options,
                .error = error,
                .frozen = true};
    node written = {
        .file = "formula", .line = 1, .column = 1, .text = text, .length = (uint32_t)strlen(text), .one_line = true};
    *compiled = memory->failed ? NULL : read_value(&l, &written);
    if (memory->failed || l.scratch.failed) {
        l.result = error_set(error, IRON_ERROR_MEMORY, "out of memory while compiling a formula");
    }
    pool_release(&l.scratch);
    return l.result;
}
