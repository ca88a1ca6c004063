// A scenario's file. Pointers lead into the tree that was read.
#pragma once

#include "language/keys/forms.h"
#include "tools/layer.h"

namespace bestiary::tools {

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
};

ScenarioDef read_scenario_def(const Node& tree, Problems& problems);
std::vector<KeyDoc> scenario_key_docs();

}  // namespace bestiary::tools
