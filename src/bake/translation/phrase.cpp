#include "bake/translation/phrase.h"

#include <algorithm>

namespace bestiary::baker {

Phrase::Phrase(std::span<const std::optional<TextPiece>> pieces, Problems& problems) {
    std::size_t placeholders = 0;
    if (pieces.empty()) return;
    if (pieces.front()) {
        read(pieces, placeholders, problems);
    } else {
        // The text of `notify` is only a placeholder, which no author wrote.
        message_ = {"{name}"};
        fillings_ = {{"name"}};
    }
}

void Phrase::read(std::span<const std::optional<TextPiece>>& rest, std::size_t& placeholders, Problems& problems) {
    const auto& [source, place] = *rest.front();
    rest = rest.subspan(1);
    place_ = {place.file, place.line};
    const Result<Message> message = message_of(source);
    if (message) message_ = *message;
    for (const Problem& problem : message.problems()) problems.push_back({place_, problem.message});
    const Result<std::vector<Placeholder>> found = find_placeholders(source);
    bool has_selector = false;
    for (std::size_t i = 0; found && i < found->size(); ++i) {
        const std::string& expression = (*found)[i].source;
        has_selector |= plural_colon_in(expression) != std::string::npos;
        fillings_.push_back({std::string(without_blanks(expression))});
        if (rest.front()) {
            fillings_.back().inner = inner_.size();
            inner_.push_back(Phrase());
            inner_.back().read(rest, placeholders, problems);
        } else {
            fillings_.back().placeholder = placeholders++;
            rest = rest.subspan(1);
        }
    }
    if (!has_selector) return;
    selector_ = placeholders++;
    rest = rest.subspan(1);
}

void Phrase::list_messages(MessageList& list) const {
    list.add(message_, place_);
    for (const Phrase& inner : inner_) inner.list_messages(list);
}

ShownText Phrase::reword(Translator& translator, LanguageId language, WrittenNames names) const {
    ShownText shown;
    append_to(shown, translator, language, names);
    return shown;
}

void Phrase::append_to(ShownText& shown, Translator& translator, LanguageId language, WrittenNames names) const {
    const auto name_in = [&](std::size_t placeholder) {
        return placeholder < names.size() ? names[placeholder] : nullptr;
    };
    const auto translate = [&](const Message& message, std::size_t form) {
        Translation translation = translator.translate(message, language, form);
        if (!translation.place.file.empty()) shown.translations.push_back(translation);
        return std::move(translation.text);
    };
    std::size_t form = translator.usual_form(language);
    for (std::size_t each = 0; selector_ && name_in(*selector_) != nullptr && each < translator.form_count(language);
         ++each) {
        if (*name_in(*selector_) == plural_form_source(each)) form = each;
    }
    const std::string text = translate(message_, form);
    const Result<std::vector<Placeholder>> found = find_placeholders(text);
    std::size_t copied = 0;
    for (std::size_t i = 0; found && i < found->size(); ++i) {
        const auto& [expression, offset] = (*found)[i];
        shown.text += text.substr(copied, offset - 1 - copied);
        copied = offset + expression.size() + 1;
        const auto filling = std::ranges::find(fillings_, without_blanks(expression), &Filling::expression);
        if (filling == fillings_.end()) continue;
        if (filling->inner) {
            inner_[*filling->inner].append_to(shown, translator, language, names);
        } else if (const std::string* name = name_in(filling->placeholder)) {
            shown.text += translate({*name}, 0);
        } else {
            shown.text += "{0}";
            shown.placeholders.push_back(filling->placeholder);
        }
    }
    shown.text += text.substr(copied);
}

}  // namespace bestiary::baker
