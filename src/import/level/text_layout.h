// How the rows of a text level break into tiles: as a drawing, as a list of numbers, or as a spreadsheet's cells.
#pragma once

#include "core/text.h"
#include "import/level/text_level.h"

namespace bestiary::importers {

struct TextLayout {
    enum class Form : std::uint8_t {
        drawing,  // Each character is a tile.
        numbers,  // Numbers between blanks or commas.
        table,    // Cells between separators, as a spreadsheet saves them.
    };

    Form form = Form::drawing;
    bool quotes_are_tiles = false;  // The legend has the character ".

    // The rest are used only for a table.
    char separator = ',';
    Size size;                // In cells.
    bool has_gaps = false;    // It writes empty tiles as empty cells.
    bool is_numeric = false;  // Every cell that is not empty holds a number.
};

// Warns if the text could be read both as a drawing and as a table.
TextLayout find_text_layout(std::string_view text, const std::string& file, const TextLevelKey& key,
                            Problems& problems);

// The lines of a text level, without the line "sep=;" by which a spreadsheet's file may name its separator.
class LevelLines {
public:
    LevelLines(std::string_view text, bool quotes_are_tiles) : lines_(text), quotes_are_tiles_(quotes_are_tiles) {}

    bool next(std::string_view& line);
    int number() const { return lines_.number(); }

private:
    LineReader lines_;
    bool quotes_are_tiles_;
};

// Takes a row's tiles one by one, each as the legend spells it. An empty cell gives an empty text.
class RowCells {
public:
    RowCells(std::string_view row, const TextLayout& layout) : row_(row), layout_(layout) {}

    bool next(std::string_view& cell);
    // Of the last tile, from 1: in characters for a drawing, and otherwise in bytes.
    int column() const { return layout_.form == TextLayout::Form::drawing ? count_ : static_cast<int>(start_) + 1; }

private:
    bool next_number(std::string_view& cell);
    bool next_table_cell(std::string_view& cell);

    std::string_view row_;
    const TextLayout& layout_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    int count_ = 0;
};

std::int64_t count_cells(std::string_view row, const TextLayout& layout);
std::string_view without_trailing_blanks(std::string_view text);

}  // namespace bestiary::importers
