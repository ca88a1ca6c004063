#include "import/aseprite/chunks.h"

#include <algorithm>

#include "core/limits.h"
#include "import/import_job.h"

namespace bestiary::importers::aseprite {
namespace {

enum TagDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };
enum SliceFlag : std::uint8_t { nine_patch = 1, has_pivot = 2 };

// This limit keeps later sums of a slice's coordinates within the range of `Fixed`.
constexpr int max_slice_coordinate = 4 * limits::image_side;

}  // namespace

std::string read_text(ByteReader& in) { return std::string(in.take(in.u16())); }

std::string read_user_text(ByteReader in) {
    const bool has_text = (in.u32() & 1) != 0;
    return has_text ? read_text(in) : "";
}

void read_palette(ByteReader in, Palette& palette) {
    in.skip(4);
    const std::size_t first = in.u32();
    const std::size_t last = in.u32();
    in.skip(8);
    for (std::size_t index = first; index <= last && index < palette.size(); ++index) {
        const bool has_name = (in.u16() & 1) != 0;
        palette[index] = {in.u8(), in.u8(), in.u8(), in.u8()};
        if (has_name) read_text(in);
    }
}

void read_old_palette(ByteReader in, bool six_bits, Palette& palette) {
    const auto channel = [&] {
        const int value = in.u8();
        return static_cast<std::uint8_t>(six_bits ? value << 2 | value >> 4 : value);
    };
    // As in Aseprite, each packet's skip counts from the first colour of the packet before, not from its last.
    std::size_t first = 0;
    for (int packets = in.u16(); packets > 0; --packets) {
        first += in.u8();
        const int count = in.u8();
        std::size_t index = first;
        for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
            const Color color{channel(), channel(), channel(), 255};
            if (index < palette.size()) palette[index] = color;
        }
    }
}

void set_playing(SourceTag& tag, int direction, int repeat) {
    tag.reverse = direction == reverse || direction == ping_pong_reverse;
    tag.mode = repeat == 1 ? PlayMode::once : direction >= ping_pong ? PlayMode::ping_pong : PlayMode::loop;
    tag.passes = repeat == 1 ? 0 : repeat;
}

void read_tags(ByteReader in, std::vector<SourceTag>& tags) {
    const int count = in.u16();
    in.skip(8);
    check_limit(std::ssize(tags) + count, limits::frames, "tags");
    for (int i = 0; i < count; ++i) {
        SourceTag tag{.first = in.u16(), .last = in.u16()};
        const int direction = in.u8();
        const int repeat = in.u16();
        in.skip(10);
        tag.name = read_text(in);
        if (direction > ping_pong_reverse) {
            reject("the tag \"{}\" plays in direction {}, which is not supported", tag.name, direction);
        }
        set_playing(tag, direction, repeat);
        tags.push_back(std::move(tag));
    }
}

SourceSlice read_slice(ByteReader in) {
    const std::uint32_t count = in.u32();
    const std::uint32_t flags = in.u32();
    in.skip(4);
    SourceSlice slice{read_text(in)};
    const auto number = [&] {
        const int value = in.i32();
        if (value < -max_slice_coordinate || value > max_slice_coordinate) {
            reject("the slice \"{}\" reaches past the limit of {} pixels", slice.name, max_slice_coordinate);
        }
        return value;
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        SliceKey key{static_cast<int>(std::min<std::uint32_t>(in.u32(), limits::frames)),
                     {number(), number(), number(), number()}};
        if ((flags & nine_patch) != 0) in.skip(16);
        if ((flags & has_pivot) != 0) key.pivot = Point{key.bounds.x + number(), key.bounds.y + number()};
        slice.keys.push_back(key);
    }
    std::ranges::stable_sort(slice.keys, {}, &SliceKey::frame);
    return slice;
}

}  // namespace bestiary::importers::aseprite
