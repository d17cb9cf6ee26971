#!/bin/sh
# A table of members compiles as C and as C++, unless it takes a pointer or a std::vector for an array.
set -eu

# compiles COMPILER DECLARATION
compiles() {
    $1 -Iinclude -Wall -Wextra -Wpedantic -Werror -fsyntax-only - <<END
#include <ironstep/state.h>
#ifdef __cplusplus
#include <array>
#include <vector>
#endif
typedef struct game { int count; $2; } game;
const iron_member *table(void);
const iron_member *table(void)
{
    static const iron_member rows[] = {IRON_LIST(game, cells, count, IRON_AS_FLOAT), IRON_TABLE_END};
    return rows;
}
END
}

c="${CC:-cc} -xc -std=c11"
compiles "$c" 'float cells[4]'
if compiles "$c" 'float *cells' 2>/dev/null; then exit 1; fi

command -v c++ >/dev/null || exit 0
cxx='c++ -xc++ -std=c++11'
compiles "$cxx" 'std::array<float, 4> cells'
if compiles "$cxx" 'float *cells' 2>/dev/null; then exit 1; fi
if compiles "$cxx" 'std::vector<float> cells' 2>/dev/null; then exit 1; fi
