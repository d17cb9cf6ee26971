/* A host written against version 0.1.0. It must go on compiling, and printing program.txt, so it is never edited.
 * Usage: program ARENA_RULES SNAPSHOT. If there is no such snapshot, it writes one. */
#include <ironstep/ironstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static iron_error error;
static iron_frame frame;

typedef struct tape {
    unsigned char bytes[1 << 20];
    size_t size;
} tape;

static void must(iron_result result)
{
    if (result != IRON_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static void show(const char *what, iron_fix value)
{
    char text[IRON_FIX_TEXT_SIZE];
    printf("%s %s\n", what, iron_fix_format(value, text));
}

static void show_hash(const char *what, const iron_world *world)
{
    const iron_world_info *info = iron_world_describe(world);
    printf("%s: tick %" PRId64 ", hash %016" PRIx64 "\n", what, info->tick, info->hash);
}

static iron_result append(void *user, const void *bytes, size_t size, iron_error *failure)
{
    tape *onto = user;
    if (size > sizeof onto->bytes - onto->size) {
        *failure = (iron_error){IRON_ERROR_IO, "the tape is full"};
        return IRON_ERROR_IO;
    }
    memcpy(onto->bytes + onto->size, bytes, size);
    onto->size += size;
    return IRON_OK;
}

static iron_fix doubled(iron_call *call, const iron_fix *arguments)
{
    (void)call;
    return iron_fix_mul(arguments[0], IRON_FIX(2));
}

static iron_fix bury(iron_call *call, const iron_fix *arguments)
{
    iron_record grave = iron_call_record_create(call, iron_name_of("grave"));
    iron_call_record_set(call, grave, 0, arguments[0]);
    iron_call_add(call, iron_call_describe(call)->unit, iron_name_of("health"), -arguments[0]);
    return 0;
}

static void declare(iron_extension_builder *builder)
{
    static const char *const fields[] = {"depth"};
    iron_declare_function(builder, "doubled", 1, doubled);
    iron_declare_action(builder, "bury", 1, bury);
    iron_declare_record(builder, "grave", fields, 1, 16);
}

static const iron_extension sexton = {sizeof(iron_extension), "sexton", 1, 0, NULL, declare};
static const iron_extension *const extensions[] = {&sexton};

static const char game[] = "ironstep: 1\n"
                           "extensions: [sexton]\n"
                           "input: {buttons: [dig]}\n"
                           "attributes: {health: {default: 100, min: 0}, speed: {default: 4}}\n"
                           "effects: {tired: {duration: 2s, modifiers: [{attribute: speed, multiply: 0.75}]}}\n"
                           "abilities:\n"
                           "  dig: {button: dig, cooldown: 1s, cost: {health: 1},\n"
                           "        on_start: [{call: bury, with: [doubled(3)]}, {apply: tired}]}\n"
                           "units: {digger: {attributes: {health: default, speed: default}, abilities: [dig]}}\n"
                           "script: [{at: 0, spawn: digger, player: 0, position: [1, 2]}]\n";

static void show_term(void *user, const iron_term *term)
{
    (void)user;
    printf("term %d, status %d:", (int)term->kind, (int)term->status);
    show("", term->value);
}

static void show_queries(const iron_rules *rules, const iron_world *world)
{
    iron_unit digger = iron_world_player_unit(world, 0);
    iron_formula *formula = NULL;
    iron_vec position = {0, 0, 0};
    iron_param cost = {0, 0};
    must(iron_formula_compile(rules, "self.health / self.speed", &formula, &error));
    show("formula", iron_formula_value(formula, world, digger, digger));
    iron_formula_destroy(formula);
    show("health", iron_unit_attribute(world, digger, iron_name_of("health")));
    iron_unit_breakdown(world, digger, iron_name_of("speed"), show_term, NULL);
    printf("refusal %" PRIu32 "\n", iron_unit_refusal(world, digger, iron_name_of("dig"), digger));
    iron_unit_cost(world, digger, iron_name_of("dig"), &cost, 1);
    show(iron_rules_text(rules, cost.name), cost.value);
    iron_world_positions(world, NULL, &position, NULL, NULL, 1);
    show("y", position.y);
    show("depth", iron_record_fields(world, iron_record_next(world, (iron_record){iron_name_of("grave"), 0}))[0]);
}

/* Later versions may add kinds of event, so only these are listed. */
static void show_changes(const iron_rules *rules, const iron_world *world)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)) != NULL; i++) {
        if (event->kind == IRON_EVENT_ATTRIBUTE_CHANGED) {
            printf("%s by %s: ", iron_event_kind_text(event->kind), iron_rules_text(rules, event->ability));
            show(iron_rules_text(rules, event->name), event->value);
        }
    }
}

static void play_back(const tape *recorded)
{
    iron_replay *replay = NULL;
    iron_player *player = NULL;
    iron_report *report = NULL;
    iron_replay_options options;
    iron_replay_options_init(&options, sizeof options);
    options.extensions = extensions;
    options.extension_count = 1;
    must(iron_replay_open_memory(recorded->bytes, recorded->size, &options, &replay, &error));
    must(iron_replay_verify(replay, NULL, &report, &error));
    printf("verified %" PRId64 " ticks\n", report->ticks_checked);
    must(iron_player_create(replay, NULL, &player, &error));
    must(iron_player_seek(player, 70, &error));
    show_hash("sought", iron_player_describe(player)->world);
    iron_player_destroy(player);
    iron_report_destroy(report);
    iron_replay_destroy(replay);
}

static void press_dig(void *user, iron_session *session, iron_tick tick)
{
    (void)user;
    iron_session_set_input(session, &(iron_input){tick % 70 == 1, {0}});
}

static void show_confirmed(const iron_session *session)
{
    const iron_session_event_info *heard = NULL;
    for (uint32_t i = 0; (heard = iron_session_event(session, i)) != NULL; i++) {
        if (heard->certainty == IRON_CONFIRMED && heard->event->kind == IRON_EVENT_ABILITY_STARTED) {
            printf("unit %d starts in tick %" PRId64 "\n", (int)heard->event->unit.id, heard->tick);
        }
    }
}

static void play_online(const iron_rules *rules)
{
    iron_netsim *links = NULL;
    iron_session *sessions[2] = {NULL, NULL};
    iron_netsim_conditions conditions;
    iron_netsim_conditions_init(&conditions, sizeof conditions);
    conditions.delay_us = 50000;
    must(iron_netsim_create(NULL, &links, &error));
    must(iron_netsim_configure(links, 0, &conditions, &error));
    for (uint8_t seat = 0; seat < 2; seat++) {
        iron_session_options options;
        iron_session_options_init(&options, sizeof options);
        options.role = seat == 0 ? IRON_ROLE_HOST : IRON_ROLE_PLAYER;
        options.nonce = options.token[0] = (uint8_t)(seat + 1);
        options.ticks = 200;
        options.sample = press_dig;
        must(iron_session_create(rules, &options, &sessions[seat], &error));
    }
    const iron_session_info *guest = iron_session_describe(sessions[1]);
    while (guest->state != IRON_SESSION_ENDED) {
        iron_netsim_turn(links, 10000, sessions[0], &sessions[1]);
        show_confirmed(sessions[1]);
    }
    printf("end reason %d\n", (int)guest->end_reason);
    show_hash("online", guest->world);
    iron_session_destroy(sessions[0]);
    iron_session_destroy(sessions[1]);
    iron_netsim_destroy(links);
}

static void play_own_game(void)
{
    static tape recorded;
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    iron_recorder *recorder = NULL;
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.extensions = extensions;
    options.extension_count = 1;
    must(iron_rules_load_sources(&(iron_source){"game.yaml", game, sizeof game - 1}, 1, &options, &rules, &error));
    must(iron_world_create(rules, NULL, &world, &error));
    must(iron_recorder_create(world, append, &recorded, NULL, &recorder, &error));
    for (int tick = 0; tick < 100; tick++) {
        frame.inputs[0].buttons = tick % 30 == 1;
        iron_world_step(world, &frame);
        show_changes(rules, world);
        must(iron_recorder_add(recorder, world, &frame, &error));
    }
    must(iron_recorder_finish(recorder, world, &error));
    show_queries(rules, world);
    must(iron_world_rewind(world, 70, &error));
    show_hash("rewound", world);
    play_back(&recorded);
    play_online(rules);
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

/* Not bots, whose play is no part of any promise. */
static void play_arena(iron_world *world, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        iron_tick tick = iron_world_describe(world)->tick + 1;
        for (int seat = 0; seat < 4; seat++) {
            frame.inputs[seat] = (iron_input){UINT32_C(1) << ((tick / 20 + seat) % 5), {0}};
            frame.inputs[seat].axes[0] = (int16_t)(tick < 120 ? (seat % 2 ? -127 : 127) : 0);
        }
        iron_world_step(world, &frame);
    }
}

static void resume_arena(const char *rules_path, const char *snapshot_path)
{
    static tape snapshot;
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = 4;
    options.seed = 7;
    must(iron_rules_load_file(rules_path, NULL, &rules, &error));
    must(iron_world_create(rules, &options, &world, &error));
    FILE *file = fopen(snapshot_path, "rb");
    if (file) {
        snapshot.size = fread(snapshot.bytes, 1, sizeof snapshot.bytes, file);
    } else {
        play_arena(world, 1000);
        must(iron_world_save(world, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size, &error));
        file = fopen(snapshot_path, "wb");
        if (!file || fwrite(snapshot.bytes, 1, snapshot.size, file) != snapshot.size) {
            exit(1);
        }
    }
    fclose(file);
    must(iron_world_load(world, snapshot.bytes, snapshot.size, &error));
    show_hash("loaded", world);
    play_arena(world, 500);
    show_hash("played on", world);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

int main(int count, char **words)
{
    if (count != 3) {
        return 2;
    }
    play_own_game();
    resume_arena(words[1], words[2]);
    return 0;
}
