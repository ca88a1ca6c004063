#include "core/buttons.h"

#include <array>
#include <utility>

#include "core/text.h"

namespace bestiary::core {
namespace {

// Buttons with consecutive values, starting at `first`. Their names are separated by spaces.
struct Run {
    Button first;
    std::string_view names;
};

constexpr std::array runs{
    Run{Button::first_letter, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter"},
    Run{Button::escape, "escape backspace tab space minus equals left-bracket right-bracket backslash"},
    Run{Button{51}, "semicolon quote backquote comma period slash"},
    Run{Button{73}, "insert home page-up delete end page-down right left down up"},
    Run{Button{88}, "num-enter num-1 num-2 num-3 num-4 num-5 num-6 num-7 num-8 num-9 num-0"},
    Run{Button{224}, "left-ctrl left-shift left-alt"},
    Run{Button{228}, "right-ctrl right-shift right-alt"},
    Run{Button::first_mouse, "mouse.left mouse.middle mouse.right"},
    Run{Button::first_pad,
        "pad.a pad.b pad.x pad.y pad.back pad.guide pad.start pad.left-stick pad.right-stick pad.left-shoulder "
        "pad.right-shoulder pad.up pad.down pad.left pad.right pad.left-trigger pad.right-trigger"},
};

const std::vector<std::pair<std::string, Button>>& all_buttons() {
    static const std::vector<std::pair<std::string, Button>> all = [] {
        std::vector<std::pair<std::string, Button>> buttons;
        for (auto [button, names] : runs) {
            for (; !names.empty(); button = offset(button, 1)) buttons.emplace_back(take_until(names, " "), button);
        }
        return buttons;
    }();
    return all;
}

}  // namespace

std::optional<Button> find_button(std::string_view name) {
    const std::string wanted = lower_case(name);
    for (const auto& [known, button] : all_buttons()) {
        if (known == wanted) return button;
    }
    return std::nullopt;
}

std::string name_of(Button button) {
    for (const auto& [name, known] : all_buttons()) {
        if (known == button) return name;
    }
    return {};
}

std::vector<std::string> button_names() {
    std::vector<std::string> names;
    for (const auto& [name, button] : all_buttons()) names.push_back(name);
    return names;
}

std::vector<std::string> stick_names() {
    return {"pad.left-x",       "pad.left-y",        "pad.right-x", "pad.right-y",
            "pad.left-trigger", "pad.right-trigger", "mouse.x",     "mouse.y"};
}

}  // namespace bestiary::core
