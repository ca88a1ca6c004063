// The compiled user interface of a game, which is its HUD, screens and menus, and its particle effects.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/sprite.h>

#include "model/key_hints.h"
#include "model/lighting/light_def.h"
#include "model/node.h"
#include "model/rules.h"
#include "model/table.h"

namespace bestiary::core::limits {
// The elements of one list, such as a menu, once they have been repeated for the rows of tables.
inline constexpr std::size_t repeated_elements = 2048;
// The placeholders of one floating text, whose values are stored in the world.
inline constexpr std::size_t floating_placeholders = 4;
}  // namespace bestiary::core::limits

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

// Margins and gaps are measured in units of this many pixels, so that they suit any size of screen.
inline int spacing_unit(Size screen) { return std::max(1, std::min(screen.width, screen.height) / 90); }

// The expression of one placeholder in a text. Its value is a number, unless `is_name` is true or it is a key hint.
struct PlaceholderExpr {
    ExprId value = no_expr;
    bool is_name = false;
    std::optional<std::size_t> key_hint;  // Index into Interface::key_hints, to which the LanguageId must be added.
    bool is_plural_count = false;         // The number is not shown, but picks the plural form of the text.
};

// A shaped text, and the expressions that fill its placeholders.
struct Wording {
    std::optional<std::uint32_t> text;  // Index into ShapedTexts::texts.
    std::vector<PlaceholderExpr> placeholders;
};

// The background of an element or a screen: a colour, or nine-slice art.
struct Panel {
    Color color{0, 0, 0, 0};
    // The frames of its first clip are the nine slices, row by row. Its figure has the size of the uncut picture.
    const Sprite* slices = nullptr;
    int border = 0;  // In the art's pixels.
    int scale = 1;
    bool tiles = false;  // The edges and the middle repeat, instead of stretching.

    bool exists() const { return slices != nullptr || color.a != 0; }
    int scaled_border() const { return border * scale; }
    // Returns the size of the middle slice as it is drawn when it repeats. The panel must have art.
    Size tile_size() const {
        return {(slices->figure.width - 2 * border) * scale, (slices->figure.height - 2 * border) * scale};
    }
};

inline constexpr std::size_t slice_count = 9;

// Returns the border of nine-slice art that does not state one.
inline int default_border(const Rect& figure) { return std::min(figure.width, figure.height) / 3; }

// Fixed art, or art that a table's cell gives.
struct Icon {
    const Sprite* sprite = nullptr;
    ExprId cell = no_expr;  // Its value is a key of Interface::cell_art.

    bool exists() const { return sprite != nullptr || cell != no_expr; }
};

// One item of the HUD or of a screen. From left to right, it has a row of icons, a bar or a minimap, and a text. Each
// of the three is optional. An element with the key `each` is compiled to one of these for each row.
struct Element : Wording {
    Icon icon;
    Icon empty;  // The icon that fills the row from `count` up to `of`.
    Fixed scale = 1;
    ExprId count = no_expr;  // How many icons are shown.
    ExprId bar = no_expr;    // How full the bar is, out of `of`.
    ExprId of = no_expr;
    int map = 0;              // The minimap's scale in pixels per tile, or 0 if there is no minimap.
    bool maps_world = false;  // The minimap shows the other rooms of the world too.
    ExprId reveal = no_expr;  // While this is true, the minimap shows unexplored tiles too.
    Size size;                // The size of the bar or the minimap.
    Size area;                // The least size of all the parts together.
    int typing = 0;           // If not 0, the text appears at this many letters per second.
    ExprId voice = no_expr;   // The sound that repeats while it does.
    std::uint32_t font = 0;
    // A placeholder can show a cell that has placeholders of its own. The whole text is then compiled again for each
    // such cell, and the value of `variant_key` picks among those variants.
    ExprId variant_key = no_expr;
    std::map<Value, Wording> variants;
    std::optional<Color> color;
    ExprId computed_color = no_expr;
    std::optional<Panel> panel;

    Anchor at = Anchor::top_left;
    bool beside = false;  // The element is placed to the right of the previous one, instead of under it.
    Point offset;
    ExprId when = no_expr;  // The element is visible only while this is true.
    bool is_on_touch_screens = true;

    Statements chosen;    // Runs when the element is tapped or chosen.
    Statements less;      // Runs when the player presses left on this menu item.
    Statements more;      // Runs when the player presses right on this menu item.
    Statements selected;  // Runs when this menu item becomes the selected one.

    // Identifies the element in its list across edits of a table, as in "2" or "2.potion".
    std::string name;
    bool is_repeated = false;    // It stands for a row of a table.
    Value weight = Number::one;  // How likely an offer is to include it.
    int grid = 0;                // Neighbours that share a number other than 0 are the cells of one grid.
    int columns = 0;             // The columns of that grid.
    bool is_notice = false;      // It shows the text of the action `notify`.

    // Returns the wording for a value of `variant_key`.
    const Wording& wording_for(Value key) const {
        const auto variant = variants.find(key);
        return variant != variants.end() ? variant->second : *this;
    }
    bool is_button() const { return !chosen.empty() || !less.empty() || !more.empty(); }
};

using ScreenId = std::uint16_t;

struct Screen {
    std::string name;
    Value name_id = no_name;
    bool exists = false;  // False if the game has removed this stock screen. A stock rule may still try to open it.
    bool pauses = true;
    bool shows_hud = true;
    Color dim;                 // The colour that is drawn over the game, behind the screen.
    Time delay;                // How long the screen takes to appear, and ignores input.
    int offer = 0;             // If not 0, the menu shows only this many items, picked at random.
    int rows = 0;              // If not 0, the menu scrolls to show at most this many rows.
    bool has_repeats = false;  // Some of the menu's items stand for the rows of a table.
    Panel panel;
    std::vector<Element> show;
    std::vector<Element> menu;
    Script script;

    // Tells whether `offer` decides if a menu item is shown. Plain items next to repeated ones are always there.
    bool draws_for(const Element& item) const { return offer > 0 && item.is_repeated == has_repeats; }
};

// The colours of a menu item's text and background (`plate`), both normally and when it is selected (`chosen`).
struct MenuStyle {
    Color color{200, 204, 220, 255};
    Color chosen{255, 255, 255, 255};
    Panel plate{{20, 22, 40, 200}};
    Panel chosen_plate{{70, 100, 190, 255}};
    SoundId move_sound = no_sound;
    SoundId choose_sound = no_sound;
};

// One row of a table, and the source of one of its cells.
struct TextCell {
    std::size_t table = 0;
    Value row = no_name;
    const Node* source = nullptr;
};

// What the baker needs to know about one placeholder.
struct PlaceholderUse {
    std::vector<Value> names;  // The names that it is known to show.
    // Whether it can also show any other name, and the variables that such a name comes from.
    bool is_open = false;
    std::vector<VariableId> variables;
};

// One text as its author wrote it, which is what a translator translates.
struct TextPiece {
    std::string source;
    Place place;
};

// A text that the game can show, as the baker must shape it.
struct TextUse {
    std::string source;
    Place place;
    std::string font;
    int wrap = 0;
    std::vector<PlaceholderUse> placeholders;
    std::vector<const Node*> cells;  // The cells that have been written into `source`.
    // What `source` was put together from. Each text is followed by an entry for each of its placeholders: the text
    // that was written in there, with its own entries, or nothing if the placeholder remains.
    std::vector<std::optional<TextPiece>> pieces;
};

struct Interface {
    std::vector<Element> hud;  // The notice is the last of them, if the game uses `notify`.
    std::vector<Screen> screens;
    std::vector<Element> floating_texts;  // One for each use of the action `float_text`.
    std::optional<ScreenId> title;
    std::optional<ScreenId> win;
    std::optional<ScreenId> rebind_prompt;  // The screen that `rebind` opens. Without it, nothing can be rebound.
    MenuStyle style;
    std::vector<KeyHint> key_hints;
    std::optional<Element> unmapped_pad_notice;
    std::optional<Element> failed_save_notice;
    Lookup cell_art{.otherwise =
                        not_found};  // From the value of a cell that holds art to an index in Package::sprites.
    std::multimap<Value, TextCell> text_cells;  // The cells that hold text, by their value.
    std::vector<TextUse> text_uses;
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
    LightDef light;
    Fixed gravity;
    Time life = Time::ms(500);
    bool fades = true;
    int layer = 50;
    Blend blend = Blend::normal;
    bool glows = false;
};

}  // namespace bestiary::model
