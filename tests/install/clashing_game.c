/* Usage: clashing_game RULES
 * A game whose own names are also names inside the library. Each side must reach its own. */
#include <ironstep/ironstep.h>

#include <inttypes.h>
#include <stdio.h>

int heading(int degrees);
const char *intern(const char *text);

int fault = 0;

int heading(int degrees)
{
    fault++;
    return degrees % 360;
}

const char *intern(const char *text)
{
    fault++;
    return text;
}

int main(int argc, char **argv)
{
    static iron_frame frame;
    iron_error error;
    iron_rules *rules = NULL;
    iron_world *world = NULL;
    if (argc != 2 || iron_rules_load_file(intern(argv[1]), NULL, &rules, &error) != IRON_OK ||
        iron_world_create(rules, NULL, &world, &error) != IRON_OK) {
        fprintf(stderr, "%s\n", argc == 2 ? error.message : "name the rules");
        return 1;
    }
    frame.joins = 3;
    for (int tick = 0; tick < 600; tick++) {
        iron_world_step(world, &frame);
        frame.joins = 0;
        frame.command_count = 0;
        iron_world_bot(world, 0, 1, &frame);
        iron_world_bot(world, 1, 1, &frame);
    }
    printf("%016" PRIx64 "\n", iron_world_describe(world)->hash);
    iron_world_destroy(world);
    iron_rules_destroy(rules);
    return heading(450) == 90 && fault == 2 ? 0 : 1;
}
