// The shaders that draw quads. They do in GLSL what soft/reference.cpp does, from the same integers.
#pragma once

#include "render/layer.h"

namespace bestiary::render::gl {

// The attribute is a QuadRenderer::Instance, and the two textures are lists of that class's Pictures and Details. A
// card spends time in every pixel on each 32 bits that it reads of this shader's outputs. So small numbers share a
// word, and the fragment shader reads `style` and `effects` only if the flags ask for them. `picture` is a Picture with
// the flags added, `style` is `turn` and `shade`, and `effects` is the widths of the box filters and the ground row. A
// blit's tint is premultiplied as `shade_of` does it.
inline constexpr const char* quad_vertex_shader = R"glsl(
layout(location = 0) in ivec4 instance;
uniform vec2 size;
uniform highp isampler2D pictures, details;
flat out uvec4 axes;
flat out ivec4 picture, style, effects;

const int flips_x = 256, flips_y = 512, adds = 1024, has_details = 2048;

ivec2 halves(int word) { return ivec2(word << 16, word) >> 16; }
ivec2 in_list(int index) { return ivec2(index & 2047, index >> 11); }

void main() {
    ivec2 from, to;
    effects = ivec4(0, 0, instance.w >> 16, 0);
    if ((instance.w & has_details) != 0) {
        picture = texelFetch(details, in_list(4 * instance.y), 0);
        axes = uvec4(texelFetch(details, in_list(4 * instance.y + 1), 0));
        style = texelFetch(details, in_list(4 * instance.y + 2), 0);
        ivec4 rest = texelFetch(details, in_list(4 * instance.y + 3), 0);
        from = halves(rest.x);
        to = halves(rest.y);
        effects.xy = rest.zw;
    } else {
        picture = texelFetch(pictures, in_list(instance.y), 0);
        ivec2 flips = min(instance.ww & ivec2(flips_x, flips_y), 1), direction = 1 - 2 * flips;
        from = halves(instance.x);
        to = from + direction * halves(picture.z);
        axes = uvec4(-direction * from - flips, direction);
        ivec4 tint = (instance.zzzz >> ivec4(0, 8, 16, 24)) & 255;
        tint = ivec4((tint.rgb * tint.a + 127) / 255, (instance.w & adds) != 0 ? 0 : tint.a) << ivec4(0, 8, 16, 24);
        style = ivec4(0, 0, tint.r | tint.g | tint.b | tint.a, 0);
    }
    picture.w |= instance.w & 255;
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? from.x : to.x, gl_VertexID < 2 ? from.y : to.y);
    gl_Position = vec4(clamp(corner / size, 0.0, 1.0) * 2.0 - 1.0, 0.0, 1.0);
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
