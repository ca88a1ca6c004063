// Tiled maps written in place. Their tileset is "sheet.png", whose tile n has the red n - 1.
#pragma once

#include <cmath>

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

// The type of collision at a point of the first level. A line has no area, and so is never at a point.
inline Collision collision_at(const Content& content, double x, double y) {
    const Game& game = model::game_of(content);
    const Level& level = game.package.levels.front();
    const int column = static_cast<int>(x) / game.tile_size, row = static_cast<int>(y) / game.tile_size;
    const Tile& tile = game.package.tiles[level.cells[row * level.size_in_tiles.width + column]];
    for (const Trapezoid& piece : tile.shape) {
        const double along =
            (x - column * game.tile_size - piece.left.to_double()) / (piece.right - piece.left).to_double();
        const auto edge = [&](Fixed left, Fixed right) {
            return row * game.tile_size + std::lerp(left.to_double(), right.to_double(), along);
        };
        if (along >= 0 && along < 1 && y >= edge(piece.top_left, piece.top_right) &&
            y < edge(piece.bottom_left, piece.bottom_right))
            return piece.collision;
    }
    return tile.shape.empty() ? tile.collision : Collision::empty;
}

// The collision of the first level in squares of `step` pixels, in the letters of `collisions_of`.
inline std::string shapes_of(const Draft& draft, int step = 2) {
    constexpr std::string_view letters = ".#-/\\H^";
    const Content content = draft.content();
    const Size size = model::game_of(content).package.levels.front().size;
    std::string squares;
    for (int y = 0; y < size.height; y += step) {
        if (y > 0) squares += '|';
        for (int x = 0; x < size.width; x += step)
            squares += letters[static_cast<std::size_t>(collision_at(content, x + step / 2.0, y + step / 2.0))];
    }
    return squares;
}

// The pieces of one cell of the first level.
inline std::vector<Trapezoid> pieces_of(const Content& content, std::size_t cell) {
    const Package& package = model::game_of(content).package;
    return package.tiles[package.levels.front().cells[cell]].shape;
}

}  // namespace bestiary::test
