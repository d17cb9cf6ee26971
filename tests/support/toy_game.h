/* A small game with a member of every type, which an extension can own in each of the three ways. */
#ifndef TESTS_SUPPORT_TOY_GAME_H
#define TESTS_SUPPORT_TOY_GAME_H

#include <ironstep/ironstep.h>

typedef enum toy_tier { TOY_DESCRIBED, TOY_SAVED, TOY_FLAT, TOY_TIERS } toy_tier;

enum { TOY_SQUADS = 4, TOY_UNITS = 5, TOY_BLOB = 19 };

typedef struct toy_unit {
    float x, y;
} toy_unit;

typedef struct toy_squad {
    uint8_t count;
    toy_unit units[TOY_UNITS];
} toy_squad;

typedef struct toy {
    int8_t small;
    uint16_t medium;
    int32_t ticks;
    int32_t hidden; /* no member describes it */
    int64_t large;
    uint64_t random;
    float speed;
    double mass;
    iron_fix gold;
    uint32_t flags;
    char blob[TOY_BLOB];
    uint8_t grid[3][4];
    toy_squad squads[TOY_SQUADS];
    int squad_count;
} toy;

/* What a test can make it do. Start it with toy_rig_open. */
typedef struct toy_rig {
    iron_extension extension;
    iron_state state;
    iron_rules *rules;
    void (*also)(toy *game, iron_call *call);               /* at the end of each step; may be NULL */
    void (*also_declares)(iron_extension_builder *builder); /* may be NULL */
    bool is_still;                                          /* a step does nothing but that */
    bool fails_to_start, fails_to_step, fails_to_save;
    bool refuses_loads; /* after overwriting the instance */
    bool forgets_gold;  /* in its save */
    bool forgets_hidden;
    int instances; /* started and not stopped; not counted for a flat game */
} toy_rig;

/* Fills in the extension, named "toy", and its state, which a test may then alter. */
void toy_rig_prepare(toy_rig *rig, toy_tier tier);

/* That, and loads rules that have nothing else. The caller destroys them. */
void toy_rig_open(toy_rig *rig, toy_tier tier);

/* Of two players. */
iron_world *toy_world(const iron_rules *rules, uint64_t seed);

/* Steps with input that depends only on the tick. */
void toy_run(iron_world *world, int ticks);

#endif
