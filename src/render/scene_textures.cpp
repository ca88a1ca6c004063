#include "render/scene_textures.h"

namespace bestiary::render::raster {
namespace {

// Returns the average of the texels of `from` that lie under one texel of `to`. Premultiplied alpha keeps the colours
// of transparent texels out of it.
Color average_under(const Texture& from, const Texture& to, int column, int row) {
    Color average;
    for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
        int sum = 0, count = 0;
        for (int y = row * from.height / to.height; y * to.height < (row + 1) * from.height; ++y) {
            for (int x = column * from.width / to.width; x * to.width < (column + 1) * from.width; ++x, ++count)
                sum += from.texels[y * from.stride + x].*channel;
        }
        average.*channel = static_cast<std::uint8_t>((sum + count / 2) / count);
    }
    return average;
}

}  // namespace

void Mipmaps::prepare(const Texture& texture) {
    if (texture.picture == PictureId::none || start_of(texture.picture) >= 0) return;
    std::size_t next = texels_.size(), end = next;
    for (Texture level = texture; level.height > 1;) {
        level = halved(level, nullptr);
        end += static_cast<std::size_t>(level.width) * level.height;
    }
    if (end > std::size_t{max_side} * max_side) return;
    const auto index = static_cast<std::size_t>(texture.picture);
    if (index >= starts_.size()) starts_.resize(index + 1, -1);
    starts_[index] = static_cast<std::int32_t>(next);
    texels_.resize(end);
    for (Texture from = texture; from.height > 1;) {
        const Texture to = halved(from, &texels_[next]);
        for (int i = 0; i < to.width * to.height; ++i)
            texels_[next++] = average_under(from, to, i % to.width, i / to.width);
        from = to;
    }
}

}  // namespace bestiary::render::raster
