// Frames named the DOOM way: TROOA2A8 is frame A of the sprite TROO seen from side 2, and its mirror image from side 8.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/atlas/regions.h"

namespace bestiary::importers {

bool is_doom_name(std::string_view name);

// Whether the files of a folder, less their extensions, can only be meant that way.
bool are_doom_names(const std::vector<std::string>& names);

struct DoomPicture {
    Image image;
    std::optional<Point> pivot;
};

// A PNG, with the offsets of its `grAb` chunk.
DoomPicture read_doom_png(std::string_view bytes);

class DoomFrames {
public:
    explicit DoomFrames(ImportJob& job) : atlas_(job) {}

    // A later picture for the same frame and side takes the place of an earlier one.
    void add(const std::string& name, DoomPicture picture);
    SourceSprite finish(std::string format);

private:
    static constexpr int all_rotations = 16;
    // Frames by sixteenths of a turn, clockwise from facing right; then the one that serves for all.
    using Rotations = std::map<int, int>;

    // DOOM's order, in which the ^ that stands for a backslash lies between [ and ].
    struct LetterOrder {
        bool operator()(char a, char b) const { return (a == '^' ? '\\' : a) < (b == '^' ? '\\' : b); }
    };
    using Letters = std::map<char, Rotations, LetterOrder>;

    void add_frame(const std::string& name, DoomPicture picture);
    void add_tags(const std::string& sprite, std::vector<SourceTag>& tags) const;

    RegionAtlas atlas_;
    int count_ = 0;
    std::map<std::string, Letters> sprites_;
};

}  // namespace bestiary::importers
