// The keys of a level's table `generate`, as they are written. The maps that they name have not been opened yet.
#pragma once

#include "bake/layer.h"
#include "language/keys/forms.h"
#include "model/generation/generator.h"

namespace bestiary::baker {

// One item of `rooms`, `start` or `end`.
struct PoolItemDef {
    Place place;
    std::optional<Located> map;
    Number weight = 1;
    int min = 0;
    int max = limits::rooms;
};

struct GenerateDef {
    Place place;
    std::vector<PoolItemDef> rooms;
    std::vector<PoolItemDef> start;
    std::vector<PoolItemDef> end;
    NumberOrExpr count{10};
    std::optional<Located> fill;
};

std::optional<GenerateDef> read_generate_def(const Node& table, Problems& problems);
// Returns the path of the first start room, if the level is generated. It reports nothing.
std::optional<Located> start_map_of(const Node& level);

// These describe the keys, for the reference and for editors' schemas.
std::vector<KeyDoc> generate_key_docs();
std::vector<KeyDoc> pool_item_key_docs();

}  // namespace bestiary::baker
