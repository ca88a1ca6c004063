// Draws a minimap, which is an element of the HUD or of a screen. It shows the tiles that have been explored, or all of
// them while the element's `reveal` is true, with north at the top. A map of the world shows the other rooms too.
#include <algorithm>

#include "draw/canvas.h"
#include "sim/rooms/memory.h"
#include "sim/rules/rules.h"
#include "sim/state/keys.h"
#include "sim/systems/camera.h"
#include "sim/systems/tiles.h"
#include "sim/ui/parts.h"

namespace bestiary::draw {
namespace {

// A level as the minimap shows it.
struct MappedRoom {
    const Level* level = nullptr;
    const StoredRoom* memory = nullptr;
    bool is_present = false;  // It is the level being played.
    Point at;                 // Its top left corner, in the minimap's pixels from that of the level being played.
};

class MinimapDrawer {
public:
    MinimapDrawer(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list)
        : sim_(sim), element_(element), box_(box), opacity_(opacity), list_(list) {
        list_rooms();
        Point low, high;
        for (const MappedRoom& room : rooms_) {
            const Size tiles = room.level->size_in_tiles;
            low = {std::min(low.x, room.at.x), std::min(low.y, room.at.y)};
            high = {std::max(high.x, room.at.x + tiles.width * tile_pixels_),
                    std::max(high.y, room.at.y + tiles.height * tile_pixels_)};
        }
        // A map that fits in the box is aligned to the element's anchor. A larger one scrolls to follow the player.
        const Point middle = player_ ? scaled(sim.creatures.position[*player_]) : Point{};
        const auto start = [&](int space, int first, int last, int at, int anchor) {
            return last - first <= space ? (space - last + first) * anchor / 2 - first
                                         : std::clamp(space / 2 - at, space - last, -first);
        };
        corner_ = {start(box.width, low.x, high.x, middle.x, column_of(element.at)),
                   start(box.height, low.y, high.y, middle.y, row_of(element.at))};
    }

    void draw_rooms(Color wall) {
        for (const MappedRoom& room : rooms_) draw_tiles(room, wall);
        for (const MappedRoom& room : rooms_) {
            if (!room.is_present) draw_placed_markers(room);
        }
    }

    void draw_markers() {
        sim_.for_each([&](Slot slot) {
            const Kind& kind = sim_.kind_of(slot);
            const std::optional<Color> marker = draw_settings_of(sim_, slot).marker;
            if (!marker || slot == player_ || !is_visible(sim_, slot) || sim_.number(slot, VariableId::health) <= 0)
                return;
            const Vec2 at = sim_.creatures.position[slot];
            const std::optional<std::uint32_t> cell = cell_at(sim_, to_value(at));
            if (cell && is_explored(rooms_.front(), *cell)) dot(at, marker_size(kind), *marker);
        });
        if (!player_) return;
        // The player is a dot, with two smaller dots that point where it faces.
        const int size = std::max(tile_pixels_ * 3 / 4, 3);
        const Vec2 step =
            unit_vector(sim_.creatures.heading[*player_]) * (Fixed(size * sim_.game->tile_size) / tile_pixels_ / 2);
        for (int i = 0; i < 3; ++i)
            dot(sim_.creatures.position[*player_] + step * i, size * (3 - i) / 3,
                draw_settings_of(sim_, *player_).marker.value_or(white));
    }

private:
    // The level being played comes first.
    void list_rooms() {
        const Game& game = *sim_.game;
        const LevelRules& here = sim_.level_rules();
        rooms_.push_back({.level = &sim_.level(), .is_present = true});
        for (std::size_t index = 0; element_.maps_world && here.at && index < game.levels.size(); ++index) {
            const LevelRules& there = game.levels[index];
            const StoredRoom* memory = memory_of(sim_, index);
            if (index == sim_.globals.level || !there.at || there.depth != here.depth ||
                (memory == nullptr && !shows_all_))
                continue;
            const auto along = [&](int pixels) {
                constexpr std::int64_t far_out_of_sight = 1 << 28;
                return static_cast<int>(std::clamp(std::int64_t{pixels} * tile_pixels_ / game.tile_size,
                                                   -far_out_of_sight, far_out_of_sight));
            };
            rooms_.push_back({&game.package.levels[index],
                              memory,
                              false,
                              {along(there.at->x - here.at->x), along(there.at->y - here.at->y)}});
        }
    }

    // Each run of equal tiles in a row becomes one quad, which keeps a large map cheap.
    void draw_tiles(const MappedRoom& room, Color wall) {
        const auto dimmed = [&](int eighths) {
            return Color{static_cast<std::uint8_t>(wall.r * eighths / 8),
                         static_cast<std::uint8_t>(wall.g * eighths / 8),
                         static_cast<std::uint8_t>(wall.b * eighths / 8), wall.a};
        };
        const Color floor = dimmed(element_.maps_world && room.is_present ? 3 : 2), partly_wall = dimmed(5);
        const Size tiles = room.level->size_in_tiles;
        const Point corner{corner_.x + room.at.x, corner_.y + room.at.y};
        if (corner.x >= box_.width || corner.x + tiles.width * tile_pixels_ <= 0) return;
        const Game& game = *sim_.game;
        const auto color_of = [&](int x, int y) {
            const auto cell = static_cast<std::uint32_t>(y * tiles.width + x);
            if (!is_explored(room, cell)) return Color{};
            const std::uint32_t tile =
                room.is_present ? sim_.cells()[cell] : remembered_tile(game, *room.level, room.memory, cell);
            const auto is_solid = [](const Trapezoid& piece) { return piece.collision == Collision::solid; };
            if ((game.wall_bits >> static_cast<unsigned>(game.collisions[tile]) & 1) != 0) return wall;
            return std::any_of(game.tile_shapes[tile].begin(), game.tile_shapes[tile].end(), is_solid) ? partly_wall
                                                                                                       : floor;
        };
        const int end = std::min(tiles.width, (box_.width - corner.x) / tile_pixels_ + 1);
        for (int y = std::max(-corner.y / tile_pixels_, 0);
             y < std::min(tiles.height, (box_.height - corner.y) / tile_pixels_ + 1); ++y) {
            // The run is the columns from `left` up to but not including `right`, where the next run starts.
            for (int left = std::max(-corner.x / tile_pixels_, 0), right = left + 1; left < end; left = right++) {
                const Color color = color_of(left, y);
                while (right < end && color_of(right, y) == color) ++right;
                fill({room.at.x + left * tile_pixels_, room.at.y + y * tile_pixels_, (right - left) * tile_pixels_,
                      tile_pixels_},
                     color);
            }
        }
    }

    // In a room that is not being played, creatures are marked where its map places them, unless they are gone.
    void draw_placed_markers(const MappedRoom& room) {
        const std::vector<Placement>& placements = room.level->placements;
        std::vector<bool> is_gone(placements.size());
        for (std::size_t i = 0; room.memory != nullptr && i < room.memory->creatures.size(); ++i) {
            const StoredCreature& one = room.memory->creatures[i];
            if (!one.id && one.origin - 1 < is_gone.size()) is_gone[one.origin - 1] = true;
        }
        const auto line = [&](Fixed at) { return std::max(at.floor() - 1, 0) / sim_.game->tile_size; };
        for (std::size_t i = 0; i < placements.size(); ++i) {
            const Kind& kind = sim_.game->kinds[placements[i].kind + 1];
            const Vec2 at = placements[i].at;
            if (kind.appearance.marker && !kind.leads && !is_gone[i] &&
                is_explored(room, static_cast<std::size_t>(line(at.y)) * room.level->size_in_tiles.width + line(at.x)))
                dot(at, marker_size(kind), *kind.appearance.marker, room.at);
        }
    }

    int marker_size(const Kind& kind) const {
        return kind.appearance.is_panel ? tile_pixels_ : std::max(tile_pixels_ / 2, 2);
    }

    bool is_explored(const MappedRoom& room, std::size_t cell) const {
        return shows_all_ || (room.is_present ? cell < sim_.explored.size() && sim_.explored[cell] != 0
                                              : room.memory->is_explored(cell));
    }

    // Converts from the level's pixels to the minimap's.
    Point scaled(Vec2 position) const {
        const auto along = [&](Fixed at) {
            return static_cast<int>(std::int64_t{at.floor()} * tile_pixels_ / sim_.game->tile_size);
        };
        return {along(position.x), along(position.y)};
    }

    void dot(Vec2 position, int size, Color color, Point room = {}) {
        const Point at = scaled(position);
        fill({room.x + at.x - size / 2, room.y + at.y - size / 2, size, size}, color);
    }

    // `area` is in the minimap's pixels, from the level's top left corner. It is clipped to the box.
    void fill(Rect area, Color color) {
        const int left = std::max(corner_.x + area.x, 0), right = std::min(corner_.x + area.x + area.width, box_.width);
        const int top = std::max(corner_.y + area.y, 0),
                  bottom = std::min(corner_.y + area.y + area.height, box_.height);
        color = faded(color, opacity_);
        if (color.a == 0 || left >= right || top >= bottom) return;
        list_.quads.push_back(
            solid_quad({box_.x + left, box_.y + top, right - left, bottom - top}, color, interface_layer));
    }

    const Simulation& sim_;
    const Element& element_;
    Rect box_;
    float opacity_;
    DrawList& list_;
    int tile_pixels_ = element_.map;  // How many pixels wide a tile is on the minimap.
    std::optional<Slot> player_ = followed(sim_);
    bool shows_all_ = element_.reveal != no_expr && evaluate_pure(sim_, element_.reveal, game_slot) != 0;
    std::vector<MappedRoom> rooms_;
    Point corner_;  // The level's top left corner, relative to the box.
};

}  // namespace

void draw_minimap(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list) {
    MinimapDrawer drawer(sim, element, box, opacity, list);
    drawer.draw_rooms(color_of(sim, element).value_or(Color{200, 204, 220, 220}));
    drawer.draw_markers();
}

}  // namespace bestiary::draw
