// Builds a sprite from pictures that are named as in DOOM. A name has four letters for the sprite, a letter for the
// frame and a digit for the rotation, which is the angle of view. TROOA2A8 is frame A of the sprite TROO at rotation 2,
// and its mirror image serves for rotation 8. Rotation 0 serves for every angle. Rotations 1 to 8 are the original
// eight, and 9 and A to G lie between them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/atlas/regions.h"

namespace bestiary::importers {

bool is_doom_name(std::string_view name);

// Whether these file names, without their extensions, are clearly DOOM names and not ordinary numbered frames.
bool are_doom_names(const std::vector<std::string>& names);

struct DoomPicture {
    Image image;
    std::optional<Point> pivot;
};

// Decodes a picture. A PNG's pivot comes from its `grAb` chunk, in which DOOM's tools store offsets. Throws
// `ImportError`.
DoomPicture read_doom_picture(std::string_view bytes);

// Collects DOOM-named pictures, and makes their clips and directions.
class DoomFrames {
public:
    explicit DoomFrames(ImportJob& job) : atlas_(job) {}

    // Adds a picture, whose `name` must satisfy `is_doom_name`. It replaces any earlier picture for the same frame and
    // rotation.
    void add(const std::string& name, DoomPicture picture);
    SourceSprite finish(std::string format);

private:
    static constexpr int all_rotations = 16;
    // Maps a rotation to the index of its picture. Rotations are sixteenths of a turn clockwise from facing right, and
    // the key `all_rotations` is for a picture that serves for every angle.
    using Rotations = std::map<int, int>;

    // Sorts frame letters as DOOM does. `^` stands for a backslash, so it sorts between `[` and `]`.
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
