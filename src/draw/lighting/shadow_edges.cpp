// Finds the edges that cast shadows: those of walls, and of solid creatures such as doors.
#include "draw/lighting/lighting.h"
#include "draw/terrain/exposed_sides.h"
#include "sim/collision/collision_map.h"

namespace bestiary::draw {
namespace {

class EdgeFinder {
public:
    EdgeFinder(const Simulation& sim, const Box& area, std::vector<ShadowEdge>& edges)
        : sim_(sim), map_(sim), area_(area), edges_(edges) {}

    void add_walls() {
        for (int row = first_.y; row <= last_.y; ++row) add_long_edges({first_.x, row}, {1, 0}, last_.x - first_.x + 1);
        for (int column = first_.x; column <= last_.x; ++column)
            add_long_edges({column, first_.y}, {0, 1}, last_.y - first_.y + 1);
        if (!map_.has_shapes()) return;
        const SideVisitor add_side = [this](Vec2 from, Vec2 to, bool is_line) {
            add(from, to);
            if (is_line) add(to, from);
        };
        for (int row = first_.y; row <= last_.y; ++row) {
            for (int column = first_.x; column <= last_.x; ++column) {
                if (map_.has_any_wall(column, row) && !is_plain_wall({column, row}))
                    each_exposed_side(sim_, {column, row}, Collision::solid, add_side);
            }
        }
    }

    // This does not use the simulation's spatial hashes, which are a cache that drawing must not change.
    void add_creatures(float progress) {
        for (const KindId id : sim_.game->solid_kinds) {
            const Kind& kind = sim_.game->kind(id);
            const VariableReader blocks = sim_.reader(kind, VariableId::blocks_light);
            for (const Slot slot : sim_.all(id)) {
                if (blocks(slot) == 0 || !is_barrier(solidity_of(sim_, slot)) || !is_visible(sim_, slot)) continue;
                const Box body = kind.physics.box.moved(position_between_ticks(sim_, slot, progress));
                if (!overlaps(body, area_)) continue;
                // A panel's body fills its tile, but the first-person view shows it flat, and each side has its own
                // light.
                if (kind.appearance.is_panel && sim_.game->view == View::first_person) {
                    const auto [from, to] = ends_of_panel(sim_, slot, position_between_ticks(sim_, slot, progress));
                    add(from, to);
                    add(to, from);
                    continue;
                }
                const std::array<Vec2, 4> corners{
                    {{body.x, body.y}, {body.right(), body.y}, {body.right(), body.bottom()}, {body.x, body.bottom()}}};
                for (std::size_t i = 0; i < corners.size(); ++i) add(corners[i], corners[(i + 1) % corners.size()]);
            }
        }
    }

private:
    void add(Vec2 from, Vec2 to) { edges_.push_back({to_floats(from), to_floats(to)}); }

    // Whether this is a whole wall with no shaped tile beside it, so that each of its sides is either open or hidden.
    bool is_plain_wall(Point tile) const {
        const auto is_shaped = [&](int x, int y) { return map_.collision_at(tile.x + x, tile.y + y) == shaped; };
        return map_.is_wall(tile.x, tile.y) &&
               !(map_.has_shapes() && (is_shaped(-1, 0) || is_shaped(1, 0) || is_shaped(0, -1) || is_shaped(0, 1)));
    }

    // Goes along a row or a column, and adds one edge for each unbroken run of open sides of whole walls.
    void add_long_edges(Point start, Point step, int count) {
        const Fixed side = map_.tile_size();
        // The sides on the left of the direction of travel are the tops in a row, and the right sides in a column.
        for (const int to_left : {1, -1}) {
            const Point outward{step.y * to_left, -step.x * to_left};
            const auto corner = [&](int index) {
                return Vec2{side * (start.x + step.x * index + (outward.x > 0 ? 1 : 0)),
                            side * (start.y + step.y * index + (outward.y > 0 ? 1 : 0))};
            };
            for (int index = 0, run = 0; index <= count; ++index) {
                const Point tile{start.x + step.x * index, start.y + step.y * index};
                if (index < count && is_plain_wall(tile) && !map_.is_wall(tile.x + outward.x, tile.y + outward.y)) {
                    ++run;
                } else if (run > 0) {
                    const Vec2 first = corner(index - std::exchange(run, 0)), last = corner(index);
                    to_left > 0 ? add(first, last) : add(last, first);
                }
            }
        }
    }

    const Simulation& sim_;
    CollisionMap map_;
    Box area_;
    std::vector<ShadowEdge>& edges_;
    // The first and the last tile of the area that are inside the level.
    Point first_{std::max(map_.line_at(area_.x), 0), std::max(map_.line_at(area_.y), 0)};
    Point last_{std::min(map_.line_at(area_.right()), map_.size_in_tiles().width - 1),
                std::min(map_.line_at(area_.bottom()), map_.size_in_tiles().height - 1)};
};

}  // namespace

void find_shadow_edges(const Simulation& sim, const Box& area, float progress, std::vector<ShadowEdge>& edges) {
    EdgeFinder finder(sim, area, edges);
    finder.add_walls();
    finder.add_creatures(progress);
}

}  // namespace bestiary::draw
