#include "history/determinism_check.h"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

#include "history/save/fields.h"
#include "sim/state/variable_views.h"

namespace bestiary::history {
namespace {

// Returns the index of the first element in which two lists differ, or the length of the shorter list.
template <typename T>
std::size_t first_mismatch(const std::vector<T>& a, const std::vector<T>& b) {
    const auto have_same_bytes = [](const T& x, const T& y) { return std::memcmp(&x, &y, sizeof(T)) == 0; };
    return std::mismatch(a.begin(), a.end(), b.begin(), b.end(), have_same_bytes).first - a.begin();
}

// Describes an element of WorldState::variables, such as `"health" of hero 1`.
std::string describe_variable(const Simulation& sim, std::size_t index) {
    std::string found = "a creature that is gone";
    sim.for_each([&](Slot slot) {
        const Kind& kind = sim.kind_of(slot);
        const std::size_t offset = index - sim.creatures.block[slot];
        if (offset >= kind.initial_block.size()) return;
        std::string name = "the data";
        for (std::size_t id = 0; id < kind.variables.size(); ++id) {
            if (kind.variables[id].offset == static_cast<int>(offset)) name = '"' + sim.game->variables[id].name + '"';
        }
        found = name + " of " + creature_label(sim, sim.creatures.id(slot));
    });
    return found;
}

// Names a part of the state in which the two worlds differ.
std::string describe_difference(const Simulation& sim, const WorldState& other) {
    const Creatures& creatures = sim.creatures;
    if (creatures.serial != other.creatures.serial) return "which creatures there are";
    std::string found;
    Creatures::each_named_column([&](const char* name, auto column) {
        const auto slot = static_cast<Slot>(first_mismatch(creatures.*column, other.creatures.*column));
        if (found.empty() && slot < creatures.slots())
            found = fmt::format("the {} of {}", name, creature_label(sim, creatures.id(slot)));
    });
    if (!found.empty()) return found;
    if (sim.variables != other.variables) return describe_variable(sim, first_mismatch(sim.variables, other.variables));
    FieldMap theirs = encode_fields({.state = other});
    for (const auto& [name, values] : encode_fields({.state = sim})) {
        if (values.bytes() != theirs[name].bytes()) return "the world's " + name.substr(name.find('.') + 1);
    }
    return "the world's navigation";
}

}  // namespace

void DeterminismCheck::play(World& world, const Input& input, const std::function<void(World&)>& after_tick) {
    // Changes made since the last tick have queued events for the next one. A snapshot does not hold those events.
    const std::vector<Event> queued_events = simulation_of(world).events;
    world.snapshot(before_);
    world.step(input);
    if (after_tick) after_tick(world);
    after_ = simulation_of(world);
    world.restore(before_);
    simulation_of(world).events = queued_events;
}

Result<Done> DeterminismCheck::compare(const World& world) const {
    if (world.hash() == hash_of(after_, game_of(world.content()))) return Done{};
    return Problem{{},
                   fmt::format("tick {} came out differently when it was played again, in {}; the game's C++ must keep "
                               "all that it remembers in variables or in Extensions::data",
                               world.tick(), describe_difference(simulation_of(world), after_))};
}

}  // namespace bestiary::history
