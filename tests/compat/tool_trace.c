/* Usage: tool_trace SEED [rules | save FILE | load FILE]
 * Plays a seeded game, and prints every hash and event, and now and then what the queries answer. `save` also writes a
 * snapshot in mid-game, `load` plays only from that snapshot on, and `rules` prints the game's rules instead.
 * It uses only what the first release has, since compare.py builds it against that too. */
#include "tests/support/random_rules.h"

#include <ironstep/ironstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SNAPSHOT_TICK = 70, QUERY_PERIOD = 16, SNAPSHOT_ROOM = 1 << 22 };

static const iron_rules *rules;
static iron_world *world;
static iron_error error;
static unsigned char snapshot[SNAPSHOT_ROOM];

static void require(bool holds)
{
    if (!holds) {
        fprintf(stderr, "%s\n", error.message[0] ? error.message : "the snapshot's file cannot be used");
        exit(1);
    }
}

static const char *text_of(iron_name name)
{
    const char *text = iron_rules_text(rules, name);
    return text ? text : "-";
}

static void print_numbers(const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        printf(" %" PRId64, numbers[i]);
    }
    putchar('\n');
}

/* Prints a line: what it is about, a name, and any whole numbers. */
#define PRINT(what, name, ...)                                                                                         \
    (printf("  %s %s", what, text_of(name)),                                                                           \
     print_numbers((const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)))

static void print_event(void *user, const iron_event *e)
{
    (void)user;
    printf("  by %s %s %s", text_of(e->ability), text_of(e->item), text_of(e->effect));
    PRINT(iron_event_kind_text(e->kind), e->name, e->flags, e->unit.id, e->source.id, e->value, e->total,
          e->instigator.id, e->record.id, e->cast, e->shot, e->handle);
    for (uint32_t i = 0; i < e->param_count; i++) {
        PRINT("  param", e->params[i].name, e->params[i].value);
    }
}

static void print_term(void *user, const iron_term *t)
{
    (void)user;
    PRINT("term", t->effect, t->kind, t->status, t->value, t->channel, t->handle, t->source.id);
}

static void print_effect(void *user, const iron_effect_info *e)
{
    (void)user;
    PRINT("effect", e->effect, e->handle, e->source.id, e->level, e->stacks, e->remaining, e->duration, e->inhibited);
}

static void print_ability(void *user, const iron_ability_info *a)
{
    (void)user;
    printf("  %s %s %s %s", text_of(a->runs_as), text_of(a->slot), text_of(a->item), text_of(a->button));
    PRINT("ability", a->ability, a->level, a->refusal, a->runs, a->stage, a->charges, a->cooldown);
}

static void print_wait(void *user, const iron_wait_info *w)
{
    (void)user;
    printf("  wait %s %s %s\n", text_of(w->component), text_of(w->state), text_of(w->other_component));
}

static void print_volume(void *user, const iron_volume_info *v)
{
    (void)user;
    PRINT("volume", v->volume, v->handle, v->source.id, v->moving, v->shape.kind, v->shape.position.x,
          v->shape.position.y, v->shape.facing, v->shape.length, v->shape.width);
}

static void print_unit(void *user, const iron_unit_info *u)
{
    PRINT("unit", u->type, u->unit.id, u->player, u->team, u->owner.id, u->level, u->placed, u->teleported, u->ready,
          u->position.x, u->position.y, u->position.z, u->facing, u->radius);
    iron_name name = 0;
    for (uint32_t i = 0; (name = iron_rules_definition(rules, IRON_KIND_ATTRIBUTE, i)) != 0; i++) {
        PRINT("attribute", name, iron_unit_attribute(world, u->unit, name));
        iron_unit_breakdown(world, u->unit, name, print_term, user);
    }
    iron_unit_effects(world, u->unit, print_effect, user);
    iron_unit_abilities(world, u->unit, 0, print_ability, user);
    iron_unit_waits(world, u->unit, print_wait, user);
}

static void play_until(iron_tick last, uint64_t seed)
{
    static iron_frame frame;
    const iron_world_info *info = iron_world_describe(world);
    while (info->tick < last) {
        random_game_frame(rules, seed, info->tick + 1, &frame);
        iron_world_step(world, &frame);
        printf("tick %" PRId64 " hash %016" PRIx64 " link %02x%02x work %" PRIu32 " dropped %" PRIu32 "\n", info->tick,
               info->hash, info->link[0], info->link[15], info->work, info->events_dropped);
        for (uint32_t i = 0; i < info->event_count; i++) {
            print_event(NULL, iron_world_event(world, i));
        }
        if (info->tick % QUERY_PERIOD == QUERY_PERIOD - 1) {
            iron_world_units(world, print_unit, NULL);
            iron_world_volumes(world, print_volume, NULL);
            iron_world_cues(world, print_event, NULL);
        }
    }
}

static void save(const char *path)
{
    size_t size = 0;
    require(iron_world_save(world, snapshot, sizeof snapshot, &size, &error) == IRON_OK);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(snapshot, 1, size, file) == size && fclose(file) == 0);
}

static void load(const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file != NULL);
    size_t size = fread(snapshot, 1, sizeof snapshot, file);
    fclose(file);
    require(iron_world_load(world, snapshot, size, &error) == IRON_OK);
}

static void play(uint64_t seed, const char *action, const char *path)
{
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.seed = seed;
    options.players = GAME_PLAYERS;
    options.rewind_bytes = 1 << 20;
    require(iron_world_create(rules, &options, &world, &error) == IRON_OK);
    if (strcmp(action, "load") == 0) {
        load(path);
    } else {
        printf("identity %016" PRIx64 "\n", iron_rules_describe(rules)->identity);
        play_until(SNAPSHOT_TICK, seed);
    }
    if (strcmp(action, "save") == 0) {
        save(path);
    }
    printf("halfway, hash %016" PRIx64 "\n", iron_world_describe(world)->hash);
    play_until(GAME_CLEAN_TICK, seed);
    iron_world_destroy(world);
}

int main(int argc, char **argv)
{
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 0;
    const char *action = argc > 2 ? argv[2] : "";
    rig_text text = seed % 2 ? random_game_text(seed, false) : random_map_text(seed);
    if (strcmp(action, "rules") == 0) {
        fputs(text.at, stdout);
    } else {
        iron_rules *loaded = NULL;
        iron_source source = {"game.yaml", text.at, text.size};
        require(iron_rules_load_sources(&source, 1, NULL, &loaded, &error) == IRON_OK);
        rules = loaded;
        play(seed, action, argc > 3 ? argv[3] : "");
        iron_rules_destroy(loaded);
    }
    rig_clear(&text);
    return 0;
}
