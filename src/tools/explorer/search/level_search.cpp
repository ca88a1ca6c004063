#include "tools/explorer/search/level_search.h"

#include <algorithm>

namespace bestiary::tools {
namespace {

constexpr int ticks_between_looks = 15;
// A moment this soon before a death is probably past saving.
constexpr int ticks_of_doom = 40;
constexpr std::int64_t longest_run = 30 * 60 * ticks_per_second;
constexpr int ticks_standing_idle = 2 * 60 * ticks_per_second;
// What an area is forgiven of its SearchArea::idle_ticks, for each thing that comes of it.
constexpr int credit_for_a_new_place = 500, credit_for_a_new_square = 100, credit_for_a_record = 500;

bool is_past(Deadline deadline) { return deadline && std::chrono::steady_clock::now() > *deadline; }

// A platformer in the air is on its way somewhere, and the moment of its landing serves better.
bool is_settled(const Playthrough& play) {
    const std::optional<Slot> avatar = play.avatar();
    const Simulation& sim = play.sim();
    if (!avatar || !sim.kind_of(*avatar).is_platformer()) return true;
    return sim.platformer_states[*avatar].motion.footing != Footing::air;
}

}  // namespace

LevelSearch::LevelSearch(Crew& crew, const Moment& start, std::uint64_t seed, std::size_t max_bytes)
    : crew_(crew), dice_(seed), bytes_for_areas_(max_bytes / 4 * 3), bytes_left_for_visits_(max_bytes / 4) {
    add(start);
}

SearchArea& LevelSearch::area_for(const Moment& moment) {
    const AreaKey key = key_of(moment.situation);
    if (const auto known = areas_.find(key); known != areas_.end()) return known->second;
    Playthrough& play = crew_.first();
    play.go_back_to(moment);
    if (!first_moments.contains(key.first)) first_moments[key.first] = std::make_shared<const Moment>(moment);
    RoomGuide* guide = play.sim().game->has_rooms && !play.sim().level().generator.exists()
                           ? &crew_.guides.try_emplace(key.first, play.sim(), play.mission.profile).first->second
                           : nullptr;
    last_news_ = ticks_;
    return areas_.try_emplace(key, play, moment.situation, guide).first->second;
}

// The latest chapter comes first, and spreads through the rooms, since its new areas have had no ticks yet. The others
// still get a share, in case it is a dead end.
double LevelSearch::reluctance_for(const SearchArea& area) const {
    const bool is_outdated = area.rank < records_.at(area.level).rank;
    return (1 + (highest_rank_ - area.rank) / 2.0) * (is_outdated ? 8 : 1) *
           (area.has_errands(crew_.known, win.has_value()) ? 1 : 6) * (area.is_exhausted() ? 100 : 1);
}

void LevelSearch::plan(std::span<Run> runs) {
    constexpr double ticks_for_a_start = 1000, ticks_for_a_run = 500;
    struct Candidate {
        SearchArea* area;
        double reluctance;
        double ticks;
    };
    std::vector<Candidate> candidates;
    for (auto& [key, area] : areas_)
        candidates.push_back({&area, reluctance_for(area), static_cast<double>(area.idle_ticks) + ticks_for_a_start});
    for (Run& run : runs) {
        Candidate& next =
            *std::ranges::min_element(candidates, {}, [](const Candidate& one) { return one.reluctance * one.ticks; });
        next.ticks += ticks_for_a_run;
        run.area = next.area;
        run.start = next.area->choose_start(dice_, crew_.known, win.has_value());
        run.seed = dice_.bits();
    }
}

bool LevelSearch::wants(const Situation& situation) const {
    const auto area = areas_.find(key_of(situation));
    return area == areas_.end() || (area->second.has_map_of(situation) && area->second.archive.wants(situation));
}

void LevelSearch::play(Run& run, Crew::Member& member, Deadline deadline) const {
    Playthrough& play = member.play;
    Dice dice(run.seed);
    const Moment& from = *run.start.from;
    play.go_back_to(from);
    run.waypoints = {{from.situation.place, from.situation.chapter.rank}};
    int last_look = 0;
    Vec2 before = from.at;
    const auto look = [&] {
        if (is_past(deadline)) play.give_up();
        const Vec2 came_from = std::exchange(before, play.last_position());
        const int waited = play.ticks() - last_look;
        const bool is_due = play.has_changed_level() || waited > 8 * ticks_between_looks ||
                            (waited >= ticks_between_looks && is_settled(play));
        if (play.outcome() != Playthrough::Outcome::playing || !is_due) return;
        last_look = play.ticks();
        const Situation now = play.look();
        if (run.waypoints.back().place != now.place || run.waypoints.back().rank != now.chapter.rank)
            run.waypoints.push_back({now.place, now.chapter.rank, play.ticks(), came_from});
        const auto is_alike = [&](const auto& kept) {
            const Situation& then = kept.second.situation;
            return then.place == now.place && then.stage == now.stage && then.layout == now.layout &&
                   then.chapter.hash == now.chapter.hash;
        };
        if (wants(now) && std::ranges::none_of(run.kept, is_alike) && play.sim().globals.clock < longest_run)
            run.kept.emplace_back(play.ticks(), play.keep(now));
    };
    if (is_past(deadline)) play.give_up();
    member.pilot.fly({.seed = dice.bits(),
                      .ticks = dice.one_of(std::array{60, 120, 120, 200, 200, 400}),
                      .known = &crew_.known,
                      .directions = run.start.directions.get(),
                      .scouts = run.start.scouts,
                      .after_tick = look});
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
        while (index == 0 && play.outcome() == Playthrough::Outcome::playing && play.ticks() < ticks_standing_idle &&
               !is_past(deadline))
            play.step({});
    });
    crew_.gather();
}

bool LevelSearch::note_visit(const Moment& moment) {
    const auto [entry, is_new] = visited.try_emplace(moment.situation.place);
    auto& [earliest, highest_rank] = entry->second;
    highest_rank = std::max(highest_rank, moment.situation.chapter.rank);
    const auto order = [](const Moment& one) { return std::pair(one.situation.chapter.rank, one.trail.ticks()); };
    if (earliest && order(*earliest) <= order(moment)) return false;
    if (earliest) bytes_left_for_visits_ += earliest->bytes;
    earliest = std::make_shared<const Moment>(
        moment.bytes <= bytes_left_for_visits_ ? moment : Moment{.situation = moment.situation, .trail = moment.trail});
    bytes_left_for_visits_ -= earliest->bytes;
    return is_new;
}

bool LevelSearch::add(Moment moment) {
    const Situation situation = moment.situation;
    SearchArea& area = area_for(moment);
    if (!area.has_map_of(situation)) return false;
    Records& records = records_[area.level];
    const bool is_new_place = note_visit(moment);
    int credit =
        (is_new_place ? credit_for_a_new_place : 0) + (situation.stage > records.stage ? credit_for_a_record : 0);
    if (area.add(std::move(moment))) credit += credit_for_a_new_square;
    area.idle_ticks = std::max<std::int64_t>(area.idle_ticks - credit, 0);
    // A fight takes long and is sure to lead somewhere, so it comes before all else.
    if (area.is_in_a_fight()) area.idle_ticks = 0;
    records = {std::max(records.rank, area.rank), std::max(records.stage, situation.stage)};
    highest_rank_ = std::max(highest_rank_, area.rank);
    if (layouts_.insert(situation.layout).second) last_news_ = ticks_;
    return is_new_place;
}

void LevelSearch::note_steps(const Run& run) {
    using enum Playthrough::Outcome;
    const auto note = [&](const Step& step, int rank) {
        int& lowest = steps.try_emplace(step, rank).first->second;
        lowest = std::min(lowest, rank);
    };
    for (std::size_t i = 1; i < run.waypoints.size(); ++i) {
        const Waypoint &from = run.waypoints[i - 1], &to = run.waypoints[i];
        note({from.place, to.place, to.rank - from.rank}, from.rank);
        const auto guide = crew_.guides.find(level_of(from.place));
        if (guide == crew_.guides.end()) continue;
        RoomGuide& room = guide->second;
        if (level_of(to.place) == level_of(from.place)) {
            room.note_way(square_of(from.place), square_of(to.place), to.tick - from.tick);
        } else if (const std::optional<std::size_t> exit = room.exit_near(to.came_from, level_of(to.place))) {
            room.note_way(square_of(from.place), room.grid.square_at(to.came_from), to.tick - from.tick);
            room.goals[*exit].was_taken = true;
            const bool has_lived = run.outcome != died || to.tick < run.ticks - ticks_of_doom;
            if (has_lived && level_of(from.place) == run.area->level && from.rank == run.area->rank)
                run.area->note_exit(*exit);
        }
    }
    if (run.outcome == finished || run.outcome == died || run.outcome == restarted)
        note({.from = run.waypoints.back().place, .wins = run.outcome == finished}, run.waypoints.back().rank);
}

void LevelSearch::take_in(Run& run) {
    using enum Playthrough::Outcome;
    ticks_ += run.ticks;
    run.area->idle_ticks += run.ticks;
    const double best_before = run.area->archive.best().situation.worth;
    bool has_discovered = false;
    for (auto& [tick, moment] : run.kept) {
        moment.trail = run.trail.up_to(run.start.from->trail.ticks() + tick);
        has_discovered |= add(std::move(moment));
    }
    note_steps(run);
    has_died_ |= run.outcome == died;
    has_restarted_ |= run.outcome == restarted;
    if (run.outcome == finished && (!win || run.trail.ticks() < win->ticks())) win = run.trail;

    const bool has_gained = run.area->archive.best().situation.worth > best_before + 0.5;
    if (has_gained) last_news_ = ticks_;
    if (has_discovered) last_discovery_ = ticks_;
    run.area->note_run(run.start, run.ticks, has_gained, has_discovered);
}

// The areas that are least likely to be played give up their moments first, and then go altogether.
void LevelSearch::trim() {
    std::size_t bytes = 0;
    for (auto& [key, area] : areas_) {
        area.archive.trim(bytes_for_areas_);
        bytes += area.archive.bytes();
    }
    if (bytes <= bytes_for_areas_) return;
    std::vector<std::pair<double, AreaKey>> ranked;
    for (const auto& [key, area] : areas_) ranked.emplace_back(reluctance_for(area), key);
    std::ranges::sort(ranked, std::greater());
    for (const bool drops_areas : {false, true}) {
        for (std::size_t i = 0; i < ranked.size() && bytes > bytes_for_areas_ / 4 * 3; ++i) {
            Archive& archive = areas_.at(ranked[i].second).archive;
            bytes -= archive.bytes();
            if (drops_areas && i + 1 < ranked.size()) {
                areas_.erase(ranked[i].second);
                continue;
            }
            archive.trim(archive.bytes() / 4);
            bytes += archive.bytes();
        }
    }
}

void LevelSearch::play_round(Deadline deadline) {
    std::array<Run, Crew::size> runs;
    plan(runs);
    crew_.each([&](int index, Crew::Member& member) { play(runs[static_cast<std::size_t>(index)], member, deadline); });
    crew_.gather();
    for (Run& run : runs) take_in(run);
    for (const Run& run : runs) run.area->refine_if_stale();
    trim();
    std::ptrdiff_t reached = 0;
    for (const auto& [index, level] : crew_.known.levels)
        reached += std::count(level.reached.begin(), level.reached.end(), true);
    if (reached > std::exchange(objectives_reached_, reached)) last_discovery_ = ticks_;
}

// An area can be left out once a later chapter has come to its room, or a world would never be exhausted.
bool LevelSearch::is_exhausted() const {
    return std::ranges::all_of(areas_, [&](const auto& entry) {
        const SearchArea& area = entry.second;
        return area.is_exhausted() || area.rank < records_.at(area.level).rank;
    });
}

const Moment& LevelSearch::best() const {
    const auto progress = [](const auto& entry) {
        return std::pair(entry.second.rank, entry.second.archive.best().situation.worth);
    };
    return std::ranges::max_element(areas_, {}, progress)->second.archive.best();
}

std::vector<SharedMoment> LevelSearch::moments(std::optional<int> level) const {
    std::vector<SharedMoment> all;
    for (const auto& [key, area] : areas_) {
        if (level.value_or(area.level) != area.level) continue;
        for (const Archive::Cell& cell : area.archive.cells()) all.push_back(cell.moment);
    }
    if (all.empty() && level && first_moments.contains(*level)) all.push_back(first_moments.at(*level));
    return all;
}

std::size_t LevelSearch::moment_count() const {
    std::size_t count = 0;
    for (const auto& [key, area] : areas_) count += area.archive.cells().size();
    return count;
}

}  // namespace bestiary::tools
