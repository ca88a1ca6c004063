#include "tools/packs/clip_review.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/clip_names.h"
#include "tools/packs/plan_fitting.h"
#include "tools/packs/poses.h"

namespace bestiary::tools::packs {
namespace {

constexpr std::size_t max_reviewed_frames = 256;
constexpr double min_shared_colors = 0.35;
constexpr double min_color_likeness = 0.5;
constexpr int max_mass_ratio = 3;

bool is_blank(const Direction& direction) {
    return std::ranges::all_of(direction.frames,
                               [](const Frame& frame) { return frame.body.picture == PictureId::none; });
}

// Returns the frames of the clip's side view that are not blank.
PoseLine drawn_poses(const Clip& clip, const AtlasBuilder& atlas, int step) {
    PoseLine poses;
    for (const Frame& frame : nearest_direction(clip, {}).frames) {
        const Image image = picture_of_frame(frame, atlas);
        if (Pose pose = pose_of(image, bounds_of(image), step); pose.mass > 0) poses.push_back(std::move(pose));
        if (poses.size() == max_reviewed_frames) break;
    }
    return poses;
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
    if (purpose > Purpose::walk) return {};
    if (!std::ranges::all_of(poses, has_colors) || !std::ranges::all_of(poses, has_size))
        return "seems to change into another figure midway";
    const auto is_turned = [&](const Pose& pose) { return mirroring({poses[0]}, {pose}) > 0.4; };
    return std::ranges::any_of(poses, is_turned) ? "changes direction midway" : "";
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
    const int step = pose_step(sprite.figure);
    const PoseLine resting = drawn_poses(sprite.clips[fallback_clip_for(sprite, "idle")], atlas, step);
    for (std::size_t i = 0; i < std::size(purpose_names) && !resting.empty(); ++i) {
        const std::optional<std::size_t> index = find_clip(sprite, purpose_names[i]);
        const PoseLine poses = index ? drawn_poses(sprite.clips[*index], atlas, step) : PoseLine();
        const std::string_view oddity = poses.empty() ? "" : oddity_of(poses, resting[0], static_cast<Purpose>(i));
        if (oddity.empty()) continue;
        const std::string& name = sprite.clips[*index].name;
        doubts.push_back(fmt::format(
            R"(the clip "{}", which is played as {}, {}; if it looks wrong in the contact sheet, change the `frames` of clips.{}, or remove that clip)",
            name, purpose_names[i], oddity, toml_key(name)));
    }
    return doubts;
}

}  // namespace bestiary::tools::packs
