// Imports texture atlases in JSON: TexturePacker's hash and array formats, the variants for Phaser and PixiJS, and
// Aseprite's export.
#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/aseprite/json_export.h"
#include "import/atlas/regions.h"
#include "import/pixels.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace {

Size size_in(const JsonValue& object) {
    return {object["w"].whole(0, limits::image_side), object["h"].whole(0, limits::image_side)};
}

Point corner_in(const JsonValue& object) {
    constexpr int max = limits::image_side;
    return {object["x"].whole(-max, max), object["y"].whole(-max, max)};
}

AtlasRegion json_region(const JsonValue& entry, std::string name) {
    const Point corner = corner_in(entry["frame"]);
    const Size size = size_in(entry["frame"]);
    AtlasRegion region{.frame = {.size = size, .name = std::move(name)},
                       .area = {corner.x, corner.y, size.width, size.height},
                       .turns = entry.flag_or("rotated", false) ? 1 : 0,
                       .line = entry.line};
    if (const JsonValue* source = entry.find("sourceSize")) region.frame.size = size_in(*source);
    if (const JsonValue* trim = entry.find("spriteSourceSize")) {
        region.offset = corner_in(*trim);
        // Aseprite counts its inner padding in the frame, but not in the trimmed size.
        const Size bare = trim->has("w") ? size_in(*trim) : size;
        const int padding = (size.width - bare.width) / 2;
        if (padding > 0 && size.height - bare.height == 2 * padding)
            region.area = {corner.x + padding, corner.y + padding, bare.width, bare.height};
    }
    if (const JsonValue* duration = entry.find("duration"))
        region.frame.duration = Time::ms(std::max(duration->whole(0, max_frame_ms), 1));
    if (const JsonValue* pivot = entry.find(entry.has("anchor") ? "anchor" : "pivot")) {
        const Size whole = region.frame.size;
        region.frame.pivot = pivot_at((*pivot)["x"].number() * whole.width, (*pivot)["y"].number() * whole.height);
    }
    return region;
}

// Corrects two quirks of Aseprite's export. "Split Grid" gives each cell its offset on the canvas, although the cell is
// a whole frame. "Trim by Grid" can give a region that reaches past the canvas.
void keep_within_frame(AtlasRegion& region) {
    const Size size = region.frame.size;
    if (size == Size{region.area.width, region.area.height} && region.offset.x >= 0 && region.offset.y >= 0)
        region.offset = {};
    const Rect kept = overlap({region.offset.x, region.offset.y, region.area.width, region.area.height},
                              {0, 0, size.width, size.height});
    region.area = moved(kept, {region.area.x - region.offset.x, region.area.y - region.offset.y});
    region.offset = {kept.x, kept.y};
}

// Adds one page of the atlas and its regions. `about` is the object that names the page's image, or null.
void add_json_page(const JsonValue& frames, const JsonValue* about, RegionAtlas& atlas, ImportJob& job) {
    if (frames.type != JsonValue::Type::list && frames.type != JsonValue::Type::object)
        frames.fail("a list or an object");
    const JsonValue* size = about != nullptr ? about->find("size") : nullptr;
    const JsonValue* image = about != nullptr ? about->find("image") : nullptr;
    atlas.begin_page(image != nullptr ? image->text() : "", (image != nullptr ? *image : frames).line,
                     size != nullptr ? std::optional(size_in(*size)) : std::nullopt);
    const bool is_from_aseprite = about != nullptr && aseprite::is_export(*about);
    bool has_meshes = false;
    for (const JsonValue& entry : frames.children) {
        AtlasRegion region =
            json_region(entry, frames.type == JsonValue::Type::list ? entry.text_or_empty("filename") : entry.key);
        if (is_from_aseprite && region.turns == 0) keep_within_frame(region);
        atlas.add(std::move(region));
        if (entry.has("triangles") && !std::exchange(has_meshes, true))
            job.warn(entry.line, "polygon packing is not supported, so neighbours may show; pack it with MaxRects");
    }
}

// Adds the page from another file of a PixiJS atlas. PixiJS splits a large atlas into files that refer to each other.
void add_related_pack(const JsonValue& name, RegionAtlas& atlas, ImportJob& job) try {
    const std::optional<std::string> text = job.read_relative(name.text());
    if (!text) reject("there is no such file");
    const JsonValue root = parse_json(*text);
    add_json_page(root["frames"], root.find("meta"), atlas, job);
} catch (const ImportError& error) {
    const std::string line = error.line > 0 ? fmt::format(", line {}", error.line) : "";
    reject_at(name.line, R"(its other part "{}"{}: {})", name.string, line, error.what());
}

// Adds the atlas's "animations", which list each clip's frames by name. A clip that came from numbered frames is
// dropped if an animation has its name, or if the animations use all its frames.
void add_animations(const JsonValue& animations, SourceSprite& sprite) {
    std::map<std::string_view, int> by_name;
    for (int i = 0; i < std::ssize(sprite.frames); ++i) by_name.emplace(sprite.frames[i].name, i);
    std::vector<SourceTag> tags;
    std::set<std::string> names;
    std::vector<bool> is_used(sprite.frames.size());
    for (const JsonValue& animation : animations.children) {
        SourceTag tag{clip_name_of(animation.key)};
        for (const JsonValue& name : animation.list()) {
            const auto found = by_name.find(name.text());
            if (found == by_name.end()) reject_at(name.line, R"(there is no frame "{:.80}")", name.text());
            tag.listed.push_back(found->second);
            is_used[found->second] = true;
        }
        if (tag.listed.empty()) continue;
        names.insert(lower_case(tag.name));
        tags.push_back(std::move(tag));
    }
    for (SourceTag& tag : sprite.tags) {
        const bool is_covered = std::ranges::all_of(tag.listed, [&](int frame) { return is_used[frame]; });
        if (!is_covered && !names.contains(lower_case(tag.name))) tags.push_back(std::move(tag));
    }
    sprite.tags = std::move(tags);
}

}  // namespace

SourceSprite import_json_atlas(const JsonValue& root, ImportJob& job) {
    constexpr std::size_t max_packs = 256;
    if (root.has("images")) reject_at(root.line, "EaselJS sheets are not supported; export it as JSON (Hash)");
    const std::vector<JsonValue>& textures = root.list_or_empty("textures");
    if (!textures.empty() && textures.front().has("sprites"))
        reject_at(root.line, "TexturePacker's sheets for Godot are not supported; export it as JSON (Hash)");
    RegionAtlas atlas(job);
    const JsonValue* meta = root.find("meta");
    for (const JsonValue& texture : textures) add_json_page(texture["frames"], &texture, atlas, job);
    if (const JsonValue* frames = root.find("frames")) add_json_page(*frames, meta, atlas, job);
    if (const JsonValue* packs = meta != nullptr ? meta->find("related_multi_packs") : nullptr) {
        if (packs->list().size() > max_packs) packs->fail(fmt::format("at most {} files", max_packs));
        for (const JsonValue& name : packs->list()) add_related_pack(name, atlas, job);
    }
    SourceSprite sprite = atlas.finish("texturepacker");
    sprite.tags = tags_from_names(sprite.frames);
    const JsonValue* animations = root.find("animations");
    if (animations != nullptr && animations->type == JsonValue::Type::object) add_animations(*animations, sprite);
    if (meta != nullptr && aseprite::is_export(*meta)) aseprite::apply_export(*meta, sprite, job);
    return sprite;
}

}  // namespace bestiary::importers
