// Holds the distinct situations that a search has reached, each with the best run that led there, and chooses which to
// go on from. This is the archive of Go-Explore (Ecoffet and others, arXiv 1901.10995).
#pragma once

#include <unordered_map>

#include "tools/explorer/search/playthrough.h"

namespace bestiary::tools {

class Archive {
public:
    // How a moment is chosen: for its progress, for a place that has seldom been tried, from some way back in case the
    // best runs have all made the same mistake, or for a signature that has seldom been tried, as a puzzle needs.
    enum class Choice : std::uint8_t { furthest, rare_place, earlier, rare_state };

    struct Cell {
        std::uint64_t key = 0;
        std::shared_ptr<const Moment> moment;
        int tries = 0;
        std::optional<std::size_t> state;  // An index into `state_tries_`.
    };

    // It keeps a moment for each of the first `max_states` signatures.
    Archive(std::size_t squares, std::size_t max_states) : place_tries_(squares), max_states_(max_states) {}

    // Whether `add` would keep a moment in this situation.
    bool wants(const Situation& situation) const;
    // Returns true if the situation is a new one.
    bool add(Moment moment);
    std::shared_ptr<const Moment> choose(Choice choice, Dice& dice);
    // Drops the least promising moments if they take more than this much memory.
    void trim(std::size_t max_bytes);
    // Tells more situations apart from now on. It returns false if all already are.
    bool refine();
    // Whether it has seen so few signatures that it keeps a moment for every one.
    bool has_few_states() const { return state_tries_.size() < max_states_; }

    const std::vector<Cell>& cells() const { return cells_; }
    const Moment& best() const { return *best_; }
    std::size_t bytes() const { return bytes_; }

private:
    std::uint64_t key_of(const Situation& situation) const;
    Cell& with_rarest_state();
    bool is_new_state(const Situation& situation) const;
    double promise_of(const Cell& cell) const;

    std::vector<Cell> cells_;
    std::unordered_map<std::uint64_t, std::size_t> index_;        // A dropped cell stays here, with no index.
    std::vector<int> place_tries_;                                // By square.
    std::unordered_map<std::uint64_t, std::size_t> state_index_;  // By signature: an index into `state_tries_`.
    std::vector<int> state_tries_;
    std::size_t max_states_;
    std::shared_ptr<const Moment> best_;
    std::size_t bytes_ = 0;
    // Situations of one place and stage are told apart by this many bits of their signatures. More bits let the search
    // solve a puzzle, but spread it over every order in which ten coins can be taken.
    int signature_bits_ = 1;
};

}  // namespace bestiary::tools
