#include "bake/sprite/sheet_layouts.h"

#include <fmt/core.h>

#include "bake/toml_tree.h"

namespace bestiary::baker {
namespace {

constexpr const char* lpc_keys = R"(
frame = [64, 64]
rows = ["up", "left", "down", "right"]
clips.idle = { row = 8, frames = [0, 0] }
clips.walk = { row = 8, frames = [1, 8] }
clips.attack = { row = 12, frames = [0, 5], mode = "once" }
clips.hurt = { row = 20, rows = 1, frames = [0, 2], mode = "once" }
clips.die = { row = 20, rows = 1, frames = [0, 5], mode = "once" }
clips.cast = { row = 0, frames = [0, 6], mode = "once" }
clips.thrust = { row = 4, frames = [0, 7], mode = "once" }
clips.shoot = { row = 16, frames = [0, 12], mode = "once" }
)";

// The two placeholders are the row and the column of the character's first cell.
constexpr const char* rpg_maker_keys = R"(
rows = ["down", "left", "right", "up"]
clips.idle = {{ row = {0}, column = {1}, frames = [1, 1] }}
clips.walk = {{ row = {0}, column = {1}, frames = [0, 2], mode = "ping-pong" }}
frame_ms = 150
)";

constexpr const char* rpg_maker_xp_keys = R"(
rows = ["down", "left", "right", "up"]
clips.idle = { frames = [0, 0] }
clips.walk = { frames = [0, 3] }
frame_ms = 150
)";

constexpr const char* rpg_maker_battler_keys = R"(
frame = [64, 64]
faces = "left"
clips.idle = { row = 1, frames = [0, 2], mode = "ping-pong" }
clips.walk = { row = 0, frames = [0, 2], mode = "ping-pong" }
clips.attack = { row = 1, frames = [3, 5], mode = "once" }
clips.hurt = { row = 4, frames = [0, 2], mode = "once" }
clips.die = { row = 5, frames = [6, 8], mode = "once" }
frame_ms = 150
)";

std::string layout_text(SheetLayout layout, int character) {
    if (layout == SheetLayout::rpg_maker)
        return fmt::format(fmt::runtime(rpg_maker_keys), character / 4 * 4, character % 4 * 3);
    return layout == SheetLayout::lpc            ? lpc_keys
           : layout == SheetLayout::rpg_maker_xp ? rpg_maker_xp_keys
                                                 : rpg_maker_battler_keys;
}

void move_to_line(Node& node, const Place& place) {
    node.place = place;
    for (Node& child : node.children) move_to_line(child, place);
}

// Whether a key of the user's takes the place of one of the layout's that has another name.
bool supersedes(const std::string& own, const std::string& standard) {
    return (own == "fps" && standard == "frame_ms") || (own == "sequence" && standard == "frames") ||
           (own == "columns" && standard == "rows") || (own == "image" && (standard == "row" || standard == "frames"));
}

void lay_over(Node& standard, Node own) {
    if (standard.type != Node::Type::table || own.type != Node::Type::table) {
        // A `false` keeps the children of what it takes away, which shows that there was something.
        if (is_false(own)) own.children = std::move(standard.children);
        standard = std::move(own);
        return;
    }
    standard.place = own.place;
    std::erase_if(standard.children, [&](const Node& key) {
        return std::ranges::any_of(own.children, [&](const Node& other) { return supersedes(other.key, key.key); });
    });
    for (Node& child : own.children) {
        const auto same = std::ranges::find(standard.children, child.key, &Node::key);
        if (same == standard.children.end()) {
            standard.children.push_back(std::move(child));
        } else {
            lay_over(*same, std::move(child));
        }
    }
}

}  // namespace

Form<SheetLayout> sheet_layout_form() {
    return form::choice<SheetLayout>({"lpc", "rpg-maker", "rpg-maker-xp", "rpg-maker-battler"});
}

Node with_layout_clips(Node sprite) {
    const std::optional<SheetLayout> layout = peek(sprite, "layout", sheet_layout_form());
    if (!layout) return sprite;
    Problems none;
    Node standard =
        parse_toml(layout_text(*layout, peek(sprite, "character", form::whole(0, 7)).value_or(0)), "", none).value();
    move_to_line(standard, line_of(*sprite.find("layout")));
    standard.key = sprite.key;
    lay_over(standard, std::move(sprite));
    return standard;
}

}  // namespace bestiary::baker
