#include "import/level/tiled/xml.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/binary.h"
#include "import/import_job.h"
#include "import/parse/xml.h"

namespace bestiary::importers {
namespace {

using JsonType = JsonValue::Type;

// Calls `visit` for each word between commas and blanks.
template <typename Visit>
void each_word(std::string_view text, Visit visit) {
    while (!text.empty()) {
        if (const std::string_view word = take_until(text, ", \t\r\n"); !word.empty()) visit(word);
    }
}

std::optional<double> finite_number(std::string_view word) {
    const std::optional<double> value = parse_number<double>(word);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

// Converts an attribute to a JSON value of `type`. An invalid number stays text, and causes an error only if the
// importer uses it.
JsonValue typed(std::string key, std::string_view text, JsonType type, int line) {
    JsonValue value{.type = type, .line = line, .key = std::move(key)};
    const std::optional<double> number = type == JsonType::number ? finite_number(text) : std::nullopt;
    if (type == JsonType::flag) {
        value.value = text == "0" || text == "false" || text.empty() ? 0 : 1;
    } else if (number) {
        value.value = *number;
    } else {
        value.type = JsonType::text;
        value.string = text;
    }
    return value;
}

JsonType attribute_type(std::string_view name) {
    static const std::set<std::string_view> numbers{
        "width",    "height",          "tilewidth",    "tileheight", "x",
        "y",        "firstgid",        "margin",       "spacing",    "columns",
        "id",       "rotation",        "gid",          "opacity",    "offsetx",
        "offsety",  "tileid",          "parallaxx",    "parallaxy",  "parallaxoriginx",
        "duration", "parallaxoriginy", "hexsidelength"};
    if (name == "visible" || name == "infinite" || name == "repeatx" || name == "repeaty") return JsonType::flag;
    return numbers.contains(name) ? JsonType::number : JsonType::text;
}

// Returns the list with this key in `table`, and creates it if it is missing.
JsonValue& list_in(JsonValue& table, const char* key) {
    const auto found = std::ranges::find(table.children, key, &JsonValue::key);
    if (found != table.children.end()) return *found;
    return table.children.emplace_back(JsonValue{.type = JsonType::list, .line = table.line, .key = key});
}

// Before Tiled 0.15, an image layer's offset was its "x" and "y". Tiled still reads these from XML that has no
// "offsetx", and never from JSON.
void take_position_as_offset(JsonValue& image_layer) {
    const bool has_position = image_layer.has("x") || image_layer.has("y");
    if (!has_position || image_layer.has("offsetx")) return;
    std::erase_if(image_layer.children, [](const JsonValue& member) { return member.key == "offsety"; });
    for (JsonValue& member : image_layer.children) {
        if (member.key == "x" || member.key == "y") member.key.insert(0, "offset");
    }
}

class TiledXml {
public:
    explicit TiledXml(std::string_view text) : file_(text) {}

    JsonValue read() {
        const std::string_view name = file_.root().name();
        if (name == "map" || name == "tileset" || name == "template") return element(file_.root(), 0);
        reject_at(file_.line_of(file_.root()), "it holds <{:.40}>, and a level needs <map>", name);
    }

private:
    void count(int line, int depth = 0) {
        check_limit(++values_, limits::json_values, "values", line);
        check_limit(depth, limits::nesting, "levels of nesting", line);
    }

    JsonValue attributes(pugi::xml_node node, int depth) {
        JsonValue table{.type = JsonType::object, .line = file_.line_of(node), .key = node.name()};
        count(table.line, depth);
        for (const pugi::xml_attribute each : node.attributes()) {
            count(table.line);
            table.children.push_back(typed(each.name(), each.value(), attribute_type(each.name()), table.line));
        }
        return table;
    }

    JsonValue element(pugi::xml_node node, int depth) {
        JsonValue table = attributes(node, depth);
        if (table.key == "map") list_in(table, "layers");
        for (const pugi::xml_node child : node.children()) add_child(table, child, depth + 1);
        return table;
    }

    void add_child(JsonValue& table, pugi::xml_node node, int depth) {
        static const std::map<std::pair<std::string_view, std::string_view>, const char*> lists{
            {{"map", "tileset"}, "tilesets"}, {{"tileset", "tile"}, "tiles"}, {{"objectgroup", "object"}, "objects"}};
        const std::string name = node.name();
        const bool is_layer = name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group";
        if (is_layer && table.key != "tile") {
            JsonValue layer = element(node, depth);
            if (name == "imagelayer") take_position_as_offset(layer);
            layer.children.push_back(typed("type", name == "layer" ? "tilelayer" : name, JsonType::text, layer.line));
            list_in(table, "layers").children.push_back(std::move(layer));
        } else if (const auto list = lists.find({table.key, name}); list != lists.end()) {
            list_in(table, list->second).children.push_back(element(node, depth));
        } else if (is_layer || name == "tileset" || name == "object" || name == "tileoffset" || name == "grid" ||
                   name == "text") {
            table.children.push_back(element(node, depth));
        } else if (name == "ellipse" || name == "point" || name == "capsule") {
            table.children.push_back(typed(name, "1", JsonType::flag, table.line));
        } else if (name == "polygon" || name == "polyline") {
            table.children.push_back(points(node));
        } else if (name == "animation") {
            for (const pugi::xml_node frame : node.children("frame"))
                list_in(table, "animation").children.push_back(attributes(frame, depth));
        } else if (name == "properties") {
            add_properties(list_in(table, "properties"), node, "", depth);
        } else if (name == "image") {
            add_image(table, node);
        } else if (name == "data") {
            add_data(table, node);
        }
    }

    JsonValue points(pugi::xml_node node) {
        JsonValue list{.type = JsonType::list, .line = file_.line_of(node), .key = node.name()};
        each_word(node.attribute("points").value(), [&](std::string_view word) {
            count(list.line);
            const bool is_y = !list.children.empty() && list.children.back().children.size() == 1;
            if (!is_y) list.children.push_back({.type = JsonType::object, .line = list.line, .key = "points"});
            list.children.back().children.push_back(typed(is_y ? "y" : "x", word, JsonType::number, list.line));
        });
        return list;
    }

    // Adds custom properties to `list`. The members of a class follow it in the same list, with dotted names.
    void add_properties(JsonValue& list, pugi::xml_node node, const std::string& prefix, int depth) {
        for (const pugi::xml_node each : node.children("property")) {
            const int line = file_.line_of(each);
            count(line, depth);
            const std::string name = fmt::format("{}{:.200}", prefix, each.attribute("name").value());
            list.children.emplace_back(property_value(each, depth))
                .children.push_back(typed("name", name, JsonType::text, line));
            if (std::string_view(each.attribute("type").value()) == "class")
                add_properties(list, each.child("properties"), name + '.', depth + 1);
        }
    }

    // Converts the type and the value of a property, or of an item in a list.
    JsonValue property_value(pugi::xml_node node, int depth) {
        const int line = file_.line_of(node);
        const std::string_view type = node.attribute("type").as_string("string");
        const bool is_number = type == "int" || type == "float" || type == "object";
        const JsonType form = is_number ? JsonType::number : type == "bool" ? JsonType::flag : JsonType::text;
        JsonValue value = typed("value", node.attribute("value").as_string(node.child_value()), form, line);
        if (type == "list") value.type = JsonType::list;
        for (const pugi::xml_node item : node.children("item")) {
            count(line, depth + 1);
            value.children.push_back(property_value(item, depth + 1));
        }
        JsonValue entry{.type = JsonType::object, .line = line};
        entry.children.push_back(std::move(value));
        entry.children.push_back(typed("type", type, JsonType::text, line));
        if (const pugi::xml_attribute custom = node.attribute("propertytype"))
            entry.children.push_back(typed("propertytype", custom.value(), JsonType::text, line));
        return entry;
    }

    void add_image(JsonValue& table, pugi::xml_node node) {
        const int line = file_.line_of(node);
        const std::string source = node.child("data").empty()
                                       ? node.attribute("source").value()
                                       : std::string(embedded_image) + from_base64(node.child_value("data"));
        table.children.push_back(typed("image", source, JsonType::text, line));
        for (const std::string side : {"width", "height"}) {
            if (const pugi::xml_attribute length = node.attribute(side.c_str()))
                table.children.push_back(typed("image" + side, length.value(), JsonType::number, line));
        }
        if (const pugi::xml_attribute key = node.attribute("trans"))
            table.children.push_back(typed("transparentcolor", key.value(), JsonType::text, line));
    }

    JsonValue tiles(pugi::xml_node node, std::string_view encoding) {
        JsonValue data{.type = JsonType::words, .line = file_.line_of(node), .key = "data"};
        if (!encoding.empty() && encoding != "csv") return typed("data", node.child_value(), JsonType::text, data.line);
        const auto add = [&](std::string_view word) {
            const std::optional<std::uint32_t> gid = parse_number<std::uint32_t>(word);
            if (!gid) reject_at(data.line, R"("{:.40}" is not a tile's number)", word);
            data.add_word(*gid);
        };
        each_word(node.child_value(), add);
        for (const pugi::xml_node tile : node.children("tile")) add(tile.attribute("gid").as_string("0"));
        return data;
    }

    void add_data(JsonValue& layer, pugi::xml_node node) {
        const std::string_view encoding = node.attribute("encoding").value();
        for (JsonValue& attribute : attributes(node, 0).children) layer.children.push_back(std::move(attribute));
        if (node.child("chunk").empty()) return layer.children.push_back(tiles(node, encoding));
        JsonValue& chunks = list_in(layer, "chunks");
        for (const pugi::xml_node chunk : node.children("chunk"))
            chunks.children.emplace_back(attributes(chunk, 0)).children.push_back(tiles(chunk, encoding));
    }

    XmlFile file_;
    std::int64_t values_ = 0;
};

}  // namespace

JsonValue tiled_xml_as_json(std::string_view text) { return TiledXml(text).read(); }

}  // namespace bestiary::importers
