/* Plays a study's matches on several threads. A match is planned and stepped by cli/match/plan.h, as record's is. */
#include "base/os/program/process.h"
#include "base/os/program/threads.h"
#include "cli/commands/simulate/source.h"
#include "cli/describe/describe.h"
#include "cli/loading/jobs.h"
#include "cli/loading/load.h"
#include "cli/loading/settings.h"
#include "cli/match/plan.h"
#include "cli/text/console.h"

#include <ironstep/fix.h>
#include <ironstep/query.h>

#include <stdlib.h>

/* The rules with one swept value, and what is made from them. Threads only read it. */
typedef struct variant {
    iron_rules *own_rules; /* NULL if nothing is set */
    const iron_rules *rules;
    match_plan match;
    iron_formula *reports[MOST_REPORTS];
    bool gives_name[MOST_REPORTS];
} variant;

struct play_source {
    const cli_arguments *arguments;
    const study *plan;
    iron_rules *base;
    variant *variants;
    match_plan match; /* it holds the input, of which each match takes a copy */
    iron_name damage, *abilities;
    size_t shard, shards;

    outcome **played; /* by job, until each is taken */
    outcome_taker *take;
    void *user;
    bool stopped;     /* under OS_LOCK_JOBS */
    iron_error error; /* likewise */
};

/* ---- Getting ready */

/* A name is the only value that arithmetic refuses. Knowing that it is one tells `none` from 0. */
static bool gives_name(const iron_rules *rules, const char *text)
{
    char *product = string_format("(%s) * 1", text);
    iron_formula *formula = NULL;
    iron_error error;
    iron_result result = iron_formula_compile(rules, product, &formula, &error);
    iron_formula_destroy(formula);
    free(product);
    if (result == IRON_ERROR_MEMORY) {
        out_of_memory();
    }
    return result != IRON_OK;
}

static int open_variant(play_source *self, size_t index)
{
    const study *plan = self->plan;
    variant *made = &self->variants[index];
    char *swept = plan->values.count > 0 ? string_format("%s=%s", plan->swept, plan->values.at[index]) : NULL;
    int status = load_set_rules(self->arguments, self->base, swept, &made->own_rules);
    free(swept);
    made->rules = made->own_rules ? made->own_rules : self->base;
    for (size_t i = 0; status == STATUS_OK && i < plan->reports.count; i++) {
        iron_error error;
        if (iron_formula_compile(made->rules, plan->reports.at[i], &made->reports[i], &error) != IRON_OK) {
            return fail(status_of(error.result), "cannot report '%s': %s", plan->reports.at[i], error.message);
        }
        made->gives_name[i] = gives_name(made->rules, plan->reports.at[i]);
    }
    if (status == STATUS_OK && match_plays_scenario(self->arguments, made->rules)) {
        return match_plan_read(self->arguments, made->rules, &made->match);
    }
    return status;
}

static int read_shard(play_source *self)
{
    int64_t shard = 0;
    int64_t shards = 0;
    const char *share = argument_text(self->arguments, "shard", "0/1");
    if (!parse_pair(share, '/', &shard, &shards) || shard >= shards || shards > INT32_MAX) {
        return usage_error(self->arguments, "--shard must be I/N, with I from 0 to N - 1, not '%s'", share);
    }
    self->shard = (size_t)shard;
    self->shards = (size_t)shards;
    return STATUS_OK;
}

int play_open(const cli_arguments *arguments, study *plan, play_source **source)
{
    play_source *self = *source = allocate(1, sizeof *self);
    self->arguments = arguments;
    self->plan = plan;
    int status = read_shard(self);
    status = status == STATUS_OK ? load_rules(argument_operand(arguments, 0), &self->base) : status;
    status = status == STATUS_OK ? study_from_arguments(arguments, self->base, plan) : status;
    status = status == STATUS_OK ? match_plan_read(arguments, self->base, &self->match) : status;
    status = status == STATUS_OK ? input_source_hold(self->match.inputs) : status;
    self->variants = allocate(study_variants(plan), sizeof *self->variants);
    for (size_t i = 0; status == STATUS_OK && i < study_variants(plan); i++) {
        status = open_variant(self, i);
    }
    self->damage = status == STATUS_OK && plan->damage[0] ? iron_name_of(plan->damage) : 0;
    self->abilities = allocate(plan->abilities.count, sizeof *self->abilities);
    for (size_t i = 0; i < plan->abilities.count; i++) {
        self->abilities[i] = iron_name_of(plan->abilities.at[i]);
    }
    return status;
}

void play_close(play_source *source)
{
    for (size_t i = 0; i < study_variants(source->plan); i++) {
        variant *each = &source->variants[i];
        for (size_t j = 0; j < MOST_REPORTS; j++) {
            iron_formula_destroy(each->reports[j]);
        }
        input_source_close(each->match.inputs);
        iron_rules_destroy(each->own_rules);
    }
    input_source_close(source->match.inputs);
    iron_rules_destroy(source->base);
    free(source->variants);
    free(source->abilities);
    free(source);
}

/* ---- One match */

static void credit(const play_source *self, outcome *match, iron_name ability, ability_total more)
{
    for (size_t i = 0; i < self->plan->abilities.count; i++) {
        if (self->abilities[i] == ability) {
            match->abilities[i].uses += more.uses;
            match->abilities[i].damage = iron_fix_add(match->abilities[i].damage, more.damage);
            return;
        }
    }
}

/* What a unit does to itself is a cost. */
static void credit_damage(const play_source *self, outcome *match, const iron_event *event, iron_fix amount)
{
    if (event->name == self->damage && amount > 0 && event->unit.id != event->instigator.id) {
        credit(self, match, event->ability, (ability_total){0, amount});
    }
}

/* Returns whether a seat may have got another unit. */
static bool count_events(const play_source *self, const iron_world *world, outcome *match)
{
    bool seats_changed = false;
    const iron_event *event = NULL;
    for (uint32_t i = 0; (event = iron_world_event(world, i)) != NULL; i++) {
        if (event->kind == IRON_EVENT_ABILITY_STARTED) {
            credit(self, match, event->name, (ability_total){1, 0});
        } else if (event->kind == IRON_EVENT_ATTRIBUTE_CHANGED) {
            credit_damage(self, match, event, -event->value);
        } else if (event->kind == IRON_EVENT_MAILBOX_RESOLVED) {
            credit_damage(self, match, event, event->value);
        }
        match->faults += event->kind == IRON_EVENT_FAULT;
        seats_changed = seats_changed || event->kind == IRON_EVENT_SPAWNED || event->kind == IRON_EVENT_POSSESSED;
    }
    return seats_changed;
}

static void keep_type(void *type, const iron_unit_info *info)
{
    *(iron_name *)type = info->type;
}

/* A seat whose unit is gone keeps the type that it had. */
static void note_lineup(const iron_world *world, iron_name types[IRON_MAX_PLAYERS], size_t *seats)
{
    uint64_t joined = iron_world_describe(world)->joined;
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS && joined >> seat; seat++) {
        if (iron_unit_visit(world, iron_world_player_unit(world, seat), keep_type, &types[seat]) && seat >= *seats) {
            *seats = seat + 1;
        }
    }
}

/* A name is a hash of 64 bits, so no number is taken for one. */
static reading reading_of(const iron_rules *rules, iron_fix value, bool is_name)
{
    const char *name = value ? iron_rules_text(rules, (iron_name)value) : NULL;
    return name || is_name ? (reading){0, string_copy(name ? name : "none")} : (reading){value, NULL};
}

static void read_ending(const play_source *self, const variant *played, const iron_world *world, outcome *match)
{
    const iron_world_info *info = iron_world_describe(world);
    char spare[NAME_TEXT_SIZE];
    match->ticks = info->tick + 1;
    match->hash = info->hash;
    match->ended = info->ended;
    if (info->ended) {
        match->result = string_copy(name_text(played->rules, info->result, spare));
        match->winner = info->winner;
    }
    iron_unit first = iron_world_player_unit(world, 0);
    iron_unit second = iron_world_player_unit(world, 1);
    for (size_t i = 0; i < self->plan->reports.count; i++) {
        iron_fix value = iron_formula_value(played->reports[i], world, first, second);
        match->reports[i] = reading_of(played->rules, value, played->gives_name[i]);
    }
}

static void run_match(const play_source *self, const match_plan *plan, iron_world *world, outcome *match)
{
    const iron_world_info *info = iron_world_describe(world);
    iron_name types[IRON_MAX_PLAYERS] = {0};
    iron_tick most_ticks = match_most_ticks(plan, world);
    for (bool was_over = false; match_step(plan, most_ticks, world); was_over = info->ended) {
        match->length += !was_over;
        match->events_dropped += info->events_dropped;
        if (count_events(self, world, match)) {
            note_lineup(world, types, &match->seats);
        }
    }
    for (size_t i = 0; i < match->seats; i++) {
        match->lineup[i] = reading_of(info->rules, (iron_fix)types[i], true);
    }
}

static iron_result play_match(const play_source *self, outcome *match, iron_error *error)
{
    const variant *played = &self->variants[match->variant];
    match_plan plan = played->match.inputs ? played->match : self->match;
    plan.seed = match->seed;
    iron_world *world = NULL;
    iron_result result = match_world_create(&plan, played->rules, &world, error);
    if (result == IRON_OK) {
        plan.inputs = input_source_copy(plan.inputs, plan.seed);
        run_match(self, &plan, world, match);
        read_ending(self, played, world, match);
        input_source_close(plan.inputs);
    }
    iron_world_destroy(world);
    return result;
}

/* ---- All of them */

static void play_job(void *user, size_t job)
{
    play_source *self = user;
    os_lock_take(OS_LOCK_JOBS);
    bool stopped = self->stopped;
    os_lock_release(OS_LOCK_JOBS);
    if (stopped) {
        return;
    }
    iron_error error;
    self->played[job] = outcome_create(self->plan, self->shard + job * self->shards);
    if (play_match(self, self->played[job], &error) != IRON_OK) {
        os_lock_take(OS_LOCK_JOBS);
        self->stopped = true;
        self->error = error;
        os_lock_release(OS_LOCK_JOBS);
    }
}

static void report_job(void *user, size_t job)
{
    play_source *self = user;
    self->stopped = self->stopped || !self->take(self->user, self->played[job]);
    outcome_destroy(self->plan, self->played[job]);
}

int play_matches(play_source *source, outcome_taker *take, void *user)
{
    size_t count = (study_matches(source->plan) + source->shards - 1 - source->shard) / source->shards;
    source->played = (outcome **)allocate(count, sizeof(outcome *));
    source->take = take;
    source->user = user;
    job_list jobs = {.count = count, .noun = "matches", .work = play_job, .report = report_job, .user = source};
    jobs_run(&jobs, (uint32_t)argument_integer(source->arguments, "jobs", os_processors()));
    free((void *)source->played);
    if (source->error.result != IRON_OK) {
        return fail_with(&source->error);
    }
    return source->stopped ? STATUS_IO : STATUS_OK;
}
