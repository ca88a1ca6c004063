#include "tools/explorer/search/archive.h"

#include <algorithm>
#include <cmath>

namespace bestiary::tools {
namespace {

constexpr std::size_t no_cell = SIZE_MAX;
constexpr std::size_t max_cells = 20'000;
constexpr int max_signature_bits = 31;
constexpr double worth_a_replacement = 0.05;
constexpr double cost_of_a_try = 1;

}  // namespace

std::uint64_t Archive::key_of(const Situation& situation) const {
    const std::uint64_t variant = scramble(situation.signature) >> (64 - signature_bits_);
    return scramble(scramble(std::uint64_t{situation.place} << 32 | static_cast<std::uint32_t>(situation.stage)) +
                    variant);
}

bool Archive::is_new_state(const Situation& situation) const {
    return has_few_states() && !state_index_.contains(situation.signature);
}

bool Archive::wants(const Situation& situation) const {
    if (is_new_state(situation)) return true;
    const auto known = index_.find(key_of(situation));
    if (known == index_.end()) return true;
    const Moment& rival = known->second == no_cell ? *best_ : *cells_[known->second].moment;
    return situation.worth > rival.situation.worth + worth_a_replacement;
}

bool Archive::add(Moment moment) {
    if (!wants(moment.situation)) return false;
    std::uint64_t key = key_of(moment.situation);
    if (is_new_state(moment.situation)) {
        state_index_[moment.situation.signature] = state_tries_.size();
        state_tries_.push_back(0);
        if (index_.contains(key)) key = moment.situation.signature;
    }
    const auto [entry, is_new] = index_.try_emplace(key, no_cell);
    if (entry->second == no_cell) {
        entry->second = cells_.size();
        cells_.push_back({key});
    }
    Cell& cell = cells_[entry->second];
    if (cell.moment) {
        bytes_ -= cell.moment->bytes;
        // A run that is only a little quicker has the same prospects as the one that it replaces.
        if (moment.situation.worth > cell.moment->situation.worth + 1) cell.tries = 0;
    }
    bytes_ += moment.bytes;
    const auto state = state_index_.find(moment.situation.signature);
    cell.state = state == state_index_.end() ? std::nullopt : std::optional(state->second);
    cell.moment = std::make_shared<const Moment>(std::move(moment));
    if (!best_ || cell.moment->situation.worth > best_->situation.worth) best_ = cell.moment;
    return is_new;
}

double Archive::promise_of(const Cell& cell) const { return cell.moment->situation.worth - cost_of_a_try * cell.tries; }

// It takes the shortest run among those whose signature has had the fewest tries. A signature that is one step nearer
// to solving a puzzle gets twice as many.
Archive::Cell& Archive::with_rarest_state() {
    constexpr int widest_gap = 30;
    Cell* best = &cells_.front();
    std::tuple<std::int64_t, int, std::int64_t> least{INT64_MAX, 0, 0};
    for (Cell& cell : cells_) {
        if (!cell.state) continue;
        const std::int64_t tries = state_tries_[*cell.state] + 1;
        if (tries > std::get<0>(least)) continue;
        const std::tuple rank(tries << std::min(cell.moment->situation.gap, widest_gap), cell.tries,
                              cell.moment->trail.ticks());
        if (rank >= least) continue;
        best = &cell;
        least = rank;
    }
    ++best->tries;
    if (best->state) ++state_tries_[*best->state];
    return *best;
}

std::shared_ptr<const Moment> Archive::choose(Choice choice, Dice& dice) {
    if (choice == Choice::rare_state) return with_rarest_state().moment;
    std::optional<std::uint32_t> place;
    double ceiling = best_->situation.worth;
    if (choice == Choice::earlier) {
        const double back = dice.fraction();
        ceiling -= (ceiling - cells_.front().moment->situation.worth) * back * back * back + 4;
    } else if (choice == Choice::rare_place) {
        double least = 0;
        for (const Cell& cell : cells_) {
            const std::uint32_t here = cell.moment->situation.place;
            // Every cell of a place must give the same rank, or a place with many would be favoured.
            const double rank =
                (place_tries_[square_of(here)] + 1) *
                (1 + Dice(here + static_cast<std::uint64_t>(place_tries_[square_of(here)]) * 65'537).fraction());
            if (place && rank >= least) continue;
            place = here;
            least = rank;
        }
    }
    Cell* best = &cells_.front();
    double most = -HUGE_VAL;
    for (Cell& cell : cells_) {
        const Situation& situation = cell.moment->situation;
        if ((place && situation.place != *place) || (choice == Choice::earlier && situation.worth > ceiling)) continue;
        constexpr double noise = 3;
        if (promise_of(cell) + noise <= most) continue;
        const double promise = promise_of(cell) + noise * dice.fraction();
        if (promise <= most) continue;
        best = &cell;
        most = promise;
    }
    ++best->tries;
    ++place_tries_[square_of(best->moment->situation.place)];
    return best->moment;
}

// The first cell and the most promising one of each place go last, so that no place is forgotten while there is room.
void Archive::trim(std::size_t max_bytes) {
    if (bytes_ <= max_bytes && cells_.size() <= max_cells) return;
    std::vector<const Cell*> best_of_place(place_tries_.size());
    for (const Cell& cell : cells_) {
        const Cell*& best = best_of_place[square_of(cell.moment->situation.place)];
        if (best == nullptr || promise_of(cell) > promise_of(*best)) best = &cell;
    }
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 1; i < cells_.size(); ++i) {
        constexpr double bonus_for_a_place = 200;
        const bool is_best = best_of_place[square_of(cells_[i].moment->situation.place)] == &cells_[i];
        ranked.emplace_back(promise_of(cells_[i]) + (is_best ? bonus_for_a_place : 0), i);
    }
    std::ranges::sort(ranked);
    std::size_t count = cells_.size();
    for (const auto& [rank, i] : ranked) {
        if ((bytes_ <= max_bytes / 4 * 3 && count <= max_cells / 4 * 3) || count <= 2) break;
        --count;
        bytes_ -= cells_[i].moment->bytes;
        index_[cells_[i].key] = no_cell;
        cells_[i].moment = nullptr;
    }
    std::erase_if(cells_, [](const Cell& cell) { return !cell.moment; });
    if (index_.size() > 16 * max_cells) index_.clear();
    for (std::size_t i = 0; i < cells_.size(); ++i) index_[cells_[i].key] = i;
}

bool Archive::refine() {
    if (signature_bits_ == max_signature_bits) return false;
    signature_bits_ = signature_bits_ < 5 ? signature_bits_ + 2 : max_signature_bits;
    index_.clear();
    for (std::size_t i = 0; i < cells_.size(); ++i) index_[cells_[i].key = key_of(cells_[i].moment->situation)] = i;
    return true;
}

}  // namespace bestiary::tools
