#include "player/recording/digest.h"

namespace bestiary::recording {
namespace {

struct ValueWriter {
    ByteWriter& out;

    void operator()(Number value) const { out.number(value.raw); }
    void operator()(bool value) const { out.number(value ? Number::one : 0); }
    void operator()(std::string_view name) const { out.text(name); }
    void operator()(CreatureId value) const { out.count(value.serial); }
    void operator()(const std::optional<Vec2>& point) const {
        if (!point) return;
        out.number(point->x.raw);
        out.number(point->y.raw);
    }
};

}  // namespace

// Creatures and variables are summed, since the order in which the engine lists them is its own affair.
std::uint64_t Digester::digest(const World& world, std::uint64_t before) {
    std::uint64_t creatures = 0;
    for (const CreatureId id : world.creatures()) {
        const CreatureView view = *world.view(id);
        const std::uint64_t variables = of_variables(world.variables(id));
        out_.count(id.serial);
        out_.text(view.kind);
        out_.number(view.position.x.raw);
        out_.number(view.position.y.raw);
        out_.text(view.state);
        out_.count(view.frame);
        out_.number(view.health.raw);
        out_.fixed(variables, 8);
        creatures += take();
    }
    const std::uint64_t variables = of_variables(world.game_variables()) + of_variables(world.level_variables());
    out_.count(world.tick());
    out_.count(world.level());
    out_.text(world.screen());
    out_.fixed(variables, 8);
    out_.fixed(creatures, 8);
    return take(before);
}

std::uint64_t Digester::of_variables(const std::vector<VariableView>& variables) {
    std::uint64_t sum = 0;
    for (const VariableView& variable : variables) {
        out_.text(variable.name);
        std::visit(ValueWriter{out_}, variable.value);
        sum += take();
    }
    return sum;
}

std::uint64_t Digester::take(std::uint64_t seed) {
    const std::uint64_t hash = hash_of(out_.bytes, seed);
    out_.bytes.clear();
    return hash;
}

}  // namespace bestiary::recording
