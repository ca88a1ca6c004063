#include "bake/translation/message.h"

#include <algorithm>

#include <fmt/core.h>
#include <utf8proc.h>

#include "bake/text/paragraph.h"
#include "core/text.h"
#include "model/translation/languages.h"

namespace bestiary::baker {

Result<Message> message_of(const std::string& text) {
    const Result<std::vector<Placeholder>> placeholders = find_placeholders(text);
    if (!placeholders) return Message{text};
    Message message;
    const auto append = [&](std::string_view singular, std::string_view plural) {
        message.singular += singular;
        message.plural += plural;
    };
    std::size_t copied = 0;
    for (const auto& [source, offset] : *placeholders) {
        const std::size_t colon = plural_colon_in(source);
        if (colon == std::string::npos && !is_context(source)) continue;
        const std::string before = text.substr(copied, offset - 1 - copied);
        append(before, before);
        copied = offset + source.size() + 1;
        const std::string_view inside = source;
        if (is_context(source)) {
            message.context = without_blanks(inside.substr(1));
            continue;
        }
        const std::string_view count = without_blanks(inside.substr(0, colon));
        std::string_view forms = inside.substr(colon + 1);
        if (count.empty() || std::ranges::count(forms, '|') != 1)
            return Problem{{}, R"(a plural has a count, a singular and a plural; write it like "{coins: coin|coins}")"};
        if (message.has_plural() && count != message.count) {
            return Problem{{},
                           fmt::format(R"(this text has plurals for both "{}" and "{}", but a translation can follow )"
                                       "only one count; split it into two texts",
                                       message.count, count)};
        }
        message.count = count;
        const std::string_view singular = take_until(forms, "|");
        append(without_blanks(singular), without_blanks(forms));
    }
    append(text.substr(copied), text.substr(copied));
    return message;
}

bool has_words(const std::string& text) {
    const Result<std::vector<Placeholder>> placeholders = find_placeholders(text);
    const auto paragraphs = placeholders ? split_paragraphs(text, *placeholders) : std::nullopt;
    const auto is_letter = [](char32_t character) {
        const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
        return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    };
    return paragraphs && std::ranges::any_of(*paragraphs, [&](const Paragraph& paragraph) {
               return std::ranges::any_of(paragraph.characters, is_letter);
           });
}

std::string with_escaped_braces(std::string_view text) {
    std::string escaped;
    for (const char c : text) escaped.append(c == '{' || c == '}' ? 2 : 1, c);
    return escaped;
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace bestiary::baker
