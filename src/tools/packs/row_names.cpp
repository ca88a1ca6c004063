#include "tools/packs/row_names.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace bestiary::tools::packs {
namespace {

// How the figure changes over one row. Sizes are relative to the row's first frame.
struct RowMotion {
    double frames = 0;
    double change = 0;        // How unlike the first frame the others are on average, from 0 to 1.
    double reach = 0;         // How much further than at first the figure reaches to one side, in its own heights.
    double collapse = 0;      // How much of its height or its mass it has lost by the last frame, from 0 to 1.
    double flash = 0;         // The greatest change in its mean colour, from 0 to 1.
    double blink = 0;         // The same, but from the row's own first frame and not from the creature at rest.
    double stretch = 0;       // How far its top moves, in its own heights.
    double rise = 0;          // How far its feet leave the ground, in its own heights.
    bool is_at_rest = false;  // Whether it begins or ends much as the creature stands.
};

std::array<double, 3> mean_color(const Pose& pose) {
    std::array<double, 3> sum{};
    for (const Color pixel : pose.image.pixels) sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b};
    for (double& channel : sum) channel /= 255.0 * pose.mass;
    return sum;
}

RowMotion motion_of(const PoseLine& row, const Pose& usual) {
    const Pose& first = row.front();
    const double height = first.bounds.height;
    const std::array<double, 3> color = mean_color(usual), first_color = mean_color(first);
    RowMotion motion{.frames = static_cast<double>(row.size())};
    for (const Pose& pose : row) {
        const Rect from = first.bounds, to = pose.bounds;
        motion.change += (1 - likeness_in_place(first, pose)) / std::max(motion.frames - 1, 1.0);
        motion.reach =
            std::max({motion.reach, (from.x - to.x) / height, (to.x + to.width - from.x - from.width) / height});
        motion.stretch = std::max(motion.stretch, std::abs(from.y - to.y) / height);
        motion.rise = std::max(motion.rise, std::abs(from.y + from.height - to.y - to.height) / height);
        const std::array<double, 3> own = mean_color(pose);
        for (std::size_t i = 0; i < own.size(); ++i) {
            motion.flash = std::max(motion.flash, std::abs(own[i] - color[i]));
            motion.blink = std::max(motion.blink, std::abs(own[i] - first_color[i]));
        }
    }
    const Pose& last = row.back();
    motion.collapse = 1 - std::min(last.bounds.height / std::min(height, 1.0 * usual.bounds.height),
                                   1.0 * last.mass / std::min(first.mass, usual.mass));
    motion.is_at_rest = likeness({usual}, {first, last}) > 0.7;
    return motion;
}

}  // namespace

std::vector<std::string> guess_row_names(const std::vector<PoseLine>& rows) {
    if (rows.size() == 1) return {"walk"};
    std::vector<RowMotion> motions;
    for (const PoseLine& row : rows) motions.push_back(motion_of(row, rows.front().front()));
    std::vector<std::string> names(rows.size());
    // Gives the name to the free row with the highest score, unless none reaches `least`. `place` runs from 0 to 1.
    const auto assign = [&](const char* name, double least, const auto& score) {
        std::string* best = nullptr;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const double own = score(motions[i], 1.0 * i / (rows.size() - 1));
            if (names[i].empty() && own > least) std::tie(least, best) = std::pair(own, &names[i]);
        }
        if (best != nullptr) *best = name;
    };
    constexpr double any = -100;
    // Another clip stands in for a missing death, attack or hurt, so each of those needs evidence besides its place.
    if (rows.size() > 2)
        assign("die", 0.45, [](const RowMotion& row, double place) {
            return row.frames > 2 && row.collapse > 0.25 ? row.collapse + 0.3 * place : 0;
        });
    assign("idle", any, [](const RowMotion& row, double place) {
        return (place == 0 ? 0.3 : 0) - row.change - row.reach - row.stretch - 2 * row.flash - 0.2 * place -
               (row.frames < 2 && place > 0 ? 1 : 0);
    });
    assign("walk", any, [](const RowMotion& row, double place) {
        return 0.1 * std::min(row.frames, 6.0) - 1.5 * row.reach - 2 * row.flash - 0.5 * row.rise - 0.6 * place;
    });
    assign("attack", 0.1, [](const RowMotion& row, double place) {
        return row.frames < 3 || row.reach < 0.12 ? 0
                                                  : std::min(row.reach, 0.6) + 0.3 * row.change - 0.3 * place + 0.1 -
                                                        (row.flash > 0.2 && row.reach < 0.2 ? 1 : 0);
    });
    assign("hurt", 0.25, [](const RowMotion& row, double place) {
        const bool flinches = row.is_at_rest && row.frames <= 4 && row.reach < 0.3;
        if (row.frames > 5 || row.frames < 2 || !(row.flash > 0.25 || row.blink > 0.08 || flinches)) return 0.0;
        return 2 * row.flash + 0.3 * place - row.rise;
    });
    return names;
}

}  // namespace bestiary::tools::packs
