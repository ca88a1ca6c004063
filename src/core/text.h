// Small helpers for text: case, UTF-8, numbers and lines.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/math.h>
#include <bestiary/tools/spelling.h>

namespace bestiary::core {

// Changes only ASCII letters, so that the result does not depend on the locale.
std::string lower_case(std::string_view text);

// Returns the bytes of the first character of a UTF-8 text.
std::string_view first_character(std::string_view text);

// Removes the text up to the first of the `separators`, and that separator, from `rest`. Returns that text, which is
// all of `rest` if it has no separator.
std::string_view take_until(std::string_view& rest, std::string_view separators);

// Returns nothing unless all of the text is one number that the type can hold.
template <typename T>
std::optional<T> parse_number(std::string_view text) {
    T value{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(last - text.size(), last, value);
    return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

// Writes a number exactly, with no needless zeros, as in "-1.5".
std::string decimal_text(Number number);

// Splits a text file into lines, without its byte order mark and line endings.
class LineReader {
public:
    explicit LineReader(std::string_view text);

    // Sets `line` to the next line, or returns false at the end of the text.
    bool next(std::string_view& line);
    // Returns the number of the line that `next` gave last, counting from 1.
    int number() const { return number_; }

private:
    std::string_view rest_;
    int number_ = 0;
};

// Returns whether the text has a UTF-16 byte order mark. Callers use it to say why such a file cannot be read.
bool is_utf16(std::string_view text);
inline constexpr const char* utf16_message = "this file is saved as UTF-16; save it as UTF-8";

}  // namespace bestiary::core
