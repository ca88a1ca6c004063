// Imports the sprites of a DOOM WAD file. A WAD is an archive of named entries called lumps, and its sprites are the
// lumps between the markers S_START and S_END.
#include "import/sprite/readers.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.h"
#include "core/text.h"
#include "import/binary.h"
#include "import/doom/doom_frames.h"
#include "import/image/png.h"
#include "import/pixels.h"

namespace bestiary::importers {
namespace {

constexpr std::size_t palette_bytes = std::size_t{3} * 256;

ByteReader reader_at(std::string_view bytes, std::size_t offset) {
    ByteReader reader(bytes);
    reader.skip(offset);
    return reader;
}

// Limits how many pixels are decoded. Lumps and columns can share their bytes, so a small file could demand endless
// work. A real WAD has at least one byte for every few hundred pixels.
Budget work_budget(std::int64_t file_bytes) {
    return {std::min<std::int64_t>(limits::decoded_bytes / 8, (1 << 22) + 256 * file_bytes),
            "the sprites pass the limit of 256 pixels for each byte of the file, or 512 MiB in all"};
}

// Decodes a picture in DOOM's patch format, where each column is a list of runs of pixels. If a run starts no lower
// than the previous one, its start is relative to the previous start. That is how pictures taller than 254 pixels are
// stored.
DoomPicture read_patch(std::string_view bytes, std::string_view palette, Budget& budget) {
    ByteReader header(bytes);
    const Size size{header.u16(), header.u16()};
    const Point pivot = pivot_at(reader_at(bytes, 4).i16(), reader_at(bytes, 6).i16());
    header.skip(4);
    if (const std::optional<std::string> why = image_size_error(size.width, size.height)) reject("{}", *why);
    ByteReader starts(header.take(std::size_t{4} * size.width));

    budget.spend(std::int64_t{size.width} * size.height);
    Image image(size);
    for (int x = 0; x < size.width; ++x) {
        ByteReader runs = reader_at(bytes, starts.u32());
        for (int top = -1, start = runs.u8(); start != 255; start = runs.u8()) {
            top = start <= top ? top + start : start;
            const int length = runs.u8();
            budget.spend(length + 4);
            const std::string_view indexes = runs.take(static_cast<std::size_t>(length) + 2).substr(1);
            for (int y = top; y < std::min(top + length, size.height); ++y) {
                ByteReader color = reader_at(palette, std::size_t{3} * static_cast<std::uint8_t>(indexes[y - top]));
                image.at(x, y) = {color.u8(), color.u8(), color.u8(), 255};
            }
        }
    }
    return {std::move(image), pivot};
}

struct Lumps {
    std::vector<std::pair<std::string, std::string_view>> sprites;
    std::string palette;
};

Lumps find_lumps(std::string_view bytes, ImportJob& job) {
    ByteReader header = reader_at(bytes, 4);
    const std::uint32_t count = header.u32();
    ByteReader directory = reader_at(bytes, header.u32());
    Lumps lumps;
    bool is_among_sprites = false;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t offset = directory.u32(), size = directory.u32();
        const std::string_view padded = directory.take(8);
        const std::string name(padded.substr(0, padded.find('\0'))), lower = lower_case(name);
        if (lower == "s_start" || lower == "ss_start") is_among_sprites = true;
        if (lower == "s_end" || lower == "ss_end") is_among_sprites = false;
        if (lower == "playpal")
            lumps.palette = reader_at(bytes, offset).take(std::min<std::size_t>(size, palette_bytes));
        if (!is_among_sprites || size == 0) continue;
        check_limit(std::ssize(lumps.sprites) + 1, limits::frames, "frames");
        if (is_doom_name(name)) {
            lumps.sprites.emplace_back(name, reader_at(bytes, offset).take(size));
        } else {
            job.warn(0, fmt::format("the lump {} is not named like a sprite, and is left out", i));
        }
    }
    return lumps;
}

}  // namespace

SourceSprite import_wad(std::string_view bytes, ImportJob& job) {
    Lumps lumps = find_lumps(bytes, job);
    if (lumps.sprites.empty()) reject("this WAD has no sprites between S_START and S_END");
    if (lumps.palette.empty()) lumps.palette = job.read_relative("playpal.lmp").value_or("");

    DoomFrames frames(job);
    Budget budget = work_budget(std::ssize(bytes));
    for (const auto& [name, lump] : lumps.sprites) {
        if (!is_png(lump) && lumps.palette.size() < palette_bytes)
            reject("this WAD has no palette; put the PLAYPAL of the game that it is for beside it, as playpal.lmp");
        try {
            if (is_png(lump)) {
                ByteReader header = reader_at(lump, 16);
                const std::int64_t width = header.u32_big_endian() & 0xffff, height = header.u32_big_endian() & 0xffff;
                budget.spend(width * height + std::ssize(lump));
            }
            frames.add(name, is_png(lump) ? read_doom_picture(lump) : read_patch(lump, lumps.palette, budget));
        } catch (const ImportError& error) {
            reject("its sprite {}: {}", name, error.what());
        }
    }
    return frames.finish("wad");
}

}  // namespace bestiary::importers
