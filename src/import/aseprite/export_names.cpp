#include "import/aseprite/export_names.h"

#include <algorithm>
#include <array>

#include "core/limits.h"
#include "core/paths.h"
#include "core/text.h"
#include "import/names.h"
#include "import/sprite/sprite_formats.h"

namespace bestiary::importers::aseprite {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
// These limits bound the time that parsing one name can take. Only the end of a longer name is searched.
constexpr std::size_t max_searched_length = 256;
constexpr std::size_t max_word_edges = 24;

// Returns the offsets, from left to right, at which one part of a name can end and the next begin.
std::vector<std::size_t> word_edges(std::string_view name) {
    std::vector<std::size_t> edges;
    for (std::size_t back = 0; back <= std::min(name.size(), max_searched_length); ++back) {
        const std::size_t at = name.size() - back;
        if (is_word_boundary(name, at) && edges.size() < max_word_edges) edges.push_back(at);
    }
    std::ranges::reverse(edges);
    return edges;
}

std::optional<int> frame_number(std::string_view digits) {
    const std::optional<int> number = is_all_digits(digits) ? parse_number<int>(digits) : std::nullopt;
    return number && *number <= limits::frames ? number : std::nullopt;
}

// Removes ` #tag` from the end of `rest` and returns the tag, if the export lists such a tag.
std::string take_default_tag(std::string_view& rest, const ExportLists& lists) {
    const std::size_t start = rest.size() - std::min(rest.size(), max_searched_length);
    for (std::size_t mark = start; (mark = rest.find(" #", mark)) != std::string_view::npos; ++mark) {
        const std::string_view tag = rest.substr(mark + 2);
        if (lists.index.matching(tag).empty()) continue;
        rest = rest.substr(0, mark);
        return std::string(tag);
    }
    return "";
}

// Removes ` (layer)` from `rest` and returns the layer. If the export lists its layers, the layer must be one of them.
std::string take_default_layer(std::string& rest, const ExportLists& lists) {
    // A tag that is not listed is still in the name, after the layer.
    const std::size_t close = rest.ends_with(')') ? rest.size() - 1 : rest.rfind(") #");
    if (close == std::string::npos) return "";
    for (std::size_t open = close - std::min(close, max_searched_length); (open = rest.find(" (", open)) < close;
         ++open) {
        std::string layer = rest.substr(open + 2, close - open - 2);
        if (!lists.layers.empty() && !lists.layers.contains(layer)) continue;
        rest.erase(open, close + 1 - open);
        return layer;
    }
    return "";
}

FrameName split_default_name(std::string_view rest, std::optional<int> number, const ExportLists& lists) {
    FrameName name{.tag = take_default_tag(rest, lists), .number = number};
    name.title = rest;
    name.layer = take_default_layer(name.title, lists);
    return name;
}

// `stem` has no extension. Aseprite leaves out the number when a tag has only one frame, so `#attack 2` can be the only
// frame of the tag "attack 2" as well as a frame of the tag "attack".
FrameName read_default_name(std::string_view stem, const FrameName& previous, const ExportLists& lists) {
    FrameName plain = split_default_name(stem, std::nullopt, lists);
    const std::size_t space = stem.rfind(' ');
    const std::optional<int> number =
        space == std::string_view::npos ? std::nullopt : frame_number(stem.substr(space + 1));
    if (!number) return plain;
    FrameName numbered = split_default_name(stem.substr(0, space), number, lists);
    if (plain.tag.empty()) return numbered;
    if (numbered.tag.empty()) return plain;
    const auto length = [&](const FrameName& name) { return lists.tags[lists.index.matching(name.tag)[0]].count(); };
    const bool continues = previous.tag == numbered.tag && previous.layer == numbered.layer && previous.number &&
                           *previous.number < *number && *number < length(numbered);
    return continues || length(plain) > 1 ? numbered : plain;
}

// Removes from `name` the longest run of whole words that `is_known` accepts, and returns it. A bare number is never
// removed.
template <typename IsKnown>
std::string take_known_words(std::string& name, IsKnown is_known) {
    const std::vector<std::size_t> edges = word_edges(name);
    std::size_t start = 0, length = 0;
    for (std::size_t first = 0; first < edges.size(); ++first) {
        for (std::size_t last = first + 1; last < edges.size(); ++last) {
            const std::string_view words = std::string_view(name).substr(edges[first], edges[last] - edges[first]);
            if (words.size() < length || std::ranges::all_of(words, is_ascii_digit) || !is_known(words)) continue;
            start = edges[first];
            length = words.size();
        }
    }
    std::string words = name.substr(start, length);
    // The slash keeps the numbers on its two sides apart.
    if (length > 0) name.replace(start, length, "/");
    return words;
}

// Returns the numbers in a name from right to left. An entry is empty if the number is too large to be a frame's.
std::vector<std::optional<int>> numbers_in(std::string_view name) {
    std::vector<std::optional<int>> numbers;
    while (numbers.size() < max_word_edges) {
        name = name.substr(0, name.find_last_of(decimal_digits) + 1);
        if (name.empty()) break;
        const std::size_t first = name.find_last_not_of(decimal_digits) + 1;
        numbers.push_back(frame_number(name.substr(first)));
        name = name.substr(0, first);
    }
    return numbers;
}

// A frame's number is the last number in the names that changes from frame to frame and is not the `{duration}`.
void number_custom_names(const std::vector<SourceFrame>& frames, std::vector<FrameName>& names) {
    std::vector<std::vector<std::optional<int>>> numbers;
    std::size_t columns = max_word_edges;
    for (const FrameName& name : names)
        columns = std::min(columns, numbers.emplace_back(numbers_in(name.title)).size());
    for (std::size_t column = 0; column < columns; ++column) {
        bool changes = false, is_duration = true, is_valid = true;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::optional<int> number = numbers[i][column];
            changes = changes || number != numbers[0][column];
            is_duration = is_duration && frames[i].duration == Time::ms(number.value_or(0));
            is_valid = is_valid && number;
        }
        if (!changes || is_duration || !is_valid) continue;
        for (std::size_t i = 0; i < names.size(); ++i) names[i].number = numbers[i][column];
        return;
    }
}

// Returns the words of a name joined by single underscores, without digits or punctuation.
std::string title_without_numbers(std::string_view name) {
    std::string title;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!is_word_byte(name[i])) continue;
        if (!title.empty() && !is_word_byte(name[i - 1])) title += '_';
        title += name[i];
    }
    return title;
}

// Returns the name without its extension, or nothing if it has no extension that Aseprite writes. A file that was never
// saved gives a name that ends in a bare dot.
std::optional<std::string_view> stem_of_export(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return std::nullopt;
    constexpr std::array<std::string_view, 3> own{".aseprite", ".ase", "."};
    if (!has_picture_extension(name) && std::ranges::count(own, lower_case(name.substr(dot))) == 0) return std::nullopt;
    return name.substr(0, dot);
}

}  // namespace

TagIndex::TagIndex(const std::vector<SourceTag>& tags) {
    for (int i = 0; i < std::ssize(tags); ++i) {
        const std::string& name = tags[i].name;
        whole_[name].push_back(i);
        if (name.size() > max_searched_length) continue;
        for (const std::size_t at : word_edges(name)) {
            if (at == 0 || at + 1 >= name.size() || is_word_byte(name[at]) || is_ascii_digit(name[at])) continue;
            partial_[name.substr(0, at)].push_back(i);
            partial_[name.substr(at + 1)].push_back(i);
        }
    }
}

std::span<const int> TagIndex::look_up(const Index& index, std::string_view spelling) {
    const auto found = index.find(spelling);
    return found == index.end() ? std::span<const int>() : found->second;
}

std::span<const int> TagIndex::matching(std::string_view spelling) const {
    const std::span<const int> exact = named(spelling);
    return exact.empty() ? look_up(partial_, spelling) : exact;
}

std::optional<std::vector<FrameName>> read_default_names(const std::vector<SourceFrame>& frames,
                                                         const ExportLists& lists) {
    std::vector<FrameName> names;
    for (const SourceFrame& frame : frames) {
        const std::optional<std::string_view> stem = stem_of_export(frame.name);
        if (!stem) return std::nullopt;
        names.push_back(read_default_name(*stem, names.empty() ? FrameName() : names.back(), lists));
    }
    // Without this check, names such as `walk_0.png` would be read as separate files of one frame each.
    const auto is_only_a_title = [](const FrameName& name) {
        return !name.number && name.tag.empty() && name.layer.empty();
    };
    return std::ranges::all_of(names, is_only_a_title) ? std::nullopt : std::optional(std::move(names));
}

std::vector<FrameName> read_custom_names(const std::vector<SourceFrame>& frames, const ExportLists& lists,
                                         bool with_tags) {
    std::vector<FrameName> names;
    for (const SourceFrame& frame : frames)
        names.push_back({std::string(stem_of_export(frame.name).value_or(frame.name))});

    const auto take_tags = [&](auto is_tag) {
        for (FrameName& name : names) name.tag = take_known_words(name.title, is_tag);
        return any_names_a_tag(names);
    };
    // Part of a tag's name counts only if no whole name is found, and only if it fits no other tag.
    if (with_tags && !take_tags([&](std::string_view words) { return !lists.index.named(words).empty(); }))
        take_tags([&](std::string_view words) { return lists.index.matching(words).size() == 1; });
    for (FrameName& name : names)
        name.layer = take_known_words(name.title, [&](std::string_view words) { return lists.layers.contains(words); });
    number_custom_names(frames, names);
    for (FrameName& name : names) name.title = title_without_numbers(without_outside_folders(name.title));
    return names;
}

}  // namespace bestiary::importers::aseprite
