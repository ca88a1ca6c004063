// Reads the custom types of a Tiled project (.tiled-project). A map stores only the properties that differ from their
// class's defaults, and may store an enum as a number, so it cannot be understood without them.
#pragma once

#include <map>

#include "import/level/source_level.h"
#include "import/parse/json.h"

namespace bestiary::importers {

class MapJob;

class TiledProject {
public:
    // `path` is the project's file, or empty for a project that has no types. Throws `ImportError` for a bad file.
    TiledProject(std::string path, JsonValue root, MapJob& job);

    // Returns the default properties of a class, all at `line` of the current file. There are none unless the project
    // lets the class be used as `use`, which is "map", "layer", "object" or "tile". An empty `use` suits any class.
    std::vector<MapField> defaults_of(const std::string& class_name, std::string_view use, int line);
    // Returns the entry that declares a member of a class, or null.
    const JsonValue* member_of(const std::string& class_name, const std::string& member) const;
    // Returns the names of an enum's value that is saved as a number. An enum of flags can have any number of them. It
    // returns nothing if the project has no such enum, or the enum has no such value.
    std::optional<std::vector<std::string>> names_of(const std::string& enum_name, double number) const;

private:
    struct Type {
        const JsonValue* source = nullptr;
        std::map<std::string, const JsonValue*> members;
        std::optional<std::vector<MapField>> defaults;  // They are worked out when they are first needed.
    };

    std::string path_;
    JsonValue root_;
    MapJob& job_;
    std::map<std::string, Type> classes_;
    std::map<std::string, const JsonValue*> enums_;
    int depth_ = 0;  // The number of classes whose defaults are being worked out, each within the last.
};

}  // namespace bestiary::importers
