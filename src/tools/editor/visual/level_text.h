// Reads the cells of a text level as the engine does, and changes some of them while keeping every other byte.
#pragma once

#include "import/level/text_layout.h"
#include "tools/layer.h"

namespace bestiary::tools::editor {

// What each cell of a level holds, row by row: a key of the legend, or an unknown text. It is empty for a cell that is
// past the end of its row, and for the built-in empty tiles.
struct LevelCells {
    Size size;
    std::vector<std::string_view> cells;

    std::string_view& at(int x, int y) { return cells[static_cast<std::size_t>(y) * size.width + x]; }
    std::string_view at(int x, int y) const { return cells[static_cast<std::size_t>(y) * size.width + x]; }
};

class LevelText {
public:
    // The text and the legend must outlive the result.
    static Result<LevelText> read(std::string_view text, const std::string& file, const TextLegend& legend);

    const LevelCells& cells() const { return cells_; }
    // Whether a cell can hold this key of the legend. A drawing takes only single characters, for example.
    bool can_hold(std::string_view key) const;

    // Returns the level's cells inside `area`, which may reach past the level.
    LevelCells cropped(Rect area) const;
    // Returns the text of a level that has the cells `wanted`, whose top left one is this level's cell `corner`. It is
    // an error if the engine would not read those cells from it.
    Result<std::string> rewritten(const LevelCells& wanted, Point corner) const;

private:
    LevelText(std::string_view text, std::string file, const TextLegend& legend, TextGrid grid);

    std::string spelled(std::string_view key) const;
    std::string separator() const;
    // `fills` makes the row as wide as the level, and writes out its spaces.
    std::string row_text(const LevelCells& wanted, Point corner, int y, bool fills) const;
    std::string whole_text(const LevelCells& wanted, Point corner, bool fills) const;

    std::string_view text_;
    std::string file_;
    const TextLegend* legend_;
    TextGrid grid_;
    std::vector<std::string_view> blanks_;  // The keys that mean a plain empty tile, with the best one to write first.
    LevelCells cells_;
};

// Returns those of ".", "0" and space that the legend has given no other meaning.
std::vector<std::string_view> blank_keys(const TextLegend& legend);

}  // namespace bestiary::tools::editor
