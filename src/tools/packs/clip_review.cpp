#include "tools/packs/clip_review.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/clip_names.h"
#include "tools/packs/frame_grid.h"
#include "tools/packs/motion.h"
#include "tools/packs/plan_fitting.h"

namespace bestiary::tools::packs {
namespace {

constexpr double min_shared_colors = 0.35;
constexpr double min_color_likeness = 0.5;
constexpr int max_mass_ratio = 3;

bool is_blank(const Direction& direction) {
    return std::ranges::all_of(direction.frames,
                               [](const Frame& frame) { return frame.body.picture == PictureId::none; });
}

// Returns what is odd about a played clip, or nothing. A weapon, a spell or a fall changes some frames of a clip
// greatly, so it is odd only if none is like `rest`.
std::string_view oddity_of(const PoseLine& poses, const Pose& rest, Purpose purpose) {
    const auto has_colors = [&](const Pose& pose) {
        return std::max(shared_colors(pose, rest), shared_colors(rest, pose)) >= min_shared_colors;
    };
    const auto has_size = [&](const Pose& pose) {
        return pose.mass <= max_mass_ratio * rest.mass && rest.mass <= max_mass_ratio * pose.mass;
    };
    // A creature that is hit often flashes, but keeps its outline.
    const auto is_flash = [&](const Pose& pose) {
        return purpose >= Purpose::hurt && 4 * std::abs(pose.mass - rest.mass) < rest.mass;
    };
    const auto has_proportions = [&](const Pose& pose) { return color_likeness(pose, rest) >= min_color_likeness; };
    if (std::ranges::none_of(poses, has_size)) return "is of a very different size from the creature at rest";
    if (std::ranges::none_of(poses, has_proportions) && std::ranges::none_of(poses, is_flash))
        return "has other colours than the creature at rest";
    if (has_mirrored_halves(poses) || !strip_directions_of(poses).empty()) return "changes direction midway";
    const auto is_like_rest = [&](const Pose& pose) { return mirroring({rest}, {pose}) < 0.1; };
    if (mirroring({rest}, {poses[0]}) > 0.3 && std::ranges::none_of(poses, is_like_rest))
        return "faces the other way from the creature at rest";
    if (purpose > Purpose::walk) return {};
    if (!std::ranges::all_of(poses, has_colors) || !std::ranges::all_of(poses, has_size))
        return "seems to change into another figure midway";
    const auto is_turned = [&](const Pose& pose) { return mirroring({poses[0]}, {pose}) > 0.4; };
    const auto middle = poses.begin() + std::ssize(poses) / 2;
    const bool has_two_views = poses.size() > 4 && are_two_views({poses.begin(), middle}, {middle, poses.end()});
    return has_two_views || std::ranges::any_of(poses, is_turned) ? "changes direction midway" : "";
}

// Whether the figure creeps one way, and so jumps back when the clip repeats. A frame size that is a little off does
// that.
bool drifts(const Motion& motion) {
    double travelled = 0;
    for (int i = 1; i < motion.size(); ++i) travelled += std::abs(motion.stance(i).shift - motion.stance(i - 1).shift);
    const double gained = std::abs(motion.stance(motion.size() - 1).shift - motion.stance(0).shift);
    return motion.size() > 2 && gained > 0.25 && gained > 0.8 * travelled;
}

// Returns another clip that is a part of the same animation as `name`, or null.
const Clip* other_part_of(const Sprite& sprite, const std::string& name) {
    const std::optional<ClipPart> own = part_named(name);
    const auto other = std::ranges::find_if(sprite.clips, [&](const Clip& clip) {
        const std::optional<ClipPart> part = part_named(clip.name);
        return own && part && part->whole == own->whole && part->stage != own->stage;
    });
    return other == sprite.clips.end() ? nullptr : &*other;
}

// Returns what suggests that a played clip is cut or placed wrongly, and the key that would mend it, or else nothing.
std::pair<std::string_view, std::string_view> misfit_of(const PoseLine& poses, const Motion& motion, Purpose purpose) {
    const auto is_crowded = [](const Pose& pose) {
        const Size size{pose.image.width, pose.image.height};
        return has_crowded_cells(pose.image, SheetGrid(size, size));
    };
    if (purpose != Purpose::die && 2 * std::ranges::count_if(poses, is_crowded) > std::ssize(poses))
        return {"a frame seems to hold several figures", "frame"};
    double least_change = 1, least_shift = motion.stance(0).shift, most_shift = least_shift;
    for (int i = 0; i < motion.size(); ++i) {
        least_change = std::min(least_change, motion.stance(i).from_rest.outline);
        least_shift = std::min(least_shift, motion.stance(i).shift);
        most_shift = std::max(most_shift, motion.stance(i).shift);
    }
    if (purpose <= Purpose::walk && (most_shift - least_shift > 0.6 || drifts(motion)))
        return {"the figure slides sideways", "frame"};
    if (purpose != Purpose::die && least_change > 0.92) return {"the figure is never where it stands at rest", "pivot"};
    if (purpose > Purpose::walk) return {};
    const std::array evidence = motion.evidence();
    if (std::max(evidence[static_cast<int>(Purpose::attack)], evidence[static_cast<int>(Purpose::die)]) > 3 &&
        std::max(evidence[static_cast<int>(Purpose::idle)], evidence[static_cast<int>(Purpose::walk)]) < -2)
        return {"the figure seems to strike or to fall", "frames"};
    return {};
}

}  // namespace

std::vector<std::string> review_clips(const Sprite& sprite, const AtlasBuilder& atlas, const Problems& said) {
    std::vector<std::string> doubts;
    for (const Clip& clip : sprite.clips) {
        const auto is_about_clip = [&](const Problem& problem) {
            return problem.message.find(fmt::format(R"("{}" are blank)", clip.name)) != std::string::npos;
        };
        if (std::ranges::any_of(clip.directions, is_blank) && std::ranges::none_of(said, is_about_clip))
            doubts.push_back(fmt::format(R"(the clip "{}" is blank; give it other frames, or set clips.{} = false)",
                                         clip.name, toml_key(clip.name)));
    }
    const PoseLine resting = poses_of_clip(sprite, fallback_clip_for(sprite, "idle"), atlas);
    for (std::size_t i = 0; i < std::size(purpose_names) && !resting.empty(); ++i) {
        const std::optional<std::size_t> index = find_clip(sprite, purpose_names[i]);
        const PoseLine poses = index ? poses_of_clip(sprite, *index, atlas) : PoseLine();
        if (poses.empty()) continue;
        const std::string& name = sprite.clips[*index].name;
        if (const Clip* other = other_part_of(sprite, name)) {
            doubts.push_back(fmt::format(
                R"(the clip "{0}", which is played as {1}, is only one part of an animation, and "{2}" is another; to play a different part, give it the name `clips.{1}`)",
                name, purpose_names[i], other->name));
        }
        const Motion motion(poses, resting[0]);
        if (const auto [fault, key] = misfit_of(poses, motion, static_cast<Purpose>(i)); !fault.empty()) {
            doubts.push_back(fmt::format(
                R"(in the clip "{}", which is played as {}, {}; if it looks wrong in the contact sheet, change the `{}` of clips.{})",
                name, purpose_names[i], fault, key, toml_key(name)));
        }
        const std::string_view oddity = oddity_of(poses, resting[0], static_cast<Purpose>(i));
        if (oddity.empty()) continue;
        doubts.push_back(fmt::format(
            R"(the clip "{}", which is played as {}, {}; if it looks wrong in the contact sheet, change the `frames` of clips.{}, or remove that clip)",
            name, purpose_names[i], oddity, toml_key(name)));
    }
    return doubts;
}

}  // namespace bestiary::tools::packs
