// What a map's tiles, values and shapes make of its cells.
#include <algorithm>

#include <fmt/core.h>

#include "bake/level/map_bake.h"
#include "import/pixels.h"

namespace bestiary::baker {
namespace {

// What one motif or shape does to the cells under it.
struct Covering {
    std::optional<std::uint16_t> tile;
    bool is_meant = false;  // Otherwise it has only a name, and leaves a wall as it is.
    std::optional<std::uint32_t> creature;
};

// What a layer lets its tiles and shapes do to the level's cells.
enum class LayerEffect : std::uint8_t {
    ordinary,
    parallax,   // It is drawn away from its cells, so nothing on it affects them.
    not_solid,  // It has `solid = false`: its walls are passed over.
    empty,      // It is marked "empty": its walls are open ground.
};

bool blocks_bodies(Collision collision) {
    return collision != Collision::empty && collision != Collision::ladder && collision != Collision::hazard;
}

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
            coverings_.assign(map_.source.tile_arts.size(), std::nullopt);
            effect_ = effect_of(layer);
            if (effect_ == LayerEffect::parallax || effect_ == LayerEffect::not_solid)
                map_.decorative_layers.insert(index);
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

    // As against a tile that the legend has given a name for rules.
    bool is_plain_empty(const LevelGlyph& glyph) const {
        const Tile& tile = map_.legend.tile(glyph.tile);
        return !glyph.creature && tile.collision == Collision::empty && tile.name.empty();
    }

    LayerEffect effect_of(const MapLayer& layer) {
        if (layer.type == MapLayer::Type::image || layer.type == MapLayer::Type::background)
            return LayerEffect::ordinary;
        const std::optional<LevelGlyph> glyph = map_.meaning_from_layer({}, layer);
        // LDtk's auto-layers have no marks, and can be exempted by name all the same.
        const std::optional<LevelGlyph> listed = glyph ? glyph : map_.legend.find_listed(layer.name);
        if (layer.layer.parallax != Vec2{} && map_.game.view != View::first_person) {
            if (glyph && map_.legend.collision_of(glyph->tile) != Collision::empty) {
                warn_once(layer.line,
                          fmt::format(R"(the layer "{:.60}" has parallax, so nothing on it collides)", layer.name));
            }
            return LayerEffect::parallax;
        }
        if (listed && is_plain_empty(*listed)) return LayerEffect::empty;
        return map_.denies(layer.marks, Collision::solid) ? LayerEffect::not_solid : LayerEffect::ordinary;
    }

    // The tile of a picture that has a meaning of its own, as the picture is flipped.
    std::uint16_t as_flipped(std::uint16_t tile, TileFlips flips, int line) {
        if (map_.game.view == View::side && map_.legend.collision_of(tile) == Collision::one_way &&
            (flips.vertical || flips.diagonal))
            warn_once(line,
                      "a one-way tile is upside down or on its side here, and is still a floor at the cell's top");
        return map_.legend.flipped(tile, flips);
    }

    // Whether the layer in hand takes away the collision that a tile or an object has by its own names.
    bool is_overruled(const LevelGlyph& own, const MapLayer& layer) const {
        const Collision collision = map_.legend.collision_of(own.tile);
        if (collision == Collision::empty) return false;
        return effect_ == LayerEffect::empty || (effect_ == LayerEffect::not_solid && blocks_bodies(collision)) ||
               map_.denies(layer.marks, collision);
    }

    Covering covering_of(const MapMotif& tile_art, const MapLayer& layer) {
        const std::string& name = tile_art.marks.name;
        const std::optional<LevelGlyph> own = map_.meaning_of(tile_art.marks);
        if (effect_ == LayerEffect::parallax) return {};
        if (!own && map_.spawns) map_.warn_of_unknown_class(name, layer.line, true);
        if (own && is_overruled(*own, layer)) {
            if (own->creature) return {0, false, own->creature};
            return effect_ == LayerEffect::empty ? Covering{0, true} : Covering{};
        }
        const std::optional<LevelGlyph> glyph = own ? own : map_.meaning_from_layer(tile_art.marks, layer);
        if (glyph && glyph->creature)
            return {glyph->tile, map_.legend.collision_of(glyph->tile) != Collision::empty, glyph->creature};
        is_anything_meant_ = is_anything_meant_ || glyph;
        if (!glyph && !tile_art.marks.all.empty() && unknown_.empty()) unknown_ = tile_art.marks.all.front();
        if (!glyph && name.empty()) return {};
        const std::uint16_t tile = map_.legend.named(glyph ? glyph->tile : 0, name);
        // A layer says what its cells are, whichever way their pictures face.
        return {own ? as_flipped(tile, tile_art.flips, layer.line) : tile, glyph.has_value()};
    }

    // An unflipped tile starts its creature with a facing of 0, which an isometric map shows down and to the right.
    Angle facing_of(TileFlips flips) const {
        if (!level_.projection().is_isometric()) return angle_of(flips.applied_to({1, 0}));
        const Vec2 shown = flips.applied_to({1, 1});
        return angle_of({shown.y + shown.x, shown.y - shown.x});
    }

    // To the nearest lines of the grid, and at least the cell that holds its middle.
    Rect cells_of(const Box& box) const {
        const auto range = [&](Fixed low, Fixed high) {
            const auto line = [&](Fixed at) { return (at.floor() - (at < 0 ? side_ - 1 : 0)) / side_; };
            const int first = line(low + Fixed(side_) / 2), end = line(high + Fixed(side_) / 2);
            return end > first ? Point{first, end - first} : Point{line(low + (high - low) / 2), 1};
        };
        const Point across = range(box.x, box.right()), down = range(box.y, box.bottom());
        return overlap({across.x, down.x, across.y, down.y},
                       {0, 0, level_.size_in_tiles.width, level_.size_in_tiles.height});
    }

    void cover(const Box& box, const Covering& covering, const std::vector<Vec2>& outline = {}) {
        const Rect cells = cells_of(box);
        effort_ -= area_of(cells) * std::max<std::int64_t>(std::ssize(outline), 1);
        for (int y = cells.y; y < cells.y + cells.height && effort_ >= 0; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                std::uint16_t& cell = level_.cells[static_cast<std::size_t>(y) * level_.size_in_tiles.width + x];
                if (!outline.empty() && !encloses(outline, Vec2{x * side_, y * side_} + Vec2{side_, side_} * 0.5))
                    continue;
                if (covering.is_meant || map_.legend.collision_of(cell) == Collision::empty) cell = *covering.tile;
            }
        }
    }

    // True if it has become a creature.
    bool cover_motif(std::uint32_t tile_art, Box box, MapLayer& layer, std::uint32_t index) {
        MapMotif& source = map_.source.tile_arts[tile_art];
        std::optional<Covering>& covering = coverings_[tile_art];
        if (!covering) {
            covering = covering_of(source, layer);
            if (covering->tile && (map_.meaning_of(source.marks) || !source.marks.name.empty()))
                source.tile_art.is_terrain = true;
        }
        if (!covering->tile) return false;
        if (!level_.projection().is_isometric()) box = box.moved(layer.layer.offset);
        cover(box, *covering);
        if (!covering->creature) return false;
        if (std::ssize(level_.placements) <= limits::creatures)
            level_.placements.push_back({*covering->creature, map_.standing_place(box), facing_of(source.flips)});
        if (map_.spawning_layers.empty() || map_.spawning_layers.back() != index) map_.spawning_layers.push_back(index);
        return true;
    }

    void cover_layer(MapLayer& source, std::uint32_t index) {
        SceneryLayer& layer = source.layer;
        const Size cell = layer.cell;
        const std::int64_t before = effort_;
        layer.is_terrain = layer.is_terrain || map_.legend.find(source.marks);
        each_cell(layer, layer.span, false, [&](Point at, std::uint32_t tile_art) {
            if (cover_motif(tile_art, {at.x * cell.width, at.y * cell.height, cell.width, cell.height}, source, index))
                layer.cells[static_cast<std::size_t>(at.y - layer.span.y) * layer.span.width + (at.x - layer.span.x)] =
                    0;
        });
        std::erase_if(layer.stamps, [&](const Stamp& stamp) {
            return cover_motif(stamp.tile_art, stamp.box.moved(stamp.at), source, index);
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
        // What the legend calls plain "empty" is only to be passed over.
        if (!glyph || glyph->creature || is_plain_empty(*glyph) || effect_ == LayerEffect::parallax) return;
        const bool is_own = map_.legend.find_listed(object.name) || map_.meaning_of(object.marks);
        if (is_own && is_overruled(*glyph, map_.source.layers[object.layer])) return;
        is_anything_meant_ = true;
        const std::uint16_t tile = map_.legend.named(glyph->tile, object.marks.name);
        const Covering covering{is_own ? as_flipped(tile, object.flips, object.line) : tile, true};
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
    LayerEffect effect_ = LayerEffect::ordinary;      // Of the layer in hand.
    std::int64_t effort_ = most_effort;
    bool is_anything_meant_ = false;
    std::string unknown_;  // A name on a tile that means nothing.
};

}  // namespace

void bake_terrain(MapBake& map) { TerrainBaker(map).run(); }

}  // namespace bestiary::baker
