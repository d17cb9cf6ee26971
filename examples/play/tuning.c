/* Taking up edited rules in mid-match: notice that a file of them was saved, load them, and migrate the world. */
#include "play.h"

#include <stdlib.h>

enum { US_BETWEEN_LOOKS = 500000 };

static uint64_t waited_us;
static uint32_t last_digest; /* of the files, as they were last read; 0 before the first look */

/* Reading them is cheap, and unlike a file's time it misses no save. */
static uint32_t digest_of_files(const char *main_path, const iron_rules *rules)
{
    uint32_t digest = 1;
    const char *slash = SDL_strrchr(main_path, '/');
    char folder[4096];
    SDL_snprintf(folder, sizeof folder, "%.*s", slash ? (int)(slash + 1 - main_path) : 0, main_path);
    /* The sources' names start from a folder that holds them all, which may lie above the main file's. */
    for (const char *part = iron_rules_source(rules, 0)->name; *part; part++) {
        SDL_strlcat(folder, *part == '/' ? "../" : "", sizeof folder);
    }
    for (uint32_t i = 0; iron_rules_source(rules, i); i++) {
        char path[4096];
        size_t size = 0;
        SDL_snprintf(path, sizeof path, "%s%s", folder, iron_rules_source(rules, i)->name);
        void *text = SDL_LoadFile(path, &size);
        digest = text ? SDL_crc32(digest, text, size) : digest + 1;
        SDL_free(text);
    }
    return digest;
}

void tuning_begin(const char *path, const iron_rules *rules)
{
    waited_us = 0;
    last_digest = digest_of_files(path, rules);
}

bool tuning_is_due(const char *path, const iron_rules *rules, uint64_t elapsed_us)
{
    uint32_t before = last_digest;
    waited_us += elapsed_us;
    if (waited_us >= US_BETWEEN_LOOKS) {
        tuning_begin(path, rules);
    }
    return last_digest != before;
}

iron_world *tuning_migrate(const iron_world *world, const iron_rules *rules, iron_error *error)
{
    iron_world *migrated = NULL;
    size_t size = 0;
    iron_world_save(world, NULL, 0, &size, NULL);
    void *snapshot = malloc(size);
    SDL_strlcpy(error->message, "out of memory", sizeof error->message);
    if (!snapshot || iron_world_save(world, snapshot, size, &size, error) != IRON_OK ||
        iron_world_create(rules, NULL, &migrated, error) != IRON_OK ||
        iron_world_migrate(migrated, snapshot, size, NULL, NULL, error) != IRON_OK) {
        iron_world_destroy(migrated);
        migrated = NULL;
    }
    free(snapshot);
    return migrated;
}
