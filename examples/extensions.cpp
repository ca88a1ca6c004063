// Adds a condition, an action and some per-creature data in C++, and uses them in a creature's TOML rules.
// The program ends by calling `run`, so it also has the commands of `bestiary` and can be built for a browser.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main(int argc, char** argv) {
    GameSource game;
    const Data<Angle> orbit = game.extensions.data<Angle>();
    game.extensions.condition("behind", [](const Creature& self) {
        const Vec2 offset = self.position() - self.target().position(), ahead = unit_vector(self.target().facing());
        return offset.x * ahead.x + offset.y * ahead.y < -30;
    });
    const auto circle = [orbit](Creature& self, const Numbers& radius) {
        self.set(orbit, {static_cast<std::uint16_t>(self.get(orbit).raw + 200)});
        self.move_to(self.target().position() + unit_vector(self.get(orbit)) * radius[0].to_fixed());
    };
    game.extensions.action("circle", circle, 1);
    game.files["creatures/thief.toml"] = R"toml(
        like = "chaser"
        states.idle = { do = ["circle(40) if target"], go = ["chase if behind and time > 2"] }
        states.recover.go = ["idle"]
    )toml";
    game.add_creature({.name = "hero", .like = "player"});

    const auto start = [](World& world) {
        world.spawn({.kind = world.content().kind("hero").or_exit(), .at = {160, 90}});
        world.spawn({.kind = world.content().kind("thief").or_exit(), .at = {260, 90}});
    };
    return run({.game = game, .start = start}, argc, argv);
}
