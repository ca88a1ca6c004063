// A hash of what can be seen of a world. Unlike World::hash it does not depend on how the state is laid out, so a
// recording outlives the release that made it. To change what goes into it is to change the format's version.
#pragma once

#include <bestiary/world.h>

#include "core/bytes.h"
#include "core/hash.h"
#include "sim/state/simulation.h"

namespace bestiary::history::recording {

class Digester {
public:
    // `before` is folded in, so that a difference that soon passes still shows in later digests.
    std::uint64_t digest(const World& world, std::uint64_t before);

private:
    // Most of a crowd hold the same value as the one before, which then needs no second hashing.
    struct LastSeen {
        VariableId variable;
        std::optional<Value> value;
        std::uint64_t hash = 0;
    };

    void begin_kind(const Kind& kind);
    std::uint64_t of_creature(const Simulation& sim, Slot slot);
    std::uint64_t of_variables(const Simulation& sim, Slot slot);
    std::uint64_t take(std::uint64_t seed = 0);

    ByteWriter out_;
    std::vector<LastSeen> last_seen_;
};

}  // namespace bestiary::history::recording
