/* Compares what two replays recorded. Their hashes and inputs give the first tick that differs; the states of that tick
 * are then recovered from changes, a keyframe or a re-run, to name the fields. */
#include "base/error.h"
#include "base/memory.h"
#include "replay/compare/report.h"
#include "replay/player.h"
#include "sim/history.h"

typedef struct diff_side {
    iron_replay *replay;
    bool full;
    replay_chunk chunk;
    uint8_t link[CHAIN_LINK_SIZE]; /* at full detail, the chain so far */
    flat_state state;
} diff_side;

typedef struct differ {
    diff_side sides[2];
    iron_tick from, to; /* the ticks that both hold */
    control_map map;    /* from the first's controls to the second's */
    iron_frame mapped_frame;
    iron_report *report;
    iron_error *error;
} differ;

/* A limit that only one has came with a later library, and is no difference. */
static bool limits_differ(const iron_replay *first, const iron_replay *second)
{
    for (uint32_t i = 0; iron_replay_limit(first, i) && iron_replay_limit(second, i); i++) {
        const iron_param *a = iron_replay_limit(first, i);
        const iron_param *b = iron_replay_limit(second, i);
        if (a->name == b->name && a->value != b->value) {
            return true;
        }
    }
    return false;
}

static bool extensions_differ(const iron_replay *first, const iron_replay *second)
{
    for (uint32_t i = 0;; i++) {
        const iron_replay_extension_info *a = iron_replay_extension(first, i);
        const iron_replay_extension_info *b = iron_replay_extension(second, i);
        if (!a || !b) {
            return a || b;
        }
        if (strcmp(a->name, b->name) != 0 || a->version != b->version || a->data_hash != b->data_hash) {
            return true;
        }
    }
}

static uint32_t compare_headers(const iron_replay *first, const iron_replay *second)
{
    const iron_replay_info *a = &first->info;
    const iron_replay_info *b = &second->info;
    bool rules =
        a->rules->identity != b->rules->identity || limits_differ(first, second) || extensions_differ(first, second);
    return (rules ? IRON_CAUSE_RULES : 0U) | (a->seed != b->seed ? IRON_CAUSE_SEED : 0U) |
           (a->players != b->players ? IRON_CAUSE_PLAYERS : 0U) |
           (a->first_tick != b->first_tick || a->last_tick != b->last_tick ? IRON_CAUSE_LENGTH : 0U);
}

static iron_result reach(differ *self, iron_tick tick)
{
    iron_result result = IRON_OK;
    for (diff_side *side = self->sides; side < self->sides + 2 && result == IRON_OK; side++) {
        result = replay_chunk_reach(&side->chunk, side->replay, tick, self->error);
    }
    return result;
}

/* Full detail stores hashes, so to meet a compact replay its chain is made again, up to the tick before `tick`. */
static iron_result start_chain(diff_side *side, iron_tick tick, iron_error *error)
{
    const bookmark *keyframe = bookmark_before(&side->replay->keyframes, tick - 1);
    reader snapshot = {0};
    iron_result result = replay_read_keyframe(side->replay, keyframe, &snapshot, error);
    if (result == IRON_OK) {
        const keyframe_claim claim = keyframe_claim_of(&snapshot);
        memcpy(side->link, claim.link, CHAIN_LINK_SIZE);
    }
    for (iron_tick at = keyframe->tick + 1; at < tick && result == IRON_OK; at++) {
        result = replay_chunk_reach(&side->chunk, side->replay, at, error);
        history_extend_link(side->link, at, result == IRON_OK ? replay_chunk_hash(&side->chunk, at) : 0);
    }
    return result;
}

/* Sets `earliest_tick` past each tick that is known for certain to agree. */
static bool states_differ(differ *self, iron_tick tick)
{
    diff_side *sides = self->sides;
    if (sides[0].full && sides[1].full) {
        self->report->earliest_tick = tick;
        return replay_chunk_hash(&sides[0].chunk, tick) != replay_chunk_hash(&sides[1].chunk, tick);
    }
    const uint8_t *links[2];
    bool whole = true;
    uint8_t bytes[2];
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].full) {
            history_extend_link(sides[i].link, tick, replay_chunk_hash(&sides[i].chunk, tick));
        }
        links[i] = sides[i].full ? sides[i].link : sides[i].chunk.hashes.data;
        whole = whole && (sides[i].full || replay_chunk_ends_at(&sides[i].chunk, tick));
        bytes[i] = sides[i].full ? sides[i].link[0] : replay_chunk_link_byte(&sides[i].chunk, tick);
    }
    if (!whole) {
        return bytes[0] != bytes[1];
    }
    bool different = memcmp(links[0], links[1], CHAIN_LINK_SIZE) != 0;
    self->report->earliest_tick = different ? self->report->earliest_tick : tick + 1;
    return different;
}

static bool inputs_differ(differ *self, iron_tick tick)
{
    const iron_frame *first = replay_chunk_frame(&self->sides[0].chunk, tick);
    const iron_frame *second = replay_chunk_frame(&self->sides[1].chunk, tick);
    first = control_map_apply(&self->map, first, &self->mapped_frame);
    return first->command_count != second->command_count || memcmp(first, second, frame_used_size(first)) != 0;
}

static iron_result find_first_difference(differ *self)
{
    iron_report *report = self->report;
    iron_result result = IRON_OK;
    if (self->sides[0].full != self->sides[1].full && self->from <= self->to) {
        result = start_chain(&self->sides[self->sides[1].full], self->from, self->error);
    }
    report->earliest_tick = self->from;
    for (iron_tick tick = self->from; tick <= self->to && result == IRON_OK; tick++) {
        result = reach(self, tick);
        if (result == IRON_OK && report->input_tick < 0 && inputs_differ(self, tick)) {
            report->input_tick = tick;
        }
        if (result == IRON_OK && states_differ(self, tick)) {
            report->tick = tick;
            return IRON_OK;
        }
        report->ticks_checked += result == IRON_OK;
    }
    report->earliest_tick = -1;
    return result;
}

static iron_result state_from_changes(diff_side *side, const bookmark *keyframe, iron_tick tick, iron_error *error)
{
    change_reader changes = {0};
    iron_result result = replay_keyframe_state(side->replay, keyframe, &side->state, error);
    for (iron_tick at = keyframe->tick + 1; at <= tick && result == IRON_OK; at++) {
        result = replay_chunk_reach(&side->chunk, side->replay, at, error);
        result = result == IRON_OK ? replay_chunk_apply(&side->chunk, at, &changes, &side->state, error) : result;
    }
    buffer_release(&changes.names, side->replay->allocator);
    return result;
}

/* A re-run stands for the recording only if it agrees as far as the next whole link. */
static iron_result state_from_rerun(diff_side *side, iron_tick tick, bool *known, iron_error *error)
{
    iron_player *player = NULL;
    iron_result result = replay_player_create(side->replay, NULL, true, &player, error);
    result = result == IRON_OK ? iron_player_seek(player, tick, error) : result;
    result = result == IRON_OK ? flat_state_take_world(&side->state, player->world, error) : result;
    while (result == IRON_OK && !replay_chunk_ends_at(&player->chunk, player->info.tick)) {
        result = replay_player_advance(player, error);
    }
    *known = result == IRON_OK && player->info.diverged_tick < 0;
    iron_player_destroy(player);
    return result == IRON_ERROR_UNSUPPORTED ? IRON_OK : result;
}

/* Puts what each side recorded for `tick` in its flat state, if both can be known. */
static iron_result recover_states(differ *self, iron_tick tick, bool *known)
{
    iron_result result = IRON_OK;
    *known = tick <= self->to;
    for (diff_side *side = self->sides; side < self->sides + 2 && result == IRON_OK && *known; side++) {
        const bookmark *keyframe = bookmark_before(&side->replay->keyframes, tick);
        result = keyframe && (side->full || keyframe->tick == tick)
                     ? state_from_changes(side, keyframe, tick, self->error)
                     : state_from_rerun(side, tick, known, self->error);
    }
    return result;
}

/* Compact detail may have seen the difference late, which the ticks before can tell. */
static iron_result make_tick_exact(differ *self)
{
    iron_report *report = self->report;
    while (report->earliest_tick < report->tick) {
        bool known = false;
        iron_result result = recover_states(self, report->tick - 1, &known);
        if (result != IRON_OK || !known) {
            return result;
        }
        if (self->sides[0].state.hash == self->sides[1].state.hash) {
            report->earliest_tick = report->tick;
        } else {
            report->tick--;
            report->ticks_checked--;
        }
    }
    return IRON_OK;
}

/* The first tick from `tick` on at which both sides have a keyframe, or -1. */
static iron_tick shared_keyframe_after(const differ *self, iron_tick tick)
{
    for (;;) {
        const bookmark *first = bookmark_after(&self->sides[0].replay->keyframes, tick);
        const bookmark *second = first ? bookmark_after(&self->sides[1].replay->keyframes, first->tick) : NULL;
        if (!second || second->tick == first->tick) {
            return second ? second->tick : -1;
        }
        tick = second->tick;
    }
}

static iron_result find_fields(differ *self)
{
    iron_tick tick = self->report->tick;
    bool known = false;
    iron_result result = recover_states(self, tick, &known);
    for (size_t i = 0; i < 2 && result == IRON_OK && !known; i++) {
        const bookmark *keyframe = bookmark_after(&self->sides[i].replay->keyframes, self->report->tick);
        if (keyframe) {
            tick = keyframe->tick;
            result = recover_states(self, tick, &known);
        }
    }
    if (result == IRON_OK && !known && (tick = shared_keyframe_after(self, self->report->tick)) >= 0) {
        result = recover_states(self, tick, &known);
    }
    report_side shown[2] = {{&self->sides[0].state, NULL}, {&self->sides[1].state, NULL}};
    for (size_t i = 0; i < 2 && result == IRON_OK && known; i++) {
        result = replay_rules_if_any(self->sides[i].replay, &shown[i].rules, self->error);
    }
    return result == IRON_OK && known ? replay_report_fields(self->report, tick, shown[0], shown[1], self->error)
                                      : result;
}

static iron_result explain(differ *self)
{
    iron_report *report = self->report;
    iron_result result = IRON_OK;
    if (report->tick >= 0) {
        result = make_tick_exact(self);
        result = result == IRON_OK ? find_fields(self) : result;
        report->input_tick = report->input_tick <= report->tick ? report->input_tick : -1;
    }
    report->causes |= report->input_tick >= 0 ? IRON_CAUSE_INPUTS : 0U;
    report->causes |= report->tick >= 0 && (report->causes & ~(uint32_t)IRON_CAUSE_LENGTH) == 0 ? IRON_CAUSE_STATE : 0U;
    iron_tick shown = report->input_tick >= 0 ? report->input_tick : report->tick;
    if (result == IRON_OK && shown >= 0) {
        result = reach(self, shown);
    }
    if (result == IRON_OK && shown >= 0) {
        replay_report_frames(report, replay_chunk_frame(&self->sides[0].chunk, shown),
                             replay_chunk_frame(&self->sides[1].chunk, shown));
    }
    return result;
}

static iron_result verdict(const differ *self)
{
    static const char *const by_cause[] = {"the replays have different rules",
                                           "the replays have different seeds",
                                           "the replays have different numbers of players",
                                           "the replays have different inputs",
                                           "the replays have the same rules, seed and inputs",
                                           "the replays cover different ticks"};
    const iron_report *report = self->report;
    for (size_t bit = 0; bit < COUNT_OF(by_cause); bit++) {
        if (report->causes >> bit & 1) {
            iron_error what;
            (void)error_set(&what, IRON_ERROR_DIVERGED, "%s, and their states differ", by_cause[bit]);
            return report->tick < 0
                       ? error_set(self->error, IRON_ERROR_DIVERGED, "%s, and no state that both hold differs",
                                   by_cause[bit])
                       : replay_report_diverged(report, what.message, "in the first", "in the second", self->error);
        }
    }
    iron_result result = iron_replay_status(self->sides[0].replay, self->error);
    return result == IRON_OK ? iron_replay_status(self->sides[1].replay, self->error) : result;
}

static iron_result run(differ *self, iron_replay *first, iron_replay *second)
{
    iron_replay *const replays[2] = {first, second};
    self->to = INT64_MAX;
    for (size_t i = 0; i < 2; i++) {
        const iron_replay_info *info = &replays[i]->info;
        self->sides[i].replay = replays[i];
        self->sides[i].full = self->sides[i].chunk.with_changes = info->detail == IRON_DETAIL_FULL;
        self->sides[i].state = flat_state_make(replays[i]->allocator, (ignore_list){0});
        self->from = info->first_tick > self->from ? info->first_tick : self->from;
        self->to = info->last_tick < self->to ? info->last_tick : self->to;
    }
    control_map_init(&self->map, &first->header.controls, &second->header.controls);
    self->report->causes = compare_headers(first, second);
    iron_result result = find_first_difference(self);
    result = result == IRON_OK ? explain(self) : result;
    result = replay_result(second, replay_result(first, result, self->error), self->error);
    for (size_t i = 0; i < 2; i++) {
        replay_chunk_release(&self->sides[i].chunk, replays[i]->allocator);
        flat_state_clear(&self->sides[i].state);
    }
    return result == IRON_OK ? verdict(self) : result;
}

iron_result iron_replay_diff(iron_replay *first, iron_replay *second, iron_report **report, iron_error *error)
{
    replay_report_hand_over(NULL, report);
    if (!first || !second) {
        return error_set(error, IRON_ERROR_ARGUMENT, "a diff needs two replays");
    }
    const iron_allocator *allocator = &first->options.allocator;
    iron_report *made = replay_report_create(allocator);
    differ *self = made ? memory_take_zeroed(allocator, sizeof *self) : NULL;
    if (self) {
        self->report = made;
        self->error = error;
    }
    iron_result result = self ? run(self, first, second) : replay_out_of_memory(error);
    memory_release(allocator, self);
    replay_report_hand_over(made, report);
    return result;
}
