// What is shown around the creatures: the HUD, screens with their menus, and particles.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/sprite.h>

#include "model/rules.h"

namespace bestiary::model {

// Sounds count from 1, through Package::sounds.
using SoundId = std::uint32_t;
inline constexpr SoundId no_sound = 0;

// Row by row, so that % 3 and / 3 give the side.
enum class Anchor : std::uint8_t { top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right };

struct PlaceholderExpr {
    ExprId value = no_expr;
    bool is_name = false;
};

// From left to right: icons, a bar or a map, a text. Any of them may be missing.
struct Element {
    const Sprite* icon = nullptr;
    const Sprite* empty = nullptr;
    Fixed scale = 1;
    ExprId count = no_expr;
    ExprId bar = no_expr;
    ExprId of = no_expr;
    int map = 0;  // Pixels a tile.
    ExprId reveal = no_expr;
    Size size;  // Of the bar or the map.
    std::optional<std::uint32_t> text;
    std::uint32_t font = 0;
    std::vector<PlaceholderExpr> placeholders;
    std::optional<Color> color;

    Anchor at = Anchor::top_left;
    bool beside = false;
    Point offset;
    ExprId when = no_expr;

    Statements chosen;
    Statements less;
    Statements more;

    bool is_button() const { return !chosen.empty() || !less.empty() || !more.empty(); }
};

using ScreenId = std::uint16_t;

struct Screen {
    std::string name;
    Value name_id = no_name;
    bool exists = false;  // A stock rule may open one that the game has taken away.
    bool pauses = true;
    bool shows_hud = true;
    Color dim;
    Time delay;
    int offer = 0;
    std::vector<Element> show;
    std::vector<Element> menu;
    Script script;
};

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
    bool has_map = false;
};

struct Range {
    Fixed least;
    Fixed most;
};

struct Particles {
    const Sprite* sprite = nullptr;
    Color color = white;
    Fixed size;  // A box's side, or the art's scale.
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
