#include "model/key_hints.h"

#include "model/captions.h"

namespace bestiary::model {
namespace {

// What is printed on the character keys of a US keyboard, indexed by Button. Any other key has a space.
constexpr std::string_view us_key_caps = R"(    ABCDEFGHIJKLMNOPQRSTUVWXYZ               -=[]\ ;'`,./)";

// The letters that Latin keyboard layouts have on those keys, first as printed and then as typed. The third list has
// the characters that are printed just as they are typed.
constexpr std::u32string_view printed_caps = U"ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÄÅÆÇÈÉÊËÍÐÑÓÕÖØÙÚÜÞĂĆČĐĞIŁŐŞŠŮŰŽŻ";
constexpr std::u32string_view typed_letters = U"abcdefghijklmnopqrstuvwxyzàáäåæçèéêëíðñóõöøùúüþăćčđğıłőşšůűžż";
constexpr std::u32string_view typed_as_printed = UR"(!"#$%&'()*+,-./:;<=>?@[\]^_`|~¡§¨«²´º½ß)";
static_assert(printed_caps.size() == typed_letters.size() && us_key_caps.size() == KeyboardLayout().size());

}  // namespace

bool is_character_key(Button key) {
    const auto index = static_cast<std::size_t>(key);
    return index < us_key_caps.size() && us_key_caps[index] != ' ';
}

std::string key_cap(Button key, const KeyboardLayout& layout) {
    const auto index = static_cast<std::size_t>(key);
    const char32_t typed = layout[index];
    if (const std::size_t letter = typed_letters.find(typed); letter != std::u32string_view::npos)
        return caption_source(printed_caps[letter]);
    if (typed_as_printed.find(typed) != std::u32string_view::npos) return caption_source(typed);
    return std::string(us_key_caps.substr(index, 1));
}

std::vector<std::string> all_key_caps() {
    std::vector<std::string> caps;
    for (const std::u32string_view characters : {printed_caps, typed_as_printed}) {
        for (const char32_t character : characters) caps.push_back(caption_source(character));
    }
    return caps;
}

}  // namespace bestiary::model
