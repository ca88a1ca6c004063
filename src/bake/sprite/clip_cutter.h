// Cuts a clip's frames out of its files and puts their pictures in the atlas.
#pragma once

#include "bake/sprite/sprite_sources.h"

namespace bestiary::baker {

// One clip's keys, with the files that they stand for.
struct ClipRequest {
    std::string name;
    ClipDef def;
    // A name such as `walk_left` gives one direction of another clip.
    std::optional<Angle> angle;
    std::string part_of;
    std::vector<DirectedFile> images;
    std::vector<Located> shadows;  // None, or one for each image.
};

class ClipCutter {
public:
    ClipCutter(const SpriteDef& sprite, SpriteSources& sources, AtlasBuilder& atlas, Problems& problems)
        : sprite_(sprite), sources_(sources), atlas_(atlas), problems_(problems) {}

    // Gives nothing after it has reported why.
    std::optional<DraftClip> cut(const ClipRequest& request);
    // Call it once the clip has all its directions and its final mode. If the result would be too long, it warns.
    void play_inner_tags(DraftClip& clip);
    // Whether the sprite has passed a limit, so that there is no use in going on.
    bool exhausted() const { return exhausted_; }

private:
    std::optional<DraftClip> cut_sheet(const ClipRequest& request, const DirectedFile& file, OpenArtFile& source);
    std::optional<DraftClip> cut_tags(const ClipRequest& request, const DirectedFile& file, OpenArtFile& source);
    std::optional<TagClip> choose_tags(const ClipRequest& request, const DirectedFile& file, const OpenArtFile& source);
    DraftFrame cut_frame(OpenArtFile& source, PictureOrigin origin);
    bool add_shadows(DraftClip& clip, const Located& path, const std::string& image_layout);
    bool apply_keys(const ClipRequest& request, DraftDirection& direction);

    bool count_frames(std::int64_t count, const Place& place);
    bool count_pixels(OpenArtFile& source, std::int64_t count, const Located& path);
    bool count_annotations(std::int64_t count, const Place& place);
    std::nullopt_t fail(const Place& place, std::string message);

    const SpriteDef& sprite_;
    SpriteSources& sources_;
    AtlasBuilder& atlas_;
    Problems& problems_;
    std::int64_t frames_ = 0;
    std::int64_t annotations_ = 0;
    bool exhausted_ = false;
};

// Adds `part`'s directions to `clip`, in place of any that look the same way.
void merge_directions(DraftClip& clip, DraftClip part);

}  // namespace bestiary::baker
