#include "tools/explorer/causes.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/keys/forms.h"
#include "language/rules/dependencies.h"
#include "sim/collision/geometry.h"
#include "sim/rules/rules.h"
#include "sim/state/keys.h"
#include "tools/inspector/rule_values.h"

namespace bestiary::tools {
namespace {

constexpr std::size_t max_links = 6;

// Returns the best moment of a search, and then a sample of its others.
std::vector<const Moment*> sample_of(const LevelSearch& search) {
    constexpr std::size_t max_moments = 3000, max_bytes = std::size_t{200} << 20;
    const std::vector<Archive::Cell>& cells = search.archive.cells();
    std::vector<const Moment*> sample{&search.archive.best()};
    const std::size_t count = std::clamp<std::size_t>(max_bytes / sample[0]->bytes, 1, max_moments);
    for (std::size_t i = 0; i < cells.size(); i += cells.size() / count + 1) sample.push_back(cells[i].moment.get());
    return sample;
}

// A statement or a transition, with all that must be so before it runs.
struct Site {
    KindId kind{};
    std::optional<StateId> state;
    std::optional<MessageId> message;
    const Node* source = nullptr;
    ExprId condition = no_expr;
    const Statement* statement = nullptr;  // It is null for a transition.
    StateId to = no_state;                 // The state that a transition leads to.
};

void add_sites(const Script& script, Site site, std::vector<Site>& sites) {
    for (const Transition& transition : script.transitions)
        sites.push_back({site.kind, site.state, {}, transition.source, transition.condition, nullptr, transition.to});
    const auto add = [&](const Statements& statements) {
        for (const Statement& one : statements)
            sites.push_back({site.kind, site.state, site.message, one.source, one.condition, &one});
    };
    for (const Statements* statements : {&script.enter, &script.each_tick, &script.exit, &script.steps})
        add(*statements);
    for (const Handler& handler : script.handlers) {
        site.message = handler.message;
        add(handler.statements);
    }
}

class CauseSearch {
public:
    CauseSearch(Crew& crew, const LevelSearch& search) : crew_(crew), search_(search) {
        for (const KindId id : profile_.kinds_in(crew.level())) {
            const Kind& kind = game_.kind(id);
            add_sites(kind.script, {id}, sites_);
            for (std::size_t state = 0; state < kind.states.size(); ++state)
                add_sites(kind.states[state].script, {id, static_cast<StateId>(state)}, sites_);
        }
        std::erase_if(sites_, [](const Site& site) { return site.source == nullptr; });
    }

    Cause run() {
        const auto finishes = [&](const Site& site) {
            return does(site, [&](const auto& call) { return wins(call); });
        };
        if (play_.mission.goal != no_expr) return {};
        if (std::ranges::count(crew_.faults, Fault::Type::overload, &Fault::type) > 0)
            return {"the overload, which ends a run when it goes on"};
        if (std::ranges::none_of(sites_, finishes))
            return {"no rule in this level goes on to another or opens the screen win"};
        follow(finishes);
        return {fmt::to_string(fmt::join(links_, "; ")), rule_};
    }

private:
    using Test = std::function<bool(const Site&)>;

    template <typename ActionTest>
    static bool does(const Site& site, ActionTest test) {
        return site.statement != nullptr && std::ranges::any_of(site.statement->actions, test);
    }

    bool can_be(ExprId argument, Value value) const {
        return std::ranges::count(possible_values(game_, argument), value) > 0;
    }

    bool wins(const ActionCall& call) const {
        if (call.op == ActionOp::next_level || call.op == ActionOp::load_level) return true;
        return std::ranges::any_of(screens_opened_by(game_, call), [&](ScreenId screen) {
            const bool goes_on =
                any_rule_does(rules_of_screen(game_.interface.screens[screen]), {ActionOp::next_level});
            return goes_on || screen == game_.interface.win;
        });
    }

    bool leads_to(const Site& site, StateId state) const {
        return site.to == state || does(site, [&](const ActionCall& call) {
                   return call.op == ActionOp::go && can_be(call.args[0], state);
               });
    }

    bool has_run(const Site& site) const { return seen_.rules.contains(site.source); }

    std::string name_of(KindId kind) const {
        return game_.is_creature(kind) ? game_.kind(kind).name : kind == director_kind ? "game" : "level";
    }

    // Explains the first of the rules that pass the test for which there is an explanation.
    bool follow(const Test& test) {
        for (const Site& site : sites_) {
            if (links_.size() >= max_links || !test(site) || !followed_.insert(site.source).second) continue;
            if (explain(site)) return true;
        }
        return false;
    }

    // Adds a link to the chain.
    void blame(const Site& site, const std::string& reason) {
        const Place& place = site.source->place;
        if (is_stock(place) || has_run(site)) return links_.push_back(reason);
        links_.push_back(
            fmt::format(R"("{}" ({}:{}) never ran, because {})", site.source->text, place.file, place.line, reason));
        rule_ = site.source;
    }

    bool explain(const Site& site) {
        if (has_run(site)) return explain_touch(site);
        return explain_absence(site) || explain_state(site) || explain_touch(site) || explain_condition(site) ||
               explain_message(site);
    }

    bool explain_absence(const Site& site) {
        const std::vector<bool>& states = seen_.states[static_cast<std::size_t>(site.kind)];
        if (!game_.is_creature(site.kind) || std::ranges::count(states, true) > 0) return false;
        blame(site, fmt::format("no {} ever appeared", name_of(site.kind)));
        follow([&](const Site& other) {
            return does(other, [&](const ActionCall& call) {
                return call.op == ActionOp::spawn && can_be(call.args[0], game_.kind(site.kind).name_id);
            });
        });
        return true;
    }

    bool explain_state(const Site& site) {
        if (!site.state || seen_.states[static_cast<std::size_t>(site.kind)][*site.state]) return false;
        blame(site, fmt::format("the {} was never in the state {}", name_of(site.kind),
                                game_.kind(site.kind).states[*site.state].name));
        follow([&](const Site& other) { return other.kind == site.kind && leads_to(other, *site.state); });
        return true;
    }

    bool explain_message(const Site& site) {
        if (site.message == MessageId::hit && !seen_.hurt[static_cast<std::size_t>(site.kind)]) {
            blame(site, fmt::format("the {} was never hurt", name_of(site.kind)));
            return true;
        }
        if (!site.message || *site.message < MessageId::first_named) return false;
        const auto sends = [&](const Site& other) {
            return does(other, [&](const ActionCall& call) {
                return call.op == ActionOp::send && can_be(call.args[1], static_cast<Value>(*site.message));
            });
        };
        if (std::ranges::any_of(sites_, [&](const Site& other) { return sends(other) && has_run(other); }))
            return false;
        const auto index = static_cast<std::size_t>(*site.message) - static_cast<std::size_t>(MessageId::first_named);
        blame(site, fmt::format("the message {} was never sent", game_.messages[index]));
        follow(sends);
        return true;
    }

    bool explain_touch(const Site& site) {
        if (!site.message || !is_touch(*site.message)) return false;
        const std::optional<Placement> missed = unreached(site.kind);
        if (!missed) return false;
        blame(site, never_reached(*missed));
        follow_blocker(missed->at);
        return true;
    }

    std::optional<Placement> unreached(KindId kind) const {
        const std::vector<Placement>& placements = sim_.level().placements;
        for (std::size_t i = 0; i < placements.size() && profile_.role_of(kind).is_objective; ++i) {
            if (static_cast<KindId>(placements[i].kind + 1) == kind && !seen_.reached[i + 1]) return placements[i];
        }
        return std::nullopt;
    }

    std::string never_reached(const Placement& placement) const {
        const auto distance = [&](const Archive::Cell& cell) { return length(cell.moment->at - placement.at); };
        const Vec2 nearest = std::ranges::min_element(search_.archive.cells(), {}, distance)->moment->at;
        return fmt::format("the player never reached the {} at {}, {}, and came no nearer than {}, {}",
                           name_of(static_cast<KindId>(placement.kind + 1)), placement.at.x.floor(),
                           placement.at.y.floor(), nearest.x.floor(), nearest.y.floor());
    }

    // Looks for a door that the player came up to, and that might have led to this point.
    void follow_blocker(Vec2 point) {
        std::vector<std::pair<KindId, Vec2>> doors;
        for (const Slot slot : solids_that_never_opened(crew_, search_)) {
            const Box near = grown(sim_.body_of(slot), game_.tile_size);
            const auto is_near = [&](const Archive::Cell& cell) {
                return overlaps(near, Box{cell.moment->at.x, cell.moment->at.y, 1, 1});
            };
            if (std::ranges::any_of(search_.archive.cells(), is_near))
                doors.emplace_back(sim_.creatures.kind[slot], sim_.creatures.position[slot]);
        }
        std::ranges::stable_sort(doors, {}, [&](const auto& door) { return length(door.second - point); });
        for (const auto& door : doors) {
            const auto opens = [&](const Site& site) { return site.kind == door.first && opens_its_owner(site); };
            if (std::ranges::none_of(sites_, opens) || !blamed_doors_.insert(door.first).second) continue;
            links_.push_back(fmt::format("the {} at {}, {} never opened", name_of(door.first), door.second.x.floor(),
                                         door.second.y.floor()));
            follow([&](const Site& site) { return opens(site) && !has_run(site); });
            return;
        }
    }

    bool opens_its_owner(const Site& site) const {
        const std::vector<State>& states = game_.kind(site.kind).states;
        for (std::size_t state = 0; state < states.size(); ++state) {
            if (states[state].solid == Solidity::no && leads_to(site, static_cast<StateId>(state))) return true;
        }
        return leads_to(site, gone_state) || does(site, [](const ActionCall& call) {
                   return call.op == ActionOp::assign && call.variable == VariableId::solid;
               });
    }

    // A sample of moments can speak only for a condition that lasts, and not for one such as `pressed(jump)`.
    bool is_lasting(ExprId condition) const {
        using enum ExprOp;
        return expression_uses(game_, condition, {variable, row_variable, count, sum, is_alive}) &&
               !draws_random(game_, condition) &&
               !expression_uses(game_, condition,
                                {time, done, frame, every, struck, was_hit, held, pressed, event_damage, event_value,
                                 event_weapon, event_point, event_normal, incoming_damage, extension});
    }

    bool was_ever_true(ExprId condition, KindId kind) {
        constexpr std::size_t max_asked = 32;
        return std::ranges::any_of(sample_, [&](const Moment* moment) {
            play_.go_back_to(*moment);
            const Value player = play_.avatar() ? to_value(sim_.creatures.id(*play_.avatar())) : 0;
            const std::span askers = std::span(sim_.all(kind)).first(std::min(sim_.all(kind).size(), max_asked));
            return std::ranges::any_of(askers, [&](Slot slot) {
                return evaluate(const_cast<Simulation&>(sim_), condition, {slot, slot, player, 0, 0}) != 0;
            });
        });
    }

    bool explain_condition(const Site& site) {
        for (const ConditionPart& part : condition_parts(game_, *site.source, site.condition)) {
            if (!is_lasting(part.id) || was_ever_true(part.id, site.kind)) continue;
            play_.go_back_to(search_.archive.best());
            const bool can_show = !sim_.all(site.kind).empty() && !expression_uses(game_, part.id, {ExprOp::other});
            const std::string values = can_show ? rule_values(sim_, *site.source, sim_.all(site.kind).front()) : "";
            blame(site, fmt::format(R"("{}" was never true{})", part.text,
                                    values.empty() ? "" : " (after the best run, " + values + ")"));
            follow([&](const Site& other) { return changes(other, part.id); });
            return true;
        }
        return false;
    }

    // Whether a rule sets a variable that a condition reads, or removes a thing that it counts.
    bool changes(const Site& site, ExprId condition) const {
        const auto counts_its_owner = [&](const Expr& expr) {
            const Expr& group = game_.expressions[expr.args[0]];
            return expr.op == ExprOp::count && group.op == ExprOp::constant &&
                   std::ranges::binary_search(game_.groups[static_cast<std::size_t>(group.constant)], site.kind);
        };
        if (profile_.role_of(site.kind).is_objective && leads_to(site, gone_state) &&
            any_part(game_.expressions, condition, counts_its_owner))
            return true;
        return does(site, [&](const ActionCall& call) {
            return call.op == ActionOp::assign && static_cast<std::size_t>(call.variable) >= builtin_variable_count &&
                   expression_reads(game_, condition, call.variable);
        });
    }

    Crew& crew_;
    const LevelSearch& search_;
    Playthrough& play_ = crew_.first();
    const Simulation& sim_ = play_.sim();
    const GameProfile& profile_ = play_.mission.profile;
    const Game& game_ = profile_.game;
    const Sightings seen_ = crew_.sightings();
    const std::vector<const Moment*> sample_ = sample_of(search_);
    std::vector<Site> sites_;
    std::set<const Node*> followed_;
    KindSet blamed_doors_;
    std::vector<std::string> links_;
    const Node* rule_ = nullptr;
};

}  // namespace

Cause why_unfinished(Crew& crew, const LevelSearch& search) { return CauseSearch(crew, search).run(); }

std::vector<Slot> solids_that_never_opened(Crew& crew, const LevelSearch& search) {
    Playthrough& play = crew.first();
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    std::vector<std::pair<CreatureId, Vec2>> solids;
    play.go_back_to(crew.start);
    sim.for_each([&](Slot slot) {
        if (c.origin[slot] != 0 && sim.kind_of(slot).team == no_team && is_barrier(solidity_of(sim, slot)))
            solids.emplace_back(c.id(slot), c.position[slot]);
    });
    for (const Moment* moment : sample_of(search)) {
        if (solids.empty()) break;
        play.go_back_to(*moment);
        std::erase_if(solids, [&](const auto& solid) {
            const auto& [id, at] = solid;
            return !c.alive(id) || !is_barrier(solidity_of(sim, id.slot)) || c.position[id.slot] != at;
        });
    }
    play.go_back_to(crew.start);
    std::vector<Slot> slots;
    for (const auto& [id, at] : solids) slots.push_back(id.slot);
    return slots;
}

}  // namespace bestiary::tools
