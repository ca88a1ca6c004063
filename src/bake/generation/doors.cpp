#include "bake/generation/doors.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "model/generation/layout.h"

namespace bestiary::baker {
namespace {

class DoorFinder {
public:
    DoorFinder(const Level& map, const std::vector<Tile>& tiles, const DisplayDef& display)
        : map_(map),
          tiles_(tiles),
          is_side_view_(display.view == View::side),
          tile_size_(display.tile),
          areas_(map.cells.size()) {}

    Result<std::vector<Door>> run() {
        if (std::min(columns_, rows_) < 3) return Problem{{"", 1}, "a room needs at least 3 by 3 tiles"};
        number_areas();
        for (const SceneryLayer& layer : map_.scenery.layers) {
            for (const Stamp& picture : layer.stamps) {
                if (const std::optional<Point> tile = tile_of(picture, map_, tile_size_))
                    pictures_.insert({{tile->x, tile->y}, picture.tile_art});
            }
        }
        std::vector<Opening> openings;
        for (const BorderSide& side : sides_) add_openings(side, openings);
        if (openings.empty())
            return Problem{{"", 1}, "this room has no door; leave a gap in the wall along one of its edges"};
        // An opening that runs into a corner may be only the space outside a room that is not a rectangle.
        const auto rank = [&](const Opening& one) {
            return std::pair(!one.is_at_corner, area_sizes_[one.largest_area]);
        };
        const Opening& main = *std::ranges::max_element(openings, {}, rank);
        std::vector<Door> doors;
        for (const Opening& opening : openings) {
            if (opening.areas.contains(main.largest_area)) {
                doors.push_back(opening.door);
            } else if (!opening.is_at_corner) {
                return error_at(opening.door, opening.areas.empty() ? "has a wall right behind it"
                                                                    : "is cut off from the " + where(main.door));
            }
        }
        if (doors.empty()) return error_at(main.door, "has a wall right behind it");
        if (doors.size() > limits::doors)
            return Problem{{"", 1}, fmt::format("a room can have at most {} doors", limits::doors)};
        return with_walls(std::move(doors));
    }

private:
    // One side of the border, without the corners.
    struct BorderSide {
        Point first;
        Point along;
        int length = 0;
        Point outward;

        Point cell(int index) const { return {first.x + along.x * index, first.y + along.y * index}; }
    };

    struct Opening {
        Door door;
        bool is_at_corner = false;
        std::set<int> areas;  // The areas inside the room that it leads to.
        int largest_area = 0;
    };

    std::size_t index_of(Point cell) const { return static_cast<std::size_t>(cell.y) * columns_ + cell.x; }
    const Tile& tile_at(Point cell) const { return tiles_[map_.cells[index_of(cell)]]; }

    bool is_whole_wall(Point cell) const {
        const Tile& tile = tile_at(cell);
        const bool is_slope = tile.collision == Collision::slope_up || tile.collision == Collision::slope_down;
        return tile.shape.empty() && (tile.collision == Collision::solid || (is_slope && !is_side_view_));
    }

    // A hazard in the border is no door, so that a pit of spikes can be the floor of a room.
    bool is_open(Point cell) const {
        const auto is_passable = [](const auto& part) {
            return part.collision == Collision::empty || part.collision == Collision::one_way ||
                   part.collision == Collision::ladder;
        };
        return is_passable(tile_at(cell)) && std::ranges::all_of(tile_at(cell).shape, is_passable);
    }

    // Gives each connected area within the border a number, from 1. Walls and the border itself keep 0.
    void number_areas() {
        std::vector<Point> open;
        const auto reach = [&](Point cell) {
            if (cell.x < 1 || cell.y < 1 || cell.x >= columns_ - 1 || cell.y >= rows_ - 1) return;
            if (areas_[index_of(cell)] != 0 || is_whole_wall(cell)) return;
            areas_[index_of(cell)] = static_cast<int>(area_sizes_.size());
            open.push_back(cell);
        };
        for (int y = 1; y < rows_ - 1; ++y) {
            for (int x = 1; x < columns_ - 1; ++x) {
                int size = 0;
                for (reach({x, y}); !open.empty(); ++size) {
                    const Point cell = open.back();
                    open.pop_back();
                    for (const BorderSide& side : sides_) reach({cell.x + side.outward.x, cell.y + side.outward.y});
                }
                if (size > 0) area_sizes_.push_back(size);
            }
        }
    }

    void add_openings(const BorderSide& side, std::vector<Opening>& openings) const {
        for (int start = 0, end = 0; start < side.length; start = end + 1) {
            Opening opening;
            for (end = start; end < side.length && is_open(side.cell(end)); ++end) {
                const int area =
                    areas_[index_of({side.cell(end).x - side.outward.x, side.cell(end).y - side.outward.y})];
                if (area != 0) opening.areas.insert(area);
                if (area_sizes_[area] > area_sizes_[opening.largest_area]) opening.largest_area = area;
            }
            if (end == start) continue;
            const Point first = side.cell(start), last = side.cell(end - 1);
            opening.door = {{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1}, side.outward};
            opening.is_at_corner =
                (start == 0 && is_open(side.cell(-1))) || (end == side.length && is_open(side.cell(end)));
            openings.push_back(std::move(opening));
        }
    }

    // Returns a cell's tile, and its art in each layer.
    std::vector<std::uint32_t> look_of(Point cell) const {
        std::vector<std::uint32_t> look{map_.cells[index_of(cell)]};
        const int side = tile_size_;
        for (const SceneryLayer& layer : map_.scenery.layers) {
            look.push_back(0);
            each_cell(layer, {cell.x * side / layer.cell.width, cell.y * side / layer.cell.height, 1, 1}, false,
                      [&](Point, std::uint32_t tile_art) { look.back() = tile_art + 1; });
        }
        const auto [first, end] = pictures_.equal_range({cell.x, cell.y});
        for (auto picture = first; picture != end; ++picture) look.push_back(picture->second);
        return look;
    }

    // Returns a wall of the most common look on a side. One beside a door or at a corner counts for little.
    std::optional<Point> usual_wall(const BorderSide& side) const {
        std::map<std::vector<std::uint32_t>, int> votes;
        std::optional<Point> best;
        int most = 0;
        for (int i = -1; i <= side.length; ++i) {
            if (!is_whole_wall(side.cell(i))) continue;
            const bool is_plain = i >= 0 && i < side.length && !is_open(side.cell(i - 1)) && !is_open(side.cell(i + 1));
            const int total = votes[look_of(side.cell(i))] += is_plain ? 8 : 1;
            if (total > most) std::tie(best, most) = std::pair(side.cell(i), total);
        }
        return best;
    }

    Result<std::vector<Door>> with_walls(std::vector<Door> doors) const {
        std::array<std::optional<Point>, 4> walls;
        std::ranges::transform(sides_, walls.begin(), [&](const BorderSide& side) { return usual_wall(side); });
        const auto any = std::ranges::find_if(walls, [](const std::optional<Point>& wall) { return wall.has_value(); });
        if (any == walls.end())
            return Problem{{"", 1},
                           "this room has no solid tile along its edges; draw a wall round it, with gaps for doors"};
        for (Door& door : doors) {
            const auto side = std::ranges::find(sides_, door.outward, &BorderSide::outward) - sides_.begin();
            door.wall = walls[static_cast<std::size_t>(side)].value_or(**any);
        }
        return doors;
    }

    static std::string where(const Door& door) {
        return fmt::format("door on tile {}, {}", door.cells.x, door.cells.y);
    }

    static Problem error_at(const Door& door, const std::string& fault) {
        return {{"", door.cells.y + 1}, fmt::format("the {} {}; open a way, or close that door", where(door), fault)};
    }

    const Level& map_;
    const std::vector<Tile>& tiles_;
    bool is_side_view_;
    int tile_size_;
    int columns_ = map_.size_in_tiles.width;
    int rows_ = map_.size_in_tiles.height;
    std::array<BorderSide, 4> sides_{{{{1, 0}, {1, 0}, columns_ - 2, {0, -1}},
                                      {{0, 1}, {0, 1}, rows_ - 2, {-1, 0}},
                                      {{columns_ - 1, 1}, {0, 1}, rows_ - 2, {1, 0}},
                                      {{1, rows_ - 1}, {1, 0}, columns_ - 2, {0, 1}}}};
    std::multimap<std::pair<int, int>, std::uint32_t> pictures_;  // The freely placed art of each cell, by (x, y).
    std::vector<int> areas_;                                      // By cell.
    std::vector<int> area_sizes_{0};                              // By the area's number.
};

}  // namespace

Result<std::vector<Door>> find_doors(const Level& map, const std::vector<Tile>& tiles, const DisplayDef& display) {
    return DoorFinder(map, tiles, display).run();
}

std::string describe_door(const Door& door) {
    const int width = std::max(door.cells.width, door.cells.height);
    const char* side = door.outward.x < 0   ? "on the left"
                       : door.outward.x > 0 ? "on the right"
                       : door.outward.y < 0 ? "at the top"
                                            : "at the bottom";
    return fmt::format("a door of {} tile{} {}", width, width == 1 ? "" : "s", side);
}

}  // namespace bestiary::baker
