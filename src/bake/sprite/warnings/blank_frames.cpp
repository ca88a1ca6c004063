#include "bake/sprite/warnings/blank_frames.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "language/problems.h"
#include "model/clip_names.h"

namespace bestiary::baker {
namespace {

// What a clip's name says about the blank frames that it may have.
enum class ClipPurpose : std::uint8_t {
    steady,    // Standing or walking, which the creature does for long.
    flickers,  // Being hurt or dying, which artists often draw as blinking or fading away.
    action,    // Any other usual animation of a creature, such as an attack.
    effect,    // Anything else, such as an explosion, which may begin and end with nothing.
};

ClipPurpose purpose_of(const DraftClip& clip, const DraftSprite& draft) {
    // Art with no clips of its own gets one named "idle", whatever it shows.
    if (draft.clips.size() == 1 && clip.name == "idle" && clip.directions.size() == 1) return ClipPurpose::effect;
    const Sprite alone{{{.name = clip.name}}};
    if (find_clip(alone, "idle") || find_clip(alone, "walk")) return ClipPurpose::steady;
    if (find_clip(alone, "hurt") || find_clip(alone, "die")) return ClipPurpose::flickers;
    return has_usual_meaning(clip.name) ? ClipPurpose::action : ClipPurpose::effect;
}

// A frame that has a box or an event is there for that.
std::vector<int> blank_frames_of(const DraftDirection& direction) {
    std::vector<int> blank;
    for (int i = 0; i < std::ssize(direction.frames); ++i) {
        const Frame& frame = direction.frames[i].frame;
        const auto is_active = [&](const BoxDef& box) {
            return box.frames && box.frames->first <= i && i <= box.frames->last;
        };
        if (frame.body.picture != PictureId::none || frame.shadow.picture != PictureId::none ||
            annotation_count(frame) > 0)
            continue;
        if (!direction.hit || std::ranges::none_of(*direction.hit, is_active)) blank.push_back(i);
    }
    return blank;
}

bool are_meant(const std::vector<int>& blank, const DraftDirection& direction, ClipPurpose purpose) {
    const int last = static_cast<int>(direction.frames.size()) - 1;
    if (purpose == ClipPurpose::steady) return false;
    // In a file that has frames of its own, somebody added each one. A sheet's cells are there whether drawn or not.
    if (!direction.is_from_sheet) return purpose != ClipPurpose::action || std::ssize(blank) <= last;
    if (purpose == ClipPurpose::flickers)
        return std::ranges::adjacent_find(blank, [](int a, int b) { return b == a + 1; }) == blank.end();
    return purpose == ClipPurpose::effect &&
           std::ranges::all_of(blank, [&](int frame) { return frame == 0 || frame == last; });
}

// Returns words such as "frame 3 of the clip "walk" is" or "frames 4 to 7 of the clip "walk" are".
std::string blank_frame_words(const std::vector<int>& blank, const std::string& clip) {
    constexpr std::size_t max_listed = 6;
    std::string numbers =
        fmt::format("{}", fmt::join(blank.begin(), blank.begin() + std::min(blank.size(), max_listed), ", "));
    if (blank.size() > max_listed) numbers += fmt::format(" and {} more", blank.size() - max_listed);
    if (blank.size() > 1 && blank.back() - blank.front() + 1 == std::ssize(blank))
        numbers = fmt::format("{} to {}", blank.front(), blank.back());
    return fmt::format(R"(frame{} {} of the clip "{:.80}" {})", blank.size() == 1 ? "" : "s", numbers, clip,
                       blank.size() == 1 ? "is" : "are");
}

Place place_of_clip(const SpriteDef& def, const std::string& name) {
    for (const auto& [written, clip] : def.clips) {
        if (lower_case(written.text) == lower_case(name)) return clip.place;
    }
    return def.frame ? def.frame->place : def.place;
}

}  // namespace

void warn_of_blank_frames(const SpriteDef& def, const DraftSprite& draft, Problems& problems) {
    int warnings_left = 10;
    for (const DraftClip& clip : draft.clips) {
        for (const DraftDirection& direction : clip.directions) {
            const std::vector<int> blank = blank_frames_of(direction);
            if (blank.empty() || are_meant(blank, direction, purpose_of(clip, draft))) continue;
            const std::string facing =
                clip.directions.size() > 1 ? fmt::format(" at {:.0f} degrees", direction.angle.in_degrees()) : "";
            add_warning(
                problems, place_of_clip(def, clip.name), R"({} blank{}; {})", blank_frame_words(blank, clip.name),
                facing,
                direction.is_from_sheet
                    ? R"(check "frame", or give the clip frames = [first, last])"
                    : fmt::format(R"(check "{}" and its hidden layers, or give the clip frames = [first, last])",
                                  direction.image));
            if (--warnings_left == 0) return;
            break;
        }
    }
}

}  // namespace bestiary::baker
