#include "model/bundle/unpacker.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/compression.h"
#include "core/hash.h"
#include "model/bundle/bytes.h"
#include "model/bundle/check.h"
#include "model/bundle/pixel_coding.h"

namespace bestiary::model::bundle {
namespace {

// One compressed section of a bundle. `size` is the number of bytes after decompression.
struct Chunk {
    std::string_view tag;
    std::uint32_t size = 0;
    std::string_view packed;

    // Subtracts the size from `bytes_allowed`. It refuses a size that the compressed data could not hold, so that a
    // malformed file cannot cause a huge allocation.
    bool fits(std::int64_t& bytes_allowed) const {
        bytes_allowed -= size;
        return size > 0 && size <= std::ssize(packed) * limits::deflation && bytes_allowed >= 0;
    }
    // Returns no bytes if it fails.
    std::string unpack(std::int64_t& bytes_allowed) const {
        std::string bytes(fits(bytes_allowed) ? size : 0, '\0');
        if (!bytes.empty() && !inflate_bytes(packed, bytes.data(), size)) bytes.clear();
        return bytes;
    }
};

Chunk read_chunk(ByteReader& reader) { return {reader.take(4), reader.u32(), reader.take(reader.u32())}; }

// From version 5 the pages start empty, and the parts fill them.
bool read_pages(ByteReader& reader, std::uint32_t of_version, Atlas& atlas) {
    std::int64_t bytes_allowed = limits::decoded_bytes, pixels = 0;
    for (const Image& page : atlas.pages) pixels += page.width * page.height;
    if (pixels > limits::pixels) return false;
    for (Image& page : atlas.pages) {
        const Chunk chunk = of_version < 5 ? read_chunk(reader) : Chunk{};
        if (of_version < 5 && (chunk.tag != page_tag || !chunk.fits(bytes_allowed) ||
                               chunk.size != sizeof(Color) * page.width * page.height))
            return false;
        page = Image({page.width, page.height});
        if (of_version < 5 && !inflate_bytes(chunk.packed, page.pixels.data(), chunk.size)) return false;
    }
    return true;
}

bool describes(const PartTable& table, const Package& package) {
    const auto are_parts = [&](const PartIndexes& parts) {
        return std::all_of(parts.begin(), parts.end(), [&](std::uint8_t part) { return part < table.sizes.size(); });
    };
    return table.sizes.size() <= max_parts && table.hashes.size() == table.sizes.size() &&
           table.of_picture.size() == package.atlas->regions.size() && table.of_sound.size() == package.sounds.size() &&
           table.of_level.size() == package.levels.size() && are_parts(table.of_picture) && are_parts(table.of_sound) &&
           std::all_of(table.of_level.begin(), table.of_level.end(), are_parts);
}

bool read_definitions(const Chunk& chunk, std::uint32_t of_version, Package& package, PartTable& table) {
    std::int64_t bytes_allowed = limits::text_bytes;
    const std::string bytes = chunk.unpack(bytes_allowed);
    Reader reader(bytes);
    definitions(package, reader, of_version);
    if (of_version >= 5) reader(table);
    return chunk.tag == definitions_tag && reader.finished() && is_valid(package) &&
           (of_version < 5 || describes(table, package));
}

}  // namespace

std::string part_file_name(std::uint64_t hash) { return fmt::format("part-{:016x}.bundle", hash); }

Problem damaged_bundle(const std::string& name) {
    return {{name}, "this bundle is damaged or cut short; copy or bake it again"};
}

Result<Package> Unpacker::open(std::string_view bytes, const std::string& name) {
    const auto refuse = [&](std::string why) { return Problem{{name}, std::move(why)}; };
    if (!bytes.starts_with(magic)) return refuse("this is not a bundle; `bestiary bake` makes one");
    ByteReader reader{bytes.substr(magic.size())};
    const std::uint32_t of_version = reader.u32();
    if (of_version > version) {
        return refuse(fmt::format("this bundle has format {}, and this Bestiary reads up to {}; get a newer one",
                                  of_version, version));
    }
    const Chunk first = read_chunk(reader);
    ByteReader pages{reader.take(of_version < 5 ? reader.left() - sizeof(std::uint64_t) : 0)};
    const std::string_view hashed = bytes.substr(0, bytes.size() - reader.left());
    if (reader.fixed(8) != hash_string(hashed) || reader.failed) return damaged_bundle(name);

    Package package;
    const bool has_definitions = read_definitions(first, of_version, package, table_);
    atlas_ = &package.own_atlas();
    if (!has_definitions || !read_pages(pages, of_version, *atlas_) || !pages.finished())
        return refuse("this bundle is malformed or past a limit; bake it again");
    sounds_ = package.sounds.data();
    has_part_.resize(table_.sizes.size());
    for (; first_parts_ < has_part_.size() && (first_parts_ == 0 || reader.left() > 0); ++first_parts_) {
        if (!add_part(first_parts_, reader.take(table_.sizes[first_parts_]))) return damaged_bundle(name);
    }
    if (!reader.finished()) return damaged_bundle(name);
    return package;
}

bool Unpacker::add_part(std::size_t part, std::string_view bytes) {
    if (hash_string(bytes) != table_.hashes[part]) return false;
    for (ByteReader reader{bytes}; !reader.finished();) {
        const Chunk chunk = read_chunk(reader);
        const std::string unpacked = chunk.unpack(bytes_allowed_);
        const bool is_read = chunk.tag == pictures_tag  ? decode_pictures(unpacked, *atlas_, pixels_allowed_)
                             : chunk.tag == derived_tag ? read_derived(unpacked)
                                                        : chunk.tag == sounds_tag && read_sounds(unpacked);
        if (unpacked.empty() || !is_read) return false;
    }
    has_part_[part] = 1;
    return true;
}

bool Unpacker::read_derived(std::string_view bytes) {
    ColorChanges changes;
    std::uint32_t picture = 0, source = 0;
    for (ByteReader reader{bytes}; !reader.finished();) {
        picture += static_cast<std::uint32_t>(reader.signed_varint());
        source += static_cast<std::uint32_t>(reader.signed_varint());
        const unsigned method = reader.u8();
        if (method == new_changes_method) {
            const std::string_view colors = reader.take(reader.varint() * sizeof(ColorChange));
            changes = ColorChanges(colors.size() / sizeof(ColorChange));
            colors.copy(reinterpret_cast<char*>(changes.data()), colors.size());
        }
        if (reader.failed || std::max(picture - 1, source - 1) >= atlas_->regions.size()) return false;
        const Image made = derived_picture(view_of(*atlas_, static_cast<PictureId>(source)), method, changes);
        const auto& [page, rect] = atlas_->region(static_cast<PictureId>(picture));
        pixels_allowed_ -= rect.width * rect.height;
        if (made.width != rect.width || made.height != rect.height || pixels_allowed_ < 0) return false;
        for (int y = 0; y < made.height; ++y)
            std::copy_n(&made.at(0, y), made.width,
                        &atlas_->pages[static_cast<std::size_t>(page)].at(rect.x, rect.y + y));
    }
    return true;
}

bool Unpacker::read_sounds(std::string_view bytes) {
    for (ByteReader reader{bytes}; !reader.finished();) {
        const std::uint64_t index = reader.varint();
        const std::string_view file = reader.text();
        // A sound that is already there may be playing.
        if (reader.failed || index >= table_.of_sound.size() || !sounds_[index].file.empty()) return false;
        sounds_[index].file = file;
    }
    return true;
}

}  // namespace bestiary::model::bundle
