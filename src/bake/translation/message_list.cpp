#include "bake/translation/message_list.h"

#include <algorithm>

#include "bake/translation/language_codes.h"
#include "language/keys/forms.h"
#include "language/problems.h"
#include "language/rules/syntax.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_references = 10;
constexpr std::size_t max_missing_named = 5;

std::string reference_to(const std::tuple<bool, std::string, int>& place) {
    std::string file(without_outside_folders(std::get<std::string>(place)));
    std::ranges::replace(file, '\n', ' ');
    return fmt::format("{}:{}", file, std::max(std::get<int>(place), 1));
}

// gettext's tools can check a translation's placeholders if each is a plain name, as in Python's format strings.
bool has_only_plain_placeholders(const std::string& text) {
    const Result<std::vector<Placeholder>> found = find_placeholders(text);
    const auto is_plain = [](const Placeholder& one) {
        return is_plain_name(one.source) && std::ranges::none_of(one.source, [](char c) { return (c & 0x80) != 0; });
    };
    return found && !found->empty() && std::ranges::all_of(*found, is_plain);
}

std::string start_of(std::string_view text) {
    constexpr int max_characters = 50;
    std::string_view rest = text.substr(0, text.find('\n'));
    std::string start;
    for (int i = 0; i < max_characters && !rest.empty(); ++i) {
        start += first_character(rest);
        rest.remove_prefix(first_character(rest).size());
    }
    return start.size() < text.size() ? start + "…" : start;
}

}  // namespace

void MessageList::add(const Message& message, const Place& place, const std::string& note) {
    if (!has_words(message.singular)) return;
    Item& item = items_[message.key()];
    if (!item.message.has_plural()) item.message = message;
    item.places.emplace(is_stock(place), place.file, place.line);
    if (!note.empty()) item.note = note;
    if (message.singular == language_name_source)
        item.note = "Write your language's own name for itself, such as Deutsch.";
}

void MessageList::add_optional(const Message& message, const Place& place, const std::string& note) {
    add(message, place, note);
    if (const auto found = items_.find(message.key()); found != items_.end()) found->second.is_optional = true;
}

std::vector<const MessageList::Item*> MessageList::in_order() const {
    std::vector<const Item*> ordered;
    for (const auto& [key, item] : items_) ordered.push_back(&item);
    std::ranges::stable_sort(ordered,
                             [](const Item* a, const Item* b) { return *a->places.begin() < *b->places.begin(); });
    return ordered;
}

TranslationTemplate MessageList::make_template(const std::string& game_name, const std::string& source_code) const {
    std::string name = game_name.substr(0, game_name.find_first_of("\r\n"));
    // It has no date, so that it changes only when the texts do.
    const std::string header = fmt::format(
        "X-Generator: Bestiary\nProject-Id-Version: {}\nPO-Revision-Date: YEAR-MO-DA HO:MI+ZONE\nLast-Translator: \n"
        "Language-Team: \nLanguage: \nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
        "Content-Transfer-Encoding: 8bit\nPlural-Forms: nplurals=INTEGER; plural=EXPRESSION;\nX-Source-Language: {}\n",
        name, source_code);
    std::string out = "# Copy each {placeholder} as it is. You can change their order.\n#, fuzzy\nmsgid \"\"\nmsgstr " +
                      po_quoted(header) + '\n';
    for (const Item* item : in_order()) {
        const Message& message = item->message;
        out += '\n';
        if (!item->note.empty()) out += "#. " + item->note + '\n';
        std::size_t references = 0;
        for (const auto& place : item->places) {
            if (references++ < max_references) out += "#: " + reference_to(place) + '\n';
        }
        if (has_only_plain_placeholders(message.singular) && !message.has_plural()) out += "#, python-brace-format\n";
        if (!message.context.empty()) out += "msgctxt " + po_quoted(message.context) + '\n';
        out += "msgid " + po_quoted(message.singular) + '\n';
        out += message.has_plural() ? "msgid_plural " + po_quoted(message.plural) + "\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n"
                                    : "msgstr \"\"\n";
    }
    return {std::move(out), static_cast<int>(items_.size())};
}

Problems MessageList::find_missing(const Translator& translator) const {
    Problems warnings;
    const std::vector<const Item*> items = in_order();
    for (LanguageId language = 1; language < translator.languages().size(); ++language) {
        const Catalog& catalog = *translator.own_catalog(language);
        const std::string base = base_language(translator.code_of(language));
        std::size_t missing = 0;
        for (const Item* item : items) {
            const Message& message = item->message;
            // A regional variant of a text's own language needs to translate only what differs.
            const std::string written_in =
                item->is_only_stock() ? Language().code : translator.code_of(source_language);
            if (item->is_optional || base == base_language(written_in) ||
                translator.has_translation(message, language) || ++missing > max_missing_named)
                continue;
            const PoEntry* entry = catalog.find(message);
            const char* why =
                entry == nullptr  ? "is not in this file; run `bestiary strings`, and merge text/game.pot into it"
                : entry->is_fuzzy ? "is marked fuzzy, so its translation is not used; check it, and remove the mark"
                : !entry->forms.front().text.empty() ? "lacks some of its plural forms"
                                                     : "is not translated";
            add_warning(warnings, {catalog.file, entry != nullptr ? entry->line : 1}, R"("{}" ({}) {})",
                        start_of(message.singular), reference_to(*item->places.begin()), why);
        }
        if (missing > max_missing_named) {
            add_warning(warnings, {catalog.file, 1}, "in all, {} of the game's {} texts are not translated", missing,
                        items.size());
        }
    }
    return warnings;
}

}  // namespace bestiary::baker
