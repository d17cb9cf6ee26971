#include "net/wire/reassembly.h"

#include "base/invariant.h"

enum { PARITY_BLOCKS = 4 };

/* No two pairs are equally far apart, so two lost bytes hide each other in only one position. */
static const uint8_t blocks_back[PARITY_BLOCKS] = {1, 3, 6, 10};

/* Finds the offset of byte `index` of a block. False if the parity does not reach so far back. */
static bool parity_covers(const parity *sum, unsigned block, size_t index, uint64_t *offset)
{
    uint64_t back = blocks_back[block] * sum->size - index;
    *offset = sum->end - back;
    return back <= sum->end - sum->first;
}

void parity_write(writer *out, const outbox *stream, const parity *shape)
{
    for (size_t index = 0; index < shape->size; index++) {
        uint8_t sum = 0;
        uint64_t offset = 0;
        for (unsigned block = 0; block < PARITY_BLOCKS && parity_covers(shape, block, index, &offset); block++) {
            sum ^= stream->data[offset & (stream->capacity - 1)];
        }
        write_u8(out, sum);
    }
}

static bool has_byte(const reassembly *self, uint64_t offset)
{
    bool in_ring = offset < self->end && self->end - offset <= REASSEMBLY_WINDOW;
    return in_ring && (self->arrived[offset % REASSEMBLY_WINDOW / 8] >> offset % 8 & 1) != 0;
}

static void put_byte(reassembly *self, uint64_t offset, uint8_t value)
{
    self->bytes[offset % REASSEMBLY_WINDOW] = value;
    self->arrived[offset % REASSEMBLY_WINDOW / 8] |= (uint8_t)(1U << offset % 8);
}

static void recover_byte(reassembly *self, const inbox *in, const parity *sum, size_t index)
{
    uint8_t value = sum->bytes[index];
    uint64_t offset = 0;
    uint64_t lost = 0;
    unsigned lost_count = 0;
    for (unsigned block = 0; block < PARITY_BLOCKS && parity_covers(sum, block, index, &offset); block++) {
        if (has_byte(self, offset)) {
            value ^= self->bytes[offset % REASSEMBLY_WINDOW];
        } else {
            lost = offset;
            lost_count++;
        }
    }
    if (lost_count == 1 && lost >= in->end) {
        put_byte(self, lost, value);
    }
}

/* Twice, since the ring may wrap. */
static void pass_on(const reassembly *self, inbox *in)
{
    for (int part = 0; part < 2 && in->end < self->end; part++) {
        size_t at = (size_t)(in->end % REASSEMBLY_WINDOW);
        size_t size = 0;
        while (at + size < REASSEMBLY_WINDOW && has_byte(self, in->end + size)) {
            size++;
        }
        inbox_add(in, in->end, self->bytes + at, size);
    }
}

void reassembly_add(reassembly *self, inbox *in, const parity *sum, const uint8_t *bytes, size_t size)
{
    uint64_t end = sum->end + size;
    INVARIANT(in->end <= self->end && end <= in->end + REASSEMBLY_WINDOW);
    for (; self->end < end; self->end++) {
        self->arrived[self->end % REASSEMBLY_WINDOW / 8] &= (uint8_t) ~(1U << self->end % 8);
    }
    for (uint64_t offset = sum->end > in->end ? sum->end : in->end; offset < end; offset++) {
        put_byte(self, offset, bytes[offset - sum->end]);
    }
    for (size_t index = 0; in->end < sum->end && index < sum->size; index++) {
        recover_byte(self, in, sum, index);
    }
    pass_on(self, in);
}

uint64_t reassembly_missing(const reassembly *self, const inbox *in)
{
    uint64_t end = has_byte(self, in->end) ? in->end : self->end;
    while (end > in->end && has_byte(self, end - 1)) {
        end--;
    }
    return end - in->end;
}
