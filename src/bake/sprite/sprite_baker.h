// A sprite whose pictures are in the atlas, but whose pivot is not yet known.
#pragma once

#include "bake/game_files.h"
#include "bake/sprite/sheet.h"
#include "bake/sprite/sprite_keys.h"
#include "import/sprite/source_sprite.h"

namespace bestiary::baker {

// Where a picture came from, so that tools can draw it again untrimmed.
struct PictureOrigin {
    int frame = 0;  // Of a file that has frames of its own.
    Rect area;
    std::optional<Rect> overhang;  // As in SourceFrame.

    // Of the untrimmed picture, from the top left corner of `area`.
    Rect picture_bounds() const { return overhang.value_or(Rect{0, 0, area.width, area.height}); }
};

struct DraftFrame {
    Frame frame;  // Measured from the top left corner of `origin.area`, as are the next two.
    Rect drawn;
    std::optional<Point> pivot;
    PictureOrigin origin;
};

// How many boxes and events it has, which count towards `max_annotations`.
inline std::int64_t annotation_count(const Frame& frame) {
    return std::ssize(frame.hit) + std::ssize(frame.hurt) + std::ssize(frame.events);
}

struct DraftDirection {
    Angle angle;
    std::vector<DraftFrame> frames;
    std::string image;
    std::string tag;
    std::optional<std::string> shadow;
    // Boxes given as text, which replace those of the art.
    std::optional<std::vector<BoxDef>> hit;
    std::optional<std::vector<BoxDef>> hurt;
    std::vector<InnerTag> inner;  // Those that `frames` does not yet play.
};

struct DraftClip {
    std::string name;
    PlayMode mode = PlayMode::loop;
    bool reverse = false;
    int passes = 0;
    std::vector<DraftDirection> directions;  // Only those that are drawn.
};

struct DraftSprite {
    std::vector<DraftClip> clips;
    bool mirror = true;
    std::optional<Color> color_key;
};

// Bakes a definition's `sprite` key, which is a path or a table, and adds its pictures to `atlas`. It reports every
// error that it finds. `log` lets a hot reload reuse the frames that the previous bake cut.
std::optional<Sprite> bake_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                  Problems& problems, SheetLog* log = nullptr);

std::optional<DraftSprite> draft_sprite(const Node& definition, const GameFiles& files, AtlasBuilder& atlas,
                                        Problems& problems, SheetLog* log = nullptr);

// The clip named like "idle" or "stand", or else the first.
std::size_t resting_clip(const DraftSprite& draft);
// Gives a pivot to each frame that has none. `draft_sprite` ends with this.
void assign_pivots(DraftSprite& draft);
// Measures a draft from its pivots, and adds the mirrored directions.
Sprite finish_sprite(const DraftSprite& draft);

// What one of the finished clip's directions was made from.
const DraftDirection& draft_of(const DraftClip& clip, const Direction& direction);
// Returns the direction, among those that the art has, that is nearest to facing right.
Angle drawn_nearest_right(const DraftClip& clip);
// The one that looks most nearly that way. Of two as near, a drawn one.
const Direction& nearest_direction(const Clip& clip, Angle angle);

}  // namespace bestiary::baker
