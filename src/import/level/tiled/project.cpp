#include "import/level/tiled/project.h"

#include <algorithm>
#include <cmath>

#include "import/level/tiled/properties.h"

namespace bestiary::importers {
namespace {

void set_line(Node& node, int line) {
    node.place.line = line;
    for (Node& child : node.children) set_line(child, line);
}

}  // namespace

TiledProject::TiledProject(std::string path, JsonValue root, MapJob& job)
    : path_(std::move(path)), root_(std::move(root)), job_(job) {
    if (path_.empty()) return;
    for (const JsonValue& source : root_.list_or_empty("propertyTypes")) {
        const std::string& name = source["name"].text();
        if (source.text_or_empty("type") != "class") {
            enums_.emplace(name, &source);
        } else if (const auto [type, is_new] = classes_.try_emplace(name, Type{&source}); is_new) {
            for (const JsonValue& member : source.list_or_empty("members"))
                type->second.members.emplace(member["name"].text(), &member);
        }
    }
}

std::vector<MapField> TiledProject::defaults_of(const std::string& class_name, std::string_view use, int line) {
    const auto found = classes_.find(class_name);
    if (found == classes_.end()) return {};
    Type& type = found->second;
    std::vector<MapField> fields = job_.within(path_, [&] {
        const std::vector<JsonValue>& uses = type.source->list_or_empty("useAs");
        if (!use.empty() && std::ranges::find(uses, use, &JsonValue::string) == uses.end())
            return std::vector<MapField>();
        if (type.defaults) return *type.defaults;
        // A class that contains itself finds this empty list, which ends the loop.
        type.defaults.emplace();
        check_limit(++depth_, limits::nesting, "classes within each other", type.source->line);
        std::vector<MapField> members;
        for (const JsonValue& member : type.source->list_or_empty("members")) add_tiled_field(member, job_, members);
        --depth_;
        return *(type.defaults = std::move(members));
    });
    for (MapField& field : fields) set_line(field.value, line);
    // The limit is in cells of 4 bytes, so a field counts as the cells that would take the same memory.
    job_.count_cells(std::ssize(fields) * std::int64_t{sizeof(MapField) / 4}, line);
    return fields;
}

const JsonValue* TiledProject::member_of(const std::string& class_name, const std::string& member) const {
    const auto type = classes_.find(class_name);
    if (type == classes_.end()) return nullptr;
    const auto found = type->second.members.find(member);
    return found != type->second.members.end() ? found->second : nullptr;
}

std::optional<std::vector<std::string>> TiledProject::names_of(const std::string& enum_name, double number) const {
    const auto found = enums_.find(enum_name);
    if (found == enums_.end() || number < 0 || number > UINT32_MAX || number != std::floor(number)) return std::nullopt;
    return job_.within(path_, [&]() -> std::optional<std::vector<std::string>> {
        const std::vector<JsonValue>& values = found->second->list_or_empty("values");
        auto rest = static_cast<std::uint32_t>(number);
        if (!found->second->flag_or("valuesAsFlags", false))
            return rest < values.size() ? std::optional(std::vector{values[rest].text()}) : std::nullopt;
        std::vector<std::string> names;
        for (std::size_t bit = 0; bit < values.size() && rest != 0; ++bit, rest >>= 1) {
            if ((rest & 1) != 0) names.push_back(values[bit].text());
        }
        return rest == 0 ? std::optional(std::move(names)) : std::nullopt;
    });
}

}  // namespace bestiary::importers
