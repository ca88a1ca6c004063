#include "model/color_text.h"

#include <charconv>
#include <map>
#include <mutex>
#include <string>

#include <fmt/core.h>

namespace bestiary::model {

std::optional<Color> parse_color(std::string_view text) {
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#') return std::nullopt;
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, bits, 16).ptr != end) return std::nullopt;
    return to_color(text.size() == 7 ? bits << 8 | 0xff : bits);
}

// Rules cannot compute colours, so a game has few of them, and keeping the text of each costs little.
std::string_view color_text(Value color) {
    static std::mutex mutex;
    static std::map<std::uint32_t, std::string> texts{{0, ""}};
    const std::scoped_lock lock(mutex);
    const auto bits = static_cast<std::uint32_t>(color);
    const auto [entry, is_new] = texts.try_emplace(bits);
    if (is_new) entry->second = fmt::format("#{:08x}", bits).substr(0, (bits & 0xff) == 0xff ? 7 : 9);
    return entry->second;
}

}  // namespace bestiary::model
