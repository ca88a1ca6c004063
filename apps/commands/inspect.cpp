// Implements the `inspect` command for art files. It lists a sprite's clips, frames, tags, slices and layers, as text
// or as JSON.
#include <array>
#include <cmath>
#include <cstdio>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <bestiary/tools/art.h>
#include <bestiary/tools/map.h>

#include "art_commands.h"
#include "reporting.h"

namespace bestiary::cli {
namespace {

using Json = nlohmann::ordered_json;

const char* name_of(PlayMode mode) { return std::array{"loop", "once", "ping-pong"}[static_cast<std::size_t>(mode)]; }

const char* name_of(LayerRole role) {
    return std::array{"body", "shadow", "hit", "hurt", "reference"}[static_cast<std::size_t>(role)];
}

// Rounds to two decimals. Angles and times are stored in fixed point, and the error would obscure the number that the
// artist entered.
double rounded(double value) { return std::round(value * 100) / 100; }

double total_ms(const Direction& direction) {
    double total = 0;
    for (const Frame& frame : direction.frames) total += frame.duration.in_ms();
    return rounded(total);
}

Json json_of(double value) { return value == std::floor(value) ? Json(std::llround(value)) : Json(value); }
Json json_of(Point point) { return {point.x, point.y}; }
Json json_of(Rect rect) { return {rect.x, rect.y, rect.width, rect.height}; }

Json json_of(const std::vector<Rect>& boxes) {
    Json list = Json::array();
    for (const Rect box : boxes) list.push_back(json_of(box));
    return list;
}

Json json_of(Cutout cutout, const Atlas& atlas) {
    if (cutout.picture == PictureId::none) return nullptr;
    const Rect rect = atlas.region(cutout.picture).rect;
    return json_of(Rect{cutout.offset.x, cutout.offset.y, rect.width, rect.height});
}

Json json_of(const Direction& direction, const std::vector<FrameSource>& sources, const Atlas& atlas) {
    Json frames = Json::array();
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const Frame& frame = direction.frames[i];
        const FrameSource& source = sources[i];
        frames.push_back({{"ms", json_of(rounded(frame.duration.in_ms()))},
                          {"source", {{"file", source.file}, {"frame", source.frame}, {"area", json_of(source.area)}}},
                          {"pivot", json_of(source.pivot)},
                          {"body", json_of(frame.body, atlas)},
                          {"shadow", json_of(frame.shadow, atlas)},
                          {"hit", json_of(frame.hit)},
                          {"hurt", json_of(frame.hurt)},
                          {"events", frame.events}});
    }
    return {{"angle", json_of(rounded(direction.angle.in_degrees()))},
            {"mirrored", direction.mirrored},
            {"ms", json_of(total_ms(direction))},
            {"frames", std::move(frames)}};
}

Json json_of(const ArtSlice& slice) {
    Json keys = Json::array();
    for (const ArtSlice::Key& key : slice.keys) {
        keys.push_back({{"frame", key.frame},
                        {"bounds", json_of(key.bounds)},
                        {"pivot", key.pivot ? json_of(*key.pivot) : Json()}});
    }
    return {{"name", slice.name}, {"keys", std::move(keys)}, {"user_data", slice.user_data}};
}

std::string as_json(const Art& art) {
    Json root = {{"format", art.format},
                 {"size", {art.size.width, art.size.height}},
                 {"frames", art.frames},
                 {"figure", json_of(art.sprite.figure)}};
    for (const char* list : {"clips", "tags", "slices", "layers", "regions"}) root[list] = Json::array();
    for (std::size_t c = 0; c < art.sprite.clips.size(); ++c) {
        const Clip& clip = art.sprite.clips[c];
        Json directions = Json::array();
        for (std::size_t d = 0; d < clip.directions.size(); ++d) {
            directions.push_back(json_of(clip.directions[d], art.sources[c][d], art.atlas));
        }
        root["clips"].push_back({{"name", clip.name},
                                 {"mode", name_of(clip.mode)},
                                 {"reverse", clip.reverse},
                                 {"passes", clip.passes},
                                 {"directions", std::move(directions)}});
    }
    for (const ArtTag& tag : art.tags) {
        root["tags"].push_back(
            {{"name", tag.name}, {"first", tag.first}, {"last", tag.last}, {"user_data", tag.user_data}});
    }
    for (const ArtSlice& slice : art.slices) root["slices"].push_back(json_of(slice));
    for (const ArtLayer& layer : art.layers) {
        root["layers"].push_back({{"name", layer.name},
                                  {"depth", layer.depth},
                                  {"group", layer.group},
                                  {"visible", layer.visible},
                                  {"role", name_of(layer.role)},
                                  {"user_data", layer.user_data}});
    }
    for (const ArtRegion& region : art.regions) {
        root["regions"].push_back({{"name", region.name},
                                   {"index", region.index ? Json(*region.index) : Json()},
                                   {"size", {region.size.width, region.size.height}}});
    }
    return root.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

std::string text_of(Point point) { return fmt::format("[{}, {}]", point.x, point.y); }
std::string text_of(Rect rect) { return fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.width, rect.height); }
std::string counted(std::size_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}
std::string note(const std::string& user_data) { return user_data.empty() ? "" : fmt::format("  \"{}\"", user_data); }

class Listing {
public:
    explicit Listing(const Art& art) : art_(art) {}

    std::string write(const std::string& file) {
        add(art_.frames == 0 ? fmt::format("{}: {}", file, art_.format)
                             : fmt::format("{}: {}, {}x{}, {}", file, art_.format, art_.size.width, art_.size.height,
                                           counted(art_.frames, "frame")));
        add(fmt::format("figure {}", text_of(art_.sprite.figure)));
        for (std::size_t clip = 0; clip < art_.sprite.clips.size(); ++clip) add_clip(clip);
        if (!art_.tags.empty()) add_heading("tags");
        for (const ArtTag& tag : art_.tags)
            add(fmt::format("  {}: frames {} to {}{}", tag.name, tag.first, tag.last, note(tag.user_data)));
        if (!art_.slices.empty()) add_heading("slices");
        for (const ArtSlice& slice : art_.slices) add_slice(slice);
        if (!art_.layers.empty()) add_heading("layers, from the bottom");
        for (const ArtLayer& layer : art_.layers) {
            add(fmt::format("{}{}{}{}{}{}", std::string(2 + 2 * layer.depth, ' '), layer.name, layer.group ? "/" : "",
                            layer.role == LayerRole::body ? "" : fmt::format(" ({})", name_of(layer.role)),
                            layer.visible ? "" : " (hidden)", note(layer.user_data)));
        }
        if (!art_.regions.empty()) add_heading("regions");
        for (const ArtRegion& region : art_.regions) {
            add(fmt::format("  {}{}: {}x{}", region.name, region.index ? fmt::format(", index {}", *region.index) : "",
                            region.size.width, region.size.height));
        }
        return std::move(text_);
    }

private:
    void add(std::string line) { text_ += printable(std::move(line)); }

    void add_heading(std::string line) {
        text_ += '\n';
        add(std::move(line));
    }

    void add_clip(std::size_t index) {
        const Clip& clip = art_.sprite.clips[index];
        add_heading(fmt::format("clip {}: {}{}{}", clip.name, name_of(clip.mode), clip.reverse ? ", reverse" : "",
                                clip.passes == 0 ? "" : fmt::format(", {} passes", clip.passes)));
        for (std::size_t d = 0; d < clip.directions.size(); ++d) {
            const Direction& direction = clip.directions[d];
            const double degrees = rounded(direction.angle.in_degrees());
            if (direction.mirrored) {
                add(fmt::format("  {} degrees: mirrored from {}", degrees,
                                rounded(direction.angle.mirrored().in_degrees())));
                continue;
            }
            const std::vector<FrameSource>& sources = art_.sources[index][d];
            add(fmt::format("  {} degrees: {}, {} ms, pivot {}", degrees, counted(direction.frames.size(), "frame"),
                            total_ms(direction), text_of(sources.front().pivot)));
            add_frames(direction.frames, sources);
        }
    }

    // Consecutive frames with the same description share one line.
    void add_frames(const std::vector<Frame>& frames, const std::vector<FrameSource>& sources) {
        std::vector<std::string> lines;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            std::string line = fmt::format("{} ms", rounded(frames[i].duration.in_ms()));
            if (sources[i].pivot != sources.front().pivot) line += ", pivot " + text_of(sources[i].pivot);
            if (frames[i].body.picture == PictureId::none) line += ", empty";
            if (frames[i].shadow.picture != PictureId::none) line += ", shadow";
            for (const Rect box : frames[i].hit) line += ", hit " + text_of(box);
            for (const Rect box : frames[i].hurt) line += ", hurt " + text_of(box);
            for (const std::string& event : frames[i].events) line += ", event " + event;
            lines.push_back(std::move(line));
        }
        for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
            while (last + 1 < lines.size() && lines[last + 1] == lines[first]) ++last;
            add(first == last ? fmt::format("    frame {}: {}", first, lines[first])
                              : fmt::format("    frames {} to {}: {}", first, last, lines[first]));
        }
    }

    void add_slice(const ArtSlice& slice) {
        add(fmt::format("  {}{}", slice.name, note(slice.user_data)));
        for (const ArtSlice::Key& key : slice.keys) {
            add(fmt::format("    from frame {}: {}{}", key.frame, text_of(key.bounds),
                            key.pivot ? ", pivot " + text_of(*key.pivot) : ""));
        }
    }

    const Art& art_;
    std::string text_;
};

}  // namespace

int inspect(const InspectArguments& options) {
    if (!options.graph.empty()) return inspect_graph(options);
    if (is_map_file(options.file)) return inspect_map(options);
    const Result<Art> art = read_art(options.file);
    if (status_of(art) != 0) return 1;
    const std::string text = options.json ? as_json(*art) : Listing(*art).write(options.file);
    std::fputs(text.c_str(), stdout);
    return 0;
}

}  // namespace bestiary::cli
