#include "tools/editor/enemy_placement.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/game_files.h"
#include "bake/toml_string.h"
#include "bake/toml_tree.h"
#include "core/text.h"
#include "import/level/level_formats.h"
#include "tools/check/rule_index.h"
#include "tools/editor/toml_edit.h"

namespace bestiary::tools::editor {
namespace {

// In tiles. The enemy is on the screen, but the player has a moment before the first blow.
constexpr int best_enemy_distance = 4, farthest_enemy_distance = 10;

struct TextMap {
    std::string file;
    const Level* level = nullptr;
};

// A generated level is represented by the room that it starts in.
std::vector<TextMap> text_maps_of(const Package& package) {
    std::vector<TextMap> maps;
    for (const Level& level : package.levels) {
        if (const Node* map = level.definition.find("map")) maps.push_back({map->text, &level});
        for (const PoolEntry& entry : level.generator.pool) {
            const Room& room = package.rooms[entry.room];
            if (entry.role == RoomRole::start) maps.push_back({room.name, &room.map});
        }
    }
    std::erase_if(maps, [](const TextMap& map) { return is_map_name(map_file_of(map.file)); });
    return maps;
}

// In the side view, a creature's position is on the bottom edge of its cell.
Point cell_of_placement(const Game& game, const Placement& placement) {
    const int y = placement.at.y.floor() - (game.view == View::side ? 1 : 0);
    return {placement.at.x.floor() / game.tile_size, y / game.tile_size};
}

KindId kind_of_placement(const Placement& placement) { return static_cast<KindId>(placement.kind + 1); }

// Finds the cells near a player in which an enemy could start.
class FreeFloor {
public:
    FreeFloor(const Game& game, const Level& level, Point player) : game_(game), level_(level), player_(player) {}

    // The best comes first. Each can be reached from the player's cell without passing through a wall.
    std::vector<Point> cells() const {
        std::vector<Point> reached{player_};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                const Point next{reached[i].x + step.x, reached[i].y + step.y};
                if (distance_to(next) <= farthest_enemy_distance && !is_blocked(next) &&
                    std::ranges::count(reached, next) == 0)
                    reached.push_back(next);
            }
        }
        std::multimap<int, Point> by_cost;
        for (const Point cell : reached) {
            if (is_free(cell)) by_cost.emplace(cost_of(cell), cell);
        }
        std::vector<Point> sorted;
        for (const auto& [cost, cell] : by_cost) sorted.push_back(cell);
        return sorted;
    }

private:
    int distance_to(Point cell) const { return std::abs(cell.x - player_.x) + std::abs(cell.y - player_.y); }

    Collision collision_at(Point cell) const {
        const auto [columns, rows] = level_.size_in_tiles;
        if (cell.x < 0 || cell.y < 0 || cell.x >= columns || cell.y >= rows) return Collision::hazard;
        return game_.package.tiles[level_.cells[static_cast<std::size_t>(cell.y) * columns + cell.x]].collision;
    }

    bool has_creature(Point cell, bool must_be_solid) const {
        return std::ranges::any_of(level_.placements, [&](const Placement& placement) {
            return cell_of_placement(game_, placement) == cell &&
                   (!must_be_solid || game_.kind(kind_of_placement(placement)).physics.can_be_solid);
        });
    }

    bool is_blocked(Point cell) const {
        const Collision collision = collision_at(cell);
        return collision == Collision::solid || collision == Collision::hazard || has_creature(cell, true);
    }

    bool is_free(Point cell) const {
        const Collision below = collision_at({cell.x, cell.y + 1});
        const bool has_floor = game_.view != View::side || below == Collision::solid || below == Collision::one_way;
        return collision_at(cell) == Collision::empty && has_floor && !has_creature(cell, false);
    }

    bool sees_player(Point cell) const {
        const int steps = 4 * distance_to(cell);
        const auto along = [&](int from, int to, int step) {
            return (from * steps + steps / 2 + (to - from) * step) / steps;
        };
        for (int step = 1; step < steps; ++step) {
            const Point between{along(cell.x, player_.x, step), along(cell.y, player_.y, step)};
            if (between != player_ && is_blocked(between)) return false;
        }
        return true;
    }

    // A player starts out facing right, and a screen is wider than it is high.
    int cost_of(Point cell) const {
        return (sees_player(cell) ? 0 : 100) + 3 * std::abs(distance_to(cell) - best_enemy_distance) +
               2 * std::abs(cell.y - player_.y) + (cell.x < player_.x ? 1 : 0);
    }

    const Game& game_;
    const Level& level_;
    Point player_;
};

// Returns the part of a drawn level's text that is this cell, or an empty view if its row is too short.
std::string_view character_of_cell(std::string_view text, Point cell) {
    LineReader lines(text);
    std::string_view line;
    for (int row = -1; row < cell.y;) {
        if (!lines.next(line)) return {};
        if (row >= 0 || !line.empty()) ++row;
    }
    for (int column = 0; column < cell.x && !line.empty(); ++column) line.remove_prefix(first_character(line).size());
    return line.empty() ? line : first_character(line);
}

// Prefers a letter of the creature's name. A letter in the level may be a waypoint, which the legend does not list.
std::string unused_letter(const std::string& creature, const Node* legend, std::string_view level) {
    for (const char c : creature + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!%&?~") {
        std::string letter(1, c);
        const bool is_taken = level.find(c) != std::string_view::npos || (legend && legend->find(letter));
        if (!is_taken && (c < '0' || c > '9') && c != '_') return letter;
    }
    return {};
}

// Whether the game bakes with these files, and then has the creature in that cell and nothing else changed. It does not
// if the level is written as numbers or as a table.
bool is_placed(GameSource source, const FileSet& files, const TextMap& before, Point cell) {
    source.files = files;
    const Result<Content> content = bake(source);
    if (!content) return false;
    const Game& game = game_of(*content);
    return std::ranges::any_of(text_maps_of(game.package), [&](const TextMap& map) {
        const std::vector<Placement>& placements = map.level->placements;
        return map.file == before.file && map.level->size == before.level->size &&
               placements.size() == before.level->placements.size() + 1 &&
               std::ranges::any_of(
                   placements, [&](const Placement& placement) { return cell_of_placement(game, placement) == cell; });
    });
}

FileSet place_in_map(const GameSource& source, const Game& game, const TextMap& map, Point player,
                     const std::string& creature) {
    constexpr int max_attempts = 4;
    const Result<std::string> game_text = read_file(source.folder / "game.toml"),
                              text = read_file(source.folder / map.file);
    Problems ignored;
    const std::optional<Node> tree = game_text && text ? parse_toml(*game_text, "", ignored) : std::nullopt;
    if (!tree) return {};
    const Node* legend = tree->find("legend");
    const std::string letter = unused_letter(creature, legend, *text);
    int attempts = 0;
    for (const Point cell : FreeFloor(game, *map.level, player).cells()) {
        const std::string_view old = character_of_cell(*text, cell);
        if (old.empty()) continue;
        if (letter.empty() || ++attempts > max_attempts) break;
        // The cell keeps its picture, such as a path or a carpet.
        const bool has_entry = legend != nullptr && legend->find(old) != nullptr;
        const std::string entry =
            fmt::format("{{ {}creature = {}{} }}", has_entry ? "like = " + toml_string(std::string(old)) + ", " : "",
                        toml_string(creature), cell.x > player.x ? ", facing = 180" : "");
        const Result<std::string> edited = edit_toml(*game_text, "game.toml", {{"legend", letter}, entry});
        if (!edited) break;
        FileSet files{{"game.toml", *edited}, {map.file, *text}};
        files[map.file].replace(static_cast<std::size_t>(old.data() - text->data()), old.size(), letter);
        if (is_placed(source, files, map, cell)) return files;
    }
    return {};
}

}  // namespace

FileSet place_near_player(const GameSource& source, const std::string& creature) {
    const Result<Content> content = bake(source);
    if (!content) return {};
    const Game& game = game_of(*content);
    const RuleIndex rules(game);
    for (const TextMap& map : text_maps_of(game.package)) {
        const auto player = std::ranges::find_if(map.level->placements, [&](const Placement& placement) {
            return rules.is_player(kind_of_placement(placement));
        });
        if (player == map.level->placements.end()) continue;
        FileSet files = place_in_map(source, game, map, cell_of_placement(game, *player), creature);
        if (!files.empty()) return files;
    }
    return {};
}

}  // namespace bestiary::tools::editor
