// Numbers and text as bytes that are the same on every machine.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/hash.h"
#include "history/layer.h"

namespace bestiary::history::recording {

inline std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0) {
    return hash_bytes(bytes.data(), bytes.size(), seed);
}

// A crowd's digest writes a million bytes in a tick, so room is made once for each value and not for each byte.
class ByteWriter {
public:
    std::string_view bytes() const { return {room_.data(), size_}; }
    void clear() { size_ = 0; }

    void raw(std::string_view value) { size_ += value.copy(room_for(value.size()), value.size()); }
    // The low `size` bytes, lowest first.
    void fixed(std::uint64_t value, int size) {
        char* const out = room_for(sizeof value);
        for (int i = 0; i < size; ++i) out[i] = static_cast<char>(value >> 8 * i);
        size_ += static_cast<std::size_t>(size);
    }
    // Seven bits a byte, lowest first; the top bit says that more follow.
    void count(std::uint64_t value) {
        char* const out = room_for(10);
        std::size_t length = 0;
        for (; value >= 0x80; value >>= 7) out[length++] = static_cast<char>(value | 0x80);
        out[length] = static_cast<char>(value);
        size_ += length + 1;
    }
    // As the counts 0, 1, 2, 3… for 0, -1, 1, -2…
    void number(std::int64_t value) {
        count(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
    }
    void text(std::string_view value) {
        count(value.size());
        raw(value);
    }

private:
    char* room_for(std::size_t more) {
        if (room_.size() - size_ < more) room_.resize(2 * (size_ + more));
        return room_.data() + size_;
    }

    std::string room_;
    std::size_t size_ = 0;
};

// Past the end it gives zeros and empty text, and `failed` is set.
struct ByteReader {
    std::string_view rest;
    bool failed = false;

    std::string_view take(std::uint64_t size) {
        failed = failed || size > rest.size();
        const std::string_view taken = failed ? std::string_view() : rest.substr(0, size);
        rest.remove_prefix(failed ? rest.size() : taken.size());
        return taken;
    }
    std::uint64_t fixed(int size) {
        const std::string_view bytes = take(size);
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < bytes.size(); ++i)
            value |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
        return value;
    }
    std::uint64_t count() {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const std::uint64_t byte = fixed(1);
            value |= (byte & 0x7f) << shift;
            if (byte < 0x80) return value;
        }
        failed = true;
        return 0;
    }
    std::int64_t number() {
        const std::uint64_t folded = count();
        return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
    }
    std::string_view text() { return take(count()); }
};

}  // namespace bestiary::history::recording
