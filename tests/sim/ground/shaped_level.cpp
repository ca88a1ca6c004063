#include "sim/ground/shaped_level.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "language/compile.h"

namespace bestiary::test {

using namespace model;

namespace {

Fixed fixed_of(double value) { return Fixed::from_raw(std::llround(value * Fixed::one)); }

// Returns the part of a polygon in which `inside` is not negative.
template <typename Inside>
Polygon clipped(const Polygon& polygon, Inside inside) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Spot a = polygon[i], b = polygon[(i + 1) % polygon.size()];
        if (inside(a) >= 0) kept.push_back(a);
        if (inside(a) * inside(b) >= 0) continue;
        const double part = inside(a) / (inside(a) - inside(b));
        kept.push_back({a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part});
    }
    return kept;
}

// Cuts the part of a polygon that is in one tile into upright slices.
void add_pieces(Polygon polygon, Spot corner, int tile, std::vector<Trapezoid>& pieces) {
    for (Spot& spot : polygon) spot = {spot.x - corner.x, spot.y - corner.y};
    const bool is_line = polygon.size() == 2;
    polygon = clipped(polygon, [](Spot at) { return at.x; });
    polygon = clipped(polygon, [](Spot at) { return at.y; });
    polygon = clipped(polygon, [&](Spot at) { return tile - at.x; });
    polygon = clipped(polygon, [&](Spot at) { return tile - at.y; });
    std::vector<Fixed> xs;
    for (const Spot spot : polygon) xs.push_back(fixed_of(spot.x));
    std::ranges::sort(xs);
    xs.erase(std::unique(xs.begin(), xs.end()), xs.end());
    if (xs.size() == 1 && is_line) xs.push_back(xs[0]);
    const auto extent_at = [&](Fixed x) {
        std::pair<Fixed, Fixed> extent{tile, 0};
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Spot a = polygon[i], b = polygon[(i + 1) % polygon.size()];
            const Fixed from = fixed_of(a.x), to = fixed_of(b.x);
            if (x != from && (x <= std::min(from, to) || x >= std::max(from, to))) continue;
            const Fixed y = fixed_of(x == from ? a.y : a.y + (b.y - a.y) * (x.to_double() - a.x) / (b.x - a.x));
            extent = {std::min(extent.first, y), std::max(extent.second, y)};
        }
        return extent;
    };
    for (std::size_t i = 0; i + 1 < xs.size(); ++i) {
        const auto left = extent_at(xs[i]), right = extent_at(xs[i + 1]);
        if (is_line || left.first != left.second || right.first != right.second)
            pieces.push_back({xs[i], xs[i + 1], left.first, right.first, left.second, right.second});
    }
}

// The separating axis test, between a polygon and all that a box sweeps.
bool meets(const Polygon& wall, Spot from, Spot to, Spot size) {
    const auto separates = [&](double x, double y) {
        if (x == 0 && y == 0) return false;
        double low = 1e18, high = -1e18;
        for (const Spot& spot : wall) {
            const double along = spot.x * x + spot.y * y;
            low = along < low ? along : low;
            high = along > high ? along : high;
        }
        const double reach = (std::fabs(x) * size.x + std::fabs(y) * size.y) / 2;
        const double a = from.x * x + from.y * y, b = to.x * x + to.y * y;
        return (a + reach <= low && b + reach <= low) || (a - reach >= high && b - reach >= high);
    };
    if (separates(1, 0) || separates(0, 1) || separates(from.y - to.y, to.x - from.x)) return false;
    for (std::size_t i = 0; i < wall.size(); ++i) {
        const Spot a = wall[i], b = wall[(i + 1) % wall.size()];
        if (separates(a.y - b.y, b.x - a.x)) return false;
    }
    return true;
}

}  // namespace

Vec2 vec_of(Spot spot) { return {fixed_of(spot.x), fixed_of(spot.y)}; }
double distance_between(Spot a, Spot b) { return std::hypot(a.x - b.x, a.y - b.y); }

Polygon rectangle(double x, double y, double width, double height) {
    return {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
}

void ShapedLevel::scatter(Dice& dice, int count) {
    constexpr double turn = 2 * std::numbers::pi;
    for (; count > 0; --count) {
        const Spot middle{dice.between(0, width()), dice.between(0, height())};
        const double radius = dice.between(0.3, 1.4) * tile, heading = dice.between(0, turn);
        const auto at = [&](double angle, double x_radius, double y_radius) {
            const double x = std::cos(angle) * x_radius, y = std::sin(angle) * y_radius;
            return Spot{middle.x + x * std::cos(heading) - y * std::sin(heading),
                        middle.y + x * std::sin(heading) + y * std::cos(heading)};
        };
        const auto around = [&](double angle, double far) { return at(angle, far, far); };
        switch (dice.below(7)) {
            case 0: walls.push_back({around(0, radius), around(dice.between(1, 3), radius), around(4, radius)}); break;
            case 1:
                for (int i = 0; i < 5; ++i) {
                    walls.push_back({middle, around(turn * (i - 0.5) / 5, radius / 3), around(turn * i / 5, radius),
                                     around(turn * (i + 0.5) / 5, radius / 3)});
                }
                break;
            case 2: {
                const double thin = dice.below(3) + 1, length = std::ceil(3 * radius);
                const bool is_upright = dice.below(2) == 0;
                walls.push_back(rectangle(std::floor(middle.x), std::floor(middle.y), is_upright ? thin : length,
                                          is_upright ? length : thin));
                break;
            }
            case 3:
                walls.emplace_back();
                for (int i = 0; i < 16; ++i) walls.back().push_back(at(turn * i / 16, radius, radius * 0.6));
                break;
            case 4:
                walls.push_back({around(0, 1.5 * radius), middle});
                walls.push_back({middle, around(dice.between(1, 5), 1.5 * radius)});
                break;
            case 5: {
                // Level and upright lines, which often lie on the edges of tiles.
                const double half = tile / 2.0;
                const Spot corner{std::floor(middle.x / half) * half, std::floor(middle.y / half) * half};
                walls.push_back({corner, {corner.x + 2 * tile, corner.y}});
                walls.push_back({corner, {corner.x, corner.y + 2 * tile}});
                break;
            }
            default:
                walls.push_back(
                    rectangle(std::floor(middle.x / tile) * tile, std::floor(middle.y / tile) * tile, tile, tile));
        }
    }
}

Content ShapedLevel::content(Draft draft, const std::string& keys, const std::string& legend) const {
    const std::vector<std::string> rows(tiles.height, std::string(tiles.width, '.'));
    Package package = game_of(draft.level(rows, fmt::format("tile = {}\n{}", tile, keys), legend).content()).package;
    for (Tile& named : package.tiles) {
        if (named.name == "rock") named.shape = {{0, tile, tile, 0, tile, tile}};
    }
    for (int cell = 0; cell < tiles.width * tiles.height; ++cell) {
        const int left = cell % tiles.width * tile, top = cell / tiles.width * tile;
        Tile made{.collision = Collision::solid};
        const auto add = [&](const std::vector<Polygon>& polygons) {
            const Spot middle{left + tile / 2.0, top + tile / 2.0};
            for (const Polygon& polygon : polygons) {
                if (meets(polygon, middle, middle, {tile + 0.1, tile + 0.1}))
                    add_pieces(polygon, {1.0 * left, 1.0 * top}, tile, made.shape);
            }
        };
        add(pits);
        for (Trapezoid& piece : made.shape) piece.collision = Collision::hazard;
        add(walls);
        if (made.shape.empty()) continue;
        if (std::ranges::count(made.shape, Trapezoid{0, tile, 0, 0, tile, tile}) > 0) made.shape.clear();
        package.levels[0].cells[cell] = static_cast<std::uint16_t>(package.tiles.size());
        package.tiles.push_back(made);
    }
    return language::compile_game(std::move(package), {}).or_exit();
}

bool ShapedLevel::is_clear(Spot from, Spot to, Spot size) const {
    for (const Spot end : {from, to}) {
        if (end.x < size.x / 2 || end.y < size.y / 2 || end.x > width() - size.x / 2 || end.y > height() - size.y / 2)
            return false;
    }
    return std::ranges::none_of(walls, [&](const Polygon& wall) { return meets(wall, from, to, size); });
}

Spot ShapedLevel::free_spot(Dice& dice, Spot size) const {
    for (;;) {
        const Spot spot{1.0 * dice.below(width()), 1.0 * dice.below(height())};
        if (fits(spot, size)) return spot;
    }
}

// A box of over two pixels that fits at two neighbouring pixels cannot have a wall between them.
std::vector<Spot> ShapedLevel::reachable_from(Spot start, Spot size) const {
    std::vector<char> closed(static_cast<std::size_t>(width()) * height());
    for (const Polygon& wall : walls) {
        const auto [left, right] = std::ranges::minmax(wall, {}, &Spot::x);
        const auto [top, bottom] = std::ranges::minmax(wall, {}, &Spot::y);
        for (int y = std::max<int>(top.y - size.y / 2, 0); y < std::min<double>(bottom.y + size.y / 2, height()); ++y) {
            for (int x = std::max<int>(left.x - size.x / 2, 0); x < std::min<double>(right.x + size.x / 2, width());
                 ++x)
                closed[y * width() + x] |= meets(wall, {1.0 * x, 1.0 * y}, {1.0 * x, 1.0 * y}, size) ? 1 : 0;
        }
    }
    std::vector<Spot> found;
    const auto enter = [&](Spot at) {
        if (at.x < size.x / 2 || at.y < size.y / 2 || at.x > width() - size.x / 2 || at.y > height() - size.y / 2)
            return;
        if (std::exchange(closed[static_cast<std::size_t>(at.y * width() + at.x)], 1) == 0) found.push_back(at);
    };
    enter(start);
    for (std::size_t next = 0; next != found.size();) {
        const auto [x, y] = found[next++];
        for (const Spot beside : {Spot{x - 1, y}, Spot{x + 1, y}, Spot{x, y - 1}, Spot{x, y + 1}}) enter(beside);
    }
    return found;
}

}  // namespace bestiary::test
