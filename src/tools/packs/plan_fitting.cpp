#include "tools/packs/plan_fitting.h"

#include <algorithm>

#include <fmt/core.h>

#include "bake/sprite/clip_directions.h"
#include "bake/toml_string.h"
#include "model/clip_names.h"

namespace bestiary::tools::packs {
namespace {

// A longer clip was drawn to be played faster than the default of ten frames a second.
constexpr int max_slow_frames = 12;

const DraftDirection& side_view(const DraftClip& clip) {
    return *std::ranges::find(clip.directions, drawn_nearest_right(clip), &DraftDirection::angle);
}

Size cell_size(const DraftFrame& frame) { return {frame.origin.area.width, frame.origin.area.height}; }

bool has_one_size(const DraftDirection& direction) {
    return std::ranges::all_of(
        direction.frames, [&](const DraftFrame& frame) { return cell_size(frame) == cell_size(direction.frames[0]); });
}

class PlanFitter {
public:
    PlanFitter(const DraftSprite& draft, const AtlasBuilder& atlas, SpritePlan& plan)
        : draft_(draft), atlas_(atlas), plan_(plan) {
        for (const DraftClip& clip : draft.clips) names_.clips.push_back({.name = clip.name});
        resting_ = &draft.clips[fallback_clip_for(names_, "idle")];
    }

    void fit() {
        if (!plan_.has_own_pivots) set_pivots();
        if (plan_.has_own_times) return;
        for (PlannedClip& clip : plan_.clips) {
            const DraftDirection* own = direction_of(clip);
            const std::size_t frames = own != nullptr ? own->frames.size() : 0;
            if (frames > max_slow_frames)
                clip.keys.push_back({"fps", std::to_string(std::min<std::size_t>(frames, 30))});
        }
    }

private:
    const DraftDirection* direction_of(const PlannedClip& planned) const {
        const std::optional<std::size_t> index = find_clip(names_, planned.name);
        if (!index) return nullptr;
        for (const DraftDirection& direction : draft_.clips[*index].directions) {
            if (!planned.direction.empty() && toml_string(direction.image) == planned.keys.front().value)
                return &direction;
        }
        return &side_view(draft_.clips[*index]);
    }

    // Returns the column of a frame that has half of the figure's pixels on each side. A weapon moves this much less
    // than it moves the middle of the bounds.
    int middle_of(const DraftFrame& frame) const {
        const Image image = picture_of_frame(frame.frame, atlas_);
        const auto is_visible = [](Color pixel) { return pixel.a >= visible_alpha; };
        std::ptrdiff_t left = std::ranges::count_if(image.pixels, is_visible) / 2;
        int x = 0;
        for (; x < image.width && left > 0; ++x) {
            for (int y = 0; y < image.height; ++y) left -= is_visible(image.at(x, y)) ? 1 : 0;
        }
        return frame.drawn.x + x;
    }

    Point feet_of(const DraftClip& clip, Size cell) const {
        int middle = 0, count = 0, ground = 0;
        for (const DraftDirection& direction : clip.directions) {
            if (cell_size(direction.frames[0]) != cell) continue;
            middle += middle_of(direction.frames[0]);
            ++count;
            for (const DraftFrame& frame : direction.frames)
                ground = std::max(ground, frame.drawn.y + frame.drawn.height);
        }
        middle /= count;
        // Most artists centre the figure, and the exact centre keeps it still when it turns round.
        const bool is_centred = 8 * std::abs(2 * middle - cell.width) <= side_view(clip).frames[0].drawn.width * 2;
        return {is_centred ? cell.width / 2 : middle, ground};
    }

    // Clips with the resting clip's frame size share its pivot. Any other is placed by its first frame.
    void set_pivots() {
        const DraftFrame& rest = side_view(*resting_).frames[0];
        const Size cell = cell_size(rest);
        for (const DraftClip& clip : draft_.clips) {
            if (!std::ranges::all_of(clip.directions, has_one_size)) return;
        }
        const Point feet = feet_of(*resting_, cell);
        plan_.keys.push_back({"pivot", toml_pair(feet.x, feet.y), "The point of a frame that stands on the ground."});
        for (PlannedClip& clip : plan_.clips) {
            const DraftDirection* direction = direction_of(clip);
            if (direction == nullptr || cell_size(direction->frames[0]) == cell) continue;
            const DraftFrame& first = direction->frames[0];
            const Size own = cell_size(first);
            const Point found{middle_of(first) + feet.x - middle_of(rest), first.drawn.y + first.drawn.height};
            // A larger frame is usually the resting one, extended on one side or on both.
            const auto snapped = [&](int measured, int resting, int growth) {
                for (const int option : {resting + growth / 2, resting, resting + growth}) {
                    if (std::abs(option - measured) <= rest.drawn.height / 10) return option;
                }
                return measured;
            };
            clip.keys.push_back(
                {"pivot",
                 toml_pair(snapped(found.x, feet.x, own.width - cell.width),
                           own.height == cell.height ? feet.y : snapped(found.y, feet.y, own.height - cell.height))});
        }
    }

    const DraftSprite& draft_;
    const AtlasBuilder& atlas_;
    SpritePlan& plan_;
    Sprite names_;  // The draft's clips, with only their names.
    const DraftClip* resting_ = nullptr;
};

}  // namespace

Image picture_of_frame(const Frame& frame, const AtlasBuilder& atlas) {
    if (frame.body.picture == PictureId::none) return {};
    const TrimmedPicture& piece = atlas.piece(frame.body.picture);
    Image image(piece.size());
    for (int y = 0; y < image.height; ++y) std::copy_n(piece.row(y), image.width, &image.at(0, y));
    return image;
}

PoseLine poses_of_clip(const Sprite& sprite, std::size_t clip, const AtlasBuilder& atlas) {
    constexpr std::size_t max_poses = 256;
    const int step = pose_step(sprite.figure);
    PoseLine poses;
    for (const Frame& frame : nearest_direction(sprite.clips[clip], {}).frames) {
        if (frame.body.picture == PictureId::none || poses.size() == max_poses) continue;
        // Every frame is sampled at the same points around the pivot, so that equal pixels stay equal.
        const Rect drawn = atlas.drawn(frame.body);
        const Point skipped{(step - drawn.x % step) % step, (step - drawn.y % step) % step};
        const Image image = picture_of_frame(frame, atlas);
        if (skipped.x >= image.width || skipped.y >= image.height) continue;
        Pose pose = pose_of(image, {skipped.x, skipped.y, image.width - skipped.x, image.height - skipped.y}, step);
        pose.bounds = moved(pose.bounds, {(drawn.x + skipped.x) / step, (drawn.y + skipped.y) / step});
        if (pose.mass > 0) poses.push_back(std::move(pose));
    }
    return poses;
}

void fit_plan(const DraftSprite& draft, const AtlasBuilder& atlas, SpritePlan& plan) {
    PlanFitter(draft, atlas, plan).fit();
}

}  // namespace bestiary::tools::packs
