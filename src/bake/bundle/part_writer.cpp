#include "bake/bundle/part_writer.h"

#include <fmt/core.h>

#include "bake/bundle/part_plan.h"
#include "bake/bundle/pixel_encoder.h"
#include "bake/cache/work_cache.h"
#include "core/compression.h"
#include "core/hash.h"

namespace bestiary::baker {
namespace {

std::string chunk_of(std::string_view tag, const PackedChunk& contents) {
    bundle::Writer out;
    out.raw(tag);
    out(contents);
    return std::string(out.bytes());
}

// Compression is slow, so its result is cached.
std::string pictures_chunk(const Atlas& atlas, const PictureGroup& group, WorkCache& cache) {
    std::uint64_t hash = 0;
    for (const PictureId picture : group.pictures) {
        const PictureView view = view_of(atlas, picture);
        hash = hash_bytes(&picture, sizeof picture, hash);
        for (int y = 0; y < view.size.height; ++y)
            hash = hash_bytes(view.row(y), sizeof(Color) * view.size.width, hash);
    }
    const Node pixels{.key = "pictures", .text = fmt::format("{} {}", group.colors.size(), hash)};
    const auto compress = [&](Problems&) { return std::optional(encode_pictures(atlas, group)); };
    Problems none;
    return chunk_of(bundle::pictures_tag, *cache.get<PackedChunk>(pixels, none, compress));
}

std::string write_part(std::size_t part, const Package& package, const bundle::PartTable& table,
                       const Derivations& derivations, WorkCache& cache) {
    std::vector<PictureId> stored, derived;
    for (std::size_t index = 0; index < table.of_picture.size(); ++index) {
        if (table.of_picture[index] != part) continue;
        const bool is_stored = derivations.of_picture[index].source == PictureId::none;
        (is_stored ? stored : derived).push_back(static_cast<PictureId>(index + 1));
    }
    std::string bytes;
    for (const PictureGroup& group : group_pictures(*package.atlas, stored))
        bytes += pictures_chunk(*package.atlas, group, cache);
    if (!derived.empty()) bytes += deflated_chunk(bundle::derived_tag, write_derivations(derivations, derived));
    // The sounds share a chunk, because Ogg files from one encoder begin with the same tables.
    ByteWriter sounds;
    for (std::size_t index = 0; index < table.of_sound.size(); ++index) {
        if (table.of_sound[index] != part) continue;
        sounds.varint(index);
        sounds.text(package.sounds[index].file);
    }
    if (!sounds.bytes().empty()) bytes += deflated_chunk(bundle::sounds_tag, sounds.bytes());
    return bytes;
}

}  // namespace

std::string deflated_chunk(std::string_view tag, std::string_view bytes) {
    return chunk_of(tag, {static_cast<std::uint32_t>(bytes.size()), deflate_bytes(bytes, Compression::small)});
}

BundleParts write_parts(const Game& game, const BakeCache& cache) {
    const Derivations derivations = find_derivations(game.package);
    BundleParts parts{plan_parts(game, derivations)};
    const std::map<std::string, std::string> no_files;
    const GameFiles files({}, no_files);
    WorkCache groups(cache, files);
    for (std::size_t part = 0; part < parts.table.sizes.size(); ++part) {
        const std::string& bytes =
            parts.bytes.emplace_back(write_part(part, game.package, parts.table, derivations, groups));
        parts.table.sizes[part] = bytes.size();
        parts.table.hashes[part] = hash_string(bytes);
    }
    return parts;
}

}  // namespace bestiary::baker
