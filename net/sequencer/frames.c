#include "net/sequencer/frames.h"

#include "net/sequencer/admission.h"
#include "net/sequencer/agreement.h"

/* The rest of a frame's room is kept for the host. */
enum { SEATS_COMMANDS = IRON_MAX_COMMANDS - COMMAND_QUEUE };

static void take_commands(sequencer *self, const seat_turn *turn)
{
    for (uint32_t i = 0; i < turn->command_count; i++) {
        const iron_command_info *declared = iron_rules_command(self->core->rules, turn->commands[i].name);
        if (declared && !declared->host_only) {
            self->frame.commands[self->frame.command_count++] = turn->commands[i];
        }
    }
}

static bool take_record(sequencer *self, member *who, stream_record *record)
{
    member_progress *progress = &who->progress;
    seat_claim *place = &self->seats[who->info.seat];
    if (record->is_order) {
        stream_order order;
        stream_read_order(&record->body, &order);
        progress->input_tick += order.value;
        return reader_done(&record->body) && order.kind == ORDER_SKIP && progress->input_tick < self->confirmed;
    }
    if (!stream_read_turn(&record->body, (uint32_t)who->info.seat, &progress->turn)) {
        return false;
    }
    take_commands(self, &progress->turn);
    progress->input_tick++;
    place->presses |= progress->turn.input.buttons;
    /* Under a deadline, a seat that has been late is not waited for until it is on time again. */
    place->waited = place->waited || self->core->options.deadline_ms == 0 || progress->input_tick == self->confirmed;
    self->present |= seat_bit(who->info.seat);
    return true;
}

/* Takes a seat's input up to the next frame's tick, late input included. False if some of it has yet to come. */
static bool take_input(sequencer *self, member *who)
{
    stream_record record;
    while (who->progress.input_tick < self->confirmed) {
        if (!inbox_peek(&who->channel.in, &record)) {
            return false;
        }
        if (record.body.size > 0 && self->frame.command_count + STREAM_SEAT_COMMANDS > SEATS_COMMANDS) {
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
        input = who->progress.turn.input;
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
    frame->command_count += command_queue_take(&self->commands, frame->commands + frame->command_count, COMMAND_QUEUE);

    writer body = {self->scratch, sizeof self->scratch, 0};
    stream_write_frame(&body, self->inputs_sent, frame, self->seat_count);
    outbox_add_record(&self->stream, false, &body);
    memcpy(self->inputs_sent, frame->inputs, self->seat_count * sizeof *frame->inputs);
    frame->command_count = 0;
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
