// Names that people and their systems spell in several ways.
#pragma once

#include <string>
#include <string_view>

#include "import/layer.h"

namespace bestiary::importers {

// These tests of a single byte do not depend on the locale, as those of <cctype> do.
inline bool is_ascii_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_ascii_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_ascii_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_ascii_letter(char c) { return is_ascii_upper(c) || is_ascii_lower(c); }
// Whether the byte is part of a word: an ASCII letter, or any byte of a longer UTF-8 character.
inline bool is_word_byte(char c) { return is_ascii_letter(c) || (c & 0x80) != 0; }

// Whether the text has at least one character, and only digits.
bool is_all_digits(std::string_view text);
// Whether a word can begin or end just before `text[at]`. A capital begins a word, as in "orcRun".
bool is_word_boundary(std::string_view text, std::size_t at);
// Removes any of the `unwanted` characters from both ends of the text.
std::string_view stripped(std::string_view text, std::string_view unwanted = " \t");

// Equal whatever the letter case, in any script, and whether accents are stored with their letters or after them.
std::string folded(std::string_view name);
// Also equal for "One way", "one_way", "one-way" and "OneWay".
std::string loosely(std::string_view name);

}  // namespace bestiary::importers
