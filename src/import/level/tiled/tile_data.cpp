#include "import/level/tiled/tile_data.h"

#include <zstd.h>

#include "core/limits.h"
#include "import/binary.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

constexpr int block_size = 16;

std::string decompressed(const std::string& packed, const std::string& method, std::size_t size, int line) {
    if (method.empty()) return packed;
    if (method != "zlib" && method != "gzip" && method != "zstd")
        reject_at(line, R"(the compression "{:.40}" is not supported)", method);
    std::string bytes(size, '\0');
    try {
        if (method != "zstd") {
            inflate_start(packed, {reinterpret_cast<std::uint8_t*>(bytes.data()), size}, method == "gzip");
        } else if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
            reject("");
        }
    } catch (const ImportError&) {
        reject_at(line, "this layer's compressed tiles are cut short or damaged");
    }
    return bytes;
}

// Reads one rectangle of tiles: a whole finite layer, or a chunk of an infinite one.
TileData read_block(const JsonValue& layer, const JsonValue& block, Point corner, MapJob& job) {
    TileData tiles{{corner.x, corner.y, block["width"].whole(0, limits::level_side),
                    block["height"].whole(0, limits::level_side)}};
    job.count_cells(area_of(tiles.span), block.line);
    const JsonValue& data = block["data"];
    const auto count = static_cast<std::size_t>(area_of(tiles.span));
    const std::string encoding = layer.text_or_empty("encoding");
    if (!encoding.empty() && encoding != "csv" && encoding != "base64")
        reject_at(data.line, R"(the encoding "{:.40}" is not supported)", encoding);
    if (encoding == "base64") {
        tiles.gids = little_endian_words(
            decompressed(from_base64(data.text()), layer.text_or_empty("compression"), 4 * count, data.line));
    } else {
        tiles.gids = data.words();
    }
    if (tiles.gids.size() == count) return tiles;
    reject_at(data.line, "there are {} tiles here, where {}x{} need {}", tiles.gids.size(), tiles.span.width,
              tiles.span.height, count);
}

template <typename Visit>
void each_gid(const TileData& tiles, Visit visit) {
    const Rect& span = tiles.span;
    const std::uint32_t* gid = tiles.gids.data();
    for (int y = span.y; y < span.y + span.height; ++y) {
        for (int x = span.x; x < span.x + span.width; ++x, ++gid) {
            if (*gid != 0) visit(x, y, *gid);
        }
    }
}

// Joins the chunks of an infinite layer into one rectangle. It covers each block of 16 by 16 cells that has a tile.
TileData joined_chunks(const std::vector<TileData>& chunks, MapJob& job, int line) {
    TileData all;
    for (const TileData& chunk : chunks) {
        each_gid(chunk, [&](int x, int y, std::uint32_t) {
            all.span = union_of(all.span, {x & -block_size, y & -block_size, block_size, block_size});
        });
    }
    job.count_cells(area_of(all.span), line);
    all.gids.resize(static_cast<std::size_t>(area_of(all.span)));
    for (const TileData& chunk : chunks) {
        each_gid(chunk, [&](int x, int y, std::uint32_t gid) {
            all.gids[static_cast<std::size_t>(y - all.span.y) * all.span.width + (x - all.span.x)] = gid;
        });
    }
    return all;
}

}  // namespace

TileData read_tile_data(const JsonValue& layer, bool is_infinite, MapJob& job) {
    const JsonValue* data = layer.find("data");
    if (!is_infinite && !layer.has("chunks")) return data != nullptr ? read_block(layer, layer, {}, job) : TileData{};
    std::vector<TileData> chunks;
    for (const JsonValue& chunk : layer.list_or_empty("chunks")) {
        constexpr int max = 1 << 28;  // The limit on a chunk's coordinates.
        chunks.push_back(read_block(layer, chunk, {chunk["x"].whole(-max, max), chunk["y"].whole(-max, max)}, job));
    }
    if (data != nullptr && data->string.find_first_not_of(" \t\r\n") != std::string::npos)
        chunks.push_back(read_block(layer, layer, {}, job));
    return joined_chunks(chunks, job, layer.line);
}

}  // namespace bestiary::importers
