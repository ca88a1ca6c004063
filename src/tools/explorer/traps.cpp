#include "tools/explorer/traps.h"

#include <algorithm>
#include <climits>

namespace bestiary::tools {
namespace {

using Suspect = SharedMoment;
using StateHash = std::function<std::uint64_t(const Situation&)>;

constexpr std::size_t max_traps = 8;
constexpr std::size_t max_states_tried = 48;
constexpr int max_dead_ends_tried = 24;
constexpr std::int64_t ticks_to_clear_a_dead_end = 30'000;
constexpr std::int64_t least_patience = 600'000;
// A search with many coins to take never runs out of situations. It has failed all the same once it has taken this many
// times as long as a win does, with no news in its second half.
constexpr int wins_to_outlast = 10;
// One square can hold both a pit and the ledge above it, so a way out must lead this many squares away.
constexpr int squares_to_be_out = 4;

// Places that runs have got out of. Each has the lowest rank of a chapter that did so, since a pit that a double jump
// gets out of is a trap to a player who has none yet.
using SafePlaces = std::map<PlaceId, int>;

bool is_safe(const SafePlaces& places, PlaceId place, int rank) {
    const auto known = places.find(place);
    return known != places.end() && known->second <= rank;
}

// Returns the places from which runs have led, by any number of other places, to a win or, if that will do, to a death.
SafePlaces places_with_a_way_out(const LevelSearch& level, PlaceId first_place, bool death_will_do) {
    SafePlaces safe_ranks;
    std::multimap<PlaceId, std::pair<LevelSearch::Step, int>> steps_into;
    std::vector<PlaceId> open;
    const auto offer = [&](PlaceId place, int rank) {
        const auto [known, is_new] = safe_ranks.try_emplace(place, rank);
        if (is_new || rank < known->second) open.push_back(place);
        known->second = std::min(known->second, rank);
    };
    // A level that cannot be finished is one finding, and not a trap at every step.
    if (!level.win) offer(first_place, 0);
    for (const auto& [step, rank] : level.steps) {
        if (step.to)
            steps_into.emplace(*step.to, std::pair(step, rank));
        else if (step.wins || death_will_do)
            offer(step.from, rank);
    }
    for (std::size_t next = 0; next < open.size(); ++next) {
        const int needed = safe_ranks.at(open[next]);
        for (auto [entry, end] = steps_into.equal_range(open[next]); entry != end; ++entry) {
            const auto& [step, rank] = entry->second;
            offer(step.from, std::max(rank, needed - step.rank_gained));
        }
    }
    return safe_ranks;
}

class TrapHunt {
public:
    TrapHunt(Crew& crew, const LevelSearch& level, std::int64_t ticks_to_win, const Budget& budget, double until,
             std::uint64_t seed, std::size_t max_bytes)
        : crew_(crew),
          level_(level),
          ticks_to_win_(ticks_to_win),
          budget_(budget),
          until_(until),
          dice_(seed),
          max_bytes_(max_bytes / 3) {}

    // The places that no run has got out of come first, and those that only a death got it out of. Then come the states
    // of the level, such as a key that was spent on the wrong door, and then all other places. Last come the places as
    // they are late in the level, when nothing may be left to die of.
    std::vector<Trap> run() {
        std::vector<Suspect> places;
        for (const auto& [place, visited] : level_.visited) {
            if (visited.earliest->bytes > 0) places.push_back(visited.earliest);
        }
        sort_by_length(places);
        const auto safe = std::ranges::stable_partition(places, [&](const Suspect& one) {
            return !is_safe(safe_places_, one->situation.place, one->situation.chapter.rank);
        });
        try_places({places.begin(), safe.begin()}, 1);
        try_dead_ends([&](PlaceId place) { return !winning_places_.contains(place); });
        const auto chapter = [](const Situation& situation) { return situation.chapter.hash; };
        const bool is_world = crew_.levels().size() > 1;
        if (level_.win && !(is_world && try_states(chapter)) && !try_states(&Situation::layout))
            try_states(&Situation::signature);
        // A world has too many places to try every one that runs have got out of.
        const std::size_t stride = is_world ? 8 : 1;
        try_places({safe.begin(), safe.end()}, stride);
        try_places(furthest_in_each_place(), stride);
        try_dead_ends([&](PlaceId place) { return never_left_.contains(place); });
        return traps_;
    }

private:
    void try_places(const std::vector<Suspect>& suspects, std::size_t stride) {
        for (std::size_t i = 0; i < suspects.size(); i += stride) try_out(suspects[i], &safe_places_);
    }

    // An enemy in a pit is a way out only until it is beaten. So a short search first makes what progress it can there,
    // and its best moment is the suspect.
    void try_dead_ends(const std::function<bool(PlaceId)>& is_dead_end) {
        std::vector<Suspect> moments = level_.moments();
        for (int tries = 0; tries < max_dead_ends_tried; ++tries) {
            std::erase_if(moments, [&](const Suspect& one) {
                return !is_dead_end(one->situation.place) || explained_.contains(one->situation.place);
            });
            if (moments.empty() || budget_.used() >= until_) return;
            const Suspect from = dice_.one_of(moments);
            const PlaceId place = from->situation.place;
            LevelSearch search(crew_, *from, dice_.bits(), max_bytes_);
            while (!search.win && !has_got_away(search, place, winning_places_) &&
                   search.ticks() < ticks_to_clear_a_dead_end && budget_.used() < until_)
                budget_.spend_on(search, "looking for traps");
            if (has_got_away(search, place, winning_places_)) {
                winning_places_.try_emplace(place, from->situation.chapter.rank);
                never_left_.erase(place);
            } else if (!search.win && level_.first_moments.contains(level_of(search.best().situation.place))) {
                try_out(std::make_shared<const Moment>(search.best()), &winning_places_);
            }
        }
    }

    static void sort_by_length(std::vector<Suspect>& moments) {
        std::ranges::stable_sort(moments, {}, [](const Suspect& moment) { return moment->trail.ticks(); });
    }

    // Returns the earliest moment of each of some states, as one of a Situation's hashes tells them apart. They are the
    // first few, and others at random.
    std::vector<Suspect> some_states(const StateHash& hash_of_state) {
        std::vector<Suspect> all = level_.moments(), chosen;
        sort_by_length(all);
        std::set<std::uint64_t> seen;
        std::erase_if(all, [&](const Suspect& moment) {
            return explained_.contains(moment->situation.place) ||
                   !seen.insert(hash_of_state(moment->situation)).second;
        });
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (i < max_states_tried / 2 || dice_.bits() % all.size() < max_states_tried / 2) chosen.push_back(all[i]);
        }
        return chosen;
    }

    // It stops at the first trap, since the states that follow from that one are traps too.
    bool try_states(const StateHash& hash_of_state) {
        return std::ranges::any_of(some_states(hash_of_state),
                                   [&](const Suspect& suspect) { return try_out(suspect, nullptr); });
    }

    std::vector<Suspect> furthest_in_each_place() const {
        std::map<PlaceId, Suspect> by_place;
        const auto progress = [](const Suspect& one) {
            return std::pair(one->situation.chapter.rank, one->situation.stage);
        };
        for (const Suspect& moment : level_.moments()) {
            Suspect& known = by_place[moment->situation.place];
            if (!known || progress(moment) > progress(known)) known = moment;
        }
        std::vector<Suspect> furthest;
        for (const auto& [place, moment] : by_place) furthest.push_back(moment);
        return furthest;
    }

    int squares_between(PlaceId a, PlaceId b) const {
        if (level_of(a) != level_of(b)) return INT_MAX;
        return crew_.known.levels.at(level_of(a)).grid.squares_between(square_of(a), square_of(b));
    }

    bool has_got_away(const LevelSearch& search, PlaceId from, const SafePlaces& safe) const {
        return std::ranges::any_of(search.visited, [&](const auto& entry) {
            const auto& [place, visited] = entry;
            return is_safe(safe, place, visited.highest_rank) &&
                   (squares_between(place, from) >= squares_to_be_out || place == crew_.start.situation.place);
        });
    }

    std::int64_t patience() const { return std::max(least_patience, wins_to_outlast * ticks_to_win_); }

    bool has_failed(const LevelSearch& search) {
        const auto is_over = [&] {
            return search.ticks() > patience() && search.ticks_since_news() * 2 > search.ticks();
        };
        if (!level_.win || !is_over()) return false;
        // The first win may have been lucky, so the slowest of three sets the standard.
        for (; wins_timed_ < 3; ++wins_timed_) {
            LevelSearch again(crew_, crew_.start, dice_.bits(), max_bytes_);
            while (!again.win && budget_.used() < until_) budget_.spend_on(again, "looking for traps");
            ticks_to_win_ = std::max(ticks_to_win_, again.ticks());
        }
        return is_over() && budget_.used() < until_;
    }

    // Returns true if the suspect is a trap. If `safe` is given, getting back to one of those places clears it.
    bool try_out(const Suspect& suspect, const SafePlaces* safe) {
        const bool is_about_place = safe != nullptr;
        const PlaceId place = suspect->situation.place;
        if (explained_.contains(place) || traps_.size() == max_traps || budget_.used() >= until_) return false;
        LevelSearch search(crew_, *suspect, dice_.bits(), max_bytes_);
        // Finishing from here may be as hard as it was from the start.
        const std::int64_t least = is_about_place ? 0 : std::min(2 * ticks_to_win_, 2 * least_patience);
        while ((!search.is_exhausted() || search.ticks() < least) && !has_failed(search)) {
            budget_.spend_on(search, "looking for traps");
            if (search.has_way_out() || (is_about_place && has_got_away(search, place, *safe))) {
                if (is_about_place && !has_got_away(search, place, *safe)) never_left_.insert(place);
                int& safe_rank = safe_places_.try_emplace(place, INT_MAX).first->second;
                safe_rank = std::min(safe_rank, suspect->situation.chapter.rank);
                return false;
            }
            if (search.ticks() > 2 * patience() || budget_.used() >= until_) return false;
        }
        // A suspect that leads into a trap that is already known is the same finding.
        const bool is_confined = is_about_place || search.visited.size() * 4 < level_.visited.size();
        bool is_known = std::ranges::any_of(
            traps_, [&](const Trap& trap) { return squares_between(trap.moment->situation.place, place) <= 2; });
        for (const auto& [inside, visited] : search.visited)
            is_known |= is_confined && !explained_.insert(inside).second;
        if (is_known) return true;
        Trap& trap = traps_.emplace_back(Trap{suspect});
        for (const auto& [inside, visited] : search.visited) {
            if (is_confined) trap.places.push_back(inside);
        }
        return true;
    }

    Crew& crew_;
    const LevelSearch& level_;
    std::int64_t ticks_to_win_;
    int wins_timed_ = 1;
    const Budget& budget_;
    double until_;
    Dice dice_;
    std::size_t max_bytes_;  // For each of the three searches that can be under way at once.
    SafePlaces safe_places_ = places_with_a_way_out(level_, crew_.start.situation.place, true);
    SafePlaces winning_places_ = places_with_a_way_out(level_, crew_.start.situation.place, false);
    std::set<PlaceId> never_left_;  // The places whose suspects won or died without getting away.
    std::set<PlaceId> explained_;   // The places that are in a trap that has been found.
    std::vector<Trap> traps_;
};

}  // namespace

std::vector<Trap> find_traps(Crew& crew, const LevelSearch& level, std::int64_t ticks_to_win, const Budget& budget,
                             double until, std::uint64_t seed, std::size_t max_bytes) {
    return TrapHunt(crew, level, ticks_to_win, budget, until, seed, max_bytes).run();
}

}  // namespace bestiary::tools
