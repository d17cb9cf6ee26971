/* The addon's native classes. Each is a table of methods, and each method is a signature as GDScript would write it
 * and a C function. classes.c registers them, checks and unpacks the arguments, and hands the result back. */
#ifndef GODOT_CLASSES_H
#define GODOT_CLASSES_H

#include "values.h"

#include <ironstep/udp.h>

typedef struct native_class native_class;

/* What stands behind an object of any of the classes. It owns whichever of these it has. */
typedef struct instance {
    const native_class *class;
    iron_error error; /* of the last call that failed */

    const iron_rules *rules; /* NULL until it is loaded or started. Lent by `rules_object`, or by one of the next two */
    iron_rules *loaded_rules;
    iron_replay *replay;
    variant replay_bytes;
    variant diagnostics, files; /* arrays, of the last load */
    variant rules_object;

    const iron_world *world; /* NULL until there is one to show. Lent by one of the next three */
    iron_world *solo_world;
    iron_player *player;
    iron_session *session;
    iron_tracker *tracker;
    iron_fix fraction; /* how far to draw from the tick before the world's towards it */

    iron_frame *frame;                  /* alone: the next tick's. Online: room for what a bot does */
    uint32_t pressed[IRON_MAX_PLAYERS]; /* alone: the buttons that have been down since the last tick */
    uint64_t bots;                      /* a bit for each seat that a bot plays */
    iron_recorder *recorder;
    iron_udp *udp;
    variant notices; /* the session's lines for a log, until the script takes them */
} instance;

/* One argument, in the member for its type. An array or a dictionary has only `value`. */
typedef struct argument {
    variant value;
    int64_t integer; /* an int or a bool */
    double number;
    char *text;
    instance *object; /* NULL for null, or for an object of another class */
} argument;

typedef struct method {
    const char *signature; /* such as "attribute(unit: int, name: String) -> float" */
    variant (*function)(instance *self, const argument *arguments); /* NOTHING stands for the type's default value */
    enum { NEEDS_NOTHING, NEEDS_RULES, NEEDS_WORLD } needs;         /* until it has that, the result is the default */
} method;

struct native_class {
    const char *name, *parent;
    bool is_abstract;
    const method *methods;
    size_t method_count;
};

extern const native_class RULES_CLASS, WORLD_CLASS, SOLO_CLASS, REPLAY_CLASS, SESSION_CLASS;

/* A new object, and what stands behind it. */
variant new_object(const native_class *class, instance **made);

/* For a method that returns whether it worked. The first writes self->error, and gives false. */
variant refuse(instance *self, const char *format, ...);
variant outcome(iron_result result);

/* The method that every class has: error() -> String. */
variant last_error(instance *self, const argument *arguments);

/* Frees all that it owns, and leaves it as new but for its error. */
void reset(instance *self);

/* The units that are obstacles or, without a world, the obstacles of the map. */
variant list_obstacles(const iron_rules *rules, const iron_world *world);

#endif
