#include "bake/generation/generate_keys.h"

#include "language/problems.h"

namespace bestiary::baker {
namespace {

Keys<PoolItemDef> pool_item_keys() {
    using Def = PoolItemDef;
    // clang-format off
    return {
        key("map", &Def::map, form::text(), "The path of a text level, a Tiled map or an LDtk project, or of a folder of maps, ending in `/`. Each map of a folder or a project is a room of its own, with these keys."),
        key("weight", &Def::weight, form::number(0, 1'000'000), "How likely the room is to be chosen, compared with the others. The default is 1."),
        key("min", &Def::min, form::whole(0, limits::rooms), "In `rooms`, how many times each level must have the room. The default is 0."),
        key("max", &Def::max, form::whole(0, limits::rooms), "In `rooms`, how many times a level may have the room. The default is no limit."),
    };
    // clang-format on
}

std::optional<PoolItemDef> read_pool_item(const Node& node, Problems& problems) {
    if (node.type == Node::Type::text) return PoolItemDef{line_of(node), form::text().read(node, problems)};
    if (node.type != Node::Type::table) return wrong_form(node, "a path or a table", problems);
    std::optional<PoolItemDef> item = read_table(pool_item_keys(), node, problems);
    if (node.find("map") == nullptr)
        return add_error(problems, line_of(node), R"(this room needs a map, as in {{ map = "rooms/hall.txt" }})");
    if (item->min > item->max) return add_error(problems, line_of(node), R"("min" is more than "max")");
    return item->map ? item : std::nullopt;
}

Keys<GenerateDef> generate_keys() {
    using Def = GenerateDef;
    const Form<PoolItemDef> item{"", read_pool_item, schemas::text_or(schemas::table(pool_item_key_docs()))};
    const auto items = form::list(item, "a path or a table, or a list of those");
    // clang-format off
    return {
        key("start", &Def::start, items, "The first room, which holds the player. Of a list, one is chosen."),
        key("rooms", &Def::rooms, items, "The pool from which the other rooms are chosen. A later item for a map replaces an earlier one. The maps of `start` and `end` are left out of a folder or a project."),
        key("end", &Def::end, items, "A room that is placed last, far from the start, with one way in. Of a list, one is chosen. The default is none."),
        key("count", &Def::count, form::amount(1, limits::rooms), "How many rooms the level has, with the start and the end. An expression is evaluated as the level begins. The default is 10."),
        key("fill", &Def::fill, form::text(), "The entry of the legend whose tile fills the space between the rooms. The default is a solid tile that is not drawn."),
    };
    // clang-format on
}

}  // namespace

std::optional<GenerateDef> read_generate_def(const Node& table, Problems& problems) {
    return read_table(generate_keys(), table, problems);
}

std::optional<Located> start_map_of(const Node& level) {
    const std::optional<GenerateDef> def =
        level.find("generate") != nullptr ? peek(level, "generate", form::table(generate_keys())) : std::nullopt;
    return def && !def->start.empty() ? def->start.front().map : std::nullopt;
}

std::vector<KeyDoc> generate_key_docs() { return docs_of(generate_keys()); }
std::vector<KeyDoc> pool_item_key_docs() { return docs_of(pool_item_keys()); }

}  // namespace bestiary::baker
