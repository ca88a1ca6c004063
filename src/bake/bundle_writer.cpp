#include <bestiary/bake.h>

#include <fmt/core.h>
#include <zlib.h>

#include "content/bundle_format.h"
#include "content/game.h"
#include "core/files.h"
#include "core/hash.h"

namespace bestiary {
namespace {

class Writer {
public:
    std::string bytes;

    template <typename... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

private:
    void write(const std::string& text) {
        write(static_cast<std::uint32_t>(text.size()));
        bytes += text;
    }

    template <typename T>
    void write(const std::vector<T>& items) {
        write(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) write(item);
    }

    template <typename T>
    void write(const T& value) {
        if constexpr (std::is_class_v<T>) {
            bundle::fields(value, *this);
        } else {
            for (std::size_t i = 0; i < sizeof(T); ++i)
                bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> 8 * i);
        }
    }
};

bool add_chunk(Writer& out, std::string_view tag, const void* bytes, std::size_t size) {
    uLongf packed_size = compressBound(size);
    std::string packed(packed_size, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &packed_size, static_cast<const Bytef*>(bytes), size) !=
        Z_OK) {
        return false;
    }
    packed.resize(packed_size);
    out.bytes += tag;
    out(static_cast<std::uint32_t>(size), packed);
    return true;
}

}  // namespace

Result<std::string> make_bundle(const Content& content) {
    const Package& package = content.game().package;
    Writer definitions;
    definitions(package);
    std::size_t pixel_bytes = 0;
    for (const Image& page : package.atlas.pages) pixel_bytes += page.pixels.size() * sizeof(Color);
    if (definitions.bytes.size() > limits::text_bytes || pixel_bytes > limits::decoded_bytes) {
        return Problem{{},
                       fmt::format("a bundle can hold at most {} MiB of definitions and {} MiB of pixels",
                                   limits::text_bytes >> 20, limits::decoded_bytes >> 20)};
    }

    Writer out{std::string(bundle::magic)};
    out(bundle::version);
    bool packed = add_chunk(out, bundle::definitions_tag, definitions.bytes.data(), definitions.bytes.size());
    for (const Image& page : package.atlas.pages) {
        packed = packed && add_chunk(out, bundle::page_tag, page.pixels.data(), page.pixels.size() * sizeof(Color));
    }
    if (!packed) return Problem{{}, "there is not enough memory to compress the bundle"};
    out(hash_bytes(out.bytes.data(), out.bytes.size()));
    return std::move(out.bytes);
}

Result<Done> save_bundle(const Content& content, const std::filesystem::path& path) {
    const Result<std::string> bytes = make_bundle(content);
    if (!bytes) return bytes.problems();
    return write_file(path, *bytes);
}

}  // namespace bestiary
