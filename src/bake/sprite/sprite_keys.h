// The keys of a `sprite` table, as they are written in a definition. The files that they name have not been opened yet.
#pragma once

#include <optional>
#include <vector>

#include <bestiary/sprite.h>

#include "bake/sprite/sheet_layouts.h"
#include "language/keys/keys.h"

namespace bestiary::baker {

// A value with its location in the file. Some values turn out to be wrong only once the art is open, and the error
// message then needs the location.
template <typename T>
struct PlacedValue {
    T value;
    Place place;
};

// A hitbox or a hurtbox, in pixels from the pivot with the creature facing right. With no `frames`, it is on every
// frame.
struct BoxDef {
    Place place;
    std::optional<FrameRange> frames;
    std::optional<Rect> box;
};

// The keys that a sprite can set for all its clips, and that a clip can set for itself.
struct LayoutDef {
    std::optional<PlacedValue<Size>> frame;
    std::optional<Point> margin;
    std::optional<Point> spacing;
    std::optional<PlacedValue<std::vector<Time>>> frame_ms;
    std::optional<PlacedValue<Time>> fps;  // Stored as the duration of one frame.
    std::optional<Point> pivot;
    // An empty list means a single row that has no direction of its own.
    std::optional<PlacedValue<std::vector<Angle>>> rows;
    std::optional<PlacedValue<std::vector<Angle>>> columns;
};

// One entry of a sprite's `clips`. Each key is described in sprite_keys.cpp.
struct ClipDef : LayoutDef {
    Place place;
    std::optional<Located> image;
    std::optional<Located> shadow;
    std::optional<Located> tag;
    std::optional<PlacedValue<int>> row;
    std::optional<PlacedValue<int>> column;
    std::optional<PlacedValue<FrameRange>> frames;
    std::optional<PlacedValue<std::vector<int>>> sequence;
    std::optional<PlayMode> mode;
    bool is_removed = false;  // Set by `clips.NAME = false`.
    bool was_there = false;   // Whether such a clip was inherited, or had a file that fits the sprite's `image`.
    std::optional<bool> reverse;
    std::optional<PlacedValue<Angle>> direction;
    std::vector<Named<std::vector<int>>> events;
    std::optional<std::vector<BoxDef>> hit;
    std::optional<std::vector<BoxDef>> hurt;
};

// One entry of a palette. The colour `from` is opaque.
struct ColorSwap {
    Color from;
    Color to;
    Place place;
};

using PaletteDef = std::vector<ColorSwap>;

// A whole `sprite` table. Each key is described in sprite_keys.cpp.
struct SpriteDef : LayoutDef {
    Place place;
    std::optional<Located> file;
    std::optional<Located> image;
    std::optional<Located> shadow;
    std::optional<PlayMode> mode;
    std::optional<Located> prefix;
    std::optional<Color> color_key;
    std::optional<SheetLayout> layout;
    std::optional<PlacedValue<int>> character;
    Angle faces;
    bool mirror = true;
    std::vector<Named<ClipDef>> clips;
    std::vector<Named<PaletteDef>> palettes;
};

// Reads a `sprite` key, which is a path or a table. An invalid key is reported and keeps its default. It returns
// nothing only if the value is neither a path nor a table.
std::optional<SpriteDef> read_sprite_def(const Node& definition, Problems& problems);

// Puts a creature's name in place of each `{kind}` in the paths of its `sprite` key.
void fill_in_kind(Node& definition, const std::string& kind);

// These functions describe the keys of a sprite and of a clip, for the reference and for editors' schemas.
std::vector<KeyDoc> sprite_key_docs();
std::vector<KeyDoc> clip_key_docs();

}  // namespace bestiary::baker
