#include "history/rehearsal.h"

#include <algorithm>

#include <fmt/format.h>

#include "history/save/parts.h"
#include "sim/state/simulation.h"
#include "sim/state/variable_views.h"

namespace bestiary::history {
namespace {

std::string variable_at(const Simulation& sim, std::size_t word) {
    std::string found = "a creature that is gone";
    sim.for_each([&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        const std::size_t offset = word - sim.creatures.block[slot];
        if (offset >= kind.initial_block.size()) return;
        const auto held = std::ranges::find(kind.variables, static_cast<std::int32_t>(offset), &VariableSlot::offset);
        const auto id = static_cast<std::size_t>(held - kind.variables.begin());
        found =
            fmt::format("{} of {}", id < kind.variables.size() ? '"' + sim.game->variables[id].name + '"' : "the data",
                        creature_label(sim, sim.creatures.id(slot)));
    });
    return found;
}

std::string first_difference(const Simulation& sim, const WorldState& other) {
    if (sim.creatures.serial != other.creatures.serial) return "which creatures there are";
    const std::vector<StatePart> ours = parts_of(sim), theirs = parts_of(other);
    for (std::size_t i = 0; i < std::min(ours.size(), theirs.size()); ++i) {
        const auto& [name, size, bytes] = ours[i];
        if (bytes == theirs[i].bytes) continue;
        const auto element =
            static_cast<std::size_t>(std::ranges::mismatch(bytes, theirs[i].bytes).in1 - bytes.begin()) / size;
        if (name == "variables") return variable_at(sim, element);
        if (!name.starts_with(column_prefix)) return "the world's " + name;
        return fmt::format("the {} of {}", name.substr(column_prefix.size()),
                           creature_label(sim, sim.creatures.id(static_cast<Slot>(element))));
    }
    return "the world's navigation";
}

}  // namespace

void Rehearsal::play(World& world, const Input& input, const std::function<void(World&)>& after_tick) {
    // What was done to the world since the last tick leads the next one's events, and is in no snapshot.
    const std::vector<Event> leading = simulation_of(world).events;
    world.snapshot(before_);
    world.step(input);
    if (after_tick) after_tick(world);
    after_ = simulation_of(world);
    world.restore(before_);
    simulation_of(world).events = leading;
}

Result<Done> Rehearsal::compare(const World& world) const {
    if (world.hash() == hash_of(after_)) return Done{};
    return Problem{{},
                   fmt::format("tick {} came out differently when it was played again, in {}; the game's C++ must keep "
                               "all that it remembers in variables or in Extensions::data",
                               world.tick(), first_difference(simulation_of(world), after_))};
}

}  // namespace bestiary::history
