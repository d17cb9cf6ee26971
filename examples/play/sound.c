/* Each sound is a tone that slides and dies away, with some noise in it. */
#include "play.h"

#include <math.h>

enum { RATE = 44100, VOICES = 12 };

typedef struct tone {
    iron_event_kind kind;
    const char *name; /* NULL for any */
    float from_hz, to_hz, noise, seconds;
} tone;

static const tone tones[] = {{IRON_EVENT_CUE, "cue.hit", 190, 70, 0.4F, 0.11F},
                             {IRON_EVENT_CUE, "cue.parry", 1500, 1400, 0.1F, 0.18F},
                             {IRON_EVENT_CUE, "cue.heal", 440, 880, 0, 0.3F},
                             {IRON_EVENT_CUE, "cue.blink", 1100, 300, 0, 0.15F},
                             {IRON_EVENT_CUE, NULL, 100, 40, 0.5F, 0.4F},
                             {IRON_EVENT_VOLUME_STARTED, NULL, 520, 260, 0.7F, 0.07F},
                             {IRON_EVENT_SIGNAL, "reaction.killed", 330, 55, 0.15F, 0.45F},
                             {IRON_EVENT_LEVEL_CHANGED, NULL, 520, 1040, 0, 0.5F}};

typedef struct voice {
    const tone *tone;
    uint64_t key;
    float loudness, life, phase;
} voice;

static SDL_AudioDeviceID device;
static voice voices[VOICES];
static unsigned next_voice;
static bool muted;

static void mix(void *user, uint8_t *bytes, int size)
{
    static uint32_t random;
    (void)user;
    for (int at = 0; at < size; at += (int)sizeof(float)) {
        float sum = 0;
        random = random * 1664525 + 1013904223;
        for (voice *self = voices; self < voices + VOICES; self++) {
            const tone *t = self->tone;
            if (self->life > 0) {
                float wave = sinf(self->phase) * (1 - t->noise) + ((float)(random >> 8) / (1 << 24) - 0.5F) * t->noise;
                sum += wave * self->life * self->life * self->loudness;
                self->phase += 2 * PI * (t->to_hz + (t->from_hz - t->to_hz) * self->life) / RATE;
                self->life -= 1 / (t->seconds * RATE);
            }
        }
        sum = tanhf(sum) * 0.25F;
        SDL_memcpy(bytes + at, &sum, sizeof sum);
    }
}

void sound_open(void)
{
    const SDL_AudioSpec wanted = {.freq = RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512, .callback = mix};
    device = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    SDL_PauseAudioDevice(device, 0);
}

void sound_toggle(void)
{
    muted = !muted;
}

void sound_play(const iron_event *event, uint64_t key, float loudness)
{
    for (const tone *t = tones; t < tones + SDL_arraysize(tones) && !muted; t++) {
        if (t->kind == event->kind && (!t->name || iron_name_of(t->name) == event->name)) {
            SDL_LockAudioDevice(device);
            voices[next_voice++ % VOICES] = (voice){t, key, loudness, 1, 0};
            SDL_UnlockAudioDevice(device);
            return;
        }
    }
}

void sound_stop(uint64_t key)
{
    SDL_LockAudioDevice(device);
    for (voice *self = voices; self < voices + VOICES; self++) {
        self->life = self->key == key ? 0 : self->life;
    }
    SDL_UnlockAudioDevice(device);
}
