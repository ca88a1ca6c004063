#include "import/numbered_frames.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/text.h"

namespace bestiary {
namespace {

constexpr std::string_view name_gaps = " _-.:/\\(#";

std::string_view without_gaps(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(name_gaps), text.size()));
    return text.substr(0, text.find_last_not_of(name_gaps) + 1);
}

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const std::string extension = lower_case(name.substr(dot));
    for (const char* known : {".png", ".gif", ".jpg", ".jpeg", ".bmp", ".tga", ".webp", ".psd", ".ase", ".aseprite"}) {
        if (extension == known) return name.substr(0, dot);
    }
    return name;
}

struct NumberedName {
    std::string_view stem;
    std::int64_t number = -1;
};

NumberedName split_number(const SourceFrame& frame) {
    const std::string_view name = without_extension(frame.name);
    if (frame.index) return {name, *frame.index};
    const std::string_view bare = name.substr(0, name.size() - (name.ends_with(')') ? 1 : 0));
    std::size_t first = bare.find_last_not_of("0123456789") + 1;
    if (first == bare.size()) return {name};
    // Adobe Animate puts four digits straight after a name, which may itself end in one: `attack20007`.
    if (first > 0 && bare.size() - first > 4 && bare[first] != '0') first = bare.size() - 4;
    NumberedName split{bare.substr(0, first)};
    std::from_chars(bare.data() + first, bare.data() + bare.size(), split.number);
    return split;
}

}  // namespace

std::string clip_name_of(std::string_view path) {
    constexpr std::size_t longest_compared = 256;
    std::string name;
    for (path = without_gaps(path); !path.empty();) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path = without_gaps(path.substr(part.size()));
        if (lower_case(path.substr(0, longest_compared)).find(lower_case(part)) != std::string::npos) continue;
        name.append(name.empty() ? "" : "_").append(part);
    }
    return name;
}

std::vector<SourceTag> tags_from_names(const std::vector<SourceFrame>& frames) {
    std::vector<SourceTag> tags;
    std::vector<std::int64_t> numbers;
    std::map<std::string, std::size_t> by_name;
    for (const SourceFrame& frame : frames) {
        const NumberedName split = split_number(frame);
        std::string name = clip_name_of(split.stem);
        if (name.empty()) name = "idle";
        const auto [entry, is_new] = by_name.try_emplace(lower_case(name), tags.size());
        if (is_new) tags.push_back({name});
        tags[entry->second].listed.push_back(static_cast<int>(numbers.size()));
        numbers.push_back(split.number);
    }
    for (SourceTag& tag : tags) std::ranges::stable_sort(tag.listed, {}, [&](int frame) { return numbers[frame]; });
    return tags;
}

void keep_prefixed(std::vector<SourceTag>& tags, const std::string& prefix) {
    const std::string wanted = lower_case(clip_name_of(prefix));
    if (wanted.empty()) return;
    std::erase_if(tags, [&](const SourceTag& tag) {
        if (!lower_case(tag.name).starts_with(wanted)) return true;
        if (tag.name.size() == wanted.size()) return false;
        const char last = tag.name[wanted.size() - 1], next = tag.name[wanted.size()];
        const bool is_camel_case = next >= 'A' && next <= 'Z' && (last < 'A' || last > 'Z');
        return !is_camel_case && name_gaps.find(next) == std::string_view::npos;
    });
    for (SourceTag& tag : tags) {
        const std::string rest(without_gaps(std::string_view(tag.name).substr(wanted.size())));
        tag.name = rest.empty() ? "idle" : rest;
    }
}

}  // namespace bestiary
