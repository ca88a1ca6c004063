// The OpenGL renderer's two shader programs. The quad program does in GLSL what soft/reference.cpp does, from the same
// integers. The present program scales the finished frame into the window.
#pragma once

#include "render/layer.h"

namespace bestiary::render::gl {

// Every shader is valid in both dialects of GLSL, and starts with the preamble of the one that the context takes.
inline constexpr const char* core_preamble = "#version 330 core\n";
inline constexpr const char* es_preamble = R"glsl(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision mediump sampler2DArray;
)glsl";

// The attributes are the members of Renderer::Instance.
inline constexpr const char* quad_vertex_shader = R"glsl(
layout(location = 0) in ivec4 bounds;
layout(location = 1) in ivec4 u_axis;
layout(location = 2) in ivec4 v_axis;
layout(location = 3) in ivec4 source;
layout(location = 4) in vec4 multiply;
layout(location = 5) in vec4 add;
uniform vec2 size;
flat out ivec2 origin;
flat out ivec4 u, v, from;
flat out vec4 multiplier, added;

void main() {
    ivec2 corner = ivec2((gl_VertexID & 1) == 0 ? bounds.x : bounds.z, gl_VertexID < 2 ? bounds.y : bounds.w);
    gl_Position = vec4(vec2(corner) / size * 2.0 - 1.0, 0.0, 1.0);
    origin = bounds.xy;
    u = u_axis;
    v = v_axis;
    from = source;
    multiplier = multiply;
    added = add;
}
)glsl";

inline constexpr const char* quad_fragment_shader = R"glsl(
uniform sampler2DArray atlas;
flat in ivec2 origin;
flat in ivec4 u, v, from;
flat in vec4 multiplier, added;
layout(location = 0) out vec4 color;

const int solid = 1, filtered = 2, slanted = 4;

vec4 texel(ivec2 at, ivec2 texels) {
    ivec2 in_page = from.xy + clamp(at, ivec2(0), texels - 1);
    int layer = from.z + (in_page.y >> 11) * (from.w >> 3) + (in_page.x >> 11);
    return texelFetch(atlas, ivec3(in_page & 2047, layer), 0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - origin;
    ivec2 at = ivec2(u.x + pixel.x * u.y + pixel.y * u.z, v.x + pixel.x * v.y + pixel.y * v.z);
    ivec2 texels = ivec2(u.w, v.w) >> 8, bits = ivec2(u.w, v.w) & 255;
    bool outside = any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, texels << bits));
    vec4 found;
    if ((from.w & slanted) != 0 && outside) {
        found = vec4(0.0);
    } else if ((from.w & solid) != 0) {
        found = vec4(1.0);
    } else if ((from.w & filtered) == 0) {
        found = texel(at >> bits, texels);
    } else {
        ivec2 fine = (at >> (bits - 8)) - 128, first = fine >> 8;
        vec2 weight = vec2(fine & 255) / 256.0;
        found = mix(mix(texel(first, texels), texel(first + ivec2(1, 0), texels), weight.x),
                    mix(texel(first + ivec2(0, 1), texels), texel(first + ivec2(1, 1), texels), weight.x), weight.y);
    }
    color = found * multiplier + found.a * added;
}
)glsl";

inline constexpr const char* present_vertex_shader = R"glsl(
out vec2 uv;

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
}
)glsl";

// This is "sharp bilinear" scaling. Texels blend only within one window pixel of their edges. So a whole-number scale
// is exact, and at any other the texels look equally wide. With a sharpness of 1 this is plain linear filtering.
inline constexpr const char* present_fragment_shader = R"glsl(
uniform sampler2D picture;
uniform vec2 sharpness;
in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec2 size = vec2(textureSize(picture, 0)), at = uv * size, edge = floor(at + 0.5);
    color = texture(picture, (edge + clamp((at - edge) * sharpness, -0.5, 0.5)) / size);
}
)glsl";

}  // namespace bestiary::render::gl
