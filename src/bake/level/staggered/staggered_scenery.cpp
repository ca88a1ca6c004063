// Makes the scenery of a staggered or hexagonal map sort properly with the creatures, although the runtime knows only
// square grids. The runtime sorts a wall by the middle of its square, and a floor by the square's top. A diamond or a
// hexagon is larger than its square of the chessboard, so this moves each layer until those points are the centre and
// the top of the real cells, and moves the art back by as much.
#include "bake/level/map_bake.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

class StaggeredScenery {
public:
    explicit StaggeredScenery(MapBake& map)
        : map_(map), stagger_(*map.source.stagger), arts_(std::exchange(map.level.scenery.tile_arts, {})) {}

    void run() {
        const Vec2 to_centre{(stagger_.cell.width - stagger_.step.width) / 2,
                             (stagger_.cell.height - stagger_.step.height) / 2};
        for (SceneryLayer& layer : std::exchange(map_.level.scenery.layers, {})) {
            if (layer.cells.empty()) {
                add_pictures(std::move(layer));
            } else if (layer.depth != Depth::among) {
                add_cells(std::move(layer), to_centre);
            } else {
                SceneryLayer floors = take_floors(layer);
                add_cells(std::move(layer), to_centre);
                add_cells(std::move(floors), {to_centre.x, 0});
            }
        }
        if (std::ssize(map_.level.scenery.layers) > limits::layers) {
            add_error(
                map_.problems, {map_.file, 1},
                "the level passes the limit of {} layers; in a {} map, one with both walls and floors counts twice",
                limits::layers, stagger_.name());
        }
    }

private:
    bool has_wall_at(Vec2 point) const {
        const Level& level = map_.level;
        const int column = point.x.floor() / map_.game.tile, row = point.y.floor() / map_.game.tile;
        if (column >= level.size_in_tiles.width || row >= level.size_in_tiles.height) return false;
        const Tile& tile =
            map_.legend.tile(level.cells[static_cast<std::size_t>(row) * level.size_in_tiles.width + column]);
        return tile.collision == Collision::solid;
    }

    // Removes the cells that have no wall at their centres from a layer, and returns them as another.
    SceneryLayer take_floors(SceneryLayer& walls) const {
        SceneryLayer floors = walls;
        const Rect& span = walls.span;
        each_cell(floors, span, false, [&](Point at, std::uint32_t) {
            SceneryLayer& other = has_wall_at(map_.source.cell_box(walls, at).centre()) ? floors : walls;
            other.cells[static_cast<std::size_t>(at.y - span.y) * span.width + (at.x - span.x)] = 0;
        });
        return floors;
    }

    // Returns the new index of a piece of art that is moved by `shift`.
    std::uint32_t moved_art(std::uint32_t art, Vec2 shift) {
        std::vector<TileArt>& all = map_.level.scenery.tile_arts;
        const auto [entry, is_new] =
            moved_.try_emplace({art, shift.x, shift.y}, static_cast<std::uint32_t>(all.size()));
        if (is_new) all.emplace_back(arts_[art]).box = arts_[art].box.moved(shift);
        return entry->second;
    }

    // The layer's own offset is a height, so that goes to its art too, and does not change how it is sorted.
    void add_cells(SceneryLayer layer, Vec2 offset) {
        if (std::ranges::all_of(layer.cells, std::logical_not())) return;
        const Vec2 shift = std::exchange(layer.offset, offset) - offset;
        for (std::uint32_t& cell : layer.cells) cell = cell != 0 ? moved_art(cell - 1, shift) + 1 : 0;
        map_.level.scenery.layers.push_back(std::move(layer));
    }

    // A tile object stands on a whole cell, and is sorted by that cell's centre.
    void add_pictures(SceneryLayer layer) {
        layer.cell = stagger_.cell;
        for (Stamp& stamp : layer.stamps) stamp.tile_art = moved_art(stamp.tile_art, {});
        map_.level.scenery.layers.push_back(std::move(layer));
    }

    MapBake& map_;
    Stagger stagger_;
    std::vector<TileArt> arts_;
    std::map<std::tuple<std::uint32_t, Fixed, Fixed>, std::uint32_t> moved_;
};

}  // namespace

void fit_scenery_to_stagger(MapBake& map) { StaggeredScenery(map).run(); }

}  // namespace bestiary::baker
