// Serializes the model's structs in the encoding that model/bundle/format.h describes. Bundles and the bake cache use
// it.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "core/limits.h"
#include "model/bundle/format.h"

namespace bestiary::model::bundle {

// Whether an Image's pixels follow its size (`in_line`, in the cache) or are stored elsewhere (`apart`, in a bundle).
enum class Pixels : std::uint8_t { apart, in_line };

// Call it with any values to append them, in order.
class Writer : public core::ByteWriter {
public:
    explicit Writer(Pixels pixels = Pixels::apart) : pixels_(pixels) {}

    template <typename... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

private:
    void write(const std::string& value) {
        write(static_cast<std::uint32_t>(value.size()));
        raw(value);
    }

    void write(const Image& image) {
        fields(image, *this);
        if (pixels_ == Pixels::in_line)
            raw({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color)});
    }

    template <typename T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }

    void write(const std::shared_ptr<const Atlas>& atlas) { write(*atlas); }

    void write(const AtlasPages& pages) {
        write(static_cast<std::uint32_t>(pages.size()));
        for (const Image& page : pages) write(page);
    }

    template <typename T>
    void write(const std::vector<T>& items) {
        write(static_cast<std::uint32_t>(items.size()));
        for (const T& item : items) write(item);
    }

    template <typename T>
    void write(const T& value) {
        if constexpr (std::is_class_v<T>) {
            fields(value, *this);
        } else {
            fixed(static_cast<std::uint64_t>(value), sizeof(T));
        }
    }

    Pixels pixels_;
};

// Call it with variables to fill them, in order. After a failure it reads only zeros, so check `finished` at the end.
class Reader : public core::ByteReader {
public:
    explicit Reader(std::string_view bytes, Pixels pixels = Pixels::apart) : core::ByteReader{bytes}, pixels_(pixels) {}

    template <typename T>
    T get() {
        T value{};
        read(value);
        return value;
    }

    template <typename... T>
    void operator()(T&... values) {
        (read(values), ...);
    }

private:
    void read(std::string& value) { value = take(get<std::uint32_t>()); }

    void read(Image& image) {
        fields(image, *this);
        if (pixels_ == Pixels::apart) return;
        const std::string_view bytes = take(sizeof(Color) * image.width * image.height);
        image.pixels.resize(bytes.size() / sizeof(Color));
        if (!bytes.empty()) std::memcpy(static_cast<void*>(image.pixels.data()), bytes.data(), bytes.size());
    }

    template <typename T>
    void read(std::optional<T>& value) {
        if (get<bool>()) value = get<T>();
    }

    void read(std::shared_ptr<const Atlas>& atlas) { atlas = std::make_shared<Atlas>(get<Atlas>()); }
    void read(AtlasPages& pages) { pages = get<std::vector<Image>>(); }

    template <typename T>
    void read(std::vector<T>& items) {
        failed |= ++depth_ > 2 * limits::nesting;
        auto count = get<std::uint32_t>();
        bytes_allowed_ -= std::int64_t{count} * std::int64_t{sizeof(T)};
        failed |= bytes_allowed_ < 0;
        if (failed) bytes_allowed_ = 0;
        for (; count > 0 && !failed; --count) read(items.emplace_back());
        --depth_;
    }

    template <typename T>
    void read(T& value) {
        if constexpr (std::is_class_v<T>) {
            fields(value, *this);
        } else {
            value = static_cast<T>(fixed(sizeof(T)));
        }
    }

    Pixels pixels_;
    // How much memory all remaining lists may take together. An item in memory can be many times its stored size.
    std::int64_t bytes_allowed_ = limits::binary_bytes;
    int depth_ = 0;  // How many lists are being read, one inside another.
};

}  // namespace bestiary::model::bundle
