#include "import/level/text_level.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/level/map_job.h"
#include "import/level/text_layout.h"
#include "import/names.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t max_unknown_reported = 20;

std::string unknown_tile(std::string_view tile) {
    if (tile == "\t") return "a tab is not a tile; write spaces or dots";
    if ((tile.front() & 0x80) != 0 && tile.size() == 1) return "this character is not UTF-8; save the file as UTF-8";
    if (first_character(tile) != tile && !is_level_code(tile))
        return fmt::format(R"(the cell "{:.20}" is no tile; each cell holds one character or one whole number)", tile);
    return fmt::format("\"{:.20}\" is not in the legend; add it to [legend] in game.toml", tile);
}

// Collects the waypoints and the creatures that have routes while a level is read, and then gives each creature its
// route. If a waypoint's character occurs several times, the creature takes the nearest.
class RouteMaker {
public:
    explicit RouteMaker(const TextLegend& key) {
        for (const auto& [character, glyph] : key.glyphs) {
            for (const std::string& stop : glyph.route) stops_.try_emplace(stop);
        }
    }

    void record_stop(std::string_view character, Vec2 at) {
        if (const auto stop = stops_.find(character); stop != stops_.end()) stop->second.push_back(at);
    }

    void add_walker(std::size_t placement, const LegendEntry& glyph, Place place) {
        if (!glyph.route.empty()) walkers_.push_back({static_cast<std::uint32_t>(placement), &glyph, std::move(place)});
    }

    void give_routes(Level& level) const {
        constexpr std::size_t max_alike = 256;
        for (const auto& [placement, glyph, place] : walkers_) {
            const auto far = [from = level.placements[placement].at](Vec2 at) { return length(at - from); };
            std::vector<Vec2>& route = level.routes.emplace_back();
            for (const std::string& stop : glyph->route) {
                const std::vector<Vec2>& positions = stops_.at(stop);
                if (positions.empty() || positions.size() > max_alike) {
                    reject_at(place.line,
                              R"(its route has the stop "{}", of which a level needs from 1 to {}; this has {})", stop,
                              max_alike, positions.size());
                }
                route.push_back(std::ranges::min(positions, {}, far));
            }
            // The creature's `route` is its route's number in `level.routes`, counted from 1.
            level.initial_values.push_back({placement,
                                            {.type = Node::Type::number,
                                             .key = "route",
                                             .place = place,
                                             .number = static_cast<int>(level.routes.size())}});
        }
    }

private:
    struct Walker {
        std::uint32_t placement = 0;
        const LegendEntry* glyph = nullptr;
        Place place;
    };

    std::map<std::string, std::vector<Vec2>, std::less<>> stops_;
    std::vector<Walker> walkers_;
};

// Makes one creature of each two characters that mark the top left and the bottom right of a rectangle.
class CornerMatcher {
public:
    explicit CornerMatcher(const TextLegend& key) : key_(key) {}

    void add(const LegendEntry& glyph, Point cell, int line) {
        constexpr std::size_t max_corners = 4096;
        if (corners_.size() == max_corners) reject_at(line, "a level can mark at most {} corners", max_corners);
        corners_.push_back({&glyph, cell, line});
    }

    // The first corner in reading order goes with the nearest like it that is further right and further down.
    void place_creatures(const std::string& file, Level& level) {
        for (Corner& first : corners_) {
            if (first.glyph == nullptr) continue;
            Corner* last = nullptr;
            for (Corner& other : corners_) {
                if (other.glyph == first.glyph && other.cell.x > first.cell.x && other.cell.y > first.cell.y &&
                    (last == nullptr || other.cell.x + other.cell.y < last->cell.x + last->cell.y))
                    last = &other;
            }
            if (last == nullptr)
                reject_at(first.line,
                          "the zone in column {} has only one corner; mark both its top left and its bottom right with "
                          "the same character",
                          first.cell.x + 1);
            place(first, last->cell, {file, first.line}, level);
            last->glyph = nullptr;
        }
    }

private:
    struct Corner {
        const LegendEntry* glyph = nullptr;  // It is null once the corner has been taken as a bottom right one.
        Point cell;
        int line = 0;
    };

    void place(const Corner& first, Point last, const Place& place, Level& level) const {
        const int tile = key_.tile_size, columns = last.x - first.cell.x + 1, rows = last.y - first.cell.y + 1;
        if (std::max(columns, rows) * tile > limits::image_side)
            reject_at(first.line, "a zone can be at most {} pixels wide and high", limits::image_side);
        if (level.placements.size() == limits::creatures)
            reject_at(first.line, "the level passes the limit of {} creatures", limits::creatures);
        const auto side = [&](int tiles) {
            return Node{.type = Node::Type::number, .key = "size", .place = place, .number = tiles * tile};
        };
        level.initial_values.push_back(
            {static_cast<std::uint32_t>(level.placements.size()),
             {.type = Node::Type::list, .key = "body.size", .place = place, .children = {side(columns), side(rows)}}});
        const Vec2 at = Vec2{first.cell.x * tile, first.cell.y * tile} +
                        Vec2{key_.spawn_offset.x * columns, key_.spawn_offset.y * rows};
        level.placements.push_back({*first.glyph->creature, at, {}});
    }

    const TextLegend& key_;
    std::vector<Corner> corners_;
};

}  // namespace

bool is_level_code(std::string_view text) { return is_all_digits(text) && text.front() != '0'; }

std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLegend& key,
                                     Problems& problems) try {
    const auto [layout, rows, size_in_tiles] = read_text_grid(text, file, key, problems);

    Level level{.size = {size_in_tiles.width * key.tile_size, size_in_tiles.height * key.tile_size},
                .size_in_tiles = size_in_tiles};
    level.cells.resize(static_cast<std::size_t>(size_in_tiles.width) * size_in_tiles.height);
    std::set<std::string_view> unknown;
    RouteMaker routes(key);
    CornerMatcher corners(key);
    for (int y = 0; y < size_in_tiles.height; ++y) {
        const TextRow& row = rows[static_cast<std::size_t>(y)];
        RowCells cells(row.text, layout);
        std::string_view character;
        for (int x = 0; x < size_in_tiles.width && cells.next(character); ++x) {
            if (character.empty()) continue;
            const auto glyph = key.glyphs.find(character);
            if (glyph == key.glyphs.end()) {
                if (unknown.size() < max_unknown_reported && unknown.insert(character).second)
                    problems.push_back({{file, row.line, cells.column()}, unknown_tile(character)});
                continue;
            }
            level.cells[static_cast<std::size_t>(y) * size_in_tiles.width + x] = glyph->second.tile;
            const Vec2 at = Vec2{x * key.tile_size, y * key.tile_size} + key.spawn_offset;
            routes.record_stop(character, at);
            if (glyph->second.marks_corner) corners.add(glyph->second, {x, y}, row.line);
            if (!glyph->second.creature || glyph->second.marks_corner) continue;
            if (level.placements.size() == limits::creatures)
                reject_at(row.line, "the level passes the limit of {} creatures", limits::creatures);
            routes.add_walker(level.placements.size(), glyph->second, {file, row.line});
            level.placements.push_back({*glyph->second.creature, at, glyph->second.facing});
        }
    }
    if (!unknown.empty()) return std::nullopt;
    routes.give_routes(level);
    corners.place_creatures(file, level);
    return level;
} catch (const ImportError& error) {
    problems.push_back({{file, error.line}, error.what()});
    return std::nullopt;
}

}  // namespace bestiary::importers
