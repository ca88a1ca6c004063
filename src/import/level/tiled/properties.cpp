#include "import/level/tiled/properties.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.h"

namespace bestiary {
namespace {

constexpr std::size_t most_fields = 256;

void add_field(const std::string& name, const std::string& type, const JsonValue& value, const MapJob& job,
               std::vector<MapField>& fields) {
    if (value.type == JsonValue::Type::object) {
        for (const JsonValue& member : value.children) add_field(name + '.' + member.key, "", member, job, fields);
        return;
    }
    MapField field{to_node(value, name)};
    Node& node = field.value;
    const bool is_unset = type == "object" ? node.number == 0 : node.type == Node::Type::text && node.text.empty();
    std::erase_if(fields, [&](const MapField& old) { return old.value.key == name; });
    if (is_unset) return;
    if (fields.size() == most_fields)
        throw Refusal(fmt::format("this passes the limit of {} properties", most_fields), value.line);
    if (type == "object") {
        node.type = Node::Type::text;
        node.text = fmt::format("{}", value.number());
        field.meaning = MapField::Meaning::object;
    } else if (type == "file") {
        node.text = job.path_of(node.text);
        field.meaning = MapField::Meaning::path;
    } else if (type == "color") {
        const Color color = to_color(value);
        node.text = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
    }
    fields.push_back(std::move(field));
}

}  // namespace

std::string class_of(const JsonValue& holder) {
    const std::string name = holder.text_or_empty("class");
    return name.empty() ? holder.text_or_empty("type") : name;
}

void add_tiled_fields(const JsonValue& holder, const MapJob& job, std::vector<MapField>& fields) {
    const JsonValue* properties = holder.find("properties");
    if (properties == nullptr) return;
    for (const JsonValue& each : properties->children) {
        // Before Tiled 1.2 they were a table.
        if (properties->type == JsonValue::Type::object) {
            add_field(each.key, "", each, job, fields);
        } else if (const JsonValue* value = each.find("value")) {
            add_field(each["name"].text(), each.text_or_empty("type"), *value, job, fields);
        }
    }
}

Marks marks_of(const std::string& class_name, const std::vector<MapField>& fields) {
    Marks marks{.name = class_name};
    if (!class_name.empty()) marks.all.push_back(class_name);
    for (const MapField& field : fields) {
        const Node& value = field.value;
        if (value.flag || value.number == 1 || lower_case(value.text) == "true") {
            if (field.meaning == MapField::Meaning::plain) marks.all.push_back(value.key);
        } else if (value.type == Node::Type::flag || lower_case(value.text) == "false") {
            marks.denied.push_back(value.key);
        } else if (lower_case(value.key) == "tile" && !value.text.empty()) {
            if (marks.name.empty()) marks.name = value.text;
            marks.all.insert(marks.all.begin(), value.text);
        }
    }
    return marks;
}

}  // namespace bestiary
