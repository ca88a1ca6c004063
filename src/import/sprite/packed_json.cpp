// Reads and writes packed sprites. A packed sprite is one JSON file that holds a sprite sheet for each clip, in base64.
#include "import/sprite/readers.h"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "import/atlas/regions.h"
#include "import/binary.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

constexpr int packed_version = 1;

Image embedded_sheet(const JsonValue& data) {
    std::string_view text = data.text();
    if (text.starts_with("data:")) text.remove_prefix(text.find(',') + 1);
    return value_or_reject(import_picture(from_base64(text)), R"("imageData": )", data.line);
}

// Adds a clip's frames to the atlas, and returns how many there are.
int add_packed_clip(const JsonValue& clip, RegionAtlas& atlas) {
    Image sheet = embedded_sheet(clip["imageData"]);
    const JsonValue &size = clip["frameSize"], &fps = clip["fps"];
    const Size cell{size["width"].whole(1, sheet.width), size["height"].whole(1, sheet.height)};
    if (fps.number() < min_fps || fps.number() > max_fps)
        fps.fail(fmt::format("a number from {} to {}", min_fps, max_fps));
    const Time duration = Time::seconds(Number(1) / Number::from_raw(std::llround(fps.number() * Number::one)));

    const SheetGrid grid({sheet.width, sheet.height}, cell);
    const int count = clip.whole_or("framesCount", grid.columns * grid.rows, 1, grid.columns * grid.rows);
    atlas.begin_page(std::move(sheet), clip.line);
    for (int i = 0; i < count; ++i) atlas.add({.frame = {cell, duration}, .area = grid.area(i), .line = clip.line});
    return count;
}

}  // namespace

bool is_packed_json(const JsonValue& root) {
    const JsonValue* animations = root.find("animations");
    return animations != nullptr && animations->type == JsonValue::Type::list && !root.has("frames");
}

SourceSprite import_packed_json(const JsonValue& root, ImportJob& job) {
    if (const JsonValue* version = root.find("version"); version != nullptr && version->number() != packed_version)
        reject_at(version->line, "version {} is not supported, only {}", version->number(), packed_version);
    RegionAtlas atlas(job);
    std::vector<SourceTag> tags;
    for (const JsonValue& clip : root["animations"].list()) {
        const int first = tags.empty() ? 0 : tags.back().last + 1;
        tags.push_back({clip["name"].text(), first, first + add_packed_clip(clip, atlas) - 1,
                        clip.flag_or("loop", true) ? PlayMode::loop : PlayMode::once});
    }
    SourceSprite sprite = atlas.finish("packed-json");
    sprite.tags = std::move(tags);
    return sprite;
}

std::string write_packed_json(const std::string& name, const std::vector<PackedClip>& clips, Size frame, Number fps) {
    using Json = nlohmann::ordered_json;
    Json root = {{"version", packed_version}, {"name", name}, {"animations", Json::array()}};
    for (const PackedClip& clip : clips) {
        root["animations"].push_back(
            {{"name", clip.name},
             {"imageData", to_base64(clip.png)},
             {"imageMeta", {{"height", clip.sheet.height}, {"width", clip.sheet.width}, {"type", "png"}}},
             {"frameSize", {{"width", frame.width}, {"height", frame.height}}},
             {"fps", fps.raw % Number::one == 0 ? Json(fps.raw / Number::one) : Json(fps.to_double())},
             {"loop", true},
             {"framesCount", clip.frames}});
    }
    return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace bestiary::importers
