// usage: bot GAME RECORDING [SEED]
// Plays a sample game from its title to its end, and records that. Run it when the game's rules change.
#include <iostream>

#include <bestiary/bestiary.h>

#include "bomber.h"
#include "cavern.h"
#include "crypt.h"
#include "horde.h"
#include "hydra.h"

using namespace bestiary;

namespace {

struct Bot {
    std::string_view game;
    std::uint32_t (*decide)(const World&);
    std::string_view wound_sound;
    int reaction_ticks = 6;
};

constexpr Bot bots[] = {
    {"hydra", bot::hydra::decide, "hydra_hurt"}, {"horde", bot::horde::decide, "witch_hurt"},
    {"cavern", bot::cavern::decide, "hurt"},     {"bomber", bot::bomber::decide, "hurt", 1},
    {"crypt", bot::crypt::decide, "hurt", 1},
};

bool wins(const Bot& bot, const char* file, std::uint64_t seed) {
    constexpr int half_an_hour = 30 * 60 * ticks_per_second;
    const std::string game(bot.game), folder = SOURCE_DIR "/games/" + game;
    const WorldDef def{.seed = seed, .title = true};
    World world(open_game(folder).or_exit(), def);
    Recorder recorder = Recorder::create({.file = file, .world = def, .built_in = game}, world).or_exit();
    Input input;
    int deaths = 0, wounds = 0;
    for (int ticks_won = 0; ticks_won < 60 && world.tick() < half_an_hour;
         ticks_won += world.screen() == "win" ? 1 : 0) {
        PlayerInput& player = input.players[0];
        const std::uint32_t held = world.screen() == "win"                  ? 0
                                   : world.tick() % bot.reaction_ticks == 0 ? bot.decide(world)
                                                                            : player.held;
        player = {.held = held, .pressed = held & ~player.held, .released = player.held & ~held};
        world.step(input);
        recorder.add(input, world);
        for (const Event& event : world.events()) {
            deaths += event.type == Event::Type::open && event.name == "game_over" ? 1 : 0;
            wounds += event.type == Event::Type::sound && event.name == bot.wound_sound ? 1 : 0;
        }
    }
    recorder.finish().or_exit();
    std::cout << (world.screen() == "win" ? "won" : "gave up") << " after " << world.tick() / ticks_per_second
              << " s, with " << wounds << " wounds and " << deaths << " deaths\n";
    return world.screen() == "win";
}

}  // namespace

int main(int argc, char** argv) {
    for (const Bot& bot : bots) {
        if ((argc == 3 || argc == 4) && bot.game == argv[1])
            return wins(bot, argv[2], argc == 4 ? std::strtoull(argv[3], nullptr, 10) : 0) ? 0 : 1;
    }
    std::cerr << "usage: bot GAME RECORDING [SEED], where GAME is hydra, horde, cavern, bomber or crypt\n";
    return 2;
}
