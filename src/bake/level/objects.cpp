// The creatures that a map's objects stand for.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "bake/level/fields.h"
#include "bake/level/map_bake.h"

namespace bestiary {
namespace {

Node number_node(std::string key, Place place, Number number) {
    return {.type = Node::Type::number, .key = std::move(key), .place = std::move(place), .number = number};
}

class ObjectBaker {
public:
    explicit ObjectBaker(MapBake& map) : map_(map), level_(map.level), objects_(map.source.objects) {}

    void run() {
        for (const MapObject& object : objects_) {
            by_id_.emplace(object.id, &object);
            if (!object.name.empty())
                (object.is_route() ? lines_by_name_ : by_name_).emplace(loosely(object.name), &object);
            if (const std::optional<std::uint32_t> kind = kind_of(object)) place(object, *kind);
        }
        for (const auto& [object, index] : placed_) apply_fields(*object, index);
        for (const auto& [object, index] : placed_) {
            if (object->stamp) map_.source.layers[object->layer].layer.stamps[*object->stamp].alpha = 0;
            map_.spawning_layers.push_back(object->layer);
        }
        for (Placement& placement : level_.placements) placement.at = inside(placement.at);
        if (std::ssize(level_.placements) > limits::creatures)
            map_.refuse(1, fmt::format("the level passes the limit of {} creatures", limits::creatures));
    }

private:
    std::optional<std::uint32_t> kind_of(const MapObject& object) {
        const std::optional<LevelGlyph> glyph = map_.meaning_of(object);
        if ((glyph && glyph->creature) || object.type.empty()) return glyph ? glyph->creature : std::nullopt;
        if (!unknown_classes_.insert(object.type).second || unknown_classes_.size() > 100) return std::nullopt;
        // A wall or a route has a use of its own, so only a near miss is worth a word.
        const std::string fix = suggestion(object.type, map_.creatures.names());
        const bool is_near_miss =
            fix.find("did you mean") != std::string::npos && !map_.legend.find_listed(object.type);
        if (is_near_miss || (!glyph && !object.is_route())) {
            map_.warn_once(
                object.type, object.line,
                fmt::format(
                    R"(nothing starts here, since there is no creature "{0:.60}" and [legend] has no "{0:.60}"{1})",
                    object.type, is_near_miss ? fix : ""));
        }
        return std::nullopt;
    }

    Vec2 place_of(const MapObject& object) const {
        if (object.is_route()) return object.outline.front();
        Box box = object.bounds;
        // A tall figure stands in its bottom square.
        if (object.form == MapObject::Form::tile && box.height > box.width)
            box = {box.x, box.bottom() - box.width, box.width, box.width};
        return map_.standing_place(box);
    }

    void place(const MapObject& object, std::uint32_t kind) {
        index_of_[&object] = static_cast<std::uint32_t>(level_.placements.size());
        placed_.emplace_back(&object, index_of_[&object]);
        // A tile is flipped on the screen.
        const bool is_flat = !level_.projection().is_isometric() || object.form != MapObject::Form::tile;
        const Angle facing{
            static_cast<std::uint16_t>(object.is_route() ? 0 : object.facing.raw - (is_flat ? 0 : 8192))};
        const Vec2 at = place_of(object);
        level_.placements.push_back({kind, at, facing});
        if (inside(at) != at) {
            map_.warn_once(
                map_.file + " outside", object.line,
                fmt::format("this {} lies outside the level, and starts at its edge", map_.creatures.tree(kind).key));
        }
    }

    Vec2 inside(Vec2 place) const {
        return {std::clamp<Fixed>(place.x, 0, level_.size.width), std::clamp<Fixed>(place.y, 0, level_.size.height)};
    }

    // An open line is walked there and back.
    Number add_route(std::vector<Vec2> points, bool is_loop) {
        if (points.size() > 2 && points.front() == points.back()) {
            points.pop_back();
        } else if (!is_loop) {
            for (std::size_t back = points.size() - 1; back-- > 1;) points.push_back(points[back]);
        }
        level_.routes.push_back(std::move(points));
        return static_cast<int>(level_.routes.size());
    }

    Number route_along(const MapObject& line) {
        const auto [entry, is_new] = routes_.try_emplace(&line);
        if (is_new) entry->second = add_route(line.outline, line.form == MapObject::Form::loop);
        return entry->second;
    }

    const MapObject* named_by(const MapField& field, const Node& value) {
        const bool by_id = field.meaning == MapField::Meaning::object;
        const auto& known = by_id ? by_id_ : loosely(value.key) == "route" ? lines_by_name_ : by_name_;
        if (const auto found = known.find(by_id ? value.text : loosely(value.text)); found != known.end())
            return found->second;
        map_.warn_once("object " + value.key, value.place.line,
                       fmt::format(R"("{}" names no object of this level, and is left out)", value.key));
        return nullptr;
    }

    void give_route(const MapField& field, const Node& value, std::uint32_t index) {
        const MapObject* line = named_by(field, value);
        if (line == nullptr) return;
        if (!line->is_route()) return map_.refuse(value.place.line, R"("route" must name a polyline or a polygon)");
        level_.givens.push_back({index, number_node("route", value.place, route_along(*line))});
    }

    void give_object(const MapField& field, const Node& variable, Node value, std::uint32_t index) {
        const MapObject* other = named_by(field, value);
        if (other == nullptr) return;
        value.key = variable.key;
        const auto creature = index_of_.find(other);
        if (variable.text == "creature" && creature != index_of_.end()) {
            return level_.givens.push_back(
                {index, number_node(variable.key, value.place, static_cast<int>(creature->second)), true});
        }
        const Vec2 at = place_of(*other);
        value.type = Node::Type::list;
        value.children = {number_node(value.key, value.place, Number(at.x)),
                          number_node(value.key, value.place, Number(at.y))};
        level_.givens.push_back({index, std::move(value)});
    }

    // False if it is none of the creature's variables.
    bool give(const MapField& field, const Node& value, std::uint32_t index) {
        const Node& tree = map_.creatures.tree(level_.placements[index].kind);
        const std::optional<Node> variable = variable_for(value.key, tree);
        if (loosely(value.key) == "route") {
            give_route(field, value, index);
        } else if (loosely(value.key) == "facing") {
            const std::optional<Number> degrees = form::number(-360, 360).read(value, map_.problems);
            level_.placements[index].facing = Angle::degrees(degrees.value_or(0));
        } else if (!variable) {
            return false;
        } else if (field.meaning == MapField::Meaning::object ||
                   (variable->text == "creature" && value.type == Node::Type::text)) {
            give_object(field, *variable, value, index);
        } else {
            Node converted = as_value_of(*variable, value);
            // An expression, as a built-in variable's key may be.
            if (converted.type == Node::Type::text && variable->place.file.empty() && variable->text.empty())
                return false;
            level_.givens.push_back({index, std::move(converted)});
        }
        return true;
    }

    // A creature with no art or size of its own, such as a trigger, fills its object.
    std::optional<Node> size_key(const MapObject& object, const Node& tree) const {
        const Node* body = tree.find("body");
        const bool has_size = tree.find("sprite") != nullptr || tree.find("team") != nullptr ||
                              (body != nullptr && body->find("size") != nullptr);
        if (object.form != MapObject::Form::area || has_size || object.bounds.width <= 0 || object.bounds.height <= 0)
            return std::nullopt;
        const Place place{map_.file, object.line};
        const auto side = [&](Fixed length) {
            return number_node("size", place, Number(std::min<Fixed>(length, limits::image_side)));
        };
        return as_creature_key({.type = Node::Type::list,
                                .key = "body.size",
                                .place = place,
                                .children = {side(object.bounds.width), side(object.bounds.height)}});
    }

    // A map may use the name for something of its own, so it is no mistake if it does not.
    bool fits_its_key(const Node& change) {
        Problems found;
        read_creature_def(change, found);
        for (const Problem& problem : found)
            map_.warn_once(problem.message, problem.place.line, problem.message + "; it is left out");
        return found.empty();
    }

    void apply_fields(const MapObject& object, std::uint32_t index) {
        const Place place{map_.file, object.line};
        const std::uint32_t kind = level_.placements[index].kind;
        const Node& tree = map_.creatures.tree(kind);
        if (object.is_route()) level_.givens.push_back({index, number_node("route", place, route_along(object))});
        if (!object.route.empty()) {
            // Its points are the middles of cells, and a body in the side view is placed by its feet.
            const Vec2 start = level_.placements[index].at;
            const Fixed half = Fixed(map_.source.layers[object.layer].layer.cell.height) / 2;
            std::vector<Vec2> points{start};
            for (const Vec2 point : object.route)
                points.push_back(map_.standing_place({point.x, point.y - half, 0, half * 2}));
            level_.givens.push_back({index, number_node("route", place, add_route(std::move(points), false))});
        }
        std::vector<Node> changes;
        if (std::optional<Node> size = size_key(object, tree)) changes.push_back(std::move(*size));
        for (const MapField& field : object.fields) {
            const Node value = placed_field(field, map_);
            if (give(field, value, index)) {
                if (field.is_cut_short)
                    map_.warn_once(
                        "list " + value.key, value.place.line,
                        fmt::format(R"("{}" is a list, and a variable takes only its first item)", value.key));
                continue;
            }
            if (std::optional<Node> key = as_creature_key(value)) {
                if (fits_its_key(*key)) changes.push_back(std::move(*key));
            } else {
                map_.warn_once(
                    tree.key + '.' + value.key, value.place.line,
                    fmt::format(
                        R"("{:.60}" is no key or variable of {}, and is left out; to use it, add it to that creature's vars)",
                        value.key, tree.key));
            }
        }
        if (!changes.empty()) level_.placements[index].kind = map_.creatures.changed(kind, std::move(changes), place);
    }

    MapBake& map_;
    Level& level_;
    const std::vector<MapObject>& objects_;
    std::map<std::string, const MapObject*> by_id_;
    std::map<std::string, const MapObject*> by_name_;
    std::map<std::string, const MapObject*> lines_by_name_;
    std::vector<std::pair<const MapObject*, std::uint32_t>> placed_;
    std::map<const MapObject*, std::uint32_t> index_of_;
    std::map<const MapObject*, Number> routes_;
    std::set<std::string> unknown_classes_;
};

}  // namespace

void bake_objects(MapBake& map) { ObjectBaker(map).run(); }

}  // namespace bestiary
