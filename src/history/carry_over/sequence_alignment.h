// Finds which items of an old sequence became which items of a new one, when runs of items were inserted or removed.
#pragma once

#include <functional>

#include "history/recording/renumbering.h"

namespace bestiary::history {

// What one run of inserted or removed items costs, whatever its length, in the units of `Similarity`. A run at either
// end costs a little less.
inline constexpr int alignment_gap_cost = 6;

// How much an old item and a new item, given by their indices, have in common. At least 0.
using Similarity = std::function<int(int old_index, int new_index)>;

// For each old item, its new index, or nothing if it was removed. The pairs keep their order, and have the highest
// total similarity less the cost of the gaps. Of equally good answers, it gives the one whose gaps come last.
recording::Places align_sequences(int old_count, int new_count, const Similarity& similarity);

// Each old item keeps its index, if the new sequence is long enough.
recording::Places same_indices(int old_count, int new_count);
// For each new item, its old index.
recording::Places inverse_of(const recording::Places& places, std::size_t new_count);

}  // namespace bestiary::history
