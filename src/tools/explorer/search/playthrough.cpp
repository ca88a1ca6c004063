#include "tools/explorer/search/playthrough.h"

#include <algorithm>

#include "sim/collision/collision_map.h"
#include "sim/systems/levels.h"
#include "tools/explorer/descriptions.h"
#include "tools/scenarios/expectation.h"

namespace bestiary::tools {
namespace {

constexpr int ticks_between_surveys = 4;
constexpr int ticks_between_body_checks = 32;
// A rule may put a body right a moment after it has gone astray, so that must last for this many checks.
constexpr int checks_for_a_fault = 3;
// A player's character may be replaced by another, so it must stay away this long to count as dead.
constexpr int longest_absence = ticks_per_second;
// Rules that have run away make each tick slower than the last, so a run ends after this many overloads.
constexpr int max_overloads = 3;

World world_for(const Mission& mission, const Moment* later) {
    World world(mission.content, mission.start);
    if (mission.program.start) mission.program.start(world);
    if (later != nullptr) world.restore(later->world);
    return world;
}

void add_flags(std::vector<bool>& to, const std::vector<bool>& from) {
    to.resize(std::max(to.size(), from.size()));
    for (std::size_t i = 0; i < from.size(); ++i) to[i] = to[i] || from[i];
}

}  // namespace

std::vector<PlayerInput> Trail::inputs() const {
    std::vector<PlayerInput> all(static_cast<std::size_t>(ticks_));
    std::int64_t end = ticks_;
    for (const Part* part = last_.get(); part != nullptr; part = part->before.get()) {
        std::int64_t tick = part->first_tick;
        for (const auto& [input, count] : part->repeats) {
            for (int i = 0; i < count && tick < end; ++i) all[static_cast<std::size_t>(tick++)] = input;
        }
        end = part->first_tick;
    }
    return all;
}

Trail Trail::with(std::span<const PlayerInput> more) const {
    Part part{last_, ticks_};
    for (const PlayerInput& input : more) {
        if (part.repeats.empty() || part.repeats.back().first != input) part.repeats.emplace_back(input, 0);
        ++part.repeats.back().second;
    }
    Trail longer;
    longer.last_ = std::make_shared<const Part>(std::move(part));
    longer.ticks_ = ticks_ + std::ssize(more);
    return longer;
}

Trail Trail::up_to(std::int64_t ticks) const {
    Trail shorter = *this;
    shorter.ticks_ = ticks;
    return shorter;
}

void Sightings::take_places_from(Sightings& other) {
    for (const auto& [index, level] : other.levels)
        add_flags(levels.try_emplace(index, level).first->second.reached, level.reached);
    for (const auto& [place, count] : std::exchange(other.visits, {})) visits[place] += count;
    for (const auto& [place, count] : std::exchange(other.deaths, {})) deaths[place] += count;
    for (const auto& [place, count] : std::exchange(other.misses, {})) misses[place] += count;
}

bool Sightings::has_reached(int level, std::size_t origin) const {
    const auto found = levels.find(level);
    return found != levels.end() && origin < found->second.reached.size() && found->second.reached[origin];
}

std::uint32_t Sightings::visits_to(PlaceId place) const {
    const auto found = visits.find(place);
    return found == visits.end() ? 0 : found->second;
}

bool Sightings::is_worth_scouting(PlaceId place) const {
    constexpr std::uint32_t max_misses = 2;
    if (visits.contains(place)) return false;
    const auto missed = misses.find(place);
    return missed == misses.end() || missed->second < max_misses;
}

void Sightings::add_coverage_of(const Sightings& other) {
    rules.insert(other.rules.begin(), other.rules.end());
    states.resize(other.states.size());
    clips.resize(other.clips.size());
    for (std::size_t kind = 0; kind < states.size(); ++kind) {
        add_flags(states[kind], other.states[kind]);
        add_flags(clips[kind], other.clips[kind]);
    }
    harm.resize(other.harm.size());
    for (std::size_t kind = 0; kind < harm.size(); ++kind) {
        harm[kind].was_hit |= other.harm[kind].was_hit;
        harm[kind].was_hurt |= other.harm[kind].was_hurt;
        harm[kind].refusal = std::max(harm[kind].refusal, other.harm[kind].refusal);
    }
}

Playthrough::Playthrough(const Mission& explored, const Moment* later)
    : Playthrough(explored, world_for(explored, later)) {}

Playthrough::Playthrough(const Mission& explored, World world) : mission(explored), world_(std::move(world)) {
    watches_all = true;
    simulation_of(world_).observer = this;
    for (const Kind& kind : sim().game->kinds) {
        sightings.states.emplace_back(kind.states.size());
        sightings.clips.emplace_back(kind.appearance.clips.size());
    }
    sightings.harm.resize(sim().game->kinds.size());
    note_level();
    note_fate(0);
    note_objectives_reached();
    survey();
}

void Playthrough::note_level() {
    grid = PlaceGrid(sim());
    reached_ = &sightings.levels.try_emplace(grid.level, Sightings::Level{grid}).first->second.reached;
    reached_->resize(std::max(reached_->size(), sim().level().placements.size() + 1));
    misplaced_.clear();
}

std::optional<Slot> Playthrough::avatar() const {
    return sim().creatures.alive(avatar_) ? std::optional(avatar_.slot) : std::nullopt;
}

void Playthrough::watch_the_start() {
    // A generated level must come out the same again.
    if (sim().level().generator.exists()) --simulation_of(world_).globals.levels_generated;
    request_level_change(simulation_of(world_), LevelChange::restart, world_.level());
    world_.step();
    survey();
}

void Playthrough::go_back_to(const Moment& moment) {
    world_.restore(moment.world);
    progress_ = moment.progress;
    start_ = moment.trail;
    held_ = moment.held;
    had_avatar_ = moment.had_avatar;
    overloads_ = moment.overloads;
    last_at_ = moment.at;
    avatar_ = {};
    ticks_without_avatar_ = 0;
    outcome_ = Outcome::playing;
    level_change_ = LevelChange::none;
    inputs_.clear();
    faults.clear();
    damage.clear();
    note_level();
    note_fate(0);
}

Situation Playthrough::look() { return progress_.look_at(sim(), mission.profile, grid, avatar()); }

Moment Playthrough::keep(const Situation& situation) const {
    return {world_.snapshot(), bytes_of(sim()) + sizeof(Moment), progress_, situation, last_at_, {}, held_, had_avatar_,
            overloads_};
}

void Playthrough::step(PlayerInput input) {
    input.held |= input.pressed;
    input.released = (held_ & ~input.held) | (held_ & input.pressed);
    input.pressed |= input.held & ~held_;
    held_ = input.held;
    inputs_.push_back(input);
    const Number health = avatar() ? sim().number(avatar_.slot, VariableId::health) : 0;
    health_lost_to_hits_ = 0;
    was_on_title_ = !sim().screens.empty() && sim().screens.back().id == sim().game->interface.title;
    level_before_ = world_.level();
    world_.step({{input}});
    if (mission.program.after_tick) mission.program.after_tick(world_);
    if (outcome_ != Outcome::playing && level_change_ == LevelChange::none) return survey();
    for (const Event& event : world_.events()) note(event);
    if (level_change_ != LevelChange::none) {
        if (outcome_ != Outcome::playing) return;
        note_level();
        progress_.enter_room();
    }
    note_fate(health);
    note_objectives_reached();
    if (mission.goal != no_expr && evaluate_strictly(sim(), mission.goal) == true) outcome_ = Outcome::finished;
    for (const Invariant& invariant : mission.invariants) {
        const bool applies = invariant.level == mission.start.level || invariant.level == grid.level;
        if (applies && evaluate_strictly(sim(), invariant.condition) == !invariant.must_be)
            report(Fault::Type::broken, invariant.line->text, last_at_, invariant.line);
    }
    if (ticks() % ticks_between_surveys == 0) survey();
    if (ticks() % ticks_between_body_checks == 0) check_bodies();
}

void Playthrough::system_ends(const char*) {
    if (sim().globals.level_change != LevelChange::none) level_change_ = sim().globals.level_change;
}

void Playthrough::changes_state(StateId, const Transition* rule) {
    if (rule != nullptr) sightings.rules.insert(rule->source);
}

void Playthrough::end_as(Outcome outcome) {
    if (outcome_ != Outcome::playing) return;
    // With a goal of the maker's own, the level's usual end is no win.
    outcome_ = outcome == Outcome::finished && mission.goal != no_expr ? Outcome::left : outcome;
    // Side-on, a position is at the top of the floor, which is in the square below.
    if (outcome == Outcome::died) ++sightings.deaths[grid.place_at(last_at_ - Vec2{0, 1})];
}

void Playthrough::note_level_change(int level) {
    if (level_change_ == LevelChange::retry) return end_as(Outcome::died);
    // A choice of the title screen that starts some other level does not finish this one.
    const bool has_rooms = sim().game->has_rooms;
    if (was_on_title_) return level == level_before_ || has_rooms ? void() : end_as(Outcome::left);
    if (has_rooms && level_change_ != LevelChange::restart) return;
    // Only the last level, or a generated one, may lead to itself, as the next round of a game that has no end.
    const bool is_loop =
        level == level_before_ && level + 1 < mission.content.level_count() && !sim().level().generator.exists();
    end_as(level_change_ == LevelChange::onward && !is_loop ? Outcome::finished : Outcome::restarted);
}

void Playthrough::note_overload(std::string_view limit) {
    const std::size_t known = faults.size();
    report(Fault::Type::overload, limit, last_at_);
    if (faults.size() > known) blame_overload(sim(), mission.profile, sightings, faults.back());
    if (++overloads_ >= max_overloads) give_up();
}

void Playthrough::note(const Event& event) {
    const Interface& interface = sim().game->interface;
    switch (event.type) {
        case Event::Type::hit: return note_hit(event);
        case Event::Type::refuse:
            if (sim().creatures.alive(event.creature))
                sightings.harm[static_cast<std::size_t>(sim().creatures.kind[event.creature.slot])].refusal =
                    event.rule;
            return;
        case Event::Type::load:
            // Whatever the save holds, the run has gone back on itself, as it does by a restart.
            level_change_ = LevelChange::restart;
            return end_as(Outcome::restarted);
        case Event::Type::quit: return end_as(Outcome::left);
        case Event::Type::overload: return note_overload(event.name);
        case Event::Type::level: return note_level_change(world_.level());
        case Event::Type::open:
            if (interface.win && event.name == interface.screens[*interface.win].name) end_as(Outcome::finished);
            if (event.name == "game_over") end_as(Outcome::died);
            return;
        case Event::Type::state:
            if (sim().creatures.alive(event.creature)) {
                const Slot slot = event.creature.slot;
                sightings.states[static_cast<std::size_t>(sim().creatures.kind[slot])][sim().creatures.state[slot]] =
                    true;
            }
            return;
        default: return;
    }
}

// A shot or a blast is put down to the creature that made it.
void Playthrough::note_hit(const Event& event) {
    const Creatures& c = sim().creatures;
    if (!c.alive(event.creature)) return;
    if (event.creature != avatar_) {
        const Slot victim = event.creature.slot;
        const bool is_own = c.master[victim] == avatar_ && avatar_;
        Sightings::Harm& harm = sightings.harm[static_cast<std::size_t>(c.kind[victim])];
        harm.was_hit = true;
        harm.was_hurt |= event.damage > 0;
        if (!is_own) progress_.note_harm(sim(), victim, event.damage);
        return;
    }
    CreatureId culprit = event.by;
    if (c.alive(culprit) && c.alive(c.master[culprit.slot]) && !is_director(c.master[culprit.slot].slot) &&
        !mission.profile.role_of(c.kind[culprit.slot]).can_be_hit)
        culprit = c.master[culprit.slot];
    const bool is_known = c.alive(culprit) && !is_director(culprit.slot);
    damage[is_known ? sim().kind_of(culprit.slot).name : ""] += event.damage.to_double();
    health_lost_to_hits_ += event.damage;
}

void Playthrough::note_fate(Number health_before) {
    const Creatures& c = sim().creatures;
    if (avatar()) {
        const Number lost = health_before - sim().number(avatar_.slot, VariableId::health) - health_lost_to_hits_;
        if (lost > 0) damage[""] += lost.to_double();
    }
    if (!avatar() || mission.profile.is_dead(sim(), avatar_.slot)) {
        const std::optional<Slot> found = mission.profile.avatar_in(sim());
        avatar_ = found ? c.id(*found) : CreatureId{};
    }
    if (avatar()) last_at_ = c.position[avatar_.slot];
    had_avatar_ |= avatar().has_value();
    ticks_without_avatar_ = had_avatar_ && !avatar() ? ticks_without_avatar_ + 1 : 0;
    const bool is_dead =
        avatar() ? mission.profile.is_dead(sim(), avatar_.slot) : ticks_without_avatar_ > longest_absence;
    if (is_dead) end_as(Outcome::died);
}

// A touch is felt in the tick after the move that made it, so the objective is still there.
void Playthrough::note_objectives_reached() {
    if (!avatar()) return;
    const Creatures& c = sim().creatures;
    const Box near = grown(swept(sim().body_of(avatar_.slot), Vec2{} - sim().last_move_of(avatar_.slot)), 1);
    for (const KindId kind : mission.profile.objectives) {
        for (const Slot slot : sim().all(kind)) {
            if (c.origin[slot] < reached_->size() && !(*reached_)[c.origin[slot]] &&
                overlaps(near, sim().body_of(slot)))
                (*reached_)[c.origin[slot]] = true;
        }
    }
}

// In a great crowd, a sample of each kind shows its states and clips just as well.
void Playthrough::survey() {
    constexpr std::size_t sample = 64;
    const Creatures& c = sim().creatures;
    for (std::size_t kind = 0; kind < sim().slots_by_kind.size(); ++kind) {
        const std::vector<Slot>& slots = sim().slots_by_kind[kind];
        for (std::size_t i = 0; i < slots.size(); i += slots.size() / sample + 1) {
            if (c.state[slots[i]] < sightings.states[kind].size()) sightings.states[kind][c.state[slots[i]]] = true;
            if (c.clip[slots[i]] < sightings.clips[kind].size()) sightings.clips[kind][c.clip[slots[i]]] = true;
        }
    }
    if (avatar() && outcome_ == Outcome::playing) ++sightings.visits[grid.place_at(sim().centre_of(avatar_.slot))];
}

// Scenery, shots, riders and ghosts may all be in walls.
void Playthrough::check_bodies() {
    const CollisionMap map(sim());
    std::map<std::uint32_t, int> misplaced;
    sim().for_each([&](Slot slot) {
        const Kind& kind = sim().kind_of(slot);
        if (is_director(slot) || !kind.uses.walks || kind.physics.rides || sim().is_dead(slot) ||
            through_of(sim(), slot) == Through::everything || !slides_along_walls(sim(), slot))
            return;
        const Box body = sim().body_of(slot);
        const bool is_out = body.y >= map.height() || body.x >= map.width() || body.right() <= 0;
        if (!is_out && map.is_clear_of_walls(grown(body, -std::min<Fixed>(std::min(body.width, body.height) / 4, 1))))
            return;
        const std::uint32_t serial = sim().creatures.serial[slot];
        misplaced[serial] = misplaced_[serial] + 1;
        if (misplaced[serial] >= checks_for_a_fault)
            report(is_out ? Fault::Type::out_of_level : Fault::Type::in_wall, kind.name,
                   sim().creatures.position[slot]);
    });
    misplaced_.swap(misplaced);
}

void Playthrough::report(Fault::Type type, std::string_view subject, Vec2 at, const Node* line) {
    const auto is_same = [&](const Fault& known) { return known.type == type && known.subject == subject; };
    if (std::ranges::none_of(faults, is_same))
        faults.push_back({type, std::string(subject), grid.level, at, trail(), line});
}

}  // namespace bestiary::tools
