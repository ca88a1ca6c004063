#include "import/names.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "core/text.h"

namespace bestiary::importers {

std::string folded(std::string_view name) {
    if (std::ranges::none_of(name, [](char byte) { return (byte & 0x80) != 0; })) return lower_case(name);
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &bytes,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owned(bytes, std::free);
    return size < 0 ? lower_case(name) : std::string(bytes, bytes + size);
}

std::string loosely(std::string_view name) {
    std::string word = folded(name);
    std::erase_if(word, [](char letter) { return std::string_view(" _-.").find(letter) != std::string_view::npos; });
    return word;
}

}  // namespace bestiary::importers
