/// Opens a Tiled map or an LDtk project so that a tool can list or draw it. A game does not use this: baking loads its
/// levels.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

/// A summary of one level of a map file.
struct MapListing {
    struct Layer {
        std::string name;
        std::string type;  ///< "tiles", "objects", "image", "background" or "values".
        bool visible = true;
    };
    struct Object {
        std::string name;
        std::string class_name;  ///< The object's class, or else the class of its tile.
        std::string layer;
        Box bounds;  ///< In ground coordinates, before any isometric projection.
        std::vector<std::string> fields;
    };

    std::string format;  ///< "tiled" or "ldtk".
    std::string name;
    Size size;     ///< The size of the ground, in pixels.
    int tile = 0;  ///< The size of a tile, in pixels.
    bool isometric = false;
    std::vector<Layer> layers;  ///< Listed from the bottom up.
    std::vector<Object> objects;
    std::vector<std::string> names;  ///< The names on its tiles and IntGrid values, which a legend can use.
    std::string orientation;         ///< "orthogonal", "isometric", "staggered" or "hexagonal".
};

/// Tells a map from an art file. The extension is not enough, because both can be JSON or XML.
bool is_map_file(const std::filesystem::path& path);

/// Returns a listing for each level in the file.
Result<std::vector<MapListing>> list_map(const std::filesystem::path& path);

struct MapOptions {
    std::string level = "0";            ///< The level's name, or its index from 0.
    std::vector<std::string> hidden;    ///< Layers and groups to leave out.
    std::filesystem::path destination;  ///< The output file. It is an error if the map reads that same file.
};

/// Draws a level as its editor would export it, with straight alpha. There is no background or parallax, and animated
/// tiles show their first frame.
Result<Image> render_map(const std::filesystem::path& path, const MapOptions& options = {});
/// Writes the same picture to the PNG file `options.destination`. It needs little memory, however large the map is.
Result<Done> write_map_png(const std::filesystem::path& path, const MapOptions& options);

}  // namespace bestiary
