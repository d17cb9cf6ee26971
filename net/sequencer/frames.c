#include "net/sequencer/frames.h"

#include "base/invariant.h"
#include "net/sequencer/admission.h"
#include "net/sequencer/agreement.h"

void frames_forget_input(sequencer *self, const member *who)
{
    for (uint64_t rest = who->info.seats; rest != 0; rest &= rest - 1) {
        seat_claim *place = &self->seats[seats_lowest(rest)];
        place->input = (iron_input){0};
        place->commands.count = 0;
        place->waited = false;
    }
}

static void queue_commands(const sequencer *self, command_queue *queue, const seat_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const iron_command_info *declared = iron_rules_command(self->core->rules, turn->commands[i].name);
        if (declared && !declared->host_only) {
            INVARIANT(queue->count < COMMAND_QUEUE);
            queue->commands[queue->count++] = turn->commands[i];
        }
    }
}

/* A member gives a record a tick for each of its seats, lowest first. */
static int32_t seat_of_next_record(const member *who)
{
    return seats_lowest(who->info.seats & ~who->progress.seats_taken);
}

static void count_turn(sequencer *self, member *who, int32_t number)
{
    member_progress *progress = &who->progress;
    progress->seats_taken |= seat_bit(number);
    if (progress->seats_taken != who->info.seats) {
        return;
    }
    progress->seats_taken = 0;
    progress->input_tick++;
    self->present |= who->info.seats;
    /* Under a deadline, a member that has been late is not waited for until it is on time again. */
    if (self->core->options.deadline_ms == 0 || progress->input_tick == self->confirmed) {
        member_set_waited(self, who, true);
    }
}

static bool take_record(sequencer *self, member *who, stream_record *record)
{
    member_progress *progress = &who->progress;
    int32_t number = seat_of_next_record(who);
    seat_claim *place = &self->seats[number];
    if (record->is_order) {
        stream_order order;
        stream_read_order(&record->body, &order);
        progress->input_tick += order.value;
        return reader_done(&record->body) && order.kind == ORDER_SKIP && progress->input_tick < self->confirmed &&
               progress->seats_taken == 0;
    }
    seat_turn turn;
    turn.input = place->input;
    if (!stream_read_turn(&record->body, (uint32_t)number, &turn)) {
        return false;
    }
    queue_commands(self, &place->commands, &turn);
    place->input = turn.input;
    place->presses |= turn.input.buttons;
    count_turn(self, who, number);
    return true;
}

/* Takes a member's input up to the next frame's tick, late input included. False if some of it has yet to come. One
 * whose commands fill their queue falls behind, and holds up nobody else. */
static bool take_input(sequencer *self, member *who)
{
    stream_record record;
    while (who->progress.input_tick < self->confirmed) {
        if (!inbox_peek(&who->channel.in, &record)) {
            return false;
        }
        if (self->seats[seat_of_next_record(who)].commands.count + STREAM_SEAT_COMMANDS > COMMAND_QUEUE) {
            return true;
        }
        inbox_drop(&who->channel.in, &record);
        if (!take_record(self, who, &record)) {
            admission_expel(self, who, IRON_END_FAILED, "broke the protocol: its input is malformed");
            return true;
        }
    }
    return true;
}

/* Deals the frame's room out one command at a time, from a seat that changes every tick. The frame still lists them by
 * seat, as a peer that predicts them does. */
static void deal_commands(sequencer *self)
{
    iron_frame *frame = &self->frame;
    uint32_t waiting = self->commands.count;
    frame->command_count = 0;
    for (uint32_t seat = 0; seat < self->seat_count; seat++) {
        waiting += self->seats[seat].commands.count;
    }
    if (waiting == 0) {
        return;
    }
    uint32_t dealt[IRON_MAX_PLAYERS] = {0};
    uint32_t room = SEATS_COMMANDS;
    uint32_t number = (uint32_t)(self->confirmed % self->seat_count);
    for (uint32_t passes = 0; room > 0 && passes < self->seat_count; number = (number + 1) % self->seat_count) {
        bool wants = (self->present >> number & 1) && dealt[number] < self->seats[number].commands.count;
        dealt[number] += wants;
        room -= wants;
        passes = wants ? 0 : passes + 1;
    }
    for (number = 0; number < self->seat_count; number++) {
        frame->command_count +=
            command_queue_take(&self->seats[number].commands, frame->commands + frame->command_count, dealt[number]);
    }
    frame->command_count += command_queue_take(&self->commands, frame->commands + frame->command_count, COMMAND_QUEUE);
}

/* Returns the seats in the match that lack input, and sets `awaited` to those of them that are waited for. */
static uint64_t gather(sequencer *self, uint64_t *awaited)
{
    uint64_t missing = 0;
    *awaited = 0;
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        const seat_claim *place = &self->seats[number];
        if (place->occupant && member_is_synced(place->occupant) && !take_input(self, place->occupant)) {
            missing |= seat_bit(number) & self->present;
            *awaited |= place->waited ? seat_bit(number) : 0;
        }
    }
    return missing;
}

/* A seat that has given nothing for a second lets go of its controls. */
static iron_input input_of(const sequencer *self, const seat_claim *place)
{
    const member *who = place->occupant;
    iron_input input = {0};
    if (who && member_is_synced(who) && self->confirmed - who->progress.input_tick <= self->core->tick_rate) {
        input = place->input;
        input.buttons |= place->presses;
    }
    return input;
}

static void write_frame(sequencer *self, uint64_t missing)
{
    iron_frame *frame = &self->frame;
    for (int32_t number = 0; number < (int32_t)self->seat_count; number++) {
        seat_claim *place = &self->seats[number];
        bool late = (missing & seat_bit(number)) != 0;
        frame->inputs[number] = input_of(self, place);
        place->presses = 0;
        place->waited = place->waited && !late;
        self->core->info.late_inputs += late && self->core->options.deadline_ms > 0;
    }
    frame->joins = self->present & ~self->announced;
    frame->leaves = self->announced & ~self->present;
    deal_commands(self);

    writer body = {self->scratch, sizeof self->scratch, 0};
    stream_write_frame(&body, self->inputs_sent, frame, self->seat_count);
    outbox_add_record(&self->stream, false, &body);
    memcpy(self->inputs_sent, frame->inputs, self->seat_count * sizeof *frame->inputs);
    self->announced = self->present;
    self->confirmed++;
}

void frames_confirm(sequencer *self)
{
    session_core *core = self->core;
    int64_t deadline = session_ticks_of(core, core->options.deadline_ms * UINT64_C(1000));
    int64_t length = core->options.ticks > 0 ? core->options.ticks : WIRE_MAX_TICKS;
    while (self->clock >= IRON_FIX(self->confirmed) && self->confirmed < length && !agreement_holds_back(self)) {
        uint64_t awaited = 0;
        uint64_t missing = gather(self, &awaited);
        if (awaited != 0 && (deadline == 0 || self->clock < IRON_FIX(self->confirmed) + deadline)) {
            core->info.awaited = awaited;
            return;
        }
        write_frame(self, missing);
    }
}
