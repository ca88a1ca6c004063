// Puts the pictures of maps into the atlas: as scenery, and as the skins of creatures that have no art of their own.
#pragma once

#include <array>
#include <map>

#include "bake/sprite/atlas_builder.h"
#include "import/level/source_level.h"
#include "model/game.h"

namespace bestiary::baker {

class MapPictures {
public:
    explicit MapPictures(AtlasBuilder& atlas) : atlas_(atlas) {}

    // Returns a tile's art, with its frames' pictures in the atlas.
    TileArt art_of(const MapTile& tile);

    // Returns the clip that shows a creature just as the map's `picture` of it does, and is mirrored when the creature
    // turns round. The picture's position is measured from the creature's. The clip has no directions if the picture is
    // empty or too large.
    Clip clip_of(const SourceLevel& map, const Stamp& picture, Color tint, Angle facing, View view);

private:
    // A weak pointer tells pictures apart without keeping their pixels in memory.
    using PicturesId = std::weak_ptr<std::vector<Image>>;
    // The box of a picture, its position, rotation and opacity, the tint of its layer, and whether it faces left.
    using Pose = std::array<std::int64_t, 13>;

    AtlasBuilder& atlas_;
    std::map<PicturesId, std::vector<Cutout>, std::owner_less<>> cutouts_;
    std::map<PicturesId, std::map<Pose, Clip>, std::owner_less<>> clips_;
    std::int64_t painted_pixels_ = 0;
};

}  // namespace bestiary::baker
