// Bakes the `sprite` key of a definition into a `Sprite`. It works in two steps, which tools can also call separately.
// `draft_sprite` cuts the frames into the atlas, remembers where each came from and gives each a pivot, and
// `finish_sprite` measures them from their pivots and adds mirrored directions.
#pragma once

#include "bake/game_files.h"
#include "bake/sprite/sheet.h"
#include "bake/sprite/sprite_keys.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// Where a picture came from, so that tools can draw it again untrimmed.
struct PictureOrigin {
    int frame = 0;                 // The frame's index, if the file has its own frames.
    Rect area;                     // The cell of a sheet, or else the whole frame.
    std::optional<Rect> overhang;  // A copy of `SourceFrame::overhang`.

    // Returns the bounds of the untrimmed picture, from the top left corner of `area`.
    Rect picture_bounds() const { return overhang.value_or(Rect{0, 0, area.width, area.height}); }
};

// One frame of a draft. All its coordinates are from the top left corner of `origin.area`.
struct DraftFrame {
    Frame frame;  // The pictures, duration, boxes and events.
    Rect drawn;   // The bounds of the body's visible pixels.
    std::optional<Point> pivot;
    PictureOrigin origin;
};

// Returns the number of boxes and events in a frame. They count towards `max_annotations`.
inline std::int64_t annotation_count(const Frame& frame) {
    return std::ssize(frame.hit) + std::ssize(frame.hurt) + std::ssize(frame.events);
}

// The frames of a clip in one direction.
struct DraftDirection {
    Angle angle;
    std::vector<DraftFrame> frames;
    std::string image;                  // The path of the file that the frames came from.
    std::string tag;                    // The name of their tag in that file, if any.
    std::optional<std::string> shadow;  // The path of a separate shadow image.
    // The hitboxes and hurtboxes that the definition gives. They replace those in the art.
    std::optional<std::vector<BoxDef>> hit;
    std::optional<std::vector<BoxDef>> hurt;
    std::vector<InnerTag> inner;    // The nested tags that have not yet been unrolled into `frames`.
    bool is_from_sheet = false;     // Whether `image` is a plain sheet, and not a file that has frames of its own.
    bool has_directed_tag = false;  // Whether the art file gives the tag a direction.
};

struct DraftClip {
    std::string name;
    PlayMode mode = PlayMode::loop;
    bool reverse = false;
    int passes = 0;                          // How many times the clip plays, or 0 for no fixed count.
    std::vector<DraftDirection> directions;  // Only the directions that the art has, and no mirrored ones.
};

// A sprite whose pictures are in the atlas, but whose frames are not yet measured from their pivots.
struct DraftSprite {
    std::vector<DraftClip> clips;
    bool mirror = true;
    std::optional<Color> color_key;
};

// Bakes a definition's `sprite` key, which is a path or a table, and adds its pictures to `atlas`. It reports every
// error that it finds, and then returns nothing. `log` may be null, and lets a hot reload reuse the frames that the
// previous bake cut.
std::optional<Sprite> bake_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                  Problems& problems, SheetCache* log = nullptr);

// Does the first step of `bake_sprite`. Every frame of the result has a pivot.
std::optional<DraftSprite> draft_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                        Problems& problems, SheetCache* log = nullptr);

// Returns the index of the clip whose name is most like "idle" or "stand", or else 0.
std::size_t resting_clip(const DraftSprite& draft);
// Gives a default pivot to each frame that has none. `draft_sprite` calls this last.
void assign_pivots(DraftSprite& draft);
// Measures a draft from its pivots, and adds the mirrored directions.
Sprite finish_sprite(const DraftSprite& draft);

// Returns the direction of a draft from which a direction of the finished clip was made.
const DraftDirection& draft_of(const DraftClip& clip, const Direction& direction);
// Returns the direction, among those that the art has, that is nearest to facing right.
Angle drawn_nearest_right(const DraftClip& clip);
// Returns the clip's direction that is nearest to `angle`. In a tie, one that is not mirrored wins.
const Direction& nearest_direction(const Clip& clip, Angle angle);

}  // namespace bestiary::baker
