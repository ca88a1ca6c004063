// Makes clips from the names of frames, for formats that have no tags. It has to cope with the many ways in which tools
// number frames, such as `walk_01.png`, `walk (1)`, `1_walk` and `walk/0001`.
#include "import/sprite/readers.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/paths.h"
#include "core/text.h"
#include "import/names.h"
#include "model/clip_names.h"

namespace bestiary::importers {
namespace {

constexpr std::string_view name_gaps = " _-.:/\\(#";

std::string_view without_gaps(std::string_view text) { return stripped(text, name_gaps); }

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = std::min(name.rfind('.'), name.size());
    const std::string extension = lower_case(name.substr(dot));
    if (has_picture_extension(extension) || extension == ".tga" || extension == ".psd" || extension == ".ase" ||
        extension == ".aseprite")
        name = name.substr(0, dot);
    // A density suffix such as `@2x` is not part of the name, and nor is the `_delay-0.1s` that a GIF splitter appends.
    if (name.size() > 3 && name[name.size() - 3] == '@' && name.back() == 'x') name.remove_suffix(3);
    return name.substr(0, name.ends_with('s') ? name.rfind("_delay-") : name.size());
}

// A frame's name split into its number and the rest. The number is -1 if the name has none.
struct Numbered {
    std::string stem;
    std::int64_t number = -1;
};

Numbered split_number(const SourceFrame& frame) {
    const std::string_view name = without_extension(frame.name);
    if (frame.index) return {std::string(name), *frame.index};
    const std::string_view bare = name.substr(0, name.size() - (name.ends_with(')') ? 1 : 0));
    std::size_t first = bare.find_last_not_of("0123456789") + 1;
    if (first == bare.size()) return {std::string(name)};
    // Adobe Animate puts four digits straight after a name, which may itself end in one: `attack20007`.
    if (first > 0 && bare.size() - first > 4 && bare.find_first_not_of('0', first) < bare.size() - 4)
        first = bare.size() - 4;
    Numbered split{std::string(bare.substr(0, first))};
    std::from_chars(bare.data() + first, bare.data() + bare.size(), split.number);
    return split;
}

// Whether `word` occurs as a whole word in `text`, ignoring case. `run` is in `orc_run`, `OrcRun` and `run2`, but not
// in `grunt`.
bool has_word(std::string_view text, std::string_view word) {
    const std::string lower = lower_case(text), wanted = lower_case(word);
    for (std::size_t at = 0; (at = lower.find(wanted, at)) != std::string::npos; ++at) {
        if (is_word_boundary(text, at) && is_word_boundary(text, at + wanted.size())) return true;
    }
    return false;
}

// Splits at the first number that stands alone before the end of the file's name, as in `1_walk` and `walk_1_left`.
std::optional<Numbered> split_inner_number(std::string_view stem) {
    const auto is_gap = [](char letter) { return name_gaps.find(letter) != std::string_view::npos; };
    for (std::size_t at = stem.find_last_of("/\\") + 1; at < stem.size(); ++at) {
        const std::size_t end = std::min(stem.find_first_not_of("0123456789", at), stem.size());
        if (end > at && end < stem.size() && is_gap(stem[end]) && (at == 0 || is_gap(stem[at - 1]))) {
            Numbered split{std::string(stem.substr(0, at)).append(stem.substr(end + 1))};
            std::from_chars(&stem[at], &stem[end], split.number);
            return split;
        }
        at = std::max(at, end);
    }
    return std::nullopt;
}

// For frames that would each become a clip of their own, tries a number in the middle of the name instead.
void join_by_inner_numbers(std::vector<Numbered>& frames) {
    std::map<std::string, int> sharing, sharing_inner;
    for (const Numbered& frame : frames) ++sharing[fold_case(frame.stem)];
    std::vector<std::optional<Numbered>> inner;
    for (const Numbered& frame : frames) {
        inner.push_back(sharing[fold_case(frame.stem)] == 1 ? split_inner_number(frame.stem) : std::nullopt);
        if (inner.back()) ++sharing_inner[fold_case(inner.back()->stem)];
    }
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (inner[i] && sharing_inner[fold_case(inner[i]->stem)] > 1) frames[i] = *inner[i];
    }
}

// If the files in every folder have the same name, such as `frame`, and a folder is named like a clip, only the
// folders' names are kept.
void drop_common_file_name(std::vector<Numbered>& frames) {
    const auto cut = [](const Numbered& frame) { return frame.stem.find_last_of("/\\") + 1; };
    const auto file = [&](const Numbered& frame) { return fold_case(frame.stem.substr(cut(frame))); };
    const auto is_alike = [&](const Numbered& frame) { return cut(frame) > 0 && file(frame) == file(frames.front()); };
    const auto is_named_by_folder = [](const Numbered& frame) { return has_usual_meaning(frame.stem); };
    if (!std::ranges::all_of(frames, is_alike) || std::ranges::none_of(frames, is_named_by_folder) ||
        has_usual_meaning(file(frames.front())))
        return;
    for (Numbered& frame : frames) frame.stem.resize(cut(frame));
}

// Removes the folders that all frames share, if the names are paths on the artist's machine. Otherwise the artist's
// user name could end up in the clips' names, and so in an exported game.
void drop_machine_folders(std::vector<Numbered>& frames) {
    if (frames.empty()) return;
    std::string_view shared = frames.front().stem;
    for (const Numbered& frame : frames)
        shared = shared.substr(0, std::ranges::mismatch(shared, frame.stem).in1 - shared.begin());
    shared = shared.substr(0, shared.find_last_of("/\\") + 1);
    if (shared.empty()) return;
    // A single folder, as in `/hero/walk_0`, is part of the art's own structure and is kept.
    const std::string_view folders = shared.substr(0, shared.size() - 1), last = without_outside_folders(folders);
    if (last.size() == folders.size()) return;
    const std::size_t length = has_usual_meaning(std::string(last)) ? folders.size() - last.size() : shared.size();
    for (Numbered& frame : frames) frame.stem.erase(0, length);
}

}  // namespace

std::string clip_name_of(std::string_view path) {
    constexpr std::size_t max_compared_length = 256;
    std::string name;
    for (path = without_gaps(path); !path.empty();) {
        const std::string_view part = take_until(path, "/\\");
        path = without_gaps(path);
        if (has_word(path.substr(0, max_compared_length), part)) continue;
        name.append(name.empty() ? "" : "_").append(part);
    }
    return name;
}

std::vector<SourceTag> tags_from_names(const std::vector<SourceFrame>& frames) {
    std::vector<Numbered> splits;
    std::ranges::transform(frames, std::back_inserter(splits), split_number);
    drop_machine_folders(splits);
    join_by_inner_numbers(splits);
    drop_common_file_name(splits);

    std::vector<SourceTag> tags;
    std::map<std::string, std::size_t> by_name;
    for (int i = 0; i < std::ssize(splits); ++i) {
        std::string name = clip_name_of(splits[i].stem);
        if (name.empty()) name = "idle";
        const auto [entry, is_new] = by_name.try_emplace(fold_case(name), tags.size());
        if (is_new) tags.push_back({name});
        tags[entry->second].listed.push_back(i);
    }
    for (SourceTag& tag : tags) std::ranges::stable_sort(tag.listed, {}, [&](int i) { return splits[i].number; });
    return tags;
}

void keep_prefixed(std::vector<SourceTag>& tags, const std::string& prefix) {
    const std::string wanted = lower_case(clip_name_of(prefix));
    if (wanted.empty()) return;
    std::erase_if(tags, [&](const SourceTag& tag) {
        if (!lower_case(tag.name).starts_with(wanted)) return true;
        if (tag.name.size() == wanted.size()) return false;
        const char last = tag.name[wanted.size() - 1], next = tag.name[wanted.size()];
        const bool is_camel_case = is_ascii_upper(next) && !is_ascii_upper(last);
        return !is_camel_case && name_gaps.find(next) == std::string_view::npos;
    });
    for (SourceTag& tag : tags) {
        const std::string rest(without_gaps(std::string_view(tag.name).substr(wanted.size())));
        tag.name = rest.empty() ? "idle" : rest;
    }
}

}  // namespace bestiary::importers
