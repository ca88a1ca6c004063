#include "language/keys/body_keys.h"

namespace bestiary::language {
namespace {

Form<std::string> crowd_name() {
    return form::plain<std::string>("a name, or false", {}, [](const Node& node) -> std::optional<std::string> {
        if (is_false(node)) return "";
        if (node.type == Node::Type::text) return lower_case(node.text);
        return std::nullopt;
    });
}

}  // namespace

Keys<BodyDef> common_body_keys() {
    // clang-format off
    const Keys<BodyDef> own = {
        key("kind", &BodyDef::kind, form::choice<BodyKind>({"free", "platformer", "grid"}), "The type of body. A `free` body moves in any direction and slides along walls. A [platformer](platformers.md) body walks, falls and jumps, and is the usual type in the side view. A [grid](grid.md) body steps from tile to tile."),
        key("size", &BodyDef::size, form::extent(), "The size of the collision box, in pixels. The default is the size of the drawn figure in the side view, the figure's footprint in the top view, and otherwise 3/4 of a tile."),
        key("crowd", &BodyDef::crowd, crowd_name(), "The name of the creature's crowd, or false for none. Living creatures of the same crowd push each other apart. By default, a creature that walks, slides along walls and is not a rider is in the crowd of its team."),
    };
    // clang-format on
    return joined(own, variable_keys(KeyTable::body));
}

}  // namespace bestiary::language
