#include "cli/bench/terrain.h"

#include "cli/files/input.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TILES = 2048, MOST_BYTES = 1 << 26, ROOM = 64, DOOR = 10, MOST_WORD = 32 };

static bool is_wall(const terrain *map, int64_t x, int64_t y)
{
    return x < 0 || y < 0 || x >= map->columns || y >= map->rows || map->is_wall[y * map->columns + x];
}

static void add_trip(terrain *map, terrain_trip added)
{
    map->trips = grow(map->trips, &map->trip_capacity, map->trip_count, sizeof *map->trips);
    map->trips[map->trip_count++] = added;
}

/* ---- Generating */

static int32_t draw_below(uint64_t *random, int32_t end)
{
    *random = *random * UINT64_C(6364136223846793005) + 1;
    return (int32_t)((*random >> 33) % (uint32_t)end);
}

static void add_rock(terrain *map, int32_t centre_x, int32_t centre_y, int32_t radius)
{
    for (int32_t y = centre_y - radius; y <= centre_y + radius; y++) {
        for (int32_t x = centre_x - radius; x <= centre_x + radius; x++) {
            if ((x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y) < radius * radius) {
                map->is_wall[y * map->columns + x] = true;
            }
        }
    }
}

/* Its two walls on the low sides each have a door. Each of its rocks keeps to a quarter of it, so none shuts a way. */
static void add_room(terrain *map, int32_t left, int32_t bottom, bool has_rocks, uint64_t *random)
{
    int32_t door_x = 2 + draw_below(random, ROOM - DOOR - 2);
    int32_t door_y = 2 + draw_below(random, ROOM - DOOR - 2);
    for (int32_t i = 0; i < 2 * ROOM; i++) {
        int32_t along = i / 2;
        map->is_wall[(bottom + i % 2) * map->columns + left + along] |=
            bottom && (along < door_x || along >= door_x + DOOR);
        map->is_wall[(bottom + along) * map->columns + left + i % 2] |=
            left && (along < door_y || along >= door_y + DOOR);
    }
    for (int32_t i = 0; has_rocks && i < 4; i++) {
        int32_t x = left + 15 + i % 2 * 30 + draw_below(random, 6);
        int32_t y = bottom + 15 + i / 2 * 30 + draw_below(random, 6);
        add_rock(map, x, y, 2 + draw_below(random, 8));
    }
}

void terrain_generate(terrain *made, int32_t side, size_t trips)
{
    uint64_t random = 1;
    *made = (terrain){.columns = side, .rows = side, .is_wall = allocate((size_t)side * (size_t)side, sizeof(bool))};
    for (int32_t y = 0; y < side; y += ROOM) {
        for (int32_t x = 0; x < side; x += ROOM) {
            add_room(made, x, y, x != y || (x > 0 && x + ROOM < side), &random);
        }
    }
    while (made->trip_count < trips) {
        terrain_trip trip = {.from_x = draw_below(&random, side)};
        trip.from_y = draw_below(&random, side);
        trip.to_x = draw_below(&random, side);
        trip.to_y = draw_below(&random, side);
        if (!is_wall(made, trip.from_x, trip.from_y) && !is_wall(made, trip.to_x, trip.to_y)) {
            add_trip(made, trip);
        }
    }
}

/* ---- Reading */

typedef struct reader {
    const char *path, *at;
    int line;
} reader;

static reader reader_of(const char *path, const text_buffer *text)
{
    const char *start = text_string(text);
    return (reader){path, strncmp(start, "\xEF\xBB\xBF", 3) == 0 ? start + 3 : start, 1};
}

static void skip_blanks(reader *in)
{
    for (; *in->at && strchr(" \t\r\n", *in->at); in->at++) {
        in->line += *in->at == '\n';
    }
}

/* Its length. The reader is left at its start. */
static size_t next_word(reader *in)
{
    skip_blanks(in);
    return strcspn(in->at, " \t\r\n");
}

static bool take_word(reader *in, const char *wanted)
{
    size_t length = next_word(in);
    bool matches = !wanted || (length == strlen(wanted) && strncmp(in->at, wanted, length) == 0);
    in->at += matches ? length : 0;
    return matches;
}

static bool take_number(reader *in, iron_fix *value)
{
    char word[MOST_WORD] = {0};
    size_t length = next_word(in);
    memcpy(word, in->at, length < sizeof word ? length : 0);
    in->at += length;
    return iron_fix_parse(word, value) && *value >= 0;
}

static bool take_whole(reader *in, int32_t end, int32_t *whole)
{
    iron_fix value = 0;
    bool fits = take_number(in, &value) && value % IRON_FIX_ONE == 0 && value < IRON_FIX(end);
    *whole = fits ? (int32_t)(value / IRON_FIX_ONE) : 0;
    return fits;
}

static iron_result refuse(const reader *in, iron_error *error, const char *expected)
{
    return error_set(error, IRON_ERROR_ARGUMENT, "%s:%d: expected %s", in->path, in->line, expected);
}

static iron_result read_tiles(terrain *made, reader in, iron_error *error)
{
    if (!take_word(&in, "type") || !take_word(&in, NULL) || !take_word(&in, "height") ||
        !take_whole(&in, MOST_TILES + 1, &made->rows) || !take_word(&in, "width") ||
        !take_whole(&in, MOST_TILES + 1, &made->columns) || !take_word(&in, "map") || !made->rows || !made->columns) {
        return refuse(&in, error, "the lines `type octile`, `height N`, `width N` and `map`, with N from 1 to 2048");
    }
    made->is_wall = allocate((size_t)made->rows * (size_t)made->columns, sizeof(bool));
    for (int32_t y = 0; y < made->rows; y++) {
        if (next_word(&in) != (size_t)made->columns) {
            return refuse(&in, error, "a row of as many tiles as the map's `width`");
        }
        for (int32_t x = 0; x < made->columns; x++, in.at++) {
            made->is_wall[y * made->columns + x] = *in.at != '.' && *in.at != 'G';
        }
    }
    return next_word(&in) ? refuse(&in, error, "no more rows than the map's `height`") : IRON_OK;
}

static iron_result read_trips(terrain *made, reader in, iron_error *error)
{
    do {
        terrain_trip trip = {0};
        skip_blanks(&in);
        const reader start = in;
        if (!take_whole(&in, made->columns, &trip.from_x) || !take_whole(&in, made->rows, &trip.from_y) ||
            !take_whole(&in, made->columns, &trip.to_x) || !take_whole(&in, made->rows, &trip.to_y) ||
            !take_number(&in, &trip.shortest) || in.line != start.line || is_wall(made, trip.from_x, trip.from_y) ||
            is_wall(made, trip.to_x, trip.to_y)) {
            return refuse(&start, error, "`start_x start_y goal_x goal_y length`, between two open tiles of the map");
        }
        add_trip(made, trip);
    } while (next_word(&in));
    return IRON_OK;
}

iron_result terrain_read(terrain *made, const char *map_path, iron_error *error)
{
    size_t stem = strlen(map_path) - (string_ends_with(map_path, ".map") ? strlen(".map") : 0);
    char *trips_path = string_format("%.*s.paths", (int)stem, map_path);
    text_buffer text = {0};
    iron_result result = file_read(map_path, MOST_BYTES, &text, error);
    result = result == IRON_OK ? read_tiles(made, reader_of(map_path, &text), error) : result;
    text_clear(&text);
    result = result == IRON_OK ? file_read(trips_path, MOST_BYTES, &text, error) : result;
    result = result == IRON_OK ? read_trips(made, reader_of(trips_path, &text), error) : result;
    text_release(&text);
    free(trips_path);
    return result;
}

void terrain_release(terrain *map)
{
    free(map->is_wall);
    free(map->trips);
    *map = (terrain){0};
}

void terrain_add_rules(const terrain *map, text_buffer *rules)
{
    text_add(rules, "space:\n  tiles:\n    size: 1\n    rows:\n");
    for (int32_t y = 0; y < map->rows; y++) {
        text_add(rules, "      - \"");
        for (int32_t x = 0; x < map->columns; x++) {
            text_add_bytes(rules, is_wall(map, x, y) ? "#" : ".", 1);
        }
        text_add(rules, "\"\n");
    }
}

/* ---- Checking a line. Its coordinates are in half tiles, so that all is exact. */

typedef struct line {
    int64_t x, y, across, up;
} line;

static int64_t leftness(line of, int64_t x, int64_t y)
{
    return of.across * (2 * y - of.y) - of.up * (2 * x - of.x);
}

/* Whether it goes through the tile, between that and the one below or to the left, or between two at its corner. */
static bool is_cut_at(const terrain *map, line of, int64_t x, int64_t y)
{
    int64_t corners[] = {leftness(of, x, y), leftness(of, x + 1, y), leftness(of, x, y + 1),
                         leftness(of, x + 1, y + 1)};
    bool has_left = corners[0] > 0 || corners[1] > 0 || corners[2] > 0 || corners[3] > 0;
    bool has_right = corners[0] < 0 || corners[1] < 0 || corners[2] < 0 || corners[3] < 0;
    int64_t low_x = of.across < 0 ? of.x + of.across : of.x;
    int64_t low_y = of.up < 0 ? of.y + of.up : of.y;
    bool spans_x = low_x < 2 * x + 2 && low_x + llabs(of.across) > 2 * x;
    bool spans_y = low_y < 2 * y + 2 && low_y + llabs(of.up) > 2 * y;
    bool here = is_wall(map, x, y);
    bool left = is_wall(map, x - 1, y);
    bool below = is_wall(map, x, y - 1);
    bool is_pinch = here == is_wall(map, x - 1, y - 1) && left == below && here != left;
    return (here && spans_x && spans_y && has_left && has_right) ||
           (here && below && spans_x && of.up == 0 && of.y == 2 * y) ||
           (here && left && spans_y && of.across == 0 && of.x == 2 * x) ||
           (is_pinch && corners[0] == 0 && low_x <= 2 * x && low_y <= 2 * y);
}

bool terrain_is_cut(const terrain *map, iron_vec from, iron_vec to)
{
    const iron_fix half = IRON_FIX_ONE / 2;
    line checked = {from.x / half, from.y / half, (to.x - from.x) / half, (to.y - from.y) / half};
    bool is_cut = from.x % half || from.y % half || to.x % half || to.y % half;
    for (int64_t y = (from.y < to.y ? from.y : to.y) / IRON_FIX_ONE; IRON_FIX(y) <= (from.y < to.y ? to.y : from.y);
         y++) {
        for (int64_t x = (from.x < to.x ? from.x : to.x) / IRON_FIX_ONE; IRON_FIX(x) <= (from.x < to.x ? to.x : from.x);
             x++) {
            bool is_near = llabs(leftness(checked, x, y)) <= 2 * (llabs(checked.across) + llabs(checked.up));
            is_cut = is_cut || (is_near && is_cut_at(map, checked, x, y));
        }
    }
    return is_cut;
}
