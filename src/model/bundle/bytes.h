// Values to bytes and back, in the layout of bundle_format.h.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.h"
#include "model/bundle/format.h"

namespace bestiary::model::bundle {

// A bundle keeps the pixels of its images apart.
enum class Pixels : std::uint8_t { apart, in_line };

class Writer {
public:
    explicit Writer(Pixels pixels = Pixels::apart) : pixels_(pixels) {}

    std::string bytes;

    template <typename... T>
    void operator()(const T&... values) {
        (write(values), ...);
    }

private:
    void write(const std::string& text) {
        write(static_cast<std::uint32_t>(text.size()));
        bytes += text;
    }

    void write(const Image& image) {
        fields(image, *this);
        if (pixels_ == Pixels::in_line)
            bytes.append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size() * sizeof(Color));
    }

    template <typename T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }

    void write(const std::shared_ptr<const Atlas>& atlas) { write(*atlas); }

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
            for (std::size_t i = 0; i < sizeof(T); ++i)
                bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> 8 * i);
        }
    }

    Pixels pixels_;
};

// Once it fails it reads only zeros, so callers check once, at the end.
class Reader {
public:
    explicit Reader(std::string_view bytes, Pixels pixels = Pixels::apart) : rest_(bytes), pixels_(pixels) {}

    bool finished() const { return !failed_ && rest_.empty(); }

    std::string_view take(std::size_t count) {
        failed_ |= count > rest_.size();
        if (failed_) return {};
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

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
    void read(std::string& text) { text = take(get<std::uint32_t>()); }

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

    template <typename T>
    void read(std::vector<T>& items) {
        failed_ |= ++depth_ > 2 * limits::nesting;
        auto count = get<std::uint32_t>();
        room_ -= std::int64_t{count} * std::int64_t{sizeof(T)};
        failed_ |= room_ < 0;
        if (failed_) room_ = 0;
        for (; count > 0 && !failed_; --count) read(items.emplace_back());
        --depth_;
    }

    template <typename T>
    void read(T& value) {
        if constexpr (std::is_class_v<T>) {
            fields(value, *this);
        } else {
            std::uint64_t bits = 0;
            const std::string_view bytes = take(sizeof(T));
            for (std::size_t i = 0; i < bytes.size(); ++i)
                bits |= std::uint64_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
            value = static_cast<T>(bits);
        }
    }

    std::string_view rest_;
    Pixels pixels_;
    std::int64_t room_ = limits::binary_bytes;  // For all lists. An item can be many times its stored size.
    int depth_ = 0;
    bool failed_ = false;
};

}  // namespace bestiary::model::bundle
