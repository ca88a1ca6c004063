#include "bake/bundle/pixel_matches.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace bestiary::baker {
namespace {

class MatchFinder {
public:
    MatchFinder(std::span<const std::uint32_t> pixels, int literal_bits)
        : pixels_(pixels),
          literal_bits_(literal_bits),
          hash_bits_(std::clamp(static_cast<int>(std::bit_width(pixels.size())) - 1, 8, 22)),
          latest_(std::size_t{1} << hash_bits_),
          earlier_(pixels.size()) {}

    void add_picture(Size size, std::vector<PixelMatch>& matches) {
        width_ = static_cast<std::size_t>(size.width);
        end_ += width_ * static_cast<std::size_t>(size.height);
        std::size_t run_start = at_;
        while (at_ < end_) {
            const Candidate best = best_here();
            if (best.gain <= 0) {
                ++at_;
                continue;
            }
            matches.push_back({static_cast<std::uint32_t>(at_ - run_start), static_cast<std::uint32_t>(best.length),
                               static_cast<std::uint32_t>(best.distance)});
            if (best.distance != 1 && best.distance != width_) previous_distance_ = best.distance;
            for (run_start = at_ + best.length; ++at_ < run_start;) remember(at_);
        }
        if (run_start < end_) matches.push_back({static_cast<std::uint32_t>(end_ - run_start)});
    }

private:
    static constexpr std::size_t hashed_pixels = 8;
    static constexpr int max_tries = 16;
    // After this many searches with no good far copy, only every so many positions are searched.
    static constexpr std::size_t patience = 256, sparse_search_step = 8;
    // Estimates of what a copy costs, in bits. A far one also pays for the digits of its distance.
    static constexpr int near_cost = 9, far_cost = 15;

    struct Candidate {
        std::size_t distance = 0;
        std::size_t length = 0;
        std::int64_t gain = 0;  // The bits that it saves.
    };

    // It also remembers the present position.
    Candidate best_here() {
        Candidate best;
        for (const std::size_t distance : {std::size_t{1}, width_, previous_distance_}) {
            if (distance <= at_ && pixels_[at_] == pixels_[at_ - distance]) consider(distance, near_cost, best);
        }
        std::uint32_t found = remember(at_);
        if (found == 0) return best;
        // Far copies are rare in noisy art, where looking for them would take most of the time.
        ++searches_in_vain_;
        if (searches_in_vain_ > patience && searches_in_vain_ % sparse_search_step != 0) return best;
        for (int tries = 0; found != 0 && tries < max_tries && at_ + best.length < end_; ++tries) {
            const std::size_t distance = at_ - (found - 1);
            if (pixels_[at_ + best.length] == pixels_[at_ + best.length - distance])
                consider(distance, far_cost + static_cast<int>(std::bit_width(distance)), best);
            found = earlier_[found - 1];
        }
        if (best.gain > far_cost && best.distance > width_) searches_in_vain_ = 0;
        return best;
    }

    void consider(std::size_t distance, int cost, Candidate& best) const {
        std::int64_t gain = -cost;
        std::size_t next = at_;
        for (; next < end_ && pixels_[next] == pixels_[next - distance]; ++next) {
            const bool is_expected =
                pixels_[next] == pixels_[next - 1] || (next >= width_ && pixels_[next] == pixels_[next - width_]);
            gain += is_expected ? 1 : literal_bits_;
        }
        if (gain > best.gain) best = {distance, next - at_, gain};
    }

    // The middle of a plain stretch is left out, since it would fill the table with matches that a run does better.
    bool is_hashed(std::size_t at) const {
        return at + hashed_pixels <= pixels_.size() &&
               (pixels_[at] != pixels_[at + hashed_pixels - 1] || pixels_[at] != pixels_[at + hashed_pixels / 2]);
    }

    std::size_t hash_at(std::size_t at) const {
        std::uint64_t hash = 0;
        for (std::size_t i = 0; i < hashed_pixels; ++i) hash = std::rotl(hash, 11) + pixels_[at + i];
        return static_cast<std::size_t>(hash * 0x9E37'79B9'7F4A'7C15 >> (64 - hash_bits_));
    }

    // Adds a position to its chain, and returns the entry that was the latest there.
    std::uint32_t remember(std::size_t at) {
        if (!is_hashed(at)) return 0;
        return earlier_[at] = std::exchange(latest_[hash_at(at)], static_cast<std::uint32_t>(at + 1));
    }

    std::span<const std::uint32_t> pixels_;
    int literal_bits_;
    int hash_bits_;
    // Chains of the positions that have the same hash. Each entry is a position plus 1, or 0 at the end of a chain.
    std::vector<std::uint32_t> latest_;
    std::vector<std::uint32_t> earlier_;
    std::size_t at_ = 0;
    std::size_t end_ = 0;  // The end of the present picture.
    std::size_t width_ = 1;
    std::size_t previous_distance_ = 1;
    std::size_t searches_in_vain_ = 0;
};

}  // namespace

std::vector<PixelMatch> find_pixel_matches(std::span<const std::uint32_t> pixels, std::span<const Size> sizes,
                                           int literal_bits) {
    std::vector<PixelMatch> matches;
    MatchFinder finder(pixels, literal_bits);
    for (const Size size : sizes) finder.add_picture(size, matches);
    return matches;
}

}  // namespace bestiary::baker
