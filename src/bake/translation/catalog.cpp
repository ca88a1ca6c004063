#include "bake/translation/catalog.h"

#include <algorithm>
#include <set>

#include "core/text.h"
#include "language/problems.h"
#include "model/text.h"

namespace bestiary::baker {
namespace {

// Returns the value of Plural-Forms. A file that was copied from a template may still have the words that stand for it.
std::string_view plural_header_in(std::string_view header) {
    while (!header.empty()) {
        std::string_view value = take_until(header, "\n");
        const bool is_it = lower_case(without_blanks(take_until(value, ":"))) == "plural-forms";
        if (is_it && value.find("INTEGER") == std::string_view::npos) return value;
    }
    return usual_plural_rule;
}

int line_of_plural_header(std::string_view bytes, int otherwise) {
    LineReader lines(bytes);
    for (std::string_view line; lines.next(line);) {
        if (line.find("\"Plural-Forms:") != std::string_view::npos) return lines.number();
    }
    return otherwise;
}

std::set<std::string> expressions_of(const std::vector<Placeholder>& placeholders) {
    std::set<std::string> expressions;
    for (const Placeholder& placeholder : placeholders) expressions.emplace(without_blanks(placeholder.source));
    return expressions;
}

}  // namespace

const PoEntry* Catalog::find(const Message& message) const {
    const auto found = entries.find(message.key());
    return found != entries.end() && !message.singular.empty() ? &found->second : nullptr;
}

bool Catalog::translates(const Message& message, const PoEntry& entry) const {
    const std::size_t needed = message.has_plural() ? plural_rule.form_count : 1;
    const auto is_empty = [](const PoString& form) { return form.text.empty(); };
    return !entry.is_fuzzy && entry.forms.size() >= needed &&
           std::ranges::none_of(std::span(entry.forms).first(needed), is_empty);
}

Catalog read_catalog(std::string_view bytes, const std::string& file, Problems& problems) {
    Catalog catalog{file, *read_plural_rule(usual_plural_rule)};
    Result<std::vector<PoEntry>> entries = read_po(bytes, file);
    if (!entries) {
        problems.push_back(entries.problems().front());
        return catalog;
    }
    if (const auto header = std::ranges::find(*entries, "", &PoEntry::id); header != entries->end()) {
        Result<PluralRule> rule = read_plural_rule(plural_header_in(header->forms.front().text));
        if (!rule) {
            problems.push_back({{file, line_of_plural_header(bytes, header->line)}, rule.problems().front().message});
            return catalog;
        }
        catalog.plural_rule = std::move(*rule);
    }
    const std::size_t form_count = catalog.plural_rule.form_count;
    for (const PoEntry& entry : *entries) {
        const auto [first, is_new] = catalog.entries.try_emplace({entry.context, entry.id}, entry);
        if (!is_new) {
            add_error(problems, {file, entry.line}, "line {} has this msgid too; remove one of the two entries",
                      first->second.line);
        } else if (!entry.is_fuzzy && entry.forms.size() > form_count && !entry.forms[form_count].text.empty()) {
            add_error(problems, {file, entry.forms[form_count].line},
                      "this entry has {} plural forms, but the file has {}; correct Plural-Forms in its header",
                      entry.forms.size(), form_count);
        }
    }
    return catalog;
}

std::optional<std::string> placeholder_mismatch(const Message& message, const std::string& translation) {
    const Result<std::vector<Placeholder>> own = find_placeholders(message.singular),
                                           given = find_placeholders(translation);
    if (!given) return given.problems().front().message;
    const std::set<std::string> wanted = own ? expressions_of(*own) : std::set<std::string>(),
                                found = expressions_of(*given);
    for (const std::string& expression : found) {
        if (!wanted.contains(expression)) {
            return fmt::format(
                "this translation has {{{}}}, which its source lacks; copy each placeholder without translating it",
                expression);
        }
    }
    for (const std::string& expression : wanted) {
        // A plural form may spell its count out, as in "one coin".
        if (!found.contains(expression) && expression != message.count)
            return fmt::format("this translation lacks {{{}}}, which its source has; add it", expression);
    }
    return std::nullopt;
}

}  // namespace bestiary::baker
