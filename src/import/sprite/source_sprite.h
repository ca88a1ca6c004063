// What every sprite importer gives: one art file, free of its format. Coordinates are from a frame's top left corner.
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
// Boxes and events of one sprite. A small file can repeat one on every frame, so they need a limit of their own.
inline constexpr std::int64_t max_annotations = 1'000'000;
inline constexpr std::size_t max_event_name_length = 64;

// Keeps the first of each name, so that a frame sends an event once.
inline void drop_repeats(std::vector<std::string>& events) {
    std::set<std::string> seen;
    std::erase_if(events, [&](const std::string& name) { return !seen.insert(name).second; });
}

struct SourceFrame {
    Size size;
    Time duration = default_frame_time;
    std::optional<Point> pivot;
    std::vector<Rect> hit;
    std::vector<Rect> hurt;
    std::vector<std::string> events;
    std::string name;          // Of a region or a file, as it is written.
    std::optional<int> index;  // What tells regions of one name apart.
    // Set if pixels lie outside `size`: the bounds of the larger picture that `SourceSprite::draw` then gives.
    std::optional<Rect> overhang;

    Rect picture_bounds() const { return overhang.value_or(Rect{0, 0, size.width, size.height}); }
};

// Some of a tag's frames that repeat or change direction each time the tag plays through them.
struct InnerTag {
    int first = 0;  // This and `last` count from the outer tag's first frame.
    int last = 0;
    bool reverse = false;  // It starts against the direction in which the outer tag is playing.
    bool ping_pong = false;
    int passes = 1;
};

// A named run of frames. Names can repeat, and can hold a direction.
struct SourceTag {
    std::string name;
    int first = 0;
    int last = 0;
    PlayMode mode = PlayMode::loop;
    bool reverse = false;
    int passes = 0;
    std::string user_data;
    std::vector<int> listed;     // In place of `first` and `last`, for frames that do not lie in order.
    std::optional<Angle> angle;  // If the format says so, and the name does not.
    bool is_doom_frame = false;  // It is no clip, but one frame that a clip can be spelled with.
    std::vector<InnerTag> inner;

    int count() const { return listed.empty() ? last - first + 1 : static_cast<int>(listed.size()); }
    int frame(int step) const { return listed.empty() ? first + step : listed[step]; }
};

enum class Role : std::uint8_t { body, shadow, hit, hurt, reference };

struct SourceLayer {
    std::string name;
    int depth = 0;  // How many groups hold it.
    bool group = false;
    bool visible = true;
    Role role = Role::body;
    std::string user_data;
};

struct SliceKey {
    int frame = 0;  // It holds from here until the next key.
    Rect bounds;    // Empty while the slice is hidden.
    std::optional<Point> pivot;
};

struct SourceSlice {
    std::string name;
    std::vector<SliceKey> keys;  // By rising frame.
    std::string user_data;
};

// `flattened` is what the art's own editor shows. A game draws the other two.
enum class Part : std::uint8_t { flattened, body, shadow };

struct SourceSprite {
    std::string format;
    // A plain picture says nothing about its frames: it has only this, which a definition cuts up.
    std::optional<Image> sheet;

    std::vector<SourceFrame> frames;
    std::vector<SourceTag> tags;
    std::vector<SourceLayer> layers;  // From the bottom, each group before what it holds.
    std::vector<SourceSlice> slices;
    bool has_shadow = false;
    std::string only_prefix;  // If all its tags begin with this, and it need not be asked for.
    // Frames are drawn on demand, so that only one untrimmed picture need exist at a time.
    std::function<Image(int frame, Part part, const std::vector<std::string>& hidden_layers)> draw;

    Size size() const { return sheet ? Size{sheet->width, sheet->height} : frames.front().size; }
    int frame_count() const { return sheet ? 1 : static_cast<int>(frames.size()); }
};

}  // namespace bestiary::importers
