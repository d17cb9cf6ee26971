#include "net/wire/wire.h"

#include "base/hash.h"

static void write_u32(writer *out, uint32_t value)
{
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16), (uint8_t)(value >> 24)};
    write_bytes(out, bytes, sizeof bytes);
}

static uint32_t read_u32(reader *in)
{
    const uint8_t *bytes = read_bytes(in, 4);
    return bytes ? bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24 : 0;
}

writer wire_begin(uint8_t datagram[IRON_MAX_DATAGRAM], wire_type type)
{
    datagram[0] = (uint8_t)type;
    return (writer){datagram, IRON_MAX_DATAGRAM - WIRE_CHECK_SIZE, 1};
}

size_t wire_seal(writer *out, uint64_t key)
{
    out->capacity += WIRE_CHECK_SIZE;
    write_u32(out, (uint32_t)XXH3_64bits_withSeed(out->data, out->size, key));
    return out->size;
}

reader wire_open(const uint8_t *datagram, size_t size, uint64_t key)
{
    if (size <= WIRE_CHECK_SIZE) {
        return (reader){.failed = true};
    }
    reader in = {datagram, size, size - WIRE_CHECK_SIZE, false};
    bool sound = read_u32(&in) == (uint32_t)XXH3_64bits_withSeed(datagram, size - WIRE_CHECK_SIZE, key);
    return (reader){datagram, size - WIRE_CHECK_SIZE, 1, !sound};
}

void wire_write_u16(writer *out, uint64_t value)
{
    write_u8(out, (uint8_t)value);
    write_u8(out, (uint8_t)(value >> 8));
}

uint64_t wire_read_u16(reader *in, uint64_t expected)
{
    uint64_t low = read_u8(in);
    low |= (uint64_t)read_u8(in) << 8;
    uint64_t ahead = (low - expected) & 0xffff;
    return ahead < 0x8000 || expected + ahead < 0x10000 ? expected + ahead : expected + ahead - 0x10000;
}

uint64_t wire_read_up_to(reader *in, uint64_t most)
{
    uint64_t value = read_varint(in);
    in->failed = in->failed || value > most;
    return in->failed ? 0 : value;
}

static int64_t read_ticks(reader *in)
{
    return (int64_t)wire_read_up_to(in, WIRE_MAX_TICKS);
}

/* The length of the printable UTF-8 character that `bytes` begin with, or 0. */
static size_t printable_length(const uint8_t *bytes, size_t size)
{
    static const uint32_t least[] = {0, 0x20, 0xa0, 0x800, 0x10000};
    size_t length = bytes[0] < 0x7f ? 1 : bytes[0] < 0xc2 ? 0 : bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    if (length == 0 || length > size || bytes[0] > 0xf4) {
        return 0;
    }
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    return code >= least[length] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? length : 0;
}

void wire_copy_text(char *text, size_t capacity, const char *from, size_t size)
{
    size_t at = 0;
    while (at < size) {
        size_t length = printable_length((const uint8_t *)from + at, size - at);
        const char *character = length ? from + at : "?";
        length = length ? length : 1;
        if (at + length >= capacity) {
            break;
        }
        memcpy(text + at, character, length);
        at += length;
    }
    text[at] = '\0';
}

void wire_write_text(writer *out, const char *text)
{
    write_varint(out, strlen(text));
    write_bytes(out, text, strlen(text));
}

void wire_read_text(reader *in, char *text, size_t capacity)
{
    size_t size = (size_t)wire_read_up_to(in, capacity - 1);
    const uint8_t *bytes = read_bytes(in, size);
    wire_copy_text(text, capacity, (const char *)bytes, bytes ? size : 0);
}

void wire_write_software(writer *out, const wire_software *software)
{
    wire_write_text(out, software->build);
    wire_write_text(out, software->library);
    wire_write_text(out, software->platform);
}

void wire_read_software(reader *in, wire_software *software)
{
    wire_read_text(in, software->build, sizeof software->build);
    wire_read_text(in, software->library, sizeof software->library);
    wire_read_text(in, software->platform, sizeof software->platform);
}

static void write_trait(writer *out, const wire_trait *trait)
{
    write_u8(out, (uint8_t)trait->kind);
    write_u64(out, trait->name);
    write_varint(out, trait->number);
    write_varint(out, trait->hash);
    wire_write_text(out, trait->kind == TRAIT_EXTENSION ? trait->text : "");
}

static void read_trait(reader *in, wire_trait *trait)
{
    trait->kind = (trait_kind)wire_read_up_to(in, TRAIT_FILE);
    trait->name = read_u64(in);
    trait->number = read_varint(in);
    trait->hash = read_varint(in);
    wire_read_text(in, trait->text, sizeof trait->text);
    in->failed = in->failed || trait->kind < TRAIT_EXTENSION;
}

static void write_game(writer *out, const wire_game *game, bool with_traits)
{
    write_u64(out, game->identity);
    write_u64(out, game->digest);
    wire_write_text(out, game->name);
    writer measure = {NULL, 0, out->size + 2};
    uint32_t count = 0;
    for (; with_traits && count < game->trait_count; count++) {
        write_trait(&measure, &game->traits[count]);
        if (measure.size > out->capacity) {
            break;
        }
    }
    write_u8(out, game->whole && count == game->trait_count);
    write_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_trait(out, &game->traits[i]);
    }
}

static void read_game(reader *in, wire_game *game)
{
    game->identity = read_u64(in);
    game->digest = read_u64(in);
    wire_read_text(in, game->name, sizeof game->name);
    game->whole = wire_read_up_to(in, 1) != 0;
    game->trait_count = (uint32_t)wire_read_up_to(in, WIRE_MAX_TRAITS);
    for (uint32_t i = 0; i < game->trait_count; i++) {
        read_trait(in, &game->traits[i]);
    }
}

static void write_seat(writer *out, int32_t seat)
{
    write_u8(out, (uint8_t)(seat + 1));
}

static int32_t read_seat(reader *in)
{
    return (int32_t)wire_read_up_to(in, IRON_MAX_PLAYERS) - 1;
}

void wire_write_lineage(writer *out, const wire_lineage *lineage)
{
    write_varint(out, lineage->count);
    for (const wire_era *era = lineage->eras; era < lineage->eras + lineage->count; era++) {
        write_varint(out, era->epoch);
        write_varint(out, era->offset);
        write_varint(out, (uint64_t)era->first_tick);
    }
}

void wire_read_lineage(reader *in, wire_lineage *lineage)
{
    lineage->count = (uint32_t)wire_read_up_to(in, WIRE_MAX_ERAS);
    for (wire_era *era = lineage->eras; era < lineage->eras + lineage->count; era++) {
        era->epoch = wire_read_up_to(in, WIRE_MAX_EPOCH);
        era->offset = wire_read_up_to(in, INT64_MAX);
        era->first_tick = read_ticks(in);
        in->failed = in->failed || (era > lineage->eras && era->epoch <= era[-1].epoch);
    }
}

static void write_return(writer *out, const wire_hello *hello)
{
    write_varint(out, hello->voter);
    write_u8(out, hello->returns);
    if (hello->returns) {
        write_varint(out, hello->held.epoch);
        write_varint(out, hello->held.offset);
        write_varint(out, (uint64_t)hello->ticks);
        write_varint(out, (uint64_t)hello->first_tick);
    }
}

static void read_return(reader *in, wire_hello *hello)
{
    hello->voter = read_varint(in);
    hello->returns = wire_read_up_to(in, 1) != 0;
    if (hello->returns) {
        hello->held.epoch = read_varint(in);
        hello->held.offset = read_varint(in);
        hello->ticks = read_ticks(in);
        hello->first_tick = (iron_tick)wire_read_up_to(in, (uint64_t)hello->ticks);
    }
}

void wire_write_hello(writer *out, const wire_hello *hello)
{
    write_varint(out, hello->protocol);
    write_u64(out, hello->nonce);
    write_u64(out, hello->cookie);
    write_varint(out, hello->local_players);
    write_seat(out, hello->seat);
    write_bytes(out, hello->token, sizeof hello->token);
    wire_write_text(out, hello->name);
    write_return(out, hello);
    wire_write_software(out, &hello->software);
    /* Without a cookie it can only be challenged, and nobody would read them. */
    write_game(out, &hello->game, hello->cookie != 0);
}

bool wire_read_hello(reader *in, wire_hello *hello)
{
    hello->protocol = read_varint(in);
    hello->nonce = read_u64(in);
    if (in->failed || hello->protocol != WIRE_PROTOCOL) {
        return !in->failed;
    }
    hello->cookie = read_u64(in);
    hello->local_players = (uint32_t)wire_read_up_to(in, IRON_MAX_PLAYERS);
    hello->spectator = hello->local_players == 0;
    hello->seat = read_seat(in);
    for (size_t i = 0; i < sizeof hello->token; i++) {
        hello->token[i] = read_u8(in);
    }
    wire_read_text(in, hello->name, sizeof hello->name);
    read_return(in, hello);
    wire_read_software(in, &hello->software);
    read_game(in, &hello->game);
    return reader_done(in) && hello->nonce != 0;
}

static void write_succession(writer *out, const wire_welcome *welcome)
{
    write_varint(out, welcome->match);
    if (welcome->match != 0) {
        write_varint(out, welcome->links);
        wire_write_lineage(out, &welcome->lineage);
        write_u8(out, welcome->carries_on);
        write_varint(out, (uint64_t)welcome->next_tick);
    }
}

static void read_succession(reader *in, wire_welcome *welcome)
{
    welcome->match = read_varint(in);
    if (welcome->match != 0) {
        welcome->links = (uint32_t)wire_read_up_to(in, WIRE_MAX_LINKS);
        wire_read_lineage(in, &welcome->lineage);
        welcome->carries_on = wire_read_up_to(in, 1) != 0;
        welcome->next_tick = read_ticks(in);
        in->failed = in->failed || welcome->links == 0;
    }
}

void wire_write_welcome(writer *out, const wire_welcome *welcome)
{
    write_varint(out, welcome->id);
    write_u64(out, welcome->key);
    write_u64(out, welcome->seed);
    write_varint(out, welcome->local_seats);
    write_varint(out, welcome->players);
    write_varint(out, welcome->seats);
    write_varint(out, welcome->history_ticks);
    write_varint(out, (uint64_t)welcome->ticks);
    write_varint(out, (uint64_t)welcome->first_tick);
    write_varint(out, welcome->offset);
    write_u8(out, welcome->awaits_start);
    write_varint(out, welcome->peer_id);
    write_u64(out, welcome->lobby_key);
    write_succession(out, welcome);
}

bool wire_read_welcome(reader *in, wire_welcome *welcome)
{
    *welcome = (wire_welcome){.id = read_varint(in)};
    welcome->key = read_u64(in);
    welcome->seed = read_u64(in);
    welcome->local_seats = read_varint(in);
    welcome->seat = seats_lowest(welcome->local_seats);
    welcome->players = (uint32_t)wire_read_up_to(in, IRON_MAX_PLAYERS);
    welcome->seats = (uint32_t)wire_read_up_to(in, IRON_MAX_PLAYERS);
    welcome->history_ticks = (uint32_t)wire_read_up_to(in, WIRE_MAX_HISTORY);
    welcome->ticks = read_ticks(in);
    welcome->first_tick = read_ticks(in);
    welcome->offset = wire_read_up_to(in, INT64_MAX);
    welcome->awaits_start = wire_read_up_to(in, 1) != 0;
    welcome->peer_id = (uint32_t)wire_read_up_to(in, UINT32_MAX);
    welcome->lobby_key = read_u64(in);
    read_succession(in, welcome);
    return reader_done(in) && welcome->id > 0 && welcome->peer_id > 0 && welcome->players <= welcome->seats &&
           welcome->local_seats <= seats_below(welcome->seats) && welcome->history_ticks >= WIRE_MIN_HISTORY;
}

void wire_write_close(writer *out, const wire_close *close)
{
    write_varint(out, (uint64_t)close->reason);
    wire_write_text(out, close->text);
}

bool wire_read_close(reader *in, wire_close *close)
{
    close->reason = (iron_end_reason)wire_read_up_to(in, IRON_END_FAILED);
    wire_read_text(in, close->text, sizeof close->text);
    return reader_done(in) && close->reason != IRON_END_NONE;
}

void wire_write_peer_status(writer *out, const peer_status *status)
{
    write_varint(out, status->serial);
    write_u32(out, status->stamp_us);
    write_u8(out, (uint8_t)(status->game_ended << 1 | status->measured));
    write_varint(out, status->rtt_ms);
    write_varint(out, status->jitter_ms);
    write_varint(out, status->loss_percent);
    write_varint(out, (uint64_t)status->first_hashed);
    write_varint(out, status->hash_count);
    for (uint32_t i = 0; i < status->hash_count; i++) {
        write_u32(out, status->hashes[i]);
    }
}

void wire_read_peer_status(reader *in, peer_status *status)
{
    status->serial = read_varint(in);
    status->stamp_us = read_u32(in);
    uint64_t flags = wire_read_up_to(in, 3);
    status->measured = (flags & 1) != 0;
    status->game_ended = (flags & 2) != 0;
    status->rtt_ms = (uint32_t)wire_read_up_to(in, UINT16_MAX);
    status->jitter_ms = (uint32_t)wire_read_up_to(in, UINT16_MAX);
    status->loss_percent = (uint32_t)wire_read_up_to(in, 100);
    status->first_hashed = read_ticks(in);
    status->hash_count = (uint32_t)wire_read_up_to(in, WIRE_MAX_HASHES);
    for (uint32_t i = 0; i < status->hash_count; i++) {
        status->hashes[i] = read_u32(in);
    }
}

/* The clock and two of the counts go as distances from `confirmed`, which keeps them short. */
void wire_write_sequencer_status(writer *out, const sequencer_status *status)
{
    write_varint(out, status->serial);
    write_u8(out, (uint8_t)((unsigned)status->phase << 1 | status->has_echo));
    write_u32(out, status->echo_us);
    write_varint(out, (uint64_t)status->confirmed);
    write_signed(out, status->clock - status->confirmed * IRON_FIX_ONE);
    write_varint(out, (uint64_t)(status->confirmed - status->agreed));
    write_varint(out, (uint64_t)(status->confirmed - status->hashed));
    write_varint(out, status->present);
    write_varint(out, status->interrupted_by);
}

void wire_read_sequencer_status(reader *in, sequencer_status *status)
{
    status->serial = read_varint(in);
    uint64_t flags = wire_read_up_to(in, (unsigned)MATCH_ELECTING << 1 | 1);
    status->phase = (match_phase)(flags >> 1);
    status->has_echo = (flags & 1) != 0;
    status->echo_us = read_u32(in);
    status->confirmed = read_ticks(in);
    int64_t lead = read_signed(in);
    in->failed = in->failed || lead < -IRON_FIX(WIRE_MAX_TICKS) || lead > IRON_FIX(WIRE_MAX_TICKS);
    status->clock = in->failed ? 0 : status->confirmed * IRON_FIX_ONE + lead;
    status->agreed = status->confirmed - (int64_t)wire_read_up_to(in, (uint64_t)status->confirmed);
    status->hashed = status->confirmed - (int64_t)wire_read_up_to(in, (uint64_t)status->confirmed);
    status->present = read_varint(in);
    status->interrupted_by = read_varint(in);
}
