#include "net/wire/lane.h"

/* 256 pieces a second, of which a caller that turns seldom may send 8 at once. */
enum { PIECE_GAP_US = 3906, PIECE_BURST = 8 };

/* Past the first, each further step of a queue adds PIECE_GAP_US between pieces, up to the last. */
enum { HARMLESS_QUEUE_US = 25000, QUEUE_STEP_US = 16000, LONGEST_GAP_US = 125000 };

/* A parcel starts at half the pace. With no queue, each piece adds to the pace one piece in EASING_US.
 * Past half of the pace that last built a queue, it is more careful. */
enum { FIRST_GAP_US = 2 * PIECE_GAP_US, EASING_US = 400000, CAREFUL_EASING_US = 2000000 };

/* A queue that is always full, or too short to measure, shows only as loss. So two pieces that arrive pay for three
 * more, and a lane that has nothing left to pay with keeps the longest gap. */
enum { PIECE_COSTS = 2, PIECE_EARNS = 3, MOST_ALLOWANCE = 16 * PIECE_COSTS };

#define MAX_PARCEL UINT32_MAX

/* An empty parcel is one empty piece. */
static uint64_t piece_count(uint64_t size)
{
    return size == 0 ? 1 : (size + WIRE_PIECE_SIZE - 1) / WIRE_PIECE_SIZE;
}

static size_t piece_size(uint64_t total, uint64_t index)
{
    uint64_t rest = total - index * WIRE_PIECE_SIZE;
    return rest < WIRE_PIECE_SIZE ? (size_t)rest : WIRE_PIECE_SIZE;
}

void lane_send(lane_sender *lane, uint64_t id, const uint8_t *data, size_t size)
{
    *lane = (lane_sender){
        .progress = {.id = id}, .data = data, .size = size, .gap_us = FIRST_GAP_US, .allowance = MOST_ALLOWANCE};
}

void lane_cancel(lane_sender *lane)
{
    lane->progress.id = 0;
}

bool lane_idle(const lane_sender *lane)
{
    return lane->progress.id == 0 || lane->progress.base == piece_count(lane->size);
}

static bool find_due_piece(const lane_sender *lane, uint64_t now_us, uint64_t resend_us, uint64_t *index)
{
    const lane_progress *progress = &lane->progress;
    for (*index = progress->base; *index < lane->unsent; ++*index) {
        bool arrived = (progress->mask >> (*index - progress->base) & 1) != 0;
        if (!arrived && resend_us > 0 && now_us - lane->sent_us[*index % LANE_WINDOW] >= resend_us) {
            return true;
        }
    }
    return *index < progress->base + LANE_WINDOW && *index < piece_count(lane->size);
}

/* It slows down at once and speeds up by degrees, since what it knows of the queue is a round trip old. */
static void adjust_gap(lane_sender *lane, const congestion *traffic)
{
    uint64_t excess_us = traffic->queue_us > HARMLESS_QUEUE_US ? traffic->queue_us - HARMLESS_QUEUE_US : 0;
    uint64_t wanted_us = PIECE_GAP_US + PIECE_GAP_US * excess_us / QUEUE_STEP_US;
    uint64_t easing_us = lane->gap_us > lane->careful_us ? EASING_US : CAREFUL_EASING_US;
    uint64_t eased_us = lane->gap_us * easing_us / (easing_us + lane->gap_us);
    if (excess_us > 0 && !lane->in_queue) {
        lane->careful_us = 2 * lane->gap_us;
    }
    lane->in_queue = excess_us > 0;
    wanted_us = wanted_us < LONGEST_GAP_US ? wanted_us : LONGEST_GAP_US;
    lane->gap_us = wanted_us > eased_us ? wanted_us : eased_us;
}

bool lane_write_piece(lane_sender *lane, uint64_t now_us, uint64_t resend_us, const congestion *traffic, writer *out)
{
    uint64_t index = 0;
    bool can_pay = lane->allowance >= PIECE_COSTS;
    if (lane_idle(lane) || (resend_us > 0 && now_us < lane->next_us + (can_pay ? 0 : LONGEST_GAP_US)) ||
        !find_due_piece(lane, now_us, resend_us, &index)) {
        return false;
    }
    adjust_gap(lane, traffic);
    lane->allowance -= can_pay ? PIECE_COSTS : 0;
    uint64_t credit_us = can_pay ? (uint64_t)PIECE_GAP_US * PIECE_BURST : 0;
    lane->next_us = (now_us > lane->next_us + credit_us ? now_us - credit_us : lane->next_us) + lane->gap_us;
    lane->sent_us[index % LANE_WINDOW] = now_us;
    uint64_t bit = UINT64_C(1) << index % LANE_WINDOW;
    lane->timed = index == lane->unsent ? lane->timed | bit : lane->timed & ~bit;
    lane->unsent += index == lane->unsent;
    write_varint(out, lane->progress.id);
    write_varint(out, lane->size);
    write_varint(out, index);
    if (lane->size > 0) {
        write_bytes(out, lane->data + index * WIRE_PIECE_SIZE, piece_size(lane->size, index));
    }
    return true;
}

static bool has_arrived(const lane_progress *progress, uint64_t index)
{
    return index < progress->base || (progress->mask >> (index - progress->base) & 1) != 0;
}

/* Each piece that a receipt is the first to tell of earns more, and the newest that went once gives a round trip. */
static void learn_from_receipt(lane_sender *lane, const lane_progress *receipt, congestion *traffic, uint64_t now_us)
{
    const uint64_t *sent_us = NULL;
    for (uint64_t index = lane->progress.base; index < lane->unsent; index++) {
        if (has_arrived(receipt, index) && !has_arrived(&lane->progress, index)) {
            lane->allowance += PIECE_EARNS;
            sent_us = lane->timed >> index % LANE_WINDOW & 1 ? &lane->sent_us[index % LANE_WINDOW] : sent_us;
        }
    }
    lane->allowance = lane->allowance < MOST_ALLOWANCE ? lane->allowance : MOST_ALLOWANCE;
    if (sent_us) {
        congestion_note_trip(traffic, *sent_us, now_us);
    }
}

bool lane_read_receipt(lane_sender *lane, reader *in, congestion *traffic, uint64_t now_us)
{
    lane_progress receipt = {.id = read_varint(in)};
    receipt.base = read_varint(in);
    receipt.mask = read_varint(in);
    bool ours = receipt.id == lane->progress.id && !lane_idle(lane);
    if (!reader_done(in) || (ours && receipt.base > lane->unsent)) {
        return false;
    }
    if (ours && receipt.base >= lane->progress.base) {
        receipt.mask |= receipt.base == lane->progress.base ? lane->progress.mask : 0;
        learn_from_receipt(lane, &receipt, traffic, now_us);
        lane->progress = receipt;
    }
    return true;
}

bool lane_read_piece(reader *in, lane_piece *piece)
{
    piece->id = read_varint(in);
    piece->total = wire_read_up_to(in, MAX_PARCEL);
    piece->index = wire_read_up_to(in, piece_count(piece->total) - 1);
    piece->size = piece_size(piece->total, piece->index);
    piece->bytes = read_bytes(in, piece->size);
    return reader_done(in) && piece->id > 0;
}

void lane_expect(lane_receiver *lane, const lane_piece *piece, uint8_t *data)
{
    *lane = (lane_receiver){.progress = {.id = piece->id}, .data = data, .size = piece->total};
}

bool lane_take_piece(lane_receiver *lane, const lane_piece *piece)
{
    lane_progress *progress = &lane->progress;
    if (piece->id != progress->id || piece->total != lane->size) {
        return false;
    }
    lane->owes_receipt = true;
    if (piece->index < progress->base || piece->index - progress->base >= LANE_WINDOW) {
        return false;
    }
    if (lane->data) {
        memcpy(lane->data + piece->index * WIRE_PIECE_SIZE, piece->bytes, piece->size);
    }
    for (progress->mask |= UINT64_C(1) << (piece->index - progress->base); progress->mask & 1; progress->mask >>= 1) {
        progress->base++;
    }
    return progress->base == piece_count(lane->size);
}

bool lane_write_receipt(lane_receiver *lane, writer *out)
{
    if (!lane->owes_receipt) {
        return false;
    }
    lane->owes_receipt = false;
    write_varint(out, lane->progress.id);
    write_varint(out, lane->progress.base);
    write_varint(out, lane->progress.mask);
    return true;
}
