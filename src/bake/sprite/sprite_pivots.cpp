// Implements the part of sprite_baker.h that follows the cutting of frames. It chooses a default pivot for each frame,
// measures pictures and boxes from the pivots, and adds mirrored directions.

#include "bake/sprite/clip_directions.h"

#include <algorithm>
#include "bake/sprite/sprite_baker.h"
#include "core/text.h"
#include "import/pixels.h"

namespace bestiary::baker {
namespace {

constexpr int quarter_turn = 16384;

// Scores how likely a clip is to show the creature at rest, from 0 to 4.
int idle_score(const std::string& clip_name) {
    const std::string name = lower_case(clip_name);
    if (name == "idle") return 4;
    if (name == "idling" || name == "stand" || name == "standing") return 3;
    if (name.find("idle") != std::string::npos) return 2;
    return name.find("stand") != std::string::npos && !name.ends_with("up") ? 1 : 0;
}

int bottom_of(Rect rect) { return rect.y + rect.height; }

// Returns the position of a frame's top left corner within the first frame of its direction. Frames from separate files
// can differ in size, and are then aligned at the middle of their bottom edges.
Point corner_in_first(const DraftDirection& direction, const DraftFrame& frame) {
    const Rect first = direction.frames.front().origin.area, own = frame.origin.area;
    return {first.width / 2 - own.width / 2, first.height - own.height};
}

// Returns the bounds of the visible pixels of all the clip's frames.
Rect drawn_in(const DraftClip& clip) {
    Rect drawn;
    for (const DraftDirection& direction : clip.directions) {
        for (const DraftFrame& frame : direction.frames)
            drawn = union_of(drawn, moved(frame.drawn, corner_in_first(direction, frame)));
    }
    return drawn;
}

// Returns the default pivot of a direction, given that of the resting clip. A cell of a different width is centred on
// the resting clip's cell. If its height differs, the ground is taken to be the bottom of the visible pixels in the
// direction's first frame.
Point pivot_in(const DraftDirection& direction, Rect resting_cell, Point resting_pivot) {
    const DraftFrame& first = direction.frames.front();
    const Rect cell = first.origin.area;
    const bool same_ground = cell.height == resting_cell.height || is_empty(first.drawn);
    return {resting_pivot.x + (cell.width - resting_cell.width) / 2,
            same_ground ? resting_pivot.y + cell.height - resting_cell.height : bottom_of(first.drawn)};
}

bool looks_left(Angle angle) { return angular_distance(angle, {}) > quarter_turn; }

// Turns a hitbox from facing right to facing `angle`, as is done for the hitbox of a state. The box stays axis-aligned.
// Its horizontal offset rotates about the pivot, its vertical offset is kept, and its width and height swap if the
// angle is nearer to vertical than to horizontal.
Rect turned(Rect box, Angle angle) {
    const Vec2 along = unit_vector(angle);
    const Vec2 centre = Box{box.x, box.y, box.width, box.height}.centre();
    const Size size =
        angular_distance(angle, {}) > quarter_turn / 2 ? Size{box.height, box.width} : Size{box.width, box.height};
    const auto corner = [](Fixed middle, int length) { return (middle - Fixed(length) / 2 + Fixed(0.5)).floor(); };
    return {corner(centre.x * along.x, size.width), corner(centre.x * along.y + centre.y, size.height), size.width,
            size.height};
}

// Replaces a direction's hitboxes or hurtboxes with the definition's. A definition gives boxes facing right, so they
// are mirrored for a direction that faces left. Hitboxes are also turned to match the direction, but hurtboxes are not.
void apply_text_boxes(const std::vector<BoxDef>& boxes, std::vector<Rect> Frame::* kind, Direction& direction) {
    const bool left = looks_left(direction.angle);
    for (Frame& frame : direction.frames) (frame.*kind).clear();
    for (const BoxDef& def : boxes) {
        Rect box = *def.box;
        if (kind == &Frame::hit) box = turned(box, left ? direction.angle.mirrored() : direction.angle);
        if (left) box = mirrored(box);
        const FrameRange range = def.frames.value_or(FrameRange{0, static_cast<int>(direction.frames.size()) - 1});
        for (int i = range.first; i <= range.last; ++i) (direction.frames[i].*kind).push_back(box);
    }
}

Point towards_corner(const DraftFrame& draft) { return {-draft.pivot->x, -draft.pivot->y}; }

Frame measured_from_pivot(const DraftFrame& draft) {
    const Point shift = towards_corner(draft);
    Frame frame = draft.frame;
    for (Cutout* cutout : {&frame.body, &frame.shadow}) {
        if (cutout->picture != PictureId::none)
            cutout->offset = {cutout->offset.x + shift.x, cutout->offset.y + shift.y};
    }
    for (Rect& box : frame.hit) box = moved(box, shift);
    for (Rect& box : frame.hurt) box = moved(box, shift);
    return frame;
}

const DraftDirection* drawn_at(const DraftClip& clip, Angle angle) {
    const auto found = std::ranges::find(clip.directions, angle, &DraftDirection::angle);
    return found == clip.directions.end() ? nullptr : &*found;
}

Clip finish_clip(const DraftClip& draft, bool mirror) {
    Clip clip{draft.name, draft.mode, draft.reverse, draft.passes};
    for (const DraftDirection& drawn : draft.directions) {
        Direction direction{drawn.angle};
        for (const DraftFrame& frame : drawn.frames) direction.frames.push_back(measured_from_pivot(frame));
        if (drawn.hit) apply_text_boxes(*drawn.hit, &Frame::hit, direction);
        if (drawn.hurt) apply_text_boxes(*drawn.hurt, &Frame::hurt, direction);
        if (mirror && drawn_at(draft, drawn.angle.mirrored()) == nullptr) {
            clip.directions.push_back({drawn.angle.mirrored(), true, direction.frames});
        }
        clip.directions.push_back(std::move(direction));
    }
    std::ranges::sort(clip.directions, {}, [](const Direction& direction) { return direction.angle.raw; });
    return clip;
}

// Returns the clip that decides the sprite's size and default pivot. That is the resting clip, or if it is blank, the
// first clip that is not.
std::size_t measured_clip(const DraftSprite& draft) {
    const std::size_t resting = resting_clip(draft);
    if (!is_empty(drawn_in(draft.clips[resting]))) return resting;
    for (std::size_t i = 0; i < draft.clips.size(); ++i) {
        if (!is_empty(drawn_in(draft.clips[i]))) return i;
    }
    return resting;
}

// Returns the bounds of the clip's visible pixels in its direction that is nearest to right, from the pivot.
Rect figure_of(const DraftClip& draft, const Clip& clip) {
    const Direction& rightmost = nearest_direction(clip, {});
    Rect figure;
    for (const DraftFrame& frame : draft_of(draft, rightmost).frames) {
        figure = union_of(figure, moved(frame.drawn, towards_corner(frame)));
    }
    return rightmost.mirrored ? mirrored(figure) : figure;
}

}  // namespace

std::size_t resting_clip(const DraftSprite& draft) {
    const auto score = [](const DraftClip& clip) { return idle_score(clip.name); };
    return std::ranges::max_element(draft.clips, {}, score) - draft.clips.begin();
}

void assign_pivots(DraftSprite& draft) {
    const DraftClip& resting = draft.clips[measured_clip(draft)];
    const DraftFrame& first = resting.directions.front().frames.front();
    const Rect cell{0, 0, first.origin.area.width, first.origin.area.height};
    const Rect figure = is_empty(drawn_in(resting)) ? cell : drawn_in(resting);
    const Point resting_pivot{figure.x + figure.width / 2, bottom_of(figure)};
    for (DraftClip& clip : draft.clips) {
        for (DraftDirection& direction : clip.directions) {
            const Point pivot = pivot_in(direction, cell, resting_pivot);
            for (DraftFrame& frame : direction.frames) {
                const Point corner = corner_in_first(direction, frame);
                frame.pivot = frame.pivot.value_or(Point{pivot.x - corner.x, pivot.y - corner.y});
            }
        }
    }
}

Sprite finish_sprite(const DraftSprite& draft) {
    Sprite sprite;
    for (const DraftClip& clip : draft.clips) sprite.clips.push_back(finish_clip(clip, draft.mirror));
    const std::size_t resting = measured_clip(draft);
    sprite.figure = figure_of(draft.clips[resting], sprite.clips[resting]);
    return sprite;
}

const DraftDirection& draft_of(const DraftClip& clip, const Direction& direction) {
    return *drawn_at(clip, direction.mirrored ? direction.angle.mirrored() : direction.angle);
}

Angle drawn_nearest_right(const DraftClip& clip) {
    const auto distance = [](const DraftDirection& drawn) { return angular_distance(drawn.angle, {}); };
    return std::ranges::min_element(clip.directions, {}, distance)->angle;
}

const Direction& nearest_direction(const Clip& clip, Angle angle) {
    return *std::ranges::min_element(clip.directions, {}, [&](const Direction& each) {
        return std::pair(angular_distance(each.angle, angle), each.mirrored);
    });
}

}  // namespace bestiary::baker
