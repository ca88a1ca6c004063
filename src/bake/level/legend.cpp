#include "bake/level/legend.h"

#include <algorithm>

#include "bake/level/fields.h"
#include "language/problems.h"
#include "model/bundle/bytes.h"

namespace bestiary::baker {
namespace {

constexpr std::size_t max_legend_entries = 4096;
constexpr std::size_t max_whole_tiles = 2 * max_legend_entries;

// Makes the top left corner the default pivot of a tile's art. For a creature's art, the default pivot is at the feet.
Node with_corner_pivot(Node sprite) {
    if (sprite.type == Node::Type::text) {
        Node file = std::exchange(sprite, Node{.key = sprite.key, .place = sprite.place});
        file.key = "file";
        sprite.children.push_back(std::move(file));
    }
    if (sprite.type == Node::Type::table && sprite.find("pivot") == nullptr) {
        sprite.children.push_back(point_node({}, {.key = "pivot", .place = sprite.place}));
    }
    return sprite;
}

std::optional<Collision> collision_for_word(std::string word) {
    using enum TileCollision;
    static const std::map<std::string, Collision> words{
        {"empty", empty},          {"solid", solid},    {"wall", solid},       {"collision", solid},
        {"collide", solid},        {"collider", solid}, {"collidable", solid}, {"obstacle", solid},
        {"blocked", solid},        {"blocking", solid}, {"oneway", one_way},   {"slopeup", slope_up},
        {"slopedown", slope_down}, {"ladder", ladder},  {"hazard", hazard}};
    if (word.ends_with('s')) word.pop_back();
    const auto found = words.find(word);
    return found != words.end() ? std::optional(found->second) : std::nullopt;
}

bool is_zone_without_size(const Node& creature) {
    const Node* body = creature.find("body");
    return creature.find("zone") != nullptr && (body == nullptr || body->find("size") == nullptr);
}

}  // namespace

Legend::Legend(const GameAssetsDef& def, const std::function<int(const Node&)>& bake_art, CreatureTrees& creatures,
               std::vector<Tile>& tiles, Problems& problems)
    : tiles_(tiles), problems_(problems) {
    const Fixed middle = Fixed(def.tile) / 2;
    text_key_ = {.glyphs = {{".", {}}, {"0", {}}, {" ", {}}},
                 .tile_size = def.tile,
                 .spawn_offset = {middle, def.view == View::side ? Fixed(def.tile) : middle}};
    plain(Collision::empty);
    // `set_tile` places the first tile of a name, and the name of a type such as "solid" must give a whole tile. So the
    // shapes that have no name of their own come last, each after a whole tile of its type.
    const auto is_nameless_shape = [](const LegendDef& entry) { return entry.shape && !entry.name; };
    std::vector<Named<LegendDef>> entries = def.legend;
    std::ranges::stable_sort(entries, {},
                             [&](const Named<LegendDef>& entry) { return is_nameless_shape(entry.value); });
    for (const auto& [key, entry] : entries) {
        if (is_nameless_shape(entry)) plain(entry.tile);
        if (tiles_.size() > max_legend_entries) {
            add_error(problems_, key.place, "the legend can have at most {} entries", max_legend_entries);
            break;
        }
        LegendEntry glyph{static_cast<std::uint16_t>(tiles_.size()),
                          entry.creature ? creatures.find(*entry.creature) : std::nullopt,
                          Angle::degrees(entry.facing)};
        glyph.marks_corner = glyph.creature && is_zone_without_size(creatures.tree(*glyph.creature));
        if (entry.route.size() > limits::route_stops) {
            add_error(problems_, entry.route.back().place, "a route can have at most {} stops", limits::route_stops);
            break;
        }
        for (const Located& stop : entry.route) {
            if (stop.text.empty() || (first_character(stop.text) != stop.text && !is_level_code(stop.text)))
                add_error(problems_, stop.place,
                          R"(each stop of a route is one character, as in route = ["1", "2", "3"])");
            glyph.route.push_back(stop.text);
            text_key_.glyphs.try_emplace(stop.text);
        }
        const int sprite = entry.sprite == nullptr       ? no_sprite
                           : def.view == View::isometric ? bake_art(*entry.sprite)
                                                         : bake_art(with_corner_pivot(*entry.sprite));
        const int ceiling = entry.ceiling == nullptr   ? no_sprite
                            : is_false(*entry.ceiling) ? open_sky
                                                       : bake_art(*entry.ceiling);
        tiles_.push_back({entry.tile, sprite, entry.name ? entry.name->text : "", ceiling, {}, entry.light});
        if (entry.shape) add_shape(*entry.shape, def.view);
        const bool is_character = !key.text.empty() && first_character(key.text) == key.text;
        const bool is_code = is_character || is_level_code(key.text);
        if (is_code) text_key_.glyphs[key.text] = glyph;
        // Single characters are matched exactly. Loose matching would confuse "a" with "A", and a space with an empty
        // name.
        const bool is_only_light = entry.light.exists() && entry.tile == Collision::empty && !entry.name &&
                                   !entry.creature && entry.sprite == nullptr && entry.ceiling == nullptr;
        const auto [old, is_new] = by_name_.try_emplace(is_character ? key.text : normalized_name(key.text),
                                                        Entry{key, glyph, is_code, is_only_light});
        if (!is_new) {
            add_error(problems_, key.place, R"("{}" and "{}" are the same name to a map; keep one)",
                      old->second.name.text, key.text);
        }
    }
    // An entry that no map names is still of use if another is like it.
    for (const auto& [key, entry] : def.legend) {
        if (entry.like) find_listed(entry.like->text);
    }
}

void Legend::add_shape(const PolygonDef& shape, View view) {
    Tile& tile = tiles_.back();
    const int side = text_key_.tile_size;
    if (tile.collision == Collision::empty || tile.collision != collision_of_piece(tile.collision)) {
        add_error(problems_, shape.place,
                  R"(an entry with a "shape" needs tile = "solid", "one-way", "ladder" or "hazard")");
        return;
    }
    for (const Vec2 point : shape.points) {
        if (std::min(point.x, point.y) >= 0 && std::max(point.x, point.y) <= side) continue;
        add_error(problems_, shape.place,
                  R"(the point [{:g}, {:g}] of "shape" is outside the tile, which goes from 0 to {})",
                  point.x.to_double(), point.y.to_double(), side);
        return;
    }
    const Outline outline{shape.points, true, tile.collision};
    ShapeCutter cutter(side);
    Pieces pieces;
    cutter.cut(outline, {0, 0, 1, 1}, {side, side}, [&](Point, const Pieces& found) { pieces = found; });
    if (pieces.empty()) {
        add_error(problems_, shape.place, R"(this "shape" has {})",
                  tile.collision == Collision::one_way ? "no top to stand on"
                                                       : "no area; for a line, give just its two ends");
    } else if (pieces.size() > limits::tile_pieces) {
        add_error(problems_, shape.place,
                  R"(this "shape" crosses itself so often that it passes the limit of {} pieces)", limits::tile_pieces);
    } else if (view == View::first_person) {
        add_warning(problems_, shape.place, "{}", whole_tiles_warning);
    } else {
        if (!cutter.as_whole(pieces)) tile.shape = std::move(pieces);
        outlines_[static_cast<std::uint16_t>(tiles_.size() - 1)] = outline;
    }
}

std::uint16_t Legend::tile_like(const Tile& tile, const Place& place) {
    bundle::Writer light;
    if (tile.light.exists()) light(tile.light);
    const std::tuple key(tile.collision, tile.sprite, tile.name, tile.ceiling, tile.shape, std::string(light.bytes()));
    if (const auto found = made_.find(key); found != made_.end()) return found->second;
    if (is_full_) return 0;
    if (tiles_.size() == limits::tile_types) {
        add_error(problems_, place,
                  "the levels pass the limit of {} different tiles; every cell that collision shapes "
                  "cut in a new way is one, so align more of them to the grid",
                  limits::tile_types);
    } else if (tiles_.size() - shaped_tiles_ == max_whole_tiles && tile.shape.empty()) {
        add_error(problems_, place, "the levels pass the limit of {} tiles with names or lights", max_whole_tiles);
    } else {
        shaped_tiles_ += tile.shape.empty() ? 0 : 1;
        tiles_.push_back(tile);
        return made_[key] = static_cast<std::uint16_t>(tiles_.size() - 1);
    }
    is_full_ = true;
    return 0;
}

std::uint16_t Legend::reshaped(std::uint16_t tile, const Pieces& pieces, const Place& place) {
    Tile copy = tiles_[tile];
    if (std::ranges::find(pieces, copy.collision, &Trapezoid::collision) == pieces.end())
        copy.collision =
            pieces.empty() ? Collision::empty : std::ranges::min(pieces, {}, &Trapezoid::collision).collision;
    copy.shape = ShapeCutter(text_key_.tile_size).as_whole(pieces) ? Pieces() : pieces;
    if (copy.collision == tiles_[tile].collision && copy.shape == tiles_[tile].shape) return tile;
    // A whole tile must be the first to have the name of a type, so that `set_tile` places that one.
    plain(copy.collision);
    return tile_like(copy, place);
}

std::uint16_t Legend::without_art(std::uint16_t tile) {
    Tile copy = tiles_[tile];
    return std::exchange(copy.sprite, no_sprite) == no_sprite ? tile : tile_like(copy);
}

bool Legend::is_distinctive(std::uint16_t tile) const {
    const std::string& name = tiles_[tile].name;
    return tiles_[tile].sprite != no_sprite || tiles_[tile].light.exists() ||
           (!name.empty() && !collision_for_word(normalized_name(name)));
}

const Outline* Legend::outline_of(std::uint16_t tile) const {
    const auto found = outlines_.find(tile);
    return found != outlines_.end() ? &found->second : nullptr;
}

Legend::Entry* Legend::entry_named(const std::string& name) {
    const auto entry = by_name_.contains(name) ? by_name_.find(name) : by_name_.find(normalized_name(name));
    if (entry == by_name_.end() || name.empty()) return nullptr;
    entry->second.is_used = true;
    return &entry->second;
}

std::optional<LegendEntry> Legend::find_listed(const std::string& name) {
    const Entry* entry = entry_named(name);
    return entry != nullptr && !entry->is_only_light ? std::optional(entry->glyph) : std::nullopt;
}

std::optional<LightDef> Legend::find_light(const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        const Entry* entry = entry_named(name);
        if (entry != nullptr && entry->is_only_light) return tiles_[entry->glyph.tile].light;
    }
    return std::nullopt;
}

std::uint16_t Legend::with_light(std::uint16_t tile, const LightDef& light, const Place& place) {
    Tile copy = tiles_[tile];
    copy.light = light;
    return tile_like(copy, place);
}

std::optional<LegendEntry> Legend::find(const Labels& labels) {
    for (const std::string& mark : labels.all) {
        if (const std::optional<LegendEntry> listed = find_listed(mark)) return listed;
        if (const std::optional<Collision> collision = collision_for_word(normalized_name(mark)))
            return LegendEntry{plain(*collision)};
    }
    return std::nullopt;
}

std::uint16_t Legend::named(std::uint16_t tile, const std::string& name) {
    Tile copy = tiles_[tile];
    if (name.empty() || !copy.name.empty()) return tile;
    copy.name = lower_case(name);
    std::ranges::replace_if(
        copy.name, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
    return tile_like(copy);
}

std::uint16_t Legend::flipped(std::uint16_t tile, TileFlips flips) {
    using enum TileCollision;
    Tile copy = tiles_[tile];
    const Collision before = copy.collision;
    if (before != slope_up && before != slope_down) return tile;
    // A slope fills one bottom corner of its tile. Upside down it has a flat top, so it becomes a solid tile.
    const Vec2 corner = flips.applied_to({before == slope_up ? 1 : -1, 1});
    copy.collision = corner.y < 0 ? solid : corner.x > 0 ? slope_up : slope_down;
    if (copy.collision == before) return tile;
    // A tile whose class is "slope-up" must not keep that name for rules once it slopes down.
    if (collision_for_word(normalized_name(copy.name)) != before) return tile_like(copy);
    copy.name.clear();
    return named(tile_like(copy), collision_names()[static_cast<std::size_t>(copy.collision)]);
}

Problems Legend::unused_names() const {
    Problems warnings;
    for (const auto& [key, entry] : by_name_) {
        if (entry.is_used) continue;
        add_warning(warnings, entry.name.place, R"("{}" is neither one character, nor a name in any level's map)",
                    entry.name.text);
    }
    return warnings;
}

}  // namespace bestiary::baker
