/* Boxes, arcs and text. Nothing here knows about Ironstep. */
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
    return (SDL_FRect){0, 0, (float)width, (float)height};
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

/* The corners go in order around it. */
static void paint_quad(const SDL_Vertex corners[4])
{
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    SDL_RenderGeometry(renderer, NULL, corners, 4, triangles, 6);
}

static SDL_Vertex vertex(SDL_FPoint from, float degrees, float distance, SDL_Color color)
{
    return (SDL_Vertex){.position = beside(from, degrees, distance), .color = color};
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

void paint_arc(SDL_FPoint centre, float inner, float outer, float from, float to, SDL_Color color)
{
    const float radii[] = {fmaxf(inner - 1, 0), fmaxf(inner, 0), outer, outer + 1};
    const SDL_Color colors[] = {faded(color, 0), color, color, faded(color, 0)};
    int segments = (int)SDL_clamp((to - from) / 360 * (outer + 12), 2, MAX_SEGMENTS);
    float step = (to - from) / (float)segments;
    for (int band = inner > 0 ? 0 : 1; band < 3; band++) {
        for (int i = 0; i < segments; i++) {
            float angle = from + step * (float)i;
            paint_quad((SDL_Vertex[]){vertex(centre, angle, radii[band], colors[band]),
                                      vertex(centre, angle, radii[band + 1], colors[band + 1]),
                                      vertex(centre, angle + step, radii[band + 1], colors[band + 1]),
                                      vertex(centre, angle + step, radii[band], colors[band])});
        }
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
