// Implements `load_bundle`, which unpacks and validates a bundle's bytes and then compiles the game.
// model/bundle/format.h describes the layout.
#include <bestiary/content.h>

#include <fmt/core.h>

#include "core/compression.h"
#include "core/hash.h"
#include "core/limits.h"
#include "language/compile.h"
#include "model/bundle/bytes.h"
#include "model/bundle/check.h"
#include "model/game.h"

namespace bestiary {

using namespace language;

namespace {

using bundle::Reader;

// One compressed section of a bundle. `size` is the number of bytes after decompression.
struct Chunk {
    std::uint32_t size = 0;
    std::string_view packed;

    bool unpack(void* into) const { return inflate_bytes(packed, into, size); }
};

// Reads a chunk's header, and subtracts its size from `bytes_allowed`. It refuses a size that the compressed data could
// not hold, so that a malformed file cannot cause a huge allocation.
std::optional<Chunk> read_chunk(Reader& reader, std::string_view tag, std::int64_t& bytes_allowed) {
    if (reader.take(tag.size()) != tag) return std::nullopt;
    Chunk chunk{.size = reader.get<std::uint32_t>()};
    chunk.packed = reader.take(reader.get<std::uint32_t>());
    bytes_allowed -= chunk.size;
    const bool possible = chunk.size > 0 && chunk.size <= std::ssize(chunk.packed) * limits::deflation;
    return possible && bytes_allowed >= 0 ? std::optional(chunk) : std::nullopt;
}

bool read_package(Reader& reader, std::uint32_t version, Package& package) {
    std::int64_t text_allowed = limits::text_bytes;
    const std::optional<Chunk> definitions = read_chunk(reader, bundle::definitions_tag, text_allowed);
    if (!definitions) return false;
    std::string bytes(definitions->size, '\0');
    if (!definitions->unpack(bytes.data())) return false;
    Reader fields(bytes);
    bundle::definitions(package, fields, version);
    if (!fields.finished() || !is_valid(package)) return false;

    std::int64_t pixels_allowed = limits::decoded_bytes;
    for (Image& page : package.own_atlas().pages) {
        const std::optional<Chunk> pixels = read_chunk(reader, bundle::page_tag, pixels_allowed);
        if (!pixels || pixels->size != sizeof(Color) * page.width * page.height) return false;
        page = Image({page.width, page.height});
        if (!pixels->unpack(page.pixels.data())) return false;
    }
    return reader.finished();
}

}  // namespace

Result<Content> load_bundle(std::string_view bytes, const std::string& name, const Extensions& extensions) {
    const auto refuse = [&](std::string why) { return Problem{{name}, std::move(why)}; };
    if (!bytes.starts_with(bundle::magic)) return refuse("this is not a bundle; `bestiary bake` makes one");
    const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
    Reader reader(body);
    reader.take(bundle::magic.size());
    const auto version = reader.get<std::uint32_t>();
    if (version > bundle::version) {
        return refuse(fmt::format("this bundle has format {}, and this Bestiary reads up to {}; get a newer one",
                                  version, bundle::version));
    }
    if (Reader(bytes.substr(body.size())).get<std::uint64_t>() != hash_string(body)) {
        return refuse("this bundle is damaged or cut short; copy or bake it again");
    }
    Package package;
    if (!read_package(reader, version, package))
        return refuse("this bundle is malformed or past a limit; bake it again");
    return compile_game(std::move(package), extensions);
}

}  // namespace bestiary
