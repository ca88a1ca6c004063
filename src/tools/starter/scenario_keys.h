// Reads the keys of a scenario, which is one of a game's automated tests. The scenario runner, the reference page and
// the JSON Schema all use this one table of keys.
#pragma once

#include "language/keys/forms.h"
#include "tools/layer.h"

namespace bestiary::tools {

// The explorer's findings that the key `never_finds` can name.
inline constexpr std::array<std::string_view, 6> finding_types{"unfinished", "trap",         "unreached",
                                                               "in_wall",    "out_of_level", "overload"};

// The keys of one scenario file. Its pointers point into the parsed TOML tree, which must outlive it.
struct ScenarioDef {
    int format = 1;
    const Node* level = nullptr;
    std::optional<int> seed;
    std::optional<Located> save;
    std::optional<Located> recording;
    Rules setup;
    const Node* inputs = nullptr;
    std::optional<Number> seconds;
    Rules expect;
    std::optional<Located> never_finds;
};

ScenarioDef read_scenario_def(const Node& tree, Problems& problems);
std::vector<KeyDoc> scenario_key_docs();

}  // namespace bestiary::tools
