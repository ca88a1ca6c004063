// Tiled maps written in place. Their tileset is "sheet.png", whose tile n has the red n - 1.
#pragma once

#include <bestiary/play.h>
#include <bestiary/tools/map.h>
#include <fmt/core.h>

#include "model/game.h"
#include "support/stage.h"

namespace bestiary::test {

using namespace model;

inline std::string tileset(const std::string& inside = "", const std::string& attributes = "") {
    return fmt::format(
        R"(<tileset firstgid="1" name="set" tilewidth="8" tileheight="8" {}><image source="sheet.png"/>{}</tileset>)",
        attributes, inside);
}

inline std::string tmx(Size tiles, const std::string& inside,
                       const std::string& attributes = R"(orientation="orthogonal" tilewidth="8")") {
    return fmt::format("<map width=\"{}\" height=\"{}\" tileheight=\"8\" {}>\n{}\n</map>", tiles.width, tiles.height,
                       attributes, inside);
}

inline std::string layer(Size tiles, const std::string& csv, const std::string& attributes = "",
                         const std::string& inside = "") {
    return fmt::format(R"(<layer width="{}" height="{}" {}>{}<data encoding="csv">{}</data></layer>)", tiles.width,
                       tiles.height, attributes, inside, csv);
}

inline std::string property(const std::string& name, const std::string& type, const std::string& value) {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

inline std::string properties(const std::string& all) { return "<properties>" + all + "</properties>"; }
inline std::string objects(const std::string& all) { return R"(<objectgroup name="things">)" + all + "</objectgroup>"; }

inline Result<Image> drawn(const std::string& name, Files files, const MapOptions& view = {}) {
    files.try_emplace("sheet.png", png(numbered_sheet({8, 8}, 16, 16)));
    const Folder folder(files);
    return render_map(folder / name, view);
}

inline Image picture_of(const std::string& map, Files files = {}, const MapOptions& view = {}) {
    files["a.tmx"] = map;
    const Result<Image> image = drawn("a.tmx", files, view);
    if (!image) throw std::runtime_error(messages(image.problems()));
    return *image;
}

inline std::string said_of(const std::string& map, Files files = {}) {
    files["a.tmx"] = map;
    return messages(drawn("a.tmx", files).problems());
}

// The number of the tile in each cell of 8 by 8, or 0.
inline std::vector<int> tiles_in(const Image& image) {
    std::vector<int> tiles;
    for (int y = 4; y < image.height; y += 8) {
        for (int x = 4; x < image.width; x += 8) tiles.push_back(image.at(x, y).a == 0 ? 0 : image.at(x, y).r + 1);
    }
    return tiles;
}

inline Draft game_of(const std::string& map, const std::string& keys = "") {
    return Draft().file("a.tmx", map).game("levels = ['a.tmx']\n" + keys);
}

// The first level's cells, with "|" between its rows.
inline std::string collisions_of(const Draft& draft) {
    constexpr std::string_view letters = ".#-/\\H^";  // In the order of Collision.
    const Content content = draft.content();
    const Package& package = model::game_of(content).package;
    const Level& level = package.levels.front();
    std::string cells;
    for (std::size_t i = 0; i < level.cells.size(); ++i) {
        if (i > 0 && i % level.size_in_tiles.width == 0) cells += '|';
        cells += letters[static_cast<std::size_t>(package.tiles[level.cells[i]].collision)];
    }
    return cells;
}

}  // namespace bestiary::test
