// Runs a game with no window, in which an enemy hunts a player who stands still. The program reads the events of each
// step. Then it restores a snapshot, plays again and checks that the result is the same.
#include <iostream>

#include <bestiary/bestiary.h>

using namespace bestiary;

int main() {
    GameSource game;
    game.add_creature({.name = "hero", .like = "player"});
    game.add_creature({.name = "goblin", .like = "chaser"});
    const Content content = bake(game).or_exit();

    World world(content);
    const CreatureId hero = world.spawn({.kind = content.kind("hero").or_exit(), .at = {60, 90}});
    world.spawn({.kind = content.kind("goblin").or_exit(), .at = {200, 90}});
    const Snapshot start = world.snapshot();

    while (world.alive(hero)) {
        world.step();
        for (const Event& event : world.events()) {
            if (event.type == Event::Type::hit) std::cout << "tick " << world.tick() << ": the hero is hit\n";
        }
    }
    const std::uint64_t ending = world.hash();

    world.restore(start);
    while (world.alive(hero)) world.step();
    std::cout << (world.hash() == ending ? "the replay ends the same\n" : "the replay differs\n");
}
