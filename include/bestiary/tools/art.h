/// Opens one art file so that a tool can list or draw its contents. A game does not use this: baking loads its art.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>
#include <bestiary/sprite.h>
#include <bestiary/tools/gif.h>

namespace bestiary {

/// What a layer of an art file becomes in a game: the picture, its shadow, hitboxes or hurtboxes. A reference layer is
/// ignored.
enum class LayerRole : std::uint8_t { body, shadow, hit, hurt, reference };

struct ArtLayer {
    std::string name;
    int depth = 0;  ///< How many groups the layer is nested in.
    bool group = false;
    bool visible = true;
    LayerRole role = LayerRole::body;
    std::string user_data;
};

/// A named range of frames. `first` and `last` are indices into all of the file's frames, counted from 0, and both are
/// in the range.
struct ArtTag {
    std::string name;
    int first = 0;
    int last = 0;
    std::string user_data;
};

/// An Aseprite slice: a named rectangle that can move from frame to frame. Coordinates are from the canvas's top left
/// corner.
struct ArtSlice {
    struct Key {
        int frame = 0;  ///< The key applies from this frame of the file until the next key.
        Rect bounds;    ///< Empty while the slice is hidden.
        std::optional<Point> pivot;
    };

    std::string name;
    std::vector<Key> keys;
    std::string user_data;
};

/// A named frame of an atlas or a folder.
struct ArtRegion {
    std::string name;
    std::optional<int> index;  ///< Tells apart regions of the same name in a libGDX atlas.
    Size size;                 ///< The size before trimming.
};

/// Where one of a sprite's frames was cut from.
struct FrameSource {
    std::string file;  ///< The path as the sprite definition gives it.
    int frame = 0;     ///< The index of the frame in that file. It is 0 for a sprite sheet.
    Rect area;         ///< The cell of a sprite sheet, or else the whole canvas.
    Point pivot;       ///< The offset from the top left corner of `area`.
};

/// The contents of an art file, and the sprite that is made from it.
struct Art {
    std::string format;            ///< A name from docs/formats.md, or "sheets" if each clip has a file of its own.
    Size size;                     ///< The size of the file's first frame. It is zero for "sheets".
    int frames = 0;                ///< The number of frames in the file. It is 0 for "sheets".
    std::vector<ArtLayer> layers;  ///< Listed from the bottom up, with each group before its members.
    std::vector<ArtTag> tags;
    std::vector<ArtSlice> slices;
    std::vector<ArtRegion> regions;

    Sprite sprite;  ///< The sprite as baking would make it for a game.
    Atlas atlas;
    /// `sources[c][d][f]` is the source of `sprite.clips[c].directions[d].frames[f]`.
    std::vector<std::vector<std::vector<FrameSource>>> sources;
};

/// Opens an art file, a folder of frames, or the `sprite` of a creature's TOML file. Paths in a TOML file are relative
/// to the game's folder. That is the folder that holds `creatures/`, or else the nearest with a game.toml, or else the
/// file's own folder.
Result<Art> read_art(const std::filesystem::path& path);

/// Chooses what to draw from an art file.
struct ArtOptions {
    int frame = 0;                      ///< An index into the clip, or into the file if no clip is chosen.
    std::optional<std::string> clip;    ///< For a creature, or if `direction` is set, the default is the idle clip.
    std::optional<Angle> direction;     ///< The nearest direction is used. By default, the drawn one nearest to right.
    std::vector<std::string> hidden;    ///< Layers and groups to leave out. "shadow" also names a sheet's shadow.
    std::optional<int> index;           ///< Chooses among the atlas regions that are all named `clip`.
    std::filesystem::path destination;  ///< The output file. It is an error if the art reads that same file.
};

/// Draws one frame, untrimmed, with straight alpha. A frame of a file is its visible layers, as its editor shows
/// them. A frame of a clip is its body over its shadow, as a game shows it.
Result<Image> render_art(const std::filesystem::path& path, const ArtOptions& options = {});

/// Draws one cycle of a clip, by default the idle clip, with the frames aligned by their pivots.
/// `options.frame` is not used.
Result<Animation> render_animation(const std::filesystem::path& path, const ArtOptions& options = {});

/// Draws every frame in one image, with a row for each clip and drawn direction. `options.clip` and `options.direction`
/// filter the rows.
Result<Image> render_contact_sheet(const std::filesystem::path& path, const ArtOptions& options = {});

struct PackDef {
    std::vector<std::filesystem::path> sheets;  ///< Each sprite sheet becomes a clip that is named after its file.
    Size frame;                                 ///< The size of one cell of the sheets, in pixels.
    Number fps = 10;
    std::string name;  ///< The sprite's name. The default is the output file's name without its extension.
};

/// Packs sprite sheets into one JSON file, which `read_art` and a game can open. On failure, an existing file is
/// unchanged.
Result<Done> pack_sheets(const PackDef& def, const std::filesystem::path& output);

}  // namespace bestiary
