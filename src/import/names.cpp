#include "import/names.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "core/text.h"

namespace bestiary::importers {

bool is_all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_ascii_digit); }

bool is_word_boundary(std::string_view text, std::size_t at) {
    return at == 0 || at == text.size() || !is_word_byte(text[at - 1]) || !is_word_byte(text[at]) ||
           (is_ascii_upper(text[at]) && !is_ascii_upper(text[at - 1]));
}

std::string_view stripped(std::string_view text, std::string_view unwanted) {
    text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
    return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string fold_case(std::string_view name) {
    if (std::ranges::none_of(name, [](char byte) { return (byte & 0x80) != 0; })) return lower_case(name);
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
    return size < 0 ? lower_case(name) : std::string(bytes, bytes + size);
}

std::string normalized_name(std::string_view name) {
    std::string word = fold_case(name);
    std::erase_if(word, [](char letter) { return std::string_view(" _-.").find(letter) != std::string_view::npos; });
    return word;
}

}  // namespace bestiary::importers
