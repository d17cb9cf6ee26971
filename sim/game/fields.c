#include "sim/game/fields.h"

#include "base/floats.h"
#include "sim/core/journal.h"

typedef struct field_listener {
    iron_field_visitor *visit;
    void *user;
} field_listener;

static bool pass_field(void *user, const member_def *leaf, const iron_field *found, int64_t before)
{
    const field_listener *to = user;
    (void)leaf;
    (void)before;
    return to->visit(to->user, found);
}

void games_fields(const iron_world *w, iron_field_visitor *visit, void *user)
{
    member_diff diff = {.visit = pass_field, .user = &(field_listener){visit, user}};
    EACH_GAME(w, g)
    {
        diff.after = game_image(g);
        members_diff(g->def->root, &diff);
    }
}

typedef struct change_listener {
    history_change_visitor *visit;
    void *user;
    uint32_t first_number;
} change_listener;

static bool pass_change(void *user, const member_def *leaf, const iron_field *found, int64_t before)
{
    const change_listener *to = user;
    to->visit(to->user, to->first_number + leaf->number, found, before);
    return true;
}

void games_changes(const iron_world *w, history_change_visitor *visit, void *user)
{
    const games *all = w->games;
    change_listener listener = {visit, user, w->rules->shape.fields.count};
    EACH_GAME(w, g)
    {
        member_diff diff = {all->scratch, game_image(g), all->changed, pass_change, &listener, 0, NULL, false, {0}};
        journal_cells_before(&w->s, g->image, g->def->image_size, all->scratch);
        words_that_differ(diff.before, diff.after, g->def->image_size, all->changed);
        members_diff(g->def->root, &diff);
    }
}

uint64_t games_fresh_hash(const iron_world *w)
{
    member_diff diff = {0};
    EACH_GAME(w, g)
    {
        diff.after = game_image(g);
        members_diff(g->def->root, &diff);
    }
    return diff.hash_change;
}

bool history_has_games(const iron_rules *rules)
{
    return rules->games != NULL;
}

const void *iron_world_state(const iron_world *world, const char *extension)
{
    for (uint32_t i = 0; world->games && i < world->games->count; i++) {
        if (strcmp(game_name(&world->games->all[i]), extension) == 0) {
            return world->games->all[i].live.bytes;
        }
    }
    return NULL;
}

typedef struct marker_walk {
    const marker_def *marker;
    const uint8_t *image;
    void (*visit)(void *user, const iron_marker_info *info);
    void *user;
} marker_walk;

static iron_fix number_in(const uint8_t *element, const member_def *leaf)
{
    int64_t value = leaf ? member_read(leaf, element + leaf->offset) : 0;
    if (!leaf || leaf->type == IRON_FIELD_FIX) {
        return value;
    }
    bool is_real = leaf->type == IRON_FIELD_FLOAT || leaf->type == IRON_FIELD_DOUBLE;
    return is_real ? float_to_fix((uint64_t)value, leaf->size) : fix_from_int(value);
}

static void visit_marker(void *user, const member_def *x, int64_t id, size_t offset)
{
    const marker_walk *walk = user;
    const marker_def *marker = walk->marker;
    const uint8_t *element = walk->image + offset - x->offset;
    char path[IRON_FIELD_TEXT_SIZE];
    const iron_marker_info info = {
        marker->name,
        member_path(marker->name, id, path),
        {number_in(element, x), number_in(element, marker->y), number_in(element, marker->z)},
        number_in(element, marker->radius)};
    walk->visit(walk->user, &info);
}

void iron_world_markers(const iron_world *world, void (*visit)(void *user, const iron_marker_info *info), void *user)
{
    for (uint32_t i = 0; world->games && i < world->games->count; i++) {
        const game_def *known = world->games->all[i].def;
        for (uint32_t k = 0; k < known->markers.count; k++) {
            const marker_def *marker = &known->markers.at[k];
            marker_walk walk = {marker, game_image(&world->games->all[marker->x->owner]), visit, user};
            member_each(marker->x, walk.image, visit_marker, &walk);
        }
    }
}
