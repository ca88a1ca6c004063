// Draws the frames of a sprite's clips for tools: untrimmed, with straight alpha, and each body over its shadow.
#pragma once

#include <bestiary/tools/art.h>

#include "tools/art/sprite_file.h"

namespace bestiary::tools {

// Whether the art has every layer that the view hides. If not, it says so.
bool check_hidden(const ArtOptions& options, const SourceSprite& art, bool has_shadow_sheet, SpriteFile& file);

// What gives nothing has told the file why.
class ClipPainter {
public:
    // One direction of a clip.
    struct Strip {
        const Clip* clip = nullptr;
        const DraftDirection* draft = nullptr;
        bool is_mirrored = false;

        // From the pivot.
        Rect frame_bounds(std::size_t frame) const;
    };

    static std::optional<ClipPainter> open(SpriteFile& file, const ArtOptions& options);

    // The one that the view names.
    std::optional<Strip> chosen();
    // Every drawn one that the view does not rule out.
    std::vector<Strip> all();
    std::optional<Image> paint(const Strip& strip, std::size_t frame);

private:
    // Frames in a row mostly come from one file.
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
