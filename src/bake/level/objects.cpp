// Places the creatures that a map's objects refer to, and applies each object's properties to its creature as initial
// values, a patrol route or changed keys.
#include <algorithm>

#include <fmt/core.h>

#include "bake/level/fields.h"
#include "bake/level/map_bake.h"
#include "bake/toml_tree.h"
#include "core/hash.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

class ObjectBaker {
public:
    explicit ObjectBaker(MapBake& map) : map_(map), level_(map.level), objects_(map.source.objects) {}

    void run() {
        for (const MapObject& object : objects_) {
            by_id_.emplace(object.id, &object);
            if (!object.name.empty())
                (object.is_route() ? lines_by_name_ : by_name_).emplace(normalized_name(object.name), &object);
            if (const std::optional<std::uint32_t> kind = kind_of(object)) add_placement(object, *kind);
        }
        // A field may refer to a later object, so fields are applied only after every creature is placed.
        for (const auto& [object, index] : placed_) apply_fields(*object, index);
        for (const auto& [object, index] : placed_) {
            // The creature replaces the picture of its object. `bake_scenery` drops a stamp whose alpha is 0.
            if (object->stamp) map_.source.layers[object->layer].layer.stamps[*object->stamp].alpha = 0;
            map_.spawning_layers.push_back(object->layer);
        }
        for (Placement& placement : level_.placements) placement.at = inside(placement.at);
        if (std::ssize(level_.placements) > limits::creatures)
            add_error(map_.problems, {map_.file, 1}, "the level passes the limit of {} creatures", limits::creatures);
    }

private:
    // Whether the object's layer would make it collide, if it had no class.
    bool is_on_collision_layer(const MapObject& object) const {
        const std::optional<LegendEntry> glyph =
            map_.meaning_from_layer(object.labels, map_.source.layers[object.layer]);
        return object.form != MapObject::Form::point && glyph &&
               map_.legend.collision_of(glyph->tile) != Collision::empty;
    }

    std::optional<std::uint32_t> kind_of(const MapObject& object) {
        const std::optional<LegendEntry> glyph = map_.meaning_of(object);
        if (glyph && glyph->creature) return glyph->creature;
        if (!glyph && is_on_collision_layer(object)) {
            map_.warn_once(
                object.type, object.line,
                fmt::format(R"(this object does not collide as its layer does, since it has the unknown class )"
                            R"("{0:.60}"; remove the class, or add it to [legend], as in "{0:.60}" = "solid")",
                            object.type));
        }
        // An object that is a wall or a route has a purpose without being a creature. The class may come from the
        // object or from its tile.
        map_.warn_of_unknown_class(object.labels.name, object.line,
                                   glyph || object.is_route() || std::ranges::any_of(object.fields, is_light_field));
        return std::nullopt;
    }

    void add_placement(const MapObject& object, std::uint32_t kind) {
        placed_[&object] = static_cast<std::uint32_t>(level_.placements.size());
        // A tile object's facing is a direction on the screen, which in an isometric map is 45 degrees from that on the
        // ground.
        const bool is_flat = !level_.projection().is_isometric() || object.form != MapObject::Form::tile;
        const Angle facing{
            static_cast<std::uint16_t>(object.is_route() ? 0 : object.facing.raw - (is_flat ? 0 : 8192))};
        const Vec2 at = map_.spawn_position(object);
        level_.editor_ids.hashes.resize(level_.placements.size());
        level_.editor_ids.hashes.push_back(object.id.empty() ? 0 : hash_string(object.id));
        level_.placements.push_back({kind, at, facing});
        if (inside(at) != at) {
            map_.warn_once(
                map_.file + " outside", object.line,
                fmt::format("this {} lies outside the level, and starts at its edge", map_.creatures.tree(kind).key));
        }
    }

    // Clamps a position to the level.
    Vec2 inside(Vec2 at) const {
        return {std::clamp<Fixed>(at.x, 0, level_.size.width), std::clamp<Fixed>(at.y, 0, level_.size.height)};
    }

    // Adds a route to the level, and returns its number, counted from 1. An open line is walked to its end and back
    // again, unless it ends where it begins.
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

    // Returns the object that a field refers to, by id or by name, or null.
    const MapObject* named_by(const MapField& field, const Node& value) {
        const bool is_untyped_id = field.meaning == MapField::Meaning::untyped && value.type == Node::Type::number;
        // Tiled writes an unset object reference as 0.
        if (is_untyped_id && value.number == 0) return nullptr;
        const bool by_id = is_untyped_id || field.meaning == MapField::Meaning::object;
        const auto& known = by_id ? by_id_ : normalized_name(value.key) == "route" ? lines_by_name_ : by_name_;
        const std::string wanted = is_untyped_id ? std::to_string(value.number.raw / Number::one)
                                   : by_id       ? value.text
                                                 : normalized_name(value.text);
        if (const auto found = known.find(wanted); found != known.end()) return found->second;
        map_.warn_once("object " + value.key, value.place.line,
                       fmt::format(R"("{}" names no object of this level, and is left out)", value.key));
        return nullptr;
    }

    void warn_of_invalid(const Node& value, const std::string& reason) {
        map_.warn_once(reason, value.place.line, left_out_message(value.key, reason));
    }

    void apply_route(const MapField& field, const Node& value, std::uint32_t index) {
        const MapObject* line = named_by(field, value);
        if (line == nullptr) return;
        if (!line->is_route()) return warn_of_invalid(value, "it must name a polyline or a polygon");
        level_.initial_values.push_back({index, number_node("route", value.place, route_along(*line))});
    }

    void apply_facing(const Node& value, std::uint32_t index) {
        Problems found;
        const std::optional<Number> degrees = form::number(-360, 360).read(value, found);
        if (!degrees) return warn_of_invalid(value, found.front().message);
        level_.placements[index].facing = Angle::degrees(*degrees);
    }

    // If the creature has a variable named like `variable` with "_level" added, this makes that hold the name of a
    // level, and returns true.
    bool refer_to_level(const Node& variable, const Node& value, const std::string& level, std::uint32_t index) {
        const std::optional<Node> holder =
            variable_for(variable.key + "_level", map_.creatures.tree(level_.placements[index].kind));
        if (!holder || holder->type != Node::Type::text || !holds_point(variable)) return false;
        map_.level_references.push_back({level_.initial_values.size(), level, value.key});
        level_.initial_values.push_back({index, text_node(holder->key, value.place, "")});
        return true;
    }

    // Applies a reference to an entity of another level of an LDtk project. It returns false if the field is not one.
    bool apply_distant_reference(const MapField& field, const Node& variable, Node value, std::uint32_t index) {
        if (field.meaning != MapField::Meaning::object || map_.entities == nullptr || by_id_.contains(value.text))
            return false;
        const auto found = map_.entities->find(value.text);
        if (found == map_.entities->end()) return false;
        if (refer_to_level(variable, value, found->second.level, index)) {
            value.key = variable.key;
            level_.initial_values.push_back({index, point_node(map_.spawn_position(found->second.bounds), value)});
        } else {
            warn_of_invalid(value, fmt::format(R"(it refers to another level, so it needs vars = {{ {0} = "point", )"
                                               R"({0}_level = "none" }})",
                                               variable.key));
        }
        return true;
    }

    void apply_reference(const MapField& field, const Node& variable, Node value, std::uint32_t index) {
        if (apply_distant_reference(field, variable, value, index)) return;
        const MapObject* other = named_by(field, value);
        if (other == nullptr) return;
        if (map_.source.format == "ldtk") refer_to_level(variable, value, "", index);
        value.key = variable.key;
        const auto creature = placed_.find(other);
        if (variable.text == "creature" && creature != placed_.end()) {
            return level_.initial_values.push_back(
                {index, number_node(variable.key, value.place, static_cast<int>(creature->second)), true});
        }
        if (!holds_point(variable)) {
            return warn_of_invalid(value, variable.text == "creature"
                                              ? "it must refer to an object that is a creature"
                                              : "only a point or a creature can refer to an object");
        }
        level_.initial_values.push_back({index, point_node(map_.spawn_position(*other), value)});
    }

    static bool refers_to_object(const MapField& field, const Node& variable) {
        const Node::Type type = (field.is_list ? field.value.children.front() : field.value).type;
        const bool may_be_id = field.meaning == MapField::Meaning::untyped && type == Node::Type::number;
        if (field.meaning == MapField::Meaning::object) return true;
        if (variable.text == "creature") return may_be_id || type == Node::Type::text;
        return may_be_id && !field.is_list && holds_point(variable);
    }

    // Applies a field as the creature's route, facing or initial value. It returns false if the field is none of those.
    bool apply_as_initial_value(const MapField& field, const Node& value, std::uint32_t index) {
        const Node& tree = map_.creatures.tree(level_.placements[index].kind);
        const std::optional<Node> variable = variable_for(value.key, tree);
        if (normalized_name(value.key) == "route") {
            apply_route(field, single_value(field, value, map_), index);
        } else if (normalized_name(value.key) == "facing") {
            apply_facing(single_value(field, value, map_), index);
        } else if (!variable) {
            return false;
        } else if (refers_to_object(field, *variable)) {
            apply_reference(field, *variable, single_value(field, value, map_), index);
        } else {
            Node converted = as_value_of(*variable, field, value, map_);
            // Text for a built-in numeric variable is an expression, so it is applied as a change to the key instead.
            if (converted.type == Node::Type::text && variable->place.file.empty() && variable->text.empty())
                return false;
            level_.initial_values.push_back({index, std::move(converted)});
        }
        return true;
    }

    // A creature without art, a team or a size, such as a trigger, takes the size of its object, if that is an area.
    // This returns the key that sets that size, or nothing in other cases.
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

    // Returns the errors in a table of a creature's keys that can be found without compiling any rule.
    static Problems errors_in(const Node& change) {
        Problems found;
        creature_form().read(change, found);
        return found;
    }

    // Returns the change that a field makes to a key of its creature. The map may use the name for another purpose, so
    // an invalid field causes only a warning.
    std::optional<Node> key_change(const MapField& field, const Node& value, const Node& tree) {
        std::optional<Node> change = as_creature_key(value);
        if (!change) {
            map_.warn_once(
                tree.key + '.' + value.key, value.place.line,
                fmt::format(
                    R"("{:.60}" is no key or variable of {}, and is left out; to use it, add it to that creature's vars)",
                    value.key, tree.key));
            return std::nullopt;
        }
        // A list stays whole for a key that takes one, such as `tags` or `body.size`. No key takes a list of files.
        if (field.is_list && (field.meaning == MapField::Meaning::path || !errors_in(*change).empty()))
            change = as_creature_key(single_value(field, value, map_));
        const Problems errors = errors_in(*change);
        for (const Problem& error : errors) warn_of_invalid(value, error.message);
        return errors.empty() ? std::move(change) : std::nullopt;
    }

    void apply_fields(const MapObject& object, std::uint32_t index) {
        const Place place{map_.file, object.line};
        const std::uint32_t kind = level_.placements[index].kind;
        const Node& tree = map_.creatures.tree(kind);
        if (object.is_route())
            level_.initial_values.push_back({index, number_node("route", place, route_along(object))});
        if (!object.route.empty()) {
            const Vec2 start = level_.placements[index].at;
            std::vector<Vec2> points{start};
            for (const Vec2 stop : object.route) points.push_back(start + stop);
            level_.initial_values.push_back({index, number_node("route", place, add_route(std::move(points), false))});
        }
        std::vector<Node> changes;
        if (std::optional<Node> size = size_key(object, tree)) changes.push_back(std::move(*size));
        for (const MapField& field : object.fields) {
            Node value = placed_field(field, map_);
            if (!map_.filter.admit(tree.key, value, map_.problems) || apply_as_initial_value(field, value, index))
                continue;
            if (std::optional<Node> change = key_change(field, value, tree)) changes.push_back(std::move(*change));
        }
        const MapLayer& layer = map_.source.layers[object.layer];
        const Stamp* picture = object.stamp ? &layer.layer.stamps[*object.stamp] : nullptr;
        level_.placements[index].kind =
            map_.kind_to_place(level_.placements[index], layer, picture, std::move(changes), object.line);
    }

    MapBake& map_;
    Level& level_;
    const std::vector<MapObject>& objects_;
    std::map<std::string, const MapObject*> by_id_;
    std::map<std::string, const MapObject*> by_name_;
    std::map<std::string, const MapObject*> lines_by_name_;
    // The index of each object's placement. The keys point into `objects_`, so they are in the map's order.
    std::map<const MapObject*, std::uint32_t> placed_;
    std::map<const MapObject*, Number> routes_;
};

}  // namespace

void bake_objects(MapBake& map) { ObjectBaker(map).run(); }

}  // namespace bestiary::baker
