// The keys of game.toml, of a level and of a creature, as structs. Unless its comment says otherwise, a field holds the
// key of the same name, which definitions.cpp documents. A field `place` is where the table is in its file. Pointers
// lead into the tree that was read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/keys/asset_keys.h"
#include "language/keys/body_keys.h"
#include "language/keys/interface_keys.h"

namespace bestiary::language {

inline constexpr int newest_definition_format = 1;

// An area around a creature: an entry of `shapes`, or the shape of a hit.
struct ShapeDef {
    Place place;
    std::optional<Located> shape;
    std::optional<Box> box;
    std::optional<NumberOrExpr> radius;
    std::optional<NumberOrExpr> arc;
    std::optional<NumberOrExpr> length;
    std::optional<NumberOrExpr> width;
    Vec2 at;
    std::optional<bool> walls;
};

struct HeightsDef {
    Heights heights;
    Place place;
};

struct HitDef : ShapeDef {
    std::optional<FrameRange> frames;
    NumberOrExpr damage{1};
    NumberOrExpr knockback;
    std::optional<NumberOrExpr> bounce;
    std::optional<HeightsDef> z;
    Time stop;
    std::optional<std::size_t> only;  // Has a value if the hit lands only on the creature's target.
    std::vector<Located> teams;
    std::optional<NumberOrExpr> most;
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
    std::optional<NumberOrExpr> at_once;
    std::optional<NumberOrExpr> panel_open;
    std::optional<Color> tint;
    std::optional<Color> cone;
    LightKeys light;
};

// One entry of `vars`, which gives a variable its type and its initial value.
struct VariableDef {
    Type type = Type::number;
    Value value = 0;
    std::vector<std::string> names;  // For a variable that holds a name. The first is the initial value.
    bool is_enum = false;            // The variable can hold only the names in `names`.
    std::optional<Located> row_of;   // The table of which the variable holds one row.
    std::optional<Located> each;     // The table for each of whose rows the variable has a value.
    std::optional<Located> column;   // With `each`, the column that has the initial values, if they differ by row.
};

// The variables, states and rules that a creature, a level and game.toml can all have.
struct BehaviorDef : ScriptDef {
    int format = newest_definition_format;
    std::vector<Named<VariableDef>> vars;
    std::vector<Located> timers;
    std::vector<Named<Rules>> named_rules;  // The key `define`.
    std::optional<Located> start;
    std::vector<Named<StateDef>> states;
    std::vector<Located> removed_states;  // The entries of `states` that are `false`.
};

// A creature's file.
struct CreatureDef : BehaviorDef, GivenKeys {
    const Node* like = nullptr;
    const Node* art = nullptr;  // The key `sprite`.
    bool is_panel = false;
    std::optional<Located> team;
    std::vector<Located> tags;
    std::optional<std::vector<Box>> hurt;  // The list is empty for `hurt = false`.
    bool assume_reachable = false;
    bool remember = false;
    std::optional<CameraZone> zone;
    const Node* target = nullptr;
    BodyDef body;
    GivenKeys senses;
    GivenKeys light;
    std::vector<Named<ShapeDef>> shapes;

    // Returns what the file gives to a key that is also a variable, or null.
    const GivenKey* find(VariableId key) const {
        for (const auto* keys : {&given, &body.given, &senses.given, &light.given}) {
            if (const auto found = keys->find(key); found != keys->end()) return &found->second;
        }
        return nullptr;
    }
};

// The look and the music of a level. game.toml can set these keys too, as defaults for every level.
struct EnvironmentDef : GivenKeys {
    GivenKeys grading;
    std::optional<Color> background;
    std::optional<Located> music;
    const Node* floor = nullptr;
    const Node* ceiling = nullptr;
    const Node* sky = nullptr;
    std::optional<Color> fog;
    std::optional<Fixed> fog_distance;
    std::optional<Number> side_light;
};

struct LevelDef : BehaviorDef, EnvironmentDef {
    const Node* like = nullptr;
    std::optional<Located> name;
    std::optional<Located> title;
    std::optional<Point> at;
    int depth = 0;
    std::optional<bool> remember;
};

struct CameraDef : GivenKeys {
    std::optional<Located> follow;
    TransitionStyle transition{};
    TransitionStyle crossing{};
};

struct TouchButtonDef {
    Place place;
    std::optional<Located> action;
    std::optional<Located> text;
};

struct TouchDef {
    std::optional<TouchMove> move;
    std::optional<bool> aim;
    std::optional<Located> fire;
    std::optional<std::vector<TouchButtonDef>> buttons;
};

struct GameDef : BehaviorDef, EnvironmentDef, InterfaceDef, DisplayDef {
    std::optional<Located> name;
    std::optional<Located> author;
    const Node* icon = nullptr;
    const Node* cursor = nullptr;
    std::optional<Located> id;
    bool grid = false;
    Fit fit = Fit::bars;
    bool smooth = false;
    CameraDef camera;
    const Node* controls = nullptr;
    const Node* axes = nullptr;
    bool drop_in = false;
    TouchDef touch;
    std::vector<Located> optional_actions;
    const Node* action_names = nullptr;  // Only the baker reads it.
    std::vector<Located> keep;
    std::optional<bool> autosave;
    std::vector<Named<std::vector<Named<const Node*>>>> tables;  // The rows of each table.
    const Node* speakers = nullptr;                              // The baker reads it, and makes a table of it.
    const Node* dialogue = nullptr;  // The baker writes it. bake/dialogue/yarn_compiler.h describes it.
};

// Tells whether the value of `floor`, `ceiling` or `sky` is art, rather than a colour or `false`.
inline bool is_art(const Node* node) {
    return node != nullptr && node->type != Node::Type::flag && !node->text.starts_with('#');
}

// The top-level table of each kind of file. An invalid key is reported, and keeps its default.
const Form<GameDef>& game_form();
const Form<LevelDef>& level_form();
const Form<CreatureDef>& creature_form();

// Returns every table of keys, in the order of the reference manual.
std::vector<KeySection> definition_key_docs();

}  // namespace bestiary::language
