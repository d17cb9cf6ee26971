#include "sim/world/script/commands.h"

#include "sim/world/kernel/hooks.h"
#include "sim/world/kernel/records.h"
#include "sim/world/units/units.h"

static context seat_context(iron_world *w, uint32_t seat, symbol rule, bool as_unit)
{
    if (seat == IRON_HOST) {
        return context_of_unit(w, IRON_WORLD_UNIT_ID, rule);
    }
    unit_find_or_hold(w, IRON_PLAYER_UNIT_ID((int32_t)seat));
    const unit *oldest = as_unit ? row_at(&w->s, player_at(w, seat)->units.first) : NULL;
    context c = context_of_unit(w, oldest ? unit_id(oldest) : IRON_PLAYER_UNIT_ID((int32_t)seat), rule);
    c.seat = seat + 1;
    return c;
}

static void bad_input(iron_world *w, const command_def *command)
{
    context c = context_of_unit(w, 0, command ? command->id.name : w->rules->builtins[BUILTIN_FRAME]);
    fault(w, &c, IRON_FAULT_BAD_INPUT);
}

static void set_joined(iron_world *w, uint32_t seat, bool joined)
{
    const unit_def *type = w->rules->player_type;
    if (player_at(w, seat)->joined == joined) {
        bad_input(w, NULL);
        return;
    }
    SET(w, player_at(w, seat), joined, joined);
    STORE(&w->s, w->index->joined, w->index->joined ^ UINT64_C(1) << seat);
    context c = seat_context(w, seat, type ? type->id.name : 0, false);
    event_emit(w, &c, joined ? IRON_EVENT_PLAYER_JOINED : IRON_EVENT_PLAYER_LEFT, type ? c.self : 0, 0, seat * FIX_ONE);
    if (type) {
        hook_run(w, &c, joined ? &type->on_join : &type->on_leave);
    }
}

static void run_joins_and_leaves(iron_world *w, uint64_t joins, uint64_t leaves)
{
    for (uint64_t seats = joins | leaves; seats;) {
        uint32_t seat = seat_take_next(w, &seats);
        bool both = (joins & leaves) >> seat & 1;
        bool first = both ? !player_at(w, seat)->joined : joins >> seat & 1;
        set_joined(w, seat, first);
        if (both) {
            set_joined(w, seat, !first);
        }
    }
}

static bool take_argument(const iron_world *w, const command_def *command, uint32_t index, int64_t sent, iron_fix *out)
{
    if (command->info.argument_types[index] == IRON_ARGUMENT_NUMBER) {
        *out = fix_max(sent, FIX_MIN);
        return true;
    }
    if (command->info.argument_types[index] == IRON_ARGUMENT_UNIT) {
        *out = fix_from_int(sent);
        return sent >= IRON_PLAYER_UNIT_ID(IRON_MAX_PLAYERS - 1) && sent <= INT32_MAX;
    }
    const def *named = rules_def_by_hash(w->rules, command->name_kinds[index], (iron_name)sent);
    *out = sent;
    return named != NULL;
}

static void run_command(iron_world *w, const iron_command *sent)
{
    iron_fix arguments[MAX_LOCALS] = {0};
    const command_def *command = rules_def_by_hash(w->rules, IRON_KIND_COMMAND, sent->name);
    bool sound = command && (sent->player == IRON_HOST || !command->info.host_only);
    for (uint32_t i = 0; sound && i < command->argument_count; i++) {
        sound = take_argument(w, command, i, sent->arguments[i], &arguments[i]);
    }
    if (!sound) {
        bad_input(w, command);
        return;
    }
    context c = seat_context(w, sent->player, command->id.name, true);
    c.locals = arguments;
    if (holds(w, &c, command->condition)) {
        event_emit(w, &c, IRON_EVENT_COMMAND, c.self, command->id.hash, sent->player * FIX_ONE);
        actions_run(w, &c, &command->run, arguments, command->argument_count);
    }
}

static void run_commands_of(iron_world *w, const iron_frame *frame, uint32_t count, uint32_t sender)
{
    for (uint32_t i = 0; i < count; i++) {
        if (frame->commands[i].player == sender) {
            run_command(w, &frame->commands[i]);
        }
    }
}

static void run_commands(iron_world *w, const iron_frame *frame)
{
    uint32_t count = frame->command_count < IRON_MAX_COMMANDS ? frame->command_count : IRON_MAX_COMMANDS;
    uint64_t senders = 0;
    if (count < frame->command_count) {
        bad_input(w, NULL);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t sender = frame->commands[i].player;
        senders |= sender < IRON_MAX_PLAYERS ? UINT64_C(1) << sender : 0;
        if (sender > IRON_HOST) {
            bad_input(w, NULL);
        }
    }
    run_commands_of(w, frame, count, IRON_HOST);
    while (senders) {
        run_commands_of(w, frame, count, seat_take_next(w, &senders));
    }
}

void frame_run(iron_world *w, const iron_frame *frame)
{
    uint64_t founders = 0;
    if (w->now == 0 && w->row->players > 0) {
        founders = UINT64_MAX >> (IRON_MAX_PLAYERS - w->row->players);
    }
    run_joins_and_leaves(w, founders | (frame ? frame->joins : 0), frame ? frame->leaves : 0);
    if (frame && frame->command_count) {
        run_commands(w, frame);
    }
}

void command_send(iron_world *w, const context *c, const bot_command *sent, uint32_t sender, iron_frame *frame)
{
    if (frame->command_count >= IRON_MAX_COMMANDS || !holds(w, c, sent->condition)) {
        return;
    }
    iron_command *added = &frame->commands[frame->command_count++];
    *added = (iron_command){.name = sent->command->id.hash, .player = sender};
    for (uint32_t i = 0; i < sent->arguments.count; i++) {
        bool is_unit = sent->command->info.argument_types[i] == IRON_ARGUMENT_UNIT;
        added->arguments[i] =
            is_unit ? evaluate_unit(w, c, sent->arguments.at[i]) : evaluate(w, c, sent->arguments.at[i]);
    }
}
