#include "tests/support/random_game.h"

typedef struct survey {
    const iron_world *world;
    uint64_t sum;
} survey;

static void note(void *user, int64_t answer)
{
    survey *all = user;
    all->sum = (all->sum ^ (uint64_t)answer) * 0x100000001b3U + 1;
}

static void see_term(void *user, const iron_term *term)
{
    note(user, term->value);
    note(user, term->status);
}

static void see_effect(void *user, const iron_effect_info *info)
{
    note(user, info->remaining);
    note(user, info->stacks);
}

static void see_ability(void *user, const iron_ability_info *info)
{
    note(user, info->refusal);
    note(user, info->cooldown);
    note(user, (int64_t)info->runs_as);
}

static void see_holding(void *user, const iron_holding_info *info)
{
    note(user, (int64_t)info->name);
    note(user, info->key);
    note(user, info->value);
}

static void see_wait(void *user, const iron_wait_info *info)
{
    note(user, (int64_t)info->state);
}

static void see_volume(void *user, const iron_volume_info *info)
{
    note(user, info->shape.position.x);
    note(user, info->shape.length);
}

static void see_obstacle(void *user, const iron_obstacle_info *info)
{
    note(user, info->unit.id);
    note(user, info->corners[info->corner_count - 1].x);
}

static void see_cue(void *user, const iron_event *start)
{
    note(user, start->handle);
    note(user, start->param_count);
}

static void ask_about(survey *all, iron_unit unit, iron_kind kind, iron_name name)
{
    iron_param costs[2];
    if (kind == IRON_KIND_ATTRIBUTE) {
        note(all, iron_unit_attribute(all->world, unit, name));
        note(all, iron_unit_has_attribute(all->world, unit, name));
        iron_unit_breakdown(all->world, unit, name, see_term, all);
    } else if (kind == IRON_KIND_ABILITY) {
        note(all, iron_unit_refusal(all->world, unit, name, iron_world_player_unit(all->world, 1)));
        note(all, iron_unit_cost(all->world, unit, name, costs, COUNT_OF(costs)));
    } else if (kind == IRON_KIND_TAG) {
        note(all, iron_unit_tag_count(all->world, unit, name));
    } else {
        note(all, (int64_t)iron_unit_slot_item(all->world, unit, name));
    }
}

static void see_unit(void *user, const iron_unit_info *info)
{
    static const iron_kind kinds[] = {IRON_KIND_ATTRIBUTE, IRON_KIND_ABILITY, IRON_KIND_TAG, IRON_KIND_SLOT};
    const iron_world *world = ((const survey *)user)->world;
    const iron_rules *rules = iron_world_describe(world)->rules;
    note(user, info->position.x);
    note(user, info->ready);
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        for (uint32_t i = 0; iron_rules_definition(rules, kinds[k], i); i++) {
            ask_about(user, info->unit, kinds[k], iron_rules_definition(rules, kinds[k], i));
        }
    }
    iron_vec points[4];
    note(user, iron_unit_path(world, info->unit, NULL, points, COUNT_OF(points)));
    note(user, iron_unit_path(world, info->unit, &(iron_vec){0, 0, 0}, NULL, 0));
    iron_unit_effects(world, info->unit, see_effect, user);
    iron_unit_abilities(world, info->unit, 0, see_ability, user);
    iron_unit_holdings(world, info->unit, see_holding, user);
    iron_unit_waits(world, info->unit, see_wait, user);
}

uint64_t query_everything(const iron_world *world)
{
    survey all = {world, 0};
    iron_frame frame;
    iron_vec positions[4];
    frame.command_count = 0;
    iron_world_units(world, see_unit, &all);
    iron_world_volumes(world, see_volume, &all);
    iron_world_obstacles(world, see_obstacle, &all);
    iron_world_cues(world, see_cue, &all);
    note(&all, iron_world_positions(world, NULL, positions, NULL, NULL, COUNT_OF(positions)));
    for (uint32_t player = 0; player < 2; player++) {
        iron_world_bot(world, player, 1, &frame);
        note(&all, frame.inputs[player].buttons);
        note(&all, frame.inputs[player].axes[0]);
        note(&all, iron_world_item_count(world, player, iron_name_of("i0")));
    }
    return all.sum;
}
