#include "import/level/tiled/properties.h"

#include <fmt/core.h>

#include "core/text.h"
#include "import/level/tiled/project.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t max_fields = 256;

// A value as Tiled writes it for a property, for an item of a list, or for a member of a class.
struct TiledValue {
    const JsonValue& value;
    std::string type;         // Empty where the file gives none.
    std::string custom_type;  // The name of its class or its enum, if it has one.
};

// Returns a value with the type that `entry` declares. A map and a project spell the key of a custom type differently.
TiledValue typed_as(const JsonValue& entry, const JsonValue& value) {
    return {value, entry.has("type") ? entry.text_or_empty("type") : "string",
            entry.text_or_empty(entry.has("propertyType") ? "propertyType" : "propertytype")};
}

TiledValue typed_value(const JsonValue& entry) { return typed_as(entry, entry["value"]); }

// Gives an enum that is saved as a number its name, or a list of the names of its flags.
MapField named_field(const Node& number, const std::vector<std::string>& names) {
    std::vector<MapField> items;
    for (const std::string& name : names)
        items.push_back({{.type = Node::Type::text, .key = number.key, .place = number.place, .text = name}});
    MapField field = items.size() == 1 ? items.front() : list_field(number.key, number.place.line, items);
    field.as_number = number.number;
    return field;
}

// Splits the value of a flags enum, which Tiled joins with commas.
std::vector<MapField> flags_in(const Node& joined) {
    std::vector<MapField> flags;
    for (std::string_view rest = joined.text; !rest.empty() && flags.size() < max_fields;) {
        const std::string flag(take_until(rest, ","));
        flags.push_back({{.type = Node::Type::text, .key = joined.key, .place = joined.place, .text = flag}});
    }
    return flags;
}

// Converts one value. Returns nothing if the author left it empty.
std::optional<MapField> read_field(const std::string& name, const TiledValue& source, MapJob& job) {
    const JsonValue& value = source.value;
    if (value.type == JsonValue::Type::list) {
        std::vector<MapField> items;
        for (const JsonValue& item : value.children) {
            const bool has_type = item.type == JsonValue::Type::object && item.has("value");
            if (auto field = read_field(name, has_type ? typed_value(item) : TiledValue{item}, job))
                items.push_back(std::move(*field));
        }
        return items.empty() ? std::nullopt : std::optional(list_field(name, value.line, std::move(items)));
    }
    // This is a class inside a list. No value in a game can hold one, so it becomes an empty table, which matches no
    // type.
    if (value.type == JsonValue::Type::object || source.type == "class")
        return MapField{{.type = Node::Type::table, .key = name, .place = {"", value.line}}};
    MapField field{to_node(value, name)};
    Node& node = field.value;
    if (node.type == Node::Type::text && node.text.empty()) return std::nullopt;
    const bool is_enum = !source.custom_type.empty();
    if (is_enum && node.type == Node::Type::number) {
        if (const auto names = job.project().names_of(source.custom_type, value.value))
            return names->empty() ? std::nullopt : std::optional(named_field(node, *names));
    }
    const bool is_tile = lower_case(name) == "tile";
    // Tiled always writes a colour as "#aarrggbb".
    const bool is_color =
        source.type == "color" || (source.type.empty() && node.text.size() == 9 && node.text[0] == '#');
    if (const std::optional<Color> color = is_color ? parse_map_color(node.text) : std::nullopt) {
        node.text = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color->r, color->g, color->b, color->a);
    } else if (source.type == "object") {
        if (value.value == 0) return std::nullopt;
        node.type = Node::Type::text;
        node.text = fmt::format("{}", value.value);
        field.meaning = MapField::Meaning::object;
    } else if (source.type == "file") {
        node.text = job.path_of(node.text);
        field.meaning = MapField::Meaning::path;
    } else if ((is_enum || is_tile) && node.text.find(',') != std::string::npos) {
        return list_field(name, value.line, flags_in(node));
    } else if (is_enum && is_tile && node.type == Node::Type::number) {
        job.warn(
            value.line,
            R"("tile" is an enum saved as a number, and no .tiled-project file has its name; put the project in the game's folder)");
    } else if (source.type.empty()) {
        field.meaning = MapField::Meaning::untyped;
        if (node.type == Node::Type::text) field.as_path = job.path_of(node.text);
    }
    return field;
}

void append(MapField field, MapJob& job, std::vector<MapField>& fields) {
    if (fields.size() == max_fields)
        return job.warn(field.value.place.line,
                        fmt::format("properties past the limit of {} are left out", max_fields));
    fields.push_back(std::move(field));
}

// Adds the defaults of a property's class, except for the members that the property has already inherited.
void add_defaults(const std::string& name, const TiledValue& source, MapJob& job, std::vector<MapField>& fields) {
    for (MapField& field : job.project().defaults_of(source.custom_type, "", source.value.line)) {
        field.value.key = fmt::format("{:.200}.{}", name, field.value.key);
        const auto is_same = [&](const MapField& old) { return old.value.key == field.value.key; };
        if (std::ranges::none_of(fields, is_same)) append(std::move(field), job, fields);
    }
}

// Adds one property. The members of a class are added separately, with dotted names.
void add_field(const std::string& name, const TiledValue& source, MapJob& job, std::vector<MapField>& fields) {
    if (source.value.type == JsonValue::Type::object || source.type == "class") {
        add_defaults(name, source, job, fields);
        for (const JsonValue& member : source.value.children) {
            const JsonValue* declared = job.project().member_of(source.custom_type, member.key);
            add_field(name + '.' + member.key, declared != nullptr ? typed_as(*declared, member) : TiledValue{member},
                      job, fields);
        }
        return;
    }
    std::erase_if(fields, [&](const MapField& old) { return old.value.key == name; });
    if (std::optional<MapField> field = read_field(name, source, job)) append(std::move(*field), job, fields);
}

}  // namespace

std::string class_of(const JsonValue& holder) {
    const std::string name = holder.text_or_empty("class");
    return name.empty() ? holder.text_or_empty("type") : name;
}

void add_tiled_field(const JsonValue& entry, MapJob& job, std::vector<MapField>& fields) {
    if (entry.has("value")) add_field(entry["name"].text(), typed_value(entry), job, fields);
}

void add_tiled_fields(const JsonValue& holder, MapJob& job, std::vector<MapField>& fields) {
    const JsonValue* properties = holder.find("properties");
    if (properties == nullptr) return;
    for (const JsonValue& each : properties->children) {
        // Before Tiled 1.2, the properties were an object, and their types were in a separate object.
        if (properties->type == JsonValue::Type::object) {
            const JsonValue* types = holder.find("propertytypes");
            add_field(each.key, {each, types != nullptr ? types->text_or_empty(each.key) : "string"}, job, fields);
        } else {
            add_tiled_field(each, job, fields);
        }
    }
}

Labels labels_of(const std::string& class_name, const std::vector<MapField>& fields) {
    Labels labels{.name = class_name};
    if (!class_name.empty()) labels.all.push_back(class_name);
    for (const MapField& field : fields) {
        const Node& value = field.value;
        if (value.flag || value.number == 1 || lower_case(value.text) == "true") {
            if (field.meaning != MapField::Meaning::object) labels.all.push_back(value.key);
        } else if (value.type == Node::Type::flag || lower_case(value.text) == "false") {
            labels.denied.push_back(value.key);
        } else if (lower_case(value.key) == "tile") {
            std::vector<std::string> names;
            for (const Node& item : field.is_list ? value.children : std::vector{value}) {
                if (!item.text.empty()) names.push_back(item.text);
            }
            if (labels.name.empty() && !names.empty()) labels.name = names.front();
            labels.all.insert(labels.all.begin(), names.begin(), names.end());
        }
    }
    return labels;
}

}  // namespace bestiary::importers
