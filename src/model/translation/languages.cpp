#include "model/translation/languages.h"

#include <algorithm>

#include "core/hash.h"
#include "core/text.h"

namespace bestiary::model {
namespace {

// Turns "pt-BR" into "pt_br_".
std::string comparable_tag(std::string_view tag) {
    std::string parts;
    while (!tag.empty()) parts += lower_case(take_until(tag, "-_.@")) + '_';
    return parts;
}

}  // namespace

std::size_t Language::plural_form(Number count) const {
    // gettext has no rule for fractions. In most languages they have the same form as 2.
    std::int64_t n = count.raw % Number::one != 0 ? 2 : std::abs(count.raw / Number::one);
    if (n >= millions_index) n = n % million == 0 ? millions_index : 100 + n % 100;
    return n < std::ssize(plural_forms) ? plural_forms[static_cast<std::size_t>(n)] : n != 1;
}

std::optional<LanguageId> match_language(std::span<const Language> languages, std::string_view tags) {
    std::optional<LanguageId> best;
    for (int best_score = 0; !best && !tags.empty();) {
        const std::string wanted = comparable_tag(take_until(tags, ","));
        for (LanguageId id = 0; id < languages.size(); ++id) {
            const std::string code = comparable_tag(languages[id].code);
            std::string_view parts = code;
            if (!wanted.starts_with(std::string(take_until(parts, "_")) + '_')) continue;
            int score = 0;
            while (!parts.empty())
                score += wanted.find('_' + std::string(take_until(parts, "_")) + '_') != std::string::npos ? 2 : -1;
            if (best && score <= best_score) continue;
            best = id;
            best_score = score;
        }
    }
    return best;
}

Number kept_number_of(const Language& language) { return static_cast<int>(hash_string(language.code) % 1'000'000'000); }

std::size_t plural_colon_in(std::string_view placeholder) {
    bool is_quoted = false;
    for (std::size_t at = 0; at < placeholder.size() && !is_context(placeholder); ++at) {
        is_quoted = is_quoted != (placeholder[at] == '\'');
        if (placeholder[at] == ':' && !is_quoted) return at;
    }
    return std::string_view::npos;
}

}  // namespace bestiary::model
