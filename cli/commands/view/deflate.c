#include "deflate.h"

#include <stdlib.h>

enum {
    WINDOW = 32768,
    HASH_BITS = 16,
    SHORTEST_MATCH = 4,
    LONGEST_MATCH = 258,
    MATCH_TRIES = 32,
    BLOCK_TOKENS = 32768,
    END_OF_BLOCK = 256,
    LETTERS = 286, /* bytes, the end of a block, and lengths */
    DISTANCES = 30,
    LONGEST_CODE = 15
};

/* A byte if `distance` is 0, or else a copy of `value` bytes. */
typedef struct token {
    uint16_t value, distance;
} token;

typedef struct symbol {
    uint32_t number, extra, extra_bits;
} symbol;

typedef struct alphabet {
    uint32_t size;
    uint32_t uses[LETTERS], lengths[LETTERS], codes[LETTERS];
} alphabet;

typedef struct deflater {
    const uint8_t *data;
    size_t size;
    text_buffer *out;
    uint32_t bits, bit_count;
    uint32_t newest[1 << HASH_BITS], older[WINDOW]; /* chains of positions plus 1 */
    token tokens[BLOCK_TOKENS];
    uint32_t token_count;
} deflater;

static void put_bits(deflater *state, uint32_t bits, uint32_t count)
{
    state->bits |= bits << state->bit_count;
    for (state->bit_count += count; state->bit_count >= 8; state->bit_count -= 8) {
        uint8_t byte = (uint8_t)state->bits;
        text_add_bytes(state->out, &byte, 1);
        state->bits >>= 8;
    }
}

static uint32_t reversed(uint32_t code, uint32_t length)
{
    uint32_t result = 0;
    for (uint32_t bit = 0; bit < length; bit++) {
        result = result << 1 | (code >> bit & 1);
    }
    return result;
}

/* Lengths and distances fall in ranges that double in size after every `group` of symbols. */
static symbol ranged_symbol(uint32_t offset, uint32_t group)
{
    uint32_t bits = 0;
    while (offset >> bits >= 2 * group) {
        bits++;
    }
    return (symbol){bits * group + (offset >> bits), offset & ((1U << bits) - 1), bits};
}

static symbol letter_of(token item)
{
    if (item.distance == 0) {
        return (symbol){item.value, 0, 0};
    }
    if (item.value == LONGEST_MATCH) {
        return (symbol){LETTERS - 1, 0, 0};
    }
    symbol length = ranged_symbol(item.value - 3U, 4);
    length.number += END_OF_BLOCK + 1;
    return length;
}

static symbol distance_of(token item)
{
    return ranged_symbol(item.distance - 1U, 2);
}

/* The lightest node that has no parent yet, or `count` if there is none. */
static uint32_t adopt_lightest(const uint32_t *weights, uint32_t *parents, uint32_t count)
{
    uint32_t best = count;
    for (uint32_t node = 0; node < count; node++) {
        if (weights[node] && !parents[node] && (best == count || weights[node] < weights[best])) {
            best = node;
        }
    }
    parents[best] = count;
    return best;
}

/* Huffman's construction. Returns the longest length. */
static uint32_t choose_lengths(alphabet *symbols)
{
    uint32_t weights[2 * LETTERS] = {0};
    uint32_t parents[2 * LETTERS] = {0};
    uint32_t used = 0;
    for (uint32_t number = 0; number < symbols->size; number++) {
        weights[number] = symbols->uses[number];
        used += weights[number] != 0;
    }
    for (uint32_t node = symbols->size; used > 1; node++, used--) {
        uint32_t first = adopt_lightest(weights, parents, node);
        uint32_t second = adopt_lightest(weights, parents, node);
        weights[node] = weights[first] + weights[second];
    }
    uint32_t longest = 0;
    for (uint32_t number = 0; number < symbols->size; number++) {
        uint32_t length = 0;
        for (uint32_t node = number; parents[node]; node = parents[node]) {
            length++;
        }
        symbols->lengths[number] = length;
        longest = length > longest ? length : longest;
    }
    return longest;
}

static void choose_codes(alphabet *symbols)
{
    /* A decoder wants a complete code, which takes two symbols. */
    symbols->uses[0] |= 1;
    symbols->uses[1] |= 1;
    while (choose_lengths(symbols) > LONGEST_CODE) {
        for (uint32_t number = 0; number < symbols->size; number++) {
            symbols->uses[number] = (symbols->uses[number] + 1) / 2;
        }
    }
    uint32_t code = 0;
    for (uint32_t length = 1; length <= LONGEST_CODE; length++, code <<= 1) {
        for (uint32_t number = 0; number < symbols->size; number++) {
            if (symbols->lengths[number] == length) {
                symbols->codes[number] = reversed(code++, length);
            }
        }
    }
}

/* Each code's length is given in four plain bits. Packing them would save about 100 bytes in a block of 30,000. */
static void put_block_header(deflater *state, const alphabet *letters, const alphabet *distances, bool last)
{
    put_bits(state, last, 1);
    put_bits(state, 2, 2);
    put_bits(state, LETTERS - 257, 5);
    put_bits(state, DISTANCES - 1, 5);
    put_bits(state, 19 - 4, 4);
    for (uint32_t index = 0; index < 19; index++) {
        put_bits(state, index < 3 ? 0 : 4, 3);
    }
    for (uint32_t index = 0; index < LETTERS + DISTANCES; index++) {
        uint32_t length = index < LETTERS ? letters->lengths[index] : distances->lengths[index - LETTERS];
        put_bits(state, reversed(length, 4), 4);
    }
}

static void put_symbol(deflater *state, const alphabet *symbols, symbol item)
{
    put_bits(state, symbols->codes[item.number], symbols->lengths[item.number]);
    put_bits(state, item.extra, item.extra_bits);
}

static void put_block(deflater *state, bool last)
{
    alphabet letters = {.size = LETTERS};
    alphabet distances = {.size = DISTANCES};
    letters.uses[END_OF_BLOCK] = 1;
    for (uint32_t index = 0; index < state->token_count; index++) {
        letters.uses[letter_of(state->tokens[index]).number]++;
        if (state->tokens[index].distance) {
            distances.uses[distance_of(state->tokens[index]).number]++;
        }
    }
    choose_codes(&letters);
    choose_codes(&distances);
    put_block_header(state, &letters, &distances, last);
    for (uint32_t index = 0; index < state->token_count; index++) {
        put_symbol(state, &letters, letter_of(state->tokens[index]));
        if (state->tokens[index].distance) {
            put_symbol(state, &distances, distance_of(state->tokens[index]));
        }
    }
    put_symbol(state, &letters, (symbol){END_OF_BLOCK, 0, 0});
    state->token_count = 0;
}

/* Enters a position in its chain, and returns the link to the one before. */
static uint32_t remember(deflater *state, size_t at)
{
    if (state->size - at < SHORTEST_MATCH) {
        return 0;
    }
    const uint8_t *next = state->data + at;
    uint32_t word = next[0] | (uint32_t)next[1] << 8 | (uint32_t)next[2] << 16 | (uint32_t)next[3] << 24;
    uint32_t *newest = &state->newest[(word * 2654435761U) >> (32 - HASH_BITS)];
    state->older[at % WINDOW] = *newest;
    *newest = (uint32_t)at + 1;
    return state->older[at % WINDOW];
}

static token next_token(deflater *state, size_t at)
{
    size_t limit = state->size - at < LONGEST_MATCH ? state->size - at : LONGEST_MATCH;
    size_t best = SHORTEST_MATCH - 1;
    token found = {state->data[at], 0};
    uint32_t link = remember(state, at);
    for (int tries = MATCH_TRIES; tries && link && at - (link - 1) < WINDOW && best < limit; tries--) {
        size_t from = link - 1;
        size_t length = 0;
        while (length < limit && state->data[from + length] == state->data[at + length]) {
            length++;
        }
        if (length > best) {
            best = length;
            found = (token){(uint16_t)length, (uint16_t)(at - from)};
        }
        link = state->older[from % WINDOW];
    }
    return found;
}

void view_deflate(const uint8_t *data, size_t size, text_buffer *out)
{
    deflater *state = allocate(1, sizeof *state);
    state->data = data;
    state->size = size;
    state->out = out;
    for (size_t at = 0; at < size;) {
        token item = next_token(state, at);
        size_t end = at + (item.distance ? item.value : 1U);
        while (++at < end) {
            remember(state, at);
        }
        state->tokens[state->token_count++] = item;
        if (state->token_count == BLOCK_TOKENS) {
            put_block(state, false);
        }
    }
    put_block(state, true);
    put_bits(state, 0, 7);
    free(state);
}
