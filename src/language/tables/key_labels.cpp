#include "language/tables/key_labels.h"

#include <algorithm>

#include <fmt/core.h>

#include "language/names.h"
#include "language/problems.h"
#include "language/tables/steps.h"

namespace bestiary::language {
namespace {

using Words = std::vector<LabelWords>;

constexpr const char* missing_label = "-";
constexpr const char* tap_label = "Tap";
constexpr const char* right_stick_label = "Right stick";

// In the order of NamedControl::Kind, from `move` on.
const std::vector<std::string> built_in_controls{"move", "tap", "select", "choose", "aim"};

// The labels on Xbox, PlayStation and Nintendo gamepads, each in the order of button_names(). A button's name stands
// for its position, so `pad.a` is a Nintendo pad's B.
constexpr std::array<std::string_view, 3> pad_labels{
    "A,B,X,Y,View,Guide,Menu,LS,RS,LB,RB,D-pad up,D-pad down,D-pad left,D-pad right,LT,RT",
    "Cross,Circle,Square,Triangle,Share,PS,Options,L3,R3,L1,R1,D-pad up,D-pad down,D-pad left,D-pad right,L2,R2",
    "B,A,Y,X,Minus,Home,Plus,LS,RS,L,R,D-pad up,D-pad down,D-pad left,D-pad right,ZL,ZR",
};

std::string pad_label(Button button, Device pad) {
    std::string_view rest = pad_labels[static_cast<std::size_t>(pad) - static_cast<std::size_t>(Device::xbox)];
    for (Button each = Button::first_pad; each != button; each = offset(each, 1)) take_until(rest, ",");
    return std::string(take_until(rest, ","));
}

// Turns "left-shift" into "Left Shift".
std::string in_title_case(std::string name) {
    std::replace(name.begin(), name.end(), '-', ' ');
    for (std::size_t i = 0; i < name.size(); ++i) {
        if ((i == 0 || name[i - 1] == ' ') && name[i] >= 'a' && name[i] <= 'z') name[i] -= 'a' - 'A';
    }
    return name;
}

LabelWords key_label(Button key) {
    if (is_character_key(key)) return {.key = key};
    if (key == Button::escape) return {"Esc"};
    if (key < Button::first_mouse) return {in_title_case(core::name_of(key))};
    return {key == Button::first_mouse              ? "Click"
            : key == offset(Button::first_mouse, 1) ? "Middle click"
                                                    : "Right click"};
}

bool is_arrow(Button key) { return key >= find_button("right") && key <= find_button("up"); }
bool is_on_numpad(Button key) { return key >= find_button("num-enter") && key <= find_button("num-0"); }

// Chooses the text for each of one player's controls on one device. An empty label means that the device has no such
// control.
class Labeller {
public:
    Labeller(const Controls& controls, View view, int player, Device device)
        : controls_(controls), view_(view), player_(player), device_(device) {}

    Words label(const NamedControl& control) const {
        using Kind = NamedControl::Kind;
        const bool is_touch = device_ == Device::touch;
        switch (control.kind) {
            case Kind::action: return action(static_cast<Action>(control.index));
            case Kind::axis: return axis(static_cast<Axis>(control.index));
            case Kind::move: return move();
            case Kind::aim:
                if (is_pad(device_) || (is_touch && controls_.has_touch_aim)) return {{right_stick_label}};
                return player_ == 0 && !is_touch ? Words{{"Mouse"}} : Words();
            case Kind::tap: return is_pad(device_) ? Words() : Words{{is_touch ? tap_label : "Click"}};
            case Kind::select:
                if (is_touch) return {{tap_label}};
                return directions({Action::up, Action::left, Action::down, Action::right}, true);
            case Kind::choose:
                if (is_touch) return {{tap_label}};
                for (const Action choosing : {Action::confirm, Action::jump, Action::attack}) {
                    if (Words words = action(choosing); !words.empty()) return words;
                }
        }
        return {};
    }

private:
    // Returns the player's first button for the action on this device, among those that pass `test`.
    std::optional<Button> first_button(Action wanted, bool (*test)(Button) = nullptr) const {
        for (const auto& [button, bound, player] : controls_.buttons) {
            if (bound != wanted || is_on_pad(button) != is_pad(device_) || (test != nullptr && !test(button))) continue;
            // A binding with no player is the first player's if it is a key, and any player's if it is on a gamepad.
            if (player.value_or(is_on_pad(button) ? player_ : 0) == player_) return button;
        }
        return std::nullopt;
    }

    Words action(Action wanted) const {
        if (device_ == Device::touch) return touch_action(wanted);
        const std::optional<Button> button = first_button(wanted);
        if (!button) return {};
        return {is_pad(device_) ? LabelWords{pad_label(*button, device_)} : key_label(*button)};
    }

    Words touch_action(Action wanted) const {
        for (const TouchButton& button : controls_.touch_buttons) {
            if (button.action == wanted) return {{.text = button.text, .is_touch_text = true}};
        }
        if (wanted == controls_.touch_fire) return {{right_stick_label}};
        if (wanted == Action::pause) return {{"II"}};  // The pause button shows two upright bars.
        if (wanted > Action::down || controls_.touch_move == TouchMove::none) return {};
        return {{in_title_case(controls_.actions[static_cast<std::size_t>(wanted)])}};
    }

    // Names the keys of several directions together, as in "WASD or arrows", or with `is_brief` as in "Arrows".
    Words directions(const std::vector<Action>& actions, bool is_brief = false) const {
        const auto keys = [&](bool (*test)(Button)) {
            std::vector<Button> found;
            for (const Action each : actions) {
                if (!first_button(each)) continue;  // A game may have no use for some direction.
                const std::optional<Button> key = first_button(each, test);
                if (!key) return std::vector<Button>();
                found.push_back(*key);
            }
            return found;
        };
        if (is_pad(device_)) return keys(nullptr).empty() ? Words() : Words{{"D-pad"}};
        const std::string block = !keys(is_arrow).empty() ? "arrows" : !keys(is_on_numpad).empty() ? "numpad" : "";
        std::vector<Button> listed = keys(is_character_key);
        if (!block.empty() && (listed.empty() || is_brief)) return {{in_title_case(block)}};
        const bool reads_as_word = listed.size() == 4;
        if (listed.empty()) listed = keys(nullptr);
        Words words;
        for (const Button key : listed) {
            if (!words.empty() && !reads_as_word) words.push_back({"/"});
            words.push_back(key_label(key));
        }
        if (!block.empty()) words.push_back({" or " + block});
        return words;
    }

    // Names the stick, or the mouse, that is bound to an axis.
    Words stick(Axis wanted) const {
        for (const auto& [bound, to] : controls_.sticks) {
            if (to != wanted) continue;
            if (is_mouse_motion(bound)) {
                if (!is_pad(device_) && player_ == 0) return {{device_ == Device::touch ? "Drag" : "Mouse"}};
            } else if (is_pad(device_)) {
                if (bound <= Stick::right_y) return {{bound <= Stick::left_y ? "Left stick" : right_stick_label}};
                return {
                    {pad_label(bound == Stick::left_trigger ? Button::left_trigger : Button::right_trigger, device_)}};
            } else if (device_ == Device::touch && bound <= Stick::left_y && controls_.touch_move == TouchMove::stick) {
                return {{"Stick"}};
            }
        }
        return {};
    }

    Words axis(Axis wanted) const {
        Words words = stick(wanted);
        if (words.empty() && wanted == Axis::turn) words = stick(Axis::look);
        if (wanted > Axis::turn || device_ == Device::touch || (is_pad(device_) && !words.empty())) return words;
        // Keys do what these built-in axes do.
        Words keys = wanted == Axis::move_y ? directions({Action::up, Action::down})
                     : wanted == Axis::move_x && view_ == View::first_person
                         ? directions({Action::strafe_left, Action::strafe_right})
                         : directions({Action::left, Action::right});
        if (words.empty()) return keys;
        if (keys.size() == 1 && !keys[0].key) words.push_back({" or " + lower_case(keys[0].text)});
        return words;
    }

    Words move() const {
        if (device_ == Device::touch) return controls_.touch_move == TouchMove::none ? Words() : Words{{"Stick"}};
        if (Words words = stick(Axis::move_x); is_pad(device_) && !words.empty()) return words;
        const bool strafes = view_ == View::first_person;
        return directions({Action::up, strafes ? Action::strafe_left : Action::left, Action::down,
                           strafes ? Action::strafe_right : Action::right});
    }

    const Controls& controls_;
    View view_;
    int player_;
    Device device_;
};

Words label_on(Device device, const NamedControl& control, const Controls& controls, View view) {
    // Only the first player has touch controls, so another one can join a phone's game only with a gamepad.
    const bool is_phone = device == Device::touch;
    if (is_phone && control.player > 0) device = Device::xbox;
    Words words = Labeller(controls, view, control.player, device).label(control);
    if (!words.empty() || is_phone) return words;
    // At a computer, the keyboard can stand in for a gamepad, and the other way round.
    return Labeller(controls, view, control.player, is_pad(device) ? Device::keyboard : Device::xbox).label(control);
}

}  // namespace

bool is_key_hint(const Syntax& tree) {
    return tree.kind == Syntax::Kind::word && tree.text == "key" && !tree.children.empty();
}

std::optional<NamedControl> read_key_hint(const Syntax& tree, const Node& source, const Controls& controls,
                                          Problems& problems) {
    const auto refuse = [&](const Syntax& at, DeveloperText message) {
        report_at(problems, source, at.offset, std::move(message));
        return std::nullopt;
    };
    const Syntax& name = tree.children.front();
    if (tree.children.size() > 2 || name.kind != Syntax::Kind::word || !name.children.empty() || !name.label.empty())
        return refuse(tree, "key takes the name of an action; write key(jump), or key(jump, player = 2)");
    int player = 0;
    if (const Syntax& which = tree.children.back(); &which != &name) {
        while (player < max_players && which.number != Number(player + 1)) ++player;
        if (which.kind != Syntax::Kind::number || player == max_players ||
            (!which.label.empty() && which.label != "player"))
            return refuse(which, developer_text("this must be a player from 1 to {}; write player = 2", max_players));
    }
    using Kind = NamedControl::Kind;
    if (const auto action = position_in(controls.actions, name.text))
        return NamedControl{Kind::action, *action, player};
    if (const auto axis = position_in(controls.axes, name.text)) return NamedControl{Kind::axis, *axis, player};
    if (const auto other = position_in(built_in_controls, name.text))
        return NamedControl{static_cast<Kind>(static_cast<std::size_t>(Kind::move) + *other), 0, player};
    const std::string fix = suggestion(name.text, joined(joined(controls.actions, controls.axes), built_in_controls));
    return refuse(name, developer_text("no action \"{}\"{}", name.text, fix.empty() ? "; add it to controls" : fix));
}

std::vector<Words> possible_labels(const Syntax& hint, const GameDef& def) {
    Problems reported_by_compiler;
    const Controls controls = read_controls(def, reported_by_compiler);
    const std::optional<NamedControl> named = read_key_hint(hint, {}, controls, reported_by_compiler);
    if (!named) return {};
    const NamedControl& control = *named;
    std::vector<Words> labels{{{missing_label}}, {{tap_label}}};
    for (std::size_t device = 0; device < device_count; ++device)
        labels.push_back(label_on(static_cast<Device>(device), control, controls, def.view));
    if (control.kind != NamedControl::Kind::action) return labels;
    const std::string& name = controls.actions[control.index];
    if (name == (def.touch.fire ? def.touch.fire->text : "attack")) labels.push_back({{right_stick_label}});
    labels.push_back({{name}});
    for (std::size_t i = 0; def.touch.buttons && i < def.touch.buttons->size(); ++i) {
        const TouchButtonDef& button = (*def.touch.buttons)[i];
        if (button.action && button.action->text == name && button.text)
            labels.push_back({{.text = button.text->text, .is_touch_text = true}});
    }
    return labels;
}

const std::vector<std::string>& labels_after_rebinding() {
    static const std::vector<std::string> labels = [] {
        std::vector<std::string> all{"/", "Arrows", "Numpad", " or arrows", " or numpad", "D-pad"};
        for (const std::string& name : button_names()) {
            const Button button = *find_button(name);
            if (is_on_pad(button)) {
                for (const Device pad : {Device::xbox, Device::playstation, Device::nintendo})
                    all.push_back(pad_label(button, pad));
            } else if (!is_character_key(button)) {
                all.push_back(key_label(button).text);
            }
        }
        return all;
    }();
    return labels;
}

void label_key_hint(KeyHint& hint, const Controls& controls, const Game& game) {
    const NamedControl& control = hint.control;
    const ShapedTexts& shaped_texts = game.package.shaped_texts;
    const auto shaped = [&](const std::string& text) { return find_text(shaped_texts, hint.font, label_source(text)); };
    const auto width_of = [&](std::uint32_t text) { return measure(shaped_texts, text).width; };
    std::optional<std::uint32_t> widest_cap;
    for (const std::string& cap : all_key_caps()) {
        const std::optional<std::uint32_t> text = shaped(cap);
        if (text && (!widest_cap || width_of(*text) > width_of(*widest_cap))) widest_cap = text;
    }

    int most_width = 0;
    // A button cannot grow as it is drawn, so it leaves room for whatever the player may bind.
    if (hint.is_on_button && control.kind == NamedControl::Kind::action && game.interface.rebind_prompt) {
        for (const std::string& label : labels_after_rebinding()) {
            const std::optional<std::uint32_t> text = shaped(label);
            if (!text || width_of(*text) <= most_width) continue;
            most_width = width_of(*text);
            (hint.widest = {}).add(*text);
        }
    }
    for (std::size_t device = 0; device < device_count; ++device) {
        Words words = label_on(static_cast<Device>(device), control, controls, game.view);
        if (words.empty() && hint.is_on_button && static_cast<Device>(device) == Device::touch) words = {{tap_label}};
        KeyLabel& label = hint.labels[device] = {};
        label.is_missing = words.empty();
        if (label.is_missing) words = {{missing_label}};
        LabelTexts at_widest;
        int width = 0;
        for (const LabelWords& part : words) {
            std::optional<std::uint32_t> text = shaped(part.key ? key_cap(*part.key, {}) : part.text);
            // The browser draws touch buttons, so the game's fonts might lack the letters of a button's text. The
            // action's name is then used instead.
            if (!text && part.is_touch_text) text = shaped(game.controls.actions[control.index]);
            if (!text) continue;
            label.parts.push_back({*text, part.key});
            const std::uint32_t widest = part.key ? widest_cap.value_or(*text) : *text;
            at_widest.add(widest);
            width += width_of(widest);
        }
        if (width <= most_width) continue;
        most_width = width;
        hint.widest = at_widest;
    }
}

}  // namespace bestiary::language
