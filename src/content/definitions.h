// game.toml and the creatures' files, key by key. Pointers lead into the tree that was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "content/game.h"
#include "content/keys.h"

namespace bestiary {

inline constexpr int newest_definition_format = 1;

// Rules that the engine brings come from files under this name.
inline constexpr std::string_view stock_folder = "stock/";
inline bool is_stock(const Place& place) { return place.file.starts_with(stock_folder); }

using Rules = std::vector<const Node*>;

struct ScriptDef {
    Rules enter;
    Rules each_tick;
    Rules exit;
    Rules transitions;
    std::vector<Named<Rules>> handlers;  // Under names such as "press.attack".
};

struct HitDef {
    Place place;
    std::optional<FrameRange> frames;
    std::optional<Box> box;
    Number damage = 1;
    Fixed knockback;
    Time stop;
    std::optional<std::size_t> only;
};

struct StateDef : ScriptDef {
    std::optional<Located> play;
    std::optional<HitDef> hit;
    bool hurt = true;
    std::optional<Color> tint;
};

struct Initial {
    Type type = Type::number;
    Value value = 0;
};

struct BrainDef : ScriptDef {
    int format = newest_definition_format;
    std::vector<Named<Initial>> vars;
    std::optional<Located> start;
    std::vector<Named<StateDef>> states;
};

struct BodyDef {
    std::size_t kind = 0;
    std::optional<Vec2> size;
    Number speed = 60;
    Number acceleration;
    Number gravity;
    Number drag = 600;
};

struct SensesDef {
    Number sight = 160;
};

struct CreatureDef : BrainDef {
    const Node* like = nullptr;
    const Node* sprite = nullptr;
    Number scale = 1;
    int layer = 0;
    std::optional<Color> tint;
    Number clip_speed = 1;
    std::optional<Located> team;
    int player = 1;
    Number health = 1;
    Time invulnerable;
    std::vector<Box> hurt;
    const Node* target = nullptr;
    BodyDef body;
    SensesDef senses;
};

struct CameraDef {
    std::optional<Located> follow;
    Time lag;
};

struct LegendDef {
    Collision tile = Collision::empty;
    const Node* sprite = nullptr;
    std::optional<Located> creature;
};

struct GameDef : BrainDef {
    std::optional<Located> name;
    View view = View::top;
    Size size{320, 180};
    Fit fit = Fit::bars;
    bool smooth = false;
    int tile = 16;
    Color background{27, 29, 43, 255};
    std::optional<Located> backdrop;
    std::vector<Located> levels;
    std::vector<Named<LegendDef>> legend;
    CameraDef camera;
    const Node* controls = nullptr;
    const Node* axes = nullptr;
};

GameDef read_game_def(const Node& table, Problems& problems);
CreatureDef read_creature_def(const Node& table, Problems& problems);

struct KeySection {
    std::string title;
    std::vector<KeyDoc> keys;
};

std::vector<KeySection> definition_key_docs();

}  // namespace bestiary
