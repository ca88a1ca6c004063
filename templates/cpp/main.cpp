// The game is defined by the TOML files in this folder. This program adds C++ actions and conditions for their rules.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main(int argc, char** argv) {
    Program program{.game = {.folder = GAME_FOLDER}};

    // Try states.chase.do = ["circle"] in creatures/enemy.toml.
    program.game.extensions.action("circle", [](Creature& self) {
        const Vec2 offset = self.target().position() - self.position();
        self.move(angle_of(offset + Vec2{-offset.y, offset.x}));
    });

    return run(program, argc, argv);
}
