#include "import/aseprite/annotations.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "import/names.h"
#include "import/pixels.h"

namespace bestiary::importers::aseprite {
namespace {

// If `name` starts with `word`, ignoring case, returns the rest of the name in lower case. A longer word does not
// match, so "hitch" does not start with "hit", but a capital begins a new word, so "hitLeft" does.
std::optional<std::string> after_word(std::string_view name, std::string_view word) {
    if (lower_case(name.substr(0, word.size())) != word) return std::nullopt;
    const std::string_view rest = name.substr(word.size());
    const bool camel_case = !rest.empty() && rest[0] <= 'Z' && name[word.size() - 1] >= 'a';
    if (!rest.empty() && is_ascii_letter(rest[0]) && !camel_case) return std::nullopt;
    return lower_case(rest);
}

// A layer called "hit flash" or "hurt fx" is a visible effect, and not a box.
bool is_effect(const std::string& words) {
    return std::ranges::any_of(std::array{"fx", "effect", "flash", "spark"},
                               [&](const char* word) { return words.find(word) != std::string::npos; });
}

// Ranks a slice as the source of the sprite's pivot. The highest rank wins, and 0 means that the slice has no pivot.
int pivot_priority(const SourceSlice& slice) {
    if (std::ranges::none_of(slice.keys, [](const SliceKey& key) { return key.pivot && !is_empty(key.bounds); }))
        return 0;
    if (after_word(slice.name, "pivot") || after_word(slice.name, "origin")) return 3;
    return gives_boxes(role_in_name(slice.name)) ? 1 : 2;
}

}  // namespace

Role role_in_name(std::string_view name) {
    for (const auto& [word, role] : {std::pair{"hit", Role::hit}, {"hurt", Role::hurt}}) {
        for (const char* ending : {"", "box", "boxes"}) {
            const std::optional<std::string> rest = after_word(name, std::string(word) + ending);
            if (rest && !is_effect(*rest)) return role;
        }
    }
    // Only the exact name counts, because artists use names like "shadow_face" and "shadows" for shading on the body.
    return lower_case(name) == "shadow" ? Role::shadow : Role::body;
}

Role role_of_layer(std::string_view name, Role inherited) {
    const Role own = role_in_name(name);
    return gives_boxes(own) || inherited == Role::body ? own : inherited;
}

std::vector<std::string> events_in(const std::string& text) {
    constexpr std::string_view marker = "event:";
    constexpr std::string_view gaps = " \t\r\n,;";
    const std::string lowered = lower_case(text);
    std::vector<std::string> names;
    for (std::size_t at = 0; (at = lowered.find(marker, at)) != std::string::npos;) {
        const bool starts_word = at == 0 || !is_ascii_letter(text[at - 1]);
        at += marker.size();
        if (!starts_word) continue;
        const std::size_t first = std::min(text.find_first_not_of(' ', at), text.size());
        at = std::min(text.find_first_of(gaps, first), text.size());
        if (at - first > max_event_name_length) {
            reject("an event's name is past the limit of {} letters", max_event_name_length);
        }
        if (at > first) names.push_back(text.substr(first, at - first));
    }
    return names;
}

void FrameAnnotator::add_box(std::size_t frame, Role role, Rect box) {
    if (is_empty(box)) return;
    annotations_.spend(1);
    (role == Role::hit ? frames_[frame].hit : frames_[frame].hurt).push_back(box);
}

void FrameAnnotator::add_events(std::size_t frame, const std::vector<std::string>& names) {
    annotations_.spend(std::ssize(names));
    frames_[frame].events.insert(frames_[frame].events.end(), names.begin(), names.end());
}

void FrameAnnotator::add_slices(const std::vector<SourceSlice>& slices) {
    for (const SourceSlice& slice : slices) {
        const Role role = role_in_name(slice.name);
        if (!gives_boxes(role)) continue;
        for (std::size_t key = 0; key < slice.keys.size(); ++key) {
            if (is_empty(slice.keys[key].bounds)) continue;
            const std::size_t end = key + 1 < slice.keys.size() ? slice.keys[key + 1].frame : frames_.size();
            for (std::size_t i = slice.keys[key].frame; i < std::min(end, frames_.size()); ++i) {
                add_box(i, role, slice.keys[key].bounds);
            }
        }
    }
    add_pivots(slices);
}

void FrameAnnotator::add_pivots(const std::vector<SourceSlice>& slices) {
    const auto slice = std::ranges::max_element(slices, {}, pivot_priority);
    if (slice == slices.end() || pivot_priority(*slice) == 0) return;
    std::vector<SliceKey> keys = slice->keys;
    std::erase_if(keys, [](const SliceKey& key) { return is_empty(key.bounds); });
    // A box's slice moves with the action, and a pivot that followed it would shake the sprite. Only its first key that
    // is not hidden is used.
    if (gives_boxes(role_in_name(slice->name))) keys.resize(1);
    std::size_t key = 0;
    for (int i = 0; i < std::ssize(frames_); ++i) {
        while (key + 1 < keys.size() && keys[key + 1].frame <= i) ++key;
        frames_[i].pivot = keys[key].pivot;
    }
}

}  // namespace bestiary::importers::aseprite
