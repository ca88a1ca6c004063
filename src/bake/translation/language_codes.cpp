#include "bake/translation/language_codes.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"

namespace bestiary::baker {

std::optional<std::string> standard_language_code(std::string_view text) {
    constexpr std::size_t max_length = 35, max_part_length = 10;
    if (text.empty() || text.size() > max_length) return std::nullopt;
    std::string code;
    while (!text.empty()) {
        std::string part = lower_case(take_until(text, "-_@"));
        const auto fits = [&](char c) { return (c >= 'a' && c <= 'z') || (!code.empty() && c >= '0' && c <= '9'); };
        if (part.size() < 2 || part.size() > (code.empty() ? 3 : max_part_length) || !std::ranges::all_of(part, fits))
            return std::nullopt;
        // A region has two letters, which are capitals, and a script has four, of which the first is.
        const std::size_t capitals = code.empty() ? 0 : part.size() == 2 ? 2 : part.size() == 4 ? 1 : 0;
        for (std::size_t i = 0; i < capitals; ++i) part[i] -= part[i] >= 'a' ? 'a' - 'A' : 0;
        code += (code.empty() ? "" : "_") + part;
    }
    return code;
}

std::string parent_language(const std::string& code) {
    const std::size_t last = code.rfind('_');
    return last == std::string::npos ? "" : code.substr(0, last);
}

std::optional<std::string> native_language_name(const std::string& code) {
    // clang-format off
    static const std::map<std::string, std::string> names = {
        {"ar", "العربية"}, {"bg", "Български"}, {"ca", "Català"}, {"cs", "Čeština"}, {"da", "Dansk"}, {"de", "Deutsch"},
        {"el", "Ελληνικά"}, {"en", "English"}, {"eo", "Esperanto"}, {"es", "Español"}, {"fa", "فارسی"}, {"fi", "Suomi"},
        {"fr", "Français"}, {"he", "עברית"}, {"hi", "हिन्दी"}, {"hr", "Hrvatski"}, {"hu", "Magyar"},
        {"id", "Bahasa Indonesia"}, {"it", "Italiano"}, {"ja", "日本語"}, {"ko", "한국어"}, {"nb", "Norsk bokmål"},
        {"nl", "Nederlands"}, {"pl", "Polski"}, {"pt", "Português"}, {"ro", "Română"}, {"ru", "Русский"},
        {"sk", "Slovenčina"}, {"sv", "Svenska"}, {"th", "ไทย"}, {"tr", "Türkçe"}, {"uk", "Українська"},
        {"vi", "Tiếng Việt"}, {"zh", "中文"},
    };
    // clang-format on
    const std::string base = base_language(code);
    const auto found = names.find(base);
    if (found == names.end()) return std::nullopt;
    return code == base ? found->second : found->second + " (" + code.substr(base.size() + 1) + ")";
}

bool is_written_right_to_left(const std::string& code) {
    static const std::set<std::string> bases = {"ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi"};
    return bases.contains(base_language(code)) || code.find("_Arab") != std::string::npos;
}

}  // namespace bestiary::baker
