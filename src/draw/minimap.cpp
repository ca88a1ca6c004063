// Draws a minimap, which is an element of the HUD or of a screen. It shows the tiles that have been explored, or all of
// them while the element's `reveal` is true, with north at the top.
#include <algorithm>

#include "draw/canvas.h"
#include "sim/collision/collision_map.h"
#include "sim/rules/rules.h"
#include "sim/state/keys.h"
#include "sim/systems/camera.h"
#include "sim/systems/tiles.h"
#include "sim/ui/parts.h"

namespace bestiary::draw {
namespace {

class MinimapDrawer {
public:
    MinimapDrawer(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list)
        : sim_(sim), element_(element), box_(box), opacity_(opacity), list_(list) {
        // A level that fits in the box is aligned to the element's anchor. A larger one scrolls to follow the player.
        const Point middle = player_ ? scaled(sim.creatures.position[*player_]) : Point{};
        const auto start = [&](int space, int tiles, int at, int anchor) {
            return tiles * tile_pixels_ <= space ? (space - tiles * tile_pixels_) * anchor / 2
                                                 : std::clamp(space / 2 - at, space - tiles * tile_pixels_, 0);
        };
        corner_ = {start(box.width, sim.level().size_in_tiles.width, middle.x, static_cast<int>(element.at) % 3),
                   start(box.height, sim.level().size_in_tiles.height, middle.y, static_cast<int>(element.at) / 3)};
    }

    // Each run of equal tiles in a row becomes one quad, which keeps a large map cheap.
    void draw_tiles(Color wall) {
        const auto dimmed = [&](int eighths) {
            return Color{static_cast<std::uint8_t>(wall.r * eighths / 8),
                         static_cast<std::uint8_t>(wall.g * eighths / 8),
                         static_cast<std::uint8_t>(wall.b * eighths / 8), wall.a};
        };
        const Color floor = dimmed(2), partly_wall = dimmed(5);
        const Size tiles = sim_.level().size_in_tiles;
        const CollisionMap map(sim_);
        const auto color_of = [&](int x, int y) {
            return !is_explored(static_cast<std::size_t>(y) * tiles.width + x) ? Color{}
                   : map.is_wall(x, y)                                         ? wall
                   : map.has_any_wall(x, y)                                    ? partly_wall
                                                                               : floor;
        };
        const int end = std::min(tiles.width, (box_.width - corner_.x) / tile_pixels_ + 1);
        for (int y = std::max(-corner_.y / tile_pixels_, 0);
             y < std::min(tiles.height, (box_.height - corner_.y) / tile_pixels_ + 1); ++y) {
            // The run is the columns from `left` up to but not including `right`, where the next run starts.
            for (int left = std::max(-corner_.x / tile_pixels_, 0), right = left + 1; left < end; left = right++) {
                while (right < end && color_of(right, y) == color_of(left, y)) ++right;
                fill({left * tile_pixels_, y * tile_pixels_, (right - left) * tile_pixels_, tile_pixels_},
                     color_of(left, y));
            }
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
            if (cell && is_explored(*cell))
                dot(at, kind.appearance.is_panel ? tile_pixels_ : std::max(tile_pixels_ / 2, 2), *marker);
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
    bool is_explored(std::size_t cell) const {
        return shows_all_ || (cell < sim_.explored.size() && sim_.explored[cell] != 0);
    }

    // Converts from the level's pixels to the minimap's.
    Point scaled(Vec2 position) const {
        const auto along = [&](Fixed at) {
            return static_cast<int>(std::int64_t{at.floor()} * tile_pixels_ / sim_.game->tile_size);
        };
        return {along(position.x), along(position.y)};
    }

    void dot(Vec2 position, int size, Color color) {
        const Point at = scaled(position);
        fill({at.x - size / 2, at.y - size / 2, size, size}, color);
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
    Point corner_;  // The level's top left corner, relative to the box.
};

}  // namespace

void draw_minimap(const Simulation& sim, const Element& element, Rect box, float opacity, DrawList& list) {
    MinimapDrawer drawer(sim, element, box, opacity, list);
    drawer.draw_tiles(color_of(sim, element).value_or(Color{200, 204, 220, 220}));
    drawer.draw_markers();
}

}  // namespace bestiary::draw
