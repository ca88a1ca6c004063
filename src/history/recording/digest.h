// Computes the digests with which a replay is verified. A digest is a hash of what can be seen of a world. Unlike
// World::hash, it does not depend on how the state is laid out in memory, so a later release can still verify a
// recording. Changing what goes into a digest needs a new version of the recording format. docs/recordings.md defines
// it.
#pragma once

#include <bestiary/world.h>

#include "core/bytes.h"
#include "core/hash.h"
#include "sim/state/simulation.h"

namespace bestiary::history::recording {

class Digester {
public:
    // `before` is the previous tick's digest, or 0 at the first tick of a block (one second of a recording). It is
    // mixed in, so that a brief difference still shows in the block's last digest.
    std::uint64_t digest(const World& world, std::uint64_t before);

private:
    // Caches the hash of one variable's last value, because most creatures of a kind have the same value.
    struct CachedHash {
        VariableId variable;
        std::optional<Value> value;
        std::uint64_t hash = 0;
    };

    void begin_kind(const Kind& kind);
    std::uint64_t hash_creature(const Simulation& sim, Slot slot);
    std::uint64_t hash_variables(const Simulation& sim, Slot slot);
    // Hashes what has been written to `out_`, and clears it.
    std::uint64_t finish_hash(std::uint64_t seed = 0);

    ByteWriter out_;
    std::vector<CachedHash> cached_hashes_;
};

}  // namespace bestiary::history::recording
