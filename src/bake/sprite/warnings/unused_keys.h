// Warns of the keys of a sprite that have no effect on its art, such as `frame` for an Aseprite file. A sprite's keys
// are defaults for its clips, which may come from files of different formats, so a key is unused only if no clip uses
// it.
#pragma once

#include <set>
#include <string_view>

#include "bake/sprite/clip_cutter.h"

namespace bestiary::baker {

class UnusedKeys {
public:
    // `definition` is the `sprite` key that `sprite` was read from.
    UnusedKeys(const Node& definition, const SpriteDef& sprite, const GameFiles& files, Problems& problems)
        : definition_(definition), sprite_(sprite), files_(files), problems_(problems) {}

    // Records the sprite's keys that went into one clip.
    void note_clip(const ClipRequest& request, const DraftClip& clip);
    void note_used(std::string_view key) { used_.insert(key); }
    // Adds the warnings. Call it after the last clip.
    void report(const DraftSprite& draft, const AtlasBuilder& atlas);

private:
    void note_sheet(const ClipDef& clip, bool has_direction);
    void warn_if_unused(std::string_view key, std::string_view why);

    const Node& definition_;
    const SpriteDef& sprite_;
    const GameFiles& files_;
    Problems& problems_;
    std::set<std::string_view> used_;
    bool has_sheet_ = false;
    bool has_folder_ = false;
};

}  // namespace bestiary::baker
