// Helpers for splitting and comparing names, which people and their file systems spell in several ways.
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

// Returns a key for comparing names. It ignores letter case in any script, and whether accents are precomposed or
// combining characters.
std::string fold_case(std::string_view name);
// Returns a key like that of `fold_case`, which also ignores spaces, `_`, `-` and `.`. "One way", "one_way" and
// "OneWay" all have the same key.
std::string normalized_name(std::string_view name);

}  // namespace bestiary::importers
