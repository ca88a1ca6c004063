#include "tools/explorer/traps.h"

#include <algorithm>

namespace bestiary::tools {
namespace {

using Suspect = std::shared_ptr<const Moment>;

constexpr std::size_t max_traps = 8;
constexpr std::size_t max_states_tried = 48;
constexpr std::int64_t least_patience = 600'000;
// A search with many coins to take never runs out of situations. It has failed all the same once it has taken this many
// times as long as a win does, with no news in its second half.
constexpr int wins_to_outlast = 10;
// One square can hold both a pit and the ledge above it, so a way out must lead this many squares away.
constexpr int squares_to_be_out = 4;

// Returns for each place whether runs have led from it, by any number of other places, to a win or a death.
std::vector<bool> places_with_a_way_out(const LevelSearch& level, std::uint32_t first_place) {
    std::vector<std::vector<std::uint32_t>> backward(level.onward.size());
    for (std::uint32_t from = 0; from < level.onward.size(); ++from) {
        for (const std::uint32_t to : level.onward[from]) backward[to].push_back(from);
    }
    std::vector<bool> is_safe = level.leads_out;
    // A level that cannot be finished is one finding, and not a trap at every step.
    if (!level.win) is_safe[first_place] = true;
    std::vector<std::uint32_t> open;
    for (std::uint32_t place = 0; place < is_safe.size(); ++place) {
        if (is_safe[place]) open.push_back(place);
    }
    while (!open.empty()) {
        const std::uint32_t place = open.back();
        open.pop_back();
        for (const std::uint32_t from : backward[place]) {
            if (!is_safe[from]) open.push_back(from);
            is_safe[from] = true;
        }
    }
    return is_safe;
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
          max_bytes_(max_bytes / 2) {}

    // The places that no run has got out of come first. Then come the states of the level, such as a key that was spent
    // on the wrong door, and then all other places. Last come the places as they are late in the level, when
    // nothing may be left to die of.
    std::vector<Suspect> run() {
        std::vector<Suspect> places;
        for (const Suspect& moment : level_.earliest) {
            if (moment && moment->bytes > 0) places.push_back(moment);
        }
        sort_by_length(places);
        for (const Suspect& suspect : places) {
            if (!is_safe_[suspect->situation.place]) try_out(suspect, true);
        }
        if (level_.win && !try_states(&Situation::layout)) try_states(&Situation::signature);
        for (const Suspect& suspect : places) {
            if (is_safe_[suspect->situation.place]) try_out(suspect, true);
        }
        for (const Suspect& suspect : furthest_in_each_place()) try_out(suspect, true);
        return traps_;
    }

private:
    static void sort_by_length(std::vector<Suspect>& moments) {
        std::ranges::stable_sort(moments, {}, [](const Suspect& moment) { return moment->trail.ticks(); });
    }

    // Returns the earliest moment of each of some states, as one of a Situation's hashes tells them apart. They are the
    // first few, and others at random.
    std::vector<Suspect> some_states(std::uint64_t Situation::* hash) {
        std::vector<Suspect> all, chosen;
        for (const Archive::Cell& cell : level_.archive.cells()) all.push_back(cell.moment);
        sort_by_length(all);
        std::set<std::uint64_t> seen;
        std::erase_if(all, [&](const Suspect& moment) {
            return is_explained_[moment->situation.place] || !seen.insert(moment->situation.*hash).second;
        });
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (i < max_states_tried / 2 || dice_.bits() % all.size() < max_states_tried / 2) chosen.push_back(all[i]);
        }
        return chosen;
    }

    // It stops at the first trap, since the states that follow from that one are traps too.
    bool try_states(std::uint64_t Situation::* hash) {
        return std::ranges::any_of(some_states(hash), [&](const Suspect& suspect) { return try_out(suspect, false); });
    }

    std::vector<Suspect> furthest_in_each_place() const {
        std::vector<Suspect> furthest(is_safe_.size());
        for (const Archive::Cell& cell : level_.archive.cells()) {
            Suspect& known = furthest[cell.moment->situation.place];
            if (!known || cell.moment->situation.stage > known->situation.stage) known = cell.moment;
        }
        std::erase(furthest, nullptr);
        return furthest;
    }

    bool has_got_away(const LevelSearch& search, std::uint32_t from) const {
        const int columns = crew_.first().grid.size.width;
        for (std::uint32_t place = 0; place < is_safe_.size(); ++place) {
            const auto a = static_cast<int>(place), b = static_cast<int>(from);
            const int apart = std::max(std::abs(a % columns - b % columns), std::abs(a / columns - b / columns));
            if (search.earliest[place] && is_safe_[place] &&
                (apart >= squares_to_be_out || place == crew_.start.situation.place))
                return true;
        }
        return false;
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

    // Returns true if the suspect is a trap. With `is_about_place`, getting back to a safe place clears it.
    bool try_out(const Suspect& suspect, bool is_about_place) {
        const std::uint32_t place = suspect->situation.place;
        if (is_explained_[place] || traps_.size() == max_traps || budget_.used() >= until_) return false;
        LevelSearch search(crew_, *suspect, dice_.bits(), max_bytes_);
        // Finishing from here may be as hard as it was from the start.
        const std::int64_t least = is_about_place ? 0 : 2 * ticks_to_win_;
        while ((!search.is_exhausted() || search.ticks() < least) && !has_failed(search)) {
            budget_.spend_on(search, "looking for traps");
            if (search.has_way_out() || (is_about_place && has_got_away(search, place))) return false;
            if (search.ticks() > 2 * patience() || budget_.used() >= until_) return false;
        }
        // A suspect that leads into a trap that is already known is the same finding.
        const auto places_in = [](const LevelSearch& one) {
            return std::ssize(one.earliest) - std::ranges::count(one.earliest, nullptr);
        };
        const bool is_confined = is_about_place || places_in(search) * 4 < places_in(level_);
        bool is_known = std::ranges::any_of(traps_, [&](const Suspect& trap) {
            return chebyshev_length(trap->at - suspect->at) <= 2 * crew_.first().grid.side;
        });
        for (std::size_t i = 0; i < is_explained_.size() && is_confined; ++i) {
            is_known = is_known || (is_explained_[i] && search.earliest[i]);
            is_explained_[i] = is_explained_[i] || search.earliest[i];
        }
        if (!is_known) traps_.push_back(suspect);
        return true;
    }

    Crew& crew_;
    const LevelSearch& level_;
    std::int64_t ticks_to_win_;
    int wins_timed_ = 1;
    const Budget& budget_;
    double until_;
    Dice dice_;
    std::size_t max_bytes_;  // For each of the two searches that can be under way at once.
    std::vector<bool> is_safe_ = places_with_a_way_out(level_, crew_.start.situation.place);
    std::vector<bool> is_explained_ =
        std::vector<bool>(is_safe_.size());  // The place is in a trap that has been found.
    std::vector<Suspect> traps_;
};

}  // namespace

std::vector<std::shared_ptr<const Moment>> find_traps(Crew& crew, const LevelSearch& level, std::int64_t ticks_to_win,
                                                      const Budget& budget, double until, std::uint64_t seed,
                                                      std::size_t max_bytes) {
    return TrapHunt(crew, level, ticks_to_win, budget, until, seed, max_bytes).run();
}

}  // namespace bestiary::tools
