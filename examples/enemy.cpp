// Defines an enemy's state machine entirely in C++, and spawns a new enemy whenever one dies.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main() {
    const auto is_dead = [](const Creature& self) { return self.health() <= 0; };
    const auto gives_up = [](const Creature& self) { return self.lost() > Time::ms(2000); };
    GameSource game;
    game.add_creature({.name = "hero", .like = "player"});
    game.add_creature({
        .name = "goblin",
        .team = "monsters",
        .health = 3,
        .speed = 50,
        .any = {{"gone", is_dead}},
        .states = {{.name = "idle", .go = {{"chase", &Creature::sees}}},
                   {.name = "chase",
                    .each_tick = &Creature::chase,
                    .go = {{"attack", &Creature::in_reach}, {"idle", gives_up}}},
                   {.name = "attack", .hit = HitSource{.knockback = 120}, .go = {{"chase", &Creature::done}}}},
    });

    World world(bake(game).or_exit());
    const SpawnDef goblin{.kind = world.content().kind("goblin").or_exit(), .at = {260, 40}};
    world.spawn({.kind = world.content().kind("hero").or_exit(), .at = {160, 90}});
    world.spawn(goblin);
    const auto respawn_goblins = [&](World&) {
        for (const Event& event : world.events()) {
            if (event.type == Event::Type::gone && event.name == "goblin") world.spawn(goblin);
        }
    };
    play(world, {.after_tick = respawn_goblins}).or_exit();
}
