// The smallest program: a knight whom you walk with the keyboard, a gamepad or the mouse. His animation clips, their
// timing and their directions all come from the Aseprite file.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main() {
    GameSource game{.folder = "examples/art"};
    game.add_creature({.name = "knight", .like = "player", .sprite = "knight.aseprite"});
    World world(bake(game).or_exit());
    world.spawn({.kind = world.content().kind("knight").or_exit(), .at = {160, 100}});
    play(world).or_exit();
}
