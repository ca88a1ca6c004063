// The texture atlas on the graphics card. Each page is cut into square layers of one array texture, so that any number
// of pages of any size need one binding. The texture stays bound to the first texture unit.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <bestiary/image.h>

#include "render/gl/objects.h"

namespace bestiary::render::gl {

// Where a picture is: its x and y in its page, the layer that holds the page's top left corner, and how many layers
// wide the page is. For no picture, all are 0.
using AtlasPlace = std::array<std::int16_t, 4>;

// Declares `atlas_texel` in a shader. It returns the texel `at` of a picture, or white if there is no picture.
inline constexpr const char* atlas_shader = R"glsl(
uniform sampler2DArray atlas;

vec4 atlas_texel(ivec4 place, ivec2 at) {
    if (place.w == 0) return vec4(1.0);
    ivec2 in_page = place.xy + at;
    int layer = place.z + (in_page.y >> 11) * place.w + (in_page.x >> 11);
    return texelFetch(atlas, ivec3(in_page & 2047, layer), 0);
}
)glsl";

class AtlasTexture {
public:
    // The atlas must outlive this.
    Result<Done> upload(const Atlas& atlas, Objects& objects);
    const Atlas& atlas() const { return *atlas_; }
    AtlasPlace place_of(PictureId picture) const;

private:
    struct PageLayers {
        int first = 0;
        int across = 1;
    };

    const Atlas* atlas_ = nullptr;
    std::vector<PageLayers> pages_;
};

}  // namespace bestiary::render::gl
