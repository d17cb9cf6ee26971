/* Answers a line such as "mul 1500000 2000000" with the raw result, for arithmetic.py to judge on any platform. */
#include "base/compiler.h"
#include "sim/core/fix.h"
#include "sim/core/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static iron_fix first_draw(iron_fix seed, iron_fix low, iron_fix high)
{
    uint64_t state = pcg32_seed((uint64_t)seed, 54);
    return random_fix(&state, 54, low, high);
}

static const struct operation {
    const char *name;
    iron_fix (*of_one)(iron_fix);
    iron_fix (*of_two)(iron_fix, iron_fix);
    iron_fix (*of_three)(iron_fix, iron_fix, iron_fix);
} operations[] = {
    {"abs", .of_one = fix_abs},          {"floor", .of_one = fix_floor},   {"ceil", .of_one = fix_ceil},
    {"round", .of_one = fix_round},      {"to_int", .of_one = fix_to_int}, {"from_int", .of_one = fix_from_int},
    {"sqrt", .of_one = iron_fix_sqrt},   {"sin", .of_one = iron_fix_sin},  {"cos", .of_one = iron_fix_cos},
    {"add", .of_two = iron_fix_add},     {"sub", .of_two = iron_fix_sub},  {"mul", .of_two = iron_fix_mul},
    {"div", .of_two = iron_fix_div},     {"mod", .of_two = fix_mod},       {"hypot", .of_two = fix_hypot},
    {"atan2", .of_two = iron_fix_atan2}, {"pow", .of_two = iron_fix_pow},  {"muldiv", .of_three = fix_muldiv},
    {"random", .of_three = first_draw},
};

static void answer(const char *name, char *operands)
{
    iron_fix a = 0;
    if (strcmp(name, "parse") == 0) {
        bool parsed = iron_fix_parse(operands, &a);
        printf(parsed ? "%" PRId64 "\n" : "refused\n", a);
        return;
    }
    a = strtoll(operands, &operands, 10);
    iron_fix b = strtoll(operands, &operands, 10);
    iron_fix c = strtoll(operands, &operands, 10);
    if (strcmp(name, "format") == 0) {
        char text[IRON_FIX_TEXT_SIZE];
        puts(iron_fix_format(a, text));
    }
    for (const struct operation *it = operations; it < operations + COUNT_OF(operations); it++) {
        if (strcmp(name, it->name) == 0) {
            printf("%" PRId64 "\n", it->of_one ? it->of_one(a) : it->of_two ? it->of_two(a, b) : it->of_three(a, b, c));
        }
    }
}

int main(void)
{
    char line[256];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        char *operands = strchr(line, ' ');
        if (!operands) {
            return 2;
        }
        *operands = '\0';
        answer(line, operands + 1);
    }
    return 0;
}
