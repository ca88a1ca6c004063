// The keys of game.toml and of a level that the baker reads. It loads the maps, tile art and fonts that they name into
// the Package, so the compiler skips all of them but those of DisplayDef. Pointers lead into the tree that was read.
#pragma once

#include "language/keys/forms.h"
#include "model/game.h"

namespace bestiary::language {

struct PolygonDef {
    std::vector<Vec2> points;
    Place place;
};

// One entry of `legend`. It says which tile and creature a character or a name in a map stands for.
struct LegendDef {
    std::optional<Located> like;
    Collision tile = Collision::empty;
    std::optional<PolygonDef> shape;
    std::optional<Located> name;
    const Node* sprite = nullptr;
    const Node* ceiling = nullptr;
    LightDef light;
    std::optional<Located> creature;
    Number facing;  // In degrees.
    std::vector<Located> route;
};

// The keys `view`, `size` and `tile`, which both the baker and the compiler need.
struct DisplayDef {
    View view = View::top;
    Size size{320, 180};  // The size of the screen, in logical pixels.
    int tile = 16;        // The width and height of a tile, in pixels.
};

struct GameAssetsDef : DisplayDef {
    const Node* world = nullptr;
    std::vector<const Node*> levels;
    std::optional<Located> first_level;
    std::vector<Named<LegendDef>> legend;
    const Node* fonts = nullptr;
    std::optional<Located> language;
    std::vector<Named<Located>> stamps;
    std::optional<Located> backdrop;
    bool has_background = false;  // game.toml sets `background`, so a map's own background colour is not used.
};

struct LevelAssetsDef {
    std::optional<Located> map;
    std::vector<Named<Depth>> layers;
    const Node* generate = nullptr;
    std::optional<Located> backdrop;
};

GameAssetsDef read_game_assets(const Node& game, Problems& problems);
LevelAssetsDef read_level_assets(const Node& level, Problems& problems);

Keys<DisplayDef> display_keys();
Keys<GameAssetsDef> game_asset_keys();
Keys<LevelAssetsDef> level_asset_keys();
Keys<LegendDef> legend_keys();

// Returns the name by which rules know a level, unless an earlier level has taken it.
std::string name_of_level(const Level& level);
// Returns a different name for each level. Of those that share a default name, the later ones get "_2", "_3" and so on.
std::vector<std::string> distinct_level_names(const std::vector<Level>& levels);

// Returns the names that the key `tile` of a legend entry accepts, in the order of the enum Collision.
std::vector<std::string> collision_names();

// Reports a list that stands in the legend where one name is wanted.
std::nullopt_t refuse_list_in_legend(const Node& list, Problems& problems);

}  // namespace bestiary::language
