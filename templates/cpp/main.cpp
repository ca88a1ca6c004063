// The game is its TOML files. This adds words to their rules.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main(int argc, char** argv) {
    Program program{.game = {.folder = GAME_FOLDER}};

    // Try states.chase.do = ["circle"] in creatures/enemy.toml.
    program.game.extensions.action("circle", [](Creature& self) {
        const Vec2 way = self.target().position() - self.position();
        self.move(angle_of(way + Vec2{-way.y, way.x}));
    });

    return run(program, argc, argv);
}
