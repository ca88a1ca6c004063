// A map may have properties that were meant for another engine, and whose names happen to be keys here: `music =
// "wind"`, `target = "door1"`. Whether one fits is known only when the whole game is compiled. So if a map with
// properties has mistakes, the game is baked again to find those that cause them, and then once more without those.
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
    // Calls `bake_once` until no mistake comes from a map's property. It must pass each property through `admit`.
    Result<Content> bake(const std::function<Result<Content>()>& bake_once);

    // False, with a warning, if the property is known not to fit its `owner`, which names a creature or the level.
    // Otherwise it may give the value another place, by which a mistake is traced to it.
    bool admit(const std::string& owner, Node& value, Problems& problems);

private:
    struct Rejection {
        std::string reason;
        bool is_reported = false;  // In the present bake.
    };

    // A line cannot tell properties apart, since a whole map may be on one. So while mistakes are traced, the file in
    // each property's place is replaced with its identity, which is made of its owner, its key and its value.
    bool is_tracing_ = false;
    std::set<std::string> suspect_files_;  // The maps that have properties, and any files that those may name.
    std::map<std::string, std::set<std::string>> causes_;  // By the file in a mistake's place: identities.
    std::map<std::string, Rejection> rejected_;            // By identity.
};

}  // namespace bestiary::baker
