// What the numbers in a world's state stand for. With it, a state makes sense to another version of its game.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "history/recording/bytes.h"
#include "model/game.h"

namespace bestiary::history {

struct NameTable {
    enum class Body : std::uint8_t { free, platformer, grid };

    struct Variable {
        std::string name;
        Type type = Type::number;

        static void members(auto& self, auto& visit) { visit(self.name, self.type); }
        bool operator==(const Variable&) const = default;
    };

    // One that a kind has.
    struct Declared {
        std::uint16_t variable = 0;
        std::int32_t offset = -1;
        Value initial = 0;
        std::string formula;  // If its key is an expression.

        static void members(auto& self, auto& visit) { visit(self.variable, self.offset, self.initial, self.formula); }
        bool operator==(const Declared&) const = default;
    };

    struct Kind {
        std::string name;
        TeamId team = no_team;
        Body body = Body::free;
        std::vector<std::string> states;
        std::vector<ClipId> state_clips;
        std::vector<std::string> clips;
        std::vector<Declared> variables;
        std::uint32_t block_size = 0;

        static void members(auto& self, auto& visit) {
            visit(self.name, self.team, self.body, self.states, self.state_clips, self.clips, self.variables,
                  self.block_size);
        }
        bool operator==(const Kind&) const = default;
    };

    struct Placement {
        std::string kind;
        std::uint64_t details = 0;  // A hash of its place, its facing and what the level gives it.

        static void members(auto& self, auto& visit) { visit(self.kind, self.details); }
        auto operator<=>(const Placement&) const = default;
    };

    std::string game;
    std::uint64_t content_hash = 0;
    std::uint32_t data_words = 0;  // The program's own, at the start of each block.
    std::vector<Kind> kinds;
    std::vector<Variable> variables;
    std::vector<std::string> names, messages, tiles, screens, sounds, actions, axes, levels;
    std::vector<std::uint32_t> menu_sizes;  // By screen.

    // Of the level that the world is in.
    std::int32_t tile = 0;
    Size grid;
    std::uint64_t ground = 0;
    SoundId music = no_sound;
    std::vector<Placement> placements;

    static void members(auto& self, auto& visit) {
        visit(self.game, self.content_hash, self.data_words, self.kinds, self.variables, self.names, self.messages,
              self.tiles, self.screens, self.sounds, self.actions, self.axes, self.levels, self.menu_sizes, self.tile,
              self.grid, self.ground, self.music, self.placements);
    }
    bool operator==(const NameTable&) const = default;
};

// Makes NameTable::Placement::details. Saves hold these hashes, so to change what goes into them is to change the
// format. Nothing in one depends on the number of a placement or a route, which any edit can change.
class PlacementHasher {
public:
    using Move = std::function<Vec2(Vec2)>;

    // The level must outlive it.
    explicit PlacementHasher(const Level& level) : level_(level) {}

    // The hash that the placement would have if `move` were applied to its position, its route and the creatures that
    // it refers to, and `move_fields` to each point among its fields.
    std::uint64_t hash(std::size_t index, const Move& move, const Move& move_fields);
    std::uint64_t hash(std::size_t index, const Move& move) { return hash(index, move, move); }

private:
    const Level& level_;
    recording::ByteWriter out_;
};

std::vector<NameTable::Placement> placements_of(const Game& game, const Level& level);
std::vector<std::string> tile_names_of(const Game& game);
// Each is its map's path and its name there, and a count where several share those.
std::vector<std::string> level_names(const Game& game);
NameTable name_table_of(const Game& game, std::size_t level);

}  // namespace bestiary::history
