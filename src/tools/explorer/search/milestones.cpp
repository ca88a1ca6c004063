#include "tools/explorer/search/milestones.h"

#include <algorithm>
#include <bit>

#include "language/rules/dependencies.h"
#include "sim/state/keys.h"

namespace bestiary::tools {
namespace {

constexpr int weight_of_an_ability = 6, weight_of_a_boss = 6, weight_of_a_flag = 3, weight_of_an_obstacle = 2;

// The keys that decide where a body can go.
constexpr std::array abilities{VariableId::jumps, VariableId::jump_height, VariableId::wall_jump,
                               VariableId::dash_distance, VariableId::through};

// Numbers up to 3 are told apart exactly, as keys need, and larger ones each time that they double, as money needs.
Value coarse_value(Value value, Type type) {
    const Value whole = value / Number::one;
    if (type != Type::number || whole <= 3) return type == Type::number ? std::max<Value>(whole, -1) : value;
    return 1 + static_cast<Value>(std::bit_width(static_cast<std::uint64_t>(whole)));
}

// Finds the variables that something of consequence depends on, directly or through other variables.
class VariableSlice {
public:
    VariableSlice(const Game& game, const RuleIndex& rules) : matters(game.variables.size()), game_(game) {
        for (const VariableId id : abilities) matters[static_cast<std::size_t>(id)] = true;
        while (std::exchange(has_grown_, false)) {
            for (std::size_t kind = 0; kind < game.kinds.size(); ++kind) {
                for (const Transition* transition : transitions_of(game.kinds[kind])) add(transition->condition);
                for (const Rule& rule : rules.of(static_cast<KindId>(kind))) add(rule);
            }
        }
    }

    std::vector<bool> matters;

private:
    void add(const Rule& rule) {
        for (const ActionCall& call : rule.statement->actions) {
            const auto index = static_cast<std::size_t>(call.variable);
            const bool assigns = call.op == ActionOp::assign && index < matters.size();
            if (!has_consequence(call) || (assigns && !matters[index] && call.variable != VariableId::solid)) continue;
            if (assigns) add(call.args[0]);
            rule.any_condition([&](ExprId condition) { return add(condition), false; });
        }
    }

    void add(ExprId id) {
        any_part(game_.expressions, id, [&](const Expr& expr) {
            const auto first = static_cast<std::size_t>(expr.constant);
            if ((expr.op != ExprOp::variable && expr.op != ExprOp::row_variable) || first < builtin_variable_count ||
                first >= matters.size())
                return false;
            // A variable with a value for each row is a series, with names like `bag[potion]`.
            const std::string& name = game_.variables[first].name;
            const std::string series = name.substr(0, name.find('[') + 1);
            std::size_t end = first + 1;
            while (expr.op == ExprOp::row_variable && end < matters.size() &&
                   game_.variables[end].name.starts_with(series))
                ++end;
            for (std::size_t index = first; index < end; ++index) {
                has_grown_ |= !matters[index];
                matters[index] = true;
            }
            return false;
        });
    }

    const Game& game_;
    bool has_grown_ = true;
};

}  // namespace

bool has_consequence(const ActionCall& call) {
    using enum ActionOp;
    constexpr std::array harmless{open, close, sound,   music, particles,  shake,      fade,
                                  play, emit,  only_if, wait,  afterimage, float_text, slow_motion};
    return std::ranges::count(harmless, call.op) == 0 && !(call.op == assign && is_passing_effect(call.variable));
}

std::vector<int> milestone_weights(const Game& game, const RuleIndex& rules) {
    const VariableSlice slice(game, rules);
    std::vector<int> weights(game.variables.size());
    for (std::size_t index = builtin_variable_count; index < weights.size(); ++index) {
        const Variable& variable = game.variables[index];
        if (slice.matters[index] && !is_part_of_dialogue(variable))
            weights[index] = variable.type == Type::flag ? weight_of_a_flag : 1;
    }
    return weights;
}

void Milestones::note(std::uint64_t fact, int weight) {
    const auto position = std::ranges::lower_bound(facts_, fact);
    if (position != facts_.end() && *position == fact) return;
    facts_.insert(position, fact);
    chapter_.hash += fact;
    chapter_.rank += weight;
}

std::uint64_t Milestones::note_variables(const Simulation& sim, const GameProfile& profile, Slot slot,
                                         std::uint64_t owner) {
    std::uint64_t present = 0;
    for (const VariableId id : profile.role_of(sim.creatures.kind[slot]).variables) {
        const auto index = static_cast<std::size_t>(id);
        const Type type = sim.game->variables[index].type;
        const Value value = coarse_value(sim.read(slot, id), type);
        const Value first = coarse_value(sim.kind_of(slot).variables[index].initial, type);
        if (profile.milestone_weights[index] == 0 || value == first) continue;
        // A number may have passed other values between two looks, and must not make another chapter by that.
        for (Value passed = type == Type::number ? std::min(first + 1, value) : value; passed <= value; ++passed)
            note(fact_of(owner, index, passed), profile.milestone_weights[index]);
        present += fact_of(owner, index, value);
    }
    return present;
}

// Only what the room remembers counts: a gate that is open or gone, or a boss that is dead.
void Milestones::note_obstacles(const Simulation& sim, const GameProfile& profile, std::uint64_t room) {
    const Creatures& c = sim.creatures;
    const std::vector<Placement>& placements = sim.level().placements;
    std::vector<bool> stands(placements.size() + 1);
    sim.for_each([&](Slot slot) {
        if (c.origin[slot] >= stands.size() || sim.is_dead(slot)) return;
        stands[c.origin[slot]] = profile.role_of(c.kind[slot]).is_boss || solidity_of(sim, slot) != Solidity::no;
    });
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const auto id = static_cast<KindId>(placements[i].kind + 1);
        const Kind& kind = sim.game->kind(id);
        const bool is_boss = profile.role_of(id).is_boss;
        if (kind.is_remembered && !stands[i + 1] && (is_boss || kind.physics.can_be_solid))
            note(fact_of(room, 0, static_cast<Value>(i)), is_boss ? weight_of_a_boss : weight_of_an_obstacle);
    }
    if (!sim.level_rules().remembers || sim.tile_changes.empty()) return;
    note(fact_of(room, 1, static_cast<Value>(std::bit_width(sim.tile_changes.size()))), 1);
}

// A switch or a count of keys can go back to an old value, so the game's variables also count as they are now.
Chapter Milestones::look_at(const Simulation& sim, const GameProfile& profile, std::optional<Slot> avatar) {
    const std::uint64_t game = 0, player = 1, room = 2 + sim.globals.level;
    const std::uint64_t present = note_variables(sim, profile, game_slot, game);
    if (sim.level_rules().remembers) note_variables(sim, profile, level_slot, room);
    note_obstacles(sim, profile, room);
    if (avatar) note_variables(sim, profile, *avatar, player);
    // A rule may withhold an ability that the creature's file gives, so what counts is a change during play.
    if (avatar && sim.globals.clock > 1) {
        std::uint64_t fact = 0;
        for (const VariableId id : abilities) fact = fact_of(fact, 0, sim.read(*avatar, id));
        if (!first_abilities_) first_abilities_ = fact;
        if (fact != first_abilities_) note(fact, weight_of_an_ability);
    }
    return {scramble(chapter_.hash) + present, chapter_.rank};
}

}  // namespace bestiary::tools
