/* Two ends of a channel, with no session round them, and the packing of frames. */
#include "tests/net/support.h"

#include "net/wire/channel.h"
#include "sim/core/random.h"

enum { RING = 1 << 16, FRAME = 45, TICK_US = 16667 };

/* End 0 is the sequencer's, and the only one with a stream to send. */
typedef struct pair {
    channel ends[2];
    outbox out[2];
    uint8_t rings[2][RING], inboxes[2][RING];
    iron_netsim *links;
    uint64_t now_us, random;
    uint64_t checked; /* bytes that have arrived and are right */
    uint64_t pieces;  /* sent */
    bool loses[2];    /* all that this end sends */
} pair;

static pair *pair_create(uint64_t seed, iron_netsim_conditions conditions)
{
    pair *self = calloc(1, sizeof *self);
    iron_netsim_options options;
    iron_netsim_options_init(&options, sizeof options);
    options.seed = seed;
    assert_non_null(self);
    assert_int_equal(iron_netsim_create(&options, &self->links, NULL), IRON_OK);
    assert_int_equal(iron_netsim_configure(self->links, 0, &conditions, NULL), IRON_OK);
    self->random = pcg32_seed(seed, 0);
    for (int end = 0; end < 2; end++) {
        self->out[end] = (outbox){self->rings[end], RING, 0};
        self->ends[end].out = &self->out[end];
        self->ends[end].in = (inbox){.data = self->inboxes[end], .capacity = RING};
        self->ends[end].tick_us = TICK_US;
        channel_restart(&self->ends[end], end == 0, 77, 0);
    }
    return self;
}

static void pair_destroy(pair *self)
{
    iron_netsim_destroy(self->links);
    free(self);
}

static uint8_t byte_at(uint64_t offset)
{
    return (uint8_t)(offset * UINT64_C(0x9e3779b97f4a7c15) >> 53);
}

static void take_datagram(pair *self, channel *end, const uint8_t *datagram, size_t size)
{
    channel_data data;
    lane_number lane = LANE_SNAPSHOT;
    lane_piece piece;
    if (datagram[0] == WIRE_DATA) {
        assert_true(channel_open_data(end, datagram, size, &data));
        channel_take_data(end, &data, self->now_us);
    } else if (datagram[0] == WIRE_PIECE) {
        assert_true(channel_open_piece(end, datagram, size, &lane, &piece));
        if (end->receivers[lane].progress.id != piece.id) {
            lane_expect(&end->receivers[lane], &piece, NULL);
        }
        lane_take_piece(&end->receivers[lane], &piece);
    } else {
        assert_true(channel_take_receipt(end, datagram, size, self->now_us));
    }
}

static size_t give_datagram(pair *self, channel *end, uint8_t datagram[IRON_MAX_DATAGRAM])
{
    if (channel_data_due(end, self->now_us, false)) {
        writer out = channel_begin_data(end, datagram, false);
        return channel_finish_data(end, &out);
    }
    size_t size = channel_send_lanes(end, self->now_us, 100000, datagram);
    self->pieces += size > 0 && datagram[0] == WIRE_PIECE;
    return size;
}

/* One tick, in which the stream grows by `fresh` bytes. */
static void pair_turn(pair *self, uint64_t fresh)
{
    uint8_t datagram[IRON_MAX_DATAGRAM];
    uint32_t link = 0;
    bool to_sequencer = false;
    size_t size = 0;
    for (outbox *out = &self->out[0]; fresh > 0; fresh--, out->end++) {
        out->data[out->end % RING] = byte_at(out->end);
    }
    self->now_us = iron_netsim_advance(self->links, TICK_US);
    for (int end = 0; end < 2; end++) {
        while ((size = give_datagram(self, &self->ends[end], datagram)) > 0) {
            iron_netsim_send(self->links, 0, end == 1, datagram, self->loses[end] ? 0 : size);
        }
    }
    while ((size = iron_netsim_receive(self->links, &link, &to_sequencer, datagram)) > 0) {
        take_datagram(self, &self->ends[!to_sequencer], datagram, size);
    }
    for (inbox *in = &self->ends[1].in; in->first < in->last; in->first++) {
        assert_int_equal(in->data[in->first], byte_at(self->checked++));
    }
}

/* How many datagrams must arrive, after a run of losses, until nothing is missing. The receiver cannot ask. */
static int datagrams_to_recover(int losses)
{
    pair *self = pair_create(1, star_conditions(0, 0));
    self->loses[1] = true;
    for (int tick = 0; tick < 20 + losses; tick++) {
        self->loses[0] = tick >= 20;
        pair_turn(self, FRAME);
    }
    self->loses[0] = false;
    int count = 0;
    for (; count < 30 && self->checked < self->out[0].end; count++) {
        pair_turn(self, FRAME);
    }
    pair_destroy(self);
    return count;
}

TEST(three_losses_in_a_row_are_made_good_by_the_next_datagram_and_six_by_parity_alone)
{
    for (int losses = 1; losses <= 3; losses++) {
        assert_int_equal(datagrams_to_recover(losses), 1);
    }
    assert_int_equal(datagrams_to_recover(4), 2);
    assert_in_range(datagrams_to_recover(5), 2, 10);
    assert_in_range(datagrams_to_recover(6), 2, 10);
}

TEST(a_stream_of_any_shape_arrives_whole_over_a_bad_link)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        iron_netsim_conditions bad = star_conditions((uint32_t)seed * 20, 30);
        bad.jitter_us = 30000;
        bad.duplication = bad.reordering = 100000;
        bad.burst = 10000;
        bad.burst_us = 300000;
        pair *self = pair_create(seed, bad);
        iron_netsim_limit_uplink(self->links, seed % 2 ? 300 : 0, 200);
        for (int tick = 0; tick < 1200; tick++) {
            int64_t most = tick % 200 == 100 ? STREAM_RECORD_SIZE : (int64_t)seed * 30;
            bool has_room = self->out[0].end - self->ends[0].acked < RING / 2;
            pair_turn(self, has_room ? (uint64_t)random_fix(&self->random, 0, 0, most) : 0);
        }
        for (int tick = 0; self->ends[0].acked < self->out[0].end; tick++) {
            assert_in_range(tick, 0, 20 * STAR_SECOND);
            pair_turn(self, 0);
        }
        assert_int_equal(self->checked, self->out[0].end);
        pair_destroy(self);
    }
}

/* At its full pace a lane would send twice what this link carries. It needs 2.6 s for the parcel. */
TEST(a_parcel_gives_way_to_the_stream_on_a_thin_link)
{
    enum { PIECES = 300 };
    static const uint8_t parcel[PIECES * WIRE_PIECE_SIZE];
    pair *self = pair_create(1, star_conditions(100, 0));
    iron_netsim_limit_uplink(self->links, 1000, 1000);
    for (int tick = 0; tick < 30; tick++) {
        pair_turn(self, 10);
    }
    lane_sender *lane = &self->ends[0].senders[LANE_SNAPSHOT];
    lane_send(lane, 1, parcel, sizeof parcel);
    for (int tick = 0; !lane_idle(lane); tick++) {
        pair_turn(self, 10);
        assert_in_range(tick, 0, 5 * STAR_SECOND);
        assert_in_range((self->out[0].end - self->checked) / 10, 0, tick < 90 ? 25 : 12);
    }
    assert_in_range(self->pieces, PIECES, PIECES * 11 / 10);
    pair_destroy(self);
}

/* The link carries 30 pieces a second, and its queue holds one. At its full pace a lane would lose seven in eight. */
TEST(a_parcel_slows_down_for_a_queue_too_short_to_measure)
{
    enum { PIECES = 200 };
    static const uint8_t parcel[PIECES * WIRE_PIECE_SIZE];
    pair *self = pair_create(1, star_conditions(100, 0));
    iron_netsim_limit_uplink(self->links, 260, 20);
    lane_sender *lane = &self->ends[0].senders[LANE_SNAPSHOT];
    lane_send(lane, 1, parcel, sizeof parcel);
    for (int tick = 0; !lane_idle(lane); tick++) {
        pair_turn(self, 0);
        assert_in_range(tick, 0, 15 * STAR_SECOND);
    }
    assert_in_range(self->pieces, PIECES, 2 * PIECES);
    pair_destroy(self);
}

/* The example in docs/internals/wire.md. */
TEST(seats_that_change_alike_share_an_entry)
{
    static const uint8_t expected[] = {0x01, 0x00, 0x03, 0x04, 0x07, 0x08, 0xff};
    static const iron_input inputs[4] = {{0}, {0, {7}}, {0, {8}}, {0, {-1}}};
    static iron_frame read;
    uint8_t bytes[64];
    writer out = {bytes, sizeof bytes, 0};
    stream_write_inputs(&out, NULL, inputs, 4);
    assert_int_equal(out.size, sizeof expected);
    assert_memory_equal(bytes, expected, sizeof expected);
    assert_false(stream_read_frame(&(reader){bytes, out.size, 0, false}, &read, 3));
}

TEST(random_inputs_are_read_as_they_were_written)
{
    static iron_frame frame;
    static iron_frame read;
    static uint8_t bytes[STREAM_RECORD_SIZE];
    uint64_t random = pcg32_seed(1, 0);
    for (int tick = 0; tick < 2000; tick++) {
        for (int64_t changes = random_fix(&random, 0, 0, 80); changes > 0; changes--) {
            iron_input *input = &frame.inputs[random_fix(&random, 0, 0, 16)];
            int64_t most = random_fix(&random, 0, 0, 100) == 0 ? INT16_MAX : INT8_MAX;
            input->axes[random_fix(&random, 0, 0, 1 + tick % 3)] = (int16_t)random_fix(&random, 0, -most, most);
            input->buttons ^= changes % 50 == 0;
        }
        writer out = {bytes, sizeof bytes, 0};
        stream_write_inputs(&out, read.inputs, frame.inputs, 16);
        assert_true(stream_read_frame(&(reader){bytes, out.size, 0, false}, &read, 16));
        assert_memory_equal(read.inputs, frame.inputs, sizeof frame.inputs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_losses_in_a_row_are_made_good_by_the_next_datagram_and_six_by_parity_alone),
        cmocka_unit_test(a_stream_of_any_shape_arrives_whole_over_a_bad_link),
        cmocka_unit_test(a_parcel_gives_way_to_the_stream_on_a_thin_link),
        cmocka_unit_test(a_parcel_slows_down_for_a_queue_too_short_to_measure),
        cmocka_unit_test(seats_that_change_alike_share_an_entry),
        cmocka_unit_test(random_inputs_are_read_as_they_were_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
