// Finds which items of an old sequence became which items of a new one, when runs of items were inserted or removed.
#pragma once

#include <functional>

#include "history/recording/renumbering.h"

namespace bestiary::history {

// The cost of one run of inserted or removed items, whatever its length, in the units of `Similarity`. A run at either
// end costs a little less.
inline constexpr int alignment_gap_cost = 6;

// Returns how much an old item and a new item have in common, which is at least 0.
using Similarity = std::function<int(int old_index, int new_index)>;

// Pairs old items with new ones, as a diff does. The pairs keep their order, and have the highest total similarity
// minus the cost of the gaps. Among equally good answers, it returns the one whose gaps come last. For long sequences
// it considers only pairs whose indices are fairly close, and if even that is too much work it returns `same_indices`.
IndexMap align_sequences(int old_count, int new_count, const Similarity& similarity);

// Pairs each old item with the new item at the same index, if there is one.
IndexMap same_indices(int old_count, int new_count);
// Returns an item's key for `pair_equal_keys`, or nothing if the item must not be paired.
using KeyOfItem = std::function<std::optional<std::uint64_t>(std::size_t index)>;

// Adds to `matches`: each old item that has no pair yet gets the first new item that has none and has the same key.
void pair_equal_keys(IndexMap& matches, std::size_t new_count, const KeyOfItem& old_key, const KeyOfItem& new_key);

// Returns each new item's old index, or nothing for an item that has no pair.
IndexMap inverse_of(const IndexMap& matches, std::size_t new_count);

}  // namespace bestiary::history
