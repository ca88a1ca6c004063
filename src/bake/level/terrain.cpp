// Works out the collision tile of each cell of a level from a map's tile layers, LDtk IntGrid values and collision
// shapes. It also places the creatures that are painted as tiles.
#include <algorithm>

#include <fmt/core.h>

#include "bake/level/map_bake.h"
#include "import/pixels.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// What one tile or shape of the map does to the cells under it.
struct CellChange {
    std::optional<std::uint16_t> tile;
    bool sets_collision = false;  // If false, the tile replaces only cells that have no collision.
    std::optional<std::uint32_t> creature;
};

// How a layer changes the effect of its tiles and shapes on the level's cells.
enum class LayerEffect : std::uint8_t {
    ordinary,
    parallax,   // The layer scrolls at its own speed, so nothing on it affects the cells.
    not_solid,  // The layer has `solid = false`, so its walls are ignored.
    empty,      // The layer is marked "empty", so its walls become open ground.
};

bool blocks_bodies(Collision collision) {
    return collision != Collision::empty && collision != Collision::ladder && collision != Collision::hazard;
}

// Tells whether a point is inside a polygon, by the even-odd rule.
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
    explicit TerrainBaker(MapBake& map) : map_(map), level_(map.level), tile_size_(map.game.tile) {}

    void run() {
        // Make sure that a solid tile exists, so that `set_tile` can place one.
        map_.legend.plain(Collision::solid);
        auto object = map_.source.objects.begin();
        for (std::uint32_t index = 0; index < map_.source.layers.size(); ++index) {
            MapLayer& layer = map_.source.layers[index];
            changes_.assign(map_.source.tile_arts.size(), std::nullopt);
            effect_ = effect_of(layer);
            if (effect_ == LayerEffect::parallax || effect_ == LayerEffect::not_solid)
                map_.decorative_layers.insert(index);
            if (layer.type == MapLayer::Type::tiles || layer.type == MapLayer::Type::values) cover_layer(layer, index);
            for (; object != map_.source.objects.end() && object->layer == index; ++object) cover_object(*object);
        }
        if (effort_ < 0)
            add_error(map_.problems, {map_.file, 1}, "its walls pass the limit of {} tiles together", max_effort);
        if (has_any_collision_ || unknown_.empty()) return;
        map_.warn_once(
            map_.file, 1,
            fmt::format(
                R"(nothing in this level is solid; if it should be, add a name from the map to [legend], as in "{}" = "solid")",
                unknown_));
    }

private:
    // The limit on the total number of cells that the map's tiles and shapes cover. A cell in the bounds of a polygon
    // counts once for each of its edges. It bounds the time that a map can take.
    static constexpr std::int64_t max_effort = 16 * limits::tiles;

    // Tells whether a legend entry is just an empty tile, with no creature and no name for rules.
    bool is_plain_empty(const LegendEntry& glyph) const {
        const Tile& tile = map_.legend.tile(glyph.tile);
        return !glyph.creature && tile.collision == Collision::empty && tile.name.empty();
    }

    LayerEffect effect_of(const MapLayer& layer) {
        if (layer.type == MapLayer::Type::image || layer.type == MapLayer::Type::background)
            return LayerEffect::ordinary;
        const std::optional<LegendEntry> glyph = map_.meaning_from_layer({}, layer);
        // LDtk's auto-layers have no classes or properties, but the legend can still mark one as empty by its name.
        const std::optional<LegendEntry> listed = glyph ? glyph : map_.legend.find_listed(layer.name);
        if (layer.layer.parallax != Vec2{} && map_.game.view != View::first_person) {
            if (glyph && map_.legend.collision_of(glyph->tile) != Collision::empty) {
                warn_once(layer.line,
                          fmt::format(R"(the layer "{:.60}" has parallax, so nothing on it collides)", layer.name));
            }
            return LayerEffect::parallax;
        }
        if (listed && is_plain_empty(*listed)) return LayerEffect::empty;
        return map_.denies(layer.labels, Collision::solid) ? LayerEffect::not_solid : LayerEffect::ordinary;
    }

    // Applies a picture's flips to its collision tile, which matters for slopes.
    std::uint16_t as_flipped(std::uint16_t tile, TileFlips flips, int line) {
        if (map_.game.view == View::side && map_.legend.collision_of(tile) == Collision::one_way &&
            (flips.vertical || flips.diagonal))
            warn_once(line,
                      "a one-way tile is upside down or on its side here, and is still a floor at the cell's top");
        return map_.legend.flipped(tile, flips);
    }

    // Tells whether the current layer cancels the collision that a tile or an object gets from its own class or
    // properties.
    bool is_overruled(const LegendEntry& own, const MapLayer& layer) const {
        const Collision collision = map_.legend.collision_of(own.tile);
        if (collision == Collision::empty) return false;
        return effect_ == LayerEffect::empty || (effect_ == LayerEffect::not_solid && blocks_bodies(collision)) ||
               map_.denies(layer.labels, collision);
    }

    CellChange change_for(const MapTile& tile_art, const MapLayer& layer) {
        const std::string& name = tile_art.labels.name;
        const std::optional<LegendEntry> own = map_.meaning_of(tile_art.labels);
        if (effect_ == LayerEffect::parallax) return {};
        if (!own && map_.spawns) map_.warn_of_unknown_class(name, layer.line, true);
        if (own && is_overruled(*own, layer)) {
            if (own->creature) return {0, false, own->creature};
            return effect_ == LayerEffect::empty ? CellChange{0, true} : CellChange{};
        }
        const std::optional<LegendEntry> glyph = own ? own : map_.meaning_from_layer(tile_art.labels, layer);
        if (glyph && glyph->creature)
            return {glyph->tile, map_.legend.collision_of(glyph->tile) != Collision::empty, glyph->creature};
        has_any_collision_ = has_any_collision_ || glyph;
        if (!glyph && !tile_art.labels.all.empty() && unknown_.empty()) unknown_ = tile_art.labels.all.front();
        if (!glyph && name.empty()) return {};
        const std::uint16_t tile = map_.legend.named(glyph ? glyph->tile : 0, name);
        // Collision that comes from the layer is not flipped with the picture.
        return {own ? as_flipped(tile, tile_art.flips, layer.line) : tile, glyph.has_value()};
    }

    // An unflipped tile starts its creature with a facing of 0, which an isometric map shows down and to the right.
    Angle facing_of(TileFlips flips) const {
        if (!level_.projection().is_isometric()) return angle_of(flips.applied_to({1, 0}));
        const Vec2 shown = flips.applied_to({1, 1});
        return angle_of({shown.y + shown.x, shown.y - shown.x});
    }

    // Returns the cells that a box covers, with its edges rounded to the nearest cell boundaries. The result includes
    // at least the cell at the box's centre, unless that is outside the level.
    Rect cells_of(const Box& box) const {
        // Returns the first cell along one axis as x, and the number of cells as y.
        const auto range = [&](Fixed low, Fixed high) {
            const auto line = [&](Fixed at) { return (at.floor() - (at < 0 ? tile_size_ - 1 : 0)) / tile_size_; };
            const int first = line(low + Fixed(tile_size_) / 2), end = line(high + Fixed(tile_size_) / 2);
            return end > first ? Point{first, end - first} : Point{line(low + (high - low) / 2), 1};
        };
        const Point across = range(box.x, box.right()), down = range(box.y, box.bottom());
        return overlap({across.x, down.x, across.y, down.y},
                       {0, 0, level_.size_in_tiles.width, level_.size_in_tiles.height});
    }

    void cover(const Box& box, const CellChange& change, const std::vector<Vec2>& outline = {}) {
        const Rect cells = cells_of(box);
        effort_ -= area_of(cells) * std::max<std::int64_t>(std::ssize(outline), 1);
        for (int y = cells.y; y < cells.y + cells.height && effort_ >= 0; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                std::uint16_t& cell = level_.cells[static_cast<std::size_t>(y) * level_.size_in_tiles.width + x];
                if (!outline.empty() &&
                    !encloses(outline, Vec2{x * tile_size_, y * tile_size_} + Vec2{tile_size_, tile_size_} * 0.5))
                    continue;
                if (change.sets_collision || map_.legend.collision_of(cell) == Collision::empty) cell = *change.tile;
            }
        }
    }

    // Applies one tile of a layer to the cells under it. It returns true if the tile became a creature, and so must not
    // be drawn.
    bool cover_tile_art(std::uint32_t tile_art, Box box, MapLayer& layer, std::uint32_t index) {
        MapTile& source = map_.source.tile_arts[tile_art];
        std::optional<CellChange>& change = changes_[tile_art];
        if (!change) {
            change = change_for(source, layer);
            if (change->tile && (map_.meaning_of(source.labels) || !source.labels.name.empty()))
                source.tile_art.is_terrain = true;
        }
        if (!change->tile) return false;
        if (!level_.projection().is_isometric()) box = box.moved(layer.layer.offset);
        cover(box, *change);
        if (!change->creature) return false;
        if (std::ssize(level_.placements) <= limits::creatures)
            level_.placements.push_back({*change->creature, map_.spawn_position(box), facing_of(source.flips)});
        if (map_.spawning_layers.empty() || map_.spawning_layers.back() != index) map_.spawning_layers.push_back(index);
        return true;
    }

    void cover_layer(MapLayer& source, std::uint32_t index) {
        SceneryLayer& layer = source.layer;
        const Size cell = layer.cell;
        const std::int64_t before = effort_;
        layer.is_terrain = layer.is_terrain || map_.legend.find(source.labels);
        each_cell(layer, layer.span, false, [&](Point at, std::uint32_t tile_art) {
            const Box box{at.x * cell.width, at.y * cell.height, cell.width, cell.height};
            if (!cover_tile_art(tile_art, box, source, index)) return;
            layer.cells[static_cast<std::size_t>(at.y - layer.span.y) * layer.span.width + (at.x - layer.span.x)] = 0;
        });
        std::erase_if(layer.stamps, [&](const Stamp& stamp) {
            return cover_tile_art(stamp.tile_art, stamp.box.moved(stamp.at), source, index);
        });
        if (effort_ != before && !layer.cells.empty() &&
            (cell.width % tile_size_ != 0 || cell.height % tile_size_ != 0)) {
            add_error(map_.problems, {map_.file, source.line},
                      "this layer's cells are {}x{}, which tiles of {} do not fill; put tile = {} in game.toml",
                      cell.width, cell.height, tile_size_, map_.source.tile);
        }
    }

    void cover_object(const MapObject& object) {
        const std::optional<LegendEntry> glyph = map_.meaning_of(object);
        // An object that the legend maps to plain "empty" is ignored.
        if (!glyph || glyph->creature || is_plain_empty(*glyph) || effect_ == LayerEffect::parallax) return;
        const bool is_own = map_.legend.find_listed(object.name) || map_.meaning_of(object.labels);
        if (is_own && is_overruled(*glyph, map_.source.layers[object.layer])) return;
        has_any_collision_ = true;
        const std::uint16_t tile = map_.legend.named(glyph->tile, object.labels.name);
        const CellChange change{is_own ? as_flipped(tile, object.flips, object.line) : tile, true};
        Box box = object.bounds;
        if (object.form == MapObject::Form::point || object.form == MapObject::Form::line) {
            return warn_once(object.line, "a point or a line cannot be a wall; use a rectangle or a polygon");
        }
        if (object.form == MapObject::Form::tile) {
            // Only the bottom row of a tall tile object is solid, so that creatures can walk behind the top of a tree.
            if (level_.projection().is_isometric())
                box = {box.x - tile_size_, box.y - tile_size_, tile_size_, tile_size_};
            box = {box.x, std::max(box.y, box.bottom() - tile_size_), box.width,
                   std::min<Fixed>(box.height, tile_size_)};
        }
        const auto is_on_grid = [&](Fixed at) { return at.raw % Fixed(tile_size_).raw == 0; };
        if (!object.is_upright || !is_on_grid(box.x) || !is_on_grid(box.y) || !is_on_grid(box.right()) ||
            !is_on_grid(box.bottom()))
            warn_once(object.line, fmt::format("collision shapes are rounded to whole tiles of {} pixels; a smaller "
                                               "tile in game.toml follows them more closely",
                                               tile_size_));
        cover(box, change, object.outline);
    }

    void warn_once(int line, const std::string& message) { map_.warn_once(map_.file + message, line, message); }

    MapBake& map_;
    Level& level_;
    int tile_size_;
    std::vector<std::optional<CellChange>> changes_;  // Indexed by tile art, and cached for the current layer.
    LayerEffect effect_ = LayerEffect::ordinary;      // The effect of the current layer.
    std::int64_t effort_ = max_effort;
    bool has_any_collision_ = false;  // Whether any tile or object has matched a collision type.
    std::string unknown_;             // The first unknown name on a tile, which a warning suggests.
};

}  // namespace

void bake_terrain(MapBake& map) { TerrainBaker(map).run(); }

}  // namespace bestiary::baker
