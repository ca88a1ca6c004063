#include "import/level/text_layout.h"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/level/map_job.h"
#include "import/names.h"

namespace bestiary::importers {
namespace {

using TextForm = TextLayout::Form;

constexpr std::string_view blanks = " \t";
constexpr std::string_view table_separators = "\t;,";
constexpr std::size_t nowhere = std::string_view::npos;

// Normalises a number to the legend's spelling, so "07", "7.0" and "7,0" all become "7", and "-1" becomes "0". Any
// other text is returned unchanged.
std::string_view as_code(std::string_view cell) {
    const std::size_t point = cell.find_first_of(".,");
    const bool has_zero_fraction =
        point != nowhere && point + 1 < cell.size() && cell.find_first_not_of('0', point + 1) == nowhere;
    std::string_view whole = has_zero_fraction ? cell.substr(0, point) : cell;
    // A level editor's CSV export writes -1 for an empty tile.
    if (whole == "-1") return "0";
    if (!is_all_digits(whole)) return cell;
    while (whole.size() > 1 && whole.front() == '0') whole.remove_prefix(1);
    return whole;
}

// Returns the offset of the quote that ends a quoted cell. Inside such a cell, a quote is written twice.
std::size_t closing_quote(std::string_view row, std::size_t opening) {
    std::size_t at = row.find('"', opening + 1);
    while (at != nowhere && at + 1 < row.size() && row[at + 1] == '"') at = row.find('"', at + 2);
    return at;
}

// Returns the separator that a line such as "sep=;" names.
std::optional<char> named_separator(std::string_view line) {
    if (line.starts_with('"')) line.remove_prefix(1);
    const bool is_named =
        line.size() > 4 && lower_case(line.substr(0, 4)) == "sep=" && line.find_first_not_of("\" \t;,", 5) == nowhere;
    return is_named ? std::optional(line[4]) : std::nullopt;
}

// Statistics from reading the text as a table with one candidate separator.
struct TableSurvey {
    TextLayout layout;
    std::int64_t filled = 0;     // The number of cells that are not empty.
    std::int64_t tile_like = 0;  // The number of cells that hold one character or one number.
    std::int64_t known = 0;      // The number of cells that are in the legend.
    bool is_rectangular = true;  // Every row has the same number of cells.
};

TableSurvey survey_table(std::string_view text, char separator, const TextLegend& key) {
    TableSurvey survey{{TextForm::table, key.glyphs.contains("\""), separator}};
    TextLayout& layout = survey.layout;
    layout.is_numeric = true;
    Size filled_size;
    // Each is the leftmost column with an empty cell. `leftmost_gap` ignores the rows below the last filled one.
    int leftmost_empty = INT32_MAX, leftmost_gap = INT32_MAX;
    LevelLines lines(text, layout.quotes_are_tiles);
    for (std::string_view line; lines.next(line) && layout.size.height <= limits::level_side;) {
        if (line.find(separator) == nowhere && stripped(line).empty()) continue;
        ++layout.size.height;
        int width = 0;
        RowCells cells(line, layout);
        for (std::string_view cell; width <= limits::level_side && cells.next(cell); ++width) {
            if (cell.empty()) {
                leftmost_empty = std::min(leftmost_empty, width);
                continue;
            }
            filled_size = {std::max(filled_size.width, width + 1), layout.size.height};
            layout.is_numeric = layout.is_numeric && is_all_digits(cell);
            ++survey.filled;
            survey.tile_like += is_all_digits(cell) || first_character(cell) == cell ? 1 : 0;
            survey.known += key.glyphs.contains(cell) ? 1 : 0;
        }
        if (filled_size.height == layout.size.height) leftmost_gap = leftmost_empty;
        survey.is_rectangular = survey.is_rectangular && (layout.size.height == 1 || width == layout.size.width);
        layout.size.width = std::max(layout.size.width, width);
        // A level this large will be rejected anyway, so the rest is not read.
        if (std::int64_t{filled_size.width} * filled_size.height > limits::tiles) break;
    }
    layout.has_gaps = leftmost_gap < filled_size.width;
    // If the table has no gaps, empty cells to its right and below it are leftovers, and not part of the level.
    if (!layout.has_gaps && survey.filled > 0) layout.size = filled_size;
    return survey;
}

// Tries each separator, and returns the table that has the most tile-like cells. More than half of its filled cells
// must be tile-like.
std::optional<TableSurvey> likeliest_table(std::string_view text, const TextLegend& key) {
    std::optional<TableSurvey> best;
    for (const char separator : table_separators) {
        if (text.find(separator) == nowhere) continue;
        const TableSurvey survey = survey_table(text, separator, key);
        const bool is_likely = 2 * survey.tile_like > survey.filled || survey.filled == 0;
        if (is_likely && (!best || survey.tile_like > best->tile_like)) best = survey;
    }
    return best;
}

// Whether the level is a list of numbers. A drawing can also consist of digits, with spaces for the floor, but its rows
// have equal lengths and seldom split into equally many numbers.
bool is_written_in_numbers(std::string_view text, const TextLayout& numbers, const TextLegend& key) {
    std::int64_t first_width = 0, alike = 0, rows = 0;
    std::size_t first_length = 0;
    bool has_commas = false, is_block = true;
    LevelLines lines(text, numbers.quotes_are_tiles);
    for (std::string_view line; lines.next(line);) {
        if (line.find_first_not_of("0123456789-, \t") != nowhere) return false;
        const std::int64_t width = count_cells(line, numbers);
        if (width == 0) continue;
        if (rows++ == 0) std::tie(first_width, first_length) = std::pair(width, line.size());
        is_block = is_block && line.size() == first_length;
        alike += width == first_width ? 1 : 0;
        has_commas = has_commas || line.find(',') != nowhere;
    }
    return has_commas ? !key.glyphs.contains(",") || alike == rows
                      : first_width > 1 && (is_block ? alike == rows : 2 * alike > rows);
}

struct DrawingSurvey {
    bool is_known = true;  // Every character of the text is in the legend.
    bool is_rectangular = true;
};

DrawingSurvey survey_drawing(std::string_view text, const TextLayout& drawing, const TextLegend& key) {
    DrawingSurvey survey;
    std::int64_t first_width = 0;
    LevelLines lines(text, drawing.quotes_are_tiles);
    for (std::string_view line; lines.next(line);) {
        std::int64_t width = 0;
        RowCells cells(without_trailing_blanks(line), drawing);
        for (std::string_view cell; cells.next(cell); ++width) {
            if (!key.glyphs.contains(cell)) return {.is_known = false};
        }
        if (first_width == 0) first_width = width;
        survey.is_rectangular = survey.is_rectangular && (width == 0 || width == first_width);
    }
    return survey;
}

// Whether the level uses spaces as tiles. If it does not, spaces at the end of a row are just trailing whitespace.
bool is_drawn_with_spaces(std::string_view text) {
    LineReader lines(text);
    for (std::string_view line; lines.next(line);) {
        if (without_trailing_blanks(line).find(' ') != std::string_view::npos) return true;
    }
    return false;
}

std::vector<TextRow> read_rows(std::string_view text, const TextLayout& layout) {
    const bool is_table = layout.form == TextForm::table;
    const bool keeps_spaces = layout.form == TextForm::drawing && is_drawn_with_spaces(text);
    const std::int64_t max_rows = is_table ? layout.size.height : limits::level_side + 1;
    std::vector<TextRow> rows;
    LevelLines lines(text, layout.quotes_are_tiles);
    for (std::string_view line; std::ssize(rows) < max_rows && lines.next(line);) {
        // A spreadsheet writes an empty row as separators, so a blank line between its rows is no row at all.
        const bool has_cells = is_table && line.find(layout.separator) != std::string_view::npos;
        if (!keeps_spaces && !has_cells) line = without_trailing_blanks(line);
        if (line.empty()) continue;
        if (!is_table && !rows.empty() && rows.back().line + 1 != lines.number()) {
            reject_at(rows.back().line + 1,
                      R"(a blank line inside a level is unclear; delete it, or write "." for an empty row)");
        }
        rows.push_back({line, lines.number()});
    }
    if (rows.empty()) reject_at(1, "the level is empty; draw it with the characters of the legend");
    return rows;
}

// Returns the level's size in tiles.
Size measure(const std::vector<TextRow>& rows, const TextLayout& layout, int tile_size) {
    const bool is_table = layout.form == TextForm::table;
    // Where every tile is written as a number, a short row has most likely lost one.
    const bool needs_equal_rows = is_table ? layout.is_numeric && !layout.has_gaps : layout.form == TextForm::numbers;
    std::int64_t width = 0, height = 0;
    for (const TextRow& row : rows) {
        std::int64_t own = count_cells(row.text, layout);
        if (is_table) own = std::min<std::int64_t>(own, layout.size.width);
        if (needs_equal_rows && height > 0 && own != width)
            reject_at(row.line, "this row has {} numbers, and the first has {}; make them equal", own, width);
        width = std::max(width, own);
        ++height;
        check_level_size(width * tile_size, height * tile_size, row.line);
        if (width * height > limits::tiles)
            reject_at(row.line, "the level passes the limit of {} tiles", limits::tiles);
    }
    return Size{static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

bool LevelLines::next(std::string_view& line) {
    if (!lines_.next(line)) return false;
    if (number() == 1 && named_separator(line)) return next(line);
    // A spreadsheet that holds each row in one cell may put the whole row in quotes.
    if (!quotes_are_tiles_ && line.starts_with('"') && line.find('"', 1) == line.size() - 1)
        line = line.substr(1, line.size() - 2);
    return true;
}

bool RowCells::next(std::string_view& cell) {
    ++count_;
    if (layout_.form == TextForm::numbers) return next_number(cell);
    if (layout_.form == TextForm::table) return next_table_cell(cell);
    if (end_ == row_.size()) return false;
    cell = first_character(row_.substr(end_));
    end_ += cell.size();
    written_ = cell;
    return true;
}

bool RowCells::next_number(std::string_view& cell) {
    start_ = row_.find_first_not_of(blanks, end_);
    if (start_ == nowhere) return false;
    end_ = std::min(row_.find_first_of(", \t", start_), row_.size());
    written_ = row_.substr(start_, end_ - start_);
    cell = as_code(written_);
    if (const std::size_t after = row_.find_first_not_of(blanks, end_); after != nowhere && row_[after] == ',')
        end_ = after + 1;
    return true;
}

bool RowCells::next_table_cell(std::string_view& cell) {
    if (end_ > row_.size()) return false;
    start_ = std::min(row_.find_first_not_of(' ', end_), row_.size());
    const auto end_from = [&](std::size_t at) { return std::min(row_.find(layout_.separator, at), row_.size()); };
    const std::size_t closing = row_.substr(start_).starts_with('"') ? closing_quote(row_, start_) : nowhere;
    const std::size_t after = closing != nowhere ? row_.find_first_not_of(' ', closing + 1) : nowhere;
    // A quote that does not enclose its whole cell is a character like any other.
    const bool is_quoted = closing != nowhere && (after == nowhere || row_[after] == layout_.separator);
    const std::size_t end = end_from(is_quoted ? closing : start_);
    written_ = without_trailing_blanks(row_.substr(start_, end - start_));
    cell = stripped(is_quoted ? row_.substr(start_ + 1, closing - start_ - 1) : written_);
    cell = is_quoted && cell == R"("")" ? cell.substr(1) : as_code(cell);
    end_ = end + 1;
    return true;
}

std::int64_t count_cells(std::string_view row, const TextLayout& layout) {
    std::int64_t count = 0;
    RowCells cells(row, layout);
    for (std::string_view cell; cells.next(cell);) ++count;
    return count;
}

TextLayout find_text_layout(std::string_view text, const std::string& file, const TextLegend& key, Problems& problems) {
    std::string_view first_line;
    LineReader(text).next(first_line);
    if (const std::optional<char> separator = named_separator(first_line))
        return survey_table(text, *separator, key).layout;

    const bool quotes_are_tiles = key.glyphs.contains("\"");
    const TextLayout drawing{TextForm::drawing, quotes_are_tiles}, numbers{TextForm::numbers, quotes_are_tiles};
    const std::optional<TableSurvey> table = likeliest_table(text, key);
    if (!(table && table->layout.has_gaps) && is_written_in_numbers(text, numbers, key)) {
        // Numbers may have blanks between some and commas between others, which a table cannot.
        return table && table->tile_like == table->filled ? table->layout : numbers;
    }
    if (!table) return drawing;

    const DrawingSurvey drawn = survey_drawing(text, drawing, key);
    if (!drawn.is_known) return table->layout;
    if (table->known != table->filled) return drawing;
    const std::string name = lower_case(file);
    if (name.ends_with(".csv") || name.ends_with(".tsv")) return table->layout;
    // The text is read as a drawing, but looks like a table if every row has the same number of separators, and either
    // no cell is empty or the rows differ in length.
    const char separator = table->layout.separator;
    if (separator != '\t' && table->is_rectangular && table->filled > 1 &&
        (!table->layout.has_gaps || !drawn.is_rectangular)) {
        problems.push_back(
            {{file, 1},
             fmt::format(R"("{0}" is in the legend, so each one here is read as a tile; if they only )"
                         R"(separate a spreadsheet's cells, name the file .csv or add a first line sep={0})",
                         separator),
             true});
    }
    return drawing;
}

TextGrid read_text_grid(std::string_view text, const std::string& file, const TextLegend& key, Problems& problems) {
    if (is_utf16(text)) reject_at(1, "{}", utf16_message);
    TextGrid grid{find_text_layout(text, file, key, problems)};
    grid.rows = read_rows(text, grid.layout);
    grid.size = measure(grid.rows, grid.layout, key.tile_size);
    return grid;
}

}  // namespace bestiary::importers
