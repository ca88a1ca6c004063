// The game is its TOML files. This adds one word to their rules, for creatures/warden.toml.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main(int argc, char** argv) {
    Program program{.game = {.folder = GAME_FOLDER}};

    // `cut_off(seconds)` faces the place where the target will be by then, if it keeps going.
    const auto cut_off = [](Creature& self, const Numbers& seconds) {
        const Creature target = self.target();
        self.face(target.position() + target.velocity() * seconds[0].to_fixed());
    };
    program.game.extensions.action("cut_off", cut_off, 1);

    return run(program, argc, argv);
}
