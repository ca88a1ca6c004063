#include "tools/explorer/search/level_search.h"

#include <algorithm>

namespace bestiary::tools {
namespace {

constexpr int ticks_between_looks = 15;
// A moment this soon before a death is probably past saving.
constexpr int ticks_of_doom = 40;
constexpr std::int64_t longest_run = 30 * 60 * ticks_per_second;
constexpr std::int64_t ticks_before_refining = 400'000;
constexpr std::int64_t ticks_to_exhaust = 40'000;
constexpr int tries_to_exhaust = 3;
constexpr int idle_ticks = 2 * 60 * ticks_per_second;

bool is_past(Deadline deadline) { return deadline && std::chrono::steady_clock::now() > *deadline; }

bool has_puzzle_in(const Playthrough& play) {
    const auto is_present = [&](KindId kind) { return !play.sim().all(kind).empty(); };
    return std::ranges::any_of(play.mission.profile.pushable_kinds, is_present) ||
           std::ranges::any_of(play.mission.profile.tallies, is_present, &GameProfile::Tally::owner);
}

// A platformer in the air is on its way somewhere, and the moment of its landing serves better.
bool is_settled(const Playthrough& play) {
    const std::optional<Slot> avatar = play.avatar();
    const Simulation& sim = play.sim();
    if (!avatar || !sim.kind_of(*avatar).is_platformer()) return true;
    return sim.platformer_states[*avatar].motion.footing != Footing::air;
}

}  // namespace

Crew::Crew(const Mission& mission, Workers& threads, const Moment* later) : threads_(threads) {
    members_.reserve(size);
    for (int i = 0; i < size; ++i) members_.push_back(std::make_unique<Member>(mission, later));
    level_ = first().world().level();
    start = first().keep(first().look());
    if (later != nullptr) {
        start.trail = later->trail;
        start.held = later->held;
    }
    first().watch_the_start();
    first().go_back_to(start);
    known = first().sightings;
    has_puzzle = has_puzzle_in(first());
}

int threads_for(const Program& program, int wanted) {
    const detail::ExtensionTables& extensions = tables_of(program.game.extensions);
    return program.after_tick || !extensions.conditions.empty() || !extensions.actions.empty() ? 1 : wanted;
}

void Crew::each(const std::function<void(int, Member&)>& job) {
    threads_.parallel_for(size, [&](int index) { job(index, *members_[static_cast<std::size_t>(index)]); });
}

void Crew::gather() {
    std::ranges::fill(known.visits, 0);
    for (const std::unique_ptr<Member>& member : members_) {
        Playthrough& play = member->play;
        ticks += play.ticks();
        for (std::size_t i = 0; i < known.visits.size(); ++i) known.visits[i] += play.sightings.visits[i];
        for (std::size_t i = 0; i < known.reached.size(); ++i)
            known.reached[i] = known.reached[i] || play.sightings.reached[i];
        for (Fault& fault : play.faults) {
            const auto same = std::ranges::find_if(
                faults, [&](const Fault& other) { return other.type == fault.type && other.subject == fault.subject; });
            if (same == faults.end())
                faults.push_back(std::move(fault));
            else if (fault.trail.ticks() < same->trail.ticks())
                *same = std::move(fault);
        }
        play.faults.clear();
    }
}

Sightings Crew::sightings() const {
    Sightings all;
    for (const std::unique_ptr<Member>& member : members_) all.add(member->play.sightings);
    return all;
}

LevelSearch::LevelSearch(Crew& crew, const Moment& start, std::uint64_t seed, std::size_t max_bytes)
    : archive(crew.first().grid.count(), crew.has_puzzle ? 12'000 : 3000, max_bytes / 4 * 3),
      onward(crew.first().grid.count()),
      leads_out(onward.size()),
      earliest(onward.size()),
      crew_(crew),
      dice_(seed),
      bytes_left_for_earliest_(max_bytes / 4) {
    archive.add(start);
    note_earliest(start);
}

// Each way of choosing gets a share that follows its recent success. Once the level is won, only new places matter.
Archive::Choice LevelSearch::next_choice() {
    // A level that has few states and still resists is probably a puzzle.
    const bool is_puzzle = !win && (crew_.has_puzzle || ticks_ > ticks_before_refining) && archive.has_few_states();
    const std::array weights{win ? 0.05 : 0.12 + yields_[0], 0.05 + yields_[1], 0.03 + yields_[2],
                             is_puzzle ? 0.6 : 0.02};
    double roll = dice_.fraction() * (weights[0] + weights[1] + weights[2] + weights[3]);
    std::size_t index = 0;
    while (index + 1 < weights.size() && roll >= weights[index]) roll -= weights[index++];
    return static_cast<Archive::Choice>(index);
}

void LevelSearch::play(Run& run, Crew::Member& member, Deadline deadline) const {
    Playthrough& play = member.play;
    Dice dice(run.seed);
    play.go_back_to(*run.from);
    run.places = {run.from->situation.place};
    int last_look = 0;
    const auto look = [&] {
        if (is_past(deadline)) play.give_up();
        const bool is_overdue = play.ticks() - last_look > 8 * ticks_between_looks;
        if (play.outcome() != Playthrough::Outcome::playing || play.ticks() - last_look < ticks_between_looks ||
            !(is_settled(play) || is_overdue))
            return;
        last_look = play.ticks();
        const Situation now = play.look();
        if (run.places.back() != now.place) run.places.push_back(now.place);
        const auto is_alike = [&](const auto& kept) {
            const Situation& then = kept.second.situation;
            return then.place == now.place && then.stage == now.stage && then.layout == now.layout;
        };
        if (archive.wants(now) && std::ranges::none_of(run.kept, is_alike) && play.sim().globals.clock < longest_run)
            run.kept.emplace_back(play.ticks(), play.keep(now));
    };
    if (is_past(deadline)) play.give_up();
    member.pilot.fly(dice.bits(), dice.one_of(std::array{60, 120, 120, 200, 200, 400}), crew_.known, look);
    run.outcome = play.outcome();
    run.trail = play.trail();
    run.ticks = play.ticks();
    if (run.outcome != Playthrough::Outcome::died) return;
    std::erase_if(run.kept, [&](const auto& kept) { return kept.first > run.ticks - ticks_of_doom; });
    // The rules that follow a death must get their chance to run too.
    const int aftermath = !has_died_ || dice.percent(3) ? 4 * ticks_per_second : 0;
    for (int tick = 0; tick < aftermath && !play.has_changed_level() && !is_past(deadline); ++tick) play.step({});
}

void LevelSearch::stand_idle(Deadline deadline) {
    crew_.each([&](int index, Crew::Member& member) {
        Playthrough& play = member.play;
        play.go_back_to(crew_.start);
        while (index == 0 && play.outcome() == Playthrough::Outcome::playing && play.ticks() < idle_ticks &&
               !is_past(deadline))
            play.step({});
    });
    crew_.gather();
}

void LevelSearch::note_earliest(const Moment& moment) {
    std::shared_ptr<const Moment>& first = earliest[moment.situation.place];
    if (first && first->trail.ticks() <= moment.trail.ticks()) return;
    if (first) bytes_left_for_earliest_ += first->bytes;
    first = std::make_shared<const Moment>(moment.bytes <= bytes_left_for_earliest_ ? moment
                                                                                    : Moment{.trail = moment.trail});
    bytes_left_for_earliest_ -= first->bytes;
}

void LevelSearch::take_in(Run& run) {
    using enum Playthrough::Outcome;
    ticks_ += run.ticks;
    const double best_before = archive.best().situation.worth;
    bool has_discovered = false;
    for (auto& [tick, moment] : run.kept) {
        moment.trail = run.trail.up_to(run.from->trail.ticks() + tick);
        has_discovered |= !earliest[moment.situation.place];
        note_earliest(moment);
        if (layouts_.insert(moment.situation.layout).second) last_news_ = ticks_;
        if (archive.add(std::move(moment))) last_new_cell_ = ticks_;
    }
    for (std::size_t i = 1; i < run.places.size(); ++i) onward[run.places[i - 1]].insert(run.places[i]);
    if (run.outcome == finished || run.outcome == died || run.outcome == restarted) leads_out[run.places.back()] = true;
    has_died_ |= run.outcome == died;
    has_restarted_ |= run.outcome == restarted;
    if (run.outcome == finished && (!win || run.trail.ticks() < win->ticks())) win = run.trail;

    const bool has_gained = archive.best().situation.worth > best_before + 0.5;
    if (has_gained) last_news_ = ticks_;
    if (has_discovered) last_discovery_ = ticks_;
    if (has_gained || has_discovered) last_gain_ = ticks_;
    double& yield = yields_[static_cast<std::size_t>(run.choice)];
    yield += ((has_gained || (has_discovered && run.choice == Archive::Choice::rare_place) ? 2 : 0) - yield) / 64;
}

void LevelSearch::play_round(Deadline deadline) {
    std::array<Run, Crew::size> runs;
    for (Run& run : runs) {
        run.choice = next_choice();
        run.from = archive.choose(run.choice, dice_);
        run.seed = dice_.bits();
    }
    crew_.each([&](int index, Crew::Member& member) { play(runs[static_cast<std::size_t>(index)], member, deadline); });
    crew_.gather();
    for (Run& run : runs) take_in(run);
    archive.trim();
    const auto reached =
        static_cast<std::size_t>(std::count(crew_.known.reached.begin(), crew_.known.reached.end(), true));
    if (reached > std::exchange(objectives_reached_, reached)) last_discovery_ = ticks_;
    const bool is_stale = ticks_ - last_new_cell_ > ticks_to_exhaust / 8 || ticks_ - last_gain_ > ticks_before_refining;
    if (is_stale && !is_fully_refined_) {
        is_fully_refined_ = !archive.refine();
        last_gain_ = last_new_cell_ = ticks_;
    }
}

bool LevelSearch::is_exhausted() const {
    return is_fully_refined_ && ticks_ - last_new_cell_ > ticks_to_exhaust &&
           ticks_ - last_new_cell_ > last_new_cell_ && ticks_ / 200 > tries_to_exhaust * std::ssize(archive.cells());
}

}  // namespace bestiary::tools
