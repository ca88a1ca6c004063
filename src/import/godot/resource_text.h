// Reads the text format of Godot's resources (.tres) and scenes (.tscn), which is a list of sections with properties:
//
//     [sub_resource type="AtlasTexture" id="1"]
//     region = Rect2(0, 0, 32, 32)
//
// A scene holds values of many types that no sprite needs, so a value is parsed only when it is asked for. Functions
// here throw `ImportError`.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "import/parse/json.h"

namespace bestiary::importers::godot {

struct Section {
    struct Field {
        std::string_view text;
        int line = 0;
    };

    std::string_view tag;  // Such as "sub_resource" or "node".
    int line = 0;
    std::map<std::string_view, Field> attributes;  // Those between the section's brackets.
    std::map<std::string_view, Field> properties;

    // Returns an attribute's text or number as it is written, without quotes. It is empty if there is none.
    std::string attribute(std::string_view name) const;
    // Returns a property's value, or nothing if there is none or it is null. A constructor, such as `Rect2(0, 0, 8,
    // 8)`, becomes a list of its arguments, whose `string` is the constructor's name. A packed array of bytes becomes a
    // text.
    std::optional<JsonValue> property(std::string_view name) const;
};

// The sections view `text`, which must outlive them.
std::vector<Section> read_sections(std::string_view text);

}  // namespace bestiary::importers::godot
