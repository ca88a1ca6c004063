#include "model/looks/derived_pictures.h"

#include <algorithm>

namespace bestiary::model {

Image turned_picture(PictureView source, unsigned orientation) {
    const auto [width, height] = source.size;
    const bool swaps_axes = (orientation & 4) != 0;
    Image image(swaps_axes ? Size{height, width} : source.size);
    for (int y = 0; y < height; ++y) {
        const Color* const row = source.row((orientation & 2) != 0 ? height - 1 - y : y);
        for (int x = 0; x < width; ++x)
            image.at(swaps_axes ? y : x, swaps_axes ? x : y) = row[(orientation & 1) != 0 ? width - 1 - x : x];
    }
    return image;
}

Image recolored_picture(PictureView source, const ColorChanges& changes) {
    Image image(source.size);
    std::uint32_t last = 0;
    Color result;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Color pixel = source.row(y)[x];
            if (color_bits(pixel) != last) {
                last = color_bits(pixel);
                const auto change = std::partition_point(changes.begin(), changes.end(),
                                                         [=](ColorChange one) { return color_bits(one.from) < last; });
                result = change != changes.end() && color_bits(change->from) == last ? change->to : pixel;
            }
            image.at(x, y) = result;
        }
    }
    return image;
}

Image outline_around(PictureView source) {
    const auto [width, height] = source.size;
    // The opacities have a margin of two pixels, so that every pixel of the result has all its neighbours.
    const auto stride = static_cast<std::size_t>(width) + 4;
    std::vector<std::uint8_t> alphas(stride * (static_cast<std::size_t>(height) + 4));
    for (int y = 0; y < height; ++y) {
        std::transform(source.row(y), source.row(y) + width, &alphas[(y + 2) * stride + 2],
                       [](Color pixel) { return pixel.a; });
    }
    Image ring({width + 2, height + 2});
    for (int y = 0; y < ring.height; ++y) {
        for (int x = 0; x < ring.width; ++x) {
            const std::uint8_t* own = &alphas[(y + 1) * stride + x + 1];
            const int around = std::max(std::max(*(own - 1), *(own + 1)), std::max(*(own - stride), *(own + stride)));
            if (around <= *own) continue;
            const auto alpha = static_cast<std::uint8_t>((around - *own) * 255 / (255 - *own));
            ring.at(x, y) = {alpha, alpha, alpha, alpha};
        }
    }
    return ring;
}

}  // namespace bestiary::model
