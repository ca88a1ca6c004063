// Each purpose has a few signs. Their weights come from a logistic regression on about a thousand animations of two
// hundred creatures whose artists had named them, and are rounded.
#include "tools/packs/motion.h"

#include <functional>
#include <span>

namespace bestiary::tools::packs {
namespace {

// The least, the greatest and the mean of one measure over a run of frames.
struct Extent {
    double least = 0;
    double most = 0;
    double mean = 0;

    double range() const { return most - least; }
};

template <typename Item, typename Measure>
Extent extent_of(std::span<const Item> items, Measure measure) {
    if (items.empty()) return {};
    Extent extent{std::invoke(measure, items[0]), std::invoke(measure, items[0])};
    for (const Item& item : items) {
        const double value = std::invoke(measure, item);
        extent = {std::min(extent.least, value), std::max(extent.most, value),
                  extent.mean + value / static_cast<double>(items.size())};
    }
    return extent;
}

// The frames that are being judged.
struct FrameRun {
    std::span<const Stance> stances;
    std::span<const Difference> steps;
    Difference seam;  // From the last frame back to the first.

    double frames() const { return static_cast<double>(stances.size()); }
    Extent of(auto measure) const { return extent_of(stances, measure); }
    Extent of_steps(double Difference::* measure) const { return extent_of(steps, measure); }
    Extent outline_from_rest() const {
        return of([](const Stance& stance) { return stance.from_rest.outline; });
    }
    // How far the figure has come back towards rest by the last frame.
    double recovery() const { return outline_from_rest().most - stances.back().from_rest.outline; }
    // By how much a repeat would jump more than the frames do.
    double break_in_loop() const { return seam.outline - of_steps(&Difference::outline).mean; }
};

// A creature at rest breathes, but keeps its feet, its place and its size.
double idle_evidence(const FrameRun& run) {
    const Extent mass = run.of(&Stance::mass);
    const double breathes = ramp(run.of(&Stance::drop).range(), 0, 0.02);
    const double is_long_enough = ramp(run.frames(), 2, 4);
    const double moves_legs = ramp(run.of_steps(&Difference::legs).mean, 0.05, 0.35);
    const double sways = ramp(run.of(&Stance::shift).range(), 0, 0.07);
    const double changes_size = ramp(mass.range() / mass.most, 0, 0.15);
    const double jerks = ramp(run.of_steps(&Difference::pixels).most, 0.45, 0.95);
    const double flashes = ramp(run.of(&Stance::recolouring).range(), 0.15, 0.8);
    return -2 + 3 * breathes + 2.5 * is_long_enough - 3 * moves_legs - 2 * sways - 2 * changes_size - 1.5 * jerks -
           3 * flashes;
}

// A walk is a loop of even steps, in which the legs move more than the body.
double walk_evidence(const FrameRun& run) {
    const Extent outline = run.of_steps(&Difference::outline);
    const double strides = ramp(run.of_steps(&Difference::legs).mean - outline.mean, -0.05, 0.2);
    const double is_long_enough = ramp(run.frames(), 3, 6);
    const double is_lively = ramp(run.of_steps(&Difference::pixels).mean, 0.1, 0.3);
    const double is_uneven = ramp(outline.range(), 0.2, 0.45) + ramp(run.outline_from_rest().range(), 0.1, 0.45);
    const double changes_colour = ramp(run.of(&Stance::recolouring).most, 0.05, 1);
    const double crouches = ramp(run.of(&Stance::drop).mean, 0, 0.15);
    const double leaps = ramp(run.of(&Stance::lift).range(), 0.15, 0.4);
    return -7 + 3 * strides + 3.5 * is_long_enough + 3.5 * is_lively - 2 * is_uneven - 3.5 * changes_colour -
           1.5 * crouches - 2 * leaps - ramp(run.break_in_loop(), 0, 0.2);
}

// An attack reaches out, often with a trail that makes the figure larger, and ends upright.
double attack_evidence(const FrameRun& run) {
    const Stance& last = run.stances.back();
    const double swings = ramp(std::max(run.of(&Stance::left).range(), run.of(&Stance::right).range()), 0, 1);
    const double reaches = ramp(run.of(&Stance::reach).most, 0.05, 0.45);
    const double has_trail = ramp(run.of(&Stance::mass).most, 1.05, 1.15);
    const double lunges = ramp(run.of(&Stance::shift).range(), 0, 0.2);
    const double ends_whole = ramp(last.mass, 0.3, 0.95);
    const double ends_elsewhere = ramp(last.from_rest.outline, 0.65, 0.95);
    const double stays_low = ramp(run.of(&Stance::drop).mean, 0.05, 0.25);
    return -8.3 + 2.5 * swings + 2 * reaches + 2 * has_trail + 2 * lunges + 3 * ends_whole + ramp(run.frames(), 2, 4) -
           2.5 * ends_elsewhere - 2.5 * stays_low;
}

// A creature that is hit flashes or flinches for a moment, and recovers.
double hurt_evidence(const FrameRun& run) {
    // A spell changes the colours too, but it adds to the figure.
    const auto flash = [](const Stance& stance) { return std::abs(stance.mass - 1) < 0.25 ? stance.recolouring : 0; };
    const auto width = [](const Stance& stance) { return stance.left + stance.right; };
    const double flashes = ramp(run.of(flash).most, 0.05, 0.8);
    const double jerks = ramp(run.of_steps(&Difference::pixels).most, 0.1, 0.65);
    const double recovers = ramp(run.recovery(), 0.1, 0.5);
    const double is_long = ramp(run.frames(), 2, 8);
    const double ends_elsewhere = ramp(run.seam.outline, 0, 0.9);
    const double swings = ramp(run.of(width).range(), 0.2, 0.5);
    return -3.2 + 5 * flashes + 4.5 * jerks + 2 * recovers - 6 * is_long - 2.5 * ends_elsewhere - 2.5 * swings;
}

// A creature that dies falls or fades, and stays so.
double death_evidence(const FrameRun& run) {
    const Stance& last = run.stances.back();
    const double ends_small = 1 - ramp(std::min(last.height, last.mass), 0.2, 1);
    const double ends_low = ramp(last.drop, 0, 0.4);
    const double is_transformed = ramp(run.outline_from_rest().range(), 0, 0.25);
    const double cannot_loop = ramp(run.break_in_loop(), 0.05, 0.25);
    return -8 + 4 * ends_small + 3.5 * ends_low + 4 * is_transformed + 2 * cannot_loop -
           1.5 * ramp(run.recovery(), 0, 0.1);
}

}  // namespace

Motion::Motion(PoseLine poses, const Pose& rest) : poses_(std::move(poses)) {
    const Rect from = rest.bounds;
    // A low, wide creature would seem to move wildly if only its height counted.
    const double unit = std::max(1.0 * from.height, 0.6 * from.width);
    const auto [rest_x, rest_y] = centre_of(rest);
    for (const Pose& pose : poses_) {
        const Rect to = pose.bounds;
        const auto [x, y] = centre_of(pose);
        stances_.push_back({.from_rest = difference_in_place(pose, rest),
                            .left = (from.x - to.x) / unit,
                            .right = (to.x + to.width - from.x - from.width) / unit,
                            .lift = (from.y + from.height - to.y - to.height) / unit,
                            .shift = (x - rest_x) / unit,
                            .drop = (y - rest_y) / unit,
                            .height = 1.0 * to.height / from.height,
                            .mass = 1.0 * pose.mass / rest.mass,
                            .recolouring = 1 - color_likeness(pose, rest)});
    }
    for (int i = 1; i < size(); ++i) steps_.push_back(between(i - 1, i));
}

std::array<double, 5> Motion::evidence(int first, int last) const {
    const auto steps = static_cast<std::size_t>(last - first);
    const FrameRun run{std::span(stances_).subspan(first, steps + 1), std::span(steps_).subspan(first, steps),
                       between(last, first)};
    return {idle_evidence(run), walk_evidence(run), attack_evidence(run), hurt_evidence(run), death_evidence(run)};
}

}  // namespace bestiary::tools::packs
