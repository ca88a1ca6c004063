// Implements `make_bundle`, `make_bundle_files` and `save_bundle`, which write a baked game. model/bundle/format.h
// describes the layout.
#include <bestiary/bake.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "bake/bundle/part_writer.h"
#include "bake/bundle_files.h"
#include "bake/sprite/atlas_builder.h"
#include "core/files.h"
#include "core/hash.h"
#include "core/paths.h"
#include "model/bundle/bytes.h"
#include "model/game.h"

namespace bestiary {

using namespace baker;

namespace {

using bundle::Writer;

// Calls a function for every string that a bundle stores. Paths can be in keys, source locations, map properties and
// clip names, so this visits every field instead of a list of known ones.
template <typename Function>
class StringVisitor {
public:
    explicit StringVisitor(Function function) : function_(std::move(function)) {}

    template <typename... T>
    void operator()(T&... values) {
        (visit(values), ...);
    }

private:
    void visit(std::string& text) { function_(text); }
    void visit(Sound& sound) { function_(sound.name); }  // `Sound::file` holds audio data, not a path.
    void visit(std::shared_ptr<const Atlas>& /*pixels*/) {}

    template <typename T>
    void visit(std::optional<T>& value) {
        if (value) visit(*value);
    }

    template <typename T>
    void visit(std::vector<T>& items) {
        if constexpr (std::is_class_v<T>) {
            for (T& item : items) visit(item);
        }
    }

    template <typename T>
    void visit(T& value) {
        if constexpr (std::is_class_v<T>) bundle::fields(value, *this);
    }

    Function function_;
};

// Collects the strings that a rule puts in single quotes, as in `door.leads_to == '../maps/cave.tmx'`.
void add_quoted_names(const std::string& text, std::set<std::string>& names) {
    for (std::size_t open = text.find('\''); open != std::string::npos;) {
        const std::size_t close = text.find('\'', open + 1);
        if (close == std::string::npos) return;
        names.insert(text.substr(open + 1, close - open - 1));
        open = text.find('\'', close + 1);
    }
}

// Removes the folder names of the author's computer from a game before it is shipped to players. It returns a copy in
// which each absolute path, and each path that leaves the game's folder, is shortened to its file name. The files have
// already been read, so the paths are needed only for messages. The game's name and id, and text that the game displays
// or that a rule quotes, are not changed.
Package without_private_paths(Package package) {
    // Shortening any of these strings would change how the game looks or plays.
    std::set<std::string> in_use;
    for (const Text& text : package.shaped_texts.texts) in_use.insert(text.source);
    for (const char* key : {"name", "id"}) {
        if (const Node* node = package.game.find(key)) in_use.insert(node->text);
    }
    StringVisitor find_quoted([&](const std::string& text) { add_quoted_names(text, in_use); });
    bundle::definitions(package, find_quoted);

    StringVisitor shorten([&](std::string& text) {
        const std::string_view shortened = without_outside_folders(text);
        if (shortened.size() != text.size() && !in_use.contains(text)) text = std::string(shortened);
    });
    bundle::definitions(package, shorten);
    return package;
}

// After a hot reload, an atlas has gaps and extra pages. A bundle stores each picture by itself, so it can give them
// the places that a first bake would.
std::shared_ptr<const Atlas> fresh_layout_of(const Atlas& atlas) {
    std::vector<Size> sizes;
    for (const Atlas::Region& region : atlas.regions) sizes.push_back({region.rect.width, region.rect.height});
    return std::make_shared<Atlas>(lay_out_atlas(sizes));
}

// Quotes a path for a POSIX shell, unless it needs no quotes. The user may paste the suggested flag into a shell, and
// an untrusted game can choose the path in it.
std::string as_shell_word(const std::string& text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 || std::string_view("/._-:").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (std::ranges::all_of(text, is_plain)) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
    return word + "'";
}

Problems refusals_to_ship(const std::vector<std::string>& outside_files) {
    Problems problems;
    for (const std::string& file : outside_files) {
        const std::string folder = std::filesystem::path(file).parent_path().string();
        problems.push_back(
            {{file},
             "this file is outside the game's folder; if players may have it, give --allow " + as_shell_word(folder)});
    }
    return problems;
}

}  // namespace

Result<std::vector<std::string>> baker::make_bundle_files(const Content& content, const BakeCache& cache) {
    const Package& package = game_of(content).package;
    if (!package.outside_files.empty()) return refusals_to_ship(package.outside_files);
    const Problem too_large{{},
                            fmt::format("a bundle can hold at most {} MiB of definitions and {} MiB of pixels",
                                        limits::text_bytes >> 20, limits::decoded_bytes >> 20)};
    if (atlas_bytes(*package.atlas) > limits::decoded_bytes) return too_large;
    BundleParts parts = write_parts(game_of(content), cache);
    Package shipped = without_private_paths(package);
    shipped.atlas = fresh_layout_of(*package.atlas);
    for (Sound& sound : shipped.sounds) sound.file.clear();
    Writer definitions;
    bundle::definitions(std::as_const(shipped), definitions);
    definitions(parts.table);
    if (definitions.bytes().size() > limits::text_bytes) return too_large;

    Writer head;
    head.raw(bundle::magic);
    head(bundle::version);
    head.raw(deflated_chunk(bundle::definitions_tag, definitions.bytes()));
    head(hash_string(head.bytes()));
    parts.bytes.front().insert(0, head.bytes());
    return std::move(parts.bytes);
}

Result<std::string> make_bundle(const Content& content, const BakeCache& cache) {
    const Result<std::vector<std::string>> files = make_bundle_files(content, cache);
    if (!files) return files.problems();
    std::string whole;
    for (const std::string& file : *files) whole += file;
    return whole;
}

Result<Done> save_bundle(const Content& content, const std::filesystem::path& path, const BakeCache& cache) {
    if (Result<Done> writable = check_output(path, OutputKind::bundle); !writable) return writable;
    const Result<std::string> bytes = make_bundle(content, cache);
    if (!bytes) return bytes.problems();
    return write_file(path, *bytes, OutputKind::bundle);
}

}  // namespace bestiary
