#include "net/election/digest.h"

#include <string.h>

enum { ROUNDS = 64, BLOCK_WORDS = 16, TOKEN_WORDS = IRON_TOKEN_SIZE / 4 };

/* The fractions of the square roots of the first 8 primes, and of the cube roots of the first 64. */
static const uint32_t START[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                  0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t ROUND_CONSTANTS[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

static uint32_t rotate(uint32_t word, unsigned bits)
{
    return word >> bits | word << (32 - bits);
}

/* The block is the token, a set bit, zeros, and the token's length in bits. */
static void schedule(const uint8_t token[IRON_TOKEN_SIZE], uint32_t words[ROUNDS])
{
    memset(words, 0, BLOCK_WORDS * sizeof *words);
    for (size_t i = 0; i < IRON_TOKEN_SIZE; i++) {
        words[i / 4] = words[i / 4] << 8 | token[i];
    }
    words[TOKEN_WORDS] = UINT32_C(1) << 31;
    words[BLOCK_WORDS - 1] = 8 * IRON_TOKEN_SIZE;
    for (size_t i = BLOCK_WORDS; i < ROUNDS; i++) {
        uint32_t older = words[i - 15];
        uint32_t newer = words[i - 2];
        words[i] = words[i - 16] + (rotate(older, 7) ^ rotate(older, 18) ^ older >> 3) + words[i - 7] +
                   (rotate(newer, 17) ^ rotate(newer, 19) ^ newer >> 10);
    }
}

static void run_round(uint32_t state[8], uint32_t input)
{
    uint32_t top = state[0];
    uint32_t middle = state[4];
    uint32_t choice = (middle & state[5]) ^ (~middle & state[6]);
    uint32_t majority = (top & state[1]) ^ (top & state[2]) ^ (state[1] & state[2]);
    uint32_t carried = state[7] + (rotate(middle, 6) ^ rotate(middle, 11) ^ rotate(middle, 25)) + choice + input;
    memmove(state + 1, state, 7 * sizeof *state);
    state[4] += carried;
    state[0] = carried + (rotate(top, 2) ^ rotate(top, 13) ^ rotate(top, 22)) + majority;
}

static void hash_once(uint8_t bytes[IRON_TOKEN_SIZE])
{
    uint32_t words[ROUNDS];
    uint32_t state[8];
    schedule(bytes, words);
    memcpy(state, START, sizeof state);
    for (size_t i = 0; i < ROUNDS; i++) {
        run_round(state, ROUND_CONSTANTS[i] + words[i]);
    }
    for (size_t i = 0; i < IRON_TOKEN_SIZE; i++) {
        bytes[i] = (uint8_t)((state[i / 4] + START[i / 4]) >> (24 - 8 * (i % 4)));
    }
}

void token_digest(uint8_t bytes[IRON_TOKEN_SIZE], uint32_t times)
{
    for (uint32_t i = 0; i < times; i++) {
        hash_once(bytes);
    }
}
