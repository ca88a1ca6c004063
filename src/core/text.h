// Words in names and messages.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/tools/spelling.h>

namespace bestiary::core {

// ASCII letters only, so that the result does not depend on the locale.
std::string lower_case(std::string_view text);

// The bytes of the first character, in UTF-8.
std::string_view first_character(std::string_view text);

// Nothing unless all of the text is one number that the type can hold.
template <typename T>
std::optional<T> parse_number(std::string_view text) {
    T value{};
    const char* const last = text.data() + text.size();
    const auto [end, error] = std::from_chars(last - text.size(), last, value);
    return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

// The lines of a text file, without its byte order mark and line ends.
class LineReader {
public:
    explicit LineReader(std::string_view text);

    bool next(std::string_view& line);
    int number() const { return number_; }

private:
    std::string_view rest_;
    int number_ = 0;
};

// Whether the text is UTF-16, which no reader here accepts, so that the message can name the cause.
bool is_utf16(std::string_view text);
inline constexpr const char* utf16_message = "this file is saved as UTF-16; save it as UTF-8";

}  // namespace bestiary::core
