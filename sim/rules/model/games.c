#include "sim/rules/model/games.h"

#include <stdlib.h>

static int compare_with_leaf(const void *name, const void *leaf)
{
    return strcmp(name, (*(const member_def *const *)leaf)->name);
}

const member_def *games_leaf(const game_defs *games, const char *name)
{
    if (games->leaves.count == 0) {
        return NULL;
    }
    const member_def *const *found = (const member_def *const *)bsearch(
        name, (const void *)games->leaves.at, games->leaves.count, sizeof(member_def *), compare_with_leaf);
    return found ? *found : NULL;
}
