#include "bake/level/world_rooms.h"

#include "bake/toml_tree.h"
#include "import/level/tiled/world.h"
#include "language/keys/keys.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

Node room_tree(Node tree, const Located& map, Point at, int depth) {
    const auto number = [&](const char* key, int value) { return number_node(key, map.place, value); };
    std::erase_if(tree.children, [](const Node& entry) { return entry.key == "map"; });
    tree.children.push_back(text_node("map", map.place, map.text));
    tree.children.push_back({.type = Node::Type::list,
                             .key = "at",
                             .place = map.place,
                             .children = {number("at", at.x), number("at", at.y)}});
    tree.children.push_back(number("depth", depth));
    return tree;
}

// A Tiled world gives the corner of each map's picture. In an isometric map, that is not the corner of its ground.
Point ground_position(const WorldMap& placed, const SourceLevel& map) {
    const auto [at, origin] = std::pair(placed.at, map.origin);
    const Size diamond = map.projection.diamond;
    if (!map.projection.is_isometric()) return {at.x + origin.x, at.y + origin.y};
    const std::int64_t top_corner = std::int64_t{at.x} + map.projection.shown({}).x.floor();
    const auto across = static_cast<int>(
        std::clamp<std::int64_t>(top_corner * diamond.height / diamond.width, -limits::world_side, limits::world_side));
    return {at.y + across + origin.x, at.y - across + origin.y};
}

}  // namespace

std::vector<Node> read_world_rooms(const Node& shared, const GameFiles& files, const MapReader& read_maps,
                                   Problems& problems) {
    const std::optional<Located> file = peek(shared, "map", form::text());
    const std::string lower = file ? lower_case(file->text) : "";
    if (!lower.ends_with(".ldtk") && !lower.ends_with(".world")) {
        report(problems, shared,
               R"("world" needs an .ldtk or a .world file; list other maps in "levels", each with "at")");
        return {};
    }
    for (const char* key : {"name", "at", "depth"}) {
        if (const Node* own = shared.find(key)) {
            add_error(problems, line_of(*own), R"(each room has its own "{}"; set it in an entry of "levels")", key);
            return {};
        }
    }
    std::vector<Node> rooms;
    if (lower.ends_with(".ldtk")) {
        for (const SourceLevel& level : read_maps(*file))
            rooms.push_back(room_tree(shared, {file->text + "#" + level.name, file->place}, level.origin, level.depth));
        return rooms;
    }
    const std::optional<std::string> bytes = files.read(*file, problems, limits::text_bytes);
    if (!bytes) return {};
    const std::string folder = folder_of(file->text);
    const Result<std::vector<WorldMap>> maps = import_tiled_world(*bytes, files.list(folder));
    for (const Problem& problem : maps.problems())
        problems.push_back({{file->text, problem.place.line}, problem.message});
    for (std::size_t i = 0; maps && i < maps->size(); ++i) {
        const WorldMap& placed = (*maps)[i];
        const Located map{path_from(folder, placed.file), {file->text, placed.line}};
        for (const SourceLevel& level : read_maps(map))
            rooms.push_back(room_tree(shared, map, ground_position(placed, level), 0));
    }
    return rooms;
}

}  // namespace bestiary::baker
