// The compiled user interface of a game, which is its HUD, screens and menus, and its particle effects.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/sprite.h>

#include "model/key_hints.h"
#include "model/rules.h"

namespace bestiary::model {

// An index into Package::sounds, plus 1.
using SoundId = std::uint32_t;
inline constexpr SoundId no_sound = 0;

// A pitch multiplies a sound's speed. The limits are two octaves down and up.
inline constexpr Number min_pitch = Number::from_raw(Number::one / 4);
inline constexpr Number max_pitch = 4;

struct PitchRange {
    Number least = 1;
    Number most = 1;
};

// How one sound plays as an effect.
struct SoundSettings {
    Fixed volume = 1;
    PitchRange pitch;
};

// Where on the screen an element is attached.
enum class Anchor : std::uint8_t { top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right };
// An anchor's column is 0, 1 or 2 from the left, and its row is 0, 1 or 2 from the top.
inline int column_of(Anchor anchor) { return static_cast<int>(anchor) % 3; }
inline int row_of(Anchor anchor) { return static_cast<int>(anchor) / 3; }

// The expression of one placeholder in a text. Its value is a number, unless `is_name` is true or it is a key hint.
struct PlaceholderExpr {
    ExprId value = no_expr;
    bool is_name = false;
    std::optional<std::size_t> key_hint;  // Index into Interface::key_hints.
};

// One item of the HUD or of a screen. From left to right, it has a row of icons, a bar or a minimap, and a text. Each
// of the three is optional.
struct Element {
    const Sprite* icon = nullptr;
    const Sprite* empty = nullptr;  // The icon that fills the row from `count` up to `of`.
    Fixed scale = 1;
    ExprId count = no_expr;  // How many icons are shown.
    ExprId bar = no_expr;    // How full the bar is, out of `of`.
    ExprId of = no_expr;
    int map = 0;                        // The minimap's scale in pixels per tile, or 0 if there is no minimap.
    ExprId reveal = no_expr;            // While this is true, the minimap shows unexplored tiles too.
    Size size;                          // The size of the bar or the minimap.
    std::optional<std::uint32_t> text;  // Index into ShapedTexts::texts.
    std::uint32_t font = 0;
    std::vector<PlaceholderExpr> placeholders;
    std::optional<Color> color;

    Anchor at = Anchor::top_left;
    bool beside = false;  // The element is placed to the right of the previous one, instead of under it.
    Point offset;
    ExprId when = no_expr;  // The element is visible only while this is true.

    Statements chosen;  // Runs when the element is tapped or chosen.
    Statements less;    // Runs when the player presses left on this menu item.
    Statements more;    // Runs when the player presses right on this menu item.

    bool is_button() const { return !chosen.empty() || !less.empty() || !more.empty(); }
};

using ScreenId = std::uint16_t;

struct Screen {
    std::string name;
    Value name_id = no_name;
    bool exists = false;  // False if the game has removed this stock screen. A stock rule may still try to open it.
    bool pauses = true;
    bool shows_hud = true;
    Color dim;      // The colour that is drawn over the game, behind the screen.
    Time delay;     // How long the screen takes to appear, and ignores input.
    int offer = 0;  // If not 0, the menu shows only this many items, picked at random.
    std::vector<Element> show;
    std::vector<Element> menu;
    Script script;
};

// The colours of a menu item's text and background (`plate`), both normally and when it is selected (`chosen`).
struct MenuStyle {
    Color color{200, 204, 220, 255};
    Color chosen{255, 255, 255, 255};
    Color plate{20, 22, 40, 200};
    Color chosen_plate{70, 100, 190, 255};
    SoundId move_sound = no_sound;
    SoundId choose_sound = no_sound;
};

struct Interface {
    std::vector<Element> hud;
    std::vector<Screen> screens;
    std::optional<ScreenId> title;
    std::optional<ScreenId> win;
    MenuStyle style;
    std::vector<KeyHint> key_hints;
    std::optional<Element> unmapped_pad_notice;
    bool has_map = false;  // Some element is a minimap, so the simulation must track which tiles have been seen.
};

struct Range {
    Fixed least;
    Fixed most;
};

// A particle effect. language/keys/interface_keys.cpp documents the key behind each field.
struct Particles {
    const Sprite* sprite = nullptr;
    Color color = white;
    Fixed size;  // The width of a square particle, or the scale of the art.
    int count = 8;
    Range speed{20, 60};
    Fixed spread = 360;
    Fixed radius;
    Range rise;
    Fixed gravity;
    Time life = Time::ms(500);
    bool fades = true;
    int layer = 50;
};

}  // namespace bestiary::model
