// Imports Godot's SpriteFrames, the animations of an AnimatedSprite2D. They may be a .tres file or a part of a scene,
// from Godot 3 or Godot 4.
#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "import/atlas/regions.h"
#include "import/godot/resources.h"
#include "import/names.h"
#include "import/sprite/readers.h"

namespace bestiary::importers {
namespace godot {
namespace {

struct Animation {
    std::string name;
    PlayMode mode = PlayMode::loop;
    std::vector<std::pair<Texture, Time>> frames;
};

// One SpriteFrames resource, with what the node that shows it says.
struct FrameSet {
    Resource resource;
    std::string owner = "frames";
    bool is_centred = true;
    std::vector<Animation> animations;

    std::size_t frame_count() const {
        std::size_t count = 0;
        for (const Animation& animation : animations) count += animation.frames.size();
        return count;
    }
};

// `loop` was true or false until Godot gained ping-pong. It is now 0, 1 or 2.
PlayMode play_mode_of(const JsonValue* loop) {
    if (loop == nullptr) return PlayMode::loop;
    const int number = loop->type == JsonValue::Type::flag ? int{loop->flag()} : loop->whole(0, 2);
    return number == 0 ? PlayMode::once : number == 1 ? PlayMode::loop : PlayMode::ping_pong;
}

// `speed` is in frames a second, and `duration` says how many such frames this one lasts.
Time frame_time(double duration, double speed) {
    if (speed <= 0) return default_frame_time;
    const double exact =
        std::clamp<double>(Time::per_second * duration / speed, Time::ms(1).raw, Time::ms(max_frame_ms).raw);
    return {static_cast<std::int32_t>(std::lround(exact))};
}

std::vector<Animation> read_animations(const Resource& resource, Resources& resources, Budget& frames) {
    const std::optional<JsonValue> listed = resource.section->property("animations");
    std::vector<Animation> animations;
    if (!listed) return animations;
    for (const JsonValue& entry : listed->list()) {
        Animation animation{entry["name"].text(), play_mode_of(entry.find("loop"))};
        const double speed = entry.number_or("speed", 5);
        for (const JsonValue& frame : entry.list_or_empty("frames")) {
            frames.spend(1, frame.line);
            // In Godot 3, a frame is only its texture.
            const bool has_duration = frame.type == JsonValue::Type::object;
            const JsonValue* texture = has_duration ? frame.find("texture") : &frame;
            const bool is_blank = texture == nullptr || texture->type == JsonValue::Type::null;
            animation.frames.emplace_back(
                is_blank ? Texture{} : resources.texture(resources.resolve(*resource.document, *texture)),
                frame_time(has_duration ? frame.number_or("duration", 1) : 1, speed));
        }
        if (!animation.frames.empty()) animations.push_back(std::move(animation));
    }
    return animations;
}

// A node that still has the name of its type is known by its parent's name.
std::string owner_name(const Section& node) {
    const std::string name = node.attribute("name"), parent = node.attribute("parent");
    return name.starts_with("AnimatedSprite") && parent.size() > 1 ? parent.substr(parent.rfind('/') + 1) : name;
}

// Returns the file's own resource, or those that the scene's nodes show, or else any others that it holds or names.
std::vector<FrameSet> find_frame_sets(Resources& resources) {
    const Document& document = resources.main();
    if (const Resource own = Resources::resource_of(document); own.type == "SpriteFrames") return {{own}};
    std::vector<FrameSet> sets;
    std::set<const Section*> seen;
    for (const Section& node : document.sections) {
        if (node.tag != "node") continue;
        std::optional<JsonValue> reference = node.property("sprite_frames");
        if (!reference) reference = node.property("frames");
        if (!reference || reference->type != JsonValue::Type::list || !reference->string.ends_with("Resource"))
            continue;
        const Resource resource = resources.resolve(document, *reference);
        const std::optional<JsonValue> centred = node.property("centered");
        if (resource.type == "SpriteFrames" && seen.insert(resource.section).second)
            sets.push_back({resource, owner_name(node), !centred || centred->flag()});
    }
    if (!sets.empty()) return sets;
    for (const Section& section : document.sections) {
        if (section.tag.ends_with("_resource") && section.attribute("type") == "SpriteFrames" &&
            &section != &document.sections.front())
            sets.push_back({resources.resource_in(document, section)});
    }
    return sets;
}

// Godot names a new animation "default", and most sprites that have only one leave it so.
void rename_default(std::vector<Animation>& animations) {
    const auto is_idle = [](const Animation& each) { return lower_case(each.name).find("idle") != std::string::npos; };
    const auto found = std::ranges::find(animations, "default", &Animation::name);
    if (found != animations.end() && std::ranges::none_of(animations, is_idle)) found->name = "idle";
}

// Godot draws frames of different sizes about one centre, so each is laid in a frame as large as the largest.
void add_frame_set(const FrameSet& set, const std::string& prefix, RegionAtlas& atlas, std::vector<SourceTag>& tags) {
    Size largest;
    for (const Animation& animation : set.animations) {
        for (const auto& [texture, time] : animation.frames)
            largest = {std::max(largest.width, texture.size.width), std::max(largest.height, texture.size.height)};
    }
    const auto no_pixels = std::make_shared<const Image>();
    for (const Animation& animation : set.animations) {
        const int first = tags.empty() ? 0 : tags.back().last + 1;
        const int last = first + static_cast<int>(animation.frames.size()) - 1;
        tags.push_back(
            {.name = prefix + animation.name.substr(0, 200), .first = first, .last = last, .mode = animation.mode});
        for (const auto& [texture, time] : animation.frames) {
            const Point inset = set.is_centred ? Point{(largest.width - texture.size.width) / 2,
                                                       (largest.height - texture.size.height) / 2}
                                               : Point{};
            atlas.begin_page(texture.image ? texture.image : no_pixels);
            atlas.add({.frame = {.size = largest, .duration = time},
                       .area = texture.area,
                       .offset = {texture.offset.x + inset.x, texture.offset.y + inset.y}});
        }
    }
}

}  // namespace
}  // namespace godot

bool is_godot_text(std::string_view text) {
    LineReader lines(text.substr(0, 4096));
    std::string_view line;
    while (lines.next(line) && (stripped(line).empty() || line.starts_with(';'))) continue;
    return stripped(line).starts_with("[gd_resource") || stripped(line).starts_with("[gd_scene");
}

SourceSprite import_sprite_frames(std::string_view text, ImportJob& job) {
    using namespace godot;
    Resources resources(text, job);
    std::vector<FrameSet> sets = find_frame_sets(resources);
    if (sets.empty())
        reject_at(1,
                  "this Godot file has no SpriteFrames; if it animates a Sprite2D, name that sprite's picture instead");
    Budget frames{limits::frames, "it passes the limit of {} frames"};
    for (FrameSet& set : sets) {
        set.animations = set.resource.within([&] { return read_animations(set.resource, resources, frames); });
        rename_default(set.animations);
    }
    // In a creature's scene, the largest is nearly always the creature, and the others are its effects.
    std::ranges::stable_sort(sets, std::greater(), &FrameSet::frame_count);
    RegionAtlas atlas(job);
    std::vector<SourceTag> tags;
    for (const FrameSet& set : sets)
        add_frame_set(set, &set == &sets.front() ? "" : set.owner.substr(0, 200) + '_', atlas, tags);
    SourceSprite sprite = atlas.finish("godot");
    sprite.tags = std::move(tags);
    return sprite;
}

}  // namespace bestiary::importers
