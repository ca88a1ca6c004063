#include "support/aseprite_writer.h"

#include <algorithm>

#include "support/art.h"

namespace bestiary::test::ase {
namespace {

class Out {
public:
    Out& byte(std::int64_t value) {
        bytes_ += static_cast<char>(value);
        return *this;
    }
    Out& word(std::int64_t value) { return byte(value).byte(value >> 8); }
    Out& dword(std::int64_t value) { return word(value).word(value >> 16); }
    Out& raw(const std::string& more) {
        bytes_ += more;
        return *this;
    }
    Out& zeros(int count) { return raw(std::string(count, '\0')); }
    Out& text(const std::string& words) { return word(std::ssize(words)).raw(words); }

    operator const std::string&() const { return bytes_; }

private:
    std::string bytes_;
};

Out cel_start(const Cel& def, int type) {
    return Out().word(def.layer).word(def.at.x).word(def.at.y).byte(def.opacity).word(type).word(def.z_index).zeros(5);
}

}  // namespace

std::string File::bytes() const {
    std::string body;
    for (const Frame& frame : frames) {
        std::string chunks;
        for (const Chunk& each : frame.chunks) chunks += each;
        const std::int64_t count = std::ssize(frame.chunks);
        body += Out()
                    .dword(16 + std::ssize(chunks))
                    .word(0xF1FA)
                    .word(std::min<std::int64_t>(count, 0xFFFF))
                    .word(frame.ms)
                    .zeros(2)
                    .dword(count < 0xFFFF ? 0 : count)
                    .raw(chunks);
    }
    Out header;
    header.dword(128 + std::ssize(body)).word(0xA5E0).word(std::ssize(frames)).word(size.width).word(size.height);
    return header.word(depth).dword(flags).word(default_ms).zeros(8).byte(clear_index).zeros(99).raw(body);
}

Chunk chunk(int type, const std::string& body) { return Out().dword(6 + std::ssize(body)).word(type).raw(body); }

Chunk layer(const Layer& def) {
    Out out;
    out.word(def.flags)
        .word(def.type)
        .word(def.level)
        .zeros(4)
        .word(def.blend)
        .byte(def.opacity)
        .zeros(3)
        .text(def.name);
    if (def.type == 2) out.dword(def.tileset);
    return chunk(0x2004, out);
}

Chunk cel(const Cel& def, const Image& image) { return cel(def, {image.width, image.height}, rgba(image)); }

Chunk cel(const Cel& def, Size size, const std::string& pixels, int type) {
    return chunk(0x2005,
                 cel_start(def, type).word(size.width).word(size.height).raw(type == 0 ? pixels : deflated(pixels)));
}

Chunk linked_cel(const Cel& def, int frame) { return chunk(0x2005, cel_start(def, 1).word(frame)); }

Chunk tilemap_cel(const Cel& def, Size size, const std::vector<unsigned>& tiles) {
    Out numbers;
    for (const unsigned tile : tiles) numbers.dword(tile);
    Out out = cel_start(def, 3);
    out.word(size.width).word(size.height).word(32).dword(0x1fffffff).dword(flip_x).dword(flip_y).dword(flip_diagonal);
    return chunk(0x2005, out.zeros(10).raw(deflated(numbers)));
}

Chunk tileset(int id, Size tile, int count, const std::string& pixels, int flags) {
    Out out;
    out.dword(id).dword(flags).dword(count).word(tile.width).word(tile.height).word(1).zeros(14).text("stones");
    if ((flags & 1) != 0) out.dword(1).dword(0);
    if ((flags & 2) != 0) out.dword(std::ssize(deflated(pixels))).raw(deflated(pixels));
    return chunk(0x2023, out);
}

Chunk palette(const std::vector<Color>& colors, int first) {
    Out out;
    out.dword(first + std::ssize(colors)).dword(first).dword(first + std::ssize(colors) - 1).zeros(8);
    for (const Color color : colors) out.word(1).byte(color.r).byte(color.g).byte(color.b).byte(color.a).text("name");
    return chunk(0x2019, out);
}

Chunk old_palette(const std::vector<Color>& colors, int skip, bool six_bits) {
    Out out;
    out.word(1).byte(skip).byte(std::ssize(colors));
    for (const Color color : colors) out.byte(color.r).byte(color.g).byte(color.b);
    return chunk(six_bits ? 0x0011 : 0x0004, out);
}

Chunk tags(const std::vector<Tag>& all) {
    Out out;
    out.word(std::ssize(all)).zeros(8);
    for (const Tag& tag : all)
        out.word(tag.first).word(tag.last).byte(tag.direction).word(tag.repeat).zeros(10).text(tag.name);
    return chunk(0x2018, out);
}

Chunk slice(const std::string& name, const std::vector<SliceKey>& keys, bool nine_patch) {
    const bool has_pivot = keys.front().pivot.has_value();
    Out out;
    out.dword(std::ssize(keys)).dword((nine_patch ? 1 : 0) | (has_pivot ? 2 : 0)).zeros(4).text(name);
    for (const auto& [frame, bounds, pivot] : keys) {
        out.dword(frame).dword(bounds.x).dword(bounds.y).dword(bounds.width).dword(bounds.height);
        if (nine_patch) out.dword(1).dword(1).dword(1).dword(1);
        if (has_pivot) out.dword(pivot.value_or(Point{}).x).dword(pivot.value_or(Point{}).y);
    }
    return chunk(0x2022, out);
}

Chunk user_data(const std::string& text) { return chunk(0x2020, Out().dword(3).text(text).dword(0xff0000ff)); }

std::string rgba(const Image& image) {
    return {reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)};
}

File numbered(int frame_count, const std::vector<Tag>& all) {
    File file{.frames = std::vector<Frame>(frame_count)};
    file.frames[0].chunks = {layer(), tags(all)};
    for (int i = 0; i < frame_count; ++i) {
        file.frames[i].chunks.push_back(cel({}, Image({1, 1}, {static_cast<std::uint8_t>(i), 0, 0, 255})));
    }
    return file;
}

}  // namespace bestiary::test::ase
