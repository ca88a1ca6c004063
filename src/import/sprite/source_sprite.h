// The result of importing one art file, which is the same for every format. Coordinates are in pixels from a frame's
// top left corner.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <bestiary/image.h>
#include <bestiary/sprite.h>

#include "import/layer.h"

namespace bestiary::importers {

inline constexpr Time default_frame_time = Time::ms(100);
inline constexpr int max_frame_ms = 65'535;
inline constexpr double min_fps = 0.02;
inline constexpr double max_fps = 1000;
// The limit on the boxes and events of one sprite. A small file can repeat one on every frame, so the file's size does
// not bound them.
inline constexpr std::int64_t max_annotations = 1'000'000;
inline constexpr std::size_t max_event_name_length = 64;

// Removes duplicate names, so that a frame sends each event once.
inline void drop_repeats(std::vector<std::string>& events) {
    std::set<std::string> seen;
    std::erase_if(events, [&](const std::string& name) { return !seen.insert(name).second; });
}

struct SourceFrame {
    Size size;
    Time duration = default_frame_time;
    std::optional<Point> pivot;
    std::vector<Rect> hit;   // Hitboxes.
    std::vector<Rect> hurt;  // Hurtboxes.
    std::vector<std::string> events;
    std::string name;          // The name of the frame's atlas region or file, exactly as written.
    std::optional<int> index;  // In a libGDX atlas, this tells apart regions that have the same name.
    // Set only if some pixels lie outside `size`. It is then the bounds of the larger picture that `SourceSprite::draw`
    // returns.
    std::optional<Rect> overhang;

    Rect picture_bounds() const { return overhang.value_or(Rect{0, 0, size.width, size.height}); }
};

// A tag nested in another. Its frames repeat or change direction each time the outer tag plays through them.
struct InnerTag {
    int first = 0;  // `first` and `last` are both included, and the outer tag's first frame is 0.
    int last = 0;
    bool reverse = false;  // The tag starts in the opposite direction to the outer tag's current one.
    bool ping_pong = false;
    int passes = 1;
};

// A named sequence of frames, from which a clip is made. Several tags can have one name, and a name can include a
// direction, as `walk_left` does.
struct SourceTag {
    std::string name;
    int first = 0;
    int last = 0;
    PlayMode mode = PlayMode::loop;
    bool reverse = false;
    // How many times the tag plays, or 0 for no fixed count. In ping-pong, there and back is two passes.
    int passes = 0;
    std::string user_data;
    std::vector<int> listed;  // If not empty, this lists the tag's frames, and `first` and `last` do not apply.
    // Set if the format gives the direction separately from the name, as DOOM's does.
    std::optional<Angle> angle;
    bool is_doom_frame = false;  // The tag is not a clip, but a single DOOM frame that is named by its letter.
    std::vector<InnerTag> inner;

    int count() const { return listed.empty() ? last - first + 1 : static_cast<int>(listed.size()); }
    // Returns the index in `SourceSprite::frames` of the tag's frame number `step`, which counts from 0.
    int frame(int step) const { return listed.empty() ? first + step : listed[step]; }
};

// What a layer or a slice is for. `hit` and `hurt` give hitboxes and hurtboxes, and `reference` is an Aseprite
// reference layer, which is never drawn.
enum class Role : std::uint8_t { body, shadow, hit, hurt, reference };

struct SourceLayer {
    std::string name;
    int depth = 0;  // The number of groups that contain the layer.
    bool group = false;
    bool visible = true;
    Role role = Role::body;
    std::string user_data;
};

// The state of a slice from one frame onward.
struct SliceKey {
    int frame = 0;  // The key applies from this frame until the next key.
    Rect bounds;    // Empty while the slice is hidden.
    std::optional<Point> pivot;
};

// An Aseprite slice: a named rectangle, perhaps with a pivot, that can change from frame to frame.
struct SourceSlice {
    std::string name;
    std::vector<SliceKey> keys;  // Sorted by frame.
    std::string user_data;
};

// Which layers to draw. `flattened` is what the art's editor shows, and a game draws `body` and `shadow` separately.
enum class Part : std::uint8_t { flattened, body, shadow };

struct SourceSprite {
    std::string format;
    // Set only for a plain image, which says nothing about its frames. `frames` is then empty, and the game's
    // definition of the sprite says how to cut the sheet.
    std::optional<Image> sheet;

    std::vector<SourceFrame> frames;
    std::vector<SourceTag> tags;
    std::vector<SourceLayer> layers;  // From the bottom up, with each group before its contents.
    std::vector<SourceSlice> slices;
    bool has_shadow = false;
    bool is_lossy = false;  // Whether compression has changed its colours slightly, as in a JPEG file.
    // A prefix that all the tags share, which is removed even if the definition gives no `prefix`.
    std::string only_prefix;
    // Draws one frame. Frames are drawn on demand, so that only one untrimmed picture has to exist at a time. It is not
    // set if `sheet` is. A format with no layers ignores `part` and `hidden_layers`, and draws the whole picture.
    std::function<Image(int frame, Part part, const std::vector<std::string>& hidden_layers)> draw;

    Size size() const { return sheet ? Size{sheet->width, sheet->height} : frames.front().size; }
    int frame_count() const { return sheet ? 1 : static_cast<int>(frames.size()); }
};

}  // namespace bestiary::importers
