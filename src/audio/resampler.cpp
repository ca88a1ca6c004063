#include "audio/resampler.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bestiary::audio {
namespace {

constexpr int zero_crossings = 12;  // On each side of the filter's centre.
constexpr int entries_per_crossing = 1024;
constexpr double max_stretch = 4;  // This bounds the work for each frame of output.

// One side of a sinc under a Blackman window. Zeros follow it, for the frames at the very edge of the filter's reach.
using SincTable = std::array<float, (zero_crossings + 2) * entries_per_crossing>;

const SincTable& sinc_table() {
    static SincTable table{};
    [[maybe_unused]] static const bool is_filled = [] {
        constexpr double pi = 3.14159265358979323846;
        table[0] = 1;
        for (int i = 1; i < zero_crossings * entries_per_crossing; ++i) {
            const double x = pi * i / entries_per_crossing, cosine = std::cos(x / zero_crossings);
            table[i] = static_cast<float>(std::sin(x) / x * (0.34 + 0.5 * cosine + 0.16 * cosine * cosine));
        }
        return true;
    }();
    return table;
}

}  // namespace

Resampler::Resampler(SoundStream& stream, double step)
    : stream_(stream),
      step_(step),
      stretch_(static_cast<float>(std::clamp(step, 1.0, max_stretch))),
      reach_(static_cast<std::size_t>(std::ceil(zero_crossings * stretch_))),
      input_(2 * reach_),
      position_(static_cast<double>(reach_)) {}

void Resampler::refill() {
    constexpr std::size_t block = 256;
    while (static_cast<std::size_t>(position_) + reach_ >= input_.size() / 2) {
        const std::size_t held = input_.size() / 2, used = std::min(static_cast<std::size_t>(position_) - reach_, held);
        input_.erase(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(2 * used));
        input_.resize(input_.size() + 2 * block);
        position_ -= static_cast<double>(used);
        if (end_) {
            *end_ -= static_cast<double>(used);
        } else if (const std::size_t got = stream_.read(&input_[2 * (held - used)], block); got < block) {
            end_ = static_cast<double>(held - used + got);
        }
    }
}

std::size_t Resampler::read(float* samples, std::size_t frames) {
    if (step_ == 1) return stream_.read(samples, frames);
    const SincTable& table = sinc_table();
    const float entries_per_frame = entries_per_crossing / stretch_;
    for (std::size_t done = 0; done < frames; ++done, position_ += step_) {
        refill();
        if (end_ && position_ >= *end_) return done;
        const auto before = static_cast<std::size_t>(position_);
        const auto fraction = static_cast<float>(position_ - static_cast<double>(before));
        // The filter is applied outward, to one earlier and one later frame at a time.
        const float *earlier = &input_[2 * before], *later = earlier + 2;
        float to_earlier = fraction * entries_per_frame + 0.5F, to_later = (1 - fraction) * entries_per_frame + 0.5F;
        float left = 0, right = 0;
        for (std::size_t i = 0; i < reach_; ++i, earlier -= 2, later += 2) {
            const float earlier_weight = table[static_cast<int>(to_earlier)];
            const float later_weight = table[static_cast<int>(to_later)];
            left += earlier[0] * earlier_weight + later[0] * later_weight;
            right += earlier[1] * earlier_weight + later[1] * later_weight;
            to_earlier += entries_per_frame;
            to_later += entries_per_frame;
        }
        samples[2 * done] = left / stretch_;
        samples[2 * done + 1] = right / stretch_;
    }
    return frames;
}

}  // namespace bestiary::audio
