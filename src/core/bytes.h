// Reads and writes numbers and text as bytes that are the same on every machine. Numbers are little-endian.
//
// A varint has seven bits in each byte, lowest first, and a byte's top bit says that another follows. A signed varint
// is zigzag-encoded: 0, -1, 1, -2 are stored as the varints 0, 1, 2, 3. A text is a varint length and that many bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bestiary::core {

// Appends values to a growing buffer.
class ByteWriter {
public:
    // The view is valid until the next write.
    std::string_view bytes() const { return {buffer_.data(), size_}; }
    void clear() { size_ = 0; }

    // Appends the bytes with no length before them.
    void raw(std::string_view value) { size_ += value.copy(make_room(value.size()), value.size()); }
    // Appends the low `size` bytes of the value.
    void fixed(std::uint64_t value, int size) {
        char* const out = make_room(sizeof value);
        for (int i = 0; i < size; ++i) out[i] = static_cast<char>(value >> 8 * i);
        size_ += static_cast<std::size_t>(size);
    }
    void varint(std::uint64_t value) {
        char* const out = make_room(10);
        std::size_t length = 0;
        for (; value >= 0x80; value >>= 7) out[length++] = static_cast<char>(value | 0x80);
        out[length] = static_cast<char>(value);
        size_ += length + 1;
    }
    void signed_varint(std::int64_t value) {
        varint(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
    }
    void text(std::string_view value) {
        varint(value.size());
        raw(value);
    }

private:
    // The buffer is kept longer than its contents, so most writes need no call into std::string. That matters because
    // recording a crowd writes a million bytes in each tick.
    char* make_room(std::size_t count) {
        if (buffer_.size() - size_ < count) buffer_.resize(size_ + count + size_ / 8 + 32);
        return buffer_.data() + size_;
    }

    std::string buffer_;
    std::size_t size_ = 0;
};

// Reads values from bytes that may be damaged. Reading past the end sets `failed`, and from then on every read returns
// zero or empty text, so a caller needs to check only once, at the end.
struct ByteReader {
    std::string_view rest;  // The bytes that have not been read yet.
    bool failed = false;
    void (*on_overrun)() = nullptr;  // If set, this is called for a read past the end. It may throw.

    std::size_t left() const { return rest.size(); }
    // Returns whether every byte was read, with no failure.
    bool finished() const { return !failed && rest.empty(); }

    std::string_view take(std::uint64_t count) {
        if (failed || count > rest.size()) {
            if (on_overrun != nullptr) on_overrun();
            failed = true;
            return rest = {};
        }
        const std::string_view taken = rest.substr(0, static_cast<std::size_t>(count));
        rest.remove_prefix(taken.size());
        return taken;
    }
    void skip(std::uint64_t count) { take(count); }

    // Reads an unsigned number of `size` bytes, from 1 to 8.
    std::uint64_t fixed(int size) {
        std::uint64_t value = 0;
        const std::string_view bytes = take(size);
        for (std::size_t i = 0; i < bytes.size(); ++i)
            value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
        return value;
    }
    std::uint8_t u8() { return static_cast<std::uint8_t>(fixed(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(fixed(2)); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(fixed(4)); }
    std::int16_t i16() { return static_cast<std::int16_t>(u16()); }
    std::int32_t i32() { return static_cast<std::int32_t>(u32()); }
    std::uint32_t u32_big_endian() {
        std::uint32_t value = 0;
        for (const char byte : take(4)) value = value << 8 | static_cast<std::uint8_t>(byte);
        return value;
    }

    std::uint64_t varint() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = u8();
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) return value;
        }
        failed = true;
        return 0;
    }
    std::int64_t signed_varint() {
        const std::uint64_t zigzag = varint();
        return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    }
    std::string_view text() { return take(varint()); }
};

}  // namespace bestiary::core
