// Compiles the input bindings of game.toml, and the on-screen controls for touch screens.
#include <algorithm>

#include <fmt/core.h>

#include "language/problems.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

// Returns the end of the message about an unknown button. People often write the label that is printed on a gamepad.
std::string button_suggestion(const std::string& name) {
    constexpr std::array<std::array<std::string_view, 3>, 4> pad_labels{{{"pad.lt", "pad.l2", "pad.left-trigger"},
                                                                         {"pad.rt", "pad.r2", "pad.right-trigger"},
                                                                         {"pad.lb", "pad.l1", "pad.left-shoulder"},
                                                                         {"pad.rb", "pad.r1", "pad.right-shoulder"}}};
    std::string meant = "left-" + name;
    for (const auto& [xbox, playstation, button] : pad_labels) {
        if (lower_case(name) == xbox || lower_case(name) == playstation) meant = button;
    }
    return find_button(meant) ? fmt::format("; did you mean \"{}\"?", meant) : suggestion(name, button_names());
}

const std::vector<Node>& entries_of(const Node* table, Problems& problems) {
    static const std::vector<Node> none;
    if (table == nullptr) return none;
    if (table->type == Node::Type::table) return table->children;
    wrong_form(*table, "a table", problems);
    return none;
}

std::optional<std::size_t> find_or_add(std::vector<std::string>& names, const Node& entry, std::size_t limit,
                                       const char* plural, Problems& problems) {
    const auto index = static_cast<std::size_t>(std::find(names.begin(), names.end(), entry.key) - names.begin());
    if (index == limit) {
        return add_error(problems, line_of(entry), "a game can have at most {} {}", limit, plural);
    }
    if (index == names.size()) names.push_back(entry.key);
    return index;
}

void bind_buttons(const Node& entry, std::optional<int> player, Controls& controls, Problems& problems) {
    const std::optional<std::size_t> action = find_or_add(controls.actions, entry, max_actions, "actions", problems);
    const std::optional<std::vector<Located>> names = form::list(form::text(), "").read(entry, problems);
    for (const Located& name : *names) {
        const std::optional<Button> button = find_button(name.text);
        if (!button) {
            add_error(problems, name.place, "no button \"{}\"{}", name.text, button_suggestion(name.text));
        } else if (action) {
            controls.buttons.push_back({*button, static_cast<Action>(*action), player});
        }
    }
}

}  // namespace

Controls read_controls(const GameDef& def, Problems& problems) {
    Controls controls{
        .actions = {"left", "right", "up", "down", "jump", "attack", "confirm", "pause", "strafe_left", "strafe_right"},
        .axes = {"move_x", "move_y", "turn", "look"}};
    controls.drop_in = def.drop_in;
    for (const Node& entry : entries_of(def.controls, problems)) {
        const std::string& name = entry.key;
        if (entry.type != Node::Type::table) {
            bind_buttons(entry, std::nullopt, controls, problems);
        } else if (name.size() == 2 && name[0] == 'p' && name[1] >= '2' && name[1] <= '0' + max_players) {
            for (const Node& own : entry.children) bind_buttons(own, name[1] - '1', controls, problems);
        } else {
            wrong_form(entry, "a list of buttons (only p2, p3 and p4 are tables)", problems);
        }
    }
    for (const Node& entry : entries_of(def.axes, problems)) {
        const std::optional<std::size_t> axis = find_or_add(controls.axes, entry, max_axes, "axes", problems);
        const auto sticks = form::list(form::choice<Stick>(stick_names()), "").read(entry, problems);
        for (const Stick stick : *sticks) {
            if (axis) controls.sticks.push_back({stick, static_cast<Axis>(*axis)});
        }
    }
    return controls;
}

void choose_touch_controls(const GameDef& game, const Scope& scope, Problems& problems) {
    const TouchDef& def = game.touch;
    Controls& controls = scope.game.controls;
    for (const Located& name : game.optional_actions) {
        if (const std::optional<Value> action = scope.resolve(Type::action, name, problems))
            controls.optional_actions |= PlayerInput::bit(static_cast<Action>(*action));
    }
    controls.has_touch_aim = def.aim.value_or(controls.aims);
    std::optional<Value> fire = static_cast<Value>(Action::attack);
    if (def.fire) fire = def.fire->text == "none" ? std::nullopt : scope.resolve(Type::action, *def.fire, problems);
    if (fire && controls.has_touch_aim) controls.touch_fire = static_cast<Action>(*fire);
    const auto name_of = [&](Action action) { return controls.actions[static_cast<std::size_t>(action)]; };
    for (std::size_t index = 0; index < controls.actions.size(); ++index) {
        const auto action = static_cast<Action>(index);
        if ((controls.used_in_play & ~controls.optional_actions & PlayerInput::bit(action)) == 0) continue;
        // The first four actions are the directions.
        if (action <= Action::down) {
            controls.touch_move = TouchMove::arrows;
        } else if (action != Action::pause && action != controls.touch_fire && !def.buttons) {
            controls.touch_buttons.push_back({action, name_of(action)});
        }
    }
    if (def.move) controls.touch_move = *def.move;
    if (!def.buttons) return;
    for (const TouchButtonDef& button : *def.buttons) {
        if (controls.touch_buttons.size() == max_actions) {
            return add_problem(problems, button.place,
                               developer_text("a game can have at most {} buttons", max_actions));
        }
        if (!button.action) {
            add_error(problems, button.place, R"(a button needs an action; add one like action = "jump")");
        } else if (const std::optional<Value> found = scope.resolve(Type::action, *button.action, problems)) {
            const auto action = static_cast<Action>(*found);
            controls.touch_buttons.push_back({action, button.text ? button.text->text : name_of(action)});
        }
    }
}

}  // namespace bestiary::language
