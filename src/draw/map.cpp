// The level from above, as an element of the HUD or a screen. North is up.
#include <algorithm>

#include <bestiary/draw.h>

#include "draw/canvas.h"
#include "sim/collision/collision_map.h"
#include "sim/rules/rules.h"
#include "sim/systems/camera.h"
#include "sim/systems/tiles.h"

namespace bestiary::draw {
namespace {

class MapDrawer {
public:
    MapDrawer(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list)
        : sim_(sim),
          box_(box),
          side_(element.map),
          opacity_(opacity),
          list_(list),
          seer_(followed(sim)),
          shows_all_(element.reveal != no_expr && peek(sim, element.reveal, game_slot) != 0) {
        // A level that fits keeps to the side that the element is on, and a larger one follows the player.
        const Point middle = seer_ ? scaled(sim.creatures.position[*seer_]) : Point{};
        const auto start = [&](int room, int tiles, int at, int place) {
            return tiles * side_ <= room ? (room - tiles * side_) * place / 2
                                         : std::clamp(room / 2 - at, room - tiles * side_, 0);
        };
        corner_ = {start(box.width, sim.level().size_in_tiles.width, middle.x, static_cast<int>(element.at) % 3),
                   start(box.height, sim.level().size_in_tiles.height, middle.y, static_cast<int>(element.at) / 3)};
    }

    // In runs, so that a large map is few quads.
    void draw_tiles(Color wall) {
        const Color floor{static_cast<std::uint8_t>(wall.r / 4), static_cast<std::uint8_t>(wall.g / 4),
                          static_cast<std::uint8_t>(wall.b / 4), wall.a};
        const Size grid = sim_.level().size_in_tiles;
        const CollisionMap terrain(sim_);
        const auto color_of = [&](int x, int y) {
            return !is_known(static_cast<std::size_t>(y) * grid.width + x) ? Color{}
                   : terrain.is_wall(x, y)                                 ? wall
                                                                           : floor;
        };
        const int end = std::min(grid.width, (box_.width - corner_.x) / side_ + 1);
        for (int y = std::max(-corner_.y / side_, 0); y < std::min(grid.height, (box_.height - corner_.y) / side_ + 1);
             ++y) {
            for (int left = std::max(-corner_.x / side_, 0), right = left + 1; left < end; left = right++) {
                while (right < end && color_of(right, y) == color_of(left, y)) ++right;
                fill({left * side_, y * side_, (right - left) * side_, side_}, color_of(left, y));
            }
        }
    }

    void draw_markers() {
        sim_.for_each([&](Slot slot) {
            const Kind& kind = sim_.kind_of(slot);
            if (!kind.appearance.marker || slot == seer_ || !sim_.state_of(slot).visible ||
                sim_.number(slot, VariableId::health) <= 0)
                return;
            const std::optional<std::uint32_t> cell = cell_at(sim_, to_value(sim_.creatures.position[slot]));
            if (cell && is_known(*cell))
                dot(sim_.creatures.position[slot], kind.appearance.is_panel ? side_ : std::max(side_ / 2, 2),
                    *kind.appearance.marker);
        });
        if (!seer_) return;
        // A dot, with smaller ones the way that it faces.
        const int size = std::max(side_ * 3 / 4, 3);
        const Vec2 step =
            unit_vector(sim_.creatures.heading[*seer_]) * (Fixed(size * sim_.game->tile_size) / side_ / 2);
        for (int i = 0; i < 3; ++i)
            dot(sim_.creatures.position[*seer_] + step * i, size * (3 - i) / 3,
                sim_.kind_of(*seer_).appearance.marker.value_or(white));
    }

private:
    bool is_known(std::size_t cell) const {
        return shows_all_ || (cell < sim_.explored.size() && sim_.explored[cell] != 0);
    }

    Point scaled(Vec2 place) const {
        const auto along = [&](Fixed at) {
            return static_cast<int>(std::int64_t{at.floor()} * side_ / sim_.game->tile_size);
        };
        return {along(place.x), along(place.y)};
    }

    void dot(Vec2 place, int size, Color color) {
        const Point at = scaled(place);
        fill({at.x - size / 2, at.y - size / 2, size, size}, color);
    }

    // From the level's corner.
    void fill(Rect area, Color color) {
        const int left = std::max(corner_.x + area.x, 0), right = std::min(corner_.x + area.x + area.width, box_.width);
        const int top = std::max(corner_.y + area.y, 0),
                  bottom = std::min(corner_.y + area.y + area.height, box_.height);
        color.a = static_cast<std::uint8_t>(static_cast<float>(color.a) * opacity_);
        if (color.a == 0 || left >= right || top >= bottom) return;
        list_.quads.push_back({.at = {static_cast<float>(box_.x + left), static_cast<float>(box_.y + top)},
                               .scale = {static_cast<float>(right - left), static_cast<float>(bottom - top)},
                               .tint = color,
                               .layer = interface_layer});
    }

    const Simulation& sim_;
    Rect box_;
    int side_;
    float opacity_;
    DrawList& list_;
    std::optional<Slot> seer_;
    bool shows_all_;
    Point corner_;  // The level's, in the box.
};

}  // namespace

void draw_map(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list) {
    MapDrawer drawer(sim, element, box, opacity, list);
    drawer.draw_tiles(element.color.value_or(Color{200, 204, 220, 220}));
    drawer.draw_markers();
}

}  // namespace bestiary::draw
