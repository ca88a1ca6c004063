#include "tools/explorer/search/search_area.h"

#include <algorithm>
#include <cmath>

namespace bestiary::tools {
namespace {

constexpr std::int64_t ticks_before_refining = 400'000;
constexpr std::int64_t ticks_to_exhaust = 40'000;
constexpr std::int64_t ticks_to_give_up_a_fight = 50'000;
constexpr int tries_to_exhaust = 3;

// Whether the level has things to push, or things that a rule counts.
bool has_puzzle_in(const Playthrough& play) {
    const auto is_present = [&](KindId kind) { return !play.sim().all(kind).empty(); };
    return std::ranges::any_of(play.mission.profile.pushable_kinds, is_present) ||
           std::ranges::any_of(play.mission.profile.tallies, is_present, &GameProfile::Tally::owner);
}

// Returns how many signatures get a moment each. A world has hundreds of areas, which must share the memory.
std::size_t max_states_in(const Playthrough& play) {
    return has_puzzle_in(play) ? 12'000 : play.sim().game->has_rooms ? 100 : 3000;
}

}  // namespace

SearchArea::SearchArea(const Playthrough& play, const Situation& first, RoomGuide* guide)
    : archive(play.grid.count(), max_states_in(play)),
      level(level_of(first.place)),
      rank(first.chapter.rank),
      profile_(play.mission.profile),
      guide_(guide),
      generation_(first.generation),
      has_puzzle_(has_puzzle_in(play)),
      attempts_(guide != nullptr ? guide->goals.size() : 0),
      has_square_(play.grid.count()),
      grid_(play.grid),
      scouts_sent_(play.grid.count()),
      can_scout_(play.avatar() && !play.sim().kind_of(*play.avatar()).is_platformer()) {
    // In a room, getting somewhere matters more than clearing it.
    if (guide != nullptr) yields_[static_cast<std::size_t>(Archive::Choice::furthest)] = 0.1;
    const std::vector<std::uint32_t>& origins = play.sim().creatures.origin;
    for (std::size_t i = 0; i < attempts_.size(); ++i) {
        const Goal& goal = guide->goals[i];
        attempts_[i].is_present = goal.is_opening() || std::ranges::any_of(play.sim().all(goal.kind), [&](Slot slot) {
                                      return origins[slot] == goal.origin;
                                  });
    }
}

// Each way of choosing gets a share that follows its recent success. Once the level is won, only new places matter.
Archive::Choice SearchArea::next_choice(Dice& dice, bool is_won) const {
    // A level that has few states and still resists is probably a puzzle.
    const bool is_puzzle = !is_won && (has_puzzle_ || ticks_ > ticks_before_refining) && archive.has_few_states();
    const std::array weights{is_won ? 0.05 : 0.12 + yields_[0], 0.05 + yields_[1], 0.03 + yields_[2],
                             is_puzzle ? 0.6 : 0.02};
    double roll = dice.fraction() * (weights[0] + weights[1] + weights[2] + weights[3]);
    std::size_t index = 0;
    while (index + 1 < weights.size() && roll >= weights[index]) roll -= weights[index++];
    return static_cast<Archive::Choice>(index);
}

// Returns about how many attempts a goal deserves before others come first.
double SearchArea::appeal_of(std::size_t goal, const Sightings& known, bool is_won) const {
    const Goal& wanted = guide_->goals[goal];
    if (!attempts_[goal].is_present) return 0;
    if (attempts_[goal].has_succeeded) return 0.2;
    if (wanted.is_opening() || wanted.was_taken) return 8;
    const bool is_unreached = profile_.role_of(wanted.kind).is_objective && !known.has_reached(level, wanted.origin);
    if (wanted.is_common) return is_unreached && is_won ? 4 : 0;
    return is_unreached ? 6 : 1.5;
}

bool SearchArea::is_in_a_fight() const { return boss_steps_ > 0 && ticks_ - last_blow_ < ticks_to_give_up_a_fight; }

bool SearchArea::has_errands(const Sightings& known, bool is_won) const {
    for (std::size_t goal = 0; goal < attempts_.size(); ++goal) {
        const double appeal = appeal_of(goal, known, is_won);
        if (appeal > 2 || (appeal > 1 && attempts_[goal].count < 2)) return true;
    }
    return false;
}

// It starts from the moment that is nearest to the goal, unless many attempts have failed there.
SearchArea::Start SearchArea::start_towards(std::size_t goal, Dice& dice) {
    constexpr double ticks_for_a_try = 40, ticks_for_a_point_of_fitness = 10, share_of_time_spent = 0.3, noise = 60;
    Attempts& attempts = attempts_[goal];
    attempts.by_square.resize(has_square_.size());
    Start start{.directions = std::make_shared<const Directions>(guide_->directions_to(goal, attempts.by_square))};
    double least = HUGE_VAL;
    for (const Archive::Cell& cell : archive.cells()) {
        const Situation& situation = cell.moment->situation;
        const std::size_t square = square_of(situation.place);
        const double cost = start.directions->ticks[square] + ticks_for_a_try * attempts.by_square[square] +
                            share_of_time_spent * static_cast<double>(cell.moment->trail.ticks()) -
                            ticks_for_a_point_of_fitness * situation.fitness;
        if (cost >= least) continue;
        const double shaken = cost + noise * dice.fraction();
        if (shaken >= least) continue;
        least = shaken;
        start.from = cell.moment;
    }
    ++attempts.count;
    ++attempts.by_square[square_of(start.from->situation.place)];
    return start;
}

// Returns a moment beside places that no run has seen, or null if there is none. The more such places a square has
// round it, the more scouts it sends.
std::shared_ptr<const Moment> SearchArea::moment_at_the_frontier(Dice& dice, const Sightings& known) {
    constexpr int reach = 2;
    constexpr double share_of_a_try_for_a_point = 0.02;
    std::vector<int> unseen(grid_.count());
    for (std::size_t square = 0; square < unseen.size(); ++square) {
        if (!known.is_worth_scouting(grid_.place_of(square))) continue;
        const Point at = grid_.column_and_row(square);
        for (int row = std::max(at.y - reach, 0); row <= std::min(at.y + reach, grid_.size.height - 1); ++row) {
            for (int column = std::max(at.x - reach, 0); column <= std::min(at.x + reach, grid_.size.width - 1);
                 ++column)
                ++unseen[static_cast<std::size_t>(row) * grid_.size.width + column];
        }
    }
    std::shared_ptr<const Moment> best;
    double least = HUGE_VAL;
    for (const Archive::Cell& cell : archive.cells()) {
        const Situation& situation = cell.moment->situation;
        const std::size_t square = square_of(situation.place);
        if (unseen[square] == 0) continue;
        const double tries = scouts_sent_[square] + 0.5 + dice.fraction() +
                             share_of_a_try_for_a_point * (archive.best().situation.worth - situation.worth);
        if (tries * tries / unseen[square] >= least) continue;
        least = tries * tries / unseen[square];
        best = cell.moment;
    }
    if (best) ++scouts_sent_[square_of(best->situation.place)];
    return best;
}

SearchArea::Start SearchArea::choose_start(Dice& dice, const Sightings& known, bool is_won) {
    if (is_in_a_fight() && dice.percent(70)) return {archive.choose(Archive::Choice::furthest, dice)};
    std::size_t best = 0;
    double most = 0;
    for (std::size_t goal = 0; goal < attempts_.size(); ++goal) {
        const double appeal = appeal_of(goal, known, is_won) / (attempts_[goal].count + 1);
        if (appeal <= most) continue;
        best = goal;
        most = appeal;
    }
    if (most > 0 && dice.fraction() < std::clamp(most * 3, 0.3, 0.9)) return start_towards(best, dice);
    if (can_scout_ && dice.fraction() < std::clamp(scouting_yield_, 0.03, 0.9)) {
        if (std::shared_ptr<const Moment> from = moment_at_the_frontier(dice, known))
            return {.from = from, .scouts = true};
    }
    const Archive::Choice choice = next_choice(dice, is_won);
    return {archive.choose(choice, dice), choice};
}

bool SearchArea::add(Moment moment) {
    const std::size_t square = square_of(moment.situation.place);
    if (guide_ != nullptr && moment.situation.boss_steps > boss_steps_) {
        boss_steps_ = moment.situation.boss_steps;
        last_blow_ = ticks_;
    }
    if (archive.add(std::move(moment))) last_new_cell_ = ticks_;
    const bool is_new = !has_square_[square];
    has_square_[square] = true;
    return is_new;
}

void SearchArea::note_run(const Start& start, int ticks, bool has_gained, bool has_discovered) {
    ticks_ += ticks;
    if (has_gained || has_discovered) last_gain_ = ticks_;
    // A scout that finds nothing to head for stops at once, and costs little.
    if (start.scouts)
        scouting_yield_ +=
            has_discovered ? (1 - scouting_yield_) / 8 : -scouting_yield_ * std::min(ticks + 20, 200) / 1600;
    if (start.directions || start.scouts) return;
    double& yield = yields_[static_cast<std::size_t>(start.choice)];
    yield += ((has_gained || (has_discovered && start.choice == Archive::Choice::rare_place) ? 2 : 0) - yield) / 64;
}

void SearchArea::refine_if_stale() {
    const bool is_stale = ticks_ - last_new_cell_ > ticks_to_exhaust / 8 || ticks_ - last_gain_ > ticks_before_refining;
    if (!is_stale || is_fully_refined_) return;
    is_fully_refined_ = !archive.refine();
    last_gain_ = last_new_cell_ = ticks_;
}

bool SearchArea::is_exhausted() const {
    return is_fully_refined_ && ticks_ - last_new_cell_ > ticks_to_exhaust &&
           ticks_ - last_new_cell_ > last_new_cell_ && ticks_ / 200 > tries_to_exhaust * std::ssize(archive.cells());
}

}  // namespace bestiary::tools
