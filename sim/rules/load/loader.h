/* What the parts of the loader share. After an error they carry on, to report as many as they can, so any of them may
 * meet a NULL where a definition or a formula should be. Nothing is linked or laid out unless there was none. */
#ifndef SIM_RULES_LOAD_LOADER_H
#define SIM_RULES_LOAD_LOADER_H

#include "sim/rules/load/document.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/model/defs.h"

enum { MAX_SOURCE_BYTES = 16 << 20, MAX_ERRORS = 100, MAX_PHASES = 64 };

typedef enum scope_kind { IN_OTHER, IN_SCRIPT, IN_EFFECT, IN_RUN, IN_VOLUME } scope_kind;

typedef struct local {
    symbol name;
    value_type type;
    int kind; /* of a TYPE_NAME */
} local;

/* Where the formula or action being read will run. */
typedef struct scope {
    scope_kind kind;
    def *owner;
    instance_values *values;
    bool lasting;      /* it has a record, which can own tables and ties */
    bool intercepting; /* `value` can be set, and the hit refused */
    bool live;
    local locals[MAX_LOCALS];
    uint32_t local_count;
} scope;

typedef struct loader {
    iron_rules *rules;
    pool *memory; /* the rules' */
    pool scratch;
    const iron_rules_options *options;
    const char *main_name;
    iron_error *error;
    iron_result result;
    uint32_t error_count, warning_count, node_count;
    bool frozen; /* the rules are finished and shared: add nothing to them */
    bool file_missing;
    bool adds_any_tag;
    size_t source_bytes, copied_bytes, actions_followed;
    int32_t highest_folder; /* that the path of an include passes through, as a depth below the working one */
    node_list files;        /* the root of each, includes first */
    names paths;            /* of the files that have been asked for */
    scope in;
    struct scenario *scenario;
} loader;

/* Memory ran out or there were too many errors, so nothing more will be read or reported. */
static inline bool loader_stopped(const loader *l)
{
    return l->memory->failed || l->scratch.failed;
}

/* report.c */

void report_error(loader *l, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(loader *l, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);

/* An error that makes the load fail with `result` instead of IRON_ERROR_RULES. */
void report_as(loader *l, iron_result result);

/* The candidate closest to a misspelt name. */
typedef struct suggestion {
    const char *wanted, *best;
    size_t length, distance;
    char text[MAX_NAME_LENGTH + 24];
} suggestion;

suggestion suggestion_for(const char *wanted, size_t length);
void suggest(suggestion *s, const char *candidate);
void suggest_kind(suggestion *s, const loader *l, int kind);

/* "; did you mean 'x'?", or nothing. */
const char *suggestion_text(suggestion *s);

/* symbols.c */

const char *kind_text(int kind);
symbol intern(loader *l, const node *at, const char *text, size_t length);

/* Checks that a scalar is a name, and interns it. 0 after an error. */
symbol read_name(loader *l, const node *value, bool dotted);

/* A new zeroed definition of `size` bytes, or NULL after an error. `key` may be NULL for a built-in. */
void *declare(loader *l, int kind, symbol name, const node *key, size_t size);

/* The same, or the one that exists. */
void *declare_once(loader *l, int kind, symbol name, const node *key, size_t size);
tag_def *declare_tag(loader *l, const node *at, const char *text, size_t length);

/* NULL, in silence. */
void *find_def(const loader *l, int kind, const char *text, size_t length);

/* NULL, with an error and a suggestion. */
void *need_def(loader *l, int kind, const node *at, const char *text, size_t length);

/* These two give the number from 1, or 0. */
uint32_t scope_local(const loader *l, const char *text, size_t length);
uint32_t scope_instance_value(const loader *l, instance_value_kind kind, const char *text, size_t length);

/* Each gives the index, adding it if it is new. */
uint32_t scope_add_local(loader *l, const node *at, local added);
uint32_t instance_value_add(loader *l, const node *at, instance_values *values, instance_value added);

/* Gives a tag or a cause param its place in every cause, from 1. */
uint32_t cause_carry(loader *l, const node *at, const def *carried);

/* formula_parse.c */

/* NULL after an error. */
const formula *formula_compile(loader *l, node *text);

/* With no place to keep: an operator on operands, folded if it can be. NULL if an operand is. */
formula *formula_make(loader *l, opcode op, value_type type, const formula *const *operands, uint32_t count);
formula *formula_constant(loader *l, iron_fix value);

/* The unit that a value stands for. NULL, with an error, if it cannot be one. */
const formula *formula_as_unit(loader *l, const node *at, const formula *value);

/* Marks a read of the unit that is its first operand. */
formula *formula_reads_unit(formula *read);

/* encoding.c */

/* Sets a source's text to a copy of `bytes` as UTF-8. False after an error. */
bool source_decode(loader *l, const char *bytes, size_t size, iron_source *out);

/* The text to hand to libyaml, of the same size and with every character in its place. NULL after an error. */
const char *source_for_parser(loader *l, const iron_source *source);

/* The place of a byte. */
node source_place(const iron_source *source, size_t offset);

/* formula_alone.c */

iron_result formula_compile_alone(const iron_rules *rules, const char *text, pool *memory, const formula **compiled,
                                  iron_error *error);

/* sources.c */

/* Reads a file into the rules' sources. */
bool source_read(loader *l, const char *name, const node *included_at, iron_source *out);

/* Fills l->files from the main document and all that it includes, and names the sources for storing. False if one is
 * missing. */
bool sources_gather(loader *l, const iron_source *main, node *root);

/* load.c */

/* Starts a loader with empty rules. loader_finish must follow, even if it fails. */
bool loader_start(loader *l, const iron_rules_options *options, iron_error *error);

/* Reads and parses the main file. False if it has no document. */
bool loader_open(loader *l, const char *name, iron_source *main, node_list *documents);

/* The rules point to the text of `main`, so the loader that opened it must be this one, or outlive them. */
void loader_compile(loader *l, const iron_source *main, node *root);
iron_result loader_finish(loader *l, iron_rules **rules);

/* extensions.c, link.c, layout.c */

void extension_load(loader *l, const node *name);
void rules_link(loader *l);
void rules_lay_out(loader *l);

#endif
