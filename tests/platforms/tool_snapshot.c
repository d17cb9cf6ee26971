/* Usage: tool_snapshot save|load RULES FILE
 * Saves a match of bots in mid-fight, or loads one, and then plays on and prints the hash of each tick. */
#include "tests/platforms/bot_match.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static iron_frame frame;
static unsigned char snapshot[4 << 20];

static bool save(iron_world *world, FILE *file, iron_error *error)
{
    size_t size = 0;
    for (int tick = 0; tick < 600; tick++) {
        bot_match_step(world, &frame);
    }
    return iron_world_save(world, snapshot, sizeof snapshot, &size, error) == IRON_OK &&
           fwrite(snapshot, 1, size, file) == size;
}

static bool load(iron_world *world, FILE *file, iron_error *error)
{
    size_t size = fread(snapshot, 1, sizeof snapshot, file);
    return iron_world_load(world, snapshot, size, error) == IRON_OK;
}

int main(int count, char **words)
{
    if (count != 4) {
        fputs("usage: tool_snapshot save|load RULES FILE\n", stderr);
        return 2;
    }
    bool saving = strcmp(words[1], "save") == 0;
    iron_error error = {IRON_ERROR_IO, "the snapshot's file failed"};
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    FILE *file = fopen(words[3], saving ? "wb" : "rb");
    bool ok = file && iron_rules_load_file(words[2], NULL, &rules, &error) == IRON_OK &&
              bot_match_create(rules, &world, &error) == IRON_OK && (saving ? save : load)(world, file, &error);
    ok = file && fclose(file) == 0 && ok;
    for (int tick = 0; ok && tick < 300; tick++) {
        bot_match_step(world, &frame);
        printf("%" PRId64 " %016" PRIx64 "\n", iron_world_describe(world)->tick, iron_world_describe(world)->hash);
    }
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
    }
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return !ok;
}
