#include "bake/text/texts.h"

#include <set>
#include <span>

#include "bake/asset_search.h"
#include "bake/text/typesetter.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/tables/key_labels.h"
#include "model/captions.h"

namespace bestiary::baker {
namespace {

using NameLists = std::map<std::string, std::vector<Located>>;

std::string with_escaped_braces(const std::string& text) {
    std::string plain;
    for (const char c : text) plain.append(c == '{' || c == '}' ? 2 : 1, c);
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

// Lists, for each variable or rule word whose value is a name, all the names that it can have. For example, `state`
// maps to the names of all states.
NameLists names_by_word(const Package& package) {
    NameLists lists;
    const auto add_states_and_variables = [&](const Node& tree) {
        for (const Node& state : children_of(tree, "states")) lists["state"].push_back({state.key, state.place});
        for (const Node& variable : children_of(tree, "vars")) {
            if (variable.type == Node::Type::text) lists[variable.key].push_back({variable.text, variable.place});
            for (const Node& choice : variable.children) lists[variable.key].push_back({choice.text, choice.place});
        }
    };
    add_states_and_variables(package.game);
    for (const Level& level : package.levels) {
        add_states_and_variables(level.definition);
        for (const InitialValueDef& given : level.initial_values) {
            if (given.value.type == Node::Type::text)
                lists[given.value.key].push_back({lower_case(given.value.text), given.value.place});
        }
    }
    for (const Node& creature : package.creatures) {
        add_states_and_variables(creature);
        lists["kind"].push_back({lower_case(creature.key), creature.place});
    }
    lists["state"].push_back({"idle"});
    for (const Node& screen : entries_in(package.game, "screens"))
        lists["screen"].push_back({screen.key, line_of(screen)});
    for (const std::string& name : collision_names()) lists["tile_at"].push_back({name});
    for (const Tile& tile : package.tiles) lists["tile_at"].push_back({tile.name});
    for (auto& [word, names] : lists) {
        std::set<std::string> seen;
        std::erase_if(names, [&](const Located& name) { return !seen.insert(name.text).second; });
    }
    return lists;
}

// Returns the identifier that decides which names an expression can give. For both `hero.weapon` and `next(weapon)`,
// that is "weapon".
const std::string& last_identifier(const Syntax& tree) {
    if (tree.kind == Syntax::Kind::member) return last_identifier(tree.children[1]);
    return tree.text == "next" && !tree.children.empty() ? last_identifier(tree.children[0]) : tree.text;
}

// Shapes the labels that key hints can show. A key hint is a placeholder that shows which key or button performs an
// action.
class LabelSetter {
public:
    LabelSetter(const Node& game, Typesetter& typesetter, Problems& problems)
        : typesetter_(typesetter), problems_(problems), game_(game_form().read(game, ignored_).value_or(GameDef())) {}

    // Returns the width of the hint's widest label.
    int set(const Syntax& hint, const ElementDef& element) {
        int widest = 0;
        for (const std::vector<LabelWords>& label : possible_labels(hint, game_)) {
            int width = 0;
            for (const LabelWords& part : label)
                width += part.key ? set_key_caps(element.font_name()) : set_words(part, element);
            widest = std::max(widest, width);
        }
        if (element.wrap > 0 && widest > element.wrap) {
            add_warning(problems_, line_of(*element.text),
                        "a key's label in this text can be {} pixels wide, and cannot be split; raise its wrap",
                        widest);
        }
        return widest;
    }

private:
    // Shapes every key cap, and returns the widest one's width. The player's keyboard layout may put any character on a
    // key.
    int set_key_caps(const std::string& font) {
        const auto [entry, is_new] = widest_caps_.try_emplace(font, 0);
        if (!is_new) return entry->second;
        for (const std::string& cap : all_key_caps())
            entry->second = std::max(entry->second, typesetter_.set_label(font, cap).value_or(0));
        return entry->second;
    }

    int set_words(const LabelWords& words, const ElementDef& element) {
        const std::optional<int> width = typesetter_.set_label(element.font_name(), words.text);
        if (!width && words.is_touch_text && !is_stock(element.text->place) && !has_errors(problems_)) {
            add_warning(problems_, line_of(*element.text),
                        R"(font "{0}" cannot show the touch button "{1}", so this text names its action instead; add )"
                        "a font that can to the list fonts.{0}.file",
                        element.font_name(), words.text);
        }
        return width.value_or(0);
    }

    Typesetter& typesetter_;
    Problems& problems_;
    Problems ignored_;  // The compiler reports mistakes in game.toml.
    GameDef game_;
    std::map<std::string, int> widest_caps_;  // By font.
};

}  // namespace

void fill_in_game_name(Node& game, int screen_width) {
    wrap_stock_titles(game, screen_width);
    replace_in_texts(game, game.find("name"));
}

ShapedTexts bake_texts(const GameAssetsDef& def, const Package& package, const GameFiles& files, bool with_captions,
                       AtlasBuilder& atlas, Problems& problems) {
    Typesetter typesetter(def.fonts, def.size, files, problems);
    NameLists names = names_by_word(package);
    LabelSetter labels(package.game, typesetter, problems);
    // Shapes each name that a placeholder can show, and returns those names. The empty name is included, because it is
    // shown when there is no value.
    const auto set_names = [&](const Placeholder& placeholder, const ElementDef& element) {
        typesetter.set(element.font_name(), "", 0, element.text->place);
        PlaceholderOptions options;
        std::vector<std::string>& shown = options.names;
        Problems ignored;  // The compiler reports syntax errors later.
        const std::optional<Syntax> tree = parse_expression({.text = placeholder.source}, ignored);
        if (!tree) return options;
        if (is_key_hint(*tree)) return PlaceholderOptions{.label_width = labels.set(*tree, element)};
        for (const Located& name : names[last_identifier(*tree)]) {
            if (name.text.find_first_of("{}") != std::string::npos) continue;
            typesetter.set(element.font_name(), name.text, 0,
                           name.place.file.empty() ? element.text->place : name.place);
            shown.push_back(name.text);
        }
        if (!shown.empty()) shown.emplace_back();
        return options;
    };
    const auto set_element = [&](const ElementDef& element) {
        if (element.text == nullptr) return;
        const Result<std::vector<Placeholder>> placeholders = find_placeholders(element.text->text);
        std::vector<PlaceholderOptions> shown;
        for (std::size_t i = 0; placeholders && i < placeholders->size(); ++i)
            shown.push_back(set_names((*placeholders)[i], element));
        typesetter.set(element.font_name(), element.text->text, element.wrap, element.text->place, shown);
    };
    for (const Node* element : find_elements(package.game)) {
        set_element(peek_element_text(*element));
        if (const Node* question = element->find("ask")) set_element(message_element(*question, def.size));
    }
    for (const Node& text : children_of(package.game, "texts")) set_element(message_element(text, def.size));
    for (const Node& creature : package.creatures) {
        for (const Node& state : children_of(creature, "states")) {
            if (const Node* say = state.find("say")) set_element(speech_element(*say, def.size));
        }
    }
    if (with_captions) {
        // The built-in font lacks some of these characters, so their errors are discarded.
        const std::size_t before = problems.size();
        for (char32_t character = '!'; character <= last_caption_character; ++character)
            typesetter.set(caption_font, caption_source(character), 0, {});
        problems.resize(before);
    }
    return typesetter.finish(atlas);
}

}  // namespace bestiary::baker
