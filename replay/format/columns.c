#include "replay/format/columns.h"

#include "base/memory.h"

enum {
    COLUMNS = 1 + IRON_MAX_AXES, /* the buttons, then the axes */
    AXIS_ESCAPE = 255,
    LARGEST_AXIS_CODE = 65536,
    VALUE_BYTES_A_ROW = 5 + 4 * IRON_MAX_AXES,
    SEAT_MASK_BYTES = 2,
    LARGEST_EXTRA = 32 + IRON_MAX_COMMANDS * (8 + 5 + 10 * IRON_MAX_ARGUMENTS),
    EXTRAS_CAPACITY = 16 * LARGEST_EXTRA
};

static writer take_writer(const iron_allocator *allocator, size_t capacity)
{
    return (writer){memory_take(allocator, capacity), capacity, 0};
}

bool column_writer_init(column_writer *self, const iron_allocator *allocator, uint32_t capacity)
{
    size_t rows = (size_t)capacity * IRON_MAX_PLAYERS;
    *self = (column_writer){.capacity = capacity, .inputs = memory_take(allocator, rows * sizeof(iron_input))};
    self->lengths = take_writer(allocator, rows * (COLUMNS + SEAT_MASK_BYTES));
    self->values = take_writer(allocator, rows * VALUE_BYTES_A_ROW);
    self->extras = take_writer(allocator, EXTRAS_CAPACITY);
    return self->inputs && self->lengths.data && self->values.data && self->extras.data;
}

void column_writer_release(column_writer *self, const iron_allocator *allocator)
{
    memory_release(allocator, self->inputs);
    memory_release(allocator, self->lengths.data);
    memory_release(allocator, self->values.data);
    memory_release(allocator, self->extras.data);
}

static void write_extra(writer *out, uint32_t index, const iron_frame *frame)
{
    uint32_t count = frame->command_count < IRON_MAX_COMMANDS ? frame->command_count : IRON_MAX_COMMANDS;
    write_varint(out, index);
    write_varint(out, frame->joins);
    write_varint(out, frame->leaves);
    write_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_u64(out, frame->commands[i].name);
        write_varint(out, frame->commands[i].player);
        for (uint32_t k = 0; k < IRON_MAX_ARGUMENTS; k++) {
            write_signed(out, frame->commands[i].arguments[k]);
        }
    }
}

void column_writer_add(column_writer *self, const iron_frame *frame)
{
    static const iron_input neutral = {0};
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        iron_input *row = self->inputs + (size_t)seat * self->capacity;
        if (!(self->seats >> seat & 1)) {
            if (memcmp(&frame->inputs[seat], &neutral, sizeof neutral) == 0) {
                continue;
            }
            memset(row, 0, self->ticks * sizeof *row);
            self->seats |= UINT64_C(1) << seat;
        }
        row[self->ticks] = frame->inputs[seat];
    }
    if (frame->joins != 0 || frame->leaves != 0 || frame->command_count != 0) {
        write_extra(&self->extras, self->ticks, frame);
        self->joins |= frame->joins;
    }
    self->ticks++;
}

bool column_writer_full(const column_writer *self)
{
    return self->ticks == self->capacity || self->extras.size > EXTRAS_CAPACITY - LARGEST_EXTRA;
}

static int64_t cell(const iron_input *input, uint32_t column)
{
    return column == 0 ? (int64_t)input->buttons : input->axes[column - 1];
}

/* A stick mostly stays on its side, so a value is stored times the sign of the last one that was not 0. A byte holds
 * the whole of an 8-bit stick, which a varint would split. */
static void write_axis(writer *out, int64_t value, int64_t *sign)
{
    int64_t turned = value * *sign;
    uint64_t code = (uint64_t)(turned < 0 ? -2 * turned - 1 : 2 * turned);
    write_u8(out, (uint8_t)(code < AXIS_ESCAPE ? code : AXIS_ESCAPE));
    if (code >= AXIS_ESCAPE) {
        write_varint(out, code - AXIS_ESCAPE);
    }
    *sign = turned < 0 ? -*sign : *sign;
}

static void write_column(column_writer *self, const iron_input *row, uint32_t column)
{
    int64_t sign = 1;
    for (uint32_t start = 0, end = 0; start < self->ticks; start = end) {
        int64_t value = cell(&row[start], column);
        while (end < self->ticks && cell(&row[end], column) == value) {
            end++;
        }
        write_varint(&self->lengths, end - start - 1);
        if (column == 0) {
            write_varint(&self->values, (uint64_t)value);
        } else {
            write_axis(&self->values, value, &sign);
        }
    }
}

static void write_seat(column_writer *self, const iron_input *row)
{
    uint32_t used = 0;
    for (uint32_t tick = 0; tick < self->ticks; tick++) {
        for (uint32_t column = 0; column < COLUMNS; column++) {
            used |= (uint32_t)(cell(&row[tick], column) != 0) << column;
        }
    }
    write_varint(&self->lengths, used);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        if (used >> column & 1) {
            write_column(self, row, column);
        }
    }
}

iron_result column_writer_flush(column_writer *self, part_writer *parts, iron_tick first_tick, iron_error *error)
{
    for (uint32_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (self->seats >> seat & 1) {
            write_seat(self, self->inputs + (size_t)seat * self->capacity);
        }
    }
    uint8_t bytes[64];
    writer summary = {bytes, sizeof bytes, 0};
    write_varint(&summary, (uint64_t)first_tick);
    write_varint(&summary, self->ticks);
    write_varint(&summary, self->seats);
    write_varint(&summary, self->joins);
    write_varint(&summary, self->lengths.size);
    const part_piece pieces[] = {{bytes, summary.size, false},
                                 {self->lengths.data, self->lengths.size, true},
                                 {self->values.data, self->values.size, false},
                                 {self->extras.data, self->extras.size, false}};
    self->ticks = 0;
    self->seats = self->joins = 0;
    self->lengths.size = self->values.size = self->extras.size = 0;
    return part_write(parts, PART_INPUTS, pieces, COUNT_OF(pieces), error);
}

column_summary column_summary_read(reader *in)
{
    column_summary summary = {.first_tick = (iron_tick)part_read_up_to(in, INT64_MAX)};
    summary.ticks = (uint32_t)part_read_up_to(in, CHUNK_MAX_TICKS);
    summary.seats = read_varint(in);
    summary.joins = read_varint(in);
    in->failed |= summary.ticks == 0;
    return summary;
}

static inline uint32_t read_length(reader *in, uint32_t left)
{
    if (in->at < in->size && in->data[in->at] < 0x80 && in->data[in->at] < left) {
        return in->data[in->at++] + 1U;
    }
    uint32_t length = (uint32_t)part_read_up_to(in, left - 1) + 1;
    return in->failed ? left : length;
}

static inline int16_t read_axis(reader *in, int32_t *sign)
{
    int32_t code = read_u8(in);
    if (code == AXIS_ESCAPE) {
        code += (int32_t)part_read_up_to(in, LARGEST_AXIS_CODE - AXIS_ESCAPE);
    }
    *sign *= 1 - 2 * (code & 1);
    int32_t value = (code + 1) / 2 * *sign;
    in->failed |= value > INT16_MAX;
    return (int16_t)(value > INT16_MAX ? 0 : value);
}

static void read_seat(const column_reader *self, iron_input *first_row, reader *lengths, reader *values)
{
    size_t stride = self->seat_count;
    uint32_t ticks = self->summary.ticks;
    uint64_t used = part_read_up_to(lengths, (1U << COLUMNS) - 1);
    for (uint32_t tick = 0; tick < ticks && (used & 1);) {
        uint32_t end = tick + read_length(lengths, ticks - tick);
        uint32_t buttons = (uint32_t)part_read_up_to(values, UINT32_MAX);
        for (; tick < end; tick++) {
            first_row[tick * stride].buttons = buttons;
        }
    }
    for (uint32_t axis = 0; axis < IRON_MAX_AXES; axis++) {
        int32_t sign = 1;
        for (uint32_t tick = 0; tick < ticks && (used >> (axis + 1) & 1);) {
            uint32_t end = tick + read_length(lengths, ticks - tick);
            int16_t value = read_axis(values, &sign);
            for (; tick < end; tick++) {
                first_row[tick * stride].axes[axis] = value;
            }
        }
    }
}

static void read_extra(reader *in, iron_frame *frame)
{
    frame->joins = read_varint(in);
    frame->leaves = read_varint(in);
    frame->command_count = (uint32_t)part_read_up_to(in, IRON_MAX_COMMANDS);
    for (uint32_t i = 0; i < frame->command_count; i++) {
        frame->commands[i].name = read_u64(in);
        frame->commands[i].player = (uint32_t)part_read_up_to(in, UINT32_MAX);
        for (uint32_t k = 0; k < IRON_MAX_ARGUMENTS; k++) {
            frame->commands[i].arguments[k] = read_signed(in);
        }
    }
}

static bool place_extras(column_reader *self)
{
    reader in = {self->extras.data, self->extras.size, 0, false};
    uint32_t *places = self->extra_places.data;
    uint64_t joins = 0;
    for (uint64_t next = 0; in.at < in.size && !in.failed;) {
        uint64_t index = part_read_up_to(&in, self->summary.ticks - 1);
        in.failed |= index < next;
        next = index + 1;
        places[index] = (uint32_t)in.at;
        read_extra(&in, &self->frame);
        joins |= self->frame.joins;
    }
    return reader_done(&in) && joins == self->summary.joins;
}

static bool make_zeroed(byte_buffer *table, const iron_allocator *allocator, size_t size)
{
    if (!buffer_reserve(table, allocator, size)) {
        return false;
    }
    memset(table->data, 0, size);
    return true;
}

iron_result column_reader_load(column_reader *self, const part *found, const iron_allocator *allocator,
                               iron_error *error)
{
    reader in = found->body;
    self->summary = column_summary_read(&in);
    reader lengths = {.size = (size_t)part_read_up_to(&in, in.size)};
    lengths.data = read_bytes(&in, lengths.size);
    if (in.failed) {
        return part_damaged(found->offset, "its inputs are malformed", error);
    }
    self->seat_count = 0;
    for (uint8_t seat = 0; seat < IRON_MAX_PLAYERS; seat++) {
        if (self->summary.seats >> seat & 1) {
            self->seats[self->seat_count++] = seat;
        }
    }
    size_t ticks = self->summary.ticks;
    if (!make_zeroed(&self->rows, allocator, ticks * self->seat_count * sizeof(iron_input)) ||
        !make_zeroed(&self->extra_places, allocator, ticks * sizeof(uint32_t))) {
        return replay_out_of_memory(error);
    }
    for (uint32_t i = 0; i < self->seat_count; i++) {
        read_seat(self, (iron_input *)self->rows.data + i, &lengths, &in);
    }
    self->extras.size = 0;
    if (!buffer_append(&self->extras, allocator, in.data + in.at, in.size - in.at)) {
        return replay_out_of_memory(error);
    }
    memset(self->frame.inputs, 0, sizeof self->frame.inputs);
    bool sound = !in.failed && reader_done(&lengths) && place_extras(self);
    return sound ? IRON_OK : part_damaged(found->offset, "its inputs are malformed", error);
}

void column_reader_release(column_reader *self, const iron_allocator *allocator)
{
    buffer_release(&self->rows, allocator);
    buffer_release(&self->extras, allocator);
    buffer_release(&self->extra_places, allocator);
}

const iron_frame *column_reader_frame(column_reader *self, uint32_t index)
{
    iron_frame *frame = &self->frame;
    const iron_input *row = (const iron_input *)self->rows.data + (size_t)index * self->seat_count;
    for (uint32_t i = 0; i < self->seat_count; i++) {
        frame->inputs[self->seats[i]] = row[i];
    }
    frame->joins = frame->leaves = 0;
    frame->command_count = 0;
    uint32_t place = ((const uint32_t *)self->extra_places.data)[index];
    if (place != 0) {
        read_extra(&(reader){self->extras.data, self->extras.size, place, false}, frame);
    }
    return frame;
}
