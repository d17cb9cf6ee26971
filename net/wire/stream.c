#include "net/wire/stream.h"

/* An entry begins with a byte that holds one of these and a seat. */
enum { ENTRY_INPUT = 0x00, ENTRY_JOIN = 0x40, ENTRY_LEAVE = 0x80, ENTRY_COMMAND = 0xc0, ENTRY_SEAT = 0x3f };

enum { CHANGED_BUTTONS = 1, CHANGED_WIDE = 2, CHANGED_FIRST_AXIS = 4 };
enum { CHANGED_RUN = 0 }; /* in place of a mask, which would change nothing: several seats share the one that follows */
enum { COMMAND_ARGUMENTS = 7, COMMAND_FROM_HOST = 8 };

/* How much of `size` bytes at `offset` lies before the ring wraps. */
static size_t before_wrap(const outbox *box, uint64_t offset, size_t size, uint8_t **place)
{
    size_t at = (size_t)(offset & (box->capacity - 1));
    *place = box->data + at;
    return size < box->capacity - at ? size : box->capacity - at;
}

static void outbox_add(outbox *box, const writer *bytes)
{
    uint8_t *place = NULL;
    size_t part = before_wrap(box, box->end, bytes->size, &place);
    memcpy(place, bytes->data, part);
    memcpy(box->data, bytes->data + part, bytes->size - part);
    box->end += bytes->size;
}

void outbox_add_record(outbox *box, bool is_order, const writer *body)
{
    uint8_t bytes[STREAM_HEAD_SIZE];
    writer head = {bytes, sizeof bytes, 0};
    write_varint(&head, (uint64_t)body->size << 1 | is_order);
    outbox_add(box, &head);
    outbox_add(box, body);
}

void outbox_copy(const outbox *box, uint64_t offset, uint8_t *bytes, size_t size)
{
    uint8_t *place = NULL;
    size_t part = before_wrap(box, offset, size, &place);
    memcpy(bytes, place, part);
    memcpy(bytes + part, box->data, size - part);
}

void inbox_add(inbox *box, uint64_t offset, const uint8_t *bytes, size_t size)
{
    if (offset > box->end || offset + size <= box->end) {
        return;
    }
    size_t known = (size_t)(box->end - offset);
    size -= known;
    if (box->first == box->last || size > box->capacity - box->last) {
        memmove(box->data, box->data + box->first, box->last - box->first);
        box->last -= box->first;
        box->first = 0;
    }
    size = size < box->capacity - box->last ? size : box->capacity - box->last;
    memcpy(box->data + box->last, bytes + known, size);
    box->last += size;
    box->end += size;
}

bool inbox_peek(const inbox *box, stream_record *record)
{
    if (box->first == box->last) {
        return false;
    }
    reader in = {box->data + box->first, box->last - box->first, 0, false};
    uint64_t head = wire_read_up_to(&in, (box->capacity - STREAM_HEAD_SIZE) << 1);
    if (in.failed) {
        *record = (stream_record){.body = {.failed = true}};
        return in.size >= STREAM_HEAD_SIZE;
    }
    size_t size = (size_t)(head >> 1);
    const uint8_t *body = read_bytes(&in, size);
    *record = (stream_record){(head & 1) != 0, {body, size, 0, false}, in.at};
    return !in.failed;
}

void inbox_drop(inbox *box, const stream_record *record)
{
    box->first += record->size;
}

static bool same_input(const iron_input *first, const iron_input *second)
{
    return first->buttons == second->buttons && memcmp(first->axes, second->axes, sizeof first->axes) == 0;
}

static bool is_wide(const iron_input *input, unsigned changed)
{
    bool wide = false;
    for (unsigned axis = 0; axis < IRON_MAX_AXES; axis++) {
        bool written = (changed & (unsigned)CHANGED_FIRST_AXIS << axis) != 0;
        wide = wide || (written && (input->axes[axis] < INT8_MIN || input->axes[axis] > INT8_MAX));
    }
    return wide;
}

static unsigned changes_of(const iron_input *before, const iron_input *input)
{
    if (same_input(before, input)) {
        return 0;
    }
    unsigned changed = before->buttons != input->buttons ? CHANGED_BUTTONS : 0;
    for (unsigned axis = 0; axis < IRON_MAX_AXES; axis++) {
        changed |= before->axes[axis] != input->axes[axis] ? (unsigned)CHANGED_FIRST_AXIS << axis : 0;
    }
    return changed | (is_wide(input, changed) ? CHANGED_WIDE : 0);
}

static void write_values(writer *out, unsigned changed, const iron_input *input)
{
    if (changed & CHANGED_BUTTONS) {
        write_varint(out, input->buttons);
    }
    for (unsigned axis = 0; axis < IRON_MAX_AXES; axis++) {
        uint16_t bits = (uint16_t)input->axes[axis];
        const uint8_t bytes[2] = {(uint8_t)bits, (uint8_t)(bits >> 8)};
        if (changed & (unsigned)CHANGED_FIRST_AXIS << axis) {
            write_bytes(out, bytes, changed & CHANGED_WIDE ? 2 : 1);
        }
    }
}

static void write_input(writer *out, uint32_t seat, unsigned changed, const iron_input *input)
{
    if (changed != 0) {
        write_u8(out, (uint8_t)(ENTRY_INPUT | seat));
        write_varint(out, changed);
        write_values(out, changed, input);
    }
}

/* One entry for the seats from the first that changes to the last, with whatever changes in any of them. */
static void write_run(writer *out, const unsigned *changes, const iron_input *inputs, uint32_t seats)
{
    uint32_t first = seats;
    uint32_t end = 0;
    unsigned changed = 0;
    for (uint32_t seat = 0; seat < seats; seat++) {
        first = changes[seat] != 0 && seat < first ? seat : first;
        end = changes[seat] != 0 ? seat + 1 : end;
        changed |= changes[seat];
    }
    for (uint32_t seat = first; seat < end; seat++) {
        changed |= is_wide(&inputs[seat], changed) ? CHANGED_WIDE : 0;
    }
    write_u8(out, (uint8_t)(ENTRY_INPUT | first));
    write_varint(out, CHANGED_RUN);
    write_varint(out, end - first);
    write_varint(out, changed);
    for (uint32_t seat = first; seat < end; seat++) {
        write_values(out, changed, &inputs[seat]);
    }
}

static int16_t read_axis(reader *in, bool wide)
{
    int32_t value = read_u8(in);
    int32_t sign = wide ? 0x8000 : 0x80;
    value |= wide ? read_u8(in) << 8 : 0;
    return (int16_t)((value ^ sign) - sign);
}

static uint64_t read_changes(reader *in)
{
    return wire_read_up_to(in, (CHANGED_FIRST_AXIS << IRON_MAX_AXES) - 1);
}

static void read_values(reader *in, uint64_t changed, iron_input *input)
{
    if (changed & CHANGED_BUTTONS) {
        input->buttons = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    }
    for (unsigned axis = 0; axis < IRON_MAX_AXES; axis++) {
        if (changed & (unsigned)CHANGED_FIRST_AXIS << axis) {
            input->axes[axis] = read_axis(in, (changed & CHANGED_WIDE) != 0);
        }
    }
}

/* Reads an entry for one seat or a run of them. `inputs` starts at the entry's seat, and has `room` elements. */
static void read_inputs(reader *in, iron_input *inputs, uint32_t room)
{
    uint64_t count = 1;
    uint64_t changed = read_changes(in);
    if (changed == CHANGED_RUN) {
        count = wire_read_up_to(in, room);
        changed = read_changes(in);
    }
    for (uint64_t i = 0; i < count; i++) {
        read_values(in, changed, &inputs[i]);
    }
}

static void write_commands(writer *out, const iron_command *commands, uint32_t count)
{
    for (const iron_command *command = commands; command < commands + count; command++) {
        unsigned arguments = IRON_MAX_ARGUMENTS;
        while (arguments > 0 && command->arguments[arguments - 1] == 0) {
            arguments--;
        }
        write_u8(out, (uint8_t)(ENTRY_COMMAND | (command->player & ENTRY_SEAT)));
        write_u8(out, (uint8_t)(arguments | (command->player == IRON_HOST ? COMMAND_FROM_HOST : 0)));
        write_u64(out, command->name);
        for (unsigned i = 0; i < arguments; i++) {
            write_signed(out, command->arguments[i]);
        }
    }
}

static void read_command(reader *in, uint32_t seat, iron_command *command)
{
    uint64_t form = wire_read_up_to(in, COMMAND_FROM_HOST | COMMAND_ARGUMENTS);
    *command = (iron_command){.name = read_u64(in), .player = form & COMMAND_FROM_HOST ? IRON_HOST : seat};
    in->failed = in->failed || (form & COMMAND_ARGUMENTS) > IRON_MAX_ARGUMENTS;
    for (unsigned i = 0; !in->failed && i < (form & COMMAND_ARGUMENTS); i++) {
        command->arguments[i] = read_signed(in);
    }
}

static void write_seats(writer *out, unsigned entry, uint64_t seats)
{
    for (unsigned seat = 0; seats != 0; seat++, seats >>= 1) {
        if (seats & 1) {
            write_u8(out, (uint8_t)(entry | seat));
        }
    }
}

void stream_write_inputs(writer *out, const iron_input *before, const iron_input *inputs, uint32_t seats)
{
    static const iron_input neutral;
    unsigned changes[IRON_MAX_PLAYERS] = {0};
    writer apart = {0};
    writer together = {0};
    uint32_t changing = 0;
    for (uint32_t seat = 0; seat < seats; seat++) {
        changes[seat] = changes_of(before ? &before[seat] : &neutral, &inputs[seat]);
        changing += changes[seat] != 0;
    }
    if (changing == 0) {
        return;
    }
    /* A run has a longer head than an entry, so it can be shorter only for several seats. */
    if (changing > 1) {
        for (uint32_t seat = 0; seat < seats; seat++) {
            write_input(&apart, seat, changes[seat], &inputs[seat]);
        }
        write_run(&together, changes, inputs, seats);
    }
    if (together.size < apart.size) {
        write_run(out, changes, inputs, seats);
        return;
    }
    for (uint32_t seat = 0; seat < seats; seat++) {
        write_input(out, seat, changes[seat], &inputs[seat]);
    }
}

void stream_write_frame(writer *out, const iron_input *before, const iron_frame *frame, uint32_t seats)
{
    write_seats(out, ENTRY_JOIN, frame->joins);
    write_seats(out, ENTRY_LEAVE, frame->leaves);
    stream_write_inputs(out, before, frame->inputs, seats);
    write_commands(out, frame->commands, frame->command_count);
}

bool stream_read_frame(reader *in, iron_frame *frame, uint32_t seats)
{
    frame->joins = frame->leaves = 0;
    frame->command_count = 0;
    while (!in->failed && in->at < in->size) {
        uint32_t entry = read_u8(in);
        uint32_t seat = entry & ENTRY_SEAT;
        entry -= seat;
        if (seat >= seats || (entry == ENTRY_COMMAND && frame->command_count == IRON_MAX_COMMANDS)) {
            return false;
        }
        if (entry == ENTRY_INPUT) {
            read_inputs(in, &frame->inputs[seat], seats - seat);
        } else if (entry == ENTRY_COMMAND) {
            read_command(in, seat, &frame->commands[frame->command_count++]);
        } else {
            *(entry == ENTRY_JOIN ? &frame->joins : &frame->leaves) |= UINT64_C(1) << seat;
        }
    }
    return !in->failed;
}

void stream_write_turn(writer *out, uint32_t seat, const iron_input *before, const seat_turn *turn)
{
    write_input(out, seat, changes_of(before, &turn->input), &turn->input);
    write_commands(out, turn->commands, turn->command_count);
}

bool stream_read_turn(reader *in, uint32_t seat, seat_turn *turn)
{
    turn->command_count = 0;
    while (!in->failed && in->at < in->size) {
        uint32_t entry = read_u8(in) & (uint32_t)~ENTRY_SEAT;
        if (entry == ENTRY_INPUT) {
            read_inputs(in, &turn->input, 1);
        } else if (entry == ENTRY_COMMAND && turn->command_count < STREAM_SEAT_COMMANDS) {
            read_command(in, seat, &turn->commands[turn->command_count]);
            turn->commands[turn->command_count++].player = seat;
        } else {
            return false;
        }
    }
    return !in->failed;
}

void stream_write_order(writer *out, const stream_order *order)
{
    write_varint(out, (uint64_t)order->kind);
    write_varint(out, order->id);
    write_varint(out, order->first);
    write_varint(out, order->second);
    write_varint(out, (uint64_t)order->value);
}

void stream_read_order(reader *in, stream_order *order)
{
    order->kind = (order_kind)wire_read_up_to(in, ORDER_ROSTER);
    order->id = read_varint(in);
    order->first = read_varint(in);
    order->second = read_varint(in);
    order->value = (int64_t)wire_read_up_to(in, WIRE_MAX_TICKS);
}
