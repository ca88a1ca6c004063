#include "bake/compose/options_screens.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/compose/merge.h"
#include "bake/toml_tree.h"
#include "language/keys/forms.h"
#include "language/problems.h"
#include "language/rules/syntax.h"
#include "language/tables/interface.h"

namespace bestiary::baker {
namespace {

bool text_has(std::string text, std::string_view words) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\''; });
    return text.find(words) != std::string::npos;
}

// Whether a rule or another value anywhere in the tree has these words. The texts that are shown do not count.
bool tree_has(const Node& tree, std::string_view words) {
    return (tree.key != "text" && text_has(tree.text, words)) ||
           std::ranges::any_of(tree.children, [&](const Node& child) { return tree_has(child, words); });
}

bool inherits_items(const Node& tree) {
    return tree.text == "..." || std::ranges::any_of(tree.children, inherits_items);
}

bool opens_options(const Node& tree) { return tree_has(tree, "open(options)"); }

bool has_file_that_opens_options(const GameFiles& files, const std::string& folder) {
    return std::ranges::any_of(files.list(folder), [&](const std::string& name) {
        Problems reported_when_baked;
        return lower_case(name).ends_with(".toml") &&
               text_has(files.read({folder + "/" + name}, reported_when_baked, limits::text_bytes).value_or(""),
                        "open(options)");
    });
}

// A screen that the game both opens and closes by itself, and that asks to inherit nothing, needs no stock one.
bool is_whole_screen(const Node& options, const Node& game, const GameFiles& files) {
    return tree_has(options, "close") && !inherits_items(options) &&
           (opens_options(game) || has_file_that_opens_options(files, "creatures") ||
            has_file_that_opens_options(files, "levels"));
}

bool is_essential_setting(const Node& item) {
    return tree_has(item, "_volume") || tree_has(item, "look_speed") || tree_has(item, "invert_y") ||
           tree_has(item, "language");
}

// One input action of one player, as the list of controls names it.
struct ControlItem {
    std::string action;
    Located label;
};

// Returns the actions that a player can rebind, in the order in which they are listed.
std::vector<Action> actions_to_list(const Game& game, int player) {
    const Controls& controls = game.controls;
    const bool steers = std::ranges::any_of(game.kinds, [](const Kind& kind) { return kind.uses.steers; }) ||
                        std::ranges::count(game.expressions, ExprOp::steering, &Expr::op) > 0;
    const auto is_used = [&](Action action) { return (controls.used & PlayerInput::bit(action)) != 0; };
    using enum Action;
    std::vector<Action> actions;
    for (const Action action : {up, down, left, right, strafe_left, strafe_right}) {
        if (is_used(action) || (steers && (action <= down || game.view == View::first_person)))
            actions.push_back(action);
    }
    for (const Action action : {jump, attack, confirm}) {
        if (is_used(action)) actions.push_back(action);
    }
    // An action that the game has added is listed even if no rule uses it, because its C++ may.
    for (std::size_t added = static_cast<std::size_t>(strafe_right) + 1; added < controls.actions.size(); ++added)
        actions.push_back(static_cast<Action>(added));
    if (is_used(pause) && player == 0) actions.push_back(pause);
    return actions;
}

// Returns what an action is called unless `action_names` says otherwise: "strafe_left" is "Strafe left".
std::string usual_label(std::string name, View view) {
    if (view == View::first_person) {
        if (name == "up" || name == "down") return name == "up" ? "Forward" : "Backward";
        if (name == "left" || name == "right") return "Turn " + name;
    }
    // "Left: Left" would not say which is the action and which is the key.
    if (name == "up" || name == "down" || name == "left" || name == "right") return "Move " + name;
    std::ranges::replace(name, '_', ' ');
    if (name[0] >= 'a' && name[0] <= 'z') name[0] -= 'a' - 'A';
    return name;
}

void check_action_names(const Node& names, const Controls& controls, Problems& problems) {
    if (names.type != Node::Type::table) return (void)wrong_form(names, "a table", problems);
    for (const Node& name : names.children) {
        if (std::ranges::count(controls.actions, name.key) == 0) {
            const std::string fix = suggestion(name.key, controls.actions);
            add_error(problems, line_of(name), "no action \"{}\"{}", name.key,
                      fix.empty() ? "; add it to controls" : fix);
        } else if (name.type != Node::Type::text && !is_false(name)) {
            wrong_form(name, "text, or false", problems);
        }
    }
}

// Returns the items of each player. `names` is the key `action_names`, or null.
std::vector<std::vector<ControlItem>> list_controls(const Game& game, const Node* names) {
    std::vector<std::vector<ControlItem>> players;
    for (int player = 0; player < game.players; ++player) {
        std::vector<ControlItem>& items = players.emplace_back();
        for (const Action action : actions_to_list(game, player)) {
            const std::string& name = game.controls.actions[static_cast<std::size_t>(action)];
            const Node* given = names != nullptr ? names->find(name) : nullptr;
            if (!is_plain_name(name) || (given != nullptr && is_false(*given))) continue;
            items.push_back(
                {name, given != nullptr ? Located{given->text, given->place} : Located{usual_label(name, game.view)}});
        }
    }
    return players;
}

// Returns a group with the keys of `pattern`, whose members are the items of one player, counted from 1.
Node group_of(const Node& pattern, const std::vector<ControlItem>& items, std::size_t player, bool names_player) {
    Node group = pattern, members{.type = Node::Type::list, .key = "elements", .place = pattern.place};
    std::erase_if(group.children, [](const Node& key) { return key.key == "each" || key.key == "elements"; });
    // The rules count as the engine's own, so that no word of the game's can hide `rebind`.
    const Place place = is_stock(pattern.place) ? pattern.place : Place{std::string(stock_folder) + "game.toml", 1};
    for (const auto& [action, label] : items) {
        const std::string text = names_player
                                     ? fmt::format("P{0} {1}: {{key({2}, player = {0})}}", player, label.text, action)
                                     : fmt::format("{}: {{key({})}}", label.text, action);
        members.children.push_back(
            {.key = "elements",
             .place = place,
             .children = {text_node("text", label.place.file.empty() ? place : label.place, text),
                          text_node("do", place, fmt::format("rebind({}, {})", action, player))}});
    }
    group.children.push_back(std::move(members));
    return group;
}

}  // namespace

void add_vertical_look(Node& stock, Node vertical_look) {
    const auto menu_of = [](Node& game) -> std::vector<Node>& {
        return entry_of(*entry_of(*entry_of(game, "screens"), "options"), "menu")->children;
    };
    std::vector<Node>& menu = menu_of(stock);
    std::vector<Node>& added = menu_of(vertical_look);
    const auto look_speed = std::ranges::find_if(menu, [](const Node& item) { return tree_has(item, "look_speed"); });
    menu.insert(look_speed + 1, added.begin(), added.end());
    added = menu;
    stock = merged(std::move(stock), std::move(vertical_look));
}

void drop_unwanted_options(Node& stock, const Node& own, const GameFiles& files) {
    const Node* own_screens = own.find("screens");
    const Node* options = own_screens != nullptr ? own_screens->find("options") : nullptr;
    if (options == nullptr || !(is_false(*options) || is_whole_screen(*options, own, files))) return;
    Node& screens = *entry_of(stock, "screens");
    std::vector<Node> settings;
    std::ranges::copy_if(screens.find("options")->find("menu")->children, std::back_inserter(settings),
                         is_essential_setting);
    std::vector<Node>& pause = entry_of(*entry_of(screens, "pause"), "menu")->children;
    pause.insert(pause.erase(std::ranges::find_if(pause, opens_options)), settings.begin(), settings.end());
    std::erase_if(entry_of(*entry_of(screens, "title"), "menu")->children, opens_options);
    // A game's own options screen may still open the list of controls.
    std::erase_if(screens.children, [&](const Node& screen) {
        return screen.key == "options" || (is_false(*options) && screen.key.starts_with("rebind"));
    });
}

void add_rebinding_items(Node& game, Scope& director, Problems& problems) {
    Node* screens = entry_of(game, "screens");
    if (screens == nullptr) return;
    const Node *tables = game.find("tables"), *names = game.find("action_names");
    const auto is_pattern = [&](const Node& item) {
        const Node* each = item.find("each");
        return each != nullptr && each->text == "controls" &&
               (is_stock(each->place) || tables == nullptr || tables->find("controls") == nullptr);
    };
    if (names != nullptr) check_action_names(*names, director.game.controls, problems);
    const std::vector<std::vector<ControlItem>> players = list_controls(director.game, names);
    std::vector<std::string> changed;
    for (Node& screen : screens->children) {
        Node* menu = entry_of(screen, "menu");
        if (menu == nullptr || std::ranges::none_of(menu->children, is_pattern)) continue;
        changed.push_back(screen.key);
        for (Node& item : std::exchange(menu->children, {})) {
            if (!is_pattern(item)) {
                menu->children.push_back(std::move(item));
                continue;
            }
            for (std::size_t i = 0; i < players.size(); ++i) {
                if (!players[i].empty())
                    menu->children.push_back(group_of(item, players[i], i + 1, players.size() > 1));
            }
        }
    }
    Problems ignored;  // The compiler reports them.
    const GameDef def = game_form().read(game, ignored).value_or(GameDef());
    for (const std::string& screen : changed) add_text_uses(def, screen, director);
}

}  // namespace bestiary::baker
