// Implements `read_art`, which describes a sprite's clips, layers, tags, slices and regions for `bestiary inspect`.
#include <bestiary/tools/art.h>

#include "tools/art/sprite_file.h"

namespace bestiary {

using namespace tools;

namespace {

static_assert(static_cast<int>(LayerRole::reference) == static_cast<int>(Role::reference));

void describe_file(const SourceSprite& source, Art& art) {
    art.format = source.format;
    art.size = source.size();
    art.frames = source.frame_count();
    for (const SourceLayer& layer : source.layers) {
        art.layers.push_back(
            {layer.name, layer.depth, layer.group, layer.visible, static_cast<LayerRole>(layer.role), layer.user_data});
    }
    for (const SourceTag& tag : source.tags) {
        if (tag.listed.empty()) art.tags.push_back({tag.name, tag.first, tag.last, tag.user_data});
    }
    for (const SourceFrame& frame : source.frames) {
        if (!frame.name.empty()) art.regions.push_back({frame.name, frame.index, frame.size});
    }
    for (const SourceSlice& slice : source.slices) {
        ArtSlice& listed = art.slices.emplace_back(ArtSlice{.name = slice.name, .user_data = slice.user_data});
        for (const SliceKey& key : slice.keys) listed.keys.push_back({key.frame, key.bounds, key.pivot});
    }
}

std::optional<Art> list(SpriteFile& file) {
    AtlasBuilder atlas;
    const std::optional<DraftSprite> draft = file.draft(atlas);
    if (!draft) return std::nullopt;
    Art art{.format = "sheets", .sprite = finish_sprite(*draft), .atlas = atlas.finish()};
    for (std::size_t clip = 0; clip < draft->clips.size(); ++clip) {
        auto& sources = art.sources.emplace_back();
        for (const Direction& direction : art.sprite.clips[clip].directions) {
            const DraftDirection& drawn = draft_of(draft->clips[clip], direction);
            std::vector<FrameSource>& frames = sources.emplace_back();
            for (const DraftFrame& frame : drawn.frames)
                frames.push_back({drawn.image, frame.origin.frame, frame.origin.area, *frame.pivot});
        }
    }
    if (const std::optional<std::string> name = file.main_file()) {
        const std::optional<SourceSprite> source = file.read(*name);
        if (!source) return std::nullopt;
        describe_file(*source, art);
    }
    return art;
}

}  // namespace

Result<Art> read_art(const std::filesystem::path& path) { return with_sprite_file<Art>(path, {}, list); }

}  // namespace bestiary
