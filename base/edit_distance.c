#include "base/edit_distance.h"

#include "base/encoding.h"

#include <string.h>

static char folded_letter(char letter)
{
    return (char)(letter == '-' || letter == ' ' ? '_' : ascii_lower(letter));
}

static size_t fewer_edits(size_t first, size_t second)
{
    return first < second ? first : second;
}

/* The usual table, in which cell j of row i is the distance between the first i bytes of `a` and the first j of `b`.
 * Only three rows are kept, and only the cells within `most` of the diagonal are worked out: the rest are far. */
size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length, size_t most)
{
    enum { FAR = 0xff };
    size_t apart = a_length > b_length ? a_length - b_length : b_length - a_length;
    if (apart >= most || a_length > EDIT_DISTANCE_LONGEST || b_length > EDIT_DISTANCE_LONGEST) {
        return most;
    }
    uint8_t rows[3][EDIT_DISTANCE_LONGEST + 1];
    for (size_t i = 0; i <= a_length; i++) {
        uint8_t *row = memset(rows[i % 3], FAR, b_length + 1);
        const uint8_t *above = rows[(i + 2) % 3];
        size_t least = FAR;
        for (size_t j = i > most ? i - most : 0; j <= b_length && (j <= i || j - i <= most); j++) {
            size_t edits = i + j;
            if (i > 0 && j > 0) {
                edits = fewer_edits(fewer_edits(above[j], row[j - 1]) + 1,
                                    (size_t)above[j - 1] + (folded_letter(a[i - 1]) != folded_letter(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                edits = fewer_edits(edits, (size_t)rows[(i + 1) % 3][j - 2] + 1);
            }
            row[j] = (uint8_t)edits;
            least = fewer_edits(least, edits);
        }
        if (least >= most) {
            return most;
        }
    }
    return fewer_edits(rows[a_length % 3][b_length], most);
}
