#include "bake/sprite/clip_patterns.h"

#include <algorithm>

#include "bake/sprite/clip_directions.h"
#include "language/problems.h"

namespace bestiary::baker {
namespace {

// The files that fit a pattern for one clip. There are several if the pattern also has a direction.
struct ClipFiles {
    std::string name;  // As the files spell it.
    std::vector<std::string> paths;
};
using FilesByClip = std::map<std::string, ClipFiles>;  // Keyed by the clip's name in lower case.

// Finds the files that fit a pattern, by filling in its placeholders from left to right with parts of real names.
class ClipSearch {
public:
    explicit ClipSearch(const GameFiles& files) : files_(files) {}

    FilesByClip find(std::string pattern) {
        std::ranges::replace(pattern, '\\', '/');
        fill(pattern, "");
        return std::exchange(found_, {});
    }

private:
    const std::vector<std::string>& names_in(const std::string& folder) {
        const auto [entry, is_new] = listings_.try_emplace(folder);
        if (is_new) {
            entry->second = files_.list(folder);
            std::ranges::move(files_.list_folders(folder), std::back_inserter(entry->second));
        }
        return entry->second;
    }

    static bool fits(const std::string& placeholder, const std::string& word) {
        if (placeholder == "{angle}") return direction_in_degrees(word).has_value();
        if (placeholder == "{direction}") return direction_in_words(word).has_value();
        return placeholder == clip_placeholder && word.find_first_of("{}") == std::string::npos;
    }

    // Returns true if any file fits.
    bool fill(const std::string& pattern, const std::string& clip) {
        const std::size_t open = pattern.find('{'), close = pattern.find('}', open);
        if (close == std::string::npos) {
            if (!files_.exists(pattern)) return false;
            found_.try_emplace(lower_case(clip), ClipFiles{clip}).first->second.paths.push_back(pattern);
            return true;
        }
        const std::string placeholder = pattern.substr(open, close + 1 - open);
        const std::size_t start = pattern.rfind('/', open) + 1;
        const std::size_t end = std::min(pattern.find_first_of("{/", close), pattern.size());
        const std::string before = lower_case(pattern.substr(start, open - start));
        const std::string after = lower_case(pattern.substr(close + 1, end - close - 1));
        const bool ends_name = end == pattern.size() || pattern[end] == '/';

        bool has_file = false;
        for (const std::string& name : names_in(pattern.substr(0, start > 1 ? start - 1 : start))) {
            const std::string lowered = lower_case(name);
            if (!lowered.starts_with(before)) continue;
            // The shortest word wins, so that "walk_down_left" is the clip "walk", and not "walk_down".
            for (std::size_t at = before.size() + 1; (at = lowered.find(after, at)) != std::string::npos; ++at) {
                const std::string word = name.substr(before.size(), at - before.size());
                if ((ends_name && at + after.size() != name.size()) || !fits(placeholder, word)) continue;
                const std::string filled = with_placeholder_filled(pattern, placeholder, word);
                const auto [tried, is_new] = tried_.try_emplace(filled);
                if (is_new) tried->second = fill(filled, placeholder == clip_placeholder ? word : clip);
                has_file = has_file || tried->second;
                if (tried->second) break;
            }
        }
        return has_file;
    }

    const GameFiles& files_;
    std::map<std::string, std::vector<std::string>> listings_;
    std::map<std::string, bool> tried_;  // For each partly filled pattern, whether any file fits it.
    FilesByClip found_;
};

class ClipPatterns {
public:
    ClipPatterns(SpriteDef& sprite, const GameFiles& files, Problems& problems)
        : sprite_(sprite), files_(files), problems_(problems) {}

    bool expand() {
        // `file` and `image` differ only in that a sprite may have both: a file, and a pattern for further clips.
        if (sprite_.file && sprite_.image && (is_pattern(sprite_.file) || !is_pattern(sprite_.image))) {
            add_error(problems_, sprite_.image->place,
                      R"("image" and "file" both give the art of every clip; use one of the two keys)");
            return false;
        }
        if (is_pattern(sprite_.file) || (sprite_.image && !is_pattern(sprite_.image)))
            std::swap(sprite_.file, sprite_.image);
        if (!search(sprite_.image, images_) || !search(sprite_.shadow, shadows_)) return false;
        add_found_clips();
        for (auto& [name, clip] : sprite_.clips) fill_paths(name.text, clip);
        return true;
    }

private:
    bool is_pattern(const std::optional<Located>& path) const {
        return path && has_clip_placeholder(path->text) && !files_.exists(path->text);
    }

    bool search(const std::optional<Located>& pattern, FilesByClip& found) {
        if (!is_pattern(pattern)) return true;
        found = ClipSearch(files_).find(pattern->text);
        if (!found.empty()) return true;
        std::string example = with_placeholder_filled(pattern->text, clip_placeholder, "idle");
        example = with_placeholder_filled(with_placeholder_filled(example, "{direction}", "down"), "{angle}", "90");
        add_error(problems_, pattern->place, R"(no file fits "{}"; {})", pattern->text,
                  example.find('{') == std::string::npos
                      ? fmt::format(R"(one would be "{}")", example)
                      : "the placeholders are {clip}, {direction}, {angle} and, in a creature's file, {kind}");
        return false;
    }

    // A file that fits the pattern is no clip of its own if it is a shadow, or if a listed clip names it.
    void add_found_clips() {
        std::set<std::string> listed, used;
        const auto use = [&](const std::string& path) { used.insert(lower_case(path_from("", path))); };
        for (const auto& [name, clip] : sprite_.clips) {
            listed.insert(lower_case(name.text));
            for (const std::optional<Located>& path : {clip.image, clip.shadow}) {
                if (path) use(with_placeholder_filled(path->text, clip_placeholder, name.text));
            }
        }
        if (sprite_.file) use(sprite_.file->text);
        for (const auto& [key, shadow] : shadows_) std::ranges::for_each(shadow.paths, use);
        for (const auto& [key, image] : images_) {
            if (listed.contains(key) || used.contains(lower_case(path_from("", image.paths.front())))) continue;
            sprite_.clips.push_back({{image.name, sprite_.image->place}, {.place = sprite_.image->place}});
        }
    }

    void fill_paths(const std::string& name, ClipDef& clip) const {
        const std::string key = lower_case(name);
        clip.was_there = clip.was_there || images_.contains(key);
        if (!clip.image && (images_.contains(key) || !sprite_.file)) clip.image = sprite_.image;
        if (!clip.shadow && shadows_.contains(key)) clip.shadow = sprite_.shadow;
        for (const auto& [path, found] : {std::pair(&clip.image, &images_), std::pair(&clip.shadow, &shadows_)}) {
            if (!is_pattern(*path)) continue;
            const std::string& spelling = found->contains(key) ? found->at(key).name : name;
            (*path)->text = with_placeholder_filled((*path)->text, clip_placeholder, spelling);
            // If the file is missing, the likely mistake is in the clip's name.
            if (!found->contains(key)) (*path)->place = clip.place;
        }
    }

    SpriteDef& sprite_;
    const GameFiles& files_;
    Problems& problems_;
    FilesByClip images_;
    FilesByClip shadows_;
};

}  // namespace

std::string with_placeholder_filled(std::string path, std::string_view placeholder, const std::string& word) {
    for (std::size_t at = 0; (at = path.find(placeholder, at)) != std::string::npos; at += word.size())
        path.replace(at, placeholder.size(), word);
    return path;
}

bool expand_clip_patterns(SpriteDef& sprite, const GameFiles& files, Problems& problems) {
    return ClipPatterns(sprite, files, problems).expand();
}

}  // namespace bestiary::baker
