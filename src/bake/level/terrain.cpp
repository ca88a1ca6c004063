// What a map's tiles, values and shapes make of its cells.
#include <algorithm>

#include <fmt/core.h>

#include "bake/level/map_bake.h"
#include "import/pixels.h"

namespace bestiary {
namespace {

// What one motif or shape does to the cells under it.
struct Covering {
    std::optional<std::uint16_t> tile;
    bool is_meant = false;  // Otherwise it has only a name, and leaves a wall as it is.
    std::optional<std::uint32_t> creature;
};

bool encloses(const std::vector<Vec2>& outline, Vec2 point) {
    bool inside = false;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if ((from.y <= point.y) != (to.y <= point.y)) {
            const std::int64_t turn = std::int64_t{(to.x - from.x).raw} * (point.y - from.y).raw -
                                      std::int64_t{(to.y - from.y).raw} * (point.x - from.x).raw;
            inside ^= (turn > 0) == (to.y > from.y);
        }
        from = to;
    }
    return inside;
}

class TerrainBaker {
public:
    explicit TerrainBaker(MapBake& map) : map_(map), level_(map.level), side_(map.game.tile) {}

    void run() {
        // For `set_tile`.
        map_.legend.plain(Collision::solid);
        auto object = map_.source.objects.begin();
        for (std::uint32_t index = 0; index < map_.source.layers.size(); ++index) {
            MapLayer& layer = map_.source.layers[index];
            coverings_.assign(map_.source.motifs.size(), std::nullopt);
            if (layer.type == MapLayer::Type::tiles || layer.type == MapLayer::Type::values) cover_layer(layer, index);
            for (; object != map_.source.objects.end() && object->layer == index; ++object) cover_object(*object);
        }
        if (effort_ < 0) map_.refuse(1, fmt::format("its walls pass the limit of {} tiles together", most_effort));
        if (is_anything_meant_ || unknown_.empty()) return;
        map_.warn_once(
            map_.file, 1,
            fmt::format(
                R"(nothing in this level is solid; if it should be, add a name from the map to [legend], as in "{}" = "solid")",
                unknown_));
    }

private:
    static constexpr std::int64_t most_effort = 16 * limits::tiles;

    Covering covering_of(const Marks& own, const Marks& of_layer) {
        std::optional<LevelGlyph> glyph = map_.meaning_of(own);
        if (!glyph && !map_.denies_wall(own)) glyph = map_.legend.find(of_layer);
        if (glyph && glyph->creature)
            return {glyph->tile, map_.legend.collision_of(glyph->tile) != Collision::empty, glyph->creature};
        is_anything_meant_ = is_anything_meant_ || glyph;
        if (!glyph && own.name.empty()) return {};
        return {map_.legend.named(glyph ? glyph->tile : 0, own.name), glyph.has_value()};
    }

    // To the nearest lines of the grid, and at least the cell that holds its middle.
    Rect cells_of(const Box& box) const {
        const auto range = [&](Fixed low, Fixed high) {
            const auto line = [&](Fixed at) { return (at.floor() - (at < 0 ? side_ - 1 : 0)) / side_; };
            const int first = line(low + Fixed(side_) / 2), end = line(high + Fixed(side_) / 2);
            return end > first ? Point{first, end - first} : Point{line(low + (high - low) / 2), 1};
        };
        const Point across = range(box.x, box.right()), down = range(box.y, box.bottom());
        return overlap({across.x, down.x, across.y, down.y}, {0, 0, level_.grid.width, level_.grid.height});
    }

    void cover(const Box& box, const Covering& covering, const std::vector<Vec2>& outline = {}) {
        const Rect cells = cells_of(box);
        effort_ -= area_of(cells) * std::max<std::int64_t>(std::ssize(outline), 1);
        for (int y = cells.y; y < cells.y + cells.height && effort_ >= 0; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                std::uint16_t& cell = level_.cells[static_cast<std::size_t>(y) * level_.grid.width + x];
                if (!outline.empty() && !encloses(outline, Vec2{x * side_, y * side_} + Vec2{side_, side_} * 0.5))
                    continue;
                if (covering.is_meant || map_.legend.collision_of(cell) == Collision::empty) cell = *covering.tile;
            }
        }
    }

    // True if it has become a creature.
    bool cover_motif(std::uint32_t motif, Box box, MapLayer& layer, std::uint32_t index) {
        MapMotif& source = map_.source.motifs[motif];
        std::optional<Covering>& covering = coverings_[motif];
        if (!covering) {
            covering = covering_of(source.marks, layer.marks);
            source.motif.is_terrain =
                source.motif.is_terrain || map_.meaning_of(source.marks) || !source.marks.name.empty();
            if (!covering->is_meant && !covering->creature && unknown_.empty() && !source.marks.all.empty())
                unknown_ = source.marks.all.front();
        }
        if (!covering->tile) return false;
        if (!level_.projection().is_isometric()) box = box.moved(layer.layer.offset);
        cover(box, *covering);
        if (!covering->creature) return false;
        if (std::ssize(level_.placements) <= limits::creatures)
            level_.placements.push_back({*covering->creature, map_.standing_place(box)});
        if (map_.spawning_layers.empty() || map_.spawning_layers.back() != index) map_.spawning_layers.push_back(index);
        return true;
    }

    void cover_layer(MapLayer& source, std::uint32_t index) {
        SceneryLayer& layer = source.layer;
        const Size cell = layer.cell;
        const std::int64_t before = effort_;
        layer.is_terrain = layer.is_terrain || map_.legend.find(source.marks);
        each_cell(layer, layer.span, false, [&](Point at, std::uint32_t motif) {
            if (cover_motif(motif, {at.x * cell.width, at.y * cell.height, cell.width, cell.height}, source, index))
                layer.cells[static_cast<std::size_t>(at.y - layer.span.y) * layer.span.width + (at.x - layer.span.x)] =
                    0;
        });
        std::erase_if(layer.stamps, [&](const Stamp& stamp) {
            return cover_motif(stamp.motif, stamp.box.moved(stamp.at), source, index);
        });
        if (effort_ != before && !layer.cells.empty() && (cell.width % side_ != 0 || cell.height % side_ != 0)) {
            map_.refuse(
                source.line,
                fmt::format("this layer's cells are {}x{}, which tiles of {} do not fill; put tile = {} in game.toml",
                            cell.width, cell.height, side_, map_.source.tile));
        }
    }

    void cover_object(const MapObject& object) {
        const std::optional<LevelGlyph> glyph = map_.meaning_of(object);
        if (!glyph || glyph->creature) return;
        // What the legend calls plain "empty" is only to be passed over.
        if (const Tile& tile = map_.legend.tile(glyph->tile); tile.collision == Collision::empty && tile.name.empty())
            return;
        is_anything_meant_ = true;
        const Covering covering{map_.legend.named(glyph->tile, object.marks.name), true};
        Box box = object.bounds;
        if (object.form == MapObject::Form::point || object.form == MapObject::Form::line) {
            return warn_once(object.line, "a point or a line cannot be a wall; use a rectangle or a polygon");
        }
        if (object.form == MapObject::Form::tile) {
            // A tree is walked round at its foot.
            if (level_.projection().is_isometric()) box = {box.x - side_, box.y - side_, side_, side_};
            box = {box.x, std::max(box.y, box.bottom() - side_), box.width, std::min<Fixed>(box.height, side_)};
        }
        const auto is_on_grid = [&](Fixed at) { return at.raw % Fixed(side_).raw == 0; };
        if (!object.is_upright || !is_on_grid(box.x) || !is_on_grid(box.y) || !is_on_grid(box.right()) ||
            !is_on_grid(box.bottom()))
            warn_once(object.line, fmt::format("collision shapes are rounded to whole tiles of {} pixels; a smaller "
                                               "tile in game.toml follows them more closely",
                                               side_));
        cover(box, covering, object.outline);
    }

    void warn_once(int line, const std::string& message) { map_.warn_once(map_.file + message, line, message); }

    MapBake& map_;
    Level& level_;
    int side_;
    std::vector<std::optional<Covering>> coverings_;  // By motif, for the layer in hand.
    std::int64_t effort_ = most_effort;
    bool is_anything_meant_ = false;
    std::string unknown_;  // A name on a tile that means nothing.
};

}  // namespace

void bake_terrain(MapBake& map) { TerrainBaker(map).run(); }

}  // namespace bestiary
