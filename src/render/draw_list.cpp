// Sorts a draw list with a radix sort.
#include <bestiary/draw_list.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <tuple>
#include <utility>

namespace bestiary {

namespace {

struct SortEntry {
    std::uint64_t key;
    std::uint32_t quad;  // An index into the unsorted list.
};

// Packs the layer and the depth into one unsigned integer that sorts in the same order.
std::uint64_t sort_key(const Quad& quad) {
    constexpr std::uint32_t sign = 0x8000'0000;
    std::uint32_t bits = 0;
    if (!std::isnan(quad.depth)) std::memcpy(&bits, &quad.depth, sizeof bits);
    const std::uint32_t depth = (bits & sign) != 0 ? sign - (bits & ~sign) : sign + bits;
    return std::uint64_t{static_cast<std::uint32_t>(quad.layer) ^ sign} << 32 | depth;
}

// Does one stable pass of the radix sort, on the byte of the key at `shift` bits.
void sort_by_byte(const std::vector<SortEntry>& from, std::vector<SortEntry>& to, int shift) {
    std::array<std::uint32_t, 256> next{};
    for (const SortEntry& entry : from) ++next[(entry.key >> shift) & 255];
    std::uint32_t total = 0;
    for (std::uint32_t& slot : next) total += std::exchange(slot, total);
    for (const SortEntry& entry : from) to[next[(entry.key >> shift) & 255]++] = entry;
}

}  // namespace

void DrawList::sort() {
    // A NaN depth counts as out of order here, and is left to the radix sort.
    const auto is_out_of_order = [](const Quad& a, const Quad& b) {
        return a.layer == b.layer ? !(a.depth <= b.depth) : a.layer > b.layer;
    };
    // Each thread reuses its buffers from call to call, so that sorting a frame does not allocate.
    thread_local std::tuple<std::vector<SortEntry>, std::vector<SortEntry>, std::vector<Quad>> buffers;
    auto& [entries, spare_entries, spare_quads] = buffers;
    entries.resize(quads.size());
    spare_entries.resize(quads.size());
    spare_quads.reserve(quads.capacity());
    if (std::adjacent_find(quads.begin(), quads.end(), is_out_of_order) == quads.end()) return;

    std::uint64_t varying_bits = 0;
    std::uint64_t previous = sort_key(quads.front());
    for (std::uint32_t index = 0; index < quads.size(); ++index) {
        const std::uint64_t key = sort_key(quads[index]);
        entries[index] = {key, index};
        varying_bits |= previous ^ key;
        previous = key;
    }

    for (int shift = 0; shift < 64; shift += 8) {
        // A byte that is the same in every key needs no pass.
        if (((varying_bits >> shift) & 255) == 0) continue;
        sort_by_byte(entries, spare_entries, shift);
        entries.swap(spare_entries);
    }
    spare_quads.clear();
    for (const auto& entry : entries) spare_quads.push_back(quads[entry.quad]);
    quads.swap(spare_quads);
}

}  // namespace bestiary
