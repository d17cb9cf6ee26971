/* The states that extensions own, which the library's own code calls games, since `state` is the world's. */
#ifndef SIM_RULES_MODEL_GAMES_H
#define SIM_RULES_MODEL_GAMES_H

#include "sim/members/members.h"

#include <ironstep/state.h>

/* Images and saves are padded to a multiple of this, and instances are aligned to it. */
enum { GAME_ALIGNMENT = 64 };

typedef struct marker_def {
    const char *name;
    const member_def *x, *y, *z, *radius; /* in one element; the last two may be NULL */
} marker_def;

typedef struct game_def {
    iron_state given;
    const iron_extension *extension;
    symbol name;
    const member_def *root;
    ARRAY(marker_def) markers;
    uint32_t image_size, save_room; /* both padded */
    bool is_flat;
} game_def;

typedef struct game_defs {
    ARRAY(game_def) all;
    ARRAY(const member_def *) leaves; /* of all of them, sorted by name */
    symbol fault;                     /* the result of a match that one of them ends by failing */
    symbol max_save_size;             /* the limit that a fault names if a save fails */
    uint64_t field_count;             /* of all of them, with every list full */
} game_defs;

/* NULL if there is none of that name. */
const member_def *games_leaf(const game_defs *games, const char *name);

#endif
