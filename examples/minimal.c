/* Steps a world, records it, and verifies the recording:  minimal examples/arena/arena.yaml match.replay */
#include <ironstep/ironstep.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    iron_error error = {IRON_ERROR_ARGUMENT, "usage: minimal RULES REPLAY"};
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    iron_recorder *recorder = NULL;
    iron_replay *replay = NULL;
    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = 2;
    options.seed = 42;

    bool ok = argc == 3 && iron_rules_load_file(argv[1], NULL, &rules, &error) == IRON_OK &&
              iron_world_create(rules, &options, &world, &error) == IRON_OK &&
              iron_recorder_create_file(world, argv[2], NULL, &recorder, &error) == IRON_OK;
    for (int tick = 0; ok && tick < 600; tick++) {
        iron_frame frame = {0};
        frame.inputs[0].axes[0] = 127;                  /* player 0 pushes the first stick right, */
        frame.inputs[0].buttons = tick % 30 == 0;       /* and taps the first button */
        iron_world_bot(world, 1, options.seed, &frame); /* a bot plays the other */
        iron_world_step(world, &frame);
        ok = iron_recorder_add(recorder, world, &frame, &error) == IRON_OK;
    }
    ok = ok && iron_recorder_finish(recorder, world, &error) == IRON_OK &&
         iron_replay_open_file(argv[2], NULL, &replay, &error) == IRON_OK &&
         iron_replay_verify(replay, NULL, NULL, &error) == IRON_OK;

    if (ok) {
        printf("verified 600 ticks; final hash %016llx\n", (unsigned long long)iron_world_describe(world)->hash);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    iron_replay_destroy(replay);
    iron_recorder_destroy(recorder);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return ok ? 0 : 1;
}
