// Works out the collision tile of each cell of a level from a map's tile layers, LDtk IntGrid values and collision
// shapes. It also places the creatures that are painted as tiles.
#include <algorithm>

#include <fmt/core.h>

#include "bake/level/cell_shapes.h"
#include "bake/level/map_bake.h"
#include "bake/level/staggered/staggered_cells.h"
#include "bake/level/tile_outlines.h"
#include "import/pixels.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// What one tile or shape of the map does to the cells under it.
struct CellChange {
    std::optional<std::uint16_t> tile;
    bool sets_collision = false;  // If false, the tile replaces only cells that have no collision.
    std::optional<std::uint32_t> creature;
    // If there are any outlines, they are added to the cells' collision, and `tile` gives only a name and art.
    TileOutlines shapes;
    std::optional<std::uint32_t> staggered_shapes;  // The number that StaggeredCells has given to `shapes`.
};

using Parts = std::vector<CellShapes::Part>;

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

bool is_among(Rect cells, Point cell) { return !is_empty(overlap({cell.x, cell.y, 1, 1}, cells)); }

class TerrainBaker {
public:
    explicit TerrainBaker(MapBake& map)
        : map_(map), level_(map.level), tile_size_(map.game.tile), shapes_(map.level, map.legend, map.game) {
        if (map.source.stagger) staggered_.emplace(*map.source.stagger, map.level, map.legend, tile_size_);
    }

    void run() {
        // Make sure that a solid tile exists, so that `set_tile` can place one.
        map_.legend.plain(Collision::solid);
        auto object = map_.source.objects.begin();
        for (std::uint32_t index = 0; index < map_.source.layers.size(); ++index) {
            MapLayer& layer = map_.source.layers[index];
            changes_.assign(map_.source.tile_arts.size(), std::nullopt);
            cut_tiles_.clear();
            effect_ = effect_of(layer);
            if (effect_ == LayerEffect::parallax || effect_ == LayerEffect::not_solid)
                map_.decorative_layers.insert(index);
            if (layer.type == MapLayer::Type::tiles || layer.type == MapLayer::Type::values) cover_layer(layer, index);
            for (; object != map_.source.objects.end() && object->layer == index; ++object) cover_object(*object);
        }
        if (staggered_ && !has_passed_limit_) {
            staggered_->finish(shapes_, effort_);
            report_passed_limit(1);
        }
        if (!has_passed_limit_) shapes_.finish({map_.file, 1});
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

    // A tile's shapes, cut for one position within a cell.
    struct CutTile {
        Parts parts;                         // Relative to the cell that holds the tile's corner.
        std::optional<std::uint16_t> whole;  // The tile to use instead, if the parts just fill the tile's own cells.
    };

    bool keeps_to_whole_tiles() const { return map_.game.view == View::first_person; }
    Rect all_cells() const { return {0, 0, level_.size_in_tiles.width, level_.size_in_tiles.height}; }
    std::size_t index_of(int x, int y) const { return static_cast<std::size_t>(y) * level_.size_in_tiles.width + x; }
    int line_at(Fixed at) const { return (at.floor() - (at < 0 ? tile_size_ - 1 : 0)) / tile_size_; }

    // Tells whether a legend entry is just an empty tile, with no creature and no name for rules.
    bool is_plain_empty(const LegendEntry& glyph) const {
        const Tile& tile = map_.legend.tile(glyph.tile);
        return !glyph.creature && tile.collision == Collision::empty && tile.name.empty() && !tile.light.exists();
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
    bool is_overruled(Collision collision, const MapLayer& layer) const {
        if (collision == Collision::empty) return false;
        return effect_ == LayerEffect::empty || (effect_ == LayerEffect::not_solid && blocks_bodies(collision)) ||
               map_.denies(layer.labels, collision);
    }

    // Returns the shapes that were drawn for a tile in Tiled and that collide on this layer. `own` is the tile's
    // meaning. It returns nothing if the drawn shapes do not decide how the tile collides.
    std::optional<TileOutlines> drawn_shapes(const MapTile& tile_art, const std::optional<LegendEntry>& own,
                                             const MapLayer& layer) {
        const Collision usual = own ? map_.legend.collision_of(own->tile) : Collision::empty;
        if (tile_art.shapes.empty() || effect_ == LayerEffect::empty ||
            (own && (usual == Collision::empty || map_.legend.outline_of(own->tile) != nullptr)))
            return std::nullopt;
        if (keeps_to_whole_tiles()) {
            const std::vector<Vec2> square = corners_of({0, 0, tile_art.size.width, tile_art.size.height});
            const auto is_whole = [&](const TileShape& shape) { return shape.points == square; };
            if (own && std::ranges::none_of(tile_art.shapes, is_whole)) warn_once(layer.line, whole_tiles_warning);
            return std::nullopt;
        }
        TileOutlines drawn{.size = tile_art.size, .flips = tile_art.flips, .is_on_picture = true};
        for (const TileShape& shape : tile_art.shapes) {
            const std::optional<LegendEntry> glyph = map_.legend.find(shape.labels);
            const Collision collision = collision_of_piece(glyph ? map_.legend.collision_of(glyph->tile) : usual);
            if (collision != Collision::empty && !is_overruled(collision, layer) &&
                !map_.denies(shape.labels, collision))
                drawn.outlines.push_back({shape.points, shape.is_closed, collision});
        }
        return own || !drawn.outlines.empty() ? std::optional(drawn) : std::nullopt;
    }

    // Returns the `shape` that the legend gives to a tile. It has no outlines if there is none.
    TileOutlines listed_shape(std::uint16_t tile, TileFlips flips) const {
        const Outline* outline = map_.legend.outline_of(tile);
        return outline != nullptr ? TileOutlines{{*outline}, {tile_size_, tile_size_}, flips} : TileOutlines{};
    }

    CellChange change_for(const MapTile& tile_art, const MapLayer& layer) {
        const std::string& name = tile_art.labels.name;
        const std::optional<LegendEntry> own = map_.meaning_of(tile_art.labels);
        if (effect_ == LayerEffect::parallax) return {};
        if (!own && map_.spawns) map_.warn_of_unknown_class(name, layer.line, true);
        const std::optional<TileOutlines> drawn = drawn_shapes(tile_art, own, layer);
        const std::optional<std::uint32_t> creature = own ? own->creature : std::nullopt;
        if (drawn && !drawn->outlines.empty()) {
            has_any_collision_ = true;
            const std::uint16_t tile = creature ? own->tile : map_.legend.named(own ? own->tile : 0, name);
            return {map_.legend.flipped(tile, tile_art.flips), true, creature, *drawn};
        }
        if (drawn || (own && is_overruled(map_.legend.collision_of(own->tile), layer))) {
            if (creature) return {0, false, creature};
            return effect_ == LayerEffect::empty ? CellChange{0, true} : CellChange{};
        }
        const std::optional<LegendEntry> glyph = own ? own : map_.meaning_from_layer(tile_art.labels, layer);
        // Collision that comes from the layer is not flipped with the picture.
        const TileFlips flips = own ? tile_art.flips : TileFlips{};
        const TileOutlines listed = listed_shape(glyph ? glyph->tile : 0, flips);
        if (glyph && glyph->creature)
            return {glyph->tile, map_.legend.collision_of(glyph->tile) != Collision::empty, glyph->creature, listed};
        has_any_collision_ = has_any_collision_ || glyph;
        if (!glyph && !tile_art.labels.all.empty() && unknown_.empty()) unknown_ = tile_art.labels.all.front();
        if (!glyph && name.empty()) return {};
        const std::uint16_t tile = map_.legend.named(glyph ? glyph->tile : 0, name);
        return {listed.outlines.empty() ? as_flipped(tile, flips, layer.line) : tile, glyph.has_value(), {}, listed};
    }

    // An unflipped tile starts its creature with a facing of 0, which an isometric map shows down and to the right.
    Angle facing_of(TileFlips flips) const {
        if (!level_.projection().is_isometric()) return angle_of(flips.applied_to({1, 0}));
        const Vec2 shown = flips.applied_to({1, 1});
        return angle_of({shown.y + shown.x, shown.y - shown.x});
    }

    // Returns the cells that a box covers, with its edges rounded to the nearest cell boundaries. The result includes
    // at least the cell at the box's centre.
    Rect cells_of(const Box& box) const {
        // Returns the first cell along one axis as x, and the number of cells as y.
        const auto range = [&](Fixed low, Fixed high) {
            const int first = line_at(low + Fixed(tile_size_) / 2), end = line_at(high + Fixed(tile_size_) / 2);
            return end > first ? Point{first, end - first} : Point{line_at(low + (high - low) / 2), 1};
        };
        const Point across = range(box.x, box.right()), down = range(box.y, box.bottom());
        return {across.x, down.x, across.y, down.y};
    }

    // Calls `visit(index)` for each of the level's cells that a box covers, and whose centre is in `outline` if given.
    template <typename Visit>
    void each_cell_under(const Box& box, const std::vector<Vec2>& outline, Visit visit) {
        const Rect cells = overlap(cells_of(box), all_cells());
        effort_ -= area_of(cells) * std::max<std::int64_t>(std::ssize(outline), 1);
        for (int y = cells.y; y < cells.y + cells.height && effort_ >= 0; ++y) {
            for (int x = cells.x; x < cells.x + cells.width; ++x) {
                if (outline.empty() ||
                    encloses(outline, Vec2{x * tile_size_, y * tile_size_} + Vec2{tile_size_, tile_size_} * 0.5))
                    visit(index_of(x, y));
            }
        }
    }

    void cover(const Box& box, const CellChange& change, const std::vector<Vec2>& outline = {}) {
        each_cell_under(box, outline, [&](std::size_t cell) {
            if (!change.sets_collision && !shapes_.is_empty(cell)) return;
            level_.cells[cell] = *change.tile;
            shapes_.reset(cell);
        });
    }

    // Adds cut shapes, moved by `shift` cells, to the level. They give the name and the art of `tile` to the cells for
    // which `takes_name(part.cell)` is true, and only the name to any other cell that has none.
    template <typename TakesName>
    void add_parts(const Parts& parts, Point shift, std::uint16_t tile, int line, TakesName takes_name) {
        const std::uint16_t bare = map_.legend.without_art(tile);
        effort_ -= std::ssize(parts);
        for (auto [at, shape] : std::span(parts).first(effort_ >= 0 && !has_passed_limit_ ? parts.size() : 0)) {
            const bool is_named = takes_name(at);
            at = {at.x + shift.x, at.y + shift.y};
            if (!is_among(all_cells(), at)) continue;
            const std::size_t cell = index_of(at.x, at.y);
            shapes_.add(cell, shape);
            if (is_named || level_.cells[cell] == 0) level_.cells[cell] = is_named ? tile : bare;
        }
        report_passed_limit(line);
    }

    void report_passed_limit(int line) {
        const std::optional<std::string> limit = has_passed_limit_ ? std::nullopt : shapes_.passed_limit();
        if (limit) add_error(map_.problems, {map_.file, line}, "{}", *limit);
        has_passed_limit_ = has_passed_limit_ || limit;
    }

    // Adds the shapes of a tile that stands on `box`. Rules find its name all over that box, even where nothing
    // collides.
    void cover_with_tile(const Box& box, const Parts& parts, Point shift, std::uint16_t tile, int line) {
        const Rect own = moved(cells_of(box), {-shift.x, -shift.y});
        if (map_.legend.is_distinctive(tile)) {
            each_cell_under(box, {}, [&](std::size_t cell) {
                if (!shapes_.is_empty(cell)) return;
                shapes_.add(cell, CellShapes::nothing);
                level_.cells[cell] = tile;
            });
        }
        add_parts(parts, shift, tile, line, [&](Point at) { return is_among(own, at); });
    }

    // `box` is relative to the corner of the cell in which the tile's own corner is.
    CutTile cut_tile(const CellChange& change, const Box& box, const Box& art) {
        const Projection projection = level_.projection();
        std::vector<Outline> outlines =
            change.shapes.placed(box, {.at = projection.shown({box.x, box.y}), .box = art}, projection);
        snap_to_sides(outlines, box);
        const auto [columns, rows] = level_.size_in_tiles;
        CutTile cut{
            shapes_.cut(outlines, {-columns, -rows, 2 * columns + 1, 2 * rows + 1}, {box.right(), box.bottom()})};
        const Rect own = cells_of(box);
        if (std::ssize(cut.parts) != area_of(own)) return cut;
        const std::uint32_t first = cut.parts.front().shape;
        const auto is_alike = [&](const CellShapes::Part& part) {
            return part.shape == first && is_among(own, part.cell);
        };
        if (shapes_.is_whole(first) && std::ranges::all_of(cut.parts, is_alike))
            cut.whole = map_.legend.reshaped(*change.tile, shapes_.pieces_of(first), {map_.file, 1});
        return cut;
    }

    void cover_with_shapes(std::uint32_t tile_art, const Box& box, const CellChange& change, int line) {
        const Point shift{line_at(box.x), line_at(box.y)};
        const Box local = box.moved({-shift.x * tile_size_, -shift.y * tile_size_});
        const auto [entry, is_new] = cut_tiles_.try_emplace({tile_art, local.x, local.y});
        if (is_new) entry->second = cut_tile(change, local, map_.source.tile_arts[tile_art].tile_art.box);
        // A shape that fills its tile makes it an ordinary whole tile, which replaces what lower layers have there.
        if (entry->second.whole) return cover(box, {entry->second.whole, true});
        cover_with_tile(box, entry->second.parts, shift, *change.tile, line);
    }

    // `box` is the bounds of a diamond or a hexagon, and `art` is where its picture is, measured from the box's corner.
    void cover_staggered_cell(const Box& box, const Box& art, CellChange& change, int line) {
        const Size step = map_.source.stagger->step;
        const Point at{box.x.floor() / step.width, box.y.floor() / step.height};
        if (map_.legend.tile(*change.tile).sprite != no_sprite) {
            warn_once(line,
                      fmt::format("the sprite of a legend's tile is not drawn in a {} map; draw it in the tileset",
                                  map_.source.stagger->name()));
            change.tile = map_.legend.without_art(*change.tile);
        }
        if (change.shapes.outlines.empty())
            return change.sets_collision ? staggered_->replace(at, *change.tile) : staggered_->name(at, *change.tile);
        if (!change.staggered_shapes) {
            change.staggered_shapes =
                staggered_->add_outlines(change.shapes.placed({0, 0, box.width, box.height}, {.box = art}, {}));
        }
        staggered_->add(at, *change.tile, *change.staggered_shapes);
    }

    // Applies one tile of a layer to the cells under it. It returns true if the tile became a creature, and so must not
    // be drawn. `box` is the ground that it stands on.
    bool cover_tile_art(const Stamp& picture, Box box, MapLayer& layer, std::uint32_t index) {
        const std::uint32_t tile_art = picture.tile_art;
        MapTile& source = map_.source.tile_arts[tile_art];
        std::optional<CellChange>& change = changes_[tile_art];
        if (!change) {
            change = change_for(source, layer);
            if (change->tile && (map_.meaning_of(source.labels) || !source.labels.name.empty()))
                source.tile_art.is_terrain = true;
        }
        if (!change->tile) return false;
        if (!map_.source.has_heights()) box = box.moved(layer.layer.offset);
        if (staggered_) {
            cover_staggered_cell(box, source.tile_art.box, *change, layer.line);
        } else if (change->shapes.outlines.empty()) {
            cover(box, *change);
        } else {
            cover_with_shapes(tile_art, box, *change, layer.line);
        }
        if (!change->creature) return false;
        if (std::ssize(level_.placements) <= limits::creatures) {
            Placement creature{*change->creature, map_.spawn_position(box), facing_of(source.flips)};
            creature.kind = map_.kind_to_place(creature, layer, &picture, {}, layer.line);
            level_.placements.push_back(creature);
        }
        if (map_.spawning_layers.empty() || map_.spawning_layers.back() != index) map_.spawning_layers.push_back(index);
        return true;
    }

    void cover_layer(MapLayer& source, std::uint32_t index) {
        SceneryLayer& layer = source.layer;
        const Size cell = layer.cell;
        const std::int64_t before = effort_;
        layer.is_terrain = layer.is_terrain || map_.legend.find(source.labels);
        each_cell(layer, layer.span, false, [&](Point at, std::uint32_t tile_art) {
            const Box box = map_.source.cell_box(layer, at);
            const Stamp picture{tile_art, level_.projection().shown({box.x, box.y}),
                                map_.source.tile_arts[tile_art].tile_art.box};
            if (!cover_tile_art(picture, box, source, index)) return;
            layer.cells[static_cast<std::size_t>(at.y - layer.span.y) * layer.span.width + (at.x - layer.span.x)] = 0;
        });
        std::erase_if(layer.stamps, [&](const Stamp& stamp) {
            return cover_tile_art(stamp, stamp.box.moved(stamp.at), source, index);
        });
        if (effort_ != before && !layer.cells.empty() &&
            (cell.width % tile_size_ != 0 || cell.height % tile_size_ != 0)) {
            add_error(map_.problems, {map_.file, source.line},
                      "this layer's cells are {}x{}, which tiles of {} do not fill; put tile = {} in game.toml",
                      cell.width, cell.height, tile_size_, map_.source.tile);
        }
    }

    // Returns the ground that an object stands on. For a tall tile object that is only its bottom row, so that
    // creatures can walk behind the top of a tree.
    Box ground_of(const MapObject& object) const {
        const Box& box = object.bounds;
        const Fixed side = staggered_ ? map_.source.stagger->cell.height : map_.source.tile;
        if (object.form != MapObject::Form::tile) return box;
        if (level_.projection().is_isometric()) return {box.x - side, box.y - side, side, side};
        return {box.x, std::max(box.y, box.bottom() - side), box.width, std::min(box.height, side)};
    }

    // Cuts outlines that are in the level's pixels. `far_corner` is that of the tile that they belong to, if any.
    Parts cut_in_level(const std::vector<Outline>& outlines, Vec2 far_corner) {
        return has_passed_limit_ ? Parts{} : shapes_.cut(outlines, all_cells(), far_corner);
    }

    // Adds the shapes that an object has from its tile or from the legend.
    void cover_with_shapes(const MapObject& object, const TileOutlines& shapes, std::uint16_t tile) {
        const Box ground = ground_of(object), all = level_.projection().is_isometric() ? ground : object.bounds;
        const Parts parts =
            cut_in_level(shapes.placed(all, object.picture, level_.projection()), {all.right(), all.bottom()});
        has_any_collision_ = true;
        cover_with_tile(ground, parts, {}, map_.legend.named(tile, object.labels.name), object.line);
    }

    // Where cells are diamonds or hexagons, a tile object stands on one.
    bool stands_on_staggered_cell(const MapObject& object) const {
        return staggered_ && object.form == MapObject::Form::tile;
    }

    std::vector<Vec2> outline_of_base(const MapObject& object, const Box& box) const {
        if (!stands_on_staggered_cell(object)) return corners_of(box);
        const TileOutlines cell{{{map_.source.stagger->outline()}}, map_.source.stagger->cell};
        return cell.placed(box, {}, {}).front().points;
    }

    // Adds an object whose own outline is the wall. It names the cells whose centres it covers.
    void cover_as_drawn(const MapObject& object, std::uint16_t tile) {
        const Box box = ground_of(object);
        const Outline outline{object.is_upright ? outline_of_base(object, box) : object.outline,
                              object.form != MapObject::Form::line, collision_of_piece(map_.legend.collision_of(tile))};
        const Parts parts = cut_in_level({outline}, {level_.size.width, level_.size.height});
        if (outline.is_closed) effort_ -= std::ssize(parts) * std::ssize(outline.points);
        add_parts(parts, {}, tile, object.line, [&](Point at) {
            return outline.is_closed && encloses(outline.points, (Vec2{at.x, at.y} + Vec2{0.5, 0.5}) * tile_size_);
        });
    }

    // An entity that stands for tiles shows its own tile, unless the legend has a sprite for it or says that it is
    // nothing. If its tile is missing, its cells are drawn as plain shapes, so that no ladder is invisible.
    void choose_look(const MapObject& entity, const LegendEntry& glyph) {
        if (entity.stamp && (is_plain_empty(glyph) || map_.legend.tile(glyph.tile).sprite != no_sprite))
            map_.source.layers[entity.layer].layer.stamps[*entity.stamp].alpha = 0;
        if (entity.lacks_its_tile && map_.legend.collision_of(glyph.tile) != Collision::empty)
            each_cell_under(entity.bounds, {}, [&](std::size_t cell) { map_.undrawn_cells.push_back(cell); });
    }

    void cover_object(const MapObject& object) {
        const std::optional<LegendEntry> glyph = map_.meaning_of(object);
        const MapLayer& layer = map_.source.layers[object.layer];
        if ((glyph && glyph->creature) || effect_ == LayerEffect::parallax) return;
        if (object.form == MapObject::Form::tile) {
            if (const auto drawn = drawn_shapes(map_.source.tile_arts[object.picture.tile_art], glyph, layer)) {
                if (!drawn->outlines.empty()) cover_with_shapes(object, *drawn, glyph ? glyph->tile : 0);
                return;
            }
        }
        if (glyph && map_.source.format == "ldtk") choose_look(object, *glyph);
        // An object that the legend maps to plain "empty" is ignored.
        if (!glyph || is_plain_empty(*glyph)) return;
        const Collision collision = map_.legend.collision_of(glyph->tile);
        const bool is_own = map_.legend.find_listed(object.name) || map_.meaning_of(object.labels);
        if (is_own && is_overruled(collision, layer)) return;
        has_any_collision_ = true;
        if (object.form == MapObject::Form::point)
            return warn_once(object.line, "a point cannot be a wall; use a rectangle, a polygon or a polyline");
        const TileFlips flips = is_own ? object.flips : TileFlips{};
        if (object.is_upright && map_.legend.outline_of(glyph->tile) != nullptr)
            return cover_with_shapes(object, listed_shape(glyph->tile, flips), glyph->tile);

        const std::uint16_t tile = as_flipped(map_.legend.named(glyph->tile, object.labels.name), flips, object.line);
        const Box box = ground_of(object);
        const auto is_on_grid = [&](Fixed at) { return at.raw % Fixed(tile_size_).raw == 0; };
        const bool fills_cells = object.is_upright && !stands_on_staggered_cell(object) && is_on_grid(box.x) &&
                                 is_on_grid(box.y) && is_on_grid(box.right()) && is_on_grid(box.bottom());
        if (keeps_to_whole_tiles()) {
            if (!fills_cells) warn_once(object.line, whole_tiles_warning);
        } else if (collision != Collision::empty) {
            // Each whole one-way tile is a floor, whereas a one-way object has just one, along its top.
            const bool has_inner_floors = collision == Collision::one_way && box.height > tile_size_;
            // A rectangle whose class is a slope stands for slope tiles.
            const bool is_slopes = object.is_upright && collision != collision_of_piece(collision);
            if ((!fills_cells || has_inner_floors) && !is_slopes) return cover_as_drawn(object, tile);
        }
        if (object.form != MapObject::Form::line) cover(box, {tile, true}, object.outline);
    }

    void warn_once(int line, const std::string& message) { map_.warn_once(map_.file + message, line, message); }

    MapBake& map_;
    Level& level_;
    int tile_size_;
    CellShapes shapes_;
    std::optional<StaggeredCells> staggered_;
    bool has_passed_limit_ = false;  // A limit on shapes has been passed, and reported.
    // By tile art and the position of its corner within a cell, and cached for the current layer.
    std::map<std::tuple<std::uint32_t, Fixed, Fixed>, CutTile> cut_tiles_;
    std::vector<std::optional<CellChange>> changes_;  // Indexed by tile art, and cached for the current layer.
    LayerEffect effect_ = LayerEffect::ordinary;      // The effect of the current layer.
    std::int64_t effort_ = max_effort;
    bool has_any_collision_ = false;  // Whether any tile or object has matched a collision type.
    std::string unknown_;             // The first unknown name on a tile, which a warning suggests.
};

}  // namespace

void bake_terrain(MapBake& map) { TerrainBaker(map).run(); }

}  // namespace bestiary::baker
