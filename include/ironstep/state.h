/* State that an extension owns: a game's own simulation, in its own structs, hashed and recorded with the world.
 *
 * Describe the game's struct in a table of iron_member. Put that and a `step` in an iron_state, and give it to
 * iron_declare_state from an extension's `declare`. A game with no YAML then gets its rules from
 * iron_rules_load_extension. */
#ifndef IRONSTEP_STATE_H
#define IRONSTEP_STATE_H

#include "extension.h"
#include "field.h"

#ifdef __cplusplus
extern "C++" {
#include <type_traits>
}
extern "C" {
#endif

/* One row of a table that describes a struct. Write it with the macros below, and end the table with IRON_TABLE_END.
 * What no row describes, such as padding and pointers, is never hashed. Fixed. */
typedef struct iron_member {
    const char *name;
    size_t offset, size; /* in its struct; `size` is that of one element of an array */
    size_t capacity;     /* of an array, or 0 */

    /* For a list, the integer in the same struct that says how many elements are in use. Otherwise NULL, 0 and 0. */
    const char *length_name;
    size_t length_offset, length_size;

    iron_field_type type;
    const struct iron_member *members; /* the table of a struct, or NULL */
} iron_member;

/* What a member or an element is: the `as` of the macros below. Its width is taken from the struct. */
#define IRON_AS_INT IRON_FIELD_INTEGER, NULL   /* of 1, 2, 4 or 8 bytes, or an enum */
#define IRON_AS_UINT IRON_FIELD_UNSIGNED, NULL /* likewise, or a bool */
#define IRON_AS_FLAGS IRON_FIELD_BITS, NULL    /* an unsigned integer that is shown in hex */
#define IRON_AS_FLOAT IRON_FIELD_FLOAT, NULL
#define IRON_AS_DOUBLE IRON_FIELD_DOUBLE, NULL
#define IRON_AS_FIX IRON_FIELD_FIX, NULL
#define IRON_AS_BYTES IRON_FIELD_BYTES, NULL /* of any size */
#define IRON_AS_STRUCT(table) IRON_FIELD_BYTES, (table)

/* clang-format off */

/* For the macros below. It does not compile for a pointer or a std::vector, whose elements lie outside the struct. */
#ifdef __cplusplus
#define IRON_ARRAY_OFFSET_(type, member) (offsetof(type, member) + 0 * sizeof(char[                                    \
    std::is_trivially_destructible<decltype(((type *)0)->member)>::value &&                                            \
    !std::is_pointer<decltype(((type *)0)->member)>::value ? 1 : -1]))
#else
#define IRON_ARRAY_OFFSET_(type, member) offsetof(type, member[0]) /* NOLINT(bugprone-macro-parentheses) */
#endif

/* One value or struct. `member` may have dots, as `pos.x` has. */
#define IRON_MEMBER(type, member, as) {#member, offsetof(type, member), sizeof(((type *)0)->member), 0, NULL, 0, 0, as}

/* An array that is always in use as a whole. */
#define IRON_ARRAY(type, member, as)                                                                                   \
    {#member, IRON_ARRAY_OFFSET_(type, member), sizeof(((type *)0)->member[0]),                                        \
     sizeof(((type *)0)->member) / sizeof(((type *)0)->member[0]), NULL, 0, 0, as}

/* An array of which the first `length` elements are in use. That member is hashed too, and needs no row of its own. */
#define IRON_LIST(type, member, length, as)                                                                            \
    {#member, IRON_ARRAY_OFFSET_(type, member), sizeof(((type *)0)->member[0]),                                        \
     sizeof(((type *)0)->member) / sizeof(((type *)0)->member[0]),                                                     \
     #length, offsetof(type, length), sizeof(((type *)0)->length), as}

/* The only row of a table for an element that is itself an array: the inner part of `grid[y][x]`. */
#define IRON_INNER_ARRAY(element_type, count, as) {"", 0, sizeof(element_type), (count), NULL, 0, 0, as}

#define IRON_TABLE_END {NULL, 0, 0, 0, NULL, 0, 0, IRON_FIELD_INTEGER, NULL}

/* clang-format on */

/* The match that an instance is started for. */
typedef struct iron_start_info {
    const iron_rules *rules;
    void *user; /* the extension's */
    uint64_t seed;
    uint32_t players; /* as in iron_world_options */
} iron_start_info;

/* A simulation, which an extension declares. Each world keeps an instance of it: `instance_size` bytes, which start as
 * 0 and are aligned to 64.
 *
 * With none of `stop`, `describe`, `save` and `load`, the instance is a flat struct, which the library rolls back and
 * saves by itself. Any other needs `save` and `load` for rollback, late joining and synctest.
 *
 * A process has several instances at once, so keep nothing of the simulation in a global variable.
 *
 * It has no _init function: set `size`, and start the rest as 0. Callbacks must not throw or jump out. */
typedef struct iron_state {
    size_t size; /* sizeof (iron_state) */
    size_t instance_size;
    const iron_member *members; /* of the instance or, if there is a `describe`, of what that fills */

    /* Sets up an instance for tick 0. A world may start a second one, to load into. If it gives false, `stop` is not
     * called. May be NULL. */
    bool (*start)(void *instance, const iron_start_info *match);

    /* Runs one tick. `frame` has only the buttons, axes and commands that the rules declare, and in tick 0 its `joins`
     * has the first players. False ends the match with IRON_FAULT_STATE. */
    bool (*step)(void *instance, const iron_frame *frame, iron_call *call);

    /* Frees what `start` took. May be NULL. */
    void (*stop)(void *instance);

    /* For state that lies elsewhere, such as in a physics library: copies it into a zeroed struct of `described_size`
     * bytes, after every tick. May be NULL. */
    void (*describe)(const void *instance, void *described);
    size_t described_size;

    /* Runs after every tick, writes all that affects the future, and returns its size. `capacity` is `max_save_size`.
     * Returning 0, or more than that, ends the match as a failed `step` does. May be NULL, together with `load`. */
    size_t (*save)(const void *instance, void *bytes, size_t capacity);

    /* Restores what `save` wrote into a started instance, which may be in any state. The bytes may be a stranger's. If
     * it gives false it may leave the instance spoilt, as long as `stop` still works. */
    bool (*load)(void *instance, const void *bytes, size_t size);
    size_t max_save_size;

    iron_phase before;  /* it steps before this. 0 means IRON_PHASE_MOVEMENT, when the tick's abilities have run */
    uint32_t tick_rate; /* 0 leaves it to the rules */

    /* Names with spaces between them, or NULL. */
    const char *buttons, *axes; /* they come before any that the rules declare */
    const char *signals;        /* tags for iron_call_emit and its params, and results for iron_call_end_match */
    const char *markers;        /* structs with an `x` and a `y`, such as "rocks[].pos": see iron_world_markers */
} iron_state;

/* For an extension's `declare`, at most once. It copies all that it needs. */
IRON_API void iron_declare_state(iron_extension_builder *builder, const iron_state *declared);

/* Rules for a game that has no YAML: they use this extension and define nothing else. `options` may be NULL. */
IRON_API iron_result iron_rules_load_extension(const iron_extension *extension, const iron_rules_options *options,
                                               iron_rules **rules, iron_error *error);

/* The instance of the calling extension, for an action or a system to change. NULL in a formula function, which reads
 * it through iron_world_state. */
IRON_API void *iron_call_state(iron_call *call);

/* Adds an IRON_EVENT_SIGNAL to the tick's events, for the program to read. It triggers nothing in the rules. `about`
 * becomes the event's `unit`, by which sessions tell events apart: give a unit, or a positive id of the game's own.
 * False if `signal` is no tag, or there are more than 32 params. */
IRON_API bool iron_call_emit(iron_call *call, iron_name signal, iron_unit about, iron_fix value,
                             const iron_param *params, uint32_t param_count);

/* As the action `end_match`. False if the match has ended already, or the rules have no such name as `result`. */
IRON_API bool iron_call_end_match(iron_call *call, iron_name result, iron_fix winner);

/* The instance that the extension of this name has in the world, to draw from, or NULL. Ask again after a rewind or a
 * load, or a session's update. */
IRON_API const void *iron_world_state(const iron_world *world, const char *extension);

/* A position in an extension's own state, for a tool that does not know the game's structs. */
typedef struct iron_marker_info {
    const char *name; /* as declared: "rocks[].pos" */
    const char *path; /* "rocks[2].pos" */
    iron_vec position;
    iron_fix radius; /* the member `radius` of that struct or of the one that contains it, or 0 */
} iron_marker_info;

/* Visits each element in use of every state's `markers`. The viewer draws these. */
IRON_API void iron_world_markers(const iron_world *world, void (*visit)(void *user, const iron_marker_info *info),
                                 void *user);

#ifdef __cplusplus
}
#endif

#endif
