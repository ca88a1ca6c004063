// Implements `make_bundle` and `save_bundle`, which write a baked game as one file. model/bundle/format.h describes the
// layout.
#include <bestiary/bake.h>

#include <cctype>

#include <fmt/core.h>

#include "bake/cache/work_cache.h"
#include "bake/private_paths.h"
#include "core/compression.h"
#include "core/files.h"
#include "core/hash.h"
#include "model/game.h"

namespace bestiary {

using namespace baker;

namespace {

using bundle::Writer;

void add_chunk(Writer& out, std::string_view tag, std::size_t size, const std::string& packed) {
    out.raw(tag);
    out(static_cast<std::uint32_t>(size), packed);
}

// Appends one page of the atlas. Compression is slow, so its result is cached.
void add_page(Writer& out, const Image& page, WorkCache& cache) {
    const std::string_view bytes(reinterpret_cast<const char*>(page.pixels.data()), page.pixels.size() * sizeof(Color));
    const Node pixels{.key = "page", .text = fmt::format("{} {}", bytes.size(), hash_string(bytes))};
    const auto compress = [&](Problems&) { return std::optional(deflate_bytes(bytes, Compression::small)); };
    Problems none;
    add_chunk(out, bundle::page_tag, bytes.size(), *cache.get<std::string>(pixels, none, compress));
}

// Quotes a path for a shell. The user may paste the suggested flag into a shell, and an untrusted game can choose the
// path in it.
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

Result<std::string> make_bundle(const Content& content, const BakeCache& cache) {
    const Package& package = game_of(content).package;
    if (!package.outside_files.empty()) return refusals_to_ship(package.outside_files);
    Writer definitions;
    definitions(without_private_paths(package));
    if (definitions.bytes().size() > limits::text_bytes || atlas_bytes(*package.atlas) > limits::decoded_bytes) {
        return Problem{{},
                       fmt::format("a bundle can hold at most {} MiB of definitions and {} MiB of pixels",
                                   limits::text_bytes >> 20, limits::decoded_bytes >> 20)};
    }

    Writer out;
    out.raw(bundle::magic);
    out(bundle::version);
    const std::map<std::string, std::string> no_files;
    const GameFiles files({}, no_files);
    WorkCache pages(cache, files);
    const std::string_view bytes = definitions.bytes();
    add_chunk(out, bundle::definitions_tag, bytes.size(), deflate_bytes(bytes, Compression::small));
    for (const Image& page : package.atlas->pages) add_page(out, page, pages);
    out(hash_string(out.bytes()));
    return std::string(out.bytes());
}

Result<Done> save_bundle(const Content& content, const std::filesystem::path& path, const BakeCache& cache) {
    if (Result<Done> writable = check_output(path, OutputKind::bundle); !writable) return writable;
    const Result<std::string> bytes = make_bundle(content, cache);
    if (!bytes) return bytes.problems();
    return write_file(path, *bytes, OutputKind::bundle);
}

}  // namespace bestiary
