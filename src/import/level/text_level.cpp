#include "import/level/text_level.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"

namespace bestiary {
namespace {

constexpr std::size_t most_unknown_reported = 20;

struct Row {
    std::string_view text;
    int line = 0;
};

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

constexpr std::string_view blanks = " \t";

// Takes a row's tiles one by one.
class Cells {
public:
    Cells(std::string_view row, bool has_numbers) : row_(row), has_numbers_(has_numbers) {}

    // Between two commas with no number, it gives an empty text.
    bool next(std::string_view& cell) {
        start_ = has_numbers_ ? std::min(row_.find_first_not_of(blanks, end_), row_.size()) : end_;
        if (start_ == row_.size()) return false;
        const std::string_view rest = row_.substr(start_);
        cell = has_numbers_ ? rest.substr(0, rest.find_first_of(", \t")) : first_character(rest);
        end_ = start_ + cell.size();
        if (!has_numbers_) return true;
        if (const std::size_t after = row_.find_first_not_of(blanks, end_); after < row_.size() && row_[after] == ',')
            end_ = after + 1;
        while (cell.size() > 1 && cell.front() == '0') cell.remove_prefix(1);
        // An editor's export writes this for no tile.
        if (cell == "-1") cell = "0";
        return true;
    }

    int offset() const { return static_cast<int>(start_); }

private:
    std::string_view row_;
    bool has_numbers_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

std::int64_t width_of(std::string_view row, bool has_numbers) {
    std::int64_t width = 0;
    Cells cells(row, has_numbers);
    for (std::string_view cell; cells.next(cell);) ++width;
    return width;
}

// Digits can also be drawn with, with spaces for the floor. Then the rows are equally long, and seldom break into
// equally many runs.
bool is_written_in_numbers(std::string_view text, const TextLevelKey& key) {
    std::int64_t first_width = 0, alike = 0, rows = 0;
    std::size_t first_length = 0;
    bool has_commas = false, is_block = true;
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (line.find_first_not_of("0123456789-, \t") != std::string_view::npos) return false;
        const std::int64_t width = width_of(line, true);
        if (width == 0) continue;
        if (rows++ == 0) std::tie(first_width, first_length) = std::pair(width, line.size());
        is_block = is_block && line.size() == first_length;
        alike += width == first_width ? 1 : 0;
        has_commas = has_commas || line.find(',') != std::string_view::npos;
    }
    return has_commas ? !key.glyphs.contains(",") || alike == rows
                      : first_width > 1 && (is_block ? alike == rows : 2 * alike > rows);
}

// Spaces at the end of a row are tiles only in a level that is drawn with spaces; elsewhere an editor left them.
bool is_drawn_with_spaces(std::string_view text) {
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (without_trailing_blanks(line).find(' ') != std::string_view::npos) return true;
    }
    return false;
}

std::optional<std::vector<Row>> read_rows(std::string_view text, bool has_numbers, const std::string& file,
                                          Problems& problems) {
    const bool keeps_spaces = !has_numbers && is_drawn_with_spaces(text);
    std::vector<Row> rows;
    LineReader lines(text);
    for (std::string_view line; lines.next(line) && rows.size() <= limits::level_side;) {
        if (!keeps_spaces) line = without_trailing_blanks(line);
        if (line.empty()) continue;
        if (!rows.empty() && rows.back().line + 1 != lines.number()) {
            problems.push_back({{file, rows.back().line + 1},
                                R"(a blank line inside a level is unclear; delete it, or write "." for an empty row)"});
            return std::nullopt;
        }
        rows.push_back({line, lines.number()});
    }
    if (rows.empty()) problems.push_back({{file, 1}, "the level is empty; draw it with the characters of the legend"});
    return rows.empty() ? std::nullopt : std::optional(std::move(rows));
}

std::optional<Size> measure(const std::vector<Row>& rows, bool has_numbers, const std::string& file, int tile_side,
                            Problems& problems) {
    std::int64_t width = 0, height = 0;
    for (const Row& row : rows) {
        const std::int64_t own = width_of(row.text, has_numbers);
        if (has_numbers && height > 0 && own != width) {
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

std::string unknown_character(std::string_view character) {
    if (character.empty()) return "a number is missing before this comma; write 0 for an empty tile";
    if (character == "\t") return "a tab is not a tile; write spaces or dots";
    if ((character.front() & 0x80) != 0 && character.size() == 1)
        return "this character is not UTF-8; save the file as UTF-8";
    return fmt::format("\"{:.20}\" is not in the legend; add it to [legend] in game.toml", character);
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
            level.givens.push_back({placement,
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
    const bool has_numbers = is_written_in_numbers(text, key);
    const std::optional<std::vector<Row>> rows = read_rows(text, has_numbers, file, problems);
    const std::optional<Size> grid = rows ? measure(*rows, has_numbers, file, key.tile_side, problems) : std::nullopt;
    if (!grid) return std::nullopt;

    Level level{.size = {grid->width * key.tile_side, grid->height * key.tile_side}, .grid = *grid};
    level.cells.resize(static_cast<std::size_t>(grid->width) * grid->height);
    std::set<std::string_view> unknown;
    RouteMaker routes(key);
    for (int y = 0; y < grid->height; ++y) {
        const Row& row = (*rows)[static_cast<std::size_t>(y)];
        Cells cells(row.text, has_numbers);
        std::string_view character;
        for (int x = 0; cells.next(character); ++x) {
            const auto glyph = key.glyphs.find(character);
            if (glyph == key.glyphs.end()) {
                if (unknown.size() < most_unknown_reported && unknown.insert(character).second) {
                    problems.push_back(
                        {{file, row.line, (has_numbers ? cells.offset() : x) + 1}, unknown_character(character)});
                }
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

}  // namespace bestiary
