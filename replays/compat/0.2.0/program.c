/* A program written against version 0.2.0, which uses what that version added. It must go on compiling, and printing
 * program.txt, so it is never edited. It prints nothing that depends on the network's protocol or timing.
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

static void show_pair(const char *what, iron_fix first, iron_fix second)
{
    char texts[2][IRON_FIX_TEXT_SIZE];
    printf("%s %s, %s\n", what, iron_fix_format(first, texts[0]), iron_fix_format(second, texts[1]));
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

/* ---- A game in rules: a map, a sheet, sight and paths ---- */

static const char keep[] =
    "ironstep: 2\n"
    "include: patch.yaml\n"
    "constants: {goal: [7.5, 0.5]}\n"
    "sheets: {stats: {file: stats.csv, keys: [type]}}\n"
    "input: {buttons: [shout]}\n"
    "vars: {notes: list}\n"
    "space:\n"
    "  tiles: {rows: ['...#....', '...#....', '........', '........']}\n"
    "  obstacles: [{polygon: [[0, 3], [1, 4], [0, 4]], blocks: sight}]\n"
    "  fog: {cell_size: 1}\n"
    "abilities: {shout: {button: shout, cooldown: 1s, on_start: {append: self.notes, with: 7}}}\n"
    "units:\n"
    "  scout: {radius: 0.5, sight: 4, move: {speed: 'stats[self.type].speed'}, abilities: shout}\n"
    "script:\n"
    "  - {at: 0, spawn: scout, as: scout, player: 0, team: 0, position: [0.5, 0.5]}\n"
    "  - {at: 0, spawn: tower, team: 1, position: [7, 3]}\n"
    "  - {at: 0, unit: scout, seek: goal}\n";
static const char stats[] = "Type,Speed\nscout,6\n";
static const char first_patch[] = "units: {tower: {obstacle: {circle: 0.5}}}\n";
static const char second_patch[] = "attributes: {stone: {default: 40}}\n"
                                   "units: {tower: {obstacle: {circle: 0.5}, attributes: {stone: default}}}\n";

static iron_rules *load_keep(const char *patch)
{
    iron_rules *rules = NULL;
    const iron_source sources[] = {{"keep.yaml", keep, sizeof keep - 1},
                                   {"stats.csv", stats, sizeof stats - 1},
                                   {"patch.yaml", patch, strlen(patch)}};
    must(iron_rules_load_sources(sources, 3, NULL, &rules, &error));
    return rules;
}

static void show_obstacle(void *user, const iron_obstacle_info *info)
{
    (void)user;
    printf("obstacle of unit %d, blocks %" PRIu32 ", %" PRIu32 " corners\n", (int)info->unit.id, info->blocks,
           info->corner_count);
}

static void show_holding(void *user, const iron_holding_info *info)
{
    printf("holding of kind %d: %s[%" PRId64 "] = %" PRId64 "\n", (int)info->kind, iron_rules_text(user, info->name),
           info->key, info->value);
}

static void show_map(const iron_rules *rules, const iron_world *world)
{
    const iron_param *constant = iron_rules_constant(rules, 0);
    const iron_tiles_info *tiles = iron_rules_tiles(rules);
    uint8_t fog[32];
    uint32_t cells = iron_world_fog(world, 0, fog, sizeof fog);
    show_pair(iron_rules_text(rules, constant->name), constant->value, iron_rules_fog(rules)->cell_size);
    printf("tiles %" PRIu32 " by %" PRIu32 ", wall %" PRIu32 "\n", tiles->columns, tiles->rows,
           iron_rules_tile(rules, 3, 0));
    iron_rules_obstacles(rules, show_obstacle, NULL);
    iron_world_obstacles(world, show_obstacle, NULL);
    for (uint32_t i = 0; i < cells; i++) {
        printf("%d%s", fog[i], i % 8 == 7 ? "\n" : "");
    }
    printf("the tower is seen by %" PRIu64 "\n", iron_unit_seen_by(world, (iron_unit){2}));
}

static void show_path(const iron_world *world)
{
    iron_vec points[32];
    uint32_t count = iron_unit_path(world, iron_world_player_unit(world, 0), NULL, points, 32);
    for (uint32_t i = 0; i < count && i < 32; i++) {
        show_pair("path", points[i].x, points[i].y);
    }
}

static void show_tracks(iron_tracker *tracker, const iron_world *world)
{
    const iron_track *track = NULL;
    must(iron_tracker_update(tracker, world, IRON_FIX_ONE / 2, 16000, &error));
    for (uint32_t i = 0; (track = iron_tracker_track(tracker, i)) != NULL; i++) {
        printf("track of unit %d, state %d, found %d, keyed %d,", (int)track->unit.id, (int)track->state,
               iron_tracker_find(tracker, track->key) != NULL,
               world && iron_unit_key(world, track->unit) == track->key);
        show_pair(" at", track->position.x, track->position.y);
    }
}

static void show_sightings(const iron_world *world)
{
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)) != NULL; i++) {
        if (event->kind == IRON_EVENT_SIGHT_GAINED || event->kind == IRON_EVENT_SIGHT_LOST) {
            printf("%s: unit %d, tick %" PRId64 "\n", iron_event_kind_text(event->kind), (int)event->unit.id,
                   iron_world_describe(world)->tick);
        }
    }
}

static bool show_migrated(void *user, const iron_field *before, const iron_field *after)
{
    char path[IRON_FIELD_TEXT_SIZE];
    (void)user;
    printf("migrated %s: %" PRId64 " to %" PRId64 "\n", iron_field_path(after, path), before->value, after->value);
    return true;
}

static void migrate(const iron_world *old)
{
    static tape snapshot;
    iron_rules *rules = load_keep(second_patch);
    iron_world *world = NULL;
    must(iron_world_create(rules, NULL, &world, &error));
    must(iron_world_save(old, snapshot.bytes, sizeof snapshot.bytes, &snapshot.size, &error));
    must(iron_world_migrate(world, snapshot.bytes, snapshot.size, show_migrated, NULL, &error));
    show_hash("migrated", world);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

static void show_refusal(void *user, const iron_refusal_info *refusal)
{
    (void)user;
    printf("refused, with %" PRId64 " ticks to wait\n", refusal->cooldown);
}

static void watch_refusals(const tape *recorded)
{
    iron_replay *replay = NULL;
    iron_player *player = NULL;
    must(iron_replay_open_memory(recorded->bytes, recorded->size, NULL, &replay, &error));
    must(iron_player_create(replay, NULL, &player, &error));
    iron_player_watch_refusals(player, show_refusal, NULL);
    must(iron_player_seek(player, 50, &error));
    printf("fork %d\n", (int)iron_replay_describe(replay)->fork);
    iron_player_destroy(player);
    iron_replay_destroy(replay);
}

/* ---- Sessions: a lobby, a resumed match and a takeover ---- */

enum { PEERS = 3, TURN_US = 10000, MOST_TURNS = 20000 };

typedef struct party {
    iron_netsim *links;
    iron_session *sessions[PEERS];
} party;

static void turn(party *self)
{
    static int turns;
    if (++turns > MOST_TURNS) {
        fprintf(stderr, "the sessions have stalled\n");
        exit(1);
    }
    iron_netsim_turn_mesh(self->links, TURN_US, self->sessions, 0);
}

/* The peers join one at a time, so that their ids are in order. */
static party gather(const iron_rules *rules, iron_session_options options)
{
    static const char *const names[PEERS] = {"north", "east", "west"};
    party self = {0};
    iron_netsim_options network;
    iron_netsim_options_init(&network, sizeof network);
    network.links = PEERS;
    network.mesh = true;
    must(iron_netsim_create(&network, &self.links, &error));
    for (int i = 0; i < PEERS; i++) {
        options.role = i == 0 ? IRON_ROLE_HOST : IRON_ROLE_PLAYER;
        options.nonce = options.token[0] = (uint8_t)(i + 1);
        options.name = names[i];
        must(iron_session_create(rules, &options, &self.sessions[i], &error));
        options.resume = NULL;
        while (iron_session_describe(self.sessions[i])->peer_id == 0) {
            turn(&self);
        }
    }
    return self;
}

static const iron_session_info *play_out(party *self, int peer)
{
    const iron_session_info *info = iron_session_describe(self->sessions[peer]);
    while (info->state != IRON_SESSION_ENDED) {
        turn(self);
    }
    printf("peer %d ends for reason %d\n", peer, (int)info->end_reason);
    return info;
}

static void disband(party *self)
{
    for (int i = 0; i < PEERS; i++) {
        iron_session_destroy(self->sessions[i]);
    }
    iron_netsim_destroy(self->links);
}

static void meet_in_a_lobby(const iron_rules *rules)
{
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    options.manual_start = true;
    options.local_players = 2;
    options.players = 2 * PEERS;
    options.ticks = 60;
    party self = gather(rules, options);
    const iron_session_info *host = iron_session_describe(self.sessions[0]);
    const iron_message_info *message = NULL;
    must(iron_session_post(self.sessions[2], IRON_EVERYONE, "ready", 5, &error));
    while (!(message = iron_session_message(self.sessions[1], 0))) {
        turn(&self);
    }
    printf("%s says %s\n", message->from->name, message->data);
    while (host->present != 63) {
        turn(&self);
    }
    for (uint32_t i = 0; i < host->peer_count; i++) {
        const iron_peer_info *peer = iron_session_peer(self.sessions[0], i);
        printf("%s has the seats %" PRIu64 ", the second being %d\n", peer->name, peer->seats,
               (int)iron_session_local_seat(self.sessions[i], 1));
    }
    must(iron_session_set_local_input(self.sessions[1], 1, &(iron_input){0, {0}}, &error));
    must(iron_session_start(self.sessions[0], &error));
    show_hash("from a lobby", play_out(&self, 1)->world);
    disband(&self);
}

static void resume_and_take_over(const iron_rules *rules, const iron_world *saved)
{
    iron_session_options options;
    iron_session_options_init(&options, sizeof options);
    options.resume = saved;
    options.takeover = true;
    options.ticks = 400;
    party self = gather(rules, options);
    const iron_session_info *guest = iron_session_describe(self.sessions[1]);
    while (guest->confirmed_tick < 250) {
        turn(&self);
    }
    iron_session_leave(self.sessions[0]);
    play_out(&self, 1);
    printf("the survivors agree: %d\n", play_out(&self, 2)->confirmed_hash == guest->confirmed_hash);
    printf("taken over: %d, forked: %d, tick %" PRId64 "\n", guest->epoch > 0, guest->forked, guest->confirmed_tick);
    disband(&self);
}

static void play_keep(void)
{
    static tape recorded;
    iron_rules *rules = load_keep(first_patch);
    iron_world *world = NULL;
    iron_tracker *tracker = NULL;
    iron_recorder *recorder = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = PEERS;
    options.stable_keys = true;
    must(iron_world_create(rules, &options, &world, &error));
    must(iron_tracker_create(NULL, &tracker, &error));
    must(iron_recorder_create(world, append, &recorded, NULL, &recorder, &error));
    for (int tick = 0; tick < 100; tick++) {
        frame.inputs[0].buttons = tick % 40 == 1;
        iron_world_step(world, &frame);
        must(iron_recorder_add(recorder, world, &frame, &error));
        show_sightings(world);
        if (tick == 5) {
            show_path(world);
            show_tracks(tracker, world);
        }
    }
    must(iron_recorder_finish(recorder, world, &error));
    show_tracks(tracker, world);
    show_tracks(tracker, NULL);
    show_map(rules, world);
    iron_unit_holdings(world, iron_world_player_unit(world, 0), show_holding, rules);
    migrate(world);
    watch_refusals(&recorded);
    meet_in_a_lobby(rules);
    resume_and_take_over(rules, world);
    iron_recorder_destroy(recorder);
    iron_tracker_destroy(tracker);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

/* ---- A game with no rules, in a struct of its own ---- */

typedef struct kite {
    iron_point at;
} kite;

static bool fly(void *instance, const iron_frame *input, iron_call *call)
{
    kite *self = instance;
    (void)call;
    self->at.x += IRON_FIX_ONE / 4;
    self->at.y += input->inputs[0].buttons ? IRON_FIX(2) : -IRON_FIX(1);
    return true;
}

static void declare_kite(iron_extension_builder *builder)
{
    static const iron_member point[] = {IRON_MEMBER(iron_point, x, IRON_AS_FIX),
                                        IRON_MEMBER(iron_point, y, IRON_AS_FIX), IRON_TABLE_END};
    static const iron_member members[] = {IRON_MEMBER(kite, at, IRON_AS_STRUCT(point)), IRON_TABLE_END};
    iron_declare_state(builder, &(iron_state){.size = sizeof(iron_state),
                                              .instance_size = sizeof(kite),
                                              .members = members,
                                              .step = fly,
                                              .buttons = iron_extension_builder_user(builder),
                                              .markers = "at"});
}

static void show_marker(void *user, const iron_marker_info *info)
{
    (void)user;
    show_pair(info->path, info->position.x, info->position.y);
}

static void play_kite(void)
{
    static char buttons[] = "tug";
    static const iron_extension extension = {sizeof extension, "kite", 1, 0, buttons, declare_kite};
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    must(iron_rules_load_extension(&extension, NULL, &rules, &error));
    must(iron_world_create(rules, NULL, &world, &error));
    for (int tick = 0; tick < 20; tick++) {
        frame.inputs[0].buttons = tick % 2 == 0;
        iron_world_step(world, &frame);
    }
    iron_world_markers(world, show_marker, NULL);
    must(iron_world_rewind(world, 9, &error));
    const kite *rewound = iron_world_state(world, "kite");
    show_pair("rewound to", rewound->at.x, rewound->at.y);
    show_hash("kite", world);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

/* ---- A stored snapshot of revision 2 ---- */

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

/* Only a migration reads the snapshot's manifest. Another limit is enough to make these other rules. */
static void migrate_arena(const char *rules_path, const tape *snapshot)
{
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    iron_rules_options options;
    iron_rules_options_init(&options, sizeof options);
    options.limits = &(iron_param){iron_name_of("units"), IRON_FIX(777)};
    options.limit_count = 1;
    must(iron_rules_load_file(rules_path, &options, &rules, &error));
    must(iron_world_create(rules, NULL, &world, &error));
    must(iron_world_migrate(world, snapshot->bytes, snapshot->size, show_migrated, NULL, &error));
    show_hash("migrated", world);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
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
    migrate_arena(rules_path, &snapshot);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
}

int main(int count, char **words)
{
    if (count != 3) {
        return 2;
    }
    play_keep();
    play_kite();
    resume_arena(words[1], words[2]);
    return 0;
}
