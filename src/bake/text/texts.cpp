#include "bake/text/texts.h"

#include <set>
#include <span>

#include "bake/text/assigned_names.h"
#include "bake/text/typesetter.h"
#include "bake/translation/message.h"
#include "bake/translation/phrase.h"
#include "language/compile.h"
#include "language/problems.h"
#include "language/rules/scope.h"
#include "language/rules/syntax.h"
#include "language/tables/key_labels.h"
#include "model/captions.h"

namespace bestiary::baker {
namespace {

using NameLists = std::map<std::string, std::vector<Located>>;

std::string with_plain_braces(const std::string& text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); i += text[i] == '{' || text[i] == '}' ? 2 : 1) plain += text[i];
    return plain;
}

constexpr std::string_view game_name_placeholder = "{game_name}";

// The built-in screens cannot know the size of a game's screen or the length of its name, so their `wrap` is set here.
void wrap_stock_titles(Node& node, int screen_width) {
    for (Node& child : node.children) wrap_stock_titles(child, screen_width);
    const Node* text = node.find("text");
    if (text == nullptr || text->text != game_name_placeholder || !is_stock(text->place) ||
        node.find("wrap") != nullptr)
        return;
    node.children.push_back({.type = Node::Type::number, .key = "wrap", .place = text->place, .number = screen_width});
}

void replace_in_texts(Node& node, const Node* name) {
    for (Node& child : node.children) replace_in_texts(child, name);
    if ((node.key != "text" && node.key != "ask") || node.text.find(game_name_placeholder) == std::string::npos) return;
    const std::string plain = name != nullptr ? with_escaped_braces(name->text) : "Bestiary";
    // The loop stops once the text is absurdly long. The typesetter reports such a text later.
    for (std::size_t at = 0; (at = node.text.find(game_name_placeholder, at)) < limits::image_side; at += plain.size())
        node.text.replace(at, game_name_placeholder.size(), plain);
    // A letter that the font lacks is then reported where the author can change it.
    if (name != nullptr && is_stock(node.place)) node.place = name->place;
}

// Returns the entries or the items of a key's value, or nothing if the key is missing.
std::span<const Node> children_of(const Node& tree, std::string_view name) {
    const Node* value = tree.find(name);
    return value != nullptr ? std::span<const Node>(value->children) : std::span<const Node>();
}

// Where a game declares its names, so that a letter which a font lacks is reported where the author can change it.
class NamePlaces {
public:
    explicit NamePlaces(const Scope& director) {
        const Package& package = director.game.package;
        for (const auto& [name, cell] : director.game.interface.text_cells)
            add({cell.source->text, cell.source->place});
        for (const Node& table : children_of(package.game, "tables")) {
            for (const Node& row : table.children) add({row.key, row.place});
        }
        add_states_and_variables(package.game);
        for (const Level& level : package.levels) {
            add_states_and_variables(level.definition);
            if (const Node* title = level.definition.find("title")) add({title->text, title->place});
            for (const InitialValueDef& given : level.initial_values) {
                if (given.value.type == Node::Type::text)
                    add_value(given.value.key, {lower_case(given.value.text), given.value.place});
            }
        }
        for (const Node& creature : package.creatures) {
            add_states_and_variables(creature);
            add({lower_case(creature.key), creature.place});
        }
        for (const Node& screen : children_of(package.game, "screens")) add({screen.key, screen.place});
        for (const Located& notice : director.symbols.notices) add(notice);
    }

    const Place& place_of(const std::string& name, const Place& otherwise) const {
        const auto found = places_.find(name);
        return found != places_.end() && !found->second.file.empty() ? found->second : otherwise;
    }

    // Returns the names that definitions and maps give to a variable at the start.
    const std::vector<Located>& initial_values(const std::string& variable) { return initial_values_[variable]; }

private:
    void add(const Located& name) { places_.try_emplace(name.text, name.place); }

    void add_value(const std::string& variable, const Located& name) {
        add(name);
        initial_values_[variable].push_back(name);
    }

    void add_states_and_variables(const Node& tree) {
        for (const Node& state : children_of(tree, "states")) add({state.key, state.place});
        for (const Node& variable : children_of(tree, "vars")) {
            if (variable.type == Node::Type::text) add_value(variable.key, {variable.text, variable.place});
            if (variable.type != Node::Type::list) continue;
            for (const Node& choice : variable.children) add_value(variable.key, {choice.text, choice.place});
        }
    }

    std::map<std::string, Place> places_;
    NameLists initial_values_;
};

// What the classes below need to set the texts of one language.
struct LanguagePass {
    LanguageId language = source_language;
    Typesetter& typesetter;
    Translator& translator;
    MessageList& messages;
    Problems& problems;
};

// Shapes the labels that key hints can show. A key hint is a placeholder that shows which key or button performs an
// action.
class LabelSetter {
public:
    LabelSetter(const Node& game, const LanguagePass& pass)
        : pass_(pass), game_(game_form().read(game, ignored_).value_or(GameDef())) {}

    // Returns the width of the hint's widest label.
    int set(const Syntax& hint, const TextUse& text) {
        set_key_caps(text.font);
        int widest = 0;
        for (const std::vector<LabelWords>& label : possible_labels(hint, game_)) {
            int width = 0;
            for (const LabelWords& part : label) width += part.key ? set_key_caps(text.font) : set_words(part, text);
            widest = std::max(widest, width);
        }
        if (text.wrap > 0 && widest > text.wrap) {
            add_warning(problems_, {text.place.file, text.place.line},
                        "a key's label in this text can be {} pixels wide, and cannot be split; raise its wrap",
                        widest);
        }
        return widest;
    }

private:
    // Shapes every key cap, and returns the widest one's width. The player's keyboard layout may put any character on a
    // key. The player may also bind any other key or button, so their labels are shaped too.
    int set_key_caps(const std::string& font) {
        const auto [entry, is_new] = widest_caps_.try_emplace(font, 0);
        if (!is_new) return entry->second;
        for (const std::string& label : labels_after_rebinding()) set_translated(font, {label});
        for (const std::string& cap : all_key_caps())
            entry->second = std::max(entry->second, typesetter_.set_label(font, cap, cap).value_or(0));
        return entry->second;
    }

    std::optional<int> set_translated(const std::string& font, const LabelWords& words) {
        const auto is_small_letter = [](char c) { return c >= 'a' && c <= 'z'; };
        // A label that starts with a small letter is an action's name, which stands on its touch button.
        const bool is_on_touch_button = words.is_touch_text || is_small_letter(words.text[0]);
        const Message message{with_escaped_braces(words.text), is_on_touch_button ? "" : key_label_context};
        // A label of capitals only, such as "A" or "L1", is printed so on the device in every country.
        if (!is_on_touch_button && std::ranges::any_of(words.text, is_small_letter))
            pass_.messages.add(message, {std::string(stock_folder) + "game.toml", 1}, "The name of a key or a button.");
        if (const Translation shown = pass_.translator.translate(message, pass_.language); !shown.place.file.empty()) {
            if (const auto width = typesetter_.set_label(font, words.text, with_plain_braces(shown.text))) return width;
            add_warning(problems_, shown.place,
                        R"(font "{0}" cannot show this label, so texts show it untranslated; add a font that can to )"
                        "the list fonts.{0}.file",
                        font);
        }
        return typesetter_.set_label(font, words.text, words.text);
    }

    int set_words(const LabelWords& words, const TextUse& text) {
        const std::optional<int> width = set_translated(text.font, words);
        if (!width && words.is_touch_text && !is_stock(text.place) && !has_errors(problems_)) {
            add_warning(problems_, {text.place.file, text.place.line},
                        R"(font "{0}" cannot show the touch button "{1}", so this text names its action instead; add )"
                        "a font that can to the list fonts.{0}.file",
                        text.font, words.text);
        }
        return width.value_or(0);
    }

    const LanguagePass& pass_;
    Typesetter& typesetter_ = pass_.typesetter;
    Problems& problems_ = pass_.problems;
    Problems ignored_;  // The compiler reports mistakes in game.toml.
    GameDef game_;
    std::map<std::string, int> widest_caps_;  // By font.
};

// Shapes the texts that the compiler has found, and each name that their placeholders can show.
class TextSetter {
public:
    TextSetter(const Scope& director, const LanguagePass& pass)
        : pass_(pass),
          game_(director.game),
          names_(director.symbols.names.all()),
          places_(director),
          assigned_(director),
          labels_(director.game.package.game, pass) {}

    void set(const TextUse& text) {
        const Result<std::vector<Placeholder>> placeholders = find_placeholders(text.source);
        std::vector<PlaceholderOptions> options;
        for (std::size_t i = 0; placeholders && i < std::min(placeholders->size(), text.placeholders.size()); ++i)
            options.push_back(set_options((*placeholders)[i], text.placeholders[i], text));
        const auto known = static_cast<std::ptrdiff_t>(problems_.size());
        const Phrase phrase(text.pieces, problems_);
        phrase.list_messages(pass_.messages);
        typesetter_.set(text.font, text.source, text.wrap, text.place, options,
                        [&](WrittenNames names) { return phrase.reword(pass_.translator, pass_.language, names); });
        const auto own = static_cast<std::ptrdiff_t>(problems_.size());
        if (own == known || is_in_po_file(problems_.back()) || !has_font(text)) return;
        // If the fault is in a cell that was written into the text, it is reported there instead.
        for (const Node* cell : text.cells) {
            const Result<Message> message = message_of(cell->text);
            if (message) typesetter_.set(text.font, message->singular, text.wrap, cell->place);
        }
        if (std::ssize(problems_) > own) problems_.erase(problems_.begin() + known, problems_.begin() + own);
    }

private:
    // Shapes the empty name, which is shown when there is no value. Only an unknown font makes that fail.
    bool has_font(const TextUse& text) { return try_name(text, ""); }

    void set_name(const std::string& font, const std::string& name, const Place& place) {
        typesetter_.set(font, name, 0, place, {}, [&](WrittenNames) {
            const Translation translation = pass_.translator.translate({name}, pass_.language);
            ShownText shown{translation.text};
            if (!translation.place.file.empty()) shown.translations = {translation};
            return shown;
        });
    }

    // Shapes a name if the font can show it. Errors are discarded, except that those in a PO file are reported if
    // `blames_translator` is true.
    bool try_name(const TextUse& text, const std::string& name, bool blames_translator = false) {
        const std::size_t known = problems_.size();
        set_name(text.font, name, text.place);
        const bool is_set = problems_.size() == known;
        if (!is_set && !(blames_translator && is_in_po_file(problems_.back()))) problems_.resize(known);
        return is_set;
    }

    PlaceholderOptions plural_options() const {
        PlaceholderOptions options{.is_plural = true};
        for (std::size_t form = 0; form < pass_.translator.form_count(pass_.language); ++form)
            options.names.push_back(plural_form_source(form));
        return options;
    }

    static bool has_braces(const std::string& name) { return name.find_first_of("{}") != std::string::npos; }

    PlaceholderOptions set_options(const Placeholder& placeholder, const PlaceholderUse& use, const TextUse& text) {
        if (placeholder.source == plural_selector) return plural_options();
        Problems ignored;  // The compiler reports syntax errors later.
        const std::optional<Syntax> tree = parse_expression({.text = placeholder.source}, ignored);
        if (!has_font(text) || !tree) return {};
        if (is_key_hint(*tree)) return {.label_width = labels_.set(*tree, text)};
        std::set<std::string> shown;
        const auto add = [&](const std::string& name, const Place& place) {
            if (has_braces(name) || !shown.insert(name).second) return;
            if (!set_names_.emplace(text.font, name).second) return;
            pass_.messages.add({name}, place);
            set_name(text.font, name, place);
        };
        for (const VariableId variable : use.variables) {
            for (const Located& name : places_.initial_values(game_.variables[static_cast<std::size_t>(variable)].name))
                add(name.text, name.place.file.empty() ? text.place : name.place);
        }
        for (const Value value : use.names) {
            const std::string& name = names_[static_cast<std::size_t>(value)];
            add(name, places_.place_of(name, text.place));
        }
        if (use.is_open) add_any_name(text, shown);
        for (const auto& [value, place] : assigned_.of(use.variables)) {
            const std::string& name = names_[static_cast<std::size_t>(value)];
            if (has_braces(name) || !assigned_names_.emplace(text.font, name).second) continue;
            pass_.messages.add({name}, places_.place_of(name, place));
            if (!set_names_.contains({text.font, name})) try_name(text, name, true);
        }
        if (!shown.empty() || use.is_open) shown.emplace();
        return {{shown.begin(), shown.end()}};
    }

    // A variable that has no list of names can be given any name of the game, though few of them ever will be. So all
    // are shaped, but a missing letter is no error. Only cells are long enough to be worth wrapping.
    void add_any_name(const TextUse& text, std::set<std::string>& shown) {
        const auto [entry, is_new] = cells_by_font_.try_emplace(text.font);
        for (std::size_t i = 0; is_new && i < names_.size(); ++i) {
            if (!has_braces(names_[i]) && try_name(text, names_[i]) &&
                game_.interface.text_cells.contains(static_cast<Value>(i)))
                entry->second.push_back(names_[i]);
        }
        if (std::ranges::count(text.placeholders, true, &PlaceholderUse::is_open) == 1)
            shown.insert(entry->second.begin(), entry->second.end());
    }

    const LanguagePass& pass_;
    const Game& game_;
    const std::vector<std::string>& names_;
    NamePlaces places_;
    AssignedNames assigned_;
    LabelSetter labels_;
    Typesetter& typesetter_ = pass_.typesetter;
    Problems& problems_ = pass_.problems;
    std::set<std::pair<std::string, std::string>> assigned_names_;  // Each with its font.
    std::set<std::pair<std::string, std::string>> set_names_;       // Each with its font.
    std::map<std::string, std::vector<std::string>> cells_by_font_;
};

// These must be spelled as in platform/web/page/saves.js.
constexpr std::array saves_dialog_texts = {
    "Saves",
    "A browser can lose what it stores. Download a save to keep it safe, or to play on another device.",
    "Download your save",
    "Download slot {slot}",
    "Nothing is saved yet.",
    "Load a file…",
    "That file was not loaded: {reason}.",
    "Close"};

// Translates the texts that are not drawn in the game's fonts: the window's title, and a page's touch buttons and its
// dialog for saves.
void translate_host_texts(const Game& game, const LanguagePass& pass, Language& language) {
    const Node& tree = game.package.game;
    const auto place_of = [&](const char* key) {
        return tree.find(key) != nullptr ? tree.find(key)->place : Place{"game.toml", 1};
    };
    const auto translated = [&](const Message& message) {
        return with_plain_braces(pass.translator.translate(message, pass.language).text);
    };
    const Message name{with_escaped_braces(game.name)};
    pass.messages.add_optional(name, place_of("name"), "The game's name. Leave it untranslated to keep it.");
    const bool has_translations = game.package.languages.size() > 1 || language.code != Language().code;
    if (has_translations) language.game_name = translated(name);
    for (const TouchButton& button : game.controls.touch_buttons) {
        const Message text{with_escaped_braces(button.text)};
        pass.messages.add(text, place_of("touch"), "A button on a touch screen. Keep it short.");
        if (has_translations) language.touch_buttons.push_back(translated(text));
    }
    if (!game.has_load) return;
    for (const char* english : saves_dialog_texts) {
        const Message text{.singular = english, .context = "page"};
        pass.messages.add_optional(text, {"stock/game.toml", 1}, "In a web page's dialog for saves.");
        if (has_translations)
            language.page_texts.push_back({english, pass.translator.translate(text, pass.language).text});
    }
}

// Adds the single characters from which the viewer builds its captions.
void set_captions(Typesetter& typesetter, Problems& problems) {
    // The built-in font lacks some of these characters, so their errors are discarded.
    const std::size_t before = problems.size();
    for (char32_t character = '!'; character <= last_caption_character; ++character)
        typesetter.set(caption_font, caption_source(character), 0, {});
    problems.resize(before);
}

// Returns a copy of what the compiler reads, without the bulk of the sounds.
Package definitions_of(const Package& package) {
    Package copy{package.game, package.creatures, package.sprites, package.tiles, package.levels};
    copy.rooms = package.rooms;
    copy.map_skins = package.map_skins;
    copy.palettes = package.palettes;
    for (const Sound& sound : package.sounds) copy.sounds.push_back({sound.name});
    copy.languages = package.languages;
    return copy;
}

}  // namespace

void fill_in_game_name(Node& game, int screen_width) {
    wrap_stock_titles(game, screen_width);
    replace_in_texts(game, game.find("name"));
}

void bake_texts(const GameAssetsDef& def, const Extensions& extensions, const GameFiles& files,
                const BakeExtras& extras, Package& package, AtlasBuilder& atlas, Problems& problems,
                const std::function<void(Scope& director)>& with_rules) {
    const bool reads_translations = extras.translation_template == nullptr && !extras.is_lone_art;
    Translator translator(def.language, reads_translations ? &files : nullptr, problems);
    Typesetter typesetter(def.fonts, def.size, files, problems);
    MessageList messages;
    package.languages = translator.languages();
    if (extras.captions) set_captions(typesetter, problems);
    const auto set_all = [&](Scope& director, Problems& compiler_problems) {
        with_rules(director);
        for (LanguageId language = 0; language < package.languages.size(); ++language) {
            if (language != source_language) typesetter.begin_next_language();
            const LanguagePass pass{language, typesetter, translator, messages, problems};
            TextSetter setter(director, pass);
            for (const TextUse& text : director.game.interface.text_uses) setter.set(text);
            translate_host_texts(director.game, pass, package.languages[language]);
        }
        if (extras.translation_template != nullptr)
            *extras.translation_template = messages.make_template(director.game.name, package.languages.front().code);
        compiler_problems.push_back({{}, "an error makes the compiler skip its remaining steps"});
    };
    // Only the compiler can tell what a placeholder or a `notify` can show, so it runs once without any shaped texts.
    // The real run, which follows the bake, reports its errors.
    (void)compile_game(definitions_of(package), extensions, {}, set_all);
    std::ranges::copy(translator.mismatches(), std::back_inserter(problems));
    limit_po_problems(problems);
    package.missing_translations = messages.find_missing(translator);
    package.shaped_texts = typesetter.finish(atlas);
}

}  // namespace bestiary::baker
