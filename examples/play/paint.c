/* Boxes, arcs, polygons, grids and text. Nothing here knows about Ironstep. */
#include "play.h"

#include <SDL2/SDL_ttf.h>
#include <math.h>

enum { MAX_SEGMENTS = 64, CACHED_TEXTS = 1024, SHORTEST_FRAME_MS = 8 };

typedef struct cached_text {
    iron_name key;
    SDL_Texture *texture;
    int width, height;
} cached_text;

static SDL_Renderer *renderer;
static TTF_Font *fonts[TEXT_SIZES];
static cached_text texts[CACHED_TEXTS];
static SDL_FRect screen;

bool paint_open(SDL_Window *window, const char *font)
{
    static const int points[TEXT_SIZES] = {11, 14, 26};
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    bool ok = renderer && SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND) == 0 && TTF_Init() == 0;
    for (int size = 0; ok && size < TEXT_SIZES; size++) {
        fonts[size] = TTF_OpenFont(font, points[size]);
        ok = fonts[size] != NULL;
    }
    return ok;
}

void paint_close(void)
{
    for (int size = 0; size < TEXT_SIZES && fonts[size]; size++) {
        TTF_CloseFont(fonts[size]);
    }
    TTF_Quit();
    SDL_DestroyRenderer(renderer);
}

SDL_FRect paint_begin(void)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_SetRenderDrawColor(renderer, 14, 16, 22, 255);
    SDL_RenderClear(renderer);
    screen = (SDL_FRect){0, 0, (float)width, (float)height};
    return screen;
}

void paint_clip(const SDL_FRect *area)
{
    SDL_RenderSetClipRect(renderer, area ? &(SDL_Rect){(int)area->x, (int)area->y, (int)area->w, (int)area->h} : NULL);
}

void paint_end(void)
{
    static uint32_t last_ms;
    SDL_RenderPresent(renderer);
    uint32_t spent_ms = SDL_GetTicks() - last_ms;
    SDL_Delay(spent_ms < SHORTEST_FRAME_MS ? SHORTEST_FRAME_MS - spent_ms : 0);
    last_ms = SDL_GetTicks();
}

SDL_Color faded(SDL_Color color, float opacity)
{
    color.a = (uint8_t)((float)color.a * SDL_clamp(opacity, 0, 1));
    return color;
}

SDL_Color mixed(SDL_Color from, SDL_Color to, float share)
{
    return (SDL_Color){(uint8_t)((float)from.r + (float)(to.r - from.r) * share),
                       (uint8_t)((float)from.g + (float)(to.g - from.g) * share),
                       (uint8_t)((float)from.b + (float)(to.b - from.b) * share), from.a};
}

SDL_FPoint beside(SDL_FPoint from, float degrees, float distance)
{
    return (SDL_FPoint){from.x + cosf(degrees * PI / 180) * distance, from.y - sinf(degrees * PI / 180) * distance};
}

void paint_box(SDL_FRect box, SDL_Color color)
{
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
    SDL_RenderFillRectF(renderer, &box);
}

/* The corners go in order around it. Its triangles are sent one at a time: given both, the software renderer looks for
 * a rectangle in them, and finds a false one where two corners meet, as at the centre of a disc. */
static void paint_quad(const SDL_Vertex corners[4])
{
    SDL_RenderGeometry(renderer, NULL, corners, 4, (const int[]){0, 1, 2}, 3);
    SDL_RenderGeometry(renderer, NULL, corners, 4, (const int[]){0, 2, 3}, 3);
}

/* It is rounded to 1/64 of a pixel, or the two ends of a ring might differ by a hair, and leave a crack. */
static SDL_Vertex vertex(SDL_FPoint from, float degrees, float distance, SDL_Color color)
{
    SDL_FPoint at = beside(from, degrees, distance);
    return (SDL_Vertex){.position = {roundf(at.x * 64) / 64, roundf(at.y * 64) / 64}, .color = color};
}

/* Here and in arcs, each edge fades over a pixel, which smooths it. */
void paint_line(SDL_FPoint from, SDL_FPoint to, float width, SDL_Color color)
{
    const float edges[] = {-width / 2 - 0.5F, -width / 2 + 0.5F, width / 2 - 0.5F, width / 2 + 0.5F};
    const SDL_Color colors[] = {faded(color, 0), color, color, faded(color, 0)};
    float across = atan2f(from.y - to.y, to.x - from.x) * 180 / PI + 90;
    for (int i = 0; i < 3; i++) {
        paint_quad((SDL_Vertex[]){vertex(from, across, edges[i], colors[i]), vertex(to, across, edges[i], colors[i]),
                                  vertex(to, across, edges[i + 1], colors[i + 1]),
                                  vertex(from, across, edges[i + 1], colors[i + 1])});
    }
}

static bool is_on_screen(SDL_FPoint low, SDL_FPoint high)
{
    return high.x > -2 && high.y > -2 && low.x < screen.w + 2 && low.y < screen.h + 2;
}

void paint_arc(SDL_FPoint centre, float inner, float outer, float from, float to, SDL_Color color)
{
    if (!is_on_screen((SDL_FPoint){centre.x - outer, centre.y - outer},
                      (SDL_FPoint){centre.x + outer, centre.y + outer})) {
        return;
    }
    const float radii[] = {fmaxf(inner - 1, 0), fmaxf(inner, 0), outer, outer + 1};
    const SDL_Color colors[] = {faded(color, 0), color, color, faded(color, 0)};
    int segments = (int)SDL_clamp((to - from) / 360 * (outer + 12), 2, MAX_SEGMENTS);
    float step = (to - from) / (float)segments;
    for (int band = inner > 0 ? 0 : 1; band < 3; band++) {
        for (int i = 0; i < segments; i++) {
            float angle = from + step * (float)i;
            float next = from + step * (float)(i + 1);
            paint_quad((SDL_Vertex[]){vertex(centre, angle, radii[band], colors[band]),
                                      vertex(centre, angle, radii[band + 1], colors[band + 1]),
                                      vertex(centre, next, radii[band + 1], colors[band + 1]),
                                      vertex(centre, next, radii[band], colors[band])});
        }
    }
}

static int compare_floats(const void *first, const void *second)
{
    return (*(const float *)first > *(const float *)second) - (*(const float *)first < *(const float *)second);
}

/* One row of pixels: the polygon lies between every other pair of the places where its edges cross the row. */
static void fill_row(const SDL_FPoint *corners, int count, float top, SDL_Color color)
{
    float crossings[MAX_CORNERS];
    size_t found = 0;
    for (int i = 0; i < count; i++) {
        SDL_FPoint a = corners[i];
        SDL_FPoint b = corners[(i + 1) % count];
        if ((a.y < top + 0.5F) != (b.y < top + 0.5F)) {
            crossings[found++] = roundf(a.x + (top + 0.5F - a.y) / (b.y - a.y) * (b.x - a.x));
        }
    }
    SDL_qsort(crossings, found, sizeof *crossings, compare_floats);
    for (size_t i = 0; i + 1 < found; i += 2) {
        paint_box((SDL_FRect){crossings[i], top, crossings[i + 1] - crossings[i], 1}, color);
    }
}

void paint_polygon(const SDL_FPoint *corners, int count, SDL_Color fill, SDL_Color edge)
{
    SDL_FPoint low = {INFINITY, INFINITY};
    SDL_FPoint high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        low = (SDL_FPoint){fminf(low.x, corners[i].x), fminf(low.y, corners[i].y)};
        high = (SDL_FPoint){fmaxf(high.x, corners[i].x), fmaxf(high.y, corners[i].y)};
    }
    if (!is_on_screen(low, high)) {
        return;
    }
    for (int row = (int)fmaxf(low.y, 0); row <= (int)fminf(high.y, screen.h); row++) {
        fill_row(corners, count, (float)row, fill);
    }
    for (int i = 0; i < count; i++) {
        paint_line(corners[i], corners[(i + 1) % count], 2, edge);
    }
}

picture *picture_create(const uint8_t *cells, int columns, int rows, const SDL_Color *palette, bool smooth)
{
    SDL_Texture *grid =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, columns, rows);
    void *pixels = NULL;
    int pitch = 0;
    if (!grid || SDL_LockTexture(grid, NULL, &pixels, &pitch) != 0) {
        picture_destroy(grid);
        return NULL;
    }
    for (int row = rows - 1; row >= 0; row--) {
        uint32_t *line = (uint32_t *)pixels + (ptrdiff_t)row * pitch / 4;
        for (int column = 0; column < columns; column++) {
            SDL_Color color = palette[*cells++];
            line[column] = (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
        }
    }
    SDL_UnlockTexture(grid);
    SDL_SetTextureBlendMode(grid, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(grid, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return grid;
}

void picture_destroy(picture *grid)
{
    if (grid) {
        SDL_DestroyTexture(grid);
    }
}

/* Only the cells on the screen are copied, since the software renderer would first scale all of them. */
void paint_picture(picture *grid, SDL_FRect area)
{
    SDL_Rect all = {0};
    if (!grid || SDL_QueryTexture(grid, NULL, NULL, &all.w, &all.h) != 0) {
        return;
    }
    float side = area.w / (float)all.w;
    SDL_Rect seen = {(int)(-area.x / side) - 1, (int)(-area.y / side) - 1, (int)(screen.w / side) + 4,
                     (int)(screen.h / side) + 4};
    if (SDL_IntersectRect(&seen, &all, &seen)) {
        SDL_FRect part = {area.x + (float)seen.x * side, area.y + (float)seen.y * side, (float)seen.w * side,
                          (float)seen.h * side};
        SDL_RenderCopyF(renderer, grid, &seen, &part);
    }
}

static const cached_text *render_text(const char *text, text_size size)
{
    iron_name key = iron_name_of(text) + size;
    cached_text *cached = &texts[key % CACHED_TEXTS];
    if (cached->key != key) {
        SDL_Surface *surface = TTF_RenderUTF8_Blended(fonts[size], text, (SDL_Color){255, 255, 255, 255});
        SDL_DestroyTexture(cached->texture);
        *cached = (cached_text){key, SDL_CreateTextureFromSurface(renderer, surface), 0, 0};
        SDL_QueryTexture(cached->texture, NULL, NULL, &cached->width, &cached->height);
        SDL_FreeSurface(surface);
    }
    return cached;
}

float paint_text(SDL_FPoint at, float anchor, text_size size, SDL_Color color, const char *format, ...)
{
    char text[320];
    va_list values;
    va_start(values, format);
    SDL_vsnprintf(text, sizeof text, format, values);
    va_end(values);
    const cached_text *cached = render_text(text, size);
    float width = (float)cached->width;
    SDL_Rect box = {(int)(at.x - width * anchor), (int)at.y - cached->height / 2, cached->width, cached->height};
    SDL_SetTextureAlphaMod(cached->texture, color.a);
    SDL_SetTextureColorMod(cached->texture, 0, 0, 0);
    SDL_RenderCopy(renderer, cached->texture, NULL, &(SDL_Rect){box.x + 1, box.y + 1, box.w, box.h});
    SDL_SetTextureColorMod(cached->texture, color.r, color.g, color.b);
    SDL_RenderCopy(renderer, cached->texture, NULL, &box);
    return width;
}

void paint_paragraph(SDL_FPoint at, float width, SDL_Color color, const char *text)
{
    while (*text) {
        int fits = 0;
        TTF_MeasureUTF8(fonts[TEXT_SMALL], text, (int)width, NULL, &fits);
        size_t length = SDL_strlen(text);
        for (size_t i = 1; (size_t)fits < SDL_strlen(text) && i <= (size_t)fits; i++) {
            length = text[i] == ' ' ? i : length;
        }
        paint_text(at, 0, TEXT_SMALL, color, "%.*s", (int)length, text);
        text += length + (text[length] == ' ');
        at.y += 13;
    }
}
