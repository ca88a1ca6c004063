// Generates the JSON Schemas that let an editor complete and validate a game's TOML files. They come from the same
// tables of keys that are used to read those files.
#include <bestiary/tools/starter.h>
#include <nlohmann/json.hpp>

#include "language/keys/definitions.h"
#include "tools/starter/named_schemas.h"
#include "tools/starter/scenario_keys.h"

namespace bestiary {

using namespace tools;

namespace {

using Schema = nlohmann::ordered_json;

// Writes one schema. A ValueSchema describes the values that a key accepts.
class SchemaWriter {
public:
    Schema write(const std::string& title, const std::vector<KeyDoc>& keys) {
        Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", title}};
        schema.update(with_keys(keys));
        if (!definitions_.empty()) schema["definitions"] = definitions_;
        return schema;
    }

private:
    Schema with_keys(const std::vector<KeyDoc>& keys) {
        Schema properties = Schema::object();
        for (const KeyDoc& key : keys) {
            Schema value = of(key.schema);
            // In draft 7, a description beside a $ref is ignored, so the $ref is wrapped.
            if (value.contains("$ref")) value = {{"allOf", Schema::array({value})}};
            value["description"] = key.form.empty() ? key.meaning : key.meaning + "\n\nValue: " + key.form;
            properties[key.name] = std::move(value);
        }
        return {{"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", false}};
    }

    Schema reference(const std::string& name) {
        // The entry is added before it is filled in, because a definition may refer to itself.
        if (!definitions_.contains(name)) {
            definitions_[name] = nullptr;
            Schema filled = of(schema_called(name));
            definitions_[name] = std::move(filled);
        }
        return {{"$ref", "#/definitions/" + name}};
    }

    static Schema any_of(const Schema& one, const Schema& other) { return {{"anyOf", Schema::array({one, other})}}; }

    Schema of(const ValueSchema& schema) {
        const auto& [type, range, words, parts, keys, holds_rules] = schema;
        using enum ValueSchema::Type;
        switch (type) {
            case any: return Schema::object();
            case flag: return {{"type", "boolean"}};
            case whole:
            case number:
                return {{"type", type == whole ? "integer" : "number"},
                        {"minimum", range.first},
                        {"maximum", range.second}};
            case text: return words.empty() ? Schema{{"type", "string"}} : Schema{{"enum", words}};
            case tuple:
                return {{"type", "array"},
                        {"items", {{"type", "number"}}},
                        {"minItems", static_cast<int>(range.first)},
                        {"maxItems", static_cast<int>(range.second)}};
            case list: {
                const Schema item = of(parts[0]), inherited{{"const", "..."}};
                return any_of(
                    {{"type", "array"}, {"items", item == Schema{{"type", "string"}} ? item : any_of(item, inherited)}},
                    item);
            }
            case table: return with_keys(keys);
            case named: return {{"type", "object"}, {"additionalProperties", of(parts[0])}};
            case either: return any_of(of(parts[0]), of(parts[1]));
            case elsewhere: break;
        }
        return reference(words[0]);
    }

    Schema definitions_ = Schema::object();
};

}  // namespace

std::map<std::string, std::string> json_schemas() {
    const auto file = [](const std::string& name, const std::vector<KeyDoc>& keys) {
        return std::pair(name + ".json", SchemaWriter().write("A Bestiary " + name, keys).dump() + "\n");
    };
    return {file("game", game_form().schema.keys), file("creature", creature_form().schema.keys),
            file("level", level_form().schema.keys), file("scenario", scenario_key_docs())};
}

}  // namespace bestiary
