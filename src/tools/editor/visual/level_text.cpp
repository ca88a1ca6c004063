#include "tools/editor/visual/level_text.h"

#include <algorithm>

#include "import/import_job.h"

namespace bestiary::tools::editor {

std::vector<std::string_view> blank_keys(const TextLegend& legend) {
    std::vector<std::string_view> keys{".", "0", " "};
    std::erase_if(keys, [&](std::string_view key) { return legend.glyphs.find(key)->second.tile != 0; });
    for (const auto& [key, entry] : legend.glyphs) {
        for (const std::string& stop : entry.route) std::erase(keys, stop);
    }
    return keys;
}

Result<LevelText> LevelText::read(std::string_view text, const std::string& file, const TextLegend& legend) try {
    Problems reported_by_baker;
    return LevelText(text, file, legend, read_text_grid(text, file, legend, reported_by_baker));
} catch (const ImportError& error) {
    return Problem{{file, error.line}, error.what()};
}

LevelText::LevelText(std::string_view text, std::string file, const TextLegend& legend, TextGrid grid)
    : text_(text), file_(std::move(file)), legend_(&legend), grid_(std::move(grid)), blanks_(blank_keys(legend)) {
    cells_.size = grid_.size;
    cells_.cells.resize(static_cast<std::size_t>(grid_.size.width) * grid_.size.height);
    for (int y = 0; y < grid_.size.height; ++y) {
        RowCells row(grid_.rows[y].text, grid_.layout);
        std::string_view cell;
        for (int x = 0; x < grid_.size.width && row.next(cell); ++x) {
            if (std::ranges::find(blanks_, cell) == blanks_.end()) cells_.at(x, y) = cell;
        }
    }
    if (grid_.layout.is_numeric || !can_hold(".")) std::erase(blanks_, ".");
}

bool LevelText::can_hold(std::string_view key) const {
    if (grid_.layout.form == TextLayout::Form::drawing) return first_character(key) == key;
    return grid_.layout.form == TextLayout::Form::table ? key != " " : key == "0" || is_level_code(key);
}

LevelCells LevelText::cropped(Rect area) const {
    LevelCells part{{area.width, area.height}};
    part.cells.resize(static_cast<std::size_t>(area.width) * area.height);
    for (int y = std::max(area.y, 0); y < std::min(area.y + area.height, grid_.size.height); ++y) {
        for (int x = std::max(area.x, 0); x < std::min(area.x + area.width, grid_.size.width); ++x)
            part.at(x - area.x, y - area.y) = cells_.at(x, y);
    }
    return part;
}

std::string LevelText::spelled(std::string_view key) const {
    if (key.empty()) return std::string(blanks_.empty() ? "." : blanks_.front());
    if (grid_.layout.form != TextLayout::Form::table) return std::string(key);
    if (key == "\"") return R"("""")";
    return key.front() == grid_.layout.separator ? '"' + std::string(key) + '"' : std::string(key);
}

std::string LevelText::separator() const {
    if (grid_.layout.form == TextLayout::Form::drawing) return "";
    if (grid_.layout.form == TextLayout::Form::table) return {grid_.layout.separator};
    return grid_.rows.front().text.find(',') != std::string_view::npos ? "," : " ";
}

std::string LevelText::row_text(const LevelCells& wanted, Point corner, int y, bool fills) const {
    const int old_y = y + corner.y;
    const bool is_old = old_y >= 0 && old_y < grid_.size.height;
    const std::string_view old = is_old ? grid_.rows[old_y].text : "";
    std::vector<std::string_view> written;
    RowCells row(old, grid_.layout);
    for (std::string_view cell; is_old && std::ssize(written) < grid_.size.width && row.next(cell);)
        written.push_back(row.written());
    const int old_length = static_cast<int>(written.size());

    // A short row stays short, unless something is painted past its end.
    int length = wanted.size.width;
    if (is_old && old_length < grid_.size.width && !fills) {
        while (length > std::max(old_length - corner.x, 1) && wanted.at(length - 1, y).empty()) --length;
    }
    const std::string between = separator();
    const auto start_of = [&](int x) { return static_cast<std::size_t>(written[x].data() - old.data()); };
    std::string text(written.empty() ? "" : old.substr(0, start_of(0)));
    for (int x = 0; x < length; ++x) {
        const int old_x = x + corner.x;
        const bool was_written = old_x >= 0 && old_x < old_length;
        if (x > 0 && was_written && old_x > 0) {
            const std::size_t gap = start_of(old_x - 1) + written[old_x - 1].size();
            text += old.substr(gap, start_of(old_x) - gap);
        } else if (x > 0) {
            text += between;
        }
        const bool is_kept = was_written && cells_.at(old_x, old_y) == wanted.at(x, y) &&
                             !(fills && (written[old_x] == " " || written[old_x].empty()));
        text += is_kept ? std::string(written[old_x]) : spelled(wanted.at(x, y));
    }
    if (!written.empty()) text.append(written.back().data() + written.back().size(), old.data() + old.size());
    return text;
}

std::string LevelText::whole_text(const LevelCells& wanted, Point corner, bool fills) const {
    // A row's line can have more than its cells: quotes around them, or blanks after them.
    const auto begin = [&](int y) { return static_cast<std::size_t>(grid_.rows[y].text.data() - text_.data()); };
    const auto end = [&](int y) { return begin(y) + grid_.rows[y].text.size(); };
    const auto line_begin = [&](int y) { return begin(y) - (begin(y) > 0 && text_[begin(y) - 1] == '"' ? 1 : 0); };
    const auto line_end = [&](int y) { return std::min(text_.find_first_of("\r\n", end(y)), text_.size()); };
    const auto part = [&](std::size_t from, std::size_t to) { return text_.substr(from, to - from); };
    const std::size_t first_break = std::min(text_.find_first_of("\r\n"), text_.size());
    const std::string_view rest = text_.substr(first_break);
    const std::string_view newline = rest.starts_with("\r\n") ? "\r\n" : rest.starts_with('\r') ? "\r" : "\n";

    std::string text(part(0, line_begin(0)));
    for (int y = 0; y < wanted.size.height; ++y) {
        const int old = y + corner.y;
        const bool is_old = old >= 0 && old < grid_.size.height;
        if (y > 0) text += is_old && old > 0 ? part(line_end(old - 1), line_begin(old)) : newline;
        if (is_old) text += part(line_begin(old), begin(old));
        text += row_text(wanted, corner, y, fills);
        if (is_old) text += part(end(old), line_end(old));
    }
    return text += text_.substr(line_end(grid_.size.height - 1));
}

// The second attempt is for an edit that takes away the only row of full length, or the last space between tiles.
Result<std::string> LevelText::rewritten(const LevelCells& wanted, Point corner) const {
    for (const bool fills : {false, true}) {
        std::string text = whole_text(wanted, corner, fills);
        const Result<LevelText> result = read(text, file_, *legend_);
        if (!result && fills) return result.problems();
        if (result && result->cells_.size == wanted.size && result->cells_.cells == wanted.cells) return text;
    }
    return Problem{{file_}, "after this edit, the file would be read as another form of level; edit its text instead"};
}

}  // namespace bestiary::tools::editor
