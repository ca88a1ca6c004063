// Drops the map properties that were meant for another engine, but whose names happen to be keys here, such as `music =
// "wind"` or `target = "door1"`. Only the compiler can tell whether such a value is valid, since it may name any sound,
// kind or variable. So if a bake has errors in a map with properties, the game is baked again to trace the errors to
// properties, and then again without those. A bake without errors runs once.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include <bestiary/bake.h>

#include "bake/layer.h"
#include "model/node.h"

namespace bestiary::baker {

class FieldFilter {
public:
    // Calls `bake_once` until no error can be traced to another property of a map, and returns the result. `bake_once`
    // must pass each property to `admit`.
    Result<Content> bake(const std::function<Result<Content>()>& bake_once);

    // Returns false, with a warning, if the property is known to be invalid for `owner`, which is a creature's name or
    // "the level". While errors are being traced, this changes the value's source location, as `is_tracing_` explains.
    bool admit(const std::string& owner, Node& value, Problems& problems);

private:
    struct Rejection {
        std::string reason;
        bool is_reported = false;  // Whether the current bake has already warned about it.
    };

    // A whole map may be on one line, so a line number cannot identify a property. While errors are traced, the file
    // name in each property's place is replaced by the property's identity, which consists of its owner, key and value.
    bool is_tracing_ = false;
    std::set<std::string> suspect_files_;  // The maps that have properties, and the files that those may name.
    // For the file name in an error, the properties that may be its cause.
    std::map<std::string, std::set<std::string>> causes_;
    std::map<std::string, Rejection> rejected_;  // Keyed by the property's identity.
};

}  // namespace bestiary::baker
