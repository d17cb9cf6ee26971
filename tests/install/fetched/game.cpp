// Usage: game record RULES REPLAY, or game verify REPLAY. Either prints the hash that the match ends with.
#include <ironstep/ironstep.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

iron_error error;

void check(iron_result result)
{
    if (result != IRON_OK) {
        throw std::runtime_error(error.message);
    }
}

template <typename T> std::unique_ptr<T, void (*)(T *)> own(T *object, void (*destroy)(T *))
{
    return {object, destroy};
}

uint64_t record(const std::string &rules_path, const std::string &replay_path)
{
    iron_rules *rules = nullptr;
    check(iron_rules_load_file(rules_path.c_str(), nullptr, &rules, &error));
    auto own_rules = own(rules, iron_rules_destroy);

    iron_world_options options;
    iron_world_options_init(&options, sizeof options);
    options.players = 4;
    options.seed = 7;
    iron_world *world = nullptr;
    check(iron_world_create(rules, &options, &world, &error));
    auto own_world = own(world, iron_world_destroy);

    iron_recorder *recorder = nullptr;
    check(iron_recorder_create_file(world, replay_path.c_str(), nullptr, &recorder, &error));
    auto own_recorder = own(recorder, iron_recorder_destroy);
    for (int tick = 0; tick < 900; tick++) {
        iron_frame frame{};
        for (uint32_t player = 0; player < options.players; player++) {
            iron_world_bot(world, player, options.seed, &frame);
        }
        iron_world_step(world, &frame);
        check(iron_recorder_add(recorder, world, &frame, &error));
    }
    check(iron_recorder_finish(recorder, world, &error));
    return iron_world_describe(world)->hash;
}

uint64_t verify(const std::string &path)
{
    iron_replay *replay = nullptr;
    check(iron_replay_open_file(path.c_str(), nullptr, &replay, &error));
    auto own_replay = own(replay, iron_replay_destroy);
    check(iron_replay_verify(replay, nullptr, nullptr, &error));
    return iron_replay_describe(replay)->final_hash;
}

} // namespace

int main(int count, char **arguments)
{
    const std::vector<std::string> words(arguments, arguments + count);
    try {
        std::cout << std::hex << (words.at(1) == "record" ? record(words.at(2), words.at(3)) : verify(words.at(2)));
        return 0;
    } catch (const std::exception &problem) {
        std::cerr << problem.what() << '\n';
        return 1;
    }
}
