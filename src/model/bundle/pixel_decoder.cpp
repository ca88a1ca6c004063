#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "core/bytes.h"
#include "model/bundle/pixel_coding.h"

namespace bestiary::model::bundle {
namespace {

class PixelDecoder {
public:
    PixelDecoder(std::string_view bytes, Atlas& atlas) : reader_{bytes}, atlas_(atlas) {}

    bool decode(std::int64_t& pixels_allowed) {
        coding_ = {reader_.u8(), static_cast<Prediction>(reader_.u8()), reader_.u8() != 0, reader_.u8() != 0};
        const std::uint64_t colors = reader_.varint();
        if (colors > palette_.size() || coding_.channels < 1 || coding_.channels > 4) return false;
        for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
            for (std::size_t i = 0; i < colors; ++i) palette_[i].*channel = reader_.u8();
        }

        const std::uint64_t count = reader_.varint();
        ByteReader ids = reader_;
        std::size_t area = 0;
        for (std::uint64_t i = 0, id = 0; i < count; ++i) {
            id += reader_.varint();
            if (reader_.failed || id - 1 >= atlas_.regions.size()) return false;
            const Rect rect = atlas_.region(static_cast<PictureId>(id)).rect;
            area += static_cast<std::size_t>(rect.width * rect.height);
            pixels_allowed -= rect.width * rect.height;
            if (pixels_allowed < 0) return false;
        }
        if (!find_streams()) return false;

        // The spare bytes let `write_picture` read four channels of any pixel.
        pixels_.resize(area * coding_.channels + 3);
        for (std::uint64_t i = 0, id = 0; i < count; ++i) {
            const Atlas::Region& region = atlas_.region(static_cast<PictureId>(id += ids.varint()));
            const std::uint8_t* const first = &pixels_[done_ * coding_.channels];
            if (!read_picture(region.rect.width, region.rect.height)) return false;
            write_picture(first, region);
        }
        return true;
    }

private:
    bool find_streams() {
        ByteReader sizes = reader_;
        for (std::size_t i = 0; i < stream_count; ++i) reader_.varint();
        for (std::size_t i = 0; i < stream_count; ++i) {
            const std::string_view stream = reader_.take(sizes.varint());
            if (i < first_literal_stream) numbers_[i] = {stream};
            cursors_[i] = stream.data();
        }
        return reader_.finished();
    }

    bool read_picture(int width, int height) {
        const std::size_t start = done_, end = start + static_cast<std::size_t>(width * height);
        while (true) {
            const std::uint64_t run = numbers_[runs_stream].varint();
            if (run > end - done_ || !read_literals(static_cast<int>(done_ - start), static_cast<int>(run), width))
                return false;
            done_ += static_cast<std::size_t>(run);
            if (done_ == end) return true;

            const std::uint64_t length = numbers_[lengths_stream].varint(), code = numbers_[distances_stream].varint();
            if (code > last_distance_code) previous_distance_ = code - last_distance_code;
            const std::uint64_t distance = code == left_code    ? 1
                                           : code == above_code ? static_cast<std::uint64_t>(width)
                                                                : previous_distance_;
            if (length - 1 >= end - done_ || distance > done_) return false;
            copy(static_cast<std::size_t>(distance), static_cast<std::size_t>(length));
            if (done_ == end) return true;
        }
    }

    // A copy may overlap its source, which then repeats.
    void copy(std::size_t distance, std::size_t length) {
        std::uint8_t* to = &pixels_[done_ * coding_.channels];
        const std::uint8_t* const from = to - distance * coding_.channels;
        done_ += length;
        std::size_t left = length * coding_.channels;
        if (to - from == 1) std::memset(to, *from, std::exchange(left, 0));
        while (left > 0) {
            const std::size_t count = std::min(left, static_cast<std::size_t>(to - from));
            std::memcpy(to, from, count);
            to += count;
            left -= count;
        }
    }

    // `offset` counts pixels from the picture's start. A malformed stream may run on into the next, but not past the
    // last.
    bool read_literals(int offset, int count, int width) {
        const char* const end = reader_.rest.data();
        const PixelCoding coding = coding_;
        const int channels = coding.channels;
        std::uint8_t* at = &pixels_[done_ * coding_.channels];
        for (int x = offset % width, y = offset / width; count > 0; --count) {
            for (int channel = 0, green_error = 0; channel < channels; ++channel, ++at) {
                const Neighbours around = neighbours_of(at, x, y, channels, channels * width);
                const Guess guess = guess_channel(coding, around, channel, green_error);
                const char*& cursor = cursors_[first_literal_stream + static_cast<std::size_t>(guess.stream)];
                if (cursor == end) return false;
                const auto stored = static_cast<std::uint8_t>(*cursor++);
                *at = coding.prediction >= Prediction::gradient ? static_cast<std::uint8_t>(guess.value + stored)
                                                                : swapped_with_above(stored, around.above);
                if (channel == 0) green_error = stored < 128 ? stored : stored - 256;
            }
            if (++x == width) x = 0, ++y;
        }
        return true;
    }

    void write_picture(const std::uint8_t* from, const Atlas::Region& region) {
        const auto [left, top, width, height] = region.rect;
        const PixelCoding coding = coding_;
        for (int y = 0; y < height; ++y) {
            Color* const row = &atlas_.pages[static_cast<std::size_t>(region.page)].at(left, top + y);
            if (coding.channels == 1) {
                for (int x = 0; x < width; ++x) row[x] = palette_[*from++];
                continue;
            }
            for (int x = 0; x < width; ++x, from += coding.channels) {
                const std::uint8_t alpha = coding.channels == 4 ? from[3] : 255;
                row[x] = coding.is_straight ? Color{premultiplied(from[1], alpha), premultiplied(from[0], alpha),
                                                    premultiplied(from[2], alpha), alpha}
                                            : Color{from[1], from[0], from[2], alpha};
            }
        }
    }

    ByteReader reader_;
    Atlas& atlas_;
    PixelCoding coding_;
    std::array<Color, 256> palette_;
    std::array<ByteReader, first_literal_stream> numbers_;
    std::array<const char*, stream_count> cursors_{};  // The next byte of each stream.
    std::vector<std::uint8_t> pixels_;
    std::size_t done_ = 0;  // How many pixels have been decoded.
    std::uint64_t previous_distance_ = 1;
};

}  // namespace

bool decode_pictures(std::string_view bytes, Atlas& atlas, std::int64_t& pixels_allowed) {
    return PixelDecoder(bytes, atlas).decode(pixels_allowed);
}

}  // namespace bestiary::model::bundle
