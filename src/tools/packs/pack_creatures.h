// Sorts the files of a pack into creatures, and ranks those by how complete their art is.
#pragma once

#include <string>
#include <vector>

#include "bake/game_files.h"
#include "tools/packs/pack_names.h"

namespace bestiary::tools::packs {

struct PackCreature {
    enum class Source : std::uint8_t {
        clip_files,  // Strips, GIFs or numbered frames, whose names say which clips they are.
        sheet,       // One picture, whose name says nothing about its clips.
        own_clips,   // One file that names its own clips, such as an atlas.
    };

    Source source = Source::sheet;
    std::string label;  // Its folder and its name, by which the user can pick it.
    std::vector<PackName> files;
    std::string prefix;  // The `prefix` that picks it out of a file of several creatures.
    int score = 0;
    bool is_stray = false;  // Its name suggests a preview, an effect or the like.
};

// Returns the creatures in `root`, which is a folder or one file, with the likeliest first. A picture that an
// atlas uses is a creature by itself only with `wants_pictures`.
std::vector<PackCreature> find_creatures(const GameFiles& files, const std::string& root, bool wants_pictures);
// Whether `name` is a clip of the same creature as `host` in another format, such as a PNG beside GIFs.
bool is_in_other_format(const PackName& host, const PackName& name);
// Adds the files of `all` that may be more clips of `creature`, though their names do not prove it.
PackCreature with_unproven_clips(PackCreature creature, const std::vector<PackCreature>& all);

}  // namespace bestiary::tools::packs
