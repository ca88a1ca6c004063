// A `sprite` table while it is being worked out, with the files that it names and what must be said about it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <bestiary/tools/art_pack.h>

#include "import/pixels.h"
#include "tools/export/file_set.h"
#include "tools/packs/pack_creatures.h"

namespace bestiary::tools::packs {

struct PlannedKey {
    std::string name;
    std::string value;  // As TOML.
    std::string comment;
};

struct PlannedClip {
    std::string name;
    std::string direction;  // Set if this entry is only one direction of the clip.
    std::vector<PlannedKey> keys;
    std::string comment;
};

struct SpritePlan {
    std::string art_folder;
    std::vector<PlannedKey> keys;
    std::vector<PlannedClip> clips;
    FileSet files;
    std::set<std::string> used;  // The paths in the pack of the files that became clips.
    std::vector<std::string> notes;
    std::vector<std::string> doubts;  // These become warnings.
    bool has_own_pivots = false;      // The art or a standard layout places the frames, and says which way they face.
    bool has_own_times = false;

    // Adds a file to the art folder under the last part of `path`, or a name like it. Returns its path as TOML.
    std::string add_file(const std::string& path, std::string bytes);
    // Adds a folder of numbered frames, and returns its path as TOML.
    std::string add_frames(const std::string& name, const std::vector<std::pair<std::string, std::string>>& frames);
    // Adds the given areas of a sheet as a folder of frames.
    std::string add_frames(const std::string& name, const Image& sheet, const std::vector<Rect>& areas);
    void set_color_key(std::optional<Color> color);
    // Adds a doubt if the borders of the grid pass through the figures of the picture at `path`.
    void doubt_cuts(const Image& sheet, const SheetGrid& grid, const std::string& path);
    std::string toml() const;
};

std::string toml_key(const std::string& name);
std::string toml_pair(int a, int b);
std::string toml_words(const std::vector<std::string>& words);
// Returns `frame`, and `margin` and `spacing` if the grid has them.
std::vector<PlannedKey> grid_keys(const SheetGrid& grid);
// Returns `frames` for cells that follow each other, and otherwise `sequence`. There must be at least one.
PlannedKey frames_key(const std::vector<int>& cells);

// Each of these fills in the plan for one kind of `PackCreature::Source`, or throws `ImportError`.
void plan_clip_files(const GameFiles& files, const PackCreature& creature, const ArtPack& pack, SpritePlan& plan);
void plan_sheet(const GameFiles& files, const PackCreature& creature, const ArtPack& pack, SpritePlan& plan);
void plan_own_clips(const GameFiles& files, const PackCreature& creature, SpritePlan& plan);

}  // namespace bestiary::tools::packs
