#include "bake/dialogue/dialogue.h"

#include <algorithm>

#include "bake/asset_search.h"
#include "bake/compose/merge.h"
#include "bake/dialogue/yarn_compiler.h"
#include "bake/toml_tree.h"
#include "bake/translation/message.h"
#include "language/keys/forms.h"
#include "language/keys/interface_art.h"
#include "language/problems.h"
#include "model/dialogue/dialogue.h"

namespace bestiary::baker {
namespace {

// Returns the entry that a path of keys leads to, or null.
Node* entry_at(Node& tree, std::initializer_list<std::string_view> path) {
    Node* found = &tree;
    for (const std::string_view key : path) found = found != nullptr ? entry_of(*found, key) : nullptr;
    return found;
}

// Calls `visit` for each element of the dialogue box, including the members of groups.
template <typename Visit>
void each_box_element(Node& game, Visit visit) {
    for (const char* name : {"show", "menu"}) {
        Node* list = entry_at(game, {"screens", "dialogue", name});
        if (list == nullptr) continue;
        for (Node& element : list->children) {
            visit(element);
            if (Node* members = entry_of(element, "elements")) std::ranges::for_each(members->children, visit);
        }
    }
}

// Without any portrait the table of speakers has no such column, so the box must not ask for it.
void drop_portraits(Node& game) {
    each_box_element(game, [](Node& element) {
        std::erase_if(element.children, [](const Node& key) { return key.text == "speaker.portrait"; });
    });
}

// The generated rules rely on what stock/dialogue.toml declares, so game.toml must have left that as it is.
bool keeps_stock_dialogue(Node& game, Problems& problems) {
    const std::size_t known_problems = problems.size();
    for (const Node* table : {entry_of(game, "vars"), entry_of(game, "define"), entry_of(game, "tables"),
                              entry_at(game, {"screens", "dialogue"})}) {
        if (table != nullptr && table->type != Node::Type::table)
            wrong_form(*table, "a table, in a game that has dialogue", problems);
    }
    const auto refuse = [&](const Node* own, const char* fix) {
        if (own != nullptr && !is_stock(own->place))
            add_error(problems, line_of(*own), R"(the name "{}" belongs to the dialogue; {})", own->key, fix);
    };
    for (const Node& variable : entries_in(game, "vars")) {
        if (variable.key == "speaker" || variable.key.starts_with(dialogue_prefix)) refuse(&variable, "rename it");
    }
    refuse(entry_at(game, {"tables", "dialogue_choices"}), "rename this table");
    refuse(entry_at(game, {"tables", "speakers"}), "write [speakers] in place of [tables.speakers]");
    refuse(game.find("dialogue"), "to restyle the box, use screens.dialogue");
    return problems.size() == known_problems;
}

// Makes the row for one speaker. Every row has a name, a colour and a voice, so that the box can always ask for them.
Node speaker_row(const Located& speaker, const Node* given, Problems& problems) {
    const std::string name = with_escaped_braces(speaker.text);
    Node row{.key = speaker.text,
             .place = speaker.place,
             .children = {text_node("name", speaker.place, name), text_node("color", speaker.place, "#ffe070"),
                          text_node("voice", speaker.place, "none")}};
    if (given == nullptr) return row;
    if (given->type != Node::Type::table) wrong_form(*given, R"(a table, such as { color = "#80c0ff" })", problems);
    for (const Node& cell : given->children) {
        if (cell.key == "color") form::color().read(cell, problems);
        if (cell.key == "name" || cell.key == "voice") form::text().read(cell, problems);
        if (Node* usual = entry_of(row, cell.key)) {
            *usual = cell;
        } else if (cell.key == "portrait") {
            row.children.push_back(cell);
        } else {
            report_unknown_key(cell, {"name", "portrait", "color", "voice"}, problems);
        }
    }
    return row;
}

// Whether adding, removing or changing one letter, or swapping two neighbours, turns one name into the other.
bool differ_by_a_typo(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    while (!a.empty() && !b.empty() && a.back() == b.back()) {
        a.remove_suffix(1);
        b.remove_suffix(1);
    }
    const bool is_swap = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
    // "Guard1" and "Guard2" are two speakers.
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    return (is_swap || std::max(a.size(), b.size()) == 1) && std::ranges::none_of(a, is_digit) &&
           std::ranges::none_of(b, is_digit);
}

// Warns of each speaker that game.toml does not list, if its name is one typo away from a likelier one. That is a
// listed speaker with at least as many lines or, for a speaker with a single line, any that has more.
void warn_of_misspelt_speakers(const std::vector<Located>& speakers, const std::map<std::string, int>& line_counts,
                               const std::map<std::string, const Node*>& listed, Problems& problems) {
    constexpr std::size_t most_speakers = 1024, shortest_name = 3;
    if (speakers.size() > most_speakers) return;
    for (const Located& speaker : speakers) {
        if (listed.contains(lower_case(speaker.text))) continue;
        const int own = line_counts.at(speaker.text);
        const auto meant = std::ranges::find_if(speakers, [&](const Located& other) {
            if (other.text.size() < shortest_name || !differ_by_a_typo(speaker.text, other.text)) return false;
            const int lines = line_counts.at(other.text);
            return listed.contains(lower_case(other.text)) ? lines >= own : own == 1 && lines > 1;
        });
        if (meant == speakers.end()) continue;
        add_warning(problems, {speaker.place.file, speaker.place.line},
                    R"(the speaker "{0}" may be misspelt; did you mean "{1}"? If not, add "{0}" = {{}} to [speakers])",
                    speaker.text, meant->text);
    }
}

// `speakers` has an entry for each line.
void add_speakers(std::vector<Located> speakers, Node& game, Problems& problems) {
    std::map<std::string, int> line_counts;
    for (Located& line : std::exchange(speakers, {})) {
        if (++line_counts[line.text] == 1) speakers.push_back(std::move(line));
    }
    const std::vector<Node> given = entries_in(game, "speakers");
    if (const Node* table = game.find("speakers"); table != nullptr && table->type != Node::Type::table)
        wrong_form(*table, "a table of speakers", problems);
    std::erase_if(game.children, [](const Node& entry) { return entry.key == "speakers"; });
    std::vector<std::string> names;
    std::map<std::string, const Node*> unused;
    for (const Node& entry : given) unused[lower_case(entry.key)] = &entry;
    const std::map<std::string, const Node*> by_name = unused;
    warn_of_misspelt_speakers(speakers, line_counts, by_name, problems);
    // A table needs a row.
    if (speakers.empty()) speakers.push_back({"none", {"stock/dialogue.toml", 1}});
    Node table{.key = "speakers", .place = speakers.back().place};
    bool has_portrait = false;
    for (const Located& speaker : speakers) {
        const auto entry = by_name.find(lower_case(speaker.text));
        table.children.push_back(speaker_row(speaker, entry != by_name.end() ? entry->second : nullptr, problems));
        has_portrait |= table.children.back().find("portrait") != nullptr;
        unused.erase(lower_case(speaker.text));
        names.push_back(speaker.text);
    }
    for (const auto& [name, entry] : unused)
        add_warning(problems, line_of(*entry), R"(no line has the speaker "{}"{})", entry->key,
                    suggestion(entry->key, names));
    entry_of(game, "tables")->children.push_back(std::move(table));
    if (!has_portrait) drop_portraits(game);
}

const Sprite* sprite_of_node(const Node* art, const Package& package) {
    if (art == nullptr || art->type != Node::Type::number) return nullptr;
    const std::int64_t index = art->number.raw / Number::one;
    return index >= 0 && index < std::ssize(package.sprites) ? &package.sprites[static_cast<std::size_t>(index)]
                                                             : nullptr;
}

// Returns the border of a panel as it is drawn, or nothing if there is no panel.
std::optional<int> drawn_border(const Node* panel, const Package& package) {
    if (panel == nullptr || is_false(*panel)) return std::nullopt;
    const Sprite* art = sprite_of_node(panel->type == Node::Type::table ? panel->find("sprite") : panel, package);
    if (art == nullptr) return 0;
    return peek(*panel, "border", form::whole(0, 1024)).value_or(default_border(art->figure)) *
           peek(*panel, "scale", form::whole(1, 16)).value_or(1);
}

Size largest_portrait(Package& package) {
    Size largest;
    for (const Node& row : entries_in(*package.game.find("tables"), "speakers")) {
        if (const Sprite* art = sprite_of_node(row.find("portrait"), package))
            largest = {std::max(largest.width, art->figure.width), std::max(largest.height, art->figure.height)};
    }
    return largest;
}

}  // namespace

std::vector<std::string> find_yarn_files(const GameFiles& files) {
    std::vector<std::string> found, folders{"dialogue"};
    // A link can lead back to a folder that has been listed.
    std::set<std::filesystem::path> listed{files.real_path_on_disk("")};
    for (std::size_t i = 0; i < folders.size(); ++i) {
        const std::string folder = folders[i];
        const std::filesystem::path real = files.real_path_on_disk(folder);
        if (!real.empty() && !listed.insert(real).second) continue;
        for (const std::string& name : files.list(folder)) {
            if (lower_case(name).ends_with(".yarn")) found.push_back(path_from(folder, name));
        }
        for (const std::string& name : files.list_folders(folder)) folders.push_back(path_from(folder, name));
    }
    return found;
}

bool add_dialogue(const GameFiles& files, Node& game, Problems& problems) {
    const std::vector<std::string> paths = find_yarn_files(files);
    if (paths.empty()) return true;
    if (!keeps_stock_dialogue(game, problems) || entry_at(game, {"vars", "dialogue.node"}) == nullptr) {
        drop_portraits(game);
        return false;
    }
    Problems found;
    std::vector<YarnNode> nodes;
    int lines_left = limits::dialogue_lines;
    for (const std::string& path : paths) {
        const std::optional<std::string> text = files.read({path, {path}}, found, limits::text_bytes);
        if (text && lines_left >= 0) parse_yarn(*text, path, nodes, lines_left, found);
    }
    // After an error, a stand-in without any node is compiled, so that the stock box still has all that it names.
    Node compiled = game;
    std::vector<Located> speakers;
    if (!has_errors(found)) speakers = compile_yarn(nodes, compiled, found);
    const bool is_valid = !has_errors(found);
    if (is_valid) {
        game = std::move(compiled);
    } else {
        compile_yarn({}, game, found);
        std::erase_if(game.children, [](const Node& entry) { return entry.key == "speakers"; });
    }
    add_speakers(is_valid ? std::move(speakers) : std::vector<Located>(), game, found);
    std::ranges::move(found, std::back_inserter(problems));
    return is_valid;
}

void fit_dialogue_box(Package& package, Size screen) {
    if (package.game.find("dialogue") == nullptr || entry_at(package.game, {"tables", "speakers"}) == nullptr) return;
    const int unit = spacing_unit(screen);
    const Size portrait = largest_portrait(package);
    const std::optional<int> frame = drawn_border(entry_at(package.game, {"screens", "dialogue", "panel"}), package);
    const int room = screen.width - 2 * (3 * unit + (frame ? *frame + 2 * unit : 0));
    each_box_element(package.game, [&](Node& element) {
        const Node* text = element.find("text");
        if (text == nullptr || element.find("wrap") != nullptr) return;
        const Place place = text->place;
        if (text->text.find("choice_text(") != std::string::npos)
            element.children.push_back(number_node("wrap", place, std::max(room * 3 / 4, 1)));
        if (text->text.find("spoken_line") == std::string::npos) return;
        const std::optional<int> border = drawn_border(element.find("panel"), package);
        const Number scale = peek(element, "scale", form::number(0, 64)).value_or(1);
        const auto scaled = [&](int side) {
            return element.find("icon") != nullptr ? (scale * side).to_fixed().floor() : 0;
        };
        const std::optional<Size> given = peek(element, "area", form::size(8192));
        const Size area = given.value_or(Size{std::max(room - (border ? 2 * std::max(4 * unit, *border + unit) : 0), 1),
                                              std::max(screen.height / 5, scaled(portrait.height))});
        const int beside = scaled(portrait.width) > 0 ? scaled(portrait.width) + unit : 0;
        element.children.push_back(number_node("wrap", place, std::max(area.width - beside, area.width / 4 + 1)));
        if (element.find("area") != nullptr) return;
        element.children.push_back(
            {.type = Node::Type::list,
             .key = "area",
             .place = place,
             .children = {number_node("area", place, area.width), number_node("area", place, area.height)}});
    });
}

void check_conversations(const Package& package, Problems& problems) {
    const Node* baked = package.game.find("dialogue");
    if (baked == nullptr || baked->children.empty()) return;
    const Node& titles = baked->children.front();
    const auto check = [&](const Node& creature, const Node* title) {
        if (title == nullptr || title->type != Node::Type::text || title->text == "none" ||
            std::ranges::count(items_of(creature.find("tags")), "talkable", &Node::text) == 0 ||
            titles.find(title->text) != nullptr || titles.find(lower_case(title->text)) != nullptr)
            return;
        std::vector<std::string> known;
        for (const Node& name : items_of(package.game.find("vars")->find("dialogue.node"))) known.push_back(name.text);
        std::erase(known, "");
        add_error(problems, line_of(*title), "no node \"{}\"{}", title->text, suggestion(title->text, known));
    };
    for (const Node& creature : package.creatures) {
        if (const Node* vars = creature.find("vars")) check(creature, vars->find("conversation"));
    }
    each_map(package, [&](const Level& level) {
        for (const InitialValueDef& given : level.initial_values) {
            if (given.value.key == "conversation")
                check(package.creatures[level.placements[given.placement].kind], &given.value);
        }
    });
}

}  // namespace bestiary::baker
