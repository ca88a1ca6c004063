// game.toml, the levels' and the creatures' files, key by key. Pointers lead into the tree that was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/keys/asset_keys.h"
#include "language/keys/body_keys.h"
#include "language/keys/interface_keys.h"

namespace bestiary::language {

inline constexpr int newest_definition_format = 1;

struct ShapeDef {
    Place place;
    std::optional<Located> shape;
    std::optional<Box> box;
    std::optional<Amount> radius;
    std::optional<Amount> arc;
    std::optional<Amount> length;
    std::optional<Amount> width;
    Vec2 at;
    std::optional<bool> walls;
};

struct HitDef : ShapeDef {
    std::optional<FrameRange> frames;
    Amount damage{1};
    Amount knockback;
    Time stop;
    std::optional<std::size_t> only;
    std::vector<Located> teams;
    std::optional<Amount> most;
    std::vector<Located> beam;
};

struct StateDef : ScriptDef {
    std::optional<Located> play;
    std::optional<HitDef> hit;
    std::optional<bool> hurt;
    std::optional<bool> visible;
    const Node* say = nullptr;
    std::optional<Solidity> solid;
    Number pace = 1;
    std::optional<Amount> at_once;
    std::optional<Amount> panel_open;
    std::optional<Color> tint;
    std::optional<Color> cone;
};

struct Initial {
    Type type = Type::number;
    Value value = 0;
    std::vector<std::string> names;  // For a name: the first is its value.
    bool is_closed = false;          // It can hold none but those.
};

struct BrainDef : ScriptDef {
    int format = newest_definition_format;
    std::vector<Named<Initial>> vars;
    std::optional<Located> start;
    std::vector<Named<StateDef>> states;
};

struct SensesDef {
    std::optional<Amount> sight;
    Amount field{360};
    Amount hearing;
    Amount call;
    std::optional<Color> cone;
};

struct CreatureDef : BrainDef, Appearance {
    const Node* like = nullptr;
    const Node* art = nullptr;
    Number given_scale = 1;
    bool paths_through = false;
    Amount clip_speed{1};
    std::optional<Located> team;
    std::vector<Located> tags;
    std::optional<int> player;
    Amount health{1};
    Time invulnerable;
    std::optional<std::vector<Box>> hurt;  // Empty for `false`.
    bool visible = true;
    Solidity solid = Solidity::no;
    std::optional<Vec2> rides;
    bool assume_reachable = false;
    const Node* target = nullptr;
    BodyDef body;
    SensesDef senses;
    std::vector<Named<ShapeDef>> shapes;
};

// What a level takes from game.toml unless it says otherwise.
struct SettingDef {
    std::optional<Color> background;
    std::optional<Located> music;
    const Node* floor = nullptr;
    const Node* ceiling = nullptr;
    const Node* sky = nullptr;
    std::optional<Color> fog;
    std::optional<Fixed> fog_distance;
    std::optional<Number> side_light;
};

struct LevelDef : BrainDef, SettingDef {
    const Node* like = nullptr;
};

struct CameraDef : CameraRules {
    std::optional<Located> follow;
    std::optional<Fixed> given_height;  // The default height depends on the tile size.
};

struct TouchButtonDef {
    Place place;
    std::optional<Located> action;
    std::optional<Located> text;
};

struct TouchDef {
    std::optional<TouchMove> move;
    std::optional<std::vector<TouchButtonDef>> buttons;
};

struct GameDef : BrainDef, SettingDef, InterfaceDef, DisplayDef {
    std::optional<Located> name;
    std::optional<Located> id;
    bool grid = false;
    Fit fit = Fit::bars;
    bool smooth = false;
    CameraDef camera;
    const Node* controls = nullptr;
    const Node* axes = nullptr;
    TouchDef touch;
    std::vector<Located> keep;
};

// Of a key that holds art, a colour or `false`.
inline bool is_art(const Node* node) {
    return node != nullptr && node->type != Node::Type::flag && !node->text.starts_with('#');
}

GameDef read_game_def(const Node& table, Problems& problems);
LevelDef read_level_def(const Node& table, Problems& problems);
CreatureDef read_creature_def(const Node& table, Problems& problems);

// Returns every table of keys, in the order of the reference manual.
std::vector<KeySection> definition_key_docs();

// Each of these functions returns the top-level keys of one kind of file.
const std::vector<KeyDoc>& game_key_docs();
const std::vector<KeyDoc>& level_key_docs();
const std::vector<KeyDoc>& creature_key_docs();

}  // namespace bestiary::language
