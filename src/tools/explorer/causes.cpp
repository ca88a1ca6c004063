#include "tools/explorer/causes.h"

#include <algorithm>

#include <fmt/format.h>

#include "language/keys/forms.h"
#include "language/rules/dependencies.h"
#include "sim/rules/rules.h"
#include "tools/debugger/rule_values.h"
#include "tools/explorer/descriptions.h"
#include "tools/explorer/survivors.h"

namespace bestiary::tools {
namespace {

constexpr std::size_t max_links = 12;

KindSet kinds_met_by(const Crew& crew) {
    KindSet kinds;
    for (const int level : crew.levels()) kinds.merge(crew.mission().profile.kinds_in(level));
    return kinds;
}

class CauseSearch {
public:
    CauseSearch(Crew& crew, const LevelSearch& search) : crew_(crew), search_(search) {}

    Cause run() {
        const auto finishes = [&](const Site& site) { return finishes_the_level(game_, site); };
        if (play_.mission.goal != no_expr) return {};
        if (std::ranges::count(crew_.faults, Fault::Type::overload, &Fault::type) > 0)
            return {"the overload, which ends a run when it goes on"};
        if (std::ranges::none_of(sites_, finishes))
            return {game_.has_rooms ? "no rule opens the screen win"
                                    : "no rule in this level goes on to another or opens the screen win"};
        follow_or_name(finishes);
        cause_.text = fmt::to_string(fmt::join(links_.rbegin(), links_.rend(), ". So "));
        return cause_;
    }

private:
    using Test = std::function<bool(const Site&)>;

    // The moment at which a condition came nearest to being true, and the creature for which it did.
    struct NearMiss {
        SharedMoment moment;
        Slot asker = 0;
    };

    bool has_run(const Site& site) const { return seen_.rules.contains(site.source); }
    std::string text_of(const Whereabouts& one) const { return text_for(play_.mission, one); }

    std::string name_of(KindId kind) const {
        return game_.is_creature(kind) ? game_.kind(kind).name : kind == director_kind ? "game" : "level";
    }

    // Explains the first of the rules that pass the test for which there is an explanation.
    bool follow(const Test& test) {
        for (const Site& site : sites_) {
            if (links_.size() >= max_links || !test(site) || !followed_.emplace(&site, focus_on(site.kind)).second)
                continue;
            if (explain(site)) return true;
        }
        return false;
    }

    // Where nothing explains why a rule never ran, the rule itself is still the place to look.
    bool follow_or_name(const Test& test) {
        if (follow(test)) return true;
        const auto site = std::ranges::find_if(sites_, [&](const Site& one) {
            return test(one) && !has_run(one) && !is_stock(one.source->place) && !named_.contains(one.source);
        });
        if (site == sites_.end()) return false;
        links_.push_back(quoted_rule(*site->source) + " never ran");
        cause_.rule = site->source;
        return true;
    }

    // Returns the origin of the one creature of this kind that the chain is about, or 0 if it is about them all.
    std::uint32_t focus_on(KindId kind) const { return door_ && door_->kind == kind ? door_->origin : 0; }

    // Adds a link to the chain.
    void blame(const Site& site, const std::string& reason) {
        cause_.kinds.insert(site.kind);
        const bool is_own = !is_stock(site.source->place);
        const bool names_rule = is_own && !has_run(site);
        links_.push_back(names_rule ? fmt::format("{}, and {} never ran", reason, quoted_rule(*site.source)) : reason);
        if (names_rule) named_.insert(cause_.rule = site.source);
    }

    bool explain(const Site& site) {
        if (!has_run(site))
            return explain_absence(site) || explain_state(site) || explain_touch(site) || explain_waits(site) ||
                   explain_condition(site) || explain_message(site) || explain_exit(site);
        // It has run for some creatures of its kind, and may not have for others.
        if (focus_on(site.kind) != 0) return explain_condition(site);
        return explain_touch(site) || explain_waits(site) || explain_remaining(site);
    }

    bool explain_absence(const Site& site) {
        const std::vector<bool>& states = seen_.states[static_cast<std::size_t>(site.kind)];
        if (!game_.is_creature(site.kind) || std::ranges::count(states, true) > 0) return false;
        if (const std::optional<Whereabouts> missed = unreached(site.kind)) return blame_distance(site, *missed);
        blame(site, fmt::format("no {} ever appeared", name_of(site.kind)));
        follow_spawns_of(site.kind);
        return true;
    }

    bool follow_spawns_of(KindId kind) {
        return follow_or_name([&](const Site& other) {
            return other.does([&](const ActionCall& call) {
                return call.op == ActionOp::spawn && can_be(game_, call.args[0], game_.kind(kind).name_id);
            });
        });
    }

    bool explain_state(const Site& site) {
        if (!site.state || seen_.states[static_cast<std::size_t>(site.kind)][*site.state]) return false;
        const auto leads_there = [&](const Site& other) {
            return other.kind == site.kind && leads_to(game_, other, *site.state);
        };
        // The states in between say nothing to a maker who never wrote them.
        if (is_stock(site.source->place) && follow(leads_there)) return true;
        const std::string& state = game_.kind(site.kind).states[*site.state].name;
        blame(site, fmt::format("the {} was never in the state {}", name_of(site.kind), state));
        if (std::ranges::none_of(sites_, leads_there)) links_.push_back("no rule leads to the state " + state);
        follow_or_name(leads_there);
        return true;
    }

    bool explain_exit(const Site& site) {
        if (!site.is_exit) return false;
        blame(site, site.state ? fmt::format("the {} never left the state {}", name_of(site.kind),
                                             game_.kind(site.kind).states[*site.state].name)
                               : fmt::format("the {} was never removed", name_of(site.kind)));
        follow_or_name([&](const Site& other) {
            return other.kind == site.kind &&
                   (site.state ? sets_state(other) && other.state.value_or(*site.state) == site.state
                               : leads_to(game_, other, gone_state));
        });
        return true;
    }

    bool explain_message(const Site& site) {
        if (site.message == MessageId::hit && !seen_.harm[static_cast<std::size_t>(site.kind)].was_hit) {
            blame(site, fmt::format("no hit landed on the {}", name_of(site.kind)));
            explain_survivor({site.kind}, search_.best());
            return true;
        }
        if (!site.message || *site.message < MessageId::first_named) return false;
        const auto sends = [&](const Site& other) {
            return other.does([&](const ActionCall& call) {
                return call.op == ActionOp::send && can_be(game_, call.args[1], static_cast<Value>(*site.message));
            });
        };
        const auto index = static_cast<std::size_t>(*site.message) - static_cast<std::size_t>(MessageId::first_named);
        const auto sent =
            std::ranges::find_if(sites_, [&](const Site& other) { return sends(other) && has_run(other); });
        if (sent != sites_.end()) {
            if (site.condition != no_expr) return false;
            blame(site, fmt::format("the message {} from {} never got to the {}", game_.messages[index],
                                    quoted_rule(*sent->source), name_of(site.kind)));
            return true;
        }
        blame(site, fmt::format("the message {} was never sent", game_.messages[index]));
        if (std::ranges::none_of(sites_, sends))
            links_.push_back("no rule in this level sends " + game_.messages[index]);
        follow_or_name(sends);
        return true;
    }

    bool explain_touch(const Site& site) {
        if (!site.message || !is_touch(*site.message) || focus_on(site.kind) != 0) return false;
        const std::optional<Whereabouts> missed = unreached(site.kind);
        return missed && blame_distance(site, *missed);
    }

    // A rule such as `game.kills += 1` may have run for all of a kind but one.
    bool explain_remaining(const Site& site) {
        const std::optional<Survivor> one = find_survivor(play_, search_, search_.best(), {site.kind}, 0, seen_);
        return one && one->is_lasting && blame_survivor(*one);
    }

    // Returns a creature of this kind that is in a room which was never entered, or is an objective that was missed.
    std::optional<Whereabouts> unreached(KindId kind) {
        for (const int level : crew_.levels()) {
            const bool was_entered = search_.first_moments.contains(level);
            if (was_entered) play_.go_back_to(*search_.first_moments.at(level));
            const std::vector<Placement> placements =
                (was_entered ? sim_.level() : game_.package.levels[static_cast<std::size_t>(level)]).placements;
            for (std::uint32_t i = 0; i < placements.size(); ++i) {
                if (static_cast<KindId>(placements[i].kind + 1) != kind || seen_.has_reached(level, i + 1)) continue;
                const Whereabouts one{level, kind, placements[i].at, i + 1};
                if (!was_entered || profile_.role_of(kind).is_objective) return one;
                // The search does not watch for touches of any other kind, so the map must tell.
                if (!game_.kind(kind).uses.walks && obstacles_.in_front_of(one).type != Obstacle::Type::none)
                    return one;
                break;
            }
        }
        return std::nullopt;
    }

    bool blame_distance(const Site& site, const Whereabouts& missed) {
        cause_.unreached.emplace(missed.level, missed.origin);
        if (!search_.first_moments.contains(missed.level)) {
            blame(site, "the player never entered the room of " + text_of(missed));
            if (follow_ways_to(missed.level)) return true;
            // A door is a likely cause only if some opening leads on from the rooms that were entered.
            if (add_untaken_openings()) follow_nearest_door(missed);
            return true;
        }
        const Obstacle obstacle = obstacles_.in_front_of(missed);
        blame(site, "the player never reached " + text_of(missed) + clause_for(obstacle));
        follow_obstacle(obstacle, missed);
        return true;
    }

    std::string clause_for(const Obstacle& obstacle) const {
        const bool is_a_loop = obstacle.type == Obstacle::Type::door &&
                               blamed_doors_.contains({obstacle.door.level, obstacle.door.origin});
        return obstacle.clause +
               (is_a_loop ? ", although it is needed to get past that " + name_of(obstacle.door.kind) : "");
    }

    void follow_obstacle(const Obstacle& obstacle, const Whereabouts& missed) {
        using enum Obstacle::Type;
        if (obstacle.type == door) return follow_door(obstacle.door);
        if (obstacle.type == distance) return follow_nearest_door(missed);
        if (obstacle.type == none) return;
        const auto might_open_a_way = [&](const Site& site) {
            return !has_run(site) && !is_stock(site.source->place) && site.does([](const ActionCall& call) {
                return call.op == ActionOp::set_tile || call.op == ActionOp::stamp ||
                       (call.op == ActionOp::assign && call.variable == VariableId::position);
            });
        };
        follow(might_open_a_way);
    }

    // Follows the rules that would have taken the player to a level.
    bool follow_ways_to(int level) {
        return follow_or_name([&](const Site& site) {
            return site.does([&](const ActionCall& call) {
                const Expr& which = game_.expressions[call.args[0]];
                const bool is_named = which.op == ExprOp::constant && which.constant == level * Number::one;
                return (call.op == ActionOp::travel || call.op == ActionOp::load_level) && is_named;
            });
        });
    }

    bool add_untaken_openings() {
        constexpr std::size_t max_openings = 3;
        const Content& content = play_.mission.content;
        std::vector<std::string> openings;
        for (const auto& [level, guide] : crew_.guides) {
            for (const Goal& goal : guide.goals) {
                if (goal.is_opening() && !search_.first_moments.contains(goal.neighbour) &&
                    openings.size() < max_openings)
                    openings.push_back(fmt::format("from {} to {} by the opening on {}", content.level_name(level),
                                                   content.level_name(goal.neighbour),
                                                   tile_text(play_.mission, goal.at)));
            }
        }
        if (!openings.empty()) links_.push_back(fmt::format("the player never got {}", fmt::join(openings, ", or ")));
        return !openings.empty();
    }

    // Where the map does not show what is in the way, a door that the player came up to is the best guess.
    void follow_nearest_door(const Whereabouts& missed) {
        for (const Whereabouts& door : obstacles_.doors_tried_near(missed)) {
            const auto opens = [&](const Site& site) { return site.kind == door.kind && opens_its_owner(game_, site); };
            if (std::ranges::any_of(sites_, opens) && (door.level != missed.level || door.origin != missed.origin))
                return follow_door(door);
        }
    }

    void follow_door(const Whereabouts& door) {
        if (!blamed_doors_.emplace(door.level, door.origin).second) return;
        const auto opens = [&](const Site& site) {
            const auto clears_another = [](const ActionCall& call) {
                return call.op == ActionOp::assign && call.variable == VariableId::solid && call.args[1] != no_expr;
            };
            return (site.kind == door.kind && opens_its_owner(game_, site)) || site.does(clears_another);
        };
        if (std::ranges::none_of(sites_, opens))
            return links_.push_back(fmt::format("no rule opens or removes the solid {}", name_of(door.kind)));
        links_.push_back(text_of(door) + " never opened");
        cause_.kinds.insert(door.kind);
        door_ = door;
        if (follow([&](const Site& site) { return opens(site) && !has_run(site); })) return;
        // Others of its kind have opened, so this asks what kept this one in its state.
        play_.go_back_to(*search_.first_moments.at(door.level));
        std::optional<StateId> state;
        for (const Slot slot : sim_.all(door.kind)) {
            if (sim_.creatures.origin[slot] == door.origin) state = sim_.creatures.state[slot];
        }
        if (!follow([&](const Site& site) {
                return site.kind == door.kind && (!site.state || site.state == state) &&
                       (opens(site) || sets_state(site));
            }))
            follow_or_name(opens);
    }

    bool explain_survivor(const KindSet& kinds, const Moment& moment) {
        const std::uint32_t origin = kinds.size() == 1 ? focus_on(*kinds.begin()) : 0;
        const std::optional<Survivor> one = find_survivor(play_, search_, moment, kinds, origin, seen_);
        return one && blame_survivor(*one);
    }

    bool blame_survivor(const Survivor& survivor) {
        const Whereabouts& where = survivor.where;
        if (!survivors_.insert(where.kind).second) return false;
        cause_.kinds.insert(where.kind);
        const Protection protection = protection_of(game_, survivor, seen_, sites_);
        const Obstacle obstacle = protection.is_unexplained ? obstacles_.in_front_of(where) : Obstacle{};
        if (obstacle.type != Obstacle::Type::none) {
            links_.push_back("the player never reached " + text_of(where) + clause_for(obstacle));
            follow_obstacle(obstacle, where);
            return true;
        }
        links_.push_back(text_of(where) + protection.clause);
        if (protection.line != nullptr) cause_.rule = protection.line;
        const auto is_own = [&](const Site& site) { return site.kind == where.kind && !has_run(site); };
        if (survivor.least_health <= 0)
            follow_or_name([&](const Site& site) { return is_own(site) && leads_to(game_, site, gone_state); });
        if (protection.rule != nullptr)
            follow([&](const Site& site) { return !has_run(site) && changes(site, protection.rule->condition); });
        follow([&](const Site& site) {
            return is_own(site) && !is_stock(site.source->place) &&
                   std::ranges::any_of(protection.exposed_states,
                                       [&](StateId state) { return leads_to(game_, site, state); });
        });
        return true;
    }

    // A sample of moments can speak only for a condition that lasts, and not for one such as `pressed(jump)`.
    bool is_lasting(ExprId condition) const {
        using enum ExprOp;
        return expression_uses(game_, condition, {variable, row_variable, count, sum, is_alive, state}) &&
               !draws_random(game_, condition) &&
               !expression_uses(game_, condition,
                                {time, done, frame, every, struck, was_hit, held, pressed, event_damage, event_value,
                                 event_weapon, event_point, event_normal, incoming_damage, extension});
    }

    // Returns nothing if the condition was true in some moment, or if the rule's creature was never there to ask it.
    std::optional<NearMiss> near_miss_of(const Site& site, ExprId condition) {
        constexpr std::size_t max_asked = 32;
        const Expr& whole = game_.expressions[condition];
        const Expr& comparison = whole.op == ExprOp::logical_not ? game_.expressions[whole.args[0]] : whole;
        const bool has_sides = comparison.op == ExprOp::less || comparison.op == ExprOp::equal;
        const std::uint32_t origin = focus_on(site.kind);
        std::optional<NearMiss> nearest;
        std::tuple<double, int, double> least;
        for (const SharedMoment& moment : sample_) {
            if (origin != 0 && level_of(moment->situation.place) != door_->level) continue;
            play_.go_back_to(*moment);
            const Value player = play_.avatar() ? to_value(sim_.creatures.id(*play_.avatar())) : 0;
            std::size_t asked = 0;
            for (const Slot slot : sim_.all(site.kind)) {
                if ((origin != 0 && sim_.creatures.origin[slot] != origin) ||
                    (site.state && sim_.creatures.state[slot] != site.state))
                    continue;
                // A door that others of its kind show can open needs its key at the same time as the touch.
                const bool needs_touch = origin != 0 && has_run(site) && site.message && is_touch(*site.message);
                if (needs_touch && length(moment->at - door_->at) > play_.grid.side + game_.tile_size) continue;
                if (++asked > max_asked) break;
                const auto value_of = [&](ExprId id) {
                    return evaluate(const_cast<Simulation&>(sim_), id, {slot, slot, player, 0, 0});
                };
                if (value_of(condition) != 0) return std::nullopt;
                const auto side = [&](std::size_t i) { return static_cast<double>(value_of(comparison.args[i])); };
                const std::tuple miss(has_sides ? std::abs(side(0) - side(1)) : 0, -moment->situation.chapter.rank,
                                      -moment->situation.worth);
                if (nearest && miss >= least) continue;
                nearest = {moment, slot};
                least = miss;
            }
        }
        return nearest;
    }

    // `wait_until` holds up the rest of its own step, and all those after it.
    bool explain_waits(const Site& site) {
        if (site.statement == nullptr) return false;
        std::vector<const Statement*> steps;
        for (const Statement& step : site.earlier_steps) steps.push_back(&step);
        steps.push_back(site.statement);
        for (const Statement* step : steps) {
            for (const ActionCall& call : step->actions) {
                if (call.op != ActionOp::wait_until || !is_lasting(call.args[0])) continue;
                Site waiting = site;
                waiting.source = step->source;
                const std::optional<NearMiss> miss = near_miss_of(waiting, call.args[0]);
                if (!miss) continue;
                blame(site, fmt::format("the wait in {} never ended{}", quoted_rule(*step->source),
                                        values_at(waiting, call.args[0], *miss)));
                if (!is_stock(step->source->place)) cause_.rule = step->source;
                follow_condition(site, call.args[0], *miss->moment);
                return true;
            }
        }
        return false;
    }

    std::string values_at(const Site& site, ExprId condition, const NearMiss& miss) {
        if (expression_uses(game_, condition, {ExprOp::other})) return "";
        play_.go_back_to(*miss.moment);
        const std::string values = rule_values(sim_, *site.source, miss.asker);
        return values.empty() ? "" : " (at best, " + values + ")";
    }

    bool explain_condition(const Site& site) {
        std::vector<ConditionPart> parts = condition_parts(game_, *site.source, site.condition);
        // Each part may have been true at some time, and yet never all at once.
        if (parts.size() > 1) parts.push_back({"", site.condition});
        for (const ConditionPart& part : parts) {
            const std::optional<NearMiss> miss = is_lasting(part.id) ? near_miss_of(site, part.id) : std::nullopt;
            if (!miss) continue;
            if (is_stock(site.source->place) && follow_condition(site, part.id, *miss->moment)) return true;
            const std::string subject = part.text.empty() ? "the whole condition" : '"' + part.text + '"';
            const std::string there =
                has_run(site) ? fmt::format(" there, as {} wants", quoted_rule(*site.source)) : "";
            blame(site, fmt::format("{} was never true{}{}", subject, there, values_at(site, part.id, *miss)));
            if (has_run(site) && !is_stock(site.source->place)) cause_.rule = site.source;
            if (!part.text.empty()) follow_condition(site, part.id, *miss->moment);
            return true;
        }
        return false;
    }

    bool follow_condition(const Site& site, ExprId condition, const Moment& near_miss) {
        if (explain_survivor(kinds_to_beat_for(game_, condition, site.kind), near_miss)) return true;
        const auto changes_it = [&](const Site& other) { return &other != &site && changes(other, condition); };
        if (follow_or_name(changes_it)) return true;
        for (const KindId kind : kinds_named_in(game_, condition)) {
            if (std::ranges::count(seen_.states[static_cast<std::size_t>(kind)], true) == 0 && follow_spawns_of(kind))
                return true;
        }
        return !is_stock(site.source->place) && explain_unset_variable(site, condition);
    }

    // The variable may be set by a creature that the level does not have, such as a key that was never placed.
    bool explain_unset_variable(const Site& site, ExprId condition) {
        const auto changes_it = [&](const Site& other) {
            return other.source != site.source && sets_what_is_read(other, condition);
        };
        if (std::ranges::any_of(sites_, changes_it)) return false;
        KindSet others;
        for (std::size_t kind = 1; kind <= game_.package.creatures.size(); ++kind)
            others.insert(static_cast<KindId>(kind));
        for (const Site& other : sites_of(game_, others)) {
            if (!changes_it(other)) continue;
            links_.push_back(fmt::format("no {} is placed or spawned here to run {}", name_of(other.kind),
                                         quoted_rule(*other.source)));
            return true;
        }
        return false;
    }

    bool sets_what_is_read(const Site& site, ExprId condition) const {
        return site.does([&](const ActionCall& call) {
            const auto is_read = [&](const Expr& expr) {
                return (expr.op == ExprOp::variable || expr.op == ExprOp::row_variable) &&
                       series_of(static_cast<VariableId>(expr.constant)) == series_of(call.variable);
            };
            return call.op == ActionOp::assign && static_cast<std::size_t>(call.variable) >= builtin_variable_count &&
                   any_part(game_.expressions, condition, is_read);
        });
    }

    // A variable with a value for each row is a series, with names like `bag[potion]`.
    std::string_view series_of(VariableId variable) const {
        const auto index = static_cast<std::size_t>(variable);
        if (index >= game_.variables.size()) return {};
        const std::string_view name = game_.variables[index].name;
        return name.substr(0, name.find('['));
    }

    // Whether a rule sets a variable that a condition reads, removes a thing that it counts, or changes a state that it
    // asks about.
    bool changes(const Site& site, ExprId condition) const {
        if (sets_what_is_read(site, condition)) return true;
        if (!kinds_named_in(game_, condition).contains(site.kind)) return false;
        return expression_uses(game_, condition, {ExprOp::state}) ? sets_state(site)
                                                                  : leads_to(game_, site, gone_state);
    }

    Crew& crew_;
    const LevelSearch& search_;
    Playthrough& play_ = crew_.first();
    const Simulation& sim_ = play_.sim();
    const GameProfile& profile_ = play_.mission.profile;
    const Game& game_ = profile_.game;
    const Sightings seen_ = crew_.sightings();
    const std::vector<SharedMoment> sample_ = sample_of(search_);
    const std::vector<Site> sites_ = sites_of(game_, kinds_met_by(crew_));
    Obstacles obstacles_{play_, search_};
    std::set<std::pair<const Site*, std::uint32_t>> followed_;  // Each has the origin that the chain was about, or 0.
    std::set<const Node*> named_;
    KindSet survivors_;
    std::set<std::pair<int, std::uint32_t>> blamed_doors_;  // Each is a level and an origin.
    std::optional<Whereabouts> door_;                       // The last of those.
    std::vector<std::string> links_;                        // Each is the reason for the one before it.
    Cause cause_;
};

}  // namespace

Cause why_unfinished(Crew& crew, const LevelSearch& search) { return CauseSearch(crew, search).run(); }

}  // namespace bestiary::tools
