// A key hint is a placeholder such as `{key(jump)}`, which shows the label of a key or a button. The label depends on
// the player's device, which the simulation must not know. So the simulation leaves room for the widest label, and
// drawing picks the one to show. A label is a row of short texts that were each shaped when the game was baked.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <bestiary/devices.h>

#include "core/buttons.h"
#include "model/text.h"

namespace bestiary::model {

inline constexpr std::size_t device_count = static_cast<std::size_t>(Device::touch) + 1;

// What a key hint names.
struct NamedControl {
    // `move` is all four directions, and `tap` is a tap or a click. `select` moves through a menu, and `choose`
    // confirms the selected item. `aim` is what the word `aim` follows.
    enum class Kind : std::uint8_t { action, axis, move, tap, select, choose, aim };

    Kind kind = Kind::action;
    std::size_t index = 0;  // The Action or the Axis.
    int player = 0;         // Counted from 0.

    bool operator==(const NamedControl&) const = default;
};

struct LabelPart {
    std::uint32_t text = 0;  // Index into ShapedTexts::texts.
    // If set, the part shows the character on this key. `text` is then the character on a US keyboard.
    std::optional<Button> key;
};

struct KeyLabel {
    std::vector<LabelPart> parts;
    bool is_missing = false;  // The device has no such control, and `parts` is only a dash.
};

struct KeyHint {
    NamedControl control;
    std::uint32_t font = 0;
    bool is_on_button = false;                  // It is in the text of something that can be tapped.
    std::array<KeyLabel, device_count> labels;  // Indexed by Device.
    LabelTexts widest;                          // The widest label, on any device and keyboard layout.
};

// Returns the source under which a part of a label is stored among the texts. No author's text can start with a single
// closing brace.
inline std::string label_source(std::string_view part) { return "}" + std::string(part); }

// Tells whether the key types a letter or a punctuation mark, which differs between keyboard layouts. The keys of the
// digits do not count, because they have the same digits printed on them everywhere.
bool is_character_key(Button key);
// Returns what is printed on a character key, in UTF-8. A keyboard for a script other than Latin also has the letters
// of a US keyboard printed on it, and for such a layout this returns those.
std::string key_cap(Button key, const KeyboardLayout& layout);
// Returns every text that `key_cap` can return.
std::vector<std::string> all_key_caps();

}  // namespace bestiary::model
