#include "bake/sprite/warnings/unused_keys.h"

#include <algorithm>

#include "bake/sprite/clip_patterns.h"
#include "core/text.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// The direction "side" stands for that of `faces`.
bool says_side(const std::string& name) { return lower_case(name).find("side") != std::string::npos; }

bool fills_its_cell(const DraftFrame& frame, const AtlasBuilder& atlas) {
    if (frame.drawn != frame.origin.picture_bounds()) return false;
    const TrimmedPicture& picture = atlas.piece(frame.frame.body.picture);
    for (int y = 0; y < frame.drawn.height; ++y) {
        if (std::any_of(picture.row(y), picture.row(y) + frame.drawn.width, [](Color pixel) { return pixel.a == 0; }))
            return false;
    }
    return true;
}

// If no frame has a transparent pixel, this returns the colour of the first frame's corner.
std::optional<Color> solid_background(const DraftSprite& draft, const AtlasBuilder& atlas) {
    std::set<PictureId> seen;
    for (const DraftClip& clip : draft.clips) {
        for (const DraftDirection& direction : clip.directions) {
            for (const DraftFrame& frame : direction.frames) {
                if (seen.insert(frame.frame.body.picture).second && !fills_its_cell(frame, atlas)) return std::nullopt;
            }
        }
    }
    return *atlas.piece(draft.clips[0].directions[0].frames[0].frame.body.picture).row(0);
}

}  // namespace

void UnusedKeys::note_clip(const ClipRequest& request, const DraftClip& clip) {
    const ClipDef& def = request.def;
    if (!def.fps && !def.frame_ms) used_.insert({"fps", "frame_ms"});
    if (!def.pivot) used_.insert("pivot");
    if (!def.image) used_.insert("file");
    if (def.shadow && sprite_.shadow &&
        is_same_path(def.shadow->text, with_placeholder_filled(sprite_.shadow->text, clip_placeholder, request.name)))
        used_.insert("shadow");

    const bool has_direction = request.angle || def.direction || request.images.front().angle;
    for (const DraftDirection& direction : clip.directions) {
        if (sprite_.file && direction.image == sprite_.file->text) used_.insert({"file", "prefix"});
        if (says_side(request.name) || says_side(direction.tag)) used_.insert("faces");
        if (direction.is_from_sheet) {
            note_sheet(def, has_direction);
            continue;
        }
        if (!has_direction && !direction.has_directed_tag) used_.insert("faces");
        if (!sprite_.frame || used_.contains("frame") || !files_.is_folder(direction.image)) continue;
        has_folder_ = true;
        const Rect cell = direction.frames.front().origin.area;
        if (Size{cell.width, cell.height} == sprite_.frame->value) used_.insert({"frame", "margin", "spacing"});
    }
}

void UnusedKeys::note_sheet(const ClipDef& clip, bool has_direction) {
    has_sheet_ = true;
    if (!clip.frame) used_.insert("frame");
    if (!clip.margin) used_.insert("margin");
    const bool has_cells = clip.frame || sprite_.frame;
    if (has_cells && !clip.spacing) used_.insert("spacing");
    if (!has_cells && clip.spacing)
        add_warning(problems_, clip.place, R"("spacing" has no effect without frame = [width, height])");
    if (has_direction) return;
    const LayoutDef& directed = clip.rows || clip.columns ? static_cast<const LayoutDef&>(clip) : sprite_;
    if (&directed == &sprite_) used_.insert({"rows", "columns"});
    const auto& lines = directed.columns ? directed.columns : directed.rows;
    if (!lines || lines->value.empty()) used_.insert("faces");
}

void UnusedKeys::warn_if_unused(std::string_view key, std::string_view why) {
    const Node* node = definition_.find(key);
    // A parent's key is there for all its children, whose art may be of any format.
    if (node == nullptr || used_.contains(key) || node->place.file != definition_.place.file) return;
    add_warning(problems_, line_of(*node), R"("{}" has no effect: {})", key, why);
}

void UnusedKeys::report(const DraftSprite& draft, const AtlasBuilder& atlas) {
    if (draft.clips.empty() || definition_.type != Node::Type::table) return;
    constexpr std::string_view overridden = "every clip has its own";
    constexpr std::string_view no_sheet = "it is for a plain sheet, and this art has frames of its own";
    const std::string_view no_cells = has_folder_
                                          ? R"(no picture in the folder is made of cells of the size of "frame")"
                                      : has_sheet_ ? overridden
                                                   : no_sheet;
    warn_if_unused("frame", no_cells);
    warn_if_unused("margin", no_cells);
    warn_if_unused("spacing", has_sheet_ && !sprite_.frame ? "it needs frame = [width, height]" : no_cells);
    for (const char* key : {"rows", "columns"})
        warn_if_unused(key, has_sheet_ ? "every clip gets its directions in another way" : no_sheet);
    if (!has_sheet_) warn_if_unused("layout", no_sheet);
    for (const char* key : {"fps", "frame_ms", "pivot"}) warn_if_unused(key, overridden);
    warn_if_unused("faces", "every clip has directions of its own");
    warn_if_unused("mode", "it passes over the idle and walk clips, and those that have their own; set it in a clip");
    warn_if_unused("prefix", R"(it chooses among the clips of one "file")");
    warn_if_unused("shadow", R"(no clip has this shadow; put {clip} in its path, or give a clip its own "shadow")");
    // The two keys change places when `file` has {clip}, or when `image` has none.
    for (const char* key : {"file", "image"}) {
        const Node* node = definition_.find(key);
        if (node != nullptr && sprite_.file && node->text == sprite_.file->text && !used_.contains("file"))
            warn_if_unused(key,
                           R"(every clip has an "image" of its own; add a clip that has none, as in clips.idle = {})");
    }
    if (const std::optional<Color> corner = sprite_.color_key ? solid_background(draft, atlas) : std::nullopt) {
        warn_if_unused("color_key",
                       fmt::format(R"(no pixel has this colour; the art's corner is "#{:02x}{:02x}{:02x}")", corner->r,
                                   corner->g, corner->b));
    }
}

}  // namespace bestiary::baker
