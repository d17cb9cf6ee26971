/* An input CSV is either refused with a message, or gives the same input from a file as from a pipe. */
#define _POSIX_C_SOURCE 200809L

#include "cli/match/input_source.h"

#include <stdlib.h>
#include <string.h>

enum { TICKS_COMPARED = 40, PLAYERS_COMPARED = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char RULES[] = "ironstep: 1\n"
                            "input: {buttons: [attack, dash], axes: [move_x, move_y]}\n"
                            "items: {sword: {}}\n"
                            "commands:\n"
                            "  give: {args: {what: item, copies: number, to: unit}, do: [{give: what}]}\n";

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static const iron_rules *shared_rules(void)
{
    static iron_rules *rules;
    const iron_source source = {"rules.yaml", RULES, sizeof RULES - 1};
    require(rules || iron_rules_load_sources(&source, 1, NULL, &rules, NULL) == IRON_OK);
    return rules;
}

static void compare(input_source *const sources[2])
{
    static iron_frame frames[2];
    require(input_source_players(sources[0]) == input_source_players(sources[1]));
    require(input_source_ticks(sources[0]) == input_source_ticks(sources[1]));
    for (iron_tick step = 0; step <= TICKS_COMPARED; step++) {
        iron_tick tick = step < TICKS_COMPARED ? step : input_source_ticks(sources[0]) + step;
        for (size_t side = 0; side < 2; side++) {
            frames[side].command_count = 0;
            for (uint32_t player = 0; player < PLAYERS_COMPARED; player++) {
                input_source_player(sources[side], NULL, tick, player, &frames[side]);
            }
        }
        require(memcmp(frames[0].inputs, frames[1].inputs, sizeof frames[0].inputs) == 0);
        require(frames[0].command_count == frames[1].command_count);
        require(memcmp(frames[0].commands, frames[1].commands, frames[0].command_count * sizeof(iron_command)) == 0);
    }
    require(input_source_status(sources[0]) == 0 && input_source_status(sources[1]) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *files[2];
    input_source *sources[2];
    for (size_t side = 0; side < 2; side++) {
        iron_error error;
        files[side] = size > 0 ? fmemopen((void *)data, size, "rb") : tmpfile();
        require(files[side] != NULL);
        if (input_source_read(files[side], "input.csv", side == 0, shared_rules(), &sources[side], &error) != IRON_OK) {
            require(error.result == IRON_ERROR_ARGUMENT && strncmp(error.message, "input.csv:", 10) == 0);
        }
    }
    require((sources[0] == NULL) == (sources[1] == NULL));
    if (sources[0]) {
        compare(sources);
    }
    for (size_t side = 0; side < 2; side++) {
        input_source_close(sources[side]);
        (void)fclose(files[side]);
    }
    return 0;
}
