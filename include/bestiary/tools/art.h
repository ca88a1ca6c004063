/// One art file, opened for a tool to list or draw. Games load their art by baking.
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

/// What a layer becomes in a game. A reference layer becomes nothing.
enum class LayerRole : std::uint8_t { body, shadow, hit, hurt, reference };

struct ArtLayer {
    std::string name;
    int depth = 0;  ///< How many groups hold it.
    bool group = false;
    bool visible = true;
    LayerRole role = LayerRole::body;
    std::string user_data;
};

/// Frames count in the file.
struct ArtTag {
    std::string name;
    int first = 0;
    int last = 0;
    std::string user_data;
};

/// Coordinates are from the canvas's top left corner.
struct ArtSlice {
    struct Key {
        int frame = 0;  ///< It holds from this frame of the file until the next key.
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
    std::optional<int> index;  ///< In a libGDX atlas, where names repeat.
    Size size;                 ///< Untrimmed.
};

/// Where one of a sprite's frames was cut from.
struct FrameSource {
    std::string file;  ///< As the definition names it.
    int frame = 0;     ///< Of that file; 0 in a sheet.
    Rect area;         ///< In the sheet, or the whole canvas.
    Point pivot;       ///< From the top left corner of `area`.
};

struct Art {
    std::string format;  ///< As in docs/formats.md, or "sheets" for a definition with no one `file`.
    Size size;           ///< Of the file's first frame. With `frames`, 0 for "sheets".
    int frames = 0;
    std::vector<ArtLayer> layers;  ///< From the bottom, each group before what it holds.
    std::vector<ArtTag> tags;
    std::vector<ArtSlice> slices;
    std::vector<ArtRegion> regions;

    Sprite sprite;  ///< As a game would get it.
    Atlas atlas;
    /// `sources[c][d][f]` is for `sprite.clips[c].directions[d].frames[f]`.
    std::vector<std::vector<std::vector<FrameSource>>> sources;
};

/// Opens an art file, a folder of frames, or the `sprite` of a creature's TOML file. Paths in that are from the game's
/// folder: the one that holds `creatures/`, or else the nearest with a game.toml, or else the file's own.
Result<Art> read_art(const std::filesystem::path& path);

struct ArtOptions {
    int frame = 0;                      ///< In the clip, in the order drawn; with no clip, in the file.
    std::optional<std::string> clip;    ///< A creature, or a `direction`, takes the resting clip if this is not set.
    std::optional<Angle> direction;     ///< The nearest is taken. The default is the drawn one nearest to right.
    std::vector<std::string> hidden;    ///< Layers and groups to leave out. "shadow" also names a sheet's shadow.
    std::optional<int> index;           ///< With it, `clip` names a region. It may do so without it, too.
    std::filesystem::path destination;  ///< Where the result will go. If the art needs that file, it is refused.
};

/// Draws one frame, untrimmed, with straight alpha. A frame of a file is its visible layers, as its editor shows
/// them. A frame of a clip is its body over its shadow, as a game shows it.
Result<Image> render_art(const std::filesystem::path& path, const ArtOptions& options = {});

/// One round of a clip as it plays, by default the resting one, with its frames lined up by their pivots.
/// `options.frame` is not used.
Result<Animation> render_animation(const std::filesystem::path& path, const ArtOptions& options = {});

/// Every frame, in a row for each clip and drawn direction. `options.clip` and `options.direction` leave only those.
Result<Image> render_contact_sheet(const std::filesystem::path& path, const ArtOptions& options = {});

struct PackDef {
    std::vector<std::filesystem::path> sheets;  ///< Each makes a clip, named after its file.
    Size frame;
    Number fps = 10;
    std::string name;  ///< The default is the output's, without its extension.
};

/// Writes the sheets as one JSON file, which `read_art` and a game can open; the whole file, or it leaves what was
/// there.
Result<Done> pack_sheets(const PackDef& def, const std::filesystem::path& output);

}  // namespace bestiary
