#include "base/edit_distance.h"
#include "base/encoding.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static size_t least_of(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* Straight from the definition. */
static size_t edits_by_trying_all(const char *a, const char *b)
{
    if (!*a || !*b) {
        return strlen(a) + strlen(b);
    }
    size_t least = edits_by_trying_all(a + 1, b + 1) + (*a != *b);
    least = least_of(least, least_of(edits_by_trying_all(a + 1, b), edits_by_trying_all(a, b + 1)) + 1);
    return a[1] == b[0] && b[1] == a[0] ? least_of(least, edits_by_trying_all(a + 2, b + 2) + 1) : least;
}

/* The words of a, b and c, shortest first. */
static const char *nth_word(unsigned number, char word[8])
{
    size_t length = 0;
    for (; number > 0; number = (number - 1) / 3) {
        word[length++] = (char)('a' + (number - 1) % 3);
    }
    word[length] = '\0';
    return word;
}

static void the_distance_is_the_fewest_edits_up_to_its_bound(void **state)
{
    (void)state;
    enum { WORDS_OF_UP_TO_FOUR = 121 };
    char a[8];
    char b[8];
    for (unsigned pair = 0; pair < WORDS_OF_UP_TO_FOUR * WORDS_OF_UP_TO_FOUR; pair++) {
        size_t edits =
            edits_by_trying_all(nth_word(pair / WORDS_OF_UP_TO_FOUR, a), nth_word(pair % WORDS_OF_UP_TO_FOUR, b));
        for (size_t most = 0; most < 6; most++) {
            assert_int_equal(edit_distance(a, strlen(a), b, strlen(b), most), least_of(edits, most));
        }
    }
    assert_int_equal(edit_distance("Move X", 6, "move_x", 6, 9), 0);
}

static void every_character_goes_from_utf16_to_utf8_and_back(void **state)
{
    (void)state;
    for (uint32_t wanted = 1; wanted <= 0x10ffff; wanted++) {
        uint32_t first = wanted < 0x10000 ? wanted : 0xd800 + (wanted - 0x10000) / 0x400;
        uint32_t second = wanted < 0x10000 ? 'x' : 0xdc00 + wanted % 0x400;
        const unsigned char big[] = {(uint8_t)(first >> 8), (uint8_t)first, (uint8_t)(second >> 8), (uint8_t)second};
        const unsigned char little[] = {big[1], big[0], big[3], big[2]};
        char text[UTF_LONGEST_CHARACTER + 1] = {0};
        uint32_t code = 0;
        assert_int_equal(utf16_read(wanted % 2 ? big : little, 4, wanted % 2, &code), wanted < 0x10000 ? 2 : 4);
        assert_int_equal(code, wanted);
        size_t length = utf8_write(text, code);
        assert_int_equal(utf8_read(text, &code), is_surrogate(wanted) ? 0 : length);
        assert_int_equal(code, wanted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_distance_is_the_fewest_edits_up_to_its_bound),
        cmocka_unit_test(every_character_goes_from_utf16_to_utf8_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
