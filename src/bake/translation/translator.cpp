#include "bake/translation/translator.h"

#include <algorithm>
#include <tuple>

#include "bake/stock.h"
#include "bake/translation/language_codes.h"
#include "language/keys/forms.h"
#include "language/problems.h"

namespace bestiary::baker {

Translator::Translator(const std::optional<Located>& source, const GameFiles* files, Problems& problems)
    : problems_(problems) {
    std::optional<std::string> code = source ? standard_language_code(source->text) : Language().code;
    if (!code) {
        add_error(problems, {source->place.file, source->place.line},
                  R"("{:.40}" is not the code of a language; write one like "en" or "pt_BR")", source->text);
        code = Language().code;
    }
    if (files != nullptr) read_game_files(*files);
    add_locale(*code);
    for (const auto& [other, catalog] : own_) {
        if (other != *code) add_locale(other);
    }
}

void Translator::read_game_files(const GameFiles& files) {
    for (const std::string& name : files.list(translations_folder)) {
        if (!lower_case(name).ends_with(".po")) continue;
        const Place place{path_from(translations_folder, name)};
        const std::optional<std::string> code = standard_language_code(name.substr(0, name.size() - 3));
        if (!code) {
            add_warning(problems_, place, "this file is not used; name it after its language, as in fr.po or pt_BR.po");
        } else if (own_.contains(*code)) {
            add_error(problems_, place, "{} is for the same language; remove one of the two", own_[*code].file);
        } else if (own_.size() + 1 == limits::languages) {
            add_error(problems_, place, "a game can have at most {} translations", limits::languages - 1);
            return;
        } else if (const std::optional<std::string> bytes = files.read({place.file, place}, problems_, max_po_bytes)) {
            own_[*code] = read_catalog(*bytes, place.file, problems_);
        }
    }
}

void Translator::add_locale(const std::string& code) {
    Locale& locale = locales_.emplace_back(Locale{{.code = code, .is_right_to_left = is_written_right_to_left(code)}});
    std::vector<const Catalog*> stock;
    for (std::string each = code; !each.empty(); each = parent_language(each)) {
        if (const auto own = own_.find(each); own != own_.end()) locale.catalogs.push_back(&own->second);
        const auto file = stock_files().find(path_from(translations_folder, each + ".po"));
        if (file == stock_files().end()) continue;
        if (!stock_.contains(each))
            stock_[each] = read_catalog(file->second, std::string(stock_folder) + file->first, problems_);
        stock.push_back(&stock_[each]);
    }
    locale.catalogs.insert(locale.catalogs.end(), stock.begin(), stock.end());

    // A message may come from any of the catalogs or from the source, and each has its own plural rule. So two counts
    // share a form only if all those rules agree.
    locale.counts = {1};
    std::vector<std::uint8_t>& forms = locale.language.plural_forms;
    bool is_usual = true;
    for (std::size_t count = 0; count <= millions_index; ++count) {
        const auto is_alike = [&](std::size_t other) {
            return (count == 1) == (other == 1) && std::ranges::all_of(locale.catalogs, [&](const Catalog* catalog) {
                       return catalog->plural_rule.forms[count] == catalog->plural_rule.forms[other];
                   });
        };
        forms.push_back(
            static_cast<std::uint8_t>(std::ranges::find_if(locale.counts, is_alike) - locale.counts.begin()));
        if (forms.back() == locale.counts.size()) locale.counts.push_back(count);
        is_usual = is_usual && forms.back() < 2;
    }
    if (is_usual) forms.clear();
}

std::vector<Language> Translator::languages() const {
    std::vector<Language> all;
    for (const Locale& locale : locales_) all.push_back(locale.language);
    return all;
}

const Catalog* Translator::own_catalog(LanguageId language) const {
    const auto found = own_.find(code_of(language));
    return found != own_.end() ? &found->second : nullptr;
}

const Catalog* Translator::catalog_for(const Message& message, LanguageId language) const {
    for (const Catalog* catalog : locales_[language].catalogs) {
        const PoEntry* entry = catalog->find(message);
        if (entry != nullptr && catalog->translates(message, *entry)) return catalog;
    }
    return nullptr;
}

bool Translator::has_translation(const Message& message, LanguageId language) const {
    return catalog_for(message, language) != nullptr ||
           (message.singular == language_name_source && native_language_name(code_of(language)));
}

Translation Translator::translate(const Message& message, LanguageId language, std::size_t form) {
    const std::size_t count = locales_[language].counts[form];
    const Catalog *catalog = catalog_for(message, language), *own = own_catalog(language);
    // A language cannot take its name from the one that it falls back to, or the two would look alike in a menu.
    if (message.singular == language_name_source && (catalog == nullptr || catalog != own)) {
        const Place place{own != nullptr ? own->file : "game.toml", 1};
        return {native_language_name(code_of(language)).value_or(code_of(language)), place, true};
    }
    if (catalog != nullptr) {
        const PoString& found =
            catalog->find(message)->forms[message.has_plural() ? catalog->plural_rule.forms[count] : 0];
        const Place place{catalog->file, found.line};
        const std::optional<std::string> mismatch = placeholder_mismatch(message, found.text);
        if (!mismatch) return {found.text, place, is_stock(place)};
        if (reported_.insert(&found).second) mismatches_.push_back({place, *mismatch});
    }
    return {message.has_plural() && count != 1 ? message.plural : message.singular};
}

bool is_in_po_file(const Problem& problem) { return lower_case(problem.place.file).ends_with(".po"); }

void limit_po_problems(Problems& problems) {
    constexpr std::size_t max_for_each_file = 10;
    std::map<std::string, std::set<std::tuple<bool, int, std::string>>> by_file;
    for (const Problem& problem : problems) {
        if (is_in_po_file(problem))
            by_file[problem.place.file].emplace(problem.warning, problem.place.line, problem.message);
    }
    std::erase_if(problems, is_in_po_file);
    for (const auto& [file, found] : by_file) {
        std::size_t left = found.size();
        for (const auto& [is_warning, line, message] : found) {
            const bool is_last = found.size() - left == max_for_each_file && left > 1;
            problems.push_back({{file, line},
                                is_last ? fmt::format("{} more problems in this file are not listed", left) : message,
                                is_warning});
            if (is_last) break;
            --left;
        }
    }
}

}  // namespace bestiary::baker
