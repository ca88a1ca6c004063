// Implements `load_bundle`, which unpacks a whole bundle and then compiles the game.
#include <bestiary/content.h>

#include "language/compile.h"
#include "model/bundle/unpacker.h"

namespace bestiary {

using namespace language;

Result<Content> load_bundle(std::string_view bytes, const std::string& name, const Extensions& extensions) {
    bundle::Unpacker unpacker;
    Result<Package> package = unpacker.open(bytes, name);
    if (!package) return package.problems();
    if (unpacker.first_parts() < unpacker.table().sizes.size()) return bundle::damaged_bundle(name);
    return compile_game(std::move(*package), extensions);
}

}  // namespace bestiary
