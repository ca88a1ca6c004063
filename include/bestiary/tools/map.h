/// A Tiled map or an LDtk project, opened for a tool to list or draw. Games load their levels by baking.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <bestiary/error.h>
#include <bestiary/image.h>

namespace bestiary {

struct MapListing {
    struct Layer {
        std::string name;
        std::string type;  ///< "tiles", "objects", "image", "background" or "values".
        bool visible = true;
    };
    struct Object {
        std::string name;
        std::string class_name;  ///< Its own, or its tile's.
        std::string layer;
        Box bounds;  ///< On the ground.
        std::vector<std::string> fields;
    };

    std::string format;  ///< "tiled" or "ldtk".
    std::string name;
    Size size;  ///< Of the ground, in pixels.
    int tile = 0;
    bool isometric = false;
    std::vector<Layer> layers;  ///< From the bottom.
    std::vector<Object> objects;
    std::vector<std::string> names;  ///< On its tiles and values: what a legend can speak of.
};

/// As against art, whose JSON and XML files have the same extensions.
bool is_map_file(const std::filesystem::path& path);

/// One for each level.
Result<std::vector<MapListing>> list_map(const std::filesystem::path& path);

struct MapOptions {
    std::string level = "0";            ///< Its number from 0, or its name.
    std::vector<std::string> hidden;    ///< Layers and groups to leave out.
    std::filesystem::path destination;  ///< Where the picture will go. If the map needs that file, it is refused.
};

/// As its editor exports it, with straight alpha: no background, no parallax, and animated tiles at their first frame.
Result<Image> render_map(const std::filesystem::path& path, const MapOptions& options = {});

}  // namespace bestiary
