/// Colours, images in memory and the texture atlas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include <bestiary/math.h>

namespace bestiary {

/// An 8-bit RGBA colour. The default is transparent.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;
    bool operator==(const Color&) const = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};

/// A 2D vector of floats, for drawing only. The simulation uses `Vec2`.
struct FloatPair {
    float x = 0;
    float y = 0;
};

/// How a picture's colours are combined with those behind it.
enum class Blend : std::uint8_t {
    normal,    ///< It covers them, as far as it is opaque.
    add,       ///< It is added to them, which brightens them, as fire does. Light does not dim such a picture.
    multiply,  ///< It multiplies them, which darkens them, as coloured glass does. Light does not change it.
};

/// A bitmap, stored row by row from the top with no padding. Alpha is straight (not premultiplied), except in an atlas.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<Color> pixels;

    Image() = default;
    explicit Image(Size size, Color fill = {})
        : width(size.width), height(size.height), pixels(static_cast<std::size_t>(width) * height, fill) {}

    Color& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    const Color& at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
    bool operator==(const Image&) const = default;
};

/// Identifies a picture in an `Atlas`.
enum class PictureId : std::uint32_t { none = 0 };

/// The pages of an `Atlas`. Use it as a `std::vector<Image>`. Its copies share each page until one of them changes it.
///
/// After a hot reload, a page that has not changed has the same address as in the earlier content. While you hold that
/// content, you can compare addresses to upload only the new pages.
class AtlasPages {
public:
    /// `Pages` is `AtlasPages`, with or without const.
    template <typename Pages>
    struct Iterator {
        using iterator_category = std::forward_iterator_tag;
        using value_type = Image;
        using difference_type = std::ptrdiff_t;

        Pages* pages = nullptr;
        std::size_t index = 0;

        auto& operator*() const { return (*pages)[index]; }
        auto* operator->() const { return &**this; }
        Iterator& operator++() { return *this = {pages, index + 1}; }
        Iterator operator++(int) { return {pages, index++}; }
        bool operator==(const Iterator&) const = default;
    };
    using value_type = Image;
    using iterator = Iterator<AtlasPages>;
    using const_iterator = Iterator<const AtlasPages>;

    AtlasPages() = default;
    AtlasPages(std::initializer_list<Image> images) : AtlasPages(std::vector<Image>(images)) {}
    AtlasPages(std::vector<Image> images) {
        for (Image& image : images) push_back(std::move(image));
    }

    std::size_t size() const { return pages_.size(); }
    bool empty() const { return pages_.empty(); }
    const Image& operator[](std::size_t index) const { return *pages_[index]; }
    const Image& at(std::size_t index) const { return *pages_.at(index); }
    /// Returns a page for changing, after copying it if it is shared.
    Image& operator[](std::size_t index) {
        if (pages_[index].use_count() > 1) pages_[index] = std::make_shared<Image>(*pages_[index]);
        return *pages_[index];
    }

    const_iterator begin() const { return {this, 0}; }
    const_iterator end() const { return {this, size()}; }
    iterator begin() { return {this, 0}; }
    iterator end() { return {this, size()}; }

    void push_back(Image page) { push_shared(std::make_shared<Image>(std::move(page))); }
    template <typename... Arguments>
    Image& emplace_back(Arguments&&... arguments) {
        push_back(Image(std::forward<Arguments>(arguments)...));
        return *pages_.back();
    }
    /// Adds a page without copying it. Its other owners must not change it.
    void push_shared(std::shared_ptr<Image> page) { pages_.push_back(std::move(page)); }

    bool operator==(const AtlasPages& other) const {
        bool is_same = size() == other.size();
        for (std::size_t i = 0; is_same && i < size(); ++i) is_same = (*this)[i] == other[i];
        return is_same;
    }

private:
    std::vector<std::shared_ptr<Image>> pages_;
};

/// A texture atlas: every picture of a game, packed into a few large images that are called pages.
struct Atlas {
    /// Where one picture is: the index of a page, and a rectangle of pixels on it.
    struct Region {
        int page = 0;
        Rect rect;
    };

    AtlasPages pages;             ///< The pages have premultiplied alpha.
    std::vector<Region> regions;  ///< The picture whose id is n is at `regions[n - 1]`.

    /// The picture must be one of this atlas, and not `none`.
    const Region& region(PictureId picture) const { return regions[static_cast<std::size_t>(picture) - 1]; }
};

}  // namespace bestiary
