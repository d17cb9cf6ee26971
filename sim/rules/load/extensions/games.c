/* Loading the state that an extension owns. Its step becomes a system, and its names become definitions. */
#include "base/error.h"
#include "base/options.h"
#include "sim/rules/load/extensions/extensions.h"
#include "sim/rules/load/extensions/members.h"
#include "sim/rules/load/formulas/token.h"
#include "sim/rules/load/report.h"
#include "sim/rules/load/symbols.h"
#include "sim/rules/model/script.h"

#include <stdio.h>

enum { MAX_GAME_BYTES = 64 << 20, MAX_GAME_TICK_RATE = 10000 };

static bool is_game_size(size_t size)
{
    return size > 0 && size <= MAX_GAME_BYTES;
}

/* NULL if it is sound. */
static const char *flaw_of(const iron_state *given)
{
    if (!given->step || !given->members || !is_game_size(given->instance_size)) {
        return "needs a `step`, `members`, and an `instance_size` of 1 byte to 64 MiB";
    }
    if (given->describe ? !is_game_size(given->described_size) : given->described_size != 0) {
        return "needs both `describe` and a `described_size` of 1 byte to 64 MiB, or neither";
    }
    if (given->save ? !given->load || !is_game_size(given->max_save_size) : given->load || given->max_save_size) {
        return "needs all of `save`, `load` and a `max_save_size` of 1 byte to 64 MiB, or none";
    }
    if ((uint32_t)given->before > IRON_PHASE_CLEANUP || given->tick_rate > MAX_GAME_TICK_RATE) {
        return "needs a phase to run before, and a `tick_rate` of at most 10,000";
    }
    return NULL;
}

/* The next of a list of names with spaces between them, or NULL. */
static const char *next_word(loader *l, const char **words)
{
    if (!*words) {
        return NULL;
    }
    const char *word = *words + strspn(*words, " ");
    size_t length = strcspn(word, " ");
    *words = word + length;
    return length ? pool_text(l->memory, word, length) : NULL;
}

static void declare_words(const iron_extension_builder *builder, int kind, const char *words)
{
    loader *l = builder->l;
    for (const char *word; (word = next_word(l, &words)) != NULL;) {
        symbol name = extension_name(builder, word, kind == IRON_KIND_TAG);
        if (name && kind == IRON_KIND_TAG) {
            declare_tag(l, builder->at, word, strlen(word));
        } else if (name) {
            declare(l, kind, name, builder->at, sizeof(def));
        }
    }
}

/* The member `last` of the struct that the first `length` bytes of `path` name, if it is a number in the same element
 * as `beside`, which may be NULL. */
static const member_def *number_in(const game_defs *games, const char *path, size_t length, const char *last,
                                   const member_def *beside)
{
    char name[MAX_FIELD_NAME + 2];
    (void)snprintf(name, sizeof name, "%c%.*s%s%s", OWNED_MARK, (int)length, path, length ? "." : "", last);
    const member_def *leaf = games_leaf(games, name);
    bool is_number = leaf && leaf->type != IRON_FIELD_BYTES && leaf->type != IRON_FIELD_BITS;
    return is_number && (!beside || leaf->parent == beside->parent) ? leaf : NULL;
}

static void declare_marker(const iron_extension_builder *builder, game_def *game, const char *path)
{
    const game_defs *games = builder->l->rules->games;
    const char *dot = strrchr(path, '.');
    marker_def marker = {.name = path, .x = number_in(games, path, strlen(path), "x", NULL)};
    marker.y = number_in(games, path, strlen(path), "y", marker.x);
    if (!marker.x || !marker.y) {
        report_error(builder->l, builder->at,
                     "the state of '%s' has the marker '%.240s', which must be a struct that has the numbers `x` and "
                     "`y`, written as \"rocks[].pos\" is",
                     builder->extension->name, path);
        return;
    }
    marker.z = number_in(games, path, strlen(path), "z", marker.x);
    marker.radius = number_in(games, path, strlen(path), "radius", marker.x);
    if (!marker.radius) {
        marker.radius = number_in(games, path, dot ? (size_t)(dot - path) : 0, "radius", marker.x);
    }
    APPEND(builder->l->memory, game->markers, &marker);
}

/* The rules and the other states may name a rate too, and a step that assumes one would be wrong at any other. */
static void set_tick_rate(const iron_extension_builder *builder, uint32_t tick_rate)
{
    loader *l = builder->l;
    bool is_set = false;
    for (uint32_t i = 0; i < l->files.count; i++) {
        is_set = is_set || node_get(l->files.at[i], "tick_rate");
    }
    for (uint32_t i = 0; i < l->rules->games->all.count; i++) {
        is_set = is_set || l->rules->games->all.at[i].given.tick_rate;
    }
    if (is_set && tick_rate != l->rules->info.tick_rate) {
        report_error(l, builder->at, "the state of '%s' needs a tick rate of %u, and the rules have %u",
                     builder->extension->name, (unsigned)tick_rate, (unsigned)l->rules->info.tick_rate);
    }
    l->rules->info.tick_rate = tick_rate;
}

static uint32_t padded(size_t size)
{
    return (uint32_t)((size + GAME_ALIGNMENT - 1) / GAME_ALIGNMENT * GAME_ALIGNMENT);
}

static void declare_game(const iron_extension_builder *builder, game_defs *games, const iron_state *given)
{
    loader *l = builder->l;
    size_t described = given->describe ? given->described_size : given->instance_size;
    game_def game = {.given = *given,
                     .extension = builder->extension,
                     .name = extension_name(builder, builder->extension->name, false),
                     .root = members_compile(builder, games, given->members, described),
                     .image_size = padded(described),
                     .save_room = padded(given->max_save_size),
                     .is_flat = !given->stop && !given->describe && !given->save};
    callback_def *step = game.root ? declare(l, KIND_SYSTEM, game.name, builder->at, sizeof *step) : NULL;
    if (!step) {
        return;
    }
    step->extension = builder->extension;
    step->before = given->before ? given->before : IRON_PHASE_MOVEMENT;
    if (given->tick_rate) {
        set_tick_rate(builder, given->tick_rate);
    }
    declare_words(builder, IRON_KIND_BUTTON, given->buttons);
    declare_words(builder, IRON_KIND_AXIS, given->axes);
    declare_words(builder, IRON_KIND_TAG, given->signals);
    const char *markers = given->markers;
    for (const char *path; (path = next_word(l, &markers)) != NULL;) {
        declare_marker(builder, &game, path);
    }
    APPEND(l->memory, games->all, &game);
}

void iron_declare_state(iron_extension_builder *builder, const iron_state *declared)
{
    loader *l = builder->l;
    iron_state given = {.size = sizeof given};
    const char *flaw = options_take(&given, sizeof given, declared, NULL) == IRON_OK
                           ? flaw_of(&given)
                           : "needs its `size` set to sizeof (iron_state)";
    if (flaw) {
        report_error(l, builder->at, "the state of '%s' %s", builder->extension->name, flaw);
        return;
    }
    if (!l->rules->games) {
        l->rules->games = pool_take(l->memory, 1, sizeof *l->rules->games);
    }
    if (l->rules->games) {
        l->rules->games->fault = intern(l, builder->at, "fault", strlen("fault"));
        l->rules->games->max_save_size = intern(l, builder->at, "max_save_size", strlen("max_save_size"));
        declare_game(builder, l->rules->games, &given);
    }
}

iron_result iron_rules_load_extension(const iron_extension *extension, const iron_rules_options *options,
                                      iron_rules **rules, iron_error *error)
{
    iron_rules_options taken = {.size = sizeof taken};
    if (rules) {
        *rules = NULL;
    }
    if (!extension || !extension->name || !is_name(extension->name, false) ||
        strlen(extension->name) > MAX_NAME_LENGTH) {
        return error_set(error, IRON_ERROR_ARGUMENT, "an extension needs a name of letters, digits and underscores");
    }
    iron_result result = options_take(&taken, sizeof taken, options, error);
    if (result != IRON_OK) {
        return result;
    }
    char text[2 * MAX_NAME_LENGTH + 64];
    (void)snprintf(text, sizeof text, "ironstep: 2\nname: %s\nextensions: [%s]\n", extension->name, extension->name);
    taken.extensions = &extension;
    taken.extension_count = 1;
    return iron_rules_load_sources(&(iron_source){"game.yaml", text, strlen(text)}, 1, &taken, rules, error);
}
