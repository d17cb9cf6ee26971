/* Extensions: a game's own C code and state, inside the deterministic step. */
#ifndef IRONSTEP_EXTENSION_H
#define IRONSTEP_EXTENSION_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What `declare` adds to. Valid until it returns. */
typedef struct iron_extension_builder iron_extension_builder;

/* The running callback. Valid until it returns. */
typedef struct iron_call iron_call;

/* It has no _init function: set `size`, and start the rest as 0. It and its name must outlive the rules that use it. */
struct iron_extension {
    size_t size; /* sizeof (iron_extension) */
    const char *name;
    uint32_t version;   /* raise it when a result changes */
    uint64_t data_hash; /* of any data that the callbacks read, or 0 */
    void *user;
    void (*declare)(iron_extension_builder *builder); /* called by each load of rules that name the extension */
};

/* A plugin is a shared library that defines iron_plugin, which gives each of its extensions, then NULL. */
#define IRON_PLUGIN_SYMBOL "iron_plugin"
typedef const iron_extension *iron_plugin_function(uint32_t index);
#ifdef _WIN32
__declspec(dllexport) iron_plugin_function iron_plugin;
#else
IRON_API iron_plugin_function iron_plugin;
#endif

/* The phases of a tick, in order. */
typedef enum iron_phase {
    IRON_PHASE_EFFECTS = 1,
    IRON_PHASE_RUNS = 2,
    IRON_PHASE_HITS = 3,
    IRON_PHASE_COMMANDS = 4,
    IRON_PHASE_SCRIPT = 5,
    IRON_PHASE_INPUT = 6,
    IRON_PHASE_MOVEMENT = 7,
    IRON_PHASE_MAILBOXES = 8,
    IRON_PHASE_CLEANUP = 9
} iron_phase;

/* A unit among the arguments is IRON_FIX of its id. An action's or a system's result is ignored. A callback may make
 * any query, and must depend on nothing else but its arguments and data that `data_hash` covers. */
typedef iron_fix iron_callback(iron_call *call, const iron_fix *arguments);

/* The `user` of the extension whose `declare` was given this builder. */
IRON_API void *iron_extension_builder_user(const iron_extension_builder *builder);

/* Mistakes in declaring are errors of the load. There are at most 8 arguments. */

/* `name(a, b)` in a formula. It can read, and cannot change anything. */
IRON_API void iron_declare_function(iron_extension_builder *builder, const char *name, uint32_t argument_count,
                                    iron_callback *callback);

/* `{call: name, with: [a, b]}` among actions. */
IRON_API void iron_declare_action(iron_extension_builder *builder, const char *name, uint32_t argument_count,
                                  iron_callback *callback);

/* Runs in every tick, before a phase. */
IRON_API void iron_declare_system(iron_extension_builder *builder, const char *name, iron_phase before,
                                  iron_callback *callback);

/* A kind of record with iron_fix fields, which are hashed, rewound, saved and diffed as "name[id].field". */
IRON_API void iron_declare_record(iron_extension_builder *builder, const char *name, const char *const *fields,
                                  uint32_t field_count, uint32_t capacity);

typedef struct iron_call_info {
    const iron_world *world;
    void *user;
    iron_tick tick;
    iron_unit self, source, target; /* as a formula sees them; nobody in a system */
    iron_unit unit;                 /* whom an action is done to */
    iron_fix level, value;
} iron_call_info;

IRON_API const iron_call_info *iron_call_describe(const iron_call *call);

/* The rest of the iron_call_ functions change the state, so they do nothing and give false or 0 in a formula function.
 * They pass on the callback's source and cause. */

IRON_API bool iron_call_apply(iron_call *call, iron_unit unit, iron_name effect, const iron_param *params,
                              uint32_t param_count);

/* Adds to the base of an attribute. */
IRON_API bool iron_call_add(iron_call *call, iron_unit unit, iron_name attribute, iron_fix amount);

/* Runs one of the rules' `procedures` with `unit` as self and target, which puts every action in reach. */
IRON_API bool iron_call_procedure(iron_call *call, iron_unit unit, iron_name procedure, const iron_fix *arguments,
                                  uint32_t argument_count);

/* In [low, high), from the unit's generator, or the world's for nobody. Make one draw a statement. */
IRON_API iron_fix iron_call_random(iron_call *call, iron_unit unit, iron_fix low, iron_fix high);

/* Ids count from 1 for each kind of record. 0 is none. Fixed. */
typedef struct iron_record {
    iron_name kind;
    int64_t id;
} iron_record;

/* Its id is 0, with a fault event, if the table is full. */
IRON_API iron_record iron_call_record_create(iron_call *call, iron_name kind);
IRON_API bool iron_call_record_destroy(iron_call *call, iron_record record);
IRON_API bool iron_call_record_set(iron_call *call, iron_record record, uint32_t field, iron_fix value);

/* The record of the same kind with the next higher id. Start from id 0; id 0 comes back after the last. */
IRON_API iron_record iron_record_next(const iron_world *world, iron_record record);

/* Its fields in the order declared, or NULL. Valid for this tick. Never write through it. */
IRON_API const iron_fix *iron_record_fields(const iron_world *world, iron_record record);

#ifdef __cplusplus
}
#endif

#endif
