#include "page.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const unsigned char markup[] = {
#include "cli/commands/view/page/page.html.inc"
};

static const unsigned char style[] = {
#include "cli/commands/view/page/page.css.inc"
};

/* Each file ends in a 0. They become one script, so main.js, which starts it, is last. */
static const unsigned char scripts[] = {
#include "cli/commands/view/page/reader.js.inc"
    ,
#include "cli/commands/view/page/series.js.inc"
    ,
#include "cli/commands/view/page/sheet.js.inc"
    ,
#include "cli/commands/view/page/log.js.inc"
    ,
#include "cli/commands/view/page/match.js.inc"
    ,
#include "cli/commands/view/page/words.js.inc"
    ,
#include "cli/commands/view/page/dom.js.inc"
    ,
#include "cli/commands/view/page/state.js.inc"
    ,
#include "cli/commands/view/page/shapes.js.inc"
    ,
#include "cli/commands/view/page/terrain.js.inc"
    ,
#include "cli/commands/view/page/fog.js.inc"
    ,
#include "cli/commands/view/page/camera.js.inc"
    ,
#include "cli/commands/view/page/side_view.js.inc"
    ,
#include "cli/commands/view/page/arena.js.inc"
    ,
#include "cli/commands/view/page/captions.js.inc"
    ,
#include "cli/commands/view/page/roster.js.inc"
    ,
#include "cli/commands/view/page/transport.js.inc"
    ,
#include "cli/commands/view/page/timeline.js.inc"
    ,
#include "cli/commands/view/page/lanes.js.inc"
    ,
#include "cli/commands/view/page/graphs.js.inc"
    ,
#include "cli/commands/view/page/combat_log.js.inc"
    ,
#include "cli/commands/view/page/damage.js.inc"
    ,
#include "cli/commands/view/page/reasons.js.inc"
    ,
#include "cli/commands/view/page/holdings.js.inc"
    ,
#include "cli/commands/view/page/commands.js.inc"
    ,
#include "cli/commands/view/page/seats.js.inc"
    ,
#include "cli/commands/view/page/inspector.js.inc"
    ,
#include "cli/commands/view/page/comparison.js.inc"
    ,
#include "cli/commands/view/page/rules_changes.js.inc"
    ,
#include "cli/commands/view/page/difference.js.inc"
    ,
#include "cli/commands/view/page/about.js.inc"
    ,
#include "cli/commands/view/page/main.js.inc"
};

static void add_base64(text_buffer *page, const unsigned char *data, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        size_t count = size - at < 3 ? size - at : 3;
        uint8_t bytes[3] = {0};
        memcpy(bytes, data + at, count);
        uint32_t bits = (uint32_t)bytes[0] << 16 | (uint32_t)bytes[1] << 8 | bytes[2];
        const char group[] = {digits[bits >> 18], digits[bits >> 12 & 63], digits[bits >> 6 & 63], digits[bits & 63]};
        text_add_bytes(page, group, count + 1);
    }
}

/* Raw DEFLATE is the one compression that every browser lets a script undo: a zlib stream without its two ends. */
static void add_compressed(text_buffer *page, const text_buffer *data)
{
    enum { ZLIB_HEAD = 2, ZLIB_TAIL = 4 };
    enum { EFFORT = 4 }; /* takes half the time of the default, for a twentieth more bytes */
    uLongf size = compressBound((uLong)data->size);
    unsigned char *stream = allocate(size, 1);
    if (compress2(stream, &size, data->data, (uLong)data->size, EFFORT) != Z_OK) {
        out_of_memory();
    }
    add_base64(page, stream + ZLIB_HEAD, size - ZLIB_HEAD - ZLIB_TAIL);
    free(stream);
}

/* Adds the markup up to a marker, and returns what follows the marker. */
static const char *add_until(text_buffer *page, const char *rest, const char *marker)
{
    const char *found = strstr(rest, marker);
    text_add_bytes(page, rest, (size_t)(found - rest));
    return found + strlen(marker);
}

void view_page_build(const text_buffer *data, text_buffer *page)
{
    const char *rest = add_until(page, (const char *)markup, "/* style */");
    text_add(page, (const char *)style);

    rest = add_until(page, rest, "/* data */");
    add_compressed(page, data);

    rest = add_until(page, rest, "/* scripts */");
    for (size_t at = 0; at < sizeof scripts; at += strlen((const char *)scripts + at) + 1) {
        text_add(page, (const char *)scripts + at);
    }
    text_add(page, rest);
}
