// Finds and opens the art files of one sprite. Each file is decoded once, and released after the last clip that uses
// it.
#pragma once

#include <memory>

#include "bake/sprite/clip_tags.h"
#include "bake/sprite/sprite_baker.h"

namespace bestiary::baker {

// An art file, and the direction that its name gives.
struct DirectedFile {
    Located path;
    std::optional<Angle> angle;  // Set only if the path had `{angle}` or `{direction}`.
};

// Returns the files that a path refers to: the path itself, or every file that matches its `{angle}` or `{direction}`.
// It reports an error if no file matches.
std::vector<DirectedFile> expand_path(const Located& pattern, const GameFiles& files, Problems& problems);

// A decoded art file, with the frames that have been cut from it so far.
struct OpenArtFile {
    SourceSprite art;            // It has no frames if the file is a plain sheet.
    std::optional<Sheet> sheet;  // Set only if the file is a plain sheet.
    TagClips clips;
    std::map<int, DraftFrame> baked_frames;  // By frame index, so that a frame in several tags is cut once.
    std::map<int, Cutout> baked_shadows;
    std::int64_t pixels_cut = 0;
};

// A cache of one sprite's art files, which counts the uses that each file has left.
class SpriteSources {
public:
    // `log` is the cache for hot reloading, and may be null.
    SpriteSources(const GameFiles& files, const SpriteDef& sprite, SheetCache* log, Problems& problems)
        : files_(files), sprite_(sprite), log_(log), problems_(problems) {}

    // Records that `take` will be called once more for this path.
    void expect(const std::string& path) { ++entries_[path].uses_left; }
    // Opens a file, or returns null if it cannot be read. Each file's error is reported only once.
    std::shared_ptr<OpenArtFile> peek(const Located& path);
    // Does what `peek` does and counts one use. After the last expected use, the cache releases the file.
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
    SheetCache* log_;
    Problems& problems_;
    std::map<std::string, Entry> entries_;
};

}  // namespace bestiary::baker
