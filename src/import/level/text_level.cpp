#include "import/level/text_level.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/level/text_layout.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t most_unknown_reported = 20;

struct Row {
    std::string_view text;
    int line = 0;
};

// Spaces at the end of a row are tiles only in a level that is drawn with spaces; elsewhere an editor left them.
bool is_drawn_with_spaces(std::string_view text) {
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (without_trailing_blanks(line).find(' ') != std::string_view::npos) return true;
    }
    return false;
}

std::optional<std::vector<Row>> read_rows(std::string_view text, const TextLayout& layout, const std::string& file,
                                          Problems& problems) {
    const bool is_table = layout.form == TextLayout::Form::table;
    const bool keeps_spaces = layout.form == TextLayout::Form::drawing && is_drawn_with_spaces(text);
    const std::int64_t most_rows = is_table ? layout.size.height : limits::level_side + 1;
    std::vector<Row> rows;
    LevelLines lines(text, layout.quotes_are_tiles);
    for (std::string_view line; std::ssize(rows) < most_rows && lines.next(line);) {
        // A spreadsheet writes an empty row as separators, so a blank line between its rows is no row at all.
        const bool has_cells = is_table && line.find(layout.separator) != std::string_view::npos;
        if (!keeps_spaces && !has_cells) line = without_trailing_blanks(line);
        if (line.empty()) continue;
        if (!is_table && !rows.empty() && rows.back().line + 1 != lines.number()) {
            problems.push_back({{file, rows.back().line + 1},
                                R"(a blank line inside a level is unclear; delete it, or write "." for an empty row)"});
            return std::nullopt;
        }
        rows.push_back({line, lines.number()});
    }
    if (rows.empty()) problems.push_back({{file, 1}, "the level is empty; draw it with the characters of the legend"});
    return rows.empty() ? std::nullopt : std::optional(std::move(rows));
}

std::optional<Size> measure(const std::vector<Row>& rows, const TextLayout& layout, const std::string& file,
                            int tile_side, Problems& problems) {
    const bool is_table = layout.form == TextLayout::Form::table;
    // Where every tile is written as a number, a short row has most likely lost one.
    const bool needs_equal_rows =
        is_table ? layout.is_numeric && !layout.has_gaps : layout.form == TextLayout::Form::numbers;
    std::int64_t width = 0, height = 0;
    for (const Row& row : rows) {
        std::int64_t own = count_cells(row.text, layout);
        if (is_table) own = std::min<std::int64_t>(own, layout.size.width);
        if (needs_equal_rows && height > 0 && own != width) {
            problems.push_back(
                {{file, row.line},
                 fmt::format("this row has {} numbers, and the first has {}; make them equal", own, width)});
            return std::nullopt;
        }
        width = std::max(width, own);
        ++height;
        const bool too_long = std::max(width, height) * tile_side > limits::level_side;
        if (!too_long && width * height <= limits::tiles) continue;
        problems.push_back({{file, row.line},
                            too_long ? fmt::format("the level passes the limit of {} pixels a side", limits::level_side)
                                     : fmt::format("the level passes the limit of {} tiles", limits::tiles)});
        return std::nullopt;
    }
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

std::string unknown_tile(std::string_view tile) {
    if (tile == "\t") return "a tab is not a tile; write spaces or dots";
    if ((tile.front() & 0x80) != 0 && tile.size() == 1) return "this character is not UTF-8; save the file as UTF-8";
    if (first_character(tile) != tile && !is_level_code(tile))
        return fmt::format(R"(the cell "{:.20}" is no tile; each cell holds one character or one whole number)", tile);
    return fmt::format("\"{:.20}\" is not in the legend; add it to [legend] in game.toml", tile);
}

// Gathers the stops and the walkers as a level is read, and then joins them.
class RouteMaker {
public:
    explicit RouteMaker(const TextLevelKey& key) {
        for (const auto& [character, glyph] : key.glyphs) {
            for (const std::string& stop : glyph.route) stops_.try_emplace(stop);
        }
    }

    void see(std::string_view character, Vec2 at) {
        if (const auto stop = stops_.find(character); stop != stops_.end()) stop->second.push_back(at);
    }

    void add_walker(std::size_t placement, const LevelGlyph& glyph, Place place) {
        if (!glyph.route.empty()) walkers_.push_back({static_cast<std::uint32_t>(placement), &glyph, std::move(place)});
    }

    bool give_routes(Level& level, Problems& problems) const {
        constexpr std::size_t most_alike = 256;
        for (const auto& [placement, glyph, place] : walkers_) {
            const auto far = [from = level.placements[placement].at](Vec2 at) { return length(at - from); };
            std::vector<Vec2>& route = level.routes.emplace_back();
            for (const std::string& stop : glyph->route) {
                const std::vector<Vec2>& places = stops_.at(stop);
                if (places.empty() || places.size() > most_alike) {
                    problems.push_back(
                        {place,
                         fmt::format(R"(its route has the stop "{}", of which a level needs from 1 to {}; this has {})",
                                     stop, most_alike, places.size())});
                    return false;
                }
                route.push_back(std::ranges::min(places, {}, far));
            }
            level.initial_values.push_back({placement,
                                            {.type = Node::Type::number,
                                             .key = "route",
                                             .place = place,
                                             .number = static_cast<int>(level.routes.size())}});
        }
        return true;
    }

private:
    struct Walker {
        std::uint32_t placement = 0;
        const LevelGlyph* glyph = nullptr;
        Place place;
    };

    std::map<std::string, std::vector<Vec2>, std::less<>> stops_;
    std::vector<Walker> walkers_;
};

}  // namespace

bool is_level_code(std::string_view text) {
    return !text.empty() && text.front() != '0' && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLevelKey& key,
                                     Problems& problems) {
    if (is_utf16(text)) {
        problems.push_back({{file, 1}, utf16_message});
        return std::nullopt;
    }
    const TextLayout layout = find_text_layout(text, file, key, problems);
    const std::optional<std::vector<Row>> rows = read_rows(text, layout, file, problems);
    const std::optional<Size> grid = rows ? measure(*rows, layout, file, key.tile_side, problems) : std::nullopt;
    if (!grid) return std::nullopt;

    Level level{.size = {grid->width * key.tile_side, grid->height * key.tile_side}, .size_in_tiles = *grid};
    level.cells.resize(static_cast<std::size_t>(grid->width) * grid->height);
    std::set<std::string_view> unknown;
    RouteMaker routes(key);
    for (int y = 0; y < grid->height; ++y) {
        const Row& row = (*rows)[static_cast<std::size_t>(y)];
        RowCells cells(row.text, layout);
        std::string_view character;
        for (int x = 0; x < grid->width && cells.next(character); ++x) {
            if (character.empty()) continue;
            const auto glyph = key.glyphs.find(character);
            if (glyph == key.glyphs.end()) {
                if (unknown.size() < most_unknown_reported && unknown.insert(character).second)
                    problems.push_back({{file, row.line, cells.column()}, unknown_tile(character)});
                continue;
            }
            level.cells[static_cast<std::size_t>(y) * grid->width + x] = glyph->second.tile;
            const Vec2 at = Vec2{x * key.tile_side, y * key.tile_side} + key.standing_place;
            routes.see(character, at);
            if (!glyph->second.creature) continue;
            if (level.placements.size() == limits::creatures) {
                problems.push_back(
                    {{file, row.line}, fmt::format("the level passes the limit of {} creatures", limits::creatures)});
                return std::nullopt;
            }
            routes.add_walker(level.placements.size(), glyph->second, {file, row.line});
            level.placements.push_back({*glyph->second.creature, at, glyph->second.facing});
        }
    }
    return unknown.empty() && routes.give_routes(level, problems) ? std::optional(std::move(level)) : std::nullopt;
}

}  // namespace bestiary::importers
