// The shaders that draw quads. They do in GLSL what soft/reference.cpp does, from the same integers.
#pragma once

#include "render/layer.h"

namespace bestiary::render::gl {

// The attributes are the members of QuadRenderer::Instance, and `details` holds each QuadRenderer::Details. A card
// spends time in every pixel on each 32 bits that it reads of this shader's outputs. So small numbers share a word, and
// the fragment shader reads `style` and `effects` only if the flags ask for them. `picture` is the place in the atlas,
// the size, and the flags with both `fraction_bits`. `style` is `turn` and `shade`. `effects` is the widths of the box
// filters, and the ground row.
inline constexpr const char* quad_vertex_shader = R"glsl(
layout(location = 0) in ivec4 bounds;
layout(location = 1) in ivec4 instance;
uniform vec2 size;
uniform highp isampler2D details;
flat out uvec4 axes;
flat out ivec4 picture, style, effects;

const int flips_x = 256, flips_y = 512, has_details = 1024;

void main() {
    ivec2 corner = ivec2((gl_VertexID & 1) == 0 ? bounds.x : bounds.z, gl_VertexID < 2 ? bounds.y : bounds.w);
    gl_Position = vec4(clamp(vec2(corner) / size, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
    ivec4 format;
    if ((instance.z & has_details) != 0) {
        ivec2 at = ivec2((instance.w & 511) * 3, instance.w >> 9);
        axes = uvec4(texelFetch(details, at, 0));
        format = texelFetch(details, at + ivec2(1, 0), 0);
        style = texelFetch(details, at + ivec2(2, 0), 0);
    } else {
        ivec2 flips = min(instance.zz & ivec2(flips_x, flips_y), 1), texels = bounds.zw - bounds.xy;
        ivec2 direction = 1 - 2 * flips;
        axes = uvec4(flips * (texels - 1) - direction * bounds.xy, direction);
        format = ivec4(texels.x | texels.y << 16, 0, 0, 0);
        style = ivec4(0, 0, instance.w, 0);
    }
    picture = ivec4(instance.xy, format.x, format.y | (instance.z & 255));
    effects = ivec4(format.zw, instance.z >> 16, 0);
}
)glsl";

// `layer` is the light map while the world is drawn, and the world's picture while the interface is. `light_mapping` is
// the light map's texture coordinates at the first pixel, and then their change for each pixel. `grade` is a
// ColorGrade: the three rows of its matrix, its vignette and its size. `channel` is the one that is being drawn, if
// they are drawn one at a time. WebGL refuses a variable index into an output, hence `vec3(color)[channel]`.
inline constexpr const char* quad_fragment_shader = R"glsl(
uniform sampler2D layer;
uniform vec4 light_mapping, grade[5];
uniform int channel;
flat in uvec4 axes;
flat in ivec4 picture, style, effects;
layout(location = 0) out vec4 color;

const int is_turned = 1, is_slanted = 2, is_bilinear = 4, is_shaded = 8;
const int is_averaged = 16, is_lit = 32, multiplies = 64, is_world = 128;

bool has(int flag) { return (EFFECTS || flag < is_averaged) && (picture.w & flag) != 0; }
ivec2 halves(int word) { return ivec2(word & 65535, word >> 16); }
ivec4 bytes(int word) { return ivec4(word, word >> 8, word >> 16, word >> 24) & 255; }

vec4 texel(ivec2 at) {
    at = clamp(at, ivec2(0), halves(picture.z) - 1);
    return has(is_world) ? texelFetch(layer, at, 0) : atlas_texel(ivec4(halves(picture.x), halves(picture.y)), at);
}

float box_weight(int index, int start, int width) {
    ivec2 covered = clamp(ivec2(index, index + 1) * 256 - start, 0, width) * ((16777215 + width) / width) >> 16;
    return float(covered.y - covered.x) / 256.0;
}

vec4 rounded(vec4 color) { return floor(color * 255.0 + 0.501) / 255.0; }

vec4 averaged(ivec2 start) {
    vec4 sum = vec4(0.0);
    ivec2 first = start >> 8, last = (start + effects.xy - 1) >> 8;
    for (int y = first.y; y <= last.y; ++y) {
        vec4 row = vec4(0.0);
        for (int x = first.x; x <= last.x; ++x) row += texel(ivec2(x, y)) * box_weight(x, start.x, effects.x);
        sum += rounded(row) * box_weight(y, start.y, effects.y);
    }
    return rounded(sum);
}

vec4 filtered(ivec2 at, ivec2 bits) {
    if (has(is_slanted) && any(greaterThanEqual(uvec2(at), uvec2(halves(picture.z) << bits)))) return vec4(0.0);
    if (has(is_averaged)) return averaged((at >> (bits - 8)) - effects.xy / 2);
    if (!has(is_bilinear)) return texel(at >> bits);
    ivec2 fine = (at >> (bits - 8)) - 128, first = fine >> 8;
    vec2 weight = vec2(fine & 255) / 256.0;
    return mix(mix(texel(first), texel(first + ivec2(1, 0)), weight.x),
               mix(texel(first + ivec2(0, 1)), texel(first + ivec2(1, 1)), weight.x), weight.y);
}

vec3 graded(vec3 old) {
    vec3 changed = clamp(vec4(old * 255.0, 1.0) * mat3x4(grade[0], grade[1], grade[2]) - 0.5, 0.0, 255.0);
    vec2 off_centre = gl_FragCoord.xy / grade[4].xy * 2.0 - 1.0;
    float weight = smoothstep(0.0, 2.0, dot(off_centre, off_centre)) * grade[3].a / 256.0;
    return mix(changed, grade[3].rgb, weight) / 255.0;
}

void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy);
    ivec2 at = ivec2(axes.xy + pixel * axes.zw), bits = bytes(picture.w).zw;
    if (!has(is_turned) && !has(is_slanted) && !has(is_bilinear) && !has(is_averaged)) {
        color = texel(at >> bits);
    } else {
        color = filtered(ivec2(uvec2(at) + pixel.yx * uvec2(style.xy)), bits);
    }
    if (has(is_shaded)) color = (color * vec4(bytes(style.z)) + color.a * vec4(bytes(style.w))) / 255.0;
    if (has(is_lit)) {
        vec2 lit_at = vec2(pixel.x, effects.z < 0 ? pixel.y : uint(effects.z));
        vec4 light = rounded(textureLod(layer, light_mapping.xy + lit_at * light_mapping.zw, 0.0));
        color = floor(rounded(color) * light * (255.0 * 255.0 / 128.0) + 0.004) / 255.0;
    }
    if (has(multiplies)) color = vec4(0.0, 0.0, 0.0, max(color.a - vec3(color)[channel], 0.0));
    if (has(is_world)) color = vec4(graded(color.rgb), 1.0);
}
)glsl";

}  // namespace bestiary::render::gl
