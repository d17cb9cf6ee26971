#include "cli/arguments/command.h"
#include "cli/files/examples.h"
#include "cli/files/unpack.h"
#include "cli/text/console.h"

#include <stdlib.h>
#include <string.h>

static const unsigned char starter_game[] = {
#include "cli/commands/starter/game.yaml.inc"
};

static const unsigned char starter_scenario[] = {
#include "cli/commands/starter/scenarios/strike.yaml.inc"
};

#define PARTS "parts/"

/* It owns the texts. */
typedef struct file_list {
    iron_source *at;
    size_t count, capacity;
} file_list;

/* Among the examples the parts lie beside a game's folder, and in a copy they lie inside it: one step fewer up. */
static void add_file(file_list *files, const char *name, const char *text)
{
    text_buffer copy = {0};
    for (const char *up = strstr(text, "../" PARTS); up; up = strstr(text, "../" PARTS)) {
        text_add_bytes(&copy, text, (size_t)(up - text));
        text = up + strlen("../");
    }
    text_add(&copy, text);
    files->at = grow(files->at, &files->capacity, files->count, sizeof *files->at);
    files->at[files->count++] = (iron_source){name, string_copy(text_string(&copy)), copy.size};
    text_release(&copy);
}

static bool lacks_part(const file_list *files, const char *path)
{
    bool is_named = false;
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->at[i].name, path) == 0) {
            return false;
        }
        bool is_part = strncmp(files->at[i].name, PARTS, strlen(PARTS)) == 0;
        is_named = is_named || strstr(files->at[i].text, is_part ? path + strlen(PARTS) : path);
    }
    return is_named;
}

/* A game's folder, and each part that one of its files or another such part names. */
static void add_game(file_list *files, const char *game)
{
    size_t length = strlen(game);
    for (iron_source file = {0}; example_next(&file);) {
        if (strncmp(file.name, game, length) == 0 && file.name[length] == '/') {
            add_file(files, file.name + length + 1, file.text);
        }
    }
    for (size_t before = 0; before < files->count;) {
        before = files->count;
        for (iron_source file = {0}; example_next(&file);) {
            if (strncmp(file.name, PARTS, strlen(PARTS)) == 0 && lacks_part(files, file.name)) {
                add_file(files, file.name, file.text);
            }
        }
    }
}

static int run(const cli_arguments *arguments)
{
    const char *folder = argument_operand(arguments, 0);
    const char *game = argument_text(arguments, "from", NULL);
    file_list files = {0};
    if (game) {
        add_game(&files, game);
    } else {
        add_file(&files, "game.yaml", (const char *)starter_game);
        add_file(&files, "scenarios/strike.yaml", (const char *)starter_scenario);
    }
    bool json = argument_given(arguments, "json");
    int status = unpack_sources(folder, files.at, files.count, argument_given(arguments, "force"), json);
    if (status == STATUS_OK && !json) {
        message("%s", "");
        message("Next, in %s:", folder);
        message("  ironstep test scenarios");
        message("  ironstep record %s.yaml -o match.replay", game ? game : "game");
        message("  ironstep view match.replay -o match.html");
    }
    for (size_t i = 0; i < files.count; i++) {
        free((void *)files.at[i].text);
    }
    free(files.at);
    return status;
}

static const cli_option options[] = {
    {.name = "from", .type = OPTION_CHOICE, .value = "moba|rts|fighter", .help = "start from this whole game instead"},
    {.name = "force", .type = OPTION_FLAG, .help = "replace files that are there with other contents"},
    {0},
};

const cli_command init_command = {
    .name = "init",
    .operands = "DIR",
    .summary = "Write a game to start from, with scenarios",
    .details = "The game is ready to test, record and view. Without --from it is a small duel, whose comments say what "
               "to change first.",
    .example = "ironstep init duel\nironstep init brawl --from fighter",
    .options = options,
    .run = run,
};
