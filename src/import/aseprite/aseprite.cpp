// What the layers, slices and user data of an Aseprite document mean to a game.
#include "import/aseprite/aseprite.h"

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/core.h>

#include "core/text.h"
#include "import/aseprite/paint.h"
#include "import/binary.h"
#include "import/pixels.h"

namespace bestiary {
namespace {

using aseprite::Document;
using aseprite::Layer;

bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// What follows `word` at the start of `name`, in lower case, unless that only makes a longer word: "hitch", "hurting".
std::optional<std::string> after_word(std::string_view name, std::string_view word) {
    if (lower_case(name.substr(0, word.size())) != word) return std::nullopt;
    const std::string_view rest = name.substr(word.size());
    const bool camel_case = !rest.empty() && rest[0] <= 'Z' && name[word.size() - 1] >= 'a';
    if (!rest.empty() && is_letter(rest[0]) && !camel_case) return std::nullopt;
    return lower_case(rest);
}

// A layer called "hit flash" or "hurt fx" is there to be seen.
bool is_effect(const std::string& words) {
    return std::ranges::any_of(std::array{"fx", "effect", "flash", "spark"},
                               [&](const char* word) { return words.find(word) != std::string::npos; });
}

Role role_in_name(std::string_view name) {
    for (const auto& [word, role] : {std::pair{"hit", Role::hit}, {"hurt", Role::hurt}}) {
        for (const char* ending : {"", "box", "boxes"}) {
            const std::optional<std::string> rest = after_word(name, std::string(word) + ending);
            if (rest && !is_effect(*rest)) return role;
        }
    }
    // Not "shadow_face" or "shadows", which artists use for shading on the body.
    return lower_case(name) == "shadow" ? Role::shadow : Role::body;
}

void assign_roles(std::vector<Layer>& layers) {
    for (Layer& layer : layers) {
        if (layer.role == Role::reference) continue;
        const Role inherited = layer.parent < 0 ? Role::body : layers[layer.parent].role;
        const Role own = role_in_name(layer.name);
        const bool own_counts = own == Role::hit || own == Role::hurt || inherited == Role::body;
        layer.role = own_counts ? own : inherited;
    }
}

// The names in text such as `event:step, event: dust`.
std::vector<std::string> events_in(const std::string& text) {
    constexpr std::string_view marker = "event:";
    constexpr std::string_view gaps = " \t\r\n,;";
    const std::string lowered = lower_case(text);
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = lowered.find(marker, at)) != std::string::npos;) {
        const bool starts_word = at == 0 || !is_letter(text[at - 1]);
        at += marker.size();
        if (!starts_word) continue;
        const std::size_t first = std::min(text.find_first_not_of(' ', at), text.size());
        at = std::min(text.find_first_of(gaps, first), text.size());
        if (at - first > longest_event_name) {
            throw Refusal(fmt::format("an event's name is past the limit of {} letters", longest_event_name));
        }
        if (at > first) names.push_back(text.substr(first, at - first));
    }
    return names;
}

class Marker {
public:
    Marker(const Document& document, std::vector<SourceFrame>& frames) : document_(document), frames_(frames) {}

    void mark_cels() {
        std::vector<std::vector<std::string>> events;
        events.reserve(document_.drawings.size());
        for (const aseprite::Drawing& drawing : document_.drawings) events.push_back(events_in(drawing.user_data));
        for (std::size_t i = 0; i < frames_.size(); ++i) {
            std::vector<std::string>& names = frames_[i].events;
            for (const aseprite::Cel& cel : document_.frames[i].cels) {
                const Role role = document_.layers[cel.layer].role;
                if (gives_boxes(role)) add_box(frames_[i], role, drawn_area(document_, document_.frames[i], cel));
                count(std::ssize(events[cel.drawing]));
                names.insert(names.end(), events[cel.drawing].begin(), events[cel.drawing].end());
            }
            drop_repeats(names);
        }
    }

    void mark_slices() {
        for (const SourceSlice& slice : document_.slices) {
            const Role role = role_in_name(slice.name);
            if (!gives_boxes(role)) continue;
            for (std::size_t key = 0; key < slice.keys.size(); ++key) {
                if (is_empty(slice.keys[key].bounds)) continue;
                const std::size_t end = key + 1 < slice.keys.size() ? slice.keys[key + 1].frame : frames_.size();
                for (std::size_t i = slice.keys[key].frame; i < std::min(end, frames_.size()); ++i) {
                    add_box(frames_[i], role, slice.keys[key].bounds);
                }
            }
        }
    }

    void mark_pivots() {
        const auto slice = std::ranges::max_element(document_.slices, {}, claim_to_pivot);
        if (slice == document_.slices.end() || claim_to_pivot(*slice) == 0) return;
        std::vector<SliceKey> keys = slice->keys;
        std::erase_if(keys, [](const SliceKey& key) { return is_empty(key.bounds); });
        // A box follows the action, and would shake the whole sprite.
        if (gives_boxes(role_in_name(slice->name))) keys.resize(1);
        std::size_t key = 0;
        for (int i = 0; i < std::ssize(frames_); ++i) {
            while (key + 1 < keys.size() && keys[key + 1].frame <= i) ++key;
            frames_[i].pivot = keys[key].pivot;
        }
    }

private:
    static bool gives_boxes(Role role) { return role == Role::hit || role == Role::hurt; }

    static int claim_to_pivot(const SourceSlice& slice) {
        if (std::ranges::none_of(slice.keys, [](const SliceKey& key) { return key.pivot && !is_empty(key.bounds); }))
            return 0;
        if (after_word(slice.name, "pivot") || after_word(slice.name, "origin")) return 3;
        return gives_boxes(role_in_name(slice.name)) ? 1 : 2;
    }

    void add_box(SourceFrame& frame, Role role, Rect box) {
        if (is_empty(box)) return;
        count(1);
        (role == Role::hit ? frame.hit : frame.hurt).push_back(box);
    }

    void count(std::int64_t marks) {
        marks_ += marks;
        if (marks_ > most_marks)
            throw Refusal(fmt::format("its frames pass the limit of {} boxes and events", most_marks));
    }

    const Document& document_;
    std::vector<SourceFrame>& frames_;
    std::int64_t marks_ = 0;
};

bool is_drawn(const Document& document, int index, Part part, const std::vector<std::string>& hidden) {
    const Role role = document.layers[index].role;
    if (role == Role::reference) return false;
    if (part != Part::flattened && role != (part == Part::body ? Role::body : Role::shadow)) return false;
    for (; index >= 0; index = document.layers[index].parent) {
        const Layer& layer = document.layers[index];
        if (!layer.visible || std::ranges::find(hidden, layer.name) != hidden.end()) return false;
    }
    return true;
}

SourceSprite interpret(Document document) {
    check_painting_cost(document);
    assign_roles(document.layers);
    SourceSprite sprite{.format = "aseprite"};
    for (const aseprite::DocumentFrame& frame : document.frames)
        sprite.frames.push_back({document.size, frame.duration});
    Marker marker(document, sprite.frames);
    marker.mark_cels();
    marker.mark_slices();
    marker.mark_pivots();

    sprite.tags = std::move(document.tags);
    sprite.slices = std::move(document.slices);
    sprite.layers.assign(document.layers.begin(), document.layers.end());
    sprite.has_shadow =
        std::ranges::any_of(sprite.layers, [](const SourceLayer& layer) { return layer.role == Role::shadow; });
    sprite.draw = [shared = std::make_shared<const Document>(std::move(document))](
                      int frame, Part part, const std::vector<std::string>& hidden) {
        return paint(*shared, frame, [&](int layer) { return is_drawn(*shared, layer, part, hidden); });
    };
    return sprite;
}

}  // namespace

bool is_aseprite(std::string_view bytes) { return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5"; }

Result<SourceSprite> import_aseprite(std::string_view bytes) try {
    return interpret(aseprite::read_document(bytes));
} catch (const Refusal& refusal) {
    return Problem{{}, refusal.what()};
}

}  // namespace bestiary
