#include "render/gl/atlas_texture.h"

#include <algorithm>

namespace bestiary::render::gl {
namespace {

// Every device supports textures of this size. `atlas_shader` repeats it.
constexpr int layer_size = 2048;

int layers_for(int side) { return (side + layer_size - 1) / layer_size; }

}  // namespace

Result<Done> AtlasTexture::upload(const Atlas& atlas, Objects& objects) {
    const Functions& gl = objects.gl;
    atlas_ = &atlas;
    Size layer{1, 1};
    int count = 0;
    for (const Image& page : atlas.pages) {
        pages_.push_back({count, layers_for(page.width)});
        count += layers_for(page.width) * layers_for(page.height);
        layer = {std::clamp(page.width, layer.width, layer_size), std::clamp(page.height, layer.height, layer_size)};
    }
    const Problem too_much{{}, "the graphics card has no room for this game's pictures"};
    GLint max_layers = 0;
    gl.GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &max_layers);
    constexpr std::int64_t max_texels = std::int64_t{1} << 29;  // 2 GiB.
    if (count > std::min(max_layers, INT16_MAX) || std::int64_t{count} * layer.width * layer.height > max_texels) {
        return too_much;
    }
    objects.texture(GL_TEXTURE_2D_ARRAY);
    gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, layer.width, layer.height, std::max(1, count), 0, GL_RGBA,
                  GL_UNSIGNED_BYTE, nullptr);
    if (gl.GetError() != GL_NO_ERROR) return too_much;

    int index = 0;
    for (const Image& page : atlas.pages) copy({index++, {0, 0, page.width, page.height}}, gl);
    if (gl.GetError() != GL_NO_ERROR) return too_much;
    return Done{};
}

void AtlasTexture::copy(const Atlas::Region& area, const Functions& gl) const {
    const Image& page = atlas_->pages[static_cast<std::size_t>(area.page)];
    const PageLayers layers = pages_[static_cast<std::size_t>(area.page)];
    const int right = area.rect.x + area.rect.width, bottom = area.rect.y + area.rect.height;
    const auto next_layer = [](int at) { return (at / layer_size + 1) * layer_size; };
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, page.width);
    for (int y = area.rect.y; y < bottom; y = next_layer(y)) {
        for (int x = area.rect.x; x < right; x = next_layer(x)) {
            gl.TexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, x % layer_size, y % layer_size,
                             layers.first + y / layer_size * layers.across + x / layer_size,
                             std::min(right, next_layer(x)) - x, std::min(bottom, next_layer(y)) - y, 1, GL_RGBA,
                             GL_UNSIGNED_BYTE, &page.at(x, y));
        }
    }
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

AtlasPlace AtlasTexture::place_of(PictureId picture) const {
    if (picture == PictureId::none) return {};
    const Atlas::Region& region = atlas_->region(picture);
    const PageLayers page = pages_[static_cast<std::size_t>(region.page)];
    return shorts(region.rect.x, region.rect.y, page.first, page.across);
}

}  // namespace bestiary::render::gl
