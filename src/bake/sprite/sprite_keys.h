// The `sprite` key of a definition, read but not yet looked up.
#pragma once

#include <optional>
#include <vector>

#include <bestiary/sprite.h>

#include "bake/layer.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// A value that can be found wrong only once the art is open, and so keeps its place for the message.
template <typename T>
struct PlacedValue {
    T value;
    Place place;
};

struct BoxDef {
    Place place;
    std::optional<FrameRange> frames;
    std::optional<Rect> box;
};

// The keys that a sprite sets for all its clips, and a clip for itself.
struct LayoutDef {
    std::optional<PlacedValue<Size>> frame;
    std::optional<Point> margin;
    std::optional<Point> spacing;
    std::optional<PlacedValue<std::vector<Time>>> frame_ms;
    std::optional<PlacedValue<Time>> fps;  // As the time of one frame.
    std::optional<Point> pivot;
    std::optional<PlacedValue<std::vector<Angle>>> rows;  // Empty for one row with no direction of its own.
};

struct ClipDef : LayoutDef {
    Place place;
    std::optional<Located> image;
    std::optional<Located> shadow;
    std::optional<Located> tag;
    std::optional<PlacedValue<int>> row;
    std::optional<PlacedValue<FrameRange>> frames;
    std::optional<PlayMode> mode;
    std::optional<bool> reverse;
    std::optional<PlacedValue<Angle>> direction;
    std::vector<Named<std::vector<int>>> events;
    std::optional<std::vector<BoxDef>> hit;
    std::optional<std::vector<BoxDef>> hurt;
};

struct SpriteDef : LayoutDef {
    Place place;
    std::optional<Located> file;
    std::optional<Located> prefix;
    std::optional<Color> color_key;
    Angle faces;
    bool mirror = true;
    std::vector<Named<ClipDef>> clips;
};

// Wrong keys are reported and keep their defaults.
std::optional<SpriteDef> read_sprite_def(const Node& definition, Problems& problems);

// These functions describe the keys of a sprite and of a clip, for the reference and for editors' schemas.
std::vector<KeyDoc> sprite_key_docs();
std::vector<KeyDoc> clip_key_docs();

}  // namespace bestiary::baker
