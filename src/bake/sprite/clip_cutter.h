// Cuts the frames of an animation clip out of its art files, and adds their pictures to the atlas.
#pragma once

#include "bake/sprite/sprite_sources.h"

namespace bestiary::baker {

// A request to cut one clip: its keys from the definition, and the files that those keys refer to.
struct ClipRequest {
    std::string name;
    ClipDef def;
    // A clip named like `walk_left` supplies one direction of another clip. `angle` is then that direction, and
    // `part_of` is the other clip's name.
    std::optional<Angle> angle;
    std::string part_of;
    std::vector<DirectedFile> images;
    std::vector<Located> shadows;  // Either empty, or one file for each of `images`.
};

// Cuts the clips of one sprite, and checks that together they stay within the limits on frames, pixels, boxes and
// events.
class ClipCutter {
public:
    ClipCutter(const SpriteDef& sprite, SpriteSources& sources, AtlasBuilder& atlas, Problems& problems)
        : sprite_(sprite), sources_(sources), atlas_(atlas), problems_(problems) {}

    // Returns the clip, or reports an error and returns nothing.
    std::optional<DraftClip> cut(const ClipRequest& request);
    // Unrolls the clip's nested tags into plain frames, or warns if the result would be too long. Call it after the
    // clip has all its directions and its final mode.
    void play_inner_tags(DraftClip& clip);
    // Whether the sprite has passed a limit, in which case the caller should cut no more clips.
    bool exhausted() const { return exhausted_; }

private:
    std::optional<DraftClip> cut_sheet(const ClipRequest& request, const DirectedFile& file, OpenArtFile& source);
    std::optional<DraftClip> cut_tags(const ClipRequest& request, const DirectedFile& file, OpenArtFile& source);
    std::optional<TagClip> choose_tags(const ClipRequest& request, const DirectedFile& file, const OpenArtFile& source);
    DraftFrame cut_frame(OpenArtFile& source, PictureOrigin origin);
    bool add_shadows(DraftClip& clip, const Located& path, const std::string& image_layout);
    bool apply_keys(const ClipRequest& request, DraftDirection& direction);

    // Each `count_` function adds to a running total. Past the total's limit, it reports an error and returns false.
    bool count_frames(std::int64_t count, const Place& place);
    bool count_pixels(OpenArtFile& source, std::int64_t count, const Located& path);
    bool count_annotations(std::int64_t count, const Place& place);
    // Reports that `frame`, counted from 0, is out of range. `holder` describes the file, tag or clip that has only
    // `count` frames.
    std::nullopt_t no_such_frame(const Place& place, int frame, const std::string& holder, std::int64_t count);

    const SpriteDef& sprite_;
    SpriteSources& sources_;
    AtlasBuilder& atlas_;
    Problems& problems_;
    std::int64_t frames_ = 0;
    std::int64_t annotations_ = 0;  // The number of boxes and events so far.
    bool exhausted_ = false;
};

// Adds the directions of `part` to `clip`, replacing any of the clip's directions that have the same angle.
void merge_directions(DraftClip& clip, DraftClip part);

}  // namespace bestiary::baker
