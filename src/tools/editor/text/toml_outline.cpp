#include "tools/editor/text/toml_outline.h"

#include <algorithm>

#include "core/limits.h"

namespace bestiary::tools::text_help {
namespace {

constexpr std::string_view key_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789-.";

// Tells whether a line looks like `a.b = …` or `[a.b]`, which no line inside a list does.
bool starts_entry(std::string_view line) {
    const std::size_t start = line.find_first_not_of(line.starts_with('[') ? "[" : " \t");
    if (start == line.npos || key_letters.find(line[start]) > key_letters.find('_')) return false;
    const std::size_t after = line.find_first_not_of(" \t", line.find_first_not_of(key_letters, start));
    return after != line.npos && line[after] == (line.starts_with('[') ? ']' : '=');
}

class OutlineScanner {
public:
    explicit OutlineScanner(std::string_view text) : text_(text), at_(text.starts_with("\xef\xbb\xbf") ? 3 : 0) {}

    TomlOutline scan() {
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            const std::string_view ends = expected_ == Expected::key ? " \t\r\n=[]{},#\"'." : " \t\r\n=[]{},#\"'";
            if (letter == '"' || letter == '\'') {
                read_string();
            } else if (letter == '#') {
                at_ = text_.find('\n', at_);
            } else if (ends.find(letter) == ends.npos) {
                const std::size_t from = std::exchange(at_, text_.find_first_of(ends, at_));
                if (expected_ != Expected::comma) add(from, at_, false);
            } else {
                ++at_;
                read_sign(letter);
            }
        }
        return std::move(pieces_);
    }

private:
    enum class Expected { key, value, comma };

    // A list or an inline table that has not been closed yet, and the key that it is the value of.
    struct Bracket {
        char sign = 0;
        int key = -1;
    };

    void add(std::size_t from, std::size_t to, bool is_quoted) {
        const bool is_key = expected_ == Expected::key;
        const int depth = key_ < 0 ? 0 : pieces_[key_].depth + 1;
        pieces_.push_back({text_.substr(from, to - from), from, line_, key_, depth, is_key, is_quoted, in_header_});
        if (is_key && depth < limits::nesting) key_ = static_cast<int>(pieces_.size()) - 1;
        if (in_header_) table_ = key_;
        if (!is_key) expected_ = Expected::comma;
    }

    // A string that lacks its closing quote ends with its line.
    void read_string() {
        const char quote = text_[at_];
        const bool is_long = text_.substr(at_, 3) == std::string(3, quote);
        const std::string quotes(is_long ? 3 : 1, quote);
        const std::size_t from = at_ += quotes.size();
        const auto is_closed = [&] { return text_.substr(at_).starts_with(quotes); };
        for (; at_ < text_.size() && !is_closed() && (is_long || text_[at_] != '\n'); ++at_) {
            if (quote == '"' && text_[at_] == '\\' && at_ + 1 < text_.size() && text_[at_ + 1] != '\n') ++at_;
        }
        add(from, at_, true);
        line_ += static_cast<int>(std::ranges::count(pieces_.back().text, '\n'));
        if (is_closed()) at_ += quotes.size();
    }

    void read_sign(char sign) {
        if (sign == '\n') {
            start_line();
        } else if (sign == '=') {
            expected_ = Expected::value;
        } else if (sign == '[' && expected_ == Expected::key && open_.empty()) {
            in_header_ = true;
            key_ = table_ = -1;
        } else if (sign == '[' || sign == '{') {
            open_.push_back({sign, key_});
            expected_ = sign == '[' ? Expected::value : Expected::key;
        } else if (sign == ']' || sign == '}') {
            if (!open_.empty()) key_ = open_.back().key;
            if (!open_.empty()) open_.pop_back();
            expected_ = Expected::comma;
            in_header_ = false;
        } else if (sign == ',' && !open_.empty()) {
            start_item();
        }
    }

    void start_item() {
        key_ = open_.empty() ? table_ : open_.back().key;
        expected_ = !open_.empty() && open_.back().sign == '[' ? Expected::value : Expected::key;
    }

    // A bracket that has not been closed yet must not change the meaning of the rest of the file.
    void start_line() {
        ++line_;
        in_header_ = false;
        while (!open_.empty() && open_.back().sign == '{') open_.pop_back();
        if (starts_entry(text_.substr(at_))) open_.clear();
        start_item();
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int line_ = 1;
    TomlOutline pieces_;
    std::vector<Bracket> open_;
    Expected expected_ = Expected::key;
    int table_ = -1;  // The last key of the latest [table].
    int key_ = -1;    // The key that the next piece belongs to.
    bool in_header_ = false;
};

}  // namespace

TomlOutline outline_of(std::string_view text) { return OutlineScanner(text).scan(); }

KeyPath path_to(const TomlPiece& piece, const TomlOutline& outline) {
    KeyPath path(piece.depth);
    for (int key = piece.parent; key >= 0; key = outline[key].parent) path[outline[key].depth] = outline[key].text;
    return path;
}

const TomlPiece* piece_at(const TomlOutline& outline, std::size_t offset) {
    const auto found = std::ranges::partition_point(outline, [&](const TomlPiece& one) { return one.to() <= offset; });
    return found != outline.end() && found->from <= offset ? &*found : nullptr;
}

bool is_bare_key(std::string_view name) {
    return !name.empty() && name.find_first_not_of(key_letters) == name.npos && name.find('.') == name.npos;
}

}  // namespace bestiary::tools::text_help
