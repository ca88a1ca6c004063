// Draws the frames of a sprite's clips for the `render` command. Frames are untrimmed and have straight alpha, and the
// body is drawn over its shadow.
#pragma once

#include <bestiary/tools/art.h>

#include "tools/art/sprite_file.h"

namespace bestiary::tools {

// Whether the art has every layer that `options` hides. It reports each missing layer to `file`.
bool check_hidden(const ArtOptions& options, const SourceSprite& art, bool has_shadow_sheet, SpriteFile& file);

// Draws the clips of one sprite. A function that returns nothing has reported an error to the sprite's file.
class ClipPainter {
public:
    // One direction of a clip.
    struct Strip {
        const Clip* clip = nullptr;
        const DraftDirection* draft = nullptr;
        bool is_mirrored = false;

        // Returns the bounds of a frame's untrimmed picture, from the pivot.
        Rect frame_bounds(std::size_t frame) const;
    };

    static std::optional<ClipPainter> open(SpriteFile& file, const ArtOptions& options);

    // Returns the clip and direction that the options name. The defaults are the resting clip and the direction nearest
    // to right.
    std::optional<Strip> chosen();
    // Returns every clip and direction that the options allow. Mirrored directions are left out unless the options ask
    // for one.
    std::vector<Strip> all();
    std::optional<Image> paint(const Strip& strip, std::size_t frame);

private:
    // Keeps the last art file open, because consecutive frames usually come from the same file.
    struct OpenFile {
        std::string name;
        std::optional<SourceSprite> art;

        const SourceSprite* read(const std::string& wanted, SpriteFile& file);
    };

    ClipPainter(SpriteFile& file, const ArtOptions& options, DraftSprite draft)
        : file_(file), options_(options), draft_(std::move(draft)), sprite_(finish_sprite(draft_)) {}

    Strip strip(std::size_t clip, const Direction& direction) const;

    SpriteFile& file_;
    const ArtOptions& options_;
    DraftSprite draft_;
    Sprite sprite_;
    OpenFile body_;
    OpenFile shadow_;
};

}  // namespace bestiary::tools
