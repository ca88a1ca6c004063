#include "import/level/text_level.h"

#include <algorithm>
#include <set>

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

std::int64_t width_of(std::string_view row) {
    std::int64_t width = 0;
    for (; !row.empty(); ++width) row.remove_prefix(first_character(row).size());
    return width;
}

// Spaces at the end of a row are tiles only in a level that is drawn with spaces; elsewhere an editor left them.
bool is_drawn_with_spaces(std::string_view text) {
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (without_trailing_blanks(line).find(' ') != std::string_view::npos) return true;
    }
    return false;
}

std::optional<std::vector<Row>> read_rows(std::string_view text, const std::string& file, Problems& problems) {
    const bool keeps_spaces = is_drawn_with_spaces(text);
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

std::optional<Size> measure(const std::vector<Row>& rows, const std::string& file, int tile_side, Problems& problems) {
    std::int64_t width = 0, height = 0;
    for (const Row& row : rows) {
        width = std::max(width, width_of(row.text));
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
    if (character == "\t") return "a tab is not a tile; write spaces or dots";
    if ((character.front() & 0x80) != 0 && character.size() == 1)
        return "this character is not UTF-8; save the file as UTF-8";
    return fmt::format("\"{}\" is not in the legend; add it to [legend] in game.toml", character);
}

}  // namespace

std::optional<Level> read_text_level(std::string_view text, const std::string& file, const TextLevelKey& key,
                                     Problems& problems) {
    if (is_utf16(text)) {
        problems.push_back({{file, 1}, utf16_message});
        return std::nullopt;
    }
    const std::optional<std::vector<Row>> rows = read_rows(text, file, problems);
    const std::optional<Size> grid = rows ? measure(*rows, file, key.tile_side, problems) : std::nullopt;
    if (!grid) return std::nullopt;

    Level level{.size = {grid->width * key.tile_side, grid->height * key.tile_side}, .grid = *grid};
    level.cells.resize(static_cast<std::size_t>(grid->width) * grid->height);
    std::set<std::string_view> unknown;
    for (int y = 0; y < grid->height; ++y) {
        const Row& row = (*rows)[static_cast<std::size_t>(y)];
        std::string_view rest = row.text;
        for (int x = 0; !rest.empty(); ++x) {
            const std::string_view character = first_character(rest);
            rest.remove_prefix(character.size());
            const auto glyph = key.glyphs.find(character);
            if (glyph == key.glyphs.end()) {
                if (unknown.size() < most_unknown_reported && unknown.insert(character).second) {
                    problems.push_back({{file, row.line, x + 1}, unknown_character(character)});
                }
                continue;
            }
            level.cells[static_cast<std::size_t>(y) * grid->width + x] = glyph->second.tile;
            if (!glyph->second.creature) continue;
            if (level.placements.size() == limits::creatures) {
                problems.push_back(
                    {{file, row.line}, fmt::format("the level passes the limit of {} creatures", limits::creatures)});
                return std::nullopt;
            }
            level.placements.push_back(
                {*glyph->second.creature, Vec2{x * key.tile_side, y * key.tile_side} + key.standing_place});
        }
    }
    return unknown.empty() ? std::optional(std::move(level)) : std::nullopt;
}

}  // namespace bestiary
