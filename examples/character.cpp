// A knight who walks by keys, gamepad or click. His clips, their times and their directions come from the art.
#include <bestiary/bestiary.h>

using namespace bestiary;

int main() {
    GameSource game{.folder = "examples/art"};
    game.add_creature({.name = "knight", .like = "player", .sprite = "knight.aseprite"});
    World world(bake(game).or_exit());
    world.spawn({.kind = world.content().kind("knight").or_exit(), .at = {160, 100}});
    play(world).or_exit();
}
