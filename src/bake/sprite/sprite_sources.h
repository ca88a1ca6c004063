// The art files of one sprite: found, decoded once, and let go after their last use.
#pragma once

#include <memory>

#include "bake/sprite/clip_tags.h"
#include "bake/sprite/sprite_baker.h"

namespace bestiary::baker {

struct DirectedFile {
    Located path;
    std::optional<Angle> angle;  // None unless a placeholder gave it.
};

// The files that a path stands for: itself, or all that fit its `{angle}` or `{direction}`. Reports if there is none.
std::vector<DirectedFile> expand_path(const Located& pattern, const GameFiles& files, Problems& problems);

struct OpenArtFile {
    SourceSprite art;  // Empty for a plain sheet.
    std::optional<Sheet> sheet;
    TagClips clips;
    std::map<int, DraftFrame> baked_frames;  // Tags can overlap.
    std::map<int, Cutout> baked_shadows;
    std::int64_t pixels_cut = 0;
};

class SpriteSources {
public:
    // `log` may be null.
    SpriteSources(const GameFiles& files, const SpriteDef& sprite, SheetLog* log, Problems& problems)
        : files_(files), sprite_(sprite), log_(log), problems_(problems) {}

    // Announces one later `take`.
    void expect(const std::string& path) { ++entries_[path].uses_left; }
    // Both give null for a file that cannot be read, which is reported once.
    std::shared_ptr<OpenArtFile> peek(const Located& path);
    std::shared_ptr<OpenArtFile> take(const Located& path);

private:
    struct Entry {
        std::shared_ptr<OpenArtFile> source;
        int uses_left = 0;
        bool failed = false;
    };

    std::optional<SourceSprite> read(const Located& path, std::optional<Sheet>& sheet);
    bool apply_prefix(const Located& path, SourceSprite& art);

    const GameFiles& files_;
    const SpriteDef& sprite_;
    SheetLog* log_;
    Problems& problems_;
    std::map<std::string, Entry> entries_;
};

}  // namespace bestiary::baker
