#include "sim/game/games.h"

#include "base/error.h"
#include "sim/world/kernel/events.h"
#include "sim/world/kernel/records.h"
#include "sim/world/kernel/settle.h"
#include "sim/world/script/calls.h"

static uint8_t *take_aligned(bump_allocator *from, size_t size)
{
    uint8_t *block = bump_take(from, size + GAME_ALIGNMENT, 1);
    return block ? block + (0 - (uintptr_t)block) % GAME_ALIGNMENT : NULL;
}

static size_t instance_room(const game_def *known)
{
    return known->given.describe ? known->given.instance_size : known->image_size;
}

void games_lay_out(iron_world *w, bump_allocator *from)
{
    const game_defs *defs = w->rules->games;
    if (!defs) {
        return;
    }
    w->games = bump_take(from, 1, sizeof *w->games);
    games placed = {.all = bump_take(from, defs->all.count, sizeof(game)), .count = defs->all.count};
    uint32_t largest_image = 0;
    uint32_t largest_save = 0;
    for (uint32_t i = 0; i < placed.count; i++) {
        const game_def *known = &defs->all.at[i];
        game added = {.def = known};
        added.live.bytes = take_aligned(from, instance_room(known));
        added.spare.bytes = take_aligned(from, instance_room(known));
        largest_image = largest_image > known->image_size ? largest_image : known->image_size;
        largest_save = largest_save > known->save_room ? largest_save : known->save_room;
        if (placed.all) {
            placed.all[i] = added;
        }
    }
    size_t largest = largest_image > largest_save ? largest_image : largest_save;
    placed.scratch = take_aligned(from, largest_image);
    placed.new_save = take_aligned(from, largest_save);
    placed.changed = bump_take(from, largest / sizeof(int64_t) + WORDS_AHEAD + 1, sizeof *placed.changed);
    placed.frame = bump_take(from, 1, sizeof *placed.frame);
    if (w->games) {
        *w->games = placed;
    }
}

void games_place_cells(iron_world *w, bump_allocator *cells)
{
    const game_defs *defs = w->rules->games;
    for (uint32_t i = 0; defs && i < defs->all.count; i++) {
        int64_t *image = (int64_t *)(void *)take_aligned(cells, defs->all.at[i].image_size);
        int64_t *saved = bump_take(cells, defs->all.at[i].save_room + sizeof(int64_t), 1);
        if (image) {
            w->games->all[i].image = image;
            w->games->all[i].saved_size = saved;
            w->games->all[i].saved = saved + 1;
        }
    }
}

bool instance_start(const iron_world *w, const game *g, game_instance *instance)
{
    const iron_state *given = &g->def->given;
    const iron_start_info match = {w->rules, g->def->extension->user, (uint64_t)w->row->seed,
                                   (uint32_t)w->row->players};
    instance_stop(g, instance);
    memset(instance->bytes, 0, instance_room(g->def));
    instance->is_started = !given->start || given->start(instance->bytes, &match);
    return instance->is_started;
}

void instance_stop(const game *g, game_instance *instance)
{
    if (instance->is_started && g->def->given.stop) {
        g->def->given.stop(instance->bytes);
    }
    instance->is_started = false;
}

uint8_t *instance_described(const iron_world *w, const game *g, const game_instance *instance)
{
    if (!g->def->given.describe) {
        return instance->bytes;
    }
    memset(w->games->scratch, 0, g->def->image_size);
    g->def->given.describe(instance->bytes, w->games->scratch);
    return w->games->scratch;
}

static void store_words(state *s, int64_t *cells, const uint8_t *from, const uint32_t *changed)
{
    for (; *changed != UINT32_MAX; changed++) {
        int64_t word = 0;
        memcpy(&word, from + *changed, sizeof word);
        STORE(s, cells[*changed / sizeof word], word);
    }
}

const member_def *game_store_image(iron_world *w, game *g, const uint8_t *described)
{
    member_diff diff = {.before = game_image(g), .after = described, .changed = w->games->changed};
    words_that_differ(diff.before, described, g->def->image_size, w->games->changed);
    members_diff(g->def->root, &diff);
    if (!diff.overfull) {
        store_words(&w->s, g->image, described, w->games->changed);
        state_add_outside_hash(&w->s, diff.hash_change);
    }
    return diff.overfull;
}

void game_store_saved(iron_world *w, game *g, size_t size)
{
    uint8_t *bytes = w->games->new_save;
    size_t padding = (0 - size) % GAME_ALIGNMENT;
    memset(bytes + size, 0, padding);
    words_that_differ((const uint8_t *)g->saved, bytes, size + padding, w->games->changed);
    store_words(&w->s, g->saved, bytes, w->games->changed);
    STORE(&w->s, *g->saved_size, (int64_t)size);
}

typedef struct planting {
    const planted_fault *wanted;
    const member_def *leaf;
    size_t offset;
} planting;

static bool is_real(const member_def *leaf)
{
    return leaf->type == IRON_FIELD_FLOAT || leaf->type == IRON_FIELD_DOUBLE;
}

/* With no path, the choice is the first real number that is not 0, or else the first field. */
static bool choose_field(void *user, const member_def *leaf, const iron_field *found, int64_t before)
{
    planting *self = user;
    char path[IRON_FIELD_TEXT_SIZE];
    (void)before;
    bool is_named = strcmp(member_path(leaf->name, found->id, path), self->wanted->path) == 0;
    bool is_best = self->wanted->path[0] ? is_named : is_real(leaf);
    if (is_best || (!self->leaf && !self->wanted->path[0])) {
        self->leaf = leaf;
        member_locate(leaf, found->id, &self->offset);
    }
    return !is_best;
}

static bool plant_fault(const iron_world *w, const game *g, uint8_t *described)
{
    planting found = {.wanted = &w->planted};
    members_diff(g->def->root, &(member_diff){.after = described, .visit = choose_field, .user = &found});
    if (found.leaf) {
        uint64_t value = (uint64_t)member_read(found.leaf, described + found.offset);
        member_write(found.leaf, described + found.offset, (int64_t)(value + (uint64_t)w->planted.amount));
    }
    return found.leaf != NULL;
}

/* Stores the fields and the save, or else neither, so that a snapshot always has a pair that agree. Gives 0, or the
 * limit that the game has passed: `max_save_size`, or a list. */
static symbol capture(iron_world *w, game *g, bool *wants_fault)
{
    const iron_state *given = &g->def->given;
    uint8_t *described = instance_described(w, g, &g->live);
    if (*wants_fault) {
        *wants_fault = !plant_fault(w, g, described);
    }
    size_t size = given->save ? given->save(g->live.bytes, w->games->new_save, given->max_save_size) : 0;
    if (given->save && (size == 0 || size > given->max_save_size)) {
        return w->rules->games->max_save_size;
    }
    const member_def *overfull = game_store_image(w, g, described);
    if (overfull) {
        return names_find(&w->rules->symbols, iron_name_of(overfull->name + 1));
    }
    if (given->save) {
        game_store_saved(w, g, size);
    }
    return 0;
}

static iron_result start_game(iron_world *w, game *g, iron_error *error)
{
    if (!instance_start(w, g, &g->live)) {
        return error_set(error, IRON_ERROR_RULES, "the state of '%s' cannot begin: its start failed", game_name(g));
    }
    symbol passed = capture(w, g, &(bool){false});
    if (passed == w->rules->games->max_save_size) {
        return error_set(error, IRON_ERROR_RULES,
                         "the state of '%s' cannot begin: its save failed, or needs more than max_save_size",
                         game_name(g));
    }
    return passed ? error_set(error, IRON_ERROR_RULES,
                              "the state of '%s' cannot begin: the list %s is longer than its capacity", game_name(g),
                              symbol_text(w->rules, passed))
                  : IRON_OK;
}

iron_result games_start(iron_world *w, iron_error *error)
{
    iron_result result = IRON_OK;
    EACH_GAME(w, g)
    {
        result = result == IRON_OK ? start_game(w, g, error) : result;
    }
    return result;
}

void games_stop(iron_world *w)
{
    EACH_GAME(w, g)
    {
        instance_stop(g, &g->spare);
        instance_stop(g, &g->live);
    }
}

game *game_of(const iron_world *w, const iron_extension *extension)
{
    for (uint32_t i = 0; w->games && i < w->games->count; i++) {
        if (w->games->all[i].def->extension == extension) {
            return &w->games->all[i];
        }
    }
    return NULL;
}

static void copy_commands(const iron_rules *rules, iron_frame *to, const iron_frame *from)
{
    for (uint32_t i = 0; i < from->command_count && i < IRON_MAX_COMMANDS; i++) {
        const iron_command *sent = &from->commands[i];
        const command_def *known = rules_def_by_hash(rules, IRON_KIND_COMMAND, sent->name);
        if (known && (sent->player == IRON_HOST || (sent->player < IRON_HOST && !known->info.host_only))) {
            iron_command *kept = &to->commands[to->command_count++];
            *kept = (iron_command){.name = sent->name, .player = sent->player};
            memcpy(kept->arguments, sent->arguments, known->argument_count * sizeof *kept->arguments);
        }
    }
}

/* Replays and sessions need carry only what the rules declare, so a game may see no more. */
static const iron_frame *declared_part(const iron_world *w, const iron_frame *frame)
{
    iron_frame *kept = w->games->frame;
    uint32_t buttons = (uint32_t)((UINT64_C(1) << w->rules->defs[IRON_KIND_BUTTON].count) - 1);
    memset(kept, 0, offsetof(iron_frame, commands));
    if (w->now == 0 && w->row->players > 0) {
        kept->joins = UINT64_MAX >> (IRON_MAX_PLAYERS - w->row->players);
    }
    if (!frame) {
        return kept;
    }
    kept->joins |= frame->joins;
    kept->leaves = frame->leaves;
    for (uint32_t seat = 0; seat < w->seats_used; seat++) {
        kept->inputs[seat].buttons = frame->inputs[seat].buttons & buttons;
        memcpy(kept->inputs[seat].axes, frame->inputs[seat].axes,
               w->rules->defs[IRON_KIND_AXIS].count * sizeof(int16_t));
    }
    copy_commands(w->rules, kept, frame);
    return kept;
}

static void end_match(iron_world *w, const context *c, symbol result, iron_fix winner)
{
    SET(w, w->row, winner, winner);
    SET(w, w->row, result, result);
    SET(w, w->row, ended, 1);
    event_emit(w, c, IRON_EVENT_MATCH_ENDED, 0, symbol_hash(w->rules, result), winner);
}

/* `passed` is as capture gives it, or 0 if the step failed. */
static void fail(iron_world *w, game *g, symbol passed)
{
    context c = context_of_unit(w, 0, g->def->name);
    g->has_failed = true;
    if (passed) {
        fault_at_limit(w, &c, IRON_FAULT_STATE, passed);
    } else {
        fault(w, &c, IRON_FAULT_STATE);
    }
    if (!w->row->ended) {
        end_match(w, &c, w->rules->games->fault, -FIX_ONE);
    }
}

void game_step(iron_world *w, const context *c, const callback_def *system, const iron_frame *frame)
{
    game *g = game_of(w, system->extension);
    iron_call call = call_of(w, c, system, 0);
    g->may_have_changed = true;
    if (g->def->given.step(g->live.bytes, declared_part(w, frame), &call)) {
        call_settle(&call);
    } else {
        fail(w, g, 0);
    }
}

bool games_capture(iron_world *w, bool wants_fault)
{
    EACH_GAME(w, g)
    {
        symbol passed = g->may_have_changed && !g->has_failed ? capture(w, g, &wants_fault) : 0;
        if (passed) {
            fail(w, g, passed);
        }
        /* Whoever draws it may trust its lengths. */
        if (g->has_failed && g->def->is_flat) {
            memcpy(g->live.bytes, g->image, g->def->image_size);
        }
        g->may_have_changed = g->has_failed = false;
    }
    return wants_fault;
}

void *iron_call_state(iron_call *call)
{
    game *g = call_world(call) ? game_of(call->w, call->extension) : NULL;
    if (!g) {
        return NULL;
    }
    g->may_have_changed = call->has_taken_state = true;
    return g->live.bytes;
}

bool iron_call_emit(iron_call *call, iron_name signal, iron_unit about, iron_fix value, const iron_param *params,
                    uint32_t param_count)
{
    iron_world *w = call_world(call);
    param_list own = {(iron_param *)params, params ? param_count : 0};
    if (!w || !rules_def_by_hash(w->rules, IRON_KIND_TAG, signal) || own.count > MAX_PARAMS) {
        return false;
    }
    event_add_params(w, event_emit(w, call->c, IRON_EVENT_SIGNAL, about.id, signal, value), own);
    return true;
}

bool iron_call_end_match(iron_call *call, iron_name result, iron_fix winner)
{
    iron_world *w = call_world(call);
    symbol known = w && !w->row->ended ? names_find(&w->rules->symbols, result) : 0;
    if (known) {
        end_match(w, call->c, known, fix_max(winner, FIX_MIN));
    }
    return known != 0;
}
