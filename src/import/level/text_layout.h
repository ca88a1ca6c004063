// Works out how the rows of a text level divide into tiles. A level can be a drawing with one character for each tile,
// a list of numbers, or a spreadsheet's CSV or TSV file.
#pragma once

#include "core/text.h"
#include "import/level/text_level.h"

namespace bestiary::importers {

struct TextLayout {
    enum class Form : std::uint8_t {
        drawing,  // Each character is a tile.
        numbers,  // Each tile is a number, and blanks or commas separate them.
        table,    // Each tile is a cell of a spreadsheet's file.
    };

    Form form = Form::drawing;
    bool quotes_are_tiles = false;  // The legend defines `"` as a tile, so a row in quotes keeps them.

    // The remaining fields are used only for a table.
    char separator = ',';
    Size size;                // The table's size in cells.
    bool has_gaps = false;    // The table has empty cells between its filled ones.
    bool is_numeric = false;  // Every cell that is not empty holds a number.
};

// Detects the layout of a text level. `key` is the game's legend, which says what each character or number stands for.
// If the text is not a list of numbers, and fits the legend both as a drawing and as a table, it is a table only if
// `file` ends in .csv or .tsv or a first line such as "sep=;" says so. It warns if it reads a drawing that looks like a
// table.
TextLayout find_text_layout(std::string_view text, const std::string& file, const TextLegend& key, Problems& problems);

struct TextRow {
    std::string_view text;
    int line = 0;
};

struct TextGrid {
    TextLayout layout;
    std::vector<TextRow> rows;  // They point into the level's text. A row can be shorter or longer than the level.
    Size size;                  // In tiles.
};

// Finds a level's layout, its rows and its size, whether or not the legend has its tiles. It throws an ImportError.
TextGrid read_text_grid(std::string_view text, const std::string& file, const TextLegend& key, Problems& problems);

// Iterates over the lines of a text level. It skips a first line such as "sep=;", with which a spreadsheet's file can
// name its separator.
class LevelLines {
public:
    LevelLines(std::string_view text, bool quotes_are_tiles) : lines_(text), quotes_are_tiles_(quotes_are_tiles) {}

    bool next(std::string_view& line);
    int number() const { return lines_.number(); }

private:
    LineReader lines_;
    bool quotes_are_tiles_;
};

// Iterates over the tiles of one row, each spelled as in the legend. An empty cell gives an empty string.
class RowCells {
public:
    RowCells(std::string_view row, const TextLayout& layout) : row_(row), layout_(layout) {}

    bool next(std::string_view& cell);
    // Returns the column of the last tile, counted from 1. The unit is characters for a drawing, and otherwise bytes.
    int column() const { return layout_.form == TextLayout::Form::drawing ? count_ : static_cast<int>(start_) + 1; }
    // Returns the part of the row that holds the last tile, with any quotes.
    std::string_view written() const { return written_; }

private:
    bool next_number(std::string_view& cell);
    bool next_table_cell(std::string_view& cell);

    std::string_view row_;
    std::string_view written_;
    const TextLayout& layout_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    int count_ = 0;
};

std::int64_t count_cells(std::string_view row, const TextLayout& layout);
std::string_view without_trailing_blanks(std::string_view text);

}  // namespace bestiary::importers
