#include "history/recording/digest.h"

#include "sim/state/variable_views.h"
#include "sim/systems/animation.h"

namespace bestiary::history::recording {
namespace {

struct ValueWriter {
    ByteWriter& out;

    void operator()(Number value) const { out.signed_varint(value.raw); }
    void operator()(bool value) const { out.signed_varint(value ? Number::one : 0); }
    void operator()(std::string_view name) const { out.text(name); }
    void operator()(CreatureId value) const { out.varint(value.serial); }
    void operator()(const std::optional<Vec2>& point) const {
        if (!point) return;
        out.signed_varint(point->x.raw);
        out.signed_varint(point->y.raw);
    }
};

}  // namespace

// The hashes of creatures and variables are summed, so that the digest does not depend on the engine's order for them.
std::uint64_t Digester::digest(const World& world, std::uint64_t before) {
    const Simulation& sim = simulation_of(world);
    std::uint64_t creatures = 0, variables = 0;
    for (const std::vector<Slot>& slots : sim.slots_by_kind) {
        if (!slots.empty()) begin_kind(sim.kind_of(slots.front()));
        for (const Slot slot : slots) {
            if (is_director(slot)) {
                variables += hash_variables(sim, slot);
            } else {
                creatures += hash_creature(sim, slot);
            }
        }
    }
    out_.varint(world.tick());
    out_.varint(world.level());
    out_.text(world.screen());
    out_.fixed(variables, 8);
    out_.fixed(creatures, 8);
    return finish_hash(before);
}

void Digester::begin_kind(const Kind& kind) {
    cached_hashes_.clear();
    each_declared(kind, [&](VariableId variable) { cached_hashes_.push_back({variable}); });
}

std::uint64_t Digester::hash_creature(const Simulation& sim, Slot slot) {
    const std::uint64_t variables = hash_variables(sim, slot);
    out_.varint(sim.creatures.serial[slot]);
    out_.text(sim.kind_of(slot).name);
    out_.signed_varint(sim.creatures.position[slot].x.raw);
    out_.signed_varint(sim.creatures.position[slot].y.raw);
    out_.text(sim.state_of(slot).name);
    out_.varint(pose_of(sim, slot).index);
    out_.signed_varint(sim.read(slot, VariableId::health));
    out_.fixed(variables, 8);
    return finish_hash();
}

std::uint64_t Digester::hash_variables(const Simulation& sim, Slot slot) {
    std::uint64_t sum = 0;
    for (CachedHash& last : cached_hashes_) {
        if (const Value value = sim.read(slot, last.variable); last.value != value) {
            const VariableView view = view_of(sim, last.variable, value);
            out_.text(view.name);
            std::visit(ValueWriter{out_}, view.value);
            last = {last.variable, value, finish_hash()};
        }
        sum += last.hash;
    }
    return sum;
}

std::uint64_t Digester::finish_hash(std::uint64_t seed) {
    const std::uint64_t hash = hash_string(out_.bytes(), seed);
    out_.clear();
    return hash;
}

}  // namespace bestiary::history::recording
