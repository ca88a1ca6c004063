// usage: hydra_bot RECORDING [SEED]
// Plays Hydra from its title to its end, and records that. Run it when the game's rules change.
#include <iostream>

#include <bestiary/bestiary.h>

#include "hydra.h"

using namespace bestiary;

int main(int argc, char** argv) {
    if (argc < 2) return 2;
    constexpr int reaction_ticks = 6, half_an_hour = 30 * 60 * ticks_per_second;
    const WorldDef def{.seed = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 0, .title = true};
    World world(open_game(SOURCE_DIR "/games/hydra").or_exit(), def);
    Recorder recorder = Recorder::create({.file = argv[1], .world = def, .built_in = "hydra"}, world).or_exit();
    Input input;
    int deaths = 0, wounds = 0;
    for (int ticks_won = 0; ticks_won < 60 && world.tick() < half_an_hour;
         ticks_won += world.screen() == "win" ? 1 : 0) {
        PlayerInput& player = input.players[0];
        const std::uint32_t held = world.screen() == "win"              ? 0
                                   : world.tick() % reaction_ticks == 0 ? bot::decide(world)
                                                                        : player.held;
        player = {.held = held, .pressed = held & ~player.held, .released = player.held & ~held};
        world.step(input);
        recorder.add(input, world);
        for (const Event& event : world.events()) {
            deaths += event.type == Event::Type::open && event.name == "game_over" ? 1 : 0;
            wounds += event.type == Event::Type::sound && event.name == "hydra_hurt" ? 1 : 0;
        }
    }
    recorder.finish().or_exit();
    std::cout << (world.screen() == "win" ? "won" : "gave up") << " after " << world.tick() / ticks_per_second
              << " s, with " << wounds << " wounds and " << deaths << " deaths\n";
    return world.screen() == "win" ? 0 : 1;
}
