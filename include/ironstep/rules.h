/* Rules: YAML compiled to tables that never change, so any number of worlds and threads may share them. */
#ifndef IRONSTEP_RULES_H
#define IRONSTEP_RULES_H

#include "frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct iron_rules iron_rules;
typedef struct iron_extension iron_extension;

/* One YAML text, or a sheet. Includes are resolved against its name, with forward slashes. Fixed. */
typedef struct iron_source {
    const char *name;
    const char *text;
    size_t size; /* of `text`, which needs no terminator */
} iron_source;

/* An error or a warning, to print as "file:line:column: message". Line 0 means the file as a whole. */
typedef struct iron_diagnostic {
    bool is_error;
    const char *file;
    uint32_t line, column;
    const char *message;
    bool is_note; /* neither an error nor a warning. Only the option `notes` gives these */
} iron_diagnostic;

typedef struct iron_rules_options {
    size_t size;
    iron_allocator allocator;

    /* Gives the text of a file, which must stay valid until the next call or the end of loading. On failure it writes
     * `error`, whose message says only why, such as "no such file". */
    iron_result (*read)(void *user, const char *name, const char **text, size_t *size, iron_error *error);
    void (*report)(void *user, const iron_diagnostic *diagnostic); /* may be NULL */
    void *user;

    /* Those on offer. The rules use the ones that they name under `extensions`, which must outlive the rules. */
    const iron_extension *const *extensions;
    uint32_t extension_count;

    /* Values that replace those under `limits`, named by their keys: {iron_name_of("units"), IRON_FIX(5000)}. */
    uint32_t limit_count;
    const iron_param *limits;

    /* Also report, as notes, which corrections of a later revision could affect these rules. Default false. */
    bool notes;

    /* A ceiling of the caller's own for a stranger's rules, such as a deadline, or NULL. It is asked often. To stop the
     * load with IRON_ERROR_LIMIT, it fails and writes why in `error`. */
    iron_result (*check_ceiling)(void *user, iron_error *error);

    /* A ceiling that gives the same verdict on every machine, on the work of computing constants: a long `pow` counts 1
     * for each 16 multiplications. Past it, the load stops in the same way. 0, the default, is no ceiling. */
    uint64_t max_work;
} iron_rules_options;

/* Sets the defaults. `size` is sizeof *options. */
IRON_API void iron_rules_options_init(iron_rules_options *options, size_t size);

/* Each of these reports every error that it finds, and puts the first in `error`. `options` may be NULL, but for
 * iron_rules_load. A newer revision or a missing extension is IRON_ERROR_UNSUPPORTED. */

/* Loads `name`, its includes and its sheets through options->read. */
IRON_API iron_result iron_rules_load(const char *name, const iron_rules_options *options, iron_rules **rules,
                                     iron_error *error);

/* Loads the first source, with includes and sheets taken from the others. Reads nothing else. */
IRON_API iron_result iron_rules_load_sources(const iron_source *sources, uint32_t count,
                                             const iron_rules_options *options, iron_rules **rules, iron_error *error);

/* Loads from the file system. `path` is UTF-8. */
IRON_API iron_result iron_rules_load_file(const char *path, const iron_rules_options *options, iron_rules **rules,
                                          iron_error *error);

/* Destroy the worlds, sessions and formulas that use the rules first. */
IRON_API void iron_rules_destroy(iron_rules *rules);

typedef struct iron_rules_info {
    const char *name; /* "" if the rules have none */
    uint32_t revision;
    uint32_t tick_rate;
    uint64_t identity; /* ignores comments, layout and `display` */
} iron_rules_info;

/* Pointers that the functions below return are valid as long as the rules. Those with an index give NULL, or 0, past
 * the end. */
IRON_API const iron_rules_info *iron_rules_describe(const iron_rules *rules);

/* The texts that were loaded, the main one first. Their names are relative to one folder and never leave it, so that
 * iron_rules_load_sources loads them again. */
IRON_API const iron_source *iron_rules_source(const iron_rules *rules, uint32_t index);

/* Every limit, with the value in force. */
IRON_API const iron_param *iron_rules_limit(const iron_rules *rules, uint32_t index);

/* The rules' `constants`, in the order declared. A time is in ticks. A point is listed by its parts, as "home.x". A
 * constant that holds a name has that iron_name as its value. Tell it from a number with iron_rules_text. */
IRON_API const iron_param *iron_rules_constant(const iron_rules *rules, uint32_t index);

/* The extensions that the rules use, as they were offered. */
IRON_API const iron_extension *iron_rules_extension(const iron_rules *rules, uint32_t index);

typedef enum iron_kind {
    IRON_KIND_TAG = 0,
    IRON_KIND_BUTTON = 1,
    IRON_KIND_AXIS = 2,
    IRON_KIND_CURVE = 3,
    IRON_KIND_ATTRIBUTE = 4,
    IRON_KIND_EFFECT = 5,
    IRON_KIND_ABILITY = 6,
    IRON_KIND_ITEM = 7,
    IRON_KIND_SLOT = 8,
    IRON_KIND_UNIT = 9,
    IRON_KIND_COMMAND = 10,
    IRON_KIND_COMPONENT = 11,
    IRON_KIND_INIT_STATE = 12,
    IRON_KIND_FEATURE = 13,
    IRON_KIND_VOLUME = 14, /* projectiles, sweeps and areas */
    IRON_KIND_ANIMATION = 15,
    IRON_KIND_VARIABLE = 16,
    IRON_KIND_PROCEDURE = 17
} iron_kind;

/* The definitions of one kind, in the order declared. */
IRON_API iron_name iron_rules_definition(const iron_rules *rules, iron_kind kind, uint32_t index);

/* The text of any name that the rules, their events or their state use, or NULL. */
IRON_API const char *iron_rules_text(const iron_rules *rules, iron_name name);

/* One value of a definition's `display` map, or NULL. Nested keys are joined with dots: "icons.small", "ranks.0". */
IRON_API const char *iron_rules_display(const iron_rules *rules, iron_kind kind, iron_name name, const char *key);

/* The attribute that is the `max` of another, or 0. */
IRON_API iron_name iron_rules_attribute_max(const iron_rules *rules, iron_name attribute);

typedef enum iron_argument_type {
    IRON_ARGUMENT_NUMBER = 0,
    IRON_ARGUMENT_UNIT = 1,
    IRON_ARGUMENT_NAME = 2 /* an item, slot, feature, ability, effect, tag or unit type */
} iron_argument_type;

typedef struct iron_command_info {
    bool host_only;
    uint32_t argument_count;
    iron_argument_type argument_types[IRON_MAX_ARGUMENTS];
    const char *argument_names[IRON_MAX_ARGUMENTS];
} iron_command_info;

/* NULL if the rules have no such command. */
IRON_API const iron_command_info *iron_rules_command(const iron_rules *rules, iron_name command);

typedef enum iron_shape_kind {
    IRON_SHAPE_NONE = 0,
    IRON_SHAPE_CIRCLE = 1, /* `length` is the radius */
    IRON_SHAPE_CONE = 2,   /* `length` is the radius, and `width` the whole opening in degrees */
    IRON_SHAPE_BOX = 3,    /* centred on its position */
    IRON_SHAPE_LINE = 4    /* a box that starts at its position */
} iron_shape_kind;

/* Fixed. */
typedef struct iron_shape {
    iron_shape_kind kind;
    iron_vec position;
    iron_fix facing;        /* degrees, anticlockwise from +x */
    iron_fix length, width; /* along and across `facing` */
} iron_shape;

/* The circles and boxes of the map, and then NULL. To get polygons and tiles too, use obstacle.h instead. */
IRON_API const iron_shape *iron_rules_obstacle(const iron_rules *rules, uint32_t index);

/* The box that units stay inside, or NULL. */
IRON_API const iron_shape *iron_rules_bounds(const iron_rules *rules);

/* Writes a JSON Schema of the rules format as snprintf would, and returns its whole length. */
IRON_API size_t iron_rules_schema(char *text, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
