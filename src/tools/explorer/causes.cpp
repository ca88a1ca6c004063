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

// Returns a sample of a search's moments, or of those in one level.
std::vector<SharedMoment> sample_of(const LevelSearch& search, std::optional<int> level = {}) {
    constexpr std::size_t max_moments = 3000, max_bytes = std::size_t{200} << 20;
    const std::vector<SharedMoment> all = search.moments(level);
    std::vector<SharedMoment> sample;
    const std::size_t count = std::clamp<std::size_t>(max_bytes / search.best().bytes, 1, max_moments);
    for (std::size_t i = 0; i < all.size(); i += all.size() / count + 1) sample.push_back(all[i]);
    return sample;
}

// A creature that a level places.
struct Whereabouts {
    int level = 0;
    KindId kind{};
    Vec2 at;
};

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
        KindSet kinds;
        for (const int level : crew.levels()) kinds.merge(profile_.kinds_in(level));
        for (const KindId id : kinds) {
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
            return {game_.has_rooms ? "no rule opens the screen win"
                                    : "no rule in this level goes on to another or opens the screen win"};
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
        if (call.op == ActionOp::next_level || (call.op == ActionOp::load_level && !game_.has_rooms)) return true;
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
        if (const std::optional<Whereabouts> missed = unreached(site.kind)) return blame_distance(site, *missed);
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
        const std::optional<Whereabouts> missed = unreached(site.kind);
        return missed && blame_distance(site, *missed);
    }

    // Returns a creature of this kind that is in a room which was never entered, or is an objective that was missed.
    std::optional<Whereabouts> unreached(KindId kind) {
        for (const int level : crew_.levels()) {
            const bool was_entered = search_.first_moments.contains(level);
            if (was_entered && !profile_.role_of(kind).is_objective) continue;
            if (was_entered) play_.go_back_to(*search_.first_moments.at(level));
            const std::vector<Placement>& placements =
                (was_entered ? sim_.level() : game_.package.levels[static_cast<std::size_t>(level)]).placements;
            for (std::size_t i = 0; i < placements.size(); ++i) {
                if (static_cast<KindId>(placements[i].kind + 1) == kind && !seen_.has_reached(level, i + 1))
                    return Whereabouts{level, kind, placements[i].at};
            }
        }
        return std::nullopt;
    }

    std::string text_for(const Whereabouts& one) const {
        return fmt::format("the {} at {}, {}{}", name_of(one.kind), one.at.x.floor(), one.at.y.floor(),
                           game_.has_rooms ? " in " + play_.mission.content.level_name(one.level) : "");
    }

    bool blame_distance(const Site& site, const Whereabouts& missed) {
        const std::vector<SharedMoment> moments = search_.moments(missed.level);
        if (moments.empty()) {
            blame(site, fmt::format("the player never entered the room of {}", text_for(missed)));
            add_untaken_openings();
        } else {
            const auto distance = [&](const SharedMoment& moment) { return length(moment->at - missed.at); };
            const Vec2 nearest = (*std::ranges::min_element(moments, {}, distance))->at;
            blame(site, fmt::format("the player never reached {}, and came no nearer than {}, {}", text_for(missed),
                                    nearest.x.floor(), nearest.y.floor()));
        }
        follow_blocker(missed);
        return true;
    }

    void add_untaken_openings() {
        const Content& content = play_.mission.content;
        for (const auto& [level, guide] : crew_.guides) {
            for (const Goal& goal : guide.goals) {
                if (!goal.is_opening() || search_.first_moments.contains(goal.neighbour) ||
                    links_.size() + 2 >= max_links)
                    continue;
                links_.push_back(fmt::format("it never got from {} to {} by the opening at {}, {}",
                                             content.level_name(level), content.level_name(goal.neighbour),
                                             goal.at.x.floor(), goal.at.y.floor()));
            }
        }
    }

    // Looks for a door that the player came up to, and that might have led to something that was missed.
    void follow_blocker(const Whereabouts& missed) {
        std::vector<Whereabouts> doors;
        for (const auto& [level, first] : search_.first_moments) {
            const std::vector<SharedMoment> moments = search_.moments(level);
            for (const Slot slot : solids_that_never_opened(play_, search_, *first)) {
                const Box near = grown(sim_.body_of(slot), game_.tile_size);
                const auto is_near = [&](const SharedMoment& one) {
                    return overlaps(near, Box{one->at.x, one->at.y, 1, 1});
                };
                if (std::ranges::any_of(moments, is_near))
                    doors.push_back({level, sim_.creatures.kind[slot], sim_.creatures.position[slot]});
            }
        }
        std::ranges::stable_sort(doors, {}, [&](const Whereabouts& door) {
            return std::pair(door.level != missed.level, length(door.at - missed.at));
        });
        for (const Whereabouts& door : doors) {
            const auto opens = [&](const Site& site) { return site.kind == door.kind && opens_its_owner(site); };
            if (std::ranges::none_of(sites_, opens) || !blamed_doors_.insert(door.kind).second) continue;
            links_.push_back(text_for(door) + " never opened");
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
        return std::ranges::any_of(sample_, [&](const SharedMoment& moment) {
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
            play_.go_back_to(search_.best());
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
    const std::vector<SharedMoment> sample_ = sample_of(search_);
    std::vector<Site> sites_;
    std::set<const Node*> followed_;
    KindSet blamed_doors_;
    std::vector<std::string> links_;
    const Node* rule_ = nullptr;
};

}  // namespace

Cause why_unfinished(Crew& crew, const LevelSearch& search) { return CauseSearch(crew, search).run(); }

std::vector<Slot> solids_that_never_opened(Playthrough& play, const LevelSearch& search, const Moment& first) {
    const Simulation& sim = play.sim();
    const Creatures& c = sim.creatures;
    // A room's creatures get new ids each time that it is entered, so they are known by their placements.
    using Solid = std::pair<std::uint32_t, Value>;
    const auto solids_in = [&](const Moment& moment) {
        std::map<Solid, Slot> solids;
        play.go_back_to(moment);
        sim.for_each([&](Slot slot) {
            if (c.origin[slot] != 0 && is_barrier(solidity_of(sim, slot)))
                solids[{c.origin[slot], to_value(c.position[slot])}] = slot;
        });
        return solids;
    };
    std::map<Solid, Slot> shut = solids_in(first);
    for (const SharedMoment& moment : sample_of(search, level_of(first.situation.place))) {
        if (shut.empty()) break;
        const std::map<Solid, Slot> now = solids_in(*moment);
        std::erase_if(shut, [&](const auto& entry) { return !now.contains(entry.first); });
    }
    std::vector<Slot> slots;
    for (const auto& [solid, slot] : solids_in(first)) {
        if (shut.contains(solid)) slots.push_back(slot);
    }
    return slots;
}

}  // namespace bestiary::tools
