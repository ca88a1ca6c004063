// Defines NameTable, which records what the ids and indices in a world's state stand for. A save holds one, so that its
// state can be loaded into a later version of the game, in which kinds, states and variables have other numbers.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "history/layer.h"
#include "model/game.h"

namespace bestiary::history {

// A director is a hidden creature that runs the rules of the game or of one level. Each struct's `fields` gives its
// members' names in a save. Members may be added, but those names must never change.
struct NameTable {
    enum class Body : std::uint8_t { free, platformer, grid };

    struct Variable {
        std::string name;
        Type type = Type::number;

        static void fields(auto& self, auto visit) { visit("name", self.name, "type", self.type); }
        bool operator==(const Variable&) const = default;
    };

    // A variable that one kind has.
    struct KindVariable {
        std::uint16_t variable = 0;  // An index into NameTable::variables.
        std::int32_t offset = -1;    // The index in a creature's block of variables, or -1 if the value is constant.
        Value initial = 0;
        std::string expression;  // The source text, if the kind's key for this variable is an expression.

        static void fields(auto& self, auto visit) {
            visit("variable", self.variable, "offset", self.offset, "initial", self.initial, "expression",
                  self.expression);
        }
        bool operator==(const KindVariable&) const = default;
    };

    // One statement of a state's `steps`.
    struct Step {
        std::uint64_t text = 0;  // A hash of the rule's text.
        // A letter for each action: `w` for `wait`, `u` for `wait_until`, `g` for `go`, `m` for a move that lasts
        // through a wait, and `-` for any other.
        std::string actions;

        static void fields(auto& self, auto visit) { visit("text", self.text, "actions", self.actions); }
        bool operator==(const Step&) const = default;
    };

    struct Kind {
        std::string name;
        TeamId team = no_team;
        Body body = Body::free;
        std::vector<std::string> states;
        std::vector<ClipId> state_clips;  // The clip that each state plays.
        std::vector<std::string> clips;
        std::vector<KindVariable> variables;
        std::uint32_t block_size = 0;          // How many Values each creature of the kind has.
        std::vector<std::vector<Step>> steps;  // By state. It is empty if no state has steps.

        static void fields(auto& self, auto visit) {
            visit("name", self.name, "team", self.team, "body", self.body, "states", self.states, "state_clips",
                  self.state_clips, "clips", self.clips, "variables", self.variables, "block_size", self.block_size,
                  "steps", self.steps);
        }
        bool operator==(const Kind&) const = default;
    };

    // A creature that the level places.
    struct Placement {
        std::string kind;
        std::uint64_t hash = 0;  // Covers the position, the facing and the initial values: see PlacementHasher.

        static void fields(auto& self, auto visit) { visit("kind", self.kind, "hash", self.hash); }
        bool operator==(const Placement&) const = default;
    };

    // A menu that has items for the rows of a table.
    struct Menu {
        std::string screen;
        std::vector<std::string> items;  // See Element::name.

        static void fields(auto& self, auto visit) { visit("screen", self.screen, "items", self.items); }
        bool operator==(const Menu&) const = default;
    };

    std::string game_id;
    std::uint64_t content_hash = 0;
    std::uint32_t data_words = 0;  // How many Values at the start of each block belong to Extensions::data.
    std::vector<Kind> kinds;       // The game's director is first, and the levels' directors are last, in order.
    std::vector<Variable> variables;
    std::vector<std::string> names, messages, tiles, screens, sounds, actions, axes, levels;  // Each by its id.
    std::vector<std::uint32_t> menu_sizes;  // How many choices each screen's menu has.
    std::vector<Menu> table_menus;
    std::vector<std::string> rooms;  // See `room_names`.

    // The remaining members describe the level that the world is in.
    std::int32_t tile_size = 0;
    Size size_in_tiles;
    std::uint64_t tiles_hash = 0;  // See sim::collision_hash.
    SoundId music = no_sound;
    std::vector<Placement> placements;

    std::int64_t cell_count() const { return std::int64_t{size_in_tiles.width} * size_in_tiles.height; }
    // Returns the index in `kinds` of the first level's director.
    std::size_t first_level_director() const { return kinds.size() - levels.size(); }

    static void fields(auto& self, auto visit) {
        visit("game_id", self.game_id, "content_hash", self.content_hash, "data_words", self.data_words, "kinds",
              self.kinds, "variables", self.variables, "names", self.names, "messages", self.messages, "tiles",
              self.tiles, "screens", self.screens, "sounds", self.sounds, "actions", self.actions, "axes", self.axes,
              "levels", self.levels, "menu_sizes", self.menu_sizes, "tile_size", self.tile_size, "size_in_tiles",
              self.size_in_tiles, "tiles_hash", self.tiles_hash, "music", self.music, "placements", self.placements,
              "table_menus", self.table_menus, "rooms", self.rooms);
    }
    bool operator==(const NameTable&) const = default;
};

// Computes NameTable::Placement::hash. Saves hold these hashes, so changing what goes into them changes the save
// format. No hash depends on the index of a placement or of a route, because any edit can change those.
class PlacementHasher {
public:
    using Move = std::function<Vec2(Vec2)>;
    static Vec2 no_move(Vec2 point) { return point; }

    // The level must outlive the hasher.
    explicit PlacementHasher(const Level& level) : level_(level) {}

    // Returns the hash that a placement would have after a move. `move` is applied to its position, its route and the
    // positions of the creatures that it refers to. `move_fields` is applied to each point among its other initial
    // values.
    std::uint64_t hash(std::size_t index, const Move& move, const Move& move_fields);
    std::uint64_t hash(std::size_t index, const Move& move) { return hash(index, move, move); }

private:
    const Level& level_;
    ByteWriter out_;
};

// Returns the key of the kind that sets the variable by an expression, or null if there is none.
const InitialValueExpr* computed_key(const Kind& kind, VariableId variable);
std::vector<NameTable::Placement> placements_of(const Game& game, const Level& level);
std::vector<std::string> tile_names_of(const Game& game);
// Names each level by its map's path, then "#" and its name in an LDtk project, then a count such as " (2)" for a
// repeat.
std::vector<std::string> level_names(const Game& game);
// Names each room by its map's path, or by `stamp_prefix` and its name.
inline constexpr std::string_view stamp_prefix = "#stamp ";
std::vector<std::string> room_names(const Game& game);
// `played` is the level with its rooms and stamps, if it has any. Passing the content's hash saves computing it.
NameTable name_table_of(const Game& game, std::size_t level, const Level* played = nullptr,
                        std::optional<std::uint64_t> content_hash = std::nullopt);

}  // namespace bestiary::history
