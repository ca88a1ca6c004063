#include "import/aseprite/json_export.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "core/limits.h"
#include "import/aseprite/chunks.h"
#include "import/aseprite/marks.h"
#include "import/binary.h"

namespace bestiary::aseprite {
namespace {

// It is written as text.
int exported_repeat(const JsonValue* repeat) {
    if (repeat == nullptr) return 0;
    if (repeat->type != JsonValue::Type::text) return repeat->whole(0, limits::frames);
    std::uint16_t count = 0;
    const std::string& text = repeat->text();
    if (std::from_chars(text.data(), text.data() + text.size(), count).ec != std::errc()) repeat->refuse("a count");
    return count;
}

SourceTag exported_tag(const JsonValue& entry, int frames, ImportJob& job) {
    SourceTag tag{.name = entry["name"].text(), .first = entry["from"].whole(0, limits::frames)};
    tag.last = entry["to"].whole(tag.first, limits::frames);
    if (tag.last >= frames) {
        job.warn(entry.line,
                 fmt::format(R"(the tag "{:.80}" runs past the last frame; export every frame and tag)", tag.name));
        tag.last = frames - 1;
        tag.first = std::min(tag.first, tag.last);
    }
    constexpr std::array<std::string_view, 4> names{"forward", "reverse", "pingpong", "pingpong_reverse"};
    const JsonValue* direction = entry.find("direction");
    const auto found = direction != nullptr ? std::ranges::find(names, direction->text()) : names.begin();
    if (found == names.end()) direction->refuse("forward, reverse, pingpong or pingpong_reverse");
    set_playing(tag, static_cast<int>(found - names.begin()), exported_repeat(entry.find("repeat")));
    tag.user_data = entry.text_or_empty("data");
    return tag;
}

SourceSlice exported_slice(const JsonValue& entry) {
    constexpr int most = 2 * limits::image_side;
    SourceSlice slice{.name = entry["name"].text(), .user_data = entry.text_or_empty("data")};
    for (const JsonValue& key : entry.list_or_empty("keys")) {
        const JsonValue& box = key["bounds"];
        const Rect bounds{box["x"].whole(-most, most), box["y"].whole(-most, most), box["w"].whole(0, most),
                          box["h"].whole(0, most)};
        slice.keys.push_back({key["frame"].whole(0, limits::frames), bounds});
        if (const JsonValue* pivot = key.find("pivot")) {
            slice.keys.back().pivot = {bounds.x + (*pivot)["x"].whole(-most, most),
                                       bounds.y + (*pivot)["y"].whole(-most, most)};
        }
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

// The pictures are flattened, so layers leave only their cels' events.
void read_exported_layers(const std::vector<JsonValue>& layers, SourceSprite& sprite, Marker& marker, ImportJob& job) {
    for (const JsonValue& layer : layers) {
        const std::string& name = layer["name"].text();
        if (layers.size() > 1 && sprite.frames.front().name.find('(' + name + ')') != std::string::npos) {
            job.warn(layer.line, R"("Split Layers" is not supported, so a frame shows one layer; export without it)");
        } else if (gives_boxes(role_in_name(name))) {
            job.warn(layer.line, fmt::format(R"(the layer "{:.80}" gives no boxes in an export; use a slice, or the )"
                                             "Aseprite file itself",
                                             name));
        }
        for (const JsonValue& cel : layer.list_or_empty("cels")) {
            const int frame = cel["frame"].whole(0, limits::frames);
            if (frame < sprite.frame_count()) marker.add_events(frame, events_in(cel.text_or_empty("data")));
        }
    }
    for (SourceFrame& frame : sprite.frames) drop_repeats(frame.events);
}

// With "Split Tags" each tag has frames of its own, named `TITLE #TAG N`, and its numbers are still the file's.
std::map<std::string, std::vector<int>> frames_by_tag(const std::vector<SourceFrame>& frames) {
    std::map<std::string, std::vector<int>> by_tag;
    for (int i = 0; i < std::ssize(frames); ++i) {
        const std::string& name = frames[i].name;
        const std::size_t mark = name.find(" #"), end = name.rfind(' ');
        if (mark != std::string::npos && end > mark + 2) by_tag[name.substr(mark + 2, end - mark - 2)].push_back(i);
    }
    return by_tag;
}

}  // namespace

bool is_export(const JsonValue& meta) {
    return meta.text_or_empty("app").find("aseprite") != std::string::npos || meta.find("frameTags") != nullptr;
}

void apply_export(const JsonValue& meta, SourceSprite& sprite, ImportJob& job) {
    sprite.format = "aseprite-json";
    const std::vector<JsonValue>& tags = meta.list_or_empty("frameTags");
    if (std::ssize(tags) > limits::frames)
        throw Refusal(fmt::format("it passes the limit of {} tags", limits::frames), meta.line);
    const std::map<std::string, std::vector<int>> by_tag = frames_by_tag(sprite.frames);
    // Aseprite's own names end in its extension, and differ only by their number unless the sheet holds several runs.
    const bool has_several_runs =
        sprite.tags.size() > 1 && sprite.frames.front().name.find(".ase") != std::string::npos;
    if (!tags.empty() && has_several_runs && by_tag.empty() && meta.list_or_empty("layers").size() < 2) {
        job.warn(
            meta.line,
            R"(tags fit only the first of several files or "Split Layers" on one sheet; export each file whole, by itself)");
    }
    // Names that give one clip say no more than the file's own name.
    if (!tags.empty() || sprite.tags.size() == 1) sprite.tags.clear();
    std::int64_t listed = 0;
    for (const JsonValue& tag : tags) {
        sprite.tags.push_back(
            exported_tag(tag, by_tag.contains(tag["name"].text()) ? limits::frames + 1 : sprite.frame_count(), job));
        if (const auto own = by_tag.find(sprite.tags.back().name); own != by_tag.end()) {
            listed += std::ssize(own->second);
            if (listed > limits::frames)
                throw Refusal(fmt::format("its tags pass the limit of {} frames", limits::frames), tag.line);
            sprite.tags.back().listed = own->second;
            std::tie(sprite.tags.back().first, sprite.tags.back().last) =
                std::pair(own->second.front(), own->second.back());
        }
    }
    for (const JsonValue& slice : meta.list_or_empty("slices")) sprite.slices.push_back(exported_slice(slice));
    Marker marker(sprite.frames);
    marker.mark_slices(sprite.slices);
    read_exported_layers(meta.list_or_empty("layers"), sprite, marker, job);
}

}  // namespace bestiary::aseprite
