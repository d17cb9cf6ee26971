/* Re-runs a replay, and checks each tick against the recording. At full detail a flat state follows the recorded
 * changes, so a divergence names its fields at once. At compact detail they come from the next keyframe. */
#include "base/error.h"
#include "base/options.h"
#include "replay/compare/report.h"
#include "replay/player.h"
#include "sim/history.h"

typedef struct verifier {
    iron_replay *replay;
    iron_verify_options options;
    bool full, ignoring;
    iron_player *player;
    change_reader changes;
    flat_state recorded; /* at full detail it follows every tick; otherwise it holds the last keyframe */
    flat_state actual;   /* it follows every tick only while fields are ignored */
    iron_report *report;
    iron_error *error;
} verifier;

void iron_verify_options_init(iron_verify_options *options, size_t size)
{
    const iron_verify_options defaults = {0};
    options_fill(options, size, &defaults, sizeof defaults);
}

static iron_result compare_fields(verifier *self)
{
    const iron_player *player = self->player;
    const iron_rules *recorded_rules = NULL;
    iron_result result = flat_state_take_world(&self->actual, player->world, self->error);
    result = result == IRON_OK ? replay_rules_if_any(self->replay, &recorded_rules, self->error) : result;
    if (result != IRON_OK) {
        return result;
    }
    return replay_report_fields(self->report, player->info.tick, (report_side){&self->recorded, recorded_rules},
                                (report_side){&self->actual, player->state->rules}, self->error);
}

/* Compact detail holds fields only in its keyframes, so the match runs on to the next. A forged file may put that
 * days of play away. */
static iron_result compare_at_next_keyframe(verifier *self)
{
    const bookmark *keyframe = bookmark_after(&self->replay->keyframes, self->player->info.tick);
    keyframe = keyframe && keyframe->tick - self->player->info.tick <= KEYFRAME_REACH_TICKS ? keyframe : NULL;
    iron_result result = IRON_OK;
    while (keyframe && result == IRON_OK && self->player->info.tick < keyframe->tick) {
        result = replay_player_advance(self->player, self->error);
    }
    if (!keyframe || result != IRON_OK) {
        /* A ceiling or damage further on does not undo the divergence. */
        return result == IRON_ERROR_LIMIT || result == IRON_ERROR_DAMAGED ? IRON_OK : result;
    }
    result = replay_keyframe_state(self->replay, keyframe, &self->recorded, self->error);
    return result == IRON_OK ? compare_fields(self) : result;
}

static uint32_t cause_of_divergence(const verifier *self)
{
    uint64_t identity = iron_rules_describe(self->player->state->rules)->identity;
    return self->player->patched && identity != self->replay->info.rules->identity ? IRON_CAUSE_RULES
                                                                                   : IRON_CAUSE_STATE;
}

static iron_result explain(verifier *self, bool bypassed)
{
    const iron_player *player = self->player;
    iron_report *report = self->report;
    report->causes = bypassed ? IRON_CAUSE_BYPASS : cause_of_divergence(self);
    report->tick = player->info.tick;
    report->earliest_tick = self->full || bypassed ? report->tick : player->chunk.first_tick;
    report->ticks_checked = report->tick - self->replay->info.first_tick;
    report->final_hash = player->state->hash;
    replay_report_frames(report, player->info.frame, NULL);
    iron_result result = replay_report_events(report, player->world, self->error);
    if (result == IRON_OK) {
        result = self->full ? compare_fields(self) : compare_at_next_keyframe(self);
    }
    if (result != IRON_OK) {
        return result;
    }
    const char *what = bypassed ? "a write that bypassed the state's path shows" : "the re-run diverges";
    result = replay_report_diverged(report, what, "in the replay", "now", self->error);
    if (self->options.ignore_count > 0 && !self->full && self->error) {
        (void)error_set(self->error, result, "%s; fields can be ignored only at full detail", self->error->message);
    }
    return result;
}

static iron_result check_full_tick(verifier *self, bool *agrees)
{
    const iron_player *player = self->player;
    iron_result result =
        replay_chunk_apply(&player->chunk, player->info.tick, &self->changes, &self->recorded, self->error);
    if (result == IRON_OK && self->ignoring) {
        result = flat_state_follow(&self->actual, player->world, self->error);
        *agrees = self->actual.kept_hash == self->recorded.kept_hash;
    }
    return result;
}

static iron_result check_chunk(verifier *self)
{
    iron_player *player = self->player;
    do {
        iron_result result = replay_player_advance(player, self->error);
        bool agrees = player->info.diverged_tick < 0;
        if (result == IRON_OK && self->full) {
            result = check_full_tick(self, &agrees);
        }
        if (result != IRON_OK || !agrees) {
            return result == IRON_OK ? explain(self, false) : result;
        }
        self->report->ticks_checked++;
        self->report->final_hash = player->state->hash;
    } while (!replay_chunk_ends_at(&player->chunk, player->info.tick));
    return IRON_OK;
}

static bool add_field_hash(void *user, const iron_field *first, const iron_field *second)
{
    (void)first;
    *(uint64_t *)user += history_field_hash(second);
    return true;
}

/* The hash that the recording has for the tick that was just checked. */
static uint64_t recorded_hash(const verifier *self)
{
    return self->full ? self->recorded.hash : self->player->state->hash;
}

static iron_result check_keyframe(verifier *self, const bookmark *keyframe)
{
    reader snapshot = {0};
    uint64_t hash = 0;
    iron_result result = replay_read_keyframe(self->replay, keyframe, &snapshot, self->error);
    if (result != IRON_OK) {
        return result;
    }
    result = iron_snapshot_diff(NULL, 0, snapshot.data, snapshot.size, add_field_hash, &hash, self->error);
    bool fits = hash == keyframe_claim_of(&snapshot).hash && hash == recorded_hash(self);
    if (result == IRON_ERROR_UNSUPPORTED || (result == IRON_OK && fits)) {
        return result;
    }
    return part_damaged(keyframe->place.offset, "a keyframe is not the state that its tick's hash stands for",
                        self->error);
}

static iron_result check_after_chunk(verifier *self)
{
    const iron_player *player = self->player;
    const bookmark *keyframe = bookmark_after(&self->replay->keyframes, player->info.tick);
    bool has_keyframe = keyframe && keyframe->tick == player->info.tick;
    if ((has_keyframe || player->info.tick == self->replay->info.last_tick) &&
        history_fresh_hash(player->world) != player->state->hash) {
        return explain(self, true);
    }
    return has_keyframe ? check_keyframe(self, keyframe) : IRON_OK;
}

static iron_result check_end(const verifier *self)
{
    const iron_replay *replay = self->replay;
    const iron_replay_info *info = &replay->info;
    if (replay->has_end && !info->repaired && info->ticks > 0 && info->final_hash != recorded_hash(self)) {
        return part_damaged(replay->scanned.offset, "its end record has another hash than its last tick", self->error);
    }
    return iron_replay_status(replay, self->error);
}

static iron_result prepare(verifier *self)
{
    iron_replay *replay = self->replay;
    for (uint32_t i = 0; i < self->options.ignore_count; i++) {
        if (!self->options.ignore || !self->options.ignore[i]) {
            return error_set(self->error, IRON_ERROR_ARGUMENT, "a pattern to ignore is NULL");
        }
    }
    self->full = replay->info.detail == IRON_DETAIL_FULL;
    self->ignoring = self->full && self->options.ignore_count > 0;
    ignore_list ignore = {self->options.ignore, self->ignoring ? self->options.ignore_count : 0};
    self->recorded.ignore = self->actual.ignore = ignore;
    iron_result result = replay_player_create(replay, self->options.rules, false, &self->player, self->error);
    if (result != IRON_OK) {
        return result;
    }
    self->report->final_hash = self->player->state->hash;
    self->player->chunk.with_changes = true;
    if (self->full) {
        result = replay_keyframe_state(replay, replay->keyframes.data, &self->recorded, self->error);
    }
    return result == IRON_OK && self->ignoring ? flat_state_take_world(&self->actual, self->player->world, self->error)
                                               : result;
}

static iron_result run(verifier *self)
{
    const iron_replay_info *info = &self->replay->info;
    iron_result result = prepare(self);
    while (result == IRON_OK && self->player->info.tick < info->last_tick) {
        result = check_chunk(self);
        result = result == IRON_OK ? check_after_chunk(self) : result;
        if (result == IRON_OK) {
            result = replay_progress(self->options.progress, self->options.user, self->report->ticks_checked,
                                     info->ticks, self->error);
        }
    }
    return result == IRON_OK ? check_end(self) : result;
}

iron_result iron_replay_verify(iron_replay *replay, const iron_verify_options *options, iron_report **report,
                               iron_error *error)
{
    replay_report_hand_over(NULL, report);
    if (!replay) {
        return error_set(error, IRON_ERROR_ARGUMENT, "the replay is NULL");
    }
    verifier self = {.replay = replay, .error = error, .report = replay_report_create(&replay->options.allocator)};
    if (!self.report) {
        return replay_out_of_memory(error);
    }
    self.recorded = self.actual = flat_state_make(replay->allocator, (ignore_list){0});
    iron_verify_options_init(&self.options, sizeof self.options);
    iron_result result = options_take(&self.options, sizeof self.options, options, error);
    result = replay_result(replay, result == IRON_OK ? run(&self) : result, error);
    iron_player_destroy(self.player);
    buffer_release(&self.changes.names, replay->allocator);
    flat_state_clear(&self.recorded);
    flat_state_clear(&self.actual);
    replay_report_hand_over(self.report, report);
    return result;
}
