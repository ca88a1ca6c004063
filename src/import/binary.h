// Reading binary formats that may be damaged or hostile.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "import/layer.h"

namespace bestiary::importers {

// Why a file cannot be used. Each importer catches it and gives a `Problem`.
class Refusal : public std::runtime_error {
public:
    explicit Refusal(const std::string& why, int at_line = 0) : std::runtime_error(why), line(at_line) {}

    int line;          // In a text format.
    std::string file;  // If it is in another than the one that was opened.
    bool is_placed = false;
};

// Numbers are little-endian unless named otherwise. Reading past the end is a `Refusal`.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) throw Refusal("the file is cut short or damaged");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    void skip(std::size_t count) { take(count); }
    std::size_t left() const { return rest_.size(); }

    std::uint8_t u8() { return static_cast<std::uint8_t>(take(1)[0]); }
    std::uint16_t u16() {
        const unsigned low = u8();
        return static_cast<std::uint16_t>(low | u8() << 8);
    }
    std::uint32_t u32() {
        const std::uint32_t low = u16();
        return low | std::uint32_t{u16()} << 16;
    }
    std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }
    std::uint32_t u32_big_endian() {
        std::uint32_t value = 0;
        for (int i = 0; i < 4; ++i) value = value << 8 | u8();
        return value;
    }

private:
    std::string_view rest_;
};

std::vector<std::uint32_t> little_endian_words(std::string_view bytes);
// Passes over blanks, and anything else that is no digit of base64.
std::string from_base64(std::string_view text);
std::string to_base64(std::string_view bytes);
// Gives the first character that is not blank. Refuses a text that is too long, and UTF-16 unless it is XML.
char check_text(std::string_view text);

// Unpacks only as much of a zlib stream as is asked for, so that a stream cannot choose how much memory it takes.
class Inflater {
public:
    // The stream is the pieces joined. They must outlive this.
    explicit Inflater(std::span<const std::string_view> pieces, bool is_gzip = false);
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater();

    // Fills all of `out`, or refuses.
    void read(std::span<std::uint8_t> out);

private:
    struct Stream;

    std::span<const std::string_view> pieces_;
    std::unique_ptr<Stream> stream_;
};

}  // namespace bestiary::importers
